//! Making a sheet's payload: trimming cells, and storing equal ones once.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;

use bblit_bitmap::{BitmapRef, Cell, ColorMap, MAX_SIDE, Size};

use super::{Header, MAX_CELLS, Record};
use crate::block::Block;
use crate::{IndexSet, Kind, PaletteId};

/// An image or a sheet on its way into a pack. Clones share their pixels until one is changed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SheetData {
    kind: Kind,
    size: Size,
    cells: usize,
    payload: Block,
    transparent: Option<u8>,
    used: IndexSet,
    reduced: bool,
}

impl SheetData {
    /// A whole image, from its pixels row by row.
    ///
    /// # Panics
    /// If a side is not from 1 to [`MAX_SIDE`], or `pixels` is not of that size.
    pub fn image(size: Size, pixels: Vec<u8>, transparent: Option<u8>) -> Self {
        assert_eq!(count_cells(size, &pixels), 1, "an image is one cell");
        Self::new(Kind::Image, size, 1, pixels, transparent)
    }

    /// A sheet, from the pixels of one cell after another.
    ///
    /// # Panics
    /// If a side is not from 1 to [`MAX_SIDE`], or `pixels` is not a whole number of cells, up
    /// to [`MAX_CELLS`].
    pub fn cells(size: Size, pixels: &[u8], transparent: Option<u8>) -> Self {
        let cells = count_cells(size, pixels);
        let mut payload = vec![0; cells * Record::LEN];
        // The checksum leads, so that comparing two keys seldom reads their pixels.
        let mut stored = BTreeMap::new();
        for (n, cell) in pixels.chunks_exact(size.area()).enumerate() {
            let record = stored
                .entry((crc32fast::hash(cell), cell))
                .or_insert_with(|| store(cell, size, transparent, &mut payload));
            record.write(&mut payload, n);
        }
        payload.shrink_to_fit();
        Self::new(Kind::Sheet, size, cells, payload, transparent)
    }

    fn new(kind: Kind, size: Size, cells: usize, bytes: Vec<u8>, transparent: Option<u8>) -> Self {
        let mut used = IndexSet::of(&bytes[first_pixel(kind, cells)..]);
        transparent.inspect(|&index| used.remove(index));
        Self { kind, size, cells, payload: Block::new(bytes), transparent, used, reduced: false }
    }

    /// The indices that it draws.
    pub fn used(&self) -> IndexSet {
        self.used
    }

    /// The index that it does not draw, if any.
    pub fn transparent(&self) -> Option<u8> {
        self.transparent
    }

    /// Records that its colours are not all those of its source.
    pub fn mark_reduced(&mut self) {
        self.reduced = true;
    }

    /// Puts each index, the transparent one too, through `map`.
    ///
    /// # Panics
    /// If that would make a drawn index the transparent one.
    pub fn remap(&mut self, map: &ColorMap) {
        let moved = |index: u8| map[index];
        if self.used.iter().chain(self.transparent).all(|index| moved(index) == index) {
            return;
        }
        self.used = self.used.iter().map(moved).collect();
        self.transparent = self.transparent.map(moved);
        assert!(!self.transparent.is_some_and(|index| self.used.contains(index)));
        let first = first_pixel(self.kind, self.cells);
        self.payload.edit(|bytes| bytes[first..].iter_mut().for_each(|at| *at = moved(*at)));
    }

    /// Keeps it compressed from now on, in memory and in the pack, if that makes it smaller.
    pub fn compress(&mut self) {
        self.payload.compress();
    }

    pub(crate) fn into_parts(self, palette: PaletteId) -> (Kind, Header, Block) {
        let header = Header {
            palette: palette.index(),
            width: self.size.w as u16,
            height: self.size.h as u16,
            cells: self.cells as u32,
            transparent: self.transparent,
            used: self.used.0,
            reduced: self.reduced,
        };
        (self.kind, header, self.payload)
    }
}

fn first_pixel(kind: Kind, cells: usize) -> usize {
    if kind == Kind::Image { 0 } else { cells * Record::LEN }
}

fn count_cells(size: Size, pixels: &[u8]) -> usize {
    assert!([size.w, size.h].iter().all(|side| (1..=MAX_SIDE).contains(side)), "bad cell size");
    assert!(pixels.len().is_multiple_of(size.area()), "the pixels end inside a cell");
    let cells = pixels.len() / size.area();
    assert!(cells <= MAX_CELLS, "too many cells");
    cells
}

/// Appends to `payload` as much of `cell` as is worth keeping.
fn store(cell: &[u8], size: Size, transparent: Option<u8>, payload: &mut Vec<u8>) -> Record {
    let whole = BitmapRef::new(cell, size).expect("the size was checked");
    let trimmed = Cell::trimmed(whole.with_key(transparent));
    let (bounds, kept) = (trimmed.bounds(), trimmed.bitmap());
    let start = payload.len() as u32;
    kept.rows().for_each(|row| payload.extend_from_slice(row));
    Record { start, offset: bounds.top_left(), size: bounds.size(), solid: kept.key().is_none() }
}
