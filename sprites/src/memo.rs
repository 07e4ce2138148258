//! Remembering cells for the length of one drawing call.

use arrayvec::ArrayVec;
use bblit_bitmap::{Cell, ColorMap};

use crate::SheetRef;

/// Each entry takes 60 bytes of stack, which a microcontroller is short of.
const ENTRIES: usize = if cfg!(target_os = "none") { 16 } else { 64 };

/// The latest cells found for some keys.
///
/// Finding and checking a cell in a pack costs about as much as blitting a 16x16 one, and a screen
/// shows the same few cells many times over.
pub(crate) struct CellMemo<'a> {
    /// For each hash of a key, which of `entries` is its own, if it has one yet.
    places: [u8; ENTRIES],
    /// They are added as needed, since clearing them all would take a Cortex-M0+ 2,000 cycles a call.
    entries: ArrayVec<Entry<'a>, ENTRIES>,
}

struct Entry<'a> {
    key: u32,
    cell: Option<Cell<'a>>,
    to_screen: Option<&'a ColorMap>,
    tileset: u16,
}

/// A cell, and what drawing it takes.
pub(crate) struct Found<'m, 'a> {
    pub cell: &'m Cell<'a>,
    /// Its sheet's [table](SheetRef::color_map).
    pub to_screen: Option<&'a ColorMap>,
    /// Which of its map's tilesets has it, if it is a tile.
    pub tileset: u16,
}

impl<'a> CellMemo<'a> {
    #[inline(always)]
    pub fn new() -> Self {
        Self { places: [u8::MAX; ENTRIES], entries: ArrayVec::new() }
    }

    /// The cell whose sheet, image and tileset `find` gives, or gave for the same key.
    #[inline(always)]
    pub fn get(
        &mut self,
        key: u32,
        find: impl FnOnce() -> Option<(SheetRef<'a>, u16, u16)>,
    ) -> Option<Found<'_, 'a>> {
        // Fibonacci hashing spreads a run of keys, such as a sheet's cells, most evenly.
        let hash = key.wrapping_mul(0x9e37_79b9) >> (u32::BITS - ENTRIES.ilog2());
        let place = &mut self.places[hash as usize];
        if *place == u8::MAX {
            *place = self.entries.len() as u8;
            self.entries.push(Entry { key, cell: None, to_screen: None, tileset: 0 });
        }
        let entry = &mut self.entries[usize::from(*place)];
        if entry.key != key || entry.cell.is_none() {
            let (sheet, image, tileset) = find()?;
            (entry.key, entry.tileset) = (key, tileset);
            entry.fill(sheet, image);
        }
        Some(Found {
            cell: entry.cell.as_ref()?,
            to_screen: entry.to_screen,
            tileset: entry.tileset,
        })
    }
}

impl<'a> Entry<'a> {
    /// Out of line, the cell is written straight to its place. A copy takes a Cortex-M0+ 100 cycles.
    #[inline(never)]
    fn fill(&mut self, sheet: SheetRef<'a>, image: u16) {
        self.to_screen = sheet.color_map();
        self.cell = sheet.cell(image);
    }
}
