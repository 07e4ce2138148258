//! Copies spans that are not cut at the sides. This is how a microcontroller draws most sprites.
//!
//! Each span is one jump into straight code for its length, with no test of a pixel or a bound.
//! Keyed rows take a Cortex-M0+ twice as long for a dense 16x16 sprite, and 4 times for a sparse 64x64.

#![expect(unsafe_code, reason = "see above")]

use core::hint::unreachable_unchecked;

use super::span_stream::{SpanStream, header_at};
use super::words::{self, with_skew};
use super::{Processor, pin};
use crate::cell::Pixels;
use crate::rows::extent;
use crate::spans::{Header, Strip};
use crate::{Canvas, Cell};

/// The longest span that has code of its own. Longer ones are copied this many pixels at a time.
const BLOCK: usize = 16;

/// Copies a cell whose top left is at `x`, `y` from the first visible pixel, and answers whether it
/// did. It takes only aligned spans that are one block of one strip, with all their columns visible.
///
/// Clipping and drawing are one function because a second call would add a tenth to an 8x8 sprite.
#[inline(never)]
pub(super) fn copy<const FLIP: bool>(
    canvas: &mut Canvas<'_>,
    cell: &Cell<'_>,
    x: i32,
    y: i32,
) -> bool {
    let (Pixels::Spans(spans), kept) = (cell.pixels(), cell.bounds()) else { return false };
    let (w, h) = (kept.w as usize, kept.h as usize);
    let left = x.wrapping_add(if FLIP { cell.size().w - kept.w - kept.x } else { kept.x });
    let is_one_block = w.wrapping_sub(1) < Strip::WIDTH && h <= Strip::BLOCK_HEIGHT;
    if !is_one_block || left < 0 || left > canvas.size.w - kept.w {
        return false;
    }
    let top = y.wrapping_add(kept.y);
    let first = if top < 0 { top.unsigned_abs() as usize } else { 0 };
    let below = canvas.size.h.wrapping_sub(top);
    if first >= h || below <= first as i32 {
        return true;
    }
    let end = h.min(below as usize);
    // The index of the last pixel that may be written.
    let last_row = extent((top + end as i32 - 1) as usize, canvas.stride);
    let room = canvas.pixels.len().checked_sub(left as usize + w);
    if room.is_none_or(|room| room < last_row) || spans.bytes().as_ptr().addr() % 4 != 0 {
        return false;
    }
    let corner = (top as usize).wrapping_mul(canvas.stride).wrapping_add(left as usize);
    let corner =
        canvas.pixels.as_mut_ptr().wrapping_add(corner).wrapping_add(if FLIP { w } else { 0 });
    // SAFETY: those rows are the picture's, it is aligned, and all of their pixels are in the buffer.
    unsafe {
        let spans = SpanStream::new::<true>(spans, first..end);
        copy_each::<FLIP>(canvas.simd.processor(), spans, corner, canvas.stride);
    }
    true
}

/// # Safety
/// The spans must be aligned. Each must have its pixels to write, counting from `corner`, which is
/// the start of row 0, or if `FLIP`, its end.
#[inline(always)]
unsafe fn copy_each<const FLIP: bool>(
    processor: Processor,
    SpanStream { mut place, end, .. }: SpanStream<'_>,
    corner: *mut u8,
    stride: usize,
) {
    while place != end {
        // SAFETY: the place is before the end.
        let Header { y, x, len } = unsafe { header_at(place) };
        let row = corner.wrapping_add(usize::from(y) * stride);
        let mut to = if FLIP { row.wrapping_sub(x.into()) } else { row.wrapping_add(x.into()) };
        let mut len = usize::from(len);
        macro_rules! copy_span {
            ($($short:literal)*; $($long:literal)*) => {
                match len {
                    $($short => {
                        // SAFETY: that many pixels of the span are left.
                        unsafe { copy_pixels::<$short, FLIP>(processor, &mut place, to) };
                        place = place.wrapping_add(Header::advance($short));
                        pin::<$short, _>(&mut place);
                        break;
                    })*
                    // Listed one by one, since a range would be tested for apart from the jump.
                    $($long)|* => {
                        // SAFETY: more than a block is left.
                        unsafe { copy_pixels::<BLOCK, FLIP>(processor, &mut place, to) };
                        (place, len) = (place.wrapping_add(BLOCK), len - BLOCK);
                        to = if FLIP { to.wrapping_sub(BLOCK) } else { to.wrapping_add(BLOCK) };
                    }
                    // SAFETY: a span is not empty, nor wider than its strip.
                    _ => unsafe { unreachable_unchecked() },
                }
            };
        }
        loop {
            copy_span!(
                1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16;
                17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32 33 34 35 36 37 38 39 40
                41 42 43 44 45 46 47 48 49 50 51 52 53 54 55 56 57 58 59 60 61 62 63 64
            );
        }
    }
}

/// Copies `LEN` pixels of the span at `place` to `to` and onward, or if `FLIP`, to just before it.
///
/// # Safety
/// As [`words::copy`].
#[inline(always)]
unsafe fn copy_pixels<const LEN: usize, const FLIP: bool>(
    processor: Processor,
    place: &mut *const u8,
    to: *mut u8,
) {
    let mut to = if FLIP { to.wrapping_sub(LEN) } else { to };
    pin::<LEN, _>(place);
    pin::<LEN, _>(&mut to);
    let from = place.wrapping_add(Header::PIXELS);
    // SAFETY: as above.
    unsafe {
        with_skew!(processor, to, LEN, FLIP, SKEW => words::copy::<LEN, FLIP, SKEW>(from, to))
    }
}
