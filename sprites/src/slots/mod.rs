//! Loaded assets, the screen palette that they share, and who holds what.

mod claim;
mod colors;
mod holds;
mod note;
mod owners;
mod room;
mod screen;
mod sheet;
mod shown;
mod swap;
mod writable;

use alloc::boxed::Box;
use alloc::vec::Vec;

use bblit_bitmap::Size;
use bblit_pack::script::Bytecode;
use bblit_pack::{AssetId, Embedded, PaletteId, SheetId};

use crate::script::Library;
use crate::{Error, Op, Pack, Script, Slot};
pub use holds::Owner;
use holds::{Holds, Item, Kind};
use note::Note;
use screen::ScreenPalette;
pub use sheet::SheetRef;
use sheet::{Loaded, Pixels};

const HINTS: usize = 64;

/// A pack, the assets that are loaded from it, and the screen palette that they share.
///
/// Loading claims the colours that an asset uses, and leaves its pixels in the pack unless they are
/// compressed. Assets that are not loaded cost no RAM. Any number of sprite lists can share one.
///
/// All that is loaded, claimed or built is held by the present [`Owner`], until that lets go.
#[derive(Clone, Debug)]
#[doc(alias = "BResourceManager")]
pub struct Slots {
    pack: Pack,
    revision: u32,
    /// In order of slot.
    loaded: Vec<Loaded>,
    /// Where in `loaded` to look first, by the low bits of a slot. Drawing asks for each sprite.
    hints: [u8; HINTS],
    layout_revision: u32,
    /// The slot of the last sheet that was looked for and not found: outside a frame, and in one.
    missed: [Note; 2],
    /// Counts frames, and wraps.
    frame: u16,
    scripts: Library,
    /// The game's ticks a second, or 0 if it has not said.
    pub(crate) tick_rate: u16,

    holds: Holds,
    owner: Owner,
    last_owner: Owner,
    /// Some painter, table or script may have no owner.
    has_unheld: bool,

    screen: ScreenPalette,
    /// Something has gone since sheets in the nearest colours last tried for their own.
    may_have_room: bool,
    shortage: Option<Box<Error>>,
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
        Self {
            pack,
            revision: 0,
            loaded: Vec::new(),
            hints: [u8::MAX; HINTS],
            layout_revision: 0,
            missed: [Note::new(Slot::NONE.0), Note::new(Slot::NONE.0)],
            frame: 0,
            scripts: Library::default(),
            tick_rate: 0,
            holds: Holds::default(),
            owner: Owner::FIRST,
            last_owner: Owner::FIRST,
            has_unheld: false,
            screen: ScreenPalette::default(),
            may_have_room: false,
            shortage: None,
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
        self.load_with(slot, id.into(), &|pack| Loaded::sheet(slot, id, pack))
    }

    /// Claims every colour of a palette, until its slot is released.
    ///
    /// # Errors
    /// As [`load`](Self::load).
    pub fn load_palette(&mut self, id: PaletteId) -> Result<Slot, Error> {
        self.load_with(id.into(), id.into(), &|pack| Loaded::palette(id, pack))
    }

    /// Cuts the whole image in a slot into cells of one size.
    ///
    /// # Errors
    /// If the slot holds no whole image, or no cell fits in it.
    pub fn set_grid(&mut self, slot: impl Into<Slot>, cell: impl Into<Size>) -> Result<(), Error> {
        let place = self.hold_slot(slot.into())?;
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

    /// Makes a script at run time. Building the same one again gives the same handle.
    ///
    /// # Errors
    /// If the operations never finish, or loop without taking time.
    pub fn build_script(&mut self, ops: impl IntoIterator<Item = Op>) -> Result<Script, Error> {
        let number = self.scripts.build(&ops.into_iter().collect::<Vec<_>>())?;
        self.holds.add(Item::new(Kind::Script, number), self.owner);
        Ok(Script::built(number))
    }

    /// Undoes one [`build_script`](Self::build_script). After the last, sprites that play it stop.
    pub fn release_script(&mut self, script: Script) {
        let Some(number) = script.built_number() else { return };
        if self.holds.remove(Item::new(Kind::Script, number), self.owner, 1) {
            self.scripts.release(number);
        }
    }

    /// A script's operations, unless it was released or is not in the pack.
    #[inline]
    pub fn bytecode(&self, script: Script) -> Option<Bytecode<'_>> {
        self.scripts.code(script, &self.pack)
    }

