//! Asking for scene changes. They wait in a queue until the tick is over.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::any::Any;

use bblit_bitmap::Rgb;

use super::Beneath;
use super::code::{Callbacks, Code, SceneCode};
use super::fade::Fade;
use super::open::{OnPop, OpenScene};
use super::shared::Shared;
use super::state::SceneState;
use crate::{Cx, Error, Scene, Setup, Unbuilt};

type Build<G> =
    Box<dyn FnOnce(&mut SceneState, &mut Shared<G>) -> Result<Box<dyn SceneCode<G>>, Error>>;

/// How to make a scene.
pub(super) struct Recipe<G> {
    pub build: Build<G>,
    pub beneath: Beneath,
    pub is_opaque: bool,
}

impl<G> Recipe<G> {
    pub fn of<S: Scene<Game = G>>(
        new: impl FnOnce(&mut Setup<S>) -> Result<S, Error> + 'static,
    ) -> Self {
        let build: Build<G> = Box::new(|state, shared| {
            let mut callbacks = Callbacks::default();
            let scene = new(&mut Cx::new(&mut Unbuilt, &mut callbacks, state, shared))?;
            Ok(Box::new(Code { scene, callbacks }))
        });
        Self { build, beneath: S::BENEATH, is_opaque: S::OPAQUE_BACKDROP }
    }
}

pub(super) enum Action<G> {
    Push(Recipe<G>, OnPop<G>),
    Replace(Recipe<G>),
    Pop(Box<dyn Any>),
    Quit,
}

pub(super) struct Change<G> {
    /// The depth of the scene that asked.
    pub asker: usize,
    pub action: Action<G>,
    pub fade: Option<Fade>,
}

/// What game code has asked to happen once the tick is over.
pub(crate) struct Changes<G> {
    pub(super) queue: Vec<Change<G>>,
    /// The first error, which ends the game.
    pub(super) failure: Option<Error>,
    next_fade: Option<Fade>,
}

impl<G> Default for Changes<G> {
    fn default() -> Self {
        Self { queue: Vec::new(), failure: None, next_fade: None }
    }
}

impl<G> Changes<G> {
    /// Has an error end the game, unless an earlier one does.
    pub fn check(&mut self, result: Result<(), Error>) {
        if let (Err(error), None) = (result, &self.failure) {
            self.failure = Some(error);
        }
    }

    pub(super) fn ask(&mut self, asker: usize, action: Action<G>) {
        self.queue.push(Change { asker, action, fade: self.next_fade.take() });
    }

    /// Whether the game's first scene is waiting to be made.
    pub(super) fn will_open(&self) -> bool {
        self.queue.iter().any(|change| matches!(change.action, Action::Push(_, OnPop::Quit)))
    }

    /// Drops a scene's requests to pop or be replaced, since it has left already.
    pub(super) fn forget_leaving(&mut self, depth: usize) {
        self.queue.retain(|change| {
            change.asker != depth || !matches!(change.action, Action::Replace(_) | Action::Pop(_))
        });
    }

    /// The scenes that this one has asked to push will have nobody to answer.
    pub(super) fn forget_deliveries(&mut self, depth: usize) {
        for change in self.queue.iter_mut().filter(|change| change.asker == depth) {
            if let Action::Push(_, on_pop) = &mut change.action {
                *on_pop = OnPop::Nothing;
            }
        }
    }
}

/// Scene changes happen between ticks, in the order asked. Once a scene has left, its further
/// requests to pop or be replaced are ignored.
impl<S: Scene, T> Cx<'_, S, T> {
    /// Puts the scene that `new` makes on top. When it pops, `then` gets its output.
    pub fn push<N: Scene<Game = S::Game>>(
        &mut self,
        new: impl FnOnce(&mut Setup<N>) -> Result<N, Error> + 'static,
        then: impl FnOnce(&mut Cx<S>, N::Output) + 'static,
    ) {
        // Only a scene with this output type can replace the pushed one, so the cast succeeds.
        let deliver =
            move |pusher: &mut OpenScene<_>, shared: &mut Shared<_>, output: Box<dyn Any>| {
                if let Ok(output) = output.downcast() {
                    then(&mut Code::context(&mut *pusher.code, &mut pusher.state, shared), *output);
                }
            };
        let on_pop = OnPop::Deliver(self.depth, Box::new(deliver));
        self.changes.ask(self.depth, Action::Push(Recipe::of(new), on_pop));
    }

    /// Takes this scene off the stack, and any above it, and hands `output` to the one that pushed it.
    ///
    /// Popping the game's first scene quits.
    pub fn pop(&mut self, output: S::Output) {
        self.changes.ask(self.depth, Action::Pop(Box::new(output)));
    }

    /// Takes this scene off the stack, and any above it, and puts the one that `new` makes there.
    ///
    /// The old scene's art is released first, so the two need not fit in the palette together.
    pub fn replace<N: Scene<Game = S::Game, Output = S::Output>>(
        &mut self,
        new: impl FnOnce(&mut Setup<N>) -> Result<N, Error> + 'static,
    ) {
        self.changes.ask(self.depth, Action::Replace(Recipe::of(new)));
    }

    /// Ends the game.
    pub fn quit(&mut self) {
        self.changes.ask(self.depth, Action::Quit);
    }

    /// Hides the next change behind a fade to black and back, of `ticks` each way:
    /// `cx.fade(20).replace(Level::new)`.
    ///
    /// The game stands still while it fades out, so the change is not asked for twice. Buttons
    /// that are pressed meanwhile count on the first tick after it.
    #[must_use = "a fade goes with a scene change"]
    pub fn fade(&mut self, ticks: u32) -> &mut Self {
        self.fade_through(Rgb::BLACK, ticks)
    }

    /// Like [`fade`](Self::fade), through another colour.
    #[must_use = "a fade goes with a scene change"]
    pub fn fade_through(&mut self, color: Rgb, ticks: u32) -> &mut Self {
        self.changes.next_fade = Some(Fade::new(color, ticks));
        self
    }

    /// Ends the game with an error, which the backend gets from this tick. The first one is kept.
    pub fn fail(&mut self, error: impl Into<Error>) {
        self.changes.check(Err(error.into()));
    }
}
