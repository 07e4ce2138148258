//! The stack of scenes: which of them tick, and how they come and go.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::any::Any;
use core::marker::PhantomData;

use bblit_sprites::{Pack, Slots};

use super::change::{Action, Director, Seat};
use super::fade::Fade;
use super::stage::{Builder, Layer, Shared, Stage};
use super::{Beneath, Root, Scene};
use crate::assets::Holdings;
use crate::host::Start;
use crate::{Config, Controls, Cx, Error, Input, Rng, Setup};

/// The scenes, numbered from the root up.
pub(crate) struct Layers<G: 'static> {
    root: Stage<Root<G>>,
    above_root: Vec<Box<dyn Layer<G>>>,
}

impl<G> Layers<G> {
    pub(crate) fn top(&self) -> usize {
        self.above_root.len()
    }

    pub(crate) fn get(&self, index: usize) -> &dyn Layer<G> {
        index.checked_sub(1).map_or(&self.root, |index| &*self.above_root[index])
    }

    pub(crate) fn get_mut(&mut self, index: usize) -> &mut dyn Layer<G> {
        index.checked_sub(1).map_or(&mut self.root, |index| &mut *self.above_root[index])
    }

    /// The lowest scene for which all those above it `allow` something.
    pub(crate) fn lowest(&self, allow: fn(Beneath) -> bool) -> usize {
        (1..=self.top()).rfind(|&index| !allow(self.get(index).beneath())).unwrap_or(0)
    }

    fn find(&self, seat: Seat) -> Option<usize> {
        (0..=self.top()).find(|&index| self.get(index).world().status.seat == seat)
    }
}

pub(crate) struct Stack<G: 'static> {
    pub(crate) shared: Shared<G>,
    pub(crate) layers: Layers<G>,
    pub(crate) fade: Fade,
    /// The seat of the scene that the game opened on.
    opening: Option<Seat>,
    running: bool,
}

impl<G> Stack<G> {
    pub(crate) fn new(mut assets: Slots, config: Config, state: G) -> Box<Self> {
        assets.set_tick_rate(config.tick_rate);
        let root = Stage::new(Root(PhantomData), Seat(0), config.size);
        let shared = Shared {
            state,
            assets,
            start: Start::new(&config, None),
            rng: Rng::new(config.seed),
            controls: Controls::IDLE,
            director: Director::new(config),
            fps: 0.0,
            fraction: 1.0,
        };
        let layers = Layers { root, above_root: Vec::new() };
        Box::new(Self { shared, layers, fade: Fade::NONE, opening: None, running: true })
    }

    pub(crate) fn is_running(&self) -> bool {
        self.running
    }

