//! Loaded assets.

mod colors;
mod screen;
mod sheet;
mod writable;

use alloc::vec::Vec;

use bblit_bitmap::Size;
use bblit_pack::script::Bytecode;
use bblit_pack::{AssetId, Embedded, PaletteId, SheetId};

use crate::script::Library;
use crate::{Error, Op, Pack, Script, Slot};
use screen::ScreenPalette;
pub use sheet::SheetRef;
use sheet::{Loaded, Pixels};

const HINTS: usize = 64;

/// A pack, the assets that are loaded from it, and the screen palette that they share.
///
/// Loading claims the colours that an asset uses, and leaves its pixels in the pack unless they are
/// compressed. Assets that are not loaded cost no RAM. Any number of sprite lists can share one.
#[derive(Clone, Debug)]
#[doc(alias = "BResourceManager")]
pub struct Slots {
    pack: Pack,
    revision: u32,
    /// In order of slot.
    loaded: Vec<Loaded>,
    /// Where in `loaded` to look first, by the low bits of a slot. Drawing asks for each sprite.
    hints: [u8; HINTS],
    screen: ScreenPalette,
    /// Each entry that the game has claimed, and how many times.
    game_colors: Vec<(u8, u32)>,
    scripts: Library,
    /// The game's ticks a second, or 0 if it has not said.
    pub(crate) tick_rate: u16,
}

/// Slots with no pack, for bitmaps of the game's own.
impl Default for Slots {
    fn default() -> Self {
        Self::new(Pack::default())
    }
}

impl Slots {
    /// Empty slots over `pack`.
    pub fn new(pack: Pack) -> Self {
        let (revision, loaded, screen, game_colors, scripts) = Default::default();
        Self {
            pack,
            revision,
            loaded,
            hints: [0; HINTS],
            screen,
            game_colors,
            scripts,
            tick_rate: 0,
        }
    }

    /// Empty slots over the generated `assets::PACK`.
    ///
    /// # Errors
    /// If the pack is damaged, or does not match its constants.
    pub fn open(pack: Embedded) -> Result<Self, Error> {
        Ok(Self::new(pack.open()?))
    }

    /// The pack, for fonts, maps and raw bytes.
    #[inline]
    pub fn pack(&self) -> &Pack {
        &self.pack
    }

    /// Loads a sheet or an image into its own slot. That is free if it is there already.
    ///
    /// # Errors
    /// If its colours do not fit, it is damaged, or its slot holds something else.
    #[doc(alias("LoadBitmap", "LoadSpriteSheet"))]
    pub fn load(&mut self, id: SheetId) -> Result<Slot, Error> {
        self.load_into(id.into(), id)
    }

    /// Loads a sheet or an image into `slot`, which is usually a [numbered](Slot::numbered) one.
    ///
    /// # Errors
    /// As [`load`](Self::load).
    pub fn load_into(&mut self, slot: Slot, id: SheetId) -> Result<Slot, Error> {
        self.load_with(slot, id.into(), |pack, screen| Loaded::sheet(slot, id, pack, screen))
    }

    /// Claims every colour of a palette, until its slot is released.
    ///
    /// # Errors
    /// As [`load`](Self::load).
    pub fn load_palette(&mut self, id: PaletteId) -> Result<Slot, Error> {
        self.load_with(id.into(), id.into(), |pack, screen| Loaded::palette(id, pack, screen))
    }

    /// Cuts the whole image in a slot into cells of one size.
    ///
    /// # Errors
    /// If the slot holds no whole image, or no cell fits in it.
    pub fn set_grid(&mut self, slot: impl Into<Slot>, cell: impl Into<Size>) -> Result<(), Error> {
        let slot = slot.into();
        let place = self.find(slot).ok_or(Error::SlotEmpty(slot))?;
        self.loaded[place].set_grid(cell.into())
    }

