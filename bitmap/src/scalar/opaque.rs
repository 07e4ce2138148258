//! Copies rectangles that have no clear pixel: tiles and backdrops.
//!
//! It walks down columns of a fixed width, so that a row has no loop and no bounds check, and how
//! the words are shifted is decided once. A 16x16 tile takes a Cortex-M0+ 5,287 cycles through
//! `copy_from_slice`.

#![expect(unsafe_code, reason = "see above")]

use super::unroll::count_down;
use super::words::{self, with_skew};
use super::{Processor, pin};
use crate::cell::Pixels;
use crate::rows::fits;
use crate::{Canvas, Cell};

/// Rows of a source and of a target. Steps may wrap, to go upward.
#[derive(Clone, Copy)]
pub(super) struct Rows {
    pub from: *const u8,
    pub source_step: usize,
    /// The start of the first row, or if it is flipped, the end.
    pub to: *mut u8,
    pub step: usize,
    pub count: usize,
}

/// Copies a cell whose top left is at `x`, `y` from the first visible pixel, and answers whether it
/// did. It takes only dense cells with no key.
#[inline(never)]
pub(super) fn copy_cell<const FLIP: bool>(
    canvas: &mut Canvas<'_>,
    cell: &Cell<'_>,
    x: i32,
    y: i32,
) -> bool {
    let (Pixels::Dense(source @ crate::BitmapRef { key: None, .. }), kept) =
        (cell.pixels(), cell.bounds())
    else {
        return false;
    };
    let left = x.wrapping_add(if FLIP { cell.size().w - kept.w - kept.x } else { kept.x });
    let Some((cut_top, top, h)) = clip(y.wrapping_add(kept.y), kept.h, canvas.size.h) else {
        return true;
    };
    let Some((cut_left, left, w)) = clip(left, kept.w, canvas.size.w) else { return true };
    let skipped = if FLIP { kept.w as usize - w - cut_left } else { cut_left };
    let (stride, processor) = (canvas.stride, canvas.simd.processor());
    if !fits(source.pixels.len(), source.stride, (skipped + w, cut_top + h))
        || !fits(canvas.pixels.len(), stride, (left + w, top + h))
    {
        return false;
    }
    let rows = Rows {
        from: source.pixels.as_ptr().wrapping_add(cut_top * source.stride + skipped),
        source_step: source.stride,
        to: canvas.pixels.as_mut_ptr().wrapping_add(top * stride + left + if FLIP { w } else { 0 }),
        step: stride,
        count: h,
    };
    // SAFETY: both rectangles were checked to lie within their buffers.
    unsafe {
        if w == 16 && rows.are_aligned(processor) && rows.from.addr() % 4 == 0 {
            column::<16, FLIP>(processor, &rows, 0);
        } else {
            copy::<FLIP>(processor, &rows, w);
        }
    }
    true
}

/// Of `len` pixels from `start`: how many are cut off before 0, where the rest start, and how many
/// of those lie below `limit`.
#[inline(always)]
fn clip(start: i32, len: i32, limit: i32) -> Option<(usize, usize, usize)> {
    let (cut, start, len) =
        if start < 0 { (start.unsigned_abs(), 0, len + start) } else { (0, start, len) };
    let len = len.min(limit - start);
    (len > 0).then_some((cut as usize, start as usize, len as usize))
}

impl Rows {
    /// Whether every row is aligned as the first is, where that matters.
    #[inline(always)]
    fn are_aligned(&self, processor: Processor) -> bool {
        (self.source_step & 3 | self.step & processor.stride_mask()) == 0
    }
}

/// Copies `w` pixels of each row.
///
/// # Safety
/// There must be at least one row, each with that many pixels to read and to write.
#[inline(never)]
pub(super) unsafe fn copy<const FLIP: bool>(processor: Processor, rows: &Rows, w: usize) {
    // SAFETY: each call is for some of those rows and columns, and words start at aligned sources.
    unsafe {
        // Below this width, passes for the words and for the bytes round them cost more than one.
        if w < 12 && (w != 8 || rows.from.addr() % 4 != 0) {
            return bytes::<FLIP>(rows, 0, w);
        }
        if !rows.are_aligned(processor) && rows.count > 1 {
            return in_four_passes::<FLIP>(processor, rows, w);
        }
        let mut x = rows.from.addr().wrapping_neg() % 4;
        if x > 0 {
            bytes::<FLIP>(rows, 0, x);
        }
        while x + 16 <= w {
            column::<16, FLIP>(processor, rows, x);
            x += 16;
        }
        if x + 8 <= w {
            column::<8, FLIP>(processor, rows, x);
            x += 8;
        }
        if x < w {
            bytes::<FLIP>(rows, x, w - x);
        }
    }
}