    pub(crate) fn root_cx(&mut self) -> Cx<'_, Root<G>> {
        self.layers.root.cx(&mut self.shared)
    }

    pub(crate) fn open<S: Scene<Game = G>>(
        &mut self,
        new: impl FnOnce(&mut Setup<S>) -> Result<S, Error> + 'static,
    ) -> Result<(), Error> {
        let seat = Seat(self.shared.director.next_serial());
        self.opening.get_or_insert(seat);
        let push = Action::Push(seat, Stage::builder(new));
        if self.shared.director.config.waits_for_start() {
            self.shared.director.ask(push);
            return Ok(());
        }
        let pushed = self.apply(push);
        self.conclude(pushed)
    }

    pub(crate) fn tick(&mut self, input: Input) -> Result<(), Error> {
        if !self.running {
            return Ok(());
        }
        let ticked = self.try_tick(input);
        self.conclude(ticked)
    }

    /// Ends the game if the engine or the game's own code has failed.
    fn conclude(&mut self, result: Result<(), Error>) -> Result<(), Error> {
        let result = self.shared.director.failure.take().map_or(result, Err);
        self.running &= result.is_ok();
        result
    }

    fn try_tick(&mut self, input: Input) -> Result<(), Error> {
        // The last tick's frame has been drawn by now, if it ever will be.
        for index in 0..=self.layers.top() {
            self.layers.get_mut(index).end_tick(&mut self.shared);
        }
        let changes_made = self.make_changes()?;
        self.shared.controls.update(input, self.shared.director.config.tick_rate);
        if changes_made && self.running {
            self.fade.lift();
            for index in self.layers.lowest(|beneath| beneath.updates)..=self.layers.top() {
                self.layers.get_mut(index).begin_tick(&mut self.shared)?;
            }
        }
        Ok(())
    }

    /// Returns false if a change is still waiting for its fade.
    fn make_changes(&mut self) -> Result<bool, Error> {
        while let Some(change) = self.shared.director.changes.front() {
            if !self.running || self.shared.director.failure.is_some() {
                return Ok(false);
            }
            if let Some(fade) = change.fade {
                self.fade.become_like(fade);
                if self.fade.deepen() {
                    return Ok(false);
                }
            }
            if let Some(change) = self.shared.director.changes.pop_front() {
                self.apply(change.action)?;
            }
        }
        Ok(true)
    }

    fn apply(&mut self, action: Action<G>) -> Result<(), Error> {
        match action {
            Action::Push(seat, build) => return self.push(seat, build),
            Action::Replace(seat, build) => match self.layers.find(seat) {
                // The root cannot leave, so its replacement covers it for good.
                Some(0) => {
                    self.unwind_to(0);
                    let seat = Seat(self.shared.director.next_serial());
                    self.opening = Some(seat);
                    return self.push(seat, build);
                }
                Some(index) => {
                    self.unwind_to(index);
                    let preloaded = self.leave_top(Holdings::take_preloaded);
                    return self.enter(seat, build, preloaded);
                }
                None => log::debug!("a scene asked to be replaced after it had left"),
            },
            Action::Pop(seat, output) => match self.layers.find(seat) {
                // The scenes stay until the game closes, so that its last frame can be drawn.
                Some(index) if index == 0 || self.opening == Some(seat) => self.running = false,
                Some(index) => {
                    self.unwind_to(index);
                    self.leave_top(|_| Holdings::default());
                    self.layers.get_mut(index - 1).set_on_top(true, &mut self.shared);
                    self.deliver(seat, Some(output));
                }
                None => log::debug!("a scene asked to pop after it had left"),
            },
            Action::Quit => self.running = false,
        }
        Ok(())
    }

    fn push(&mut self, seat: Seat, build: Builder<G>) -> Result<(), Error> {
        self.layers.get_mut(self.layers.top()).set_on_top(false, &mut self.shared);
        self.enter(seat, build, Holdings::default())
    }

    fn enter(&mut self, seat: Seat, build: Builder<G>, inherited: Holdings) -> Result<(), Error> {
        self.layers.above_root.push(build(&mut self.shared, seat, inherited)?);
        self.layers.get_mut(self.layers.top()).enter(&mut self.shared)
    }

    /// Removes the scenes above `index`, which leave no output.
    fn unwind_to(&mut self, index: usize) {
        while self.layers.top() > index {
            let seat = self.layers.get(self.layers.top()).world().status.seat;
            self.leave_top(|_| Holdings::default());
            self.deliver(seat, None);
        }
    }

    /// Removes the top scene, and releases what it holds but for what `keep` takes.
    fn leave_top(&mut self, keep: fn(&mut Holdings) -> Holdings) -> Holdings {
        let Some(mut layer) = self.layers.above_root.pop() else { return Holdings::default() };
        layer.exit(&mut self.shared);
        // Everything that the scene owns goes.
        let holdings = &mut layer.world_mut().status.holdings;
        let kept = keep(holdings);
        holdings.release_all(&mut self.shared.assets, &mut self.shared.director.holders);
        kept
    }

    fn deliver(&mut self, seat: Seat, mut output: Option<Box<dyn Any>>) {
        for index in 0..=self.layers.top() {
            self.layers.get_mut(index).receive(seat, &mut output, &mut self.shared);
        }
    }

    pub(crate) fn swap_pack(&mut self, pack: Pack) -> Result<(), Error> {
        self.shared.assets.swap_pack(pack)?;
        for index in 0..=self.layers.top() {
            let world = self.layers.get_mut(index).world_mut();
            world.settled = false;
            // The other art has changed by now, so this is no failure of the swap.
            let Shared { assets, director, .. } = &mut self.shared;
            if let Err(error) = world.refresh_map(assets, &mut director.holders) {
                log::warn!("the map is out of date: {error}");
            }
        }
        Ok(())
    }

    pub(crate) fn close(&mut self) -> Result<(), Error> {
        self.running = false;
        self.unwind_to(0);
        self.conclude(Ok(()))
    }
}
