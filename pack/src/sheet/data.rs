//! Making a sheet's payload: trimming cells, and storing equal ones once.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;

use bblit_bitmap::{BitmapRef, Cell, ColorMap, MAX_SIDE, Point, Rect, Size};

use super::tuning::{self, Tuning};
use super::{Form, Header, MAX_CELLS, Record};
use crate::block::Block;
use crate::{IndexSet, Kind, PaletteId, codec};

/// One cell of a sheet whose cells may differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame<'a> {
    /// Its size before trimming.
    pub size: Size,
    /// Its indices, row by row.
    pub pixels: &'a [u8],
    /// The point that it is placed by, from its top left.
    pub pivot: Option<Point>,
    /// Its middle as a nine-slice panel.
    pub center: Option<Rect>,
}

/// An image or a sheet on its way into a pack. Clones share their pixels until one is changed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SheetData {
    kind: Kind,
    size: Size,
    cells: usize,
    /// 0 for an image, which has no records.
    record_len: usize,
    /// The cells' names, encoded one after another.
    names: Vec<u8>,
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
        Self::new(Kind::Image, size, (1, 0), pixels, transparent)
    }

    /// A sheet, from the pixels of one cell after another.
    ///
    /// # Panics
    /// If a side is not from 1 to [`MAX_SIDE`], or `pixels` is not a whole number of cells, up
    /// to [`MAX_CELLS`].
    pub fn cells(size: Size, pixels: &[u8], transparent: Option<u8>) -> Self {
        count_cells(size, pixels);
        let frame = |pixels| Frame { size, pixels, pivot: None, center: None };
        Self::cut(size, &Vec::from_iter(pixels.chunks_exact(size.area()).map(frame)), transparent)
    }

    /// A sheet whose cells each have their own size, pivot and centre.
    ///
    /// # Panics
    /// If a side is not from 1 to [`MAX_SIDE`], a frame's pixels are not of its size, or there
    /// are more than [`MAX_CELLS`] frames.
    pub fn frames(frames: &[Frame<'_>], transparent: Option<u8>) -> Self {
        assert!(frames.len() <= MAX_CELLS, "too many cells");
        let largest = frames.iter().fold(Size::new(1, 1), |largest, frame| {
            assert_eq!(count_cells(frame.size, frame.pixels), 1, "a frame is one cell");
            Size::new(largest.w.max(frame.size.w), largest.h.max(frame.size.h))
        });
        Self::cut(largest, frames, transparent)
    }

    /// The same sheet with a name for each cell, in order.
    pub fn with_names<'a>(mut self, names: impl IntoIterator<Item = &'a str>) -> Self {
        self.names.clear();
        names.into_iter().for_each(|name| codec::encode(&name, &mut self.names));
        self
    }

    fn cut(largest: Size, frames: &[Frame<'_>], transparent: Option<u8>) -> Self {
        let unstored = |&Frame { size, pivot, center, .. }: &Frame<'_>| Record {
            pivot,
            center,
            ..Record::whole(0, size, Form::Keyed)
        };
        let lengths = frames.iter().map(|frame| unstored(frame).len(largest));
        let record_len = lengths.max().unwrap_or(Record::SHORTEST);
        let mut payload = vec![0; frames.len() * record_len];
        // The checksum leads, so that comparing two keys seldom reads their pixels.
        let mut stored = BTreeMap::new();
        for (n, frame) in frames.iter().enumerate() {
            let (start, kept, form) = *stored
                .entry((crc32fast::hash(frame.pixels), frame.size.w, frame.pixels))
                .or_insert_with(|| store(frame, transparent, &mut payload));
            Record { start, kept, form, ..unstored(frame) }
                .write(&mut payload[n * record_len..][..record_len]);
        }
        payload.shrink_to_fit();
        Self::new(Kind::Sheet, largest, (frames.len(), record_len), payload, transparent)
    }

    fn new(
        kind: Kind,
        size: Size,
        (cells, record_len): (usize, usize),
        bytes: Vec<u8>,
        transparent: Option<u8>,
    ) -> Self {
        let mut used = IndexSet::of(&bytes[cells * record_len..]);
        transparent.inspect(|&index| used.remove(index));
        let (names, payload) = (Vec::new(), Block::new(bytes));
        Self { kind, size, cells, record_len, names, payload, transparent, used, reduced: false }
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
        let first = self.cells * self.record_len;
        self.payload.edit(|bytes| bytes[first..].iter_mut().for_each(|at| *at = moved(*at)));
    }

    /// Keeps it compressed from now on, in memory and in the pack, if that makes it smaller.
    pub fn compress(&mut self) {
        self.payload.compress();
    }

    pub(crate) fn kind(&self) -> Kind {
        self.kind
    }

    /// Appends its fields to `out`, and returns its payload.
    pub(crate) fn encode(self, palette: PaletteId, tuning: Tuning, out: &mut Vec<u8>) -> Block {
        let Self { size, cells, record_len, transparent, used, reduced, mut payload, .. } = self;
        let (row_alignment, names) = (1, &self.names);
        let mut header = Header {
            palette,
            size,
            cells,
            transparent,
            used,
            reduced,
            record_len,
            row_alignment,
            names,
        };
        if tuning == Tuning::Microcontroller {
            payload.edit(|bytes| *bytes = tuning::for_microcontroller(bytes, &mut header));
        }
        header.write(out);
        payload
    }
}

fn count_cells(size: Size, pixels: &[u8]) -> usize {
    assert!([size.w, size.h].iter().all(|side| (1..=MAX_SIDE).contains(side)), "bad cell size");
    assert!(pixels.len().is_multiple_of(size.area()), "the pixels end inside a cell");
    let cells = pixels.len() / size.area();
    assert!(cells <= MAX_CELLS, "too many cells");
    cells
}

/// Appends to `payload` as much of a frame as is worth keeping. Returns where that starts, which
/// part it is, and its form.
fn store(frame: &Frame<'_>, transparent: Option<u8>, payload: &mut Vec<u8>) -> (u32, Rect, Form) {
    let whole = BitmapRef::new(frame.pixels, frame.size).expect("the size was checked");
    let trimmed = Cell::trimmed(whole.with_key(transparent));
    let (start, kept) = (payload.len() as u32, trimmed.bitmap().expect("trimming keeps it dense"));
    kept.rows().for_each(|row| payload.extend_from_slice(row));
    (start, trimmed.bounds(), if kept.key().is_some() { Form::Keyed } else { Form::Solid })
}
