//! Processes: the logic of a scene's actors.

mod closures;
mod run;
mod schedule;
mod start;

use core::any::{Any, TypeId};

use bblit_bitmap::Canvas;
use bblit_sprites::SpriteId;

pub(crate) use run::Pass;
pub use schedule::ProcessId;
pub(crate) use schedule::Schedule;
pub(crate) use start::Constructor;

use crate::{Cx, Scene, View};

/// Something that runs on each tick of the scene `S`. It may have many sprites, or none.
///
/// Start one with [`Cx::start`]. The sprites that it [`spawn`](Cx::spawn)s go when it does, and so do
/// its painters and tables, but for what it makes in its last step. For a small one, a closure given to [`Cx::each_tick`] will do.
#[doc(alias = "BProcess")]
#[expect(unused_variables, reason = "the default methods name their arguments for the docs")]
pub trait Process<S: Scene>: Any {
    /// Lower priorities run and draw first, and equal ones in the order started. It is asked once.
    #[doc(alias = "pri")]
    fn priority(&self) -> i32 {
        0
    }

    /// Runs after sprites have moved, collided and animated, and before they are drawn.
    #[doc(alias = "RunBefore")]
    fn before(&mut self, cx: &mut Cx<S>) -> Flow {
        Flow::Continue
    }

    /// Runs after the tick's frame is drawn or skipped: first thing in the next tick, or as the game
    /// closes. It sees the input of its own tick.
    #[doc(alias = "RunAfter")]
    fn after(&mut self, cx: &mut Cx<S>) -> Flow {
        Flow::Continue
    }

    /// Draws over the sprites, in screen coordinates. It may run once for each band.
    fn draw(&self, canvas: &mut Canvas, view: &View<S>) {
        view.state.schedule.note_no_drawing(TypeId::of::<Self>());
    }
}

/// Whether a process goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    /// Run it again.
    Continue,
    /// Drop it at once, with the sprites from its earlier steps.
    Done,
}

impl Flow {
    /// `Done` if `finished`.
    pub fn done_if(finished: bool) -> Self {
        if finished { Self::Done } else { Self::Continue }
    }
}

/// A closure that returns nothing goes on for as long as its scene.
impl From<()> for Flow {
    fn from((): ()) -> Self {
        Self::Continue
    }
}

/// So does one that ends by spawning a sprite.
impl From<SpriteId> for Flow {
    fn from(_: SpriteId) -> Self {
        Self::Continue
    }
}

/// So does one that ends by starting a process.
impl From<ProcessId> for Flow {
    fn from(_: ProcessId) -> Self {
        Self::Continue
    }
}

/// A backdrop with state of its own, such as a starfield, that several scenes can use.
///
/// Add one with [`Cx::add_playfield`]. A scene's own backdrop can be [`Scene::draw_backdrop`].
#[doc(alias = "BPlayfield")]
pub trait Playfield<S: Scene>: 'static {
    /// Runs on each tick before sprites move, even while the scene is paused.
    #[expect(unused_variables, reason = "it is named for the docs")]
    fn animate(&mut self, cx: &mut Cx<S>) {}

    /// Draws under the sprites, in screen coordinates. It may run once for each band.
    #[doc(alias = "Render")]
    fn draw(&self, canvas: &mut Canvas, view: &View<S>);
}
