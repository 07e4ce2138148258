//! Copies spans that are not cut at the sides. This is how a microcontroller draws most sprites.
//!
//! Each span is one jump into straight code for its length and alignment, with no test of a pixel or
//! a bound. A 16x16 sprite takes a Cortex-M0+ 912 cycles, against 3,807 for checked, keyed rows.

#![expect(unsafe_code, reason = "see above")]

use core::hint::unreachable_unchecked;

use super::span_stream::{SpanStream, header_at};
use super::words::{self, ANY_SKEW, BYTEWISE};
use super::{Processor, clip, is_cut, pin};
use crate::cell::Pixels;
use crate::spans::{Header, Strip};
use crate::{Canvas, Cell};

/// Copies a cell whose top left is at `x`, `y` from the first visible pixel. It hands on any cell
/// but aligned spans that are one block of one strip, with all their columns visible.
///
/// Clipping and drawing are one function because a small sprite would feel the cost of a second call.
#[inline(never)]
pub(super) fn copy<const FLIP: bool>(canvas: &mut Canvas<'_>, cell: &Cell<'_>, x: i32, y: i32) {
    let (Pixels::Spans(spans), kept) = (cell.pixels(), cell.bounds()) else { return };
    let left = x.wrapping_add(if FLIP { cell.size().w - kept.w - kept.x } else { kept.x });
    let more_strips = (kept.w as usize).wrapping_sub(1) / Strip::WIDTH;
    let more_blocks = (kept.h as usize).wrapping_sub(1) / Strip::BLOCK_HEIGHT;
    let misalignment = spans.bytes().as_ptr().addr() << (usize::BITS - 2);
    let is_usual = (more_strips | more_blocks | misalignment) == 0;
    if !is_usual || is_cut(left, kept.w, canvas.size.w) {
        return super::copy_slowly::<FLIP>(canvas, cell, x, y);
    }
    let top = y.wrapping_add(kept.y);
    let mut rows = 0..kept.h as usize;
    if is_cut(top, kept.h, canvas.size.h) {
        let Some((cut, _, h)) = clip(top, kept.h, canvas.size.h) else { return };
        rows = cut..cut + h;
    }
    debug_assert!(canvas.holds_its_pixels());
    let left = if FLIP { left + kept.w } else { left };
    let corner = (top as usize).wrapping_mul(canvas.stride).wrapping_add(left as usize);
    let corner = canvas.pixels.as_mut_ptr().wrapping_add(corner);
    // SAFETY: the spans are aligned, those rows are theirs, and all of their pixels are visible.
    unsafe {
        let spans = SpanStream::new::<true>(spans, rows);
        copy_each::<FLIP>(canvas.simd.processor(), spans, corner, canvas.stride);
    }
}

/// A length and a skew as one number, for a single jump.
struct Both<const LEN: usize, const SKEW: usize>;

impl<const LEN: usize, const SKEW: usize> Both<LEN, SKEW> {
    const NUMBER: usize = 4 * LEN + SKEW;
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
        let (y, x, len) = unsafe { header_at(place) };
        let row = corner.wrapping_add(y * stride);
        let mut to = if FLIP { row.wrapping_sub(x) } else { row.wrapping_add(x) };
        pin::<0, _>(&mut to);

        macro_rules! copy {
            ($len:literal, $skew:expr) => {
                // SAFETY: that is the span's length, and the skew of `to`.
                place = unsafe { copy_span::<$len, FLIP, { $skew }>(place, to) }
            };
        }
        // No span is empty, but a table that starts at 0 needs no subtraction.
        macro_rules! jump {
            (by length with $skew:ident, $($len:literal)*) => {
                match len {
                    0 => break,
                    $($len => copy!($len, $skew),)*
                    // SAFETY: no span is longer.
                    _ => unsafe { unreachable_unchecked() },
                }
            };
            ($($len:literal)*) => {
                if processor.stores_unaligned() {
                    jump!(by length with ANY_SKEW, $($len)*)
                } else if FLIP && !Processor::REVERSES_WORDS {
                    jump!(by length with BYTEWISE, $($len)*)
                } else {
                    match 4 * len + to.addr() % 4 {
                        Both::<0, 0>::NUMBER => break,
                        $(
                            Both::<$len, 0>::NUMBER => copy!($len, 0),
                            Both::<$len, 1>::NUMBER => copy!($len, 1),
                            Both::<$len, 2>::NUMBER => copy!($len, 2),
                            Both::<$len, 3>::NUMBER => copy!($len, 3),
                        )*
                        // SAFETY: no span is empty or longer.
                        _ => unsafe { unreachable_unchecked() },
                    }
                }
            };
        }
        jump!(1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16);
    }
}

/// Copies the span at `place` to `to` and onward, or if `FLIP`, to just before it. Returns the place
/// of the next.
///
/// # Safety
/// As [`words::copy`], but that `SKEW` is that of `to` itself.
#[inline(always)]
unsafe fn copy_span<const LEN: usize, const FLIP: bool, const SKEW: usize>(
    mut place: *const u8,
    mut to: *mut u8,
) -> *const u8 {
    let skew = const { if FLIP && SKEW < ANY_SKEW { SKEW.wrapping_sub(LEN) % 4 } else { SKEW } };
    // Thumb-1 has only aligned offsets that go forward, so stores count from the word they start in.
    let into_word = if skew < ANY_SKEW && LEN > 1 { skew } else { 0 };
    let before = if FLIP { LEN } else { 0 };
    pin::<LEN, _>(&mut place);
    pin::<LEN, _>(&mut to);
    to = to.wrapping_sub(before + into_word);
    if Processor::HAS_FEW_OFFSETS {
        pin::<LEN, _>(&mut to);
    }
    let (from, to) = (place.wrapping_add(Header::PIXELS), to.wrapping_add(into_word));
    // SAFETY: as above.
    unsafe {
        match skew {
            0 => words::copy::<LEN, FLIP, 0>(from, to),
            1 => words::copy::<LEN, FLIP, 1>(from, to),
            2 => words::copy::<LEN, FLIP, 2>(from, to),
            3 => words::copy::<LEN, FLIP, 3>(from, to),
            _ => words::copy::<LEN, FLIP, SKEW>(from, to),
        }
    }
    place = place.wrapping_add(Header::advance(LEN));
    pin::<LEN, _>(&mut place);
    place
}
