//! The part of a scene that has none of the game's types, and so is compiled once.

use alloc::vec::Vec;
use core::cell::Cell;
use core::time::Duration;

use bblit_bitmap::{Bitmap, Canvas, Rect, Size};
use bblit_sprites::tilemap::TileMap;
use bblit_sprites::{Contacts, Slots, Sprites, Viewport};

use super::change::Seat;
use crate::Error;
use crate::assets::{Holders, Holdings};

const DEFAULT_CYCLE_TICKS: u32 = 8;

/// What the engine keeps about a scene, which game code reaches through methods.
pub(crate) struct Status {
    pub(crate) seat: Seat,
    pub(crate) frame: u32,
    pub(crate) unpaused_ticks: u32,
    pub(crate) paused: bool,
    pub(crate) on_top: bool,
    pub(crate) cycle_ticks: u32,
    pub(crate) holdings: Holdings,
    /// Drawing has warned of a sheet that is not loaded. It would otherwise do so for every band.
    pub(crate) reported_missing: Cell<bool>,
}

pub(crate) struct World {
    pub(crate) sprites: Sprites,
    pub(crate) contacts: Contacts,
    pub(crate) map: TileMap,
    pub(crate) viewport: Viewport,
    pub(crate) split_screen: Vec<Viewport>,
    pub(crate) status: Status,
    /// What a distorted scene looks like before it is distorted.
    pub(crate) offscreen: Option<Bitmap>,
    /// Sprites have moved on this tick, so there is something to interpolate.
    pub(super) moved: bool,
    /// What would be drawn is the sprites as they are now.
    pub(super) settled: bool,
}

impl World {
    pub(super) fn new(seat: Seat, screen: Size, holdings: Holdings) -> Self {
        let status = Status {
            seat,
            frame: 0,
            unpaused_ticks: 0,
            paused: false,
            on_top: true,
            cycle_ticks: DEFAULT_CYCLE_TICKS,
            holdings,
            reported_missing: Cell::new(false),
        };
        let mut sprites = Sprites::new();
        sprites.set_screen(screen);
        Self {
            sprites,
            contacts: Contacts::default(),
            map: TileMap::default(),
            viewport: Viewport::new(Rect::from(screen)),
            split_screen: Vec::new(),
            status,
            offscreen: None,
            moved: false,
            settled: false,
        }
    }

    /// Takes the map from a new pack, with the bounds and background that the game has left to it.
    pub(super) fn refresh_map(
        &mut self,
        assets: &mut Slots,
        holders: &mut Holders,
    ) -> Result<(), Error> {
        let (bounds, background) = (self.map.bounds(), self.map.background());
        self.map.refresh(assets)?;
        let holdings = &mut self.status.holdings;
        holdings.hold_map(&self.map, holders);
        if self.viewport.bounds == Some(bounds) {
            self.viewport.bounds = Some(self.map.bounds());
        }
        if holdings.background().map(|index| assets.palette()[index]) == background {
            holdings.set_background(self.map.background(), assets)?;
        }
        Ok(())
    }

    pub(super) fn count_frame(&mut self) {
        self.status.frame = self.status.frame.wrapping_add(1);
        self.viewport.begin_tick();
        self.split_screen.iter_mut().for_each(Viewport::begin_tick);
    }

    /// Moves, collides and animates.
    pub(super) fn step(&mut self, assets: &Slots, tick_rate: u32) {
        self.status.unpaused_ticks = self.status.unpaused_ticks.wrapping_add(1);
        self.map.advance(Duration::from_secs(1) / tick_rate);
        self.map.animate_sprites(&mut self.sprites);
        self.sprites.step(assets, &mut self.contacts);
        self.moved = true;
    }

    pub(super) fn settle(&mut self, assets: &mut Slots) {
        self.with_viewports(|sprites, viewports| sprites.settle(assets, viewports));
        self.settled = true;
    }

    /// How far through the last tick to draw this scene, when the clock is `fraction` of the way.
    pub(super) fn fraction(&self, fraction: f32) -> f32 {
        if self.moved { fraction } else { 1.0 }
    }

    /// Readies the sprites for drawing. Frames can be skipped, so it changes nothing that the game reads.
    pub(super) fn prepare(&mut self, assets: &mut Slots, fraction: f32) {
        let fraction = self.fraction(fraction);
        if !self.settled || fraction < 1.0 {
            self.with_viewports(|sprites, viewports| {
                sprites.interpolate(assets, viewports, fraction)
            });
            self.settled = fraction == 1.0;
        }
    }

    fn with_viewports(&mut self, action: impl FnOnce(&mut Sprites, &[Viewport])) {
        if self.split_screen.is_empty() {
            return action(&mut self.sprites, &[self.viewport]);
        }
        self.split_screen.insert(0, self.viewport);
        action(&mut self.sprites, &self.split_screen);
        self.split_screen.remove(0);
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, assets: &Slots) {
        self.map.draw_with(canvas, assets, &self.sprites);
    }
}
