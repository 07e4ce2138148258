//! Scenes, and the stack that they stand on.

mod change;
mod code;
mod fade;
mod open;
mod shared;
mod stack;
mod state;

use core::marker::PhantomData;

use bblit_bitmap::{Bitmap, Canvas, Palette};

pub(crate) use change::Changes;
pub(crate) use code::{Callbacks, Part};
pub(crate) use open::OpenScene;
pub(crate) use shared::Shared;
pub(crate) use stack::SceneStack;
pub(crate) use state::{SceneState, SceneTime};

use crate::{Cx, Error, Prepare, View};

/// A screen of a game: a title, a level, a pause menu. It has its own sprites and processes.
///
/// A scene is made by a constructor that takes a [`Setup`](crate::Setup) and can fail. Whatever it
/// loads, spawns or starts goes when it leaves.
///
/// Every hook is optional. Those that update take no `self`: the scene is `cx.scene`, as it is for
/// a process, so one function can serve both. Those that draw may run any number of times
/// for a frame, on any part of the screen.
#[doc(alias = "BGameEngine")]
#[expect(unused_variables, reason = "the default methods name their arguments for the docs")]
pub trait Scene: Sized + 'static {
    /// The state that lasts the whole game, reached as `cx.game`.
    type Game: 'static;
    /// What [`pop`](Cx::pop) hands to the scene that pushed this one.
    type Output: 'static;
    /// What the scenes under this one do meanwhile.
    const BENEATH: Beneath = Beneath::HIDDEN;
    /// A promise that this scene draws every pixel of the screen, which saves clearing it first.
    const OPAQUE_BACKDROP: bool = false;

    /// Runs once, after the constructor.
    ///
    /// # Errors
    /// An error ends the game.
    fn enter(cx: &mut Cx<Self>) -> Result<(), Error> {
        Ok(())
    }

    /// Runs once as the scene leaves, which includes the game closing.
    fn exit(cx: &mut Cx<Self>) {}

    /// Runs when another scene covers this one.
    fn suspend(cx: &mut Cx<Self>) {}

    /// Runs when this scene is on top again.
    fn resume(cx: &mut Cx<Self>) {}

    /// Runs when all that was asked of [`Cx::preload`] is loaded. If the scene has asked for nothing
    /// by its second tick, it runs then.
    fn preloaded(cx: &mut Cx<Self>) {}

    /// Runs first in each tick, even while the scene is paused.
    #[doc(alias = "PreRender")]
    fn update(cx: &mut Cx<Self>) {}

    /// Runs after the processes' `before` steps, to place `cx.viewport`.
    #[doc(alias = "PositionCamera")]
    fn camera(cx: &mut Cx<Self>) {}

    /// Runs for each frame that is shown, to fill offscreen bitmaps.
    fn prepare(cx: &mut Prepare<Self>) {}

    /// Draws under the playfields and sprites.
    fn draw_backdrop(&self, canvas: &mut Canvas, view: &View<Self>) {}

    /// Draws over everything else of this scene, and is never distorted.
    #[doc(alias = "PostRender")]
    fn draw_overlay(&self, canvas: &mut Canvas, view: &View<Self>) {}

    /// Whether this frame goes through [`distort`](Self::distort).
    ///
    /// From the first time that it does, the scene holds a bitmap the size of the screen.
    fn is_distorted(&self) -> bool {
        false
    }

    /// Draws `world`, which has the backdrop, playfields, map and sprites, in their place.
    fn distort(&self, world: &Bitmap, canvas: &mut Canvas, view: &View<Self>) {}

    /// Changes the colours of this frame, for a flash or a cycle. Each frame starts afresh.
    fn shade(&self, palette: &mut Palette, view: &View<Self>) {}
}

/// What a scene lets those under it do. Only the top scene ever gets input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Beneath {
    /// They go on ticking.
    pub updates: bool,
    /// They are drawn first.
    pub draws: bool,
}

impl Beneath {
    /// They wait unseen.
    pub const HIDDEN: Self = Self { updates: false, draws: false };
    /// They stand still behind it, as under a pause menu.
    pub const FROZEN: Self = Self { updates: false, draws: true };
    /// They play on behind it, as under a dialog.
    pub const LIVE: Self = Self { updates: true, draws: true };
}

/// The scene at the bottom of every game's stack, and all that a small game needs.
pub struct Root<G = ()>(PhantomData<fn() -> G>);

impl<G: 'static> Scene for Root<G> {
    type Game = G;
    type Output = ();
}
