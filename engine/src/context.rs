//! What game code is handed while it updates.

use alloc::vec::Vec;

use bblit_bitmap::Rect;
use bblit_sprites::tilemap::{Object, TileMap};
use bblit_sprites::{Contacts, Emitter, ParticleLook, Script, Slots, SpriteId, Sprites, Viewport};

use crate::assets::SceneAssets;
use crate::process::Schedule;
use crate::scene::{Callbacks, Changes, SceneState, SceneTime, Shared};
use crate::{Audio, Config, Controls, Rng, Scene};

/// All that the scene `S` and its processes can change. The parts are fields, so they borrow apart.
///
/// A function that should serve a constructor too takes `&mut Cx<S, T>` for any `T`.
pub struct Cx<'a, S: Scene, T = S> {
    /// This scene's sprites.
    pub sprites: &'a mut Sprites,
    /// Which sprites touched on this tick.
    pub contacts: &'a Contacts,
    /// The players' input. Under another scene, nothing is pressed.
    pub controls: &'a Controls,
    /// The scene's own state.
    pub scene: &'a mut T,
    /// The state that lasts the whole game.
    pub game: &'a mut S::Game,
    /// The game's one generator, seeded by [`Config::seed`](crate::Config::seed).
    pub rng: &'a Rng,
    /// Where the world shows on the screen, and the camera.
    pub viewport: &'a mut Viewport,
    /// More viewports, for a split screen.
    pub split_screen: &'a mut Vec<Viewport>,
    /// The scene's tile map, which is empty until a map is [`load`](Self::load)ed.
    pub map: &'a mut TileMap,
    /// The loaded art. What is loaded, claimed or built through it goes with the scene.
    pub assets: &'a mut Slots,
    /// Effects and music.
    pub sound: Audio<'a>,
    pub(crate) depth: usize,
    pub(crate) time: &'a mut SceneTime,
    pub(crate) scene_assets: &'a mut SceneAssets,
    pub(crate) schedule: &'a mut Schedule,
    pub(crate) callbacks: &'a mut Callbacks<S>,
    pub(crate) config: &'a Config,
    pub(crate) emitter_seed: &'a mut u64,
    pub(crate) changes: &'a mut Changes<S::Game>,
}

/// The context of a scene's constructor, in which `scene` does not exist yet.
pub type Setup<'a, S> = Cx<'a, S, Unbuilt>;

/// Stands in for the scene in a [`Setup`].
#[derive(Clone, Copy, Debug)]
pub struct Unbuilt;

impl<'a, S: Scene, T> Cx<'a, S, T> {
    pub(crate) fn new(
        scene: &'a mut T,
        callbacks: &'a mut Callbacks<S>,
        state: &'a mut SceneState,
        shared: &'a mut Shared<S::Game>,
    ) -> Self {
        shared.assets.set_owner(state.owner());
        Cx {
            sprites: &mut state.sprites,
            contacts: &state.contacts,
            controls: if state.is_on_top { &shared.controls } else { &Controls::IDLE },
            scene,
            game: &mut shared.state,
            rng: &shared.rng,
            viewport: &mut state.viewport,
            split_screen: &mut state.split_screen,
            map: &mut state.map,
            assets: &mut shared.assets,
            sound: shared.sounds.for_scene(state.depth),
            depth: state.depth,
            time: &mut state.time,
            scene_assets: &mut state.assets,
            schedule: &mut state.schedule,
            callbacks,
            config: &shared.config,
            emitter_seed: &mut shared.emitter_seed,
            changes: &mut shared.changes,
        }
    }

    /// Starts an animation script from its beginning. A sprite that has gone is ignored.
    #[doc(alias = "StartAnimation")]
    pub fn play(&mut self, sprite: SpriteId, script: impl Into<Script>) {
        if let Some(sprite) = self.sprites.get_mut(sprite) {
            sprite.play(script, self.assets);
            self.load_if_missed();
        }
    }

    /// Like [`play`](Self::play), unless that is the script that the sprite started last.
    pub fn keep_playing(&mut self, sprite: SpriteId, script: impl Into<Script>) {
        if let Some(sprite) = self.sprites.get_mut(sprite) {
            sprite.keep_playing(script, self.assets);
            self.load_if_missed();
        }
    }

    /// A pool of particles. Their chance follows the game's seed, and takes nothing from `cx.rng`.
    pub fn emitter(&mut self, capacity: usize, look: ParticleLook) -> Emitter {
        let seed = *self.emitter_seed;
        // A large step keeps one game's second emitter apart from the next seed's first.
        *self.emitter_seed = seed.wrapping_add(0x9e37_79b9_7f4a_7c15);
        Emitter::new(capacity, look, seed)
    }

    /// Calls `visit` with each object of the map, from back to front, so that it can spawn them.
    pub fn for_each_object(&mut self, mut visit: impl FnMut(&mut Self, Object)) {
        // A copy of the map shares the pack's bytes, and leaves the context free to lend.
        self.map.clone().objects().for_each(|object| visit(self, object));
    }

    /// Holds this scene's sprites and processes still, from the next pass until [`unpause`](Self::unpause).
    ///
    /// Its hooks and playfields go on, and still get input.
    pub fn pause(&mut self) {
        self.time.is_paused = true;
    }

    /// Ends a [`pause`](Self::pause).
    #[doc(alias = "Resume")]
    pub fn unpause(&mut self) {
        self.time.is_paused = false;
    }

    /// Whether this scene is [`pause`](Self::pause)d.
    pub fn is_paused(&self) -> bool {
        self.time.is_paused
    }

    /// How many ticks this scene has had: 0 in its constructor, and 1 on its first tick.
    #[doc(alias = "mFrameCounter")]
    pub fn ticks(&self) -> u32 {
        self.time.ticks
    }

    /// The same as [`ticks`](Self::ticks).
    #[deprecated = "call `ticks`: a frame is a picture"]
    pub fn frame(&self) -> u32 {
        self.ticks()
    }

    /// The whole screen.
    pub fn screen(&self) -> Rect {
        self.config.size.into()
    }

    /// Ticks a second.
    pub fn tick_rate(&self) -> u32 {
        self.config.tick_rate
    }

    /// Sets how many ticks each step of the palettes' declared cycles lasts. It starts as 8, and 0 stops them.
    pub fn set_cycle_ticks(&mut self, ticks: u32) {
        self.time.cycle_ticks = ticks;
    }
}