    /// The sheet in a slot, if there is one.
    #[inline]
    #[doc(alias = "GetBitmap")]
    pub fn get(&self, slot: impl Into<Slot>) -> Option<SheetRef<'_>> {
        let loaded =
            self.loaded(slot.into()).filter(|loaded| !matches!(loaded.pixels, Pixels::None))?;
        Some(SheetRef { loaded, pack: &self.pack })
    }

    /// The size of the cells in a slot, if it holds a sheet.
    #[inline]
    #[doc(alias("BitmapWidth", "BitmapHeight"))]
    pub fn cell_size(&self, slot: impl Into<Slot>) -> Option<Size> {
        self.get(slot).map(SheetRef::cell_size)
    }

    /// Whether a slot holds anything.
    pub fn is_loaded(&self, slot: impl Into<Slot>) -> bool {
        self.find(slot.into()).is_some()
    }

    /// Sets whether what is in a slot outlasts [`release_all`](Self::release_all).
    #[doc(alias = "CacheBitmapSlot")]
    pub fn set_cached(&mut self, slot: impl Into<Slot>, is_cached: bool) {
        if let Some(place) = self.find(slot.into()) {
            self.loaded[place].is_cached = is_cached;
        }
    }

    /// Whether a slot holds something that is cached.
    pub fn is_cached(&self, slot: impl Into<Slot>) -> bool {
        self.loaded(slot.into()).is_some_and(|loaded| loaded.is_cached)
    }

    /// Empties a slot, cached or not, and frees the colours that nothing else holds.
    #[doc(alias = "ReleaseBitmapSlot")]
    pub fn release(&mut self, slot: impl Into<Slot>) {
        let slot = slot.into();
        self.release_where(|loaded| loaded.slot == slot);
    }

    /// Empties every slot that is not cached.
    #[doc(alias = "ReleaseBitmaps")]
    pub fn release_all(&mut self) {
        self.release_where(|loaded| !loaded.is_cached);
    }

    /// Makes a script at run time. Building the same one again gives the same handle.
    ///
    /// # Errors
    /// If the operations never finish, or loop without taking time.
    pub fn build_script(&mut self, ops: impl IntoIterator<Item = Op>) -> Result<Script, Error> {
        Ok(self.scripts.build(&ops.into_iter().collect::<Vec<_>>())?)
    }

    /// Frees a script from [`build_script`](Self::build_script). Sprites that play it will stop.
    pub fn release_script(&mut self, script: Script) {
        self.scripts.release(script);
    }

    /// A script's operations, unless it was released or is not in the pack.
    #[inline]
    pub fn bytecode(&self, script: Script) -> Option<Bytecode<'_>> {
        self.scripts.code(script, &self.pack)
    }

    /// Replaces the pack with a new build of the same assets, and loads again what is loaded.
    ///
    /// Sprites, the game's colours and writable copies all stay. A sprite whose script has changed
    /// starts it again.
    ///
    /// # Errors
    /// If the ids differ, or something no longer loads. Then nothing has changed.
    pub fn swap_pack(&mut self, pack: Pack) -> Result<(), Error> {
        pack.check_ids(self.pack.fingerprint())?;
        let mut screen = self.screen.clone();
        let in_pack = |(_, old): &(usize, &Loaded)| !matches!(old.pixels, Pixels::Writable(_));
        let stale = self.loaded.iter().enumerate().filter(in_pack);
        stale.clone().for_each(|(_, old)| screen.release(old.claim.entries.iter()));
        let mut reloaded = Vec::new();
        for (place, old) in stale {
            let index = old.asset.map_or(0, AssetId::index);
            let mut new = match old.pixels {
                Pixels::None => Loaded::palette(PaletteId::new(index), &pack, &mut screen)?,
                _ => Loaded::sheet(old.slot, SheetId::new(index), &pack, &mut screen)?,
            };
            if old.has_grid {
                new.set_grid(old.cell_size)?;
            }
            reloaded.push((place, Loaded { is_cached: old.is_cached, ..new }));
        }
        reloaded.into_iter().for_each(|(place, new)| self.loaded[place] = new);
        self.revision += 1;
        self.scripts.note_swap(&self.pack, &pack, self.revision);
        (self.pack, self.screen) = (pack, screen);
        Ok(())
    }

    /// How many times the pack has been swapped. What was read from it before then is out of date.
    #[inline]
    pub fn revision(&self) -> u32 {
        self.revision
    }

    pub(crate) fn scripts(&self) -> &Library {
        &self.scripts
    }

    fn find(&self, slot: Slot) -> Option<usize> {
        self.loaded.binary_search_by_key(&slot, |loaded| loaded.slot).ok()
    }

    #[inline(always)]
    fn loaded(&self, slot: Slot) -> Option<&Loaded> {
        match self.loaded.get(usize::from(self.hints[usize::from(slot.0) % HINTS])) {
            Some(loaded) if loaded.slot == slot => Some(loaded),
            _ => self.loaded_without_hint(slot),
        }
    }

    #[cold]
    fn loaded_without_hint(&self, slot: Slot) -> Option<&Loaded> {
        self.find(slot).map(|place| &self.loaded[place])
    }

    fn load_with(
        &mut self,
        slot: Slot,
        id: AssetId,
        load: impl FnOnce(&Pack, &mut ScreenPalette) -> Result<Loaded, Error>,
    ) -> Result<Slot, Error> {
        if self.loaded(slot).is_some_and(|loaded| loaded.asset == Some(id)) {
            return Ok(slot);
        }
        self.check_vacant(slot)?;
        let loaded = load(&self.pack, &mut self.screen)?;
        Ok(self.add(loaded))
    }

    fn check_vacant(&self, slot: Slot) -> Result<(), Error> {
        match self.loaded(slot) {
            Some(loaded) => Err(Error::SlotInUse { slot, holder: loaded.name(&self.pack) }),
            None => Ok(()),
        }
    }

    fn add(&mut self, loaded: Loaded) -> Slot {
        let slot = loaded.slot;
        self.loaded.reserve_exact(1);
        self.loaded.insert(self.loaded.partition_point(|other| other.slot < slot), loaded);
        self.update_hints();
        slot
    }

    fn release_where(&mut self, goes: impl Fn(&Loaded) -> bool) {
        for loaded in self.loaded.extract_if(.., |loaded| goes(loaded)) {
            self.screen.release(loaded.claim.entries.iter());
        }
        self.update_hints();
    }

    fn update_hints(&mut self) {
        for (place, loaded) in (0..=u8::MAX).zip(&self.loaded) {
            self.hints[usize::from(loaded.slot.0) % HINTS] = place;
        }
    }
}
