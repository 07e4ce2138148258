//! A scene that is on the stack, and the order of its tick.

use alloc::boxed::Box;
use core::any::Any;

use super::Beneath;
use super::code::{SceneCode, Step};
use super::shared::Shared;
use super::state::SceneState;
use crate::Error;
use crate::process::Pass;

pub(crate) struct OpenScene<G> {
    pub state: Box<SceneState>,
    pub code: Box<dyn SceneCode<G>>,
    pub beneath: Beneath,
    pub is_opaque: bool,
    pub(super) on_pop: OnPop<G>,
}

/// Takes a popped scene's output to the scene that pushed it.
pub(super) type Delivery<G> = Box<dyn FnOnce(&mut OpenScene<G>, &mut Shared<G>, Box<dyn Any>)>;

/// What follows when a scene pops. A scene that replaces another takes it over.
pub(super) enum OnPop<G> {
    /// It is the game's first scene.
    Quit,
    /// The scene at this depth gets the output.
    Deliver(usize, Delivery<G>),
    Nothing,
}

impl<G: 'static> OpenScene<G> {
    pub fn run(&mut self, step: Step, shared: &mut Shared<G>) {
        self.code.run(step, &mut self.state, shared);
    }

    pub(super) fn set_on_top(&mut self, is_on_top: bool, shared: &mut Shared<G>) {
        if core::mem::replace(&mut self.state.is_on_top, is_on_top) != is_on_top {
            self.run(if is_on_top { Step::Resume } else { Step::Suspend }, shared);
            self.state.is_stale = true;
        }
    }

    /// The steps of a tick that come before drawing.
    pub(super) fn tick(&mut self, shared: &mut Shared<G>) -> Result<(), Error> {
        self.state.begin_tick();
        if self.state.assets.preload_some(&mut shared.assets, self.state.time.ticks)? {
            self.run(Step::Preloaded, shared);
        }
        self.run(Step::Update, shared);
        if !self.state.time.is_paused {
            self.state.step(&mut shared.assets)?;
            self.run(Step::Processes(Pass::Before), shared);
        }
        self.run(Step::Camera, shared);
        self.state.settle(&mut shared.assets)
    }

    /// The step that comes after drawing, if it is still to run.
    pub(super) fn finish_tick(&mut self, shared: &mut Shared<G>) {
        if core::mem::take(&mut self.state.has_moved) && !self.state.time.is_paused {
            self.run(Step::Processes(Pass::After), shared);
            self.state.is_stale = true;
        }
    }
}
