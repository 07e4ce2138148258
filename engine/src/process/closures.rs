//! Processes made of one closure.

use alloc::boxed::Box;

use bblit_bitmap::Canvas;

use super::{Flow, Process, ProcessId};
use crate::{Cx, Scene, View};

struct EachTick<F>(F);

impl<S: Scene, F: FnMut(&mut Cx<S>) -> Flow + 'static> Process<S> for EachTick<F> {
    fn before(&mut self, cx: &mut Cx<S>) -> Flow {
        self.0(cx)
    }
}

struct EachDraw<F>(F);

impl<S: Scene, F: Fn(&mut Canvas, &View<S>) + 'static> Process<S> for EachDraw<F> {
    fn draw(&self, canvas: &mut Canvas, view: &View<S>) {
        self.0(canvas, view);
    }
}

impl<S: Scene, T> Cx<'_, S, T> {
    /// Starts a process whose [`before`](Process::before) step is `step`.
    ///
    /// It goes on for as long as its scene, unless the closure returns [`Flow::Done`].
    pub fn each_tick<R: Into<Flow>>(
        &mut self,
        mut step: impl FnMut(&mut Cx<S>) -> R + 'static,
    ) -> ProcessId {
        self.start_ready(Box::new(EachTick(move |cx: &mut Cx<S>| step(cx).into())))
    }

    /// Like [`each_tick`](Self::each_tick), but once in each `ticks` unpaused ticks from now.
    ///
    /// What it spawns belongs to the scene, so a wave outlasts the process that sent it.
    pub fn every<R: Into<Flow>>(
        &mut self,
        ticks: u32,
        mut step: impl FnMut(&mut Cx<S>) -> R + 'static,
    ) -> ProcessId {
        let (started, mut waited) = (self.ticks(), 0);
        self.each_tick(move |cx| {
            waited += u32::from(cx.ticks() != started);
            if waited < ticks {
                return Flow::Continue;
            }
            waited = 0;
            let flow = step(cx).into();
            cx.schedule.give_to_scene(cx.sprites, cx.assets);
            flow
        })
    }

    /// Runs `action` once, `ticks` unpaused ticks from now. Its sprites belong to the scene.
    pub fn after<R>(
        &mut self,
        ticks: u32,
        action: impl FnOnce(&mut Cx<S>) -> R + 'static,
    ) -> ProcessId {
        let mut action = Some(action);
        self.every(ticks, move |cx| {
            if let Some(action) = action.take() {
                action(cx);
            }
            Flow::Done
        })
    }

    /// Starts a process that only [`draw`](Process::draw)s.
    pub fn each_draw(&mut self, draw: impl Fn(&mut Canvas, &View<S>) + 'static) -> ProcessId {
        self.start_ready(Box::new(EachDraw(draw)))
    }
}
