//! Slots whose pixels are in RAM.

use bblit_bitmap::{Bitmap, ColorMap, MAX_SIDE, Palette, Size, Style};
use bblit_pack::{IndexSet, Sheet};

use super::claim::{Claim, Placing, Source};
use super::screen::ScreenPalette;
use super::sheet::{Loaded, Pixels};
use crate::{Error, Pack, Slot, Slots};

impl Slots {
    /// Puts a bitmap whose pixels are entries of the screen palette into a slot, for sprites to show.
    ///
    /// # Errors
    /// If the slot is in use.
    pub fn insert(&mut self, slot: Slot, bitmap: Bitmap) -> Result<Slot, Error> {
        self.check_vacant(slot)?;
        self.add(Loaded::own(slot, bitmap));
        Ok(self.keep(slot))
    }

    /// Puts a bitmap that has a `palette` of its own into a slot, and moves its pixels onto the
    /// screen's as [`remap`](Self::remap) does.
    ///
    /// # Errors
    /// If the slot is in use, or the colours do not fit.
    pub fn insert_remapped(
        &mut self,
        slot: Slot,
        mut bitmap: Bitmap,
        palette: &Palette,
    ) -> Result<Slot, Error> {
        self.check_vacant(slot)?;
        let mut claim = Claim::wanting(opaque_indices(&bitmap));
        let claimed = self.claim(&mut claim, &Source::plain(palette.clone()), Placing::Lowest);
        claimed.map_err(|shortage| shortage.into_error(alloc::format!("the bitmap for {slot}")))?;
        move_to_screen(&mut bitmap, &mut claim, &mut self.screen);
        self.add(Loaded { claim, ..Loaded::own(slot, bitmap) });
        Ok(self.keep(slot))
    }

    /// Copies a loaded asset into RAM, and moves each of its colours onto an equal entry of the
    /// screen palette, or else onto the lowest free one.
    ///
    /// That frees any entries that it held as duplicates, and it then draws with no table, at a byte
    /// of RAM for each pixel. What is in RAM already stays as it is.
    ///
    /// # Errors
    /// If the slot holds no pixels, or its colours do not fit.
    #[doc(alias = "RemapBitmap")]
    pub fn remap(&mut self, slot: impl Into<Slot>) -> Result<(), Error> {
        let slot = slot.into();
        let place = self.hold_exact(slot)?;
        let loaded = &mut self.loaded[place];
        if matches!(loaded.pixels, Pixels::Stored(_)) {
            let (mut claim, mut screen) = (loaded.claim.clone(), self.screen.clone());
            screen.release(&mut claim);
            // Cycling ranges need runs of entries, and may fit only where they were.
            if screen.claim(&mut claim, &loaded.source(&self.pack)?, Placing::Lowest).is_ok() {
                (loaded.claim, self.screen) = (claim, screen);
                self.note_layout();
            }
        }
        self.bitmap_mut(slot).map(drop)
    }

    /// A slot's pixels, to draw on in the screen's colours.
    ///
    /// An asset is first copied into RAM, and keeps its entries. Stored cells are laid out in one
    /// row, or in several if that would be too wide for a bitmap.
    ///
    /// # Errors
    /// If the slot holds no pixels, or its colours do not fit.
    pub fn bitmap_mut(&mut self, slot: impl Into<Slot>) -> Result<&mut Bitmap, Error> {
        let slot = slot.into();
        let place = self.hold_exact(slot)?;
        let loaded = &mut self.loaded[place];
        if let Pixels::Stored(sheet) = &loaded.pixels {
            let mut bitmap = copy(sheet, &self.pack)?;
            move_to_screen(&mut bitmap, &mut loaded.claim, &mut self.screen);
            loaded.pixels = Pixels::Writable(bitmap);
        }
        match &mut loaded.pixels {
            Pixels::Writable(bitmap) => Ok(bitmap),
            _ => Err(Error::SlotEmpty(slot)),
        }
    }

    /// Pixels in RAM keep their entries for good, so they must not be copied in stand-in colours.
    fn hold_exact(&mut self, slot: Slot) -> Result<usize, Error> {
        self.make_exact(self.find(slot).ok_or(Error::SlotEmpty(slot))?)?;
        self.hold_slot(slot)
    }
}

impl Loaded {
    fn own(slot: Slot, bitmap: Bitmap) -> Self {
        Self::new(slot, bitmap.size(), 1, Pixels::Writable(bitmap))
    }
}

fn copy(sheet: &Sheet, pack: &Pack) -> Result<Bitmap, Error> {
    if let Some(whole) = sheet.bitmap(pack) {
        return Ok(whole.into());
    }
    let (Size { w, h }, cells) = (sheet.cell_size(), sheet.len() as i32);
    let columns = cells.clamp(1, MAX_SIDE / w);
    let rows = (cells + columns - 1) / columns;
    let mut bitmap =
        Bitmap::new((columns * w, rows.saturating_mul(h)))?.with_key(sheet.transparent());
    let mut canvas = bitmap.canvas();
    canvas.clear(sheet.transparent().unwrap_or(0));
    for n in 0..cells {
        let cell = sheet.cell(pack, n as u16).unwrap_or_default();
        canvas.blit(cell, (n % columns * w, n / columns * h), Style::PLAIN);
    }
    Ok(bitmap)
}

fn opaque_indices(bitmap: &Bitmap) -> IndexSet {
    IndexSet::of(bitmap.pixels()).iter().filter(|&index| Some(index) != bitmap.key()).collect()
}

/// Rewrites the pixels as screen entries, and picks a transparent index that is none of them.
fn move_to_screen(bitmap: &mut Bitmap, claim: &mut Claim, screen: &mut ScreenPalette) {
    let mut map = ColorMap::from_fn(|index| claim.entry(index));
    if let Some(key) = bitmap.key() {
        // With the screen full, `remap` finds an entry that this bitmap does not draw.
        map[key] = screen.claim_key(claim, key).unwrap_or(key);
    }
    bitmap.remap(&map);
}
