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
    /// The next emitter's seed. It starts as the game's.
    pub(crate) emitter_seed: u64,
    pub(super) changes: VecDeque<Change<G>>,
    pub(super) failure: Option<Error>,
    next_fade: Option<Fade>,
    serial: u64,
}

impl<G> Director<G> {
    pub(super) fn new(config: Config) -> Self {
        Self {
            emitter_seed: config.seed,
            config,
            holders: Holders::default(),
            changes: VecDeque::new(),
            failure: None,
            next_fade: None,
            serial: 0,
        }
    }

    /// A number above all earlier ones.
    pub(crate) fn next_serial(&mut self) -> u64 {
        self.serial += 1;
        self.serial
    }

    pub(super) fn ask(&mut self, action: Action<G>) {
        self.changes.push_back(Change { action, fade: self.next_fade.take() });
    }
}

/// Scene changes happen between ticks, in the order asked.
impl<S: Scene, T> Cx<'_, S, T> {
    /// Puts the scene that `new` makes on top. When it pops, `then` gets its output.
    pub fn push<N: Scene<Game = S::Game>>(
        &mut self,
        new: impl FnOnce(&mut Setup<N>) -> Result<N, Error> + 'static,
        then: impl FnOnce(&mut Cx<S>, N::Output) + 'static,
    ) {
        let seat = Seat(self.director.next_serial());
        // Only a scene with this output type can sit in the seat, so the cast always succeeds.
        let then = move |cx: &mut Cx<S>, output: Box<dyn Any>| {
            if let Ok(output) = output.downcast() {
                then(cx, *output);
            }
        };
        self.agenda.continuations.push((seat, Box::new(then)));
        self.director.ask(Action::Push(seat, Stage::builder(new)));
    }

    /// Takes this scene off the stack, and any above it, and hands `output` to the one that pushed it.
    ///
    /// Popping the game's first scene quits.
    pub fn pop(&mut self, output: S::Output) {
        self.director.ask(Action::Pop(self.status.seat, Box::new(output)));
    }

    /// Takes this scene off the stack, and any above it, and puts the one that `new` makes there.
    ///
    /// The old scene's art is released first, so the two need not fit in the palette together.
    pub fn replace<N: Scene<Game = S::Game, Output = S::Output>>(
        &mut self,
        new: impl FnOnce(&mut Setup<N>) -> Result<N, Error> + 'static,
    ) {
        self.director.ask(Action::Replace(self.status.seat, Stage::builder(new)));
    }

    /// Ends the game.
    pub fn quit(&mut self) {
        self.director.ask(Action::Quit);
    }

    /// Hides the next change behind a fade to black and back, of `ticks` each way:
    /// `cx.fade(20).replace(Level::new)`.
    ///
    /// The game stands still while it fades out, so the change is not asked for twice.
    #[must_use = "a fade goes with a scene change"]
    pub fn fade(&mut self, ticks: u32) -> &mut Self {
        self.fade_through(Rgb::BLACK, ticks)
    }

    /// Like [`fade`](Self::fade), through another colour.
    #[must_use = "a fade goes with a scene change"]
    pub fn fade_through(&mut self, color: Rgb, ticks: u32) -> &mut Self {
        self.director.next_fade = Some(Fade::new(color, ticks));
        self
    }

    /// Ends the game with an error, which the backend gets from this tick. The first one is kept.
    pub fn fail(&mut self, error: impl Into<Error>) {
        self.director.failure.get_or_insert(error.into());
    }
}
