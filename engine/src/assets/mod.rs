//! Loading art and claiming colours on a scene's behalf.

mod holdings;

use bblit_bitmap::{Bitmap, Rgb};
use bblit_pack::{AssetId, Kind, MapId, PaletteId, SheetId};
use bblit_sprites::Slot;
use bblit_sprites::tilemap::TileMap;

pub(crate) use holdings::{Holders, Holdings};

use crate::{Cx, Error, Scene};

/// How much [`Cx::preload`] loads in a tick. Pixels, unlike time or stored bytes, are the same on
/// every machine and for a compressed pack, so replays stay in step.
const PRELOAD_PIXELS_PER_TICK: usize = 64 * 1024;

/// What [`Cx::load`] takes: the id of a sheet, a palette or a map, or an array of one kind.
pub trait Asset {
    /// What loading it gives.
    type Loaded;

    /// Loads it for the scene of `cx`.
    ///
    /// # Errors
    /// As for [`Cx::load`].
    fn load<S: Scene, T>(self, cx: &mut Cx<S, T>) -> Result<Self::Loaded, Error>;
}

impl Asset for SheetId {
    type Loaded = Slot;

    fn load<S: Scene, T>(self, cx: &mut Cx<S, T>) -> Result<Slot, Error> {
        let slot = cx.assets.load(self)?;
        Ok(cx.hold(slot))
    }
}

impl Asset for PaletteId {
    type Loaded = Slot;

    fn load<S: Scene, T>(self, cx: &mut Cx<S, T>) -> Result<Slot, Error> {
        let slot = cx.assets.load_palette(self)?;
        Ok(cx.hold(slot))
    }
}

/// The map becomes `cx.map`, bounds the camera, and sets the background if it has one.
impl Asset for MapId {
    type Loaded = ();

    fn load<S: Scene, T>(self, cx: &mut Cx<S, T>) -> Result<(), Error> {
        let map = TileMap::load(cx.assets, self)?;
        cx.status.holdings.hold_map(&map, &mut cx.director.holders);
        cx.viewport.bounds = Some(map.bounds());
        let background = map.background();
        *cx.map = map;
        background.map_or(Ok(()), |color| cx.set_background(color))
    }
}

impl<A: Asset, const N: usize> Asset for [A; N] {
    type Loaded = ();

    fn load<S: Scene, T>(self, cx: &mut Cx<S, T>) -> Result<(), Error> {
        self.into_iter().try_for_each(|asset| asset.load(cx).map(drop))
    }
}

/// What a scene loads goes when it leaves, unless another scene has loaded it too.
impl<S: Scene, T> Cx<'_, S, T> {
    /// Loads an asset and claims its colours. Loading it again is free.
    ///
    /// # Errors
    /// Its colours do not fit beside those on screen, or the pack is damaged.
    #[doc(alias = "LoadBitmap")]
    pub fn load<A: Asset>(&mut self, asset: A) -> Result<A::Loaded, Error> {
        asset.load(self)
    }

    /// Loads a sheet into a slot of the game's choosing, so that one script can serve many skins.
    ///
    /// # Errors
    /// As for [`load`](Self::load), or the slot holds something else.
    pub fn load_into(&mut self, slot: Slot, sheet: SheetId) -> Result<Slot, Error> {
        self.assets.load_into(slot, sheet)?;
        Ok(self.hold(slot))
    }

    /// Puts an offscreen bitmap, in screen colours, where sprites can show it.
    ///
    /// # Errors
    /// The slot holds something else.
    pub fn insert(&mut self, slot: Slot, bitmap: Bitmap) -> Result<Slot, Error> {
        self.assets.insert(slot, bitmap)?;
        Ok(self.hold(slot))
    }

    /// Lets go of an asset before the scene ends.
    #[doc(alias = "ReleaseBitmapSlot")]
    pub fn release(&mut self, slot: impl Into<Slot>) {
        self.status.holdings.release(slot.into(), self.assets, &mut self.director.holders);
    }

    /// The palette index of `color`, for text and shapes. It stays that colour until the scene ends.
    ///
    /// # Errors
    /// All 256 entries hold other colours.
    pub fn color(&mut self, color: Rgb) -> Result<u8, Error> {
        self.status.holdings.claim_color(color, self.assets)
    }

    /// Sets the colour that each frame starts as. Scenes that set none take the root's, or black.
    ///
    /// It gives up the last one's palette entry, so it can change on every tick.
    ///
    /// # Errors
    /// As for [`color`](Self::color).
    pub fn set_background(&mut self, color: Rgb) -> Result<(), Error> {
        self.status.holdings.set_background(Some(color), self.assets)
    }

    /// Loads an asset on a later tick, a little on each, so that a load screen can move.
    ///
    /// [`Scene::preloaded`] runs when all are in. They pass to the scene that replaces this one.
    pub fn preload(&mut self, asset: impl Into<AssetId>) {
        self.status.holdings.to_preload.push(asset.into());
    }

    /// Does one tick's share of preloading, and says whether that finished it.
    pub(crate) fn preload_some(&mut self) -> Result<bool, Error> {
        let mut pixels = 0;
        while let Some(&asset) = self.status.holdings.to_preload.get(self.status.holdings.preloaded)
        {
            if pixels >= PRELOAD_PIXELS_PER_TICK {
                return Ok(false);
            }
            pixels += self.preload_now(asset)?;
            self.status.holdings.preloaded += 1;
        }
        self.status.holdings.to_preload.clear();
        Ok(core::mem::take(&mut self.status.holdings.preloaded) > 0)
    }

    /// Returns how many pixels it loaded.
    fn preload_now(&mut self, asset: AssetId) -> Result<usize, Error> {
        let index = asset.index();
        let slots = match self.assets.pack().asset(asset)?.kind {
            Kind::Image | Kind::Sheet => alloc::vec![self.assets.load(SheetId::new(index))?],
            Kind::Palette => alloc::vec![self.assets.load_palette(PaletteId::new(index))?],
            Kind::Map => {
                TileMap::load(self.assets, MapId::new(index))?.sheets().map(Slot::from).collect()
            }
            Kind::Animation | Kind::Font | Kind::Raw | Kind::Sound | Kind::Music => return Ok(0),
        };
        let mut pixels = 0;
        for slot in slots {
            self.status.holdings.hold(slot, true, &mut self.director.holders);
            pixels +=
                self.assets.get(slot).map_or(0, |sheet| sheet.cell_size().area() * sheet.len());
        }
        Ok(pixels)
    }

    /// Makes sure that the scene holds the sheet that a sprite names, if it names one.
    pub(crate) fn load_for_sprite(&mut self, slot: Slot) -> Result<(), Error> {
        let missing = slot.asset().filter(|_| !self.status.holdings.holds(slot));
        missing.map_or(Ok(()), |asset| self.load(SheetId::new(asset.index())).map(drop))
    }

    fn hold(&mut self, slot: Slot) -> Slot {
        self.status.holdings.hold(slot, false, &mut self.director.holders);
        slot
    }
}