/// Whatever the steps are, rows that are four apart are aligned alike.
///
/// # Safety
/// As [`copy`].
#[inline(never)]
unsafe fn in_four_passes<const FLIP: bool>(processor: Processor, rows: &Rows, w: usize) {
    for y in 0..rows.count.min(4) {
        let every_fourth = Rows {
            from: rows.from.wrapping_add(y.wrapping_mul(rows.source_step)),
            source_step: rows.source_step.wrapping_mul(4),
            to: rows.to.wrapping_add(y.wrapping_mul(rows.step)),
            step: rows.step.wrapping_mul(4),
            count: (rows.count - y).div_ceil(4),
        };
        // SAFETY: they are some of the rows.
        unsafe { copy::<FLIP>(processor, &every_fourth, w) };
    }
}

/// Calls `copy` with the start of each row's `len` pixels from the source's column `x`.
#[inline(always)]
fn for_each_row<const FLIP: bool>(
    rows: &Rows,
    x: usize,
    len: usize,
    copy: impl Fn(*const u8, *mut u8),
) {
    let Rows { from, source_step, to, step, count } = *rows;
    let mut from = from.wrapping_add(x);
    let mut to = if FLIP { to.wrapping_sub(x + len) } else { to.wrapping_add(x) };
    let end = to.wrapping_add(step.wrapping_mul(count));
    loop {
        pin::<0, _>(&mut from);
        pin::<0, _>(&mut to);
        copy(from, to);
        (from, to) = (from.wrapping_add(source_step), to.wrapping_add(step));
        if to == end {
            break;
        }
    }
}

/// Copies up to 16 columns from `x`, a byte at a time.
///
/// # Safety
/// As [`copy`], for those columns.
#[inline(never)]
unsafe fn bytes<const FLIP: bool>(rows: &Rows, x: usize, w: usize) {
    // Thumb-1 has no negative offsets, so mirrored pixels count down from 16 bytes before their end.
    for_each_row::<FLIP>(
        rows,
        x,
        16,
        #[inline(always)]
        |from, to| {
            count_down(
                w,
                #[inline(always)]
                // SAFETY: `i` is below the width.
                |i| unsafe { *to.wrapping_add(if FLIP { 15 - i } else { i }) = *from.add(i) },
            );
        },
    );
}

/// Copies `LEN` columns from `x`. It is not inlined, so that it has every register.
///
/// # Safety
/// As [`copy`], for those columns. They must start on a word of the source, and the rows must all
/// be [aligned](Rows::are_aligned) alike.
#[inline(never)]
unsafe fn column<const LEN: usize, const FLIP: bool>(processor: Processor, rows: &Rows, x: usize) {
    let first = if FLIP { rows.to.wrapping_sub(x + LEN) } else { rows.to.wrapping_add(x) };
    with_skew!(processor, first, LEN, FLIP, SKEW => for_each_row::<FLIP>(
        rows,
        x,
        LEN,
        #[inline(always)]
        // SAFETY: as above.
        |from, to| unsafe { words::copy::<LEN, FLIP, SKEW>(from, to) },
    ));
}

/// Copies rows that start `stride` apart in `source` to a target that is not transposed.
pub(super) fn copy_to(
    processor: Processor,
    source: &[u8],
    stride: usize,
    target: super::Target<'_>,
) {
    let ((w, count), flips) = (target.size(), target.across() != 1);
    assert!(fits(source.len(), stride, (w, count)) && (!flips || target.across() == usize::MAX));
    let to = target.corner().wrapping_add(flips.into());
    let rows = Rows { from: source.as_ptr(), source_step: stride, to, step: target.down(), count };
    // SAFETY: a target is a checked rectangle, and the source was checked above.
    unsafe {
        if flips { copy::<true>(processor, &rows, w) } else { copy::<false>(processor, &rows, w) }
    }
}