    pub(crate) fn scripts(&self) -> &Library {
        &self.scripts
    }

    fn place_of(&self, slot: Slot) -> Option<usize> {
        self.loaded.binary_search_by_key(&slot, |loaded| loaded.slot).ok()
    }

    #[inline(always)]
    fn hinted_place(&self, slot: Slot) -> Option<usize> {
        let place = usize::from(self.hints[usize::from(slot.0) % HINTS]);
        self.loaded.get(place).is_some_and(|loaded| loaded.slot == slot).then_some(place)
    }

    /// Like [`place_of`](Self::place_of), but sheets that only drawing names are found only by it.
    fn find(&self, slot: Slot) -> Option<usize> {
        let is_drawing = self.owner == Owner::DRAWING;
        self.place_of(slot).filter(|&place| is_drawing || !self.loaded[place].is_for_drawing)
    }

    #[inline(always)]
    fn loaded(&self, slot: Slot) -> Option<&Loaded> {
        match self.hinted_place(slot) {
            Some(place) => self.loaded.get(place),
            None => self.loaded_without_hint(slot),
        }
    }

    #[cold]
    fn loaded_without_hint(&self, slot: Slot) -> Option<&Loaded> {
        let place = self.find(slot);
        if place.is_none() && self.sheet_id(slot).is_some() {
            self.missed().set(slot.0);
        }
        self.loaded.get(place?).inspect(|loaded| loaded.last_drawn.set(self.frame))
    }

    fn load_with(
        &mut self,
        slot: Slot,
        id: AssetId,
        read: &dyn Fn(&Pack) -> Result<Loaded, Error>,
    ) -> Result<Slot, Error> {
        match self.place_of(slot).filter(|&place| self.loaded[place].asset == Some(id)) {
            Some(place) => self.make_exact(place)?,
            None => {
                self.check_vacant(slot)?;
                let mut loaded = read(&self.pack)?;
                self.claim_exactly(&mut loaded)?;
                self.add(loaded);
            }
        }
        Ok(self.keep(slot))
    }

    fn check_vacant(&self, slot: Slot) -> Result<(), Error> {
        let Some(place) = self.place_of(slot) else { return Ok(()) };
        Err(Error::SlotInUse { slot, holder: self.loaded[place].name(&self.pack) })
    }

    /// Has the present owner hold what is in a slot, because it is about to change or rely on it.
    fn hold_slot(&mut self, slot: Slot) -> Result<usize, Error> {
        let place = self.find(slot).ok_or(Error::SlotEmpty(slot))?;
        self.keep(slot);
        Ok(place)
    }

    /// Has the present owner hold a slot that is not empty.
    fn keep(&mut self, slot: Slot) -> Slot {
        self.holds.add(Item::new(Kind::Slot, slot.0), self.owner);
        if let Some(place) = self.place_of(slot) {
            self.reveal(place);
        }
        slot
    }

    /// Lets all code find a sheet that only drawing had named.
    fn reveal(&mut self, place: usize) {
        if core::mem::take(&mut self.loaded[place].is_for_drawing) {
            self.note_layout();
        }
    }

    fn add(&mut self, loaded: Loaded) -> Slot {
        let slot = loaded.slot;
        self.loaded.reserve_exact(1);
        self.loaded.insert(self.loaded.partition_point(|other| other.slot < slot), loaded);
        self.note_layout();
        slot
    }

    fn unload(&mut self, slot: Slot) {
        let Some(place) = self.place_of(slot) else { return };
        self.screen.release(&mut self.loaded.remove(place).claim);
        self.release_owner(Owner::of_sheet(slot));
        self.note_layout();
    }

    /// Follows any change to which sheets are loaded, or to their entries.
    fn note_layout(&mut self) {
        self.layout_revision = self.layout_revision.wrapping_add(1);
        self.hints = [u8::MAX; HINTS];
        for (place, loaded) in (0..u8::MAX).zip(&self.loaded) {
            if !loaded.is_for_drawing {
                self.hints[usize::from(loaded.slot.0) % HINTS] = place;
            }
        }
    }
}
