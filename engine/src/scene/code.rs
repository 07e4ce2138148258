//! The game's own code for a scene, behind one trait for all types of scene.
//!
//! All of this is compiled once for each type of scene, so it does no more than call that code.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::any::Any;

use bblit_bitmap::{Canvas, Palette};

use super::Scene;
use super::shared::Shared;
use super::state::SceneState;
use crate::process::{Constructor, Pass};
use crate::{Cx, Playfield, Prepare, Process, ProcessId, View};

/// A point in a scene's life at which its code runs.
#[derive(Clone, Copy)]
pub(crate) enum Step {
    /// No hook runs, but processes that are waiting to start or stop do so.
    Requests,
    Enter,
    Exit,
    Suspend,
    Resume,
    Preloaded,
    Update,
    Processes(Pass),
    Camera,
}

/// A part of a scene's picture that its code draws.
#[derive(Clone, Copy)]
pub(crate) enum Part {
    /// The backdrop and the playfields.
    Under,
    /// The offscreen bitmap, through [`Scene::distort`].
    Distorted,
    /// The process in one place of the schedule.
    Process(usize),
    /// Each process that draws, and then the overlay.
    Over,
}

pub(crate) trait SceneCode<G>: Any {
    fn scene(&self) -> &dyn Any;
    fn run(&mut self, step: Step, state: &mut SceneState, shared: &mut Shared<G>);
    /// Runs [`Scene::prepare`], and says whether the frame is distorted.
    fn prepare(&mut self, state: &SceneState, shared: &mut Shared<G>) -> bool;
    fn draw(&self, part: Part, canvas: &mut Canvas, state: &SceneState, shared: &Shared<G>);
    fn shade(&self, palette: &mut Palette, state: &SceneState, shared: &Shared<G>);
}

/// The code that a scene has handed to the engine to call.
pub(crate) struct Callbacks<S: Scene> {
    /// By their places in the schedule. One that is running, or has ended, leaves a gap.
    pub processes: Vec<Option<Box<dyn Process<S>>>>,
    /// For processes that were started before the scene existed.
    pub constructors: Vec<(ProcessId, Constructor<S>)>,
    pub playfields: Vec<Box<dyn Playfield<S>>>,
}

impl<S: Scene> Default for Callbacks<S> {
    fn default() -> Self {
        Self { processes: Vec::new(), constructors: Vec::new(), playfields: Vec::new() }
    }
}

/// A scene of type `S`, with its callbacks.
pub(crate) struct Code<S: Scene> {
    pub scene: S,
    pub callbacks: Callbacks<S>,
}

impl<S: Scene> Code<S> {
    /// The context of `code`, which must be that of a scene of this type.
    pub fn context<'a>(
        code: &'a mut dyn SceneCode<S::Game>,
        state: &'a mut SceneState,
        shared: &'a mut Shared<S::Game>,
    ) -> Cx<'a, S> {
        let code: &mut Self =
            (code as &mut dyn Any).downcast_mut().expect("a scene keeps its type");
        Cx::new(&mut code.scene, &mut code.callbacks, state, shared)
    }
}

impl<S: Scene> SceneCode<S::Game> for Code<S> {
    fn scene(&self) -> &dyn Any {
        &self.scene
    }

    fn run(&mut self, step: Step, state: &mut SceneState, shared: &mut Shared<S::Game>) {
        let cx = &mut Cx::new(&mut self.scene, &mut self.callbacks, state, shared);
        match step {
            Step::Requests => {}
            Step::Enter => S::enter(cx).unwrap_or_else(|error| cx.fail(error)),
            Step::Exit => S::exit(cx),
            Step::Suspend => S::suspend(cx),
            Step::Resume => S::resume(cx),
            Step::Preloaded => S::preloaded(cx),
            Step::Update => {
                S::update(cx);
                cx.animate_playfields();
            }
            Step::Processes(pass) => cx.run_processes(pass),
            Step::Camera => S::camera(cx),
        }
        cx.grant_requests();
    }

    fn prepare(&mut self, state: &SceneState, shared: &mut Shared<S::Game>) -> bool {
        S::prepare(&mut Prepare::new(&mut self.scene, state, shared));
        self.scene.is_distorted()
    }

    fn draw(&self, part: Part, canvas: &mut Canvas, state: &SceneState, shared: &Shared<S::Game>) {
        let view = &View::new(&self.scene, state, shared);
        let process = |place: usize| self.callbacks.processes.get(place)?.as_deref();
        match part {
            Part::Under => {
                self.scene.draw_backdrop(canvas, view);
                self.callbacks.playfields.iter().for_each(|playfield| playfield.draw(canvas, view));
            }
            Part::Distorted => {
                if let Some(world) = &state.picture.offscreen {
                    self.scene.distort(world, canvas, view);
                }
            }
            Part::Process(place) => {
                if let Some(process) = process(place) {
                    process.draw(canvas, view);
                    state.schedule.note_trial(place, (process as &dyn Any).type_id());
                }
            }
            Part::Over => {
                for process in state.schedule.drawers().filter_map(process) {
                    process.draw(canvas, view);
                }
                self.scene.draw_overlay(canvas, view);
            }
        }
    }

    fn shade(&self, palette: &mut Palette, state: &SceneState, shared: &Shared<S::Game>) {
        self.scene.shade(palette, &View::new(&self.scene, state, shared));
    }
}
