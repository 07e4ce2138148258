//! A whole game as a plain value, for a backend or a loop of your own to drive.

mod drive;

use alloc::boxed::Box;

use bblit_bitmap::{Canvas, Palette};
use bblit_pack::{Embedded, Origin};
use bblit_sprites::{Slots, Sprite, SpriteId, Sprites};

use crate::scene::SceneStack;
use crate::time::Pacer;
use crate::{Asset, Config, Cx, Error, Flow, ProcessId, Root, Scene, Setup, View};

/// A game with state of type `G`: its assets, its scenes and its clock.
///
/// A small game spawns sprites and closures straight into it, and a larger one
/// [`open`](Self::open)s a [`Scene`]. A backend then calls [`advance`](Self::advance) and draws
/// [`frame`](Self::frame) for as long as it [`is_running`](Self::is_running).
#[doc(alias = "BApplication")]
pub struct Game<G: 'static = ()> {
    // The large parts are on the heap, so that a game is cheap to pass about on a small stack.
    stack: Box<SceneStack<G>>,
    pacer: Box<Pacer>,
    /// The colours of the last frame.
    shown: Box<Palette>,
    ticks: u64,
    origin: Option<Origin>,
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
        game.origin = pack.origin;
        Ok(game)
    }

    /// Like [`with`](Self::with), for a pack that was read at run time, or `Slots::default()` for none.
    ///
    /// # Errors
    /// `config` is out of range.
    pub fn with_assets(assets: Slots, config: Config, state: G) -> Result<Self, Error> {
        config.check()?;
        Ok(Self {
            pacer: Box::new(Pacer::new(config.tick_rate, config.max_frame_skip)),
            stack: SceneStack::new(assets, config, state),
            shown: Box::default(),
            ticks: 0,
            origin: None,
        })
    }

    /// Makes the first scene. When it pops, or one that has replaced it does, the game ends.
    ///
    /// # Errors
    /// The scene's constructor or `enter` hook failed. With [`Config::fresh_seed`] they run, and
    /// can fail, on the first tick.
    pub fn open<S: Scene<Game = G>>(
        &mut self,
        new: impl FnOnce(&mut Setup<S>) -> Result<S, Error> + 'static,
    ) -> Result<(), Error> {
        self.stack.open(new)
    }

    /// The context of the [`Root`] scene. What it loads stays for the whole game.
    pub fn cx(&mut self) -> Cx<'_, Root<G>> {
        self.stack.root_context()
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

/// Looking into a game, for backends and tests.
impl<G> Game<G> {
    /// What the game was made with.
    pub fn config(&self) -> &Config {
        &self.stack.shared.config
    }

    /// Where the pack was built from, if this is a debug build that can reload it.
    pub fn origin(&self) -> Option<Origin> {
        self.origin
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
        self.stack.scenes.iter().rev().find_map(|scene| scene.code.scene().downcast_ref())
    }

    /// The top scene's sprites.
    pub fn sprites(&self) -> &Sprites {
        &self.stack.scenes[self.stack.top()].state.sprites
    }

    /// The loaded art, and the colours claimed.
    pub fn assets(&self) -> &Slots {
        &self.stack.shared.assets
    }

    /// How many ticks have run.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// Shown frames a second, as measured by [`advance`](Self::advance).
    pub fn fps(&self) -> f32 {
        self.pacer.fps()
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
