//! Loading a little on each tick.

use alloc::vec::Vec;

use bblit_pack::{AssetId, Kind, MapId, PaletteId, SheetId};
use bblit_sprites::tilemap::TileMap;
use bblit_sprites::{Error, Owner, Slots};

/// How much is loaded in a tick. Pixels, unlike time or stored bytes, are the same on every
/// machine and for a compressed pack, so replays stay in step.
const PIXELS_PER_TICK: usize = 64 * 1024;
/// The tick on which a scene that has asked for nothing counts as preloaded. It is not the first,
/// so that the scene's `update` and processes can still ask.
const TICK_IF_EMPTY: u32 = 2;

/// Loads one asset, and returns how many pixels it has.
type Load = fn(AssetId, &mut Slots) -> Result<usize, Error>;

pub(super) struct Preload {
    /// Holds what has been loaded, which passes to the scene that replaces this one.
    pub owner: Owner,
    queue: Vec<AssetId>,
    /// How many of `queue` are done.
    done: usize,
    /// Set by the first request, so that a game that makes none has none of the code.
    load: Option<Load>,
}

impl Preload {
    pub fn new(owner: Owner) -> Self {
        Self { owner, queue: Vec::new(), done: 0, load: None }
    }

    pub fn push(&mut self, asset: AssetId) {
        self.queue.push(asset);
        self.load = Some(load);
    }

    pub fn progress(&self) -> f32 {
        match self.queue.len() {
            0 => 1.0,
            total => self.done as f32 / total as f32,
        }
    }

    /// Does the share of the scene's tick number `tick`, and says whether that finished the job.
    pub fn load_some(&mut self, assets: &mut Slots, tick: u32) -> Result<bool, Error> {
        let Some(load) = self.load else { return Ok(tick == TICK_IF_EMPTY) };
        assets.set_owner(self.owner);
        let mut pixels = 0;
        while let Some(&asset) = self.queue.get(self.done) {
            if pixels >= PIXELS_PER_TICK {
                return Ok(false);
            }
            pixels += match load(asset, assets) {
                Err(Error::PaletteFull { .. } | Error::NoRoomForCycle { .. }) => 0,
                loaded => loaded?,
            };
            self.done += 1;
        }
        self.queue.clear();
        Ok(core::mem::take(&mut self.done) > 0)
    }
}

fn load(asset: AssetId, assets: &mut Slots) -> Result<usize, Error> {
    let index = asset.index();
    let pixels = |sheet: SheetId, assets: &Slots| {
        assets.get(sheet).map_or(0, |sheet| sheet.cell_size().area() * sheet.len())
    };
    Ok(match assets.pack().asset(asset)?.kind {
        Kind::Image | Kind::Sheet => {
            assets.load(SheetId::new(index))?;
            pixels(SheetId::new(index), assets)
        }
        Kind::Map => TileMap::load(assets, MapId::new(index))?
            .sheets()
            .map(|sheet| pixels(sheet, assets))
            .sum(),
        Kind::Palette => assets.load_palette(PaletteId::new(index)).map(|_| 0)?,
        // The rest are read where they lie.
        _ => 0,
    })
}
