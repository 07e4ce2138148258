//! Loading art and claiming colours on a scene's behalf.

mod owned;
mod preload;

use bblit_bitmap::{Bitmap, Rgb};
use bblit_pack::{AssetId, MapId, PaletteId, SheetId};
use bblit_sprites::tilemap::TileMap;
use bblit_sprites::{Slot, Slots, Sprites, Viewport};

pub(crate) use owned::SceneAssets;

use crate::{Cx, Error, Scene, sprites};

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
        cx.load_into(self.into(), self)
    }
}

impl Asset for PaletteId {
    type Loaded = Slot;

    fn load<S: Scene, T>(self, cx: &mut Cx<S, T>) -> Result<Slot, Error> {
        cx.claim(|cx| cx.assets.load_palette(self))
    }
}

/// The map becomes `cx.map`, bounds the camera, and sets the background if it has one. Nothing of
/// the last map stays.
impl Asset for MapId {
    type Loaded = ();

    fn load<S: Scene, T>(self, cx: &mut Cx<S, T>) -> Result<(), Error> {
        let new = cx.scene_assets.load_map(self, cx.map, cx.sprites, cx.assets)?;
        let old = core::mem::replace(cx.map, new).bounds();
        let bounded = cx.split_screen.iter_mut().filter(|viewport| viewport.bounds == Some(old));
        for viewport in bounded.chain([&mut *cx.viewport]) {
            viewport.bounds = Some(cx.map.bounds());
            if !old.is_empty() {
                cut_to_bounds(viewport);
            }
        }
        Ok(())
    }
}

/// Brings the camera inside its bounds, with no glide.
fn cut_to_bounds(viewport: &mut Viewport) {
    let half = crate::math::vec2(viewport.rect.w as f32, viewport.rect.h as f32) * 0.5;
    viewport.center_on(viewport.camera + half);
    viewport.begin_tick();
}

impl<A: Asset, const N: usize> Asset for [A; N] {
    type Loaded = ();

    fn load<S: Scene, T>(self, cx: &mut Cx<S, T>) -> Result<(), Error> {
        self.into_iter().try_for_each(|asset| asset.load(cx).map(drop))
    }
}

/// What a scene loads goes when it leaves, unless another scene has loaded it too.
impl<S: Scene, T> Cx<'_, S, T> {
    /// Loads an asset and claims its colours, until the scene leaves. Loading it again is free.
    ///
    /// Sheets are also loaded whenever something shows them. This keeps one in, and reports now
    /// if it does not fit.
    ///
    /// # Errors
    /// Its colours do not fit beside those in use, or the pack is damaged.
    #[doc(alias = "LoadBitmap")]
    pub fn load<A: Asset>(&mut self, asset: A) -> Result<A::Loaded, Error> {
        asset.load(self)
    }

    /// Loads a sheet into a slot of the game's choosing, so that one script can serve many skins.
    ///
    /// # Errors
    /// As for [`load`](Self::load), or the slot holds something else.
    pub fn load_into(&mut self, slot: Slot, sheet: SheetId) -> Result<Slot, Error> {
        self.claim(|cx| cx.assets.load_into(slot, sheet))
    }

    /// Puts an offscreen bitmap, in screen colours, where sprites can show it.
    ///
    /// # Errors
    /// The slot holds something else.
    pub fn insert(&mut self, slot: Slot, bitmap: Bitmap) -> Result<Slot, Error> {
        Ok(self.assets.insert(slot, bitmap)?)
    }

    /// Lets go of an asset before the scene ends.
    #[doc(alias = "ReleaseBitmapSlot")]
    pub fn release(&mut self, slot: impl Into<Slot>) {
        self.scene_assets.release(slot.into(), self.assets);
    }

    /// The palette index of `color`, for text and shapes. It stays that colour until the scene ends.
    ///
    /// # Errors
    /// All 256 entries hold other colours.
    pub fn color(&mut self, color: Rgb) -> Result<u8, Error> {
        self.claim(|cx| cx.assets.claim_color(color))
    }

    /// Sets the colour that each frame starts as. Scenes that set none take the root's, or black.
    ///
    /// It gives up the last one's palette entry, so it can change on every tick.
    ///
    /// # Errors
    /// As for [`color`](Self::color).
    pub fn set_background(&mut self, color: Rgb) -> Result<(), Error> {
        self.claim(|cx| cx.scene_assets.set_background(Some(color), cx.assets))
    }

    /// Loads an asset on a later tick, a little on each, so that a load screen can move.
    ///
    /// [`Scene::preloaded`] runs when all are in. They pass to the scene that replaces this one.
    /// One whose colours do not fit is left until it is used.
    pub fn preload(&mut self, asset: impl Into<AssetId>) {
        self.scene_assets.preload.push(asset.into());
    }

    /// Loads any sheet that a script has just changed to.
    pub(crate) fn load_if_missed(&mut self) {
        if self.assets.has_missed() {
            self.changes.check(self.assets.show(self.sprites, self.map).map_err(Into::into));
        }
    }

    /// Makes a claim. If it fails it is made again, once the art of any sprites that the scene has
    /// removed on this tick can make room.
    fn claim<R>(
        &mut self,
        mut claim: impl FnMut(&mut Self) -> Result<R, sprites::Error>,
    ) -> Result<R, Error> {
        let retry = claim(self).or_else(|_| {
            self.assets.show(self.sprites, self.map)?;
            claim(self)
        });
        Ok(retry?)
    }
}

/// Loads the sheet that a new sprite names, if it names one.
pub(crate) fn load_for_sprite(
    slot: Slot,
    sprites: &Sprites,
    map: &TileMap,
    assets: &mut Slots,
) -> Result<(), Error> {
    let Some(asset) = slot.asset() else { return Ok(()) };
    if !assets.is_loaded(slot) {
        assets.show(sprites, map)?;
    }
    Ok(assets.show_sheet(SheetId::new(asset.index()))?)
}
