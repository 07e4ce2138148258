//! The part of a scene that has none of the game's types, and so is compiled once.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::time::Duration;

use bblit_bitmap::{Bitmap, Rect};
use bblit_sprites::tilemap::TileMap;
use bblit_sprites::{Contacts, Owner, Slots, Sprites, Viewport};

use crate::assets::SceneAssets;
use crate::process::Schedule;
use crate::{Config, Error};

const DEFAULT_CYCLE_TICKS: u32 = 8;

/// A scene's own time, which stops while it is hidden or frozen.
pub(crate) struct SceneTime {
    pub ticks: u32,
    pub unpaused_ticks: u32,
    pub is_paused: bool,
    /// How many ticks each step of a palette's cycle lasts.
    pub cycle_ticks: u32,
    tick_length: Duration,
}

/// What the engine keeps for one scene.
pub(crate) struct SceneState {
    /// Its place on the stack, from 0 for the root.
    pub depth: usize,
    pub is_on_top: bool,
    pub time: SceneTime,
    pub assets: SceneAssets,
    pub schedule: Schedule,

    pub sprites: Sprites,
    pub contacts: Contacts,
    pub map: TileMap,
    pub viewport: Viewport,
    pub split_screen: Vec<Viewport>,
    /// Sprites moved on the last tick, and its `after` steps are still to run.
    pub has_moved: bool,
    /// Game code has run since the sprites were last listed for drawing.
    pub is_stale: bool,
    pub picture: ScenePicture,
}

/// How a scene shows in the present frame.
pub(crate) struct ScenePicture {
    /// The main viewport, with its camera interpolated.
    pub viewport: Viewport,
    pub fraction: Option<f32>,
    pub is_distorted: bool,
    /// What a distorted scene looks like before it is distorted.
    pub offscreen: Option<Bitmap>,
    /// The assets' layout for which the sprites were listed.
    listed_layout: u32,
}

impl SceneState {
    pub fn new(depth: usize, assets: SceneAssets, sprites: Sprites, config: &Config) -> Box<Self> {
        let viewport = Viewport::new(Rect::from(config.size));
        let mut state = Box::new(Self {
            depth,
            is_on_top: true,
            time: SceneTime {
                ticks: 0,
                unpaused_ticks: 0,
                is_paused: false,
                cycle_ticks: DEFAULT_CYCLE_TICKS,
                tick_length: Duration::from_nanos((1_000_000_000 / config.tick_rate).into()),
            },
            schedule: Schedule::new(assets.owner),
            assets,
            sprites,
            contacts: Contacts::default(),
            map: TileMap::default(),
            viewport,
            split_screen: Vec::new(),
            has_moved: false,
            is_stale: true,
            picture: ScenePicture {
                viewport,
                fraction: None,
                is_distorted: false,
                offscreen: None,
                listed_layout: 0,
            },
        });
        state.sprites.set_screen(config.size);
        state
    }

    pub fn owner(&self) -> Owner {
        self.assets.owner
    }

    pub fn begin_tick(&mut self) {
        self.time.ticks = self.time.ticks.wrapping_add(1);
        self.viewport.begin_tick();
        self.split_screen.iter_mut().for_each(Viewport::begin_tick);
    }

    /// Loads the sheets that the sprites and the map name, and keeps them from being displaced.
    pub fn load_shown(&self, assets: &mut Slots) -> Result<(), Error> {
        assets.set_owner(self.owner());
        Ok(assets.show(&self.sprites, &self.map)?)
    }

    /// Moves, collides and animates.
    pub fn step(&mut self, assets: &mut Slots) -> Result<(), Error> {
        self.time.unpaused_ticks = self.time.unpaused_ticks.wrapping_add(1);
        self.has_moved = true;
        self.map.advance(self.time.tick_length);
        self.map.animate_sprites(&mut self.sprites);
        self.load_shown(assets)?;
        self.sprites.step(assets, &mut self.contacts);
        // A script may have changed to a sheet that is not loaded.
        if assets.has_missed() { self.load_shown(assets) } else { Ok(()) }
    }

    /// Clips and sorts the sprites, at the end of a tick.
    pub fn settle(&mut self, assets: &mut Slots) -> Result<(), Error> {
        self.load_shown(assets)?;
        (self.is_stale, self.picture.listed_layout) = (false, assets.layout_revision());
        self.with_viewports(|sprites, viewports| sprites.settle(assets, viewports));
        Ok(())
    }

    /// Places the camera for a frame that is `fraction` of the way through the last tick.
    pub fn begin_frame(&mut self, fraction: Option<f32>) {
        let fraction = fraction.filter(|_| self.has_moved);
        self.is_stale |= fraction.is_some() || self.picture.fraction.is_some();
        self.picture.viewport = fraction.map_or(self.viewport, |it| self.viewport.between(it));
        self.picture.fraction = fraction;
    }

    /// Lists the sprites for this frame, unless the tick's list will do. Frames can be skipped, so it
    /// changes nothing that the game reads.
    pub fn list_sprites(&mut self, assets: &mut Slots) {
        if self.is_stale || self.is_listed_for_other_art(assets) {
            (self.is_stale, self.picture.listed_layout) = (false, assets.layout_revision());
            let fraction = self.picture.fraction.unwrap_or(1.0);
            self.with_viewports(|sprites, viewports| {
                sprites.interpolate(assets, viewports, fraction)
            });
        }
    }

    /// Whether sheets have come, gone or moved since the sprites were listed.
    pub fn is_listed_for_other_art(&self, assets: &Slots) -> bool {
        self.picture.listed_layout != assets.layout_revision()
    }

    fn with_viewports(&mut self, action: impl FnOnce(&mut Sprites, &[Viewport])) {
        if self.split_screen.is_empty() {
            return action(&mut self.sprites, &[self.viewport]);
        }
        self.split_screen.insert(0, self.viewport);
        action(&mut self.sprites, &self.split_screen);
        self.split_screen.remove(0);
    }
}
