//! The spans of up to 64 columns.
//!
//! A strip starts with a table of `u16`s. The first two are the picture's solid rows. Then comes,
//! for each row and for the end, the place of its first span, in words from the strip's start. That
//! makes a cut at the top or bottom free, which matters when a frame is drawn in bands.
//!
//! A span's place is a word whose last three bytes are its [`Header`]. Its pixels start on the next
//! word, and the next header is the first that has room after them.

use core::ops::Range;

/// Where a span lies in its strip. Each span names its row, so an empty row costs nothing.
#[derive(Clone, Copy)]
pub(crate) struct Header {
    /// The low byte of its row.
    pub y: u8,
    pub x: u8,
    /// From 1 to [`LONGEST`](Self::LONGEST).
    pub len: u8,
}

impl Header {
    /// Longer runs are cut up, so that each length can have code of its own.
    pub const LONGEST: usize = 16;
    /// Where a header lies, from its span's place.
    pub const OFFSET: usize = 1;
    /// Where the pixels start, from their span's place.
    pub const PIXELS: usize = 4;

    /// The distance from the place of a span of `len` pixels to that of the next.
    #[inline(always)]
    pub const fn advance(len: usize) -> usize {
        (len + 6) & !3
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Strip<'a> {
    /// From its table to the end of the buffer.
    pub bytes: &'a [u8],
    pub w: usize,
    pub h: usize,
}

impl<'a> Strip<'a> {
    /// Narrow enough that a small part of a wide backdrop can be drawn without reading the rest.
    pub const WIDTH: usize = 64;
    /// The rows that a header can tell apart.
    pub const BLOCK_HEIGHT: usize = 256;
    /// The entries of the table that come before the first row's.
    pub const FIRST_ROW: usize = 2;

    #[inline(always)]
    fn entry(&self, n: usize) -> Option<u16> {
        Some(u16::from_le_bytes(*self.bytes.as_chunks().0.get(n)?))
    }

    #[inline(always)]
    pub(super) fn solid_rows(&self) -> Option<Range<i32>> {
        Some(self.entry(0)?.into()..self.entry(1)?.into())
    }

    /// Where the first span of row `y` or a later one is, in bytes.
    #[inline(always)]
    fn place_of(&self, y: usize) -> Option<usize> {
        Some(4 * usize::from(self.entry(Self::FIRST_ROW + y)?))
    }

    /// How many bytes it takes.
    #[inline(always)]
    pub(super) fn stored_len(&self) -> Option<usize> {
        Some(self.place_of(self.h)? + Header::PIXELS)
    }

    fn header(&self, place: usize) -> Option<Header> {
        let &[y, x, len] = self.bytes.get(place + Header::OFFSET..)?.first_chunk()?;
        Some(Header { y, x, len })
    }

    /// The spans of row `y`, each with its first column.
    pub fn row(self, y: usize) -> impl Iterator<Item = (usize, &'a [u8])> {
        let places = self.place_of(y).zip(self.place_of(y + 1));
        let (mut place, end) = places.filter(|_| y < self.h).unwrap_or_default();
        core::iter::from_fn(move || {
            let Header { x, len, .. } = self.header(place).filter(|_| place < end)?;
            let pixels = self.bytes.get(place + Header::PIXELS..)?.get(..len.into())?;
            place += Header::advance(pixels.len());
            Some((x.into(), pixels))
        })
    }

    /// Checks all that the kernels rely on: every place in the table is one that stepping from span
    /// to span comes to, and the bytes reach a word past the last. Each span is in the row that the
    /// table says, within the strip's width, and after the one before.
    pub(super) fn check(&self) -> Option<()> {
        let mut place = self.place_of(0)?;
        for y in 0..self.h {
            let (next_row, mut free) = (self.place_of(y + 1)?, 0);
            while place < next_row {
                let span = self.header(place).filter(|span| span.y == y as u8)?;
                let (x, len) = (usize::from(span.x), usize::from(span.len));
                ((1..=Header::LONGEST).contains(&len) && x >= free && x + len <= self.w)
                    .then_some(())?;
                (place, free) = (place + Header::advance(len), x + len);
            }
            (place == next_row).then_some(())?;
        }
        (self.stored_len()? <= self.bytes.len() && self.solid_rows()?.end as usize <= self.h)
            .then_some(())
    }
}
