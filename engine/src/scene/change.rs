//! Asking for scene changes. They wait in a queue until the tick is over.

use alloc::boxed::Box;
use alloc::collections::VecDeque;
use core::any::Any;

use bblit_bitmap::Rgb;

use super::fade::Fade;
use super::stage::{Builder, Stage};
use crate::assets::Holders;
use crate::{Config, Cx, Error, Scene, Setup};

/// A place on the stack. A scene that replaces another takes its seat, and owes the same output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Seat(pub(super) u64);

/// What a scene does with the output of one that it pushed.
pub(crate) type Continuation<S> = Box<dyn FnOnce(&mut Cx<S>, Box<dyn Any>)>;

pub(super) enum Action<G> {
    Push(Seat, Builder<G>),
    Replace(Seat, Builder<G>),
    Pop(Seat, Box<dyn Any>),
    Quit,
}

pub(super) struct Change<G> {
    pub(super) action: Action<G>,
    pub(super) fade: Option<Fade>,
}

/// What game code may know and ask of the game as a whole.
pub(crate) struct Director<G> {
    pub(crate) config: Config,
    pub(crate) holders: Holders,
    pub(super) changes: VecDeque<Change<G>>,
    pub(super) failure: Option<Error>,
    serial: u64,
}

impl<G> Director<G> {
    pub(super) fn new(config: Config) -> Self {
        Self {
            config,
            holders: Holders::default(),
            changes: VecDeque::new(),
            failure: None,
            serial: 0,
        }
    }

    /// A number above all earlier ones.
    pub(crate) fn next_serial(&mut self) -> u64 {
        self.serial += 1;
        self.serial
    }

    fn ask(&mut self, action: Action<G>) -> SceneChange<'_> {
        let last = self.changes.len();
        self.changes.push_back(Change { action, fade: None });
        SceneChange { fade: &mut self.changes[last].fade }
    }
}

/// A change that has been asked for, and can still be given a fade.
#[derive(Debug)]
pub struct SceneChange<'a> {
    fade: &'a mut Option<Fade>,
}

impl SceneChange<'_> {
    /// Fades to black for `ticks`, makes the change, and fades back in for as long.
    ///
    /// The game stands still while it fades out, so the change is not asked for twice.
    pub fn fade(self, ticks: u32) {
        self.fade_through(Rgb::BLACK, ticks);
    }

    /// Like [`fade`](Self::fade), through another colour.
    pub fn fade_through(self, color: Rgb, ticks: u32) {
        *self.fade = Some(Fade::new(color, ticks));
    }
}

/// Scene changes happen between ticks, in the order asked.
impl<S: Scene, T> Cx<'_, S, T> {
    /// Puts the scene that `new` makes on top. When it pops, `then` gets its output.
    pub fn push<N: Scene<Game = S::Game>>(
        &mut self,
        new: impl FnOnce(&mut Setup<N>) -> Result<N, Error> + 'static,
        then: impl FnOnce(&mut Cx<S>, N::Output) + 'static,
    ) -> SceneChange<'_> {
        let seat = Seat(self.director.next_serial());
        // Only a scene with this output type can sit in the seat, so the cast always succeeds.
        let then = move |cx: &mut Cx<S>, output: Box<dyn Any>| {
            if let Ok(output) = output.downcast() {
                then(cx, *output);
            }
        };
        self.agenda.continuations.push((seat, Box::new(then)));
        self.director.ask(Action::Push(seat, Stage::builder(new)))
    }

    /// Takes this scene off the stack, and any above it, and hands `output` to the one that pushed it.
    ///
    /// Popping the game's first scene quits.
    pub fn pop(&mut self, output: S::Output) -> SceneChange<'_> {
        self.director.ask(Action::Pop(self.status.seat, Box::new(output)))
    }

    /// Takes this scene off the stack, and any above it, and puts the one that `new` makes there.
    ///
    /// The old scene's art is released first, so the two need not fit in the palette together.
    pub fn replace<N: Scene<Game = S::Game, Output = S::Output>>(
        &mut self,
        new: impl FnOnce(&mut Setup<N>) -> Result<N, Error> + 'static,
    ) -> SceneChange<'_> {
        self.director.ask(Action::Replace(self.status.seat, Stage::builder(new)))
    }

    /// Ends the game.
    pub fn quit(&mut self) -> SceneChange<'_> {
        self.director.ask(Action::Quit)
    }

    /// Ends the game with an error, which the backend gets from this tick. The first one is kept.
    pub fn fail(&mut self, error: impl Into<Error>) {
        self.director.failure.get_or_insert(error.into());
    }
}
