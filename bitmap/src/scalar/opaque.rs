//! Copies rectangles that have no clear pixel: tiles and backdrops.
//!
//! It walks down columns of a fixed width, so that a row has no loop and no bounds check, and how
//! the words are shifted is decided once. A 16x16 tile takes a Cortex-M0+ 5,287 cycles through
//! `copy_from_slice`.

#![expect(unsafe_code, reason = "see above")]

use super::unroll::count_down;
use super::words::{self, ANY_SKEW, BYTEWISE};
use super::{Processor, clip, is_cut, pin};
use crate::cell::Pixels;
use crate::rows::fits;
use crate::{BitmapRef, Canvas, Cell};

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

/// Copies a cell whose top left is at `x`, `y` from the first visible pixel. It hands on any cell
/// but a dense one with no key.
#[inline(never)]
pub(super) fn copy_cell<const FLIP: bool>(
    canvas: &mut Canvas<'_>,
    cell: &Cell<'_>,
    x: i32,
    y: i32,
) {
    let Pixels::Dense(source @ BitmapRef { key: None, .. }) = cell.pixels() else {
        return super::copy_slowly::<FLIP>(canvas, cell, x, y);
    };
    debug_assert!(canvas.holds_its_pixels() && source.holds_its_pixels());
    let (kept, processor) = (cell.bounds(), canvas.simd.processor());
    let left = x.wrapping_add(if FLIP { cell.size().w - kept.w - kept.x } else { kept.x });
    let top = y.wrapping_add(kept.y);
    let (mut from, mut corner) = (source.pixels.as_ptr(), (left as usize, top as usize));
    let (mut w, mut count) = (kept.w as usize, kept.h as usize);
    if is_cut(top, kept.h, canvas.size.h) || kept.h == 0 {
        let Some((cut, top, h)) = clip(top, kept.h, canvas.size.h) else { return };
        (from, corner.1, count) = (from.wrapping_add(cut * source.stride), top, h);
    }
    if is_cut(left, kept.w, canvas.size.w) {
        let Some((cut, left, shown)) = clip(left, kept.w, canvas.size.w) else { return };
        (from, corner.0, w) =
            (from.wrapping_add(if FLIP { w - shown - cut } else { cut }), left, shown);
    }
    let to = corner.1 * canvas.stride + corner.0 + if FLIP { w } else { 0 };
    let to = canvas.pixels.as_mut_ptr().wrapping_add(to);
    let rows = Rows { from, source_step: source.stride, to, step: canvas.stride, count };
    // SAFETY: the rectangles lie within a bitmap and a canvas, each of which holds its pixels.
    unsafe {
        if w == 16 && (rows.misalignment(processor) | from.addr()).is_multiple_of(4) {
            column::<16, FLIP>(processor, &rows, 0);
        } else {
            copy::<FLIP>(processor, &rows, w);
        }
    }
}

impl Rows {
    /// A multiple of 4 if every row is aligned as the first is, wherever that matters.
    #[inline(always)]
    fn misalignment(&self, processor: Processor) -> usize {
        self.source_step | if processor.stores_unaligned() { 0 } else { self.step }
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
        if w < 12 && (w != 8 || !rows.from.addr().is_multiple_of(4)) {
            return bytes::<FLIP>(rows, 0, w);
        }
        if !rows.misalignment(processor).is_multiple_of(4) && rows.count > 1 {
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

/// Calls `copy` with the start of each row's `len` pixels from the source's column `x`. It walks the
/// target `skew` bytes before that, where the stores count from.
#[inline(always)]
fn for_each_row<const FLIP: bool>(
    rows: &Rows,
    x: usize,
    len: usize,
    skew: usize,
    copy: impl Fn(*const u8, *mut u8),
) {
    let Rows { from, source_step, to, step, count } = *rows;
    let mut from = from.wrapping_add(x);
    let mut to =
        if FLIP { to.wrapping_sub(x + len) } else { to.wrapping_add(x) }.wrapping_sub(skew);
    let end = to.wrapping_add(step.wrapping_mul(count));
    loop {
        pin::<0, _>(&mut from);
        pin::<0, _>(&mut to);
        copy(from, to.wrapping_add(skew));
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
        0,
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
/// be [aligned](Rows::misalignment) alike.
#[inline(never)]
unsafe fn column<const LEN: usize, const FLIP: bool>(processor: Processor, rows: &Rows, x: usize) {
    macro_rules! with_skew {
        ($skew:expr) => {
            for_each_row::<FLIP>(
                rows,
                x,
                LEN,
                if $skew < ANY_SKEW { $skew } else { 0 },
                #[inline(always)]
                // SAFETY: as above.
                |from, to| unsafe { words::copy::<LEN, FLIP, $skew>(from, to) },
            )
        };
    }
    // `LEN` is a whole number of words, so both ends of a row have the same skew.
    match if FLIP { rows.to.addr().wrapping_sub(x) % 4 } else { rows.to.addr().wrapping_add(x) % 4 }
    {
        _ if processor.stores_unaligned() => with_skew!(ANY_SKEW),
        _ if FLIP && !Processor::REVERSES_WORDS => with_skew!(BYTEWISE),
        0 => with_skew!(0),
        1 => with_skew!(1),
        2 => with_skew!(2),
        _ => with_skew!(3),
    }
}

/// Copies rows that start `stride` apart in `source` to a target that is not transposed.
pub(super) fn copy_to(
    processor: Processor,
    source: &[u8],
    stride: usize,
    target: &super::Target<'_>,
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
