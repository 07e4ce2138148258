//! What game code is handed ahead of a frame.

use bblit_sprites::tilemap::TileMap;
use bblit_sprites::{Slots, Sprites, Viewport};

use crate::Scene;
use crate::scene::{SceneState, Shared};

/// What [`Scene::prepare`] can use to fill offscreen bitmaps.
///
/// Frames can be skipped, so it has nothing that would change how the game plays:
///
/// ```compile_fail,E0609
/// # use bblit::prelude::*;
/// struct Rain(i32);
///
/// impl Scene for Rain {
///     type Game = ();
///     type Output = ();
///
///     fn prepare(cx: &mut Prepare<Self>) {
///         cx.scene.0 = cx.rng.range(0..320);
///     }
/// }
/// ```
pub struct Prepare<'a, S: Scene> {
    /// The scene's own state, for the bitmaps in it.
    pub scene: &'a mut S,
    /// The loaded art, for [`bitmap_mut`](Slots::bitmap_mut).
    pub assets: &'a mut Slots,
    /// The state that lasts the whole game.
    pub game: &'a S::Game,
    /// This scene's sprites.
    pub sprites: &'a Sprites,
    /// The main viewport, with the camera where this frame shows it.
    pub viewport: Viewport,
    /// The scene's tile map.
    pub map: &'a TileMap,
    state: &'a SceneState,
}

impl<'a, S: Scene> Prepare<'a, S> {
    pub(crate) fn new(
        scene: &'a mut S,
        state: &'a SceneState,
        shared: &'a mut Shared<S::Game>,
    ) -> Self {
        shared.assets.set_owner(state.owner());
        Self {
            scene,
            assets: &mut shared.assets,
            game: &shared.state,
            sprites: &state.sprites,
            viewport: state.picture.viewport,
            map: &state.map,
            state,
        }
    }

    /// How many ticks this scene has had.
    pub fn ticks(&self) -> u32 {
        self.state.time.ticks
    }

    /// As [`View::fraction`](crate::View::fraction).
    pub fn fraction(&self) -> f32 {
        self.state.picture.fraction.unwrap_or(1.0)
    }
}
