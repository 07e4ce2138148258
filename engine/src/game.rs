//! A whole game as a plain value, for a backend or a loop of your own to drive.

use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::vec::Vec;
use core::time::Duration;

use bblit_bitmap::{Canvas, Palette};
use bblit_pack::{Embedded, Pack};
use bblit_sprites::{Slots, Sprite, SpriteId, Sprites};

use crate::scene::Stack;
use crate::{
    Asset, Clock, Config, Cx, Error, Flow, FpsCounter, Frame, Input, InputLatch, ProcessId, Root,
    Scene, Setup, View,
};

/// A game with state of type `G`: its assets, its scenes and its clock.
///
/// A small game spawns sprites and closures straight into it, and a larger one
/// [`open`](Self::open)s a [`Scene`]. A backend then calls [`advance`](Self::advance) and draws
/// [`frame`](Self::frame) for as long as it [`is_running`](Self::is_running).
#[doc(alias = "BApplication")]
pub struct Game<G: 'static = ()> {
    // Both are on the heap, so that a game is cheap to pass about on a small stack.
    stack: Box<Stack<G>>,
    pacing: Box<Pacing>,
}

struct Pacing {
    clock: Clock,
    latch: InputLatch,
    fps: FpsCounter,
    /// The next picture counts toward the frame rate. A screenshot of the same moment does not.
    has_new_frame: bool,
    ticks: u64,
    shown: Palette,
    origin: Option<bblit_pack::Origin>,
}

impl Game {
    /// A game with the default [`Config`] and no state of its own.
    ///
    /// # Errors
    /// The pack is damaged, or is not the one that the game's ids came from.
    pub fn new(pack: Embedded) -> Result<Self, Error> {
        Self::with(pack, Config::default(), ())
    }
}

/// Setting a game up.
impl<G> Game<G> {
    /// A game with `state`, which its scenes reach as `cx.game`.
    ///
    /// # Errors
    /// As for [`new`](Game::new), or `config` is out of range.
    pub fn with(pack: Embedded, config: Config, state: G) -> Result<Self, Error> {
        let mut game = Self::with_assets(Slots::open(pack)?, config, state)?;
        game.pacing.origin = pack.origin;
        Ok(game)
    }

    /// Like [`with`](Self::with), for a pack that was read at run time, or `Slots::default()` for none.
    ///
    /// # Errors
    /// `config` is out of range.
    pub fn with_assets(assets: Slots, config: Config, state: G) -> Result<Self, Error> {
        config.check()?;
        let pacing = Box::new(Pacing {
            clock: Clock::new(config.tick_rate, config.max_frame_skip),
            latch: InputLatch::default(),
            fps: FpsCounter::default(),
            has_new_frame: false,
            ticks: 0,
            shown: Palette::default(),
            origin: None,
        });
        Ok(Self { stack: Stack::new(assets, config, state), pacing })
    }

    /// Makes the first scene. When it pops, or one that has replaced it does, the game ends.
    ///
    /// # Errors
    /// The scene's constructor or `enter` hook failed.
    pub fn open<S: Scene<Game = G>>(
        &mut self,
        new: impl FnOnce(&mut Setup<S>) -> Result<S, Error> + 'static,
    ) -> Result<(), Error> {
        self.stack.open(new)
    }

    /// The context of the [`Root`] scene. What it loads stays for the whole game.
    pub fn cx(&mut self) -> Cx<'_, Root<G>> {
        self.stack.root_cx()
    }

    /// [`Cx::load`] in the root scene.
    ///
    /// # Errors
    /// As for that.
    pub fn load<A: Asset>(&mut self, asset: A) -> Result<A::Loaded, Error> {
        self.cx().load(asset)
    }

    /// [`Cx::spawn`] in the root scene.
    pub fn spawn(&mut self, sprite: Sprite) -> SpriteId {
        self.cx().spawn_detached(sprite)
    }

    /// [`Cx::each_tick`] in the root scene.
    pub fn each_tick<R: Into<Flow>>(
        &mut self,
        step: impl FnMut(&mut Cx<Root<G>>) -> R + 'static,
    ) -> ProcessId {
        self.cx().each_tick(step)
    }

    /// [`Cx::each_draw`] in the root scene.
    pub fn each_draw(&mut self, draw: impl Fn(&mut Canvas, &View<Root<G>>) + 'static) -> ProcessId {
        self.cx().each_draw(draw)
    }
}

/// Driving a game.
impl<G> Game<G> {
    /// Notes a change of input between calls of [`advance`](Self::advance), so that a tap counts.
    pub fn note_input(&mut self, input: Input) {
        self.pacing.latch.note(input);
    }

    /// Lets time pass with `input` held, runs the ticks that are due, and returns how many.
    ///
    /// # Errors
    /// As for [`tick`](Self::tick).
    pub fn advance(&mut self, elapsed: Duration, input: Input) -> Result<u32, Error> {
        self.advance_with(elapsed, input, Self::tick)
    }

    /// Like [`advance`](Self::advance), but it calls `tick` for each tick that is due, which can
    /// record or replace the input before it calls [`Game::tick`].
    ///
    /// # Errors
    /// The first error from `tick`.
    pub fn advance_with<E>(
        &mut self,
        elapsed: Duration,
        input: Input,
        mut tick: impl FnMut(&mut Self, Input) -> Result<(), E>,
    ) -> Result<u32, E> {
        self.note_input(input);
        self.pacing.fps.advance(elapsed);
        let before = self.ticks();
        for _ in 0..self.pacing.clock.advance(elapsed) {
            let input = self.pacing.latch.take();
            tick(self, input)?;
        }
        self.pacing.has_new_frame = true;
        self.stack.shared.fps = self.pacing.fps.fps();
        if self.config().interpolate {
            self.stack.shared.fraction = self.pacing.clock.fraction();
        }
        Ok((self.ticks() - before) as u32)
    }

    /// Runs one tick, whatever the time. It does nothing once the game has ended.
    ///
    /// # Errors
    /// A scene could not be made, an asset could not be loaded, or the game called [`Cx::fail`].
    /// The game has then ended.
    pub fn tick(&mut self, input: Input) -> Result<(), Error> {
        self.pacing.ticks += u64::from(self.is_running());
        self.skip_interpolation();
        self.stack.tick(input)
    }

    /// Has frames show the last tick as it ended, as a replay does, until time next passes.
    pub fn skip_interpolation(&mut self) {
        self.stack.shared.fraction = 1.0;
    }

    /// Runs the scenes' `prepare` hooks, and returns the picture, ready to draw.
    pub fn frame(&mut self) -> Frame<'_, G> {
        if core::mem::take(&mut self.pacing.has_new_frame) {
            self.pacing.fps.count_frame();
        }
        Frame::prepare(&mut self.stack, &mut self.pacing.shown)
    }

    /// False once the game has quit, failed or been closed. Until it is closed it can still be drawn.
    pub fn is_running(&self) -> bool {
        self.stack.is_running()
    }

    /// How long a loop can sleep.
    pub fn until_next_tick(&self) -> Duration {
        self.pacing.clock.until_next_tick()
    }

    /// Ends the game, and runs the scenes' `exit` hooks from the top down. Dropping it does the same.
    ///
    /// # Errors
    /// One of them called [`Cx::fail`], or other code has since the last tick. Dropping only logs that.
    pub fn close(&mut self) -> Result<(), Error> {
        self.stack.close()
    }

    /// Takes the art from another build of the same assets, and keeps all else.
    ///
    /// # Errors
    /// The pack is damaged, has other ids, or has colours that do not fit. The old art then stays.
    pub fn swap_pack(&mut self, bytes: Vec<u8>) -> Result<(), Error> {
        let pack = Pack::open(Cow::Owned(bytes))?;
        pack.check_ids(self.stack.shared.assets.pack().fingerprint())?;
        self.stack.swap_pack(pack)
    }
}

/// Looking into a game, for backends and tests.
impl<G> Game<G> {
    /// What the game was made with.
    pub fn config(&self) -> &Config {
        &self.stack.shared.director.config
    }

    /// Where the pack was built from, if this is a debug build that can reload it.
    pub fn origin(&self) -> Option<bblit_pack::Origin> {
        self.pacing.origin
    }

    /// The game's own state.
    pub fn state(&self) -> &G {
        &self.stack.shared.state
    }

    /// The game's own state, to change.
    pub fn state_mut(&mut self) -> &mut G {
        &mut self.stack.shared.state
    }

    /// The highest scene of type `S` on the stack.
    pub fn scene<S: Scene>(&self) -> Option<&S> {
        let layers = &self.stack.layers;
        (0..=layers.top()).rev().find_map(|index| layers.get(index).scene().downcast_ref())
    }

    /// The top scene's sprites.
    pub fn sprites(&self) -> &Sprites {
        &self.stack.layers.get(self.stack.layers.top()).world().sprites
    }

    /// The loaded art, and the colours claimed.
    pub fn assets(&self) -> &Slots {
        &self.stack.shared.assets
    }

    /// How many ticks have run.
    pub fn ticks(&self) -> u64 {
        self.pacing.ticks
    }

    /// Shown frames a second, as measured by [`advance`](Self::advance).
    pub fn fps(&self) -> f32 {
        self.pacing.fps.fps()
    }
}

impl<G> Drop for Game<G> {
    fn drop(&mut self) {
        // A hook that panicked too would abort the program and hide the first message.
        #[cfg(feature = "std")]
        if std::thread::panicking() {
            return;
        }
        if let Err(error) = self.close() {
            log::error!("{error}");
        }
    }
}
