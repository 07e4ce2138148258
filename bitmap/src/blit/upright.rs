//! Blits that do not transpose.

use core::hint::select_unpredictable;
use core::iter::successors;

use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use super::brush::Brush;
use super::ink::{Ink, Stroke};
use super::transfer::{NoSlack, Transfer, walk};
use crate::rows::Rows;
use crate::vector::{Pixels, first_lanes, load, native_width, store};

/// The rows that are painted between branches. The last run overlaps the one before, which costs
/// less than missing the branch that ends a loop over single rows.
const RUN: usize = 8;

/// The pixels of a row that [`cover`] moves between branches: one cache line.
pub(super) const LINE: usize = 64;

/// 0 up to 63 and down again, so that `w` bytes before 128 is the shuffle that reverses `w` lanes.
static SHUFFLES: [u8; 192] = {
    let mut shuffles = [0; _];
    let mut lane = 0;
    while lane < 64 {
        (shuffles[lane], shuffles[127 - lane]) = (lane as u8, lane as u8);
        lane += 1;
    }
    shuffles
};

/// Draws a blit of at most `N` columns. Its mask and shuffle are worked out once, so a row is a
/// load, a compare and a store.
#[inline(always)]
pub(super) fn strip<S: Simd, V: Pixels<S>, const N: usize, I: Ink>(
    simd: S,
    transfer: &mut Transfer<'_>,
    ink: I,
    (w, h): (usize, usize),
) -> Result<(), NoSlack> {
    // A vector that takes two registers is never given a flip.
    let flips = transfer.orientation.flips() && N <= native_width(simd);
    let order = &SHUFFLES[select_unpredictable(flips, 128 - w, 0) % 128..];
    let order = V::from_slice(simd, &order[..V::LEN]);
    let rows = Rows::<N>::new(transfer.source, transfer.source_stride, h, false).ok_or(NoSlack)?;
    let mut brush = Brush::<S, V, N>::new(simd, transfer, (w, h))?;
    // Where a shuffle is one instruction, always doing it beats a branch that a crowd misses.
    let order = (N <= 16 || native_width(simd) == 64 || flips).then_some(order);
    if !I::REPEATS || h < RUN {
        paint_rows(simd, &mut brush, ink, rows, order, h);
        return Ok(());
    }
    for y in overlapping(h, RUN) {
        let (rows, mut brush) = rows.window(y, RUN).zip(brush.window(y, RUN)).ok_or(NoSlack)?;
        paint_rows(simd, &mut brush, ink, rows, order, RUN);
    }
    Ok(())
}

#[inline(always)]
fn paint_rows<S: Simd, V: Pixels<S>, const N: usize>(
    simd: S,
    brush: &mut Brush<'_, S, V, N>,
    ink: impl Ink,
    rows: Rows<'_, N>,
    order: Option<V>,
    count: usize,
) {
    for y in 0..count {
        let row: V = load(simd, rows.nearest(y));
        let row = match order {
            Some(order) if N <= 16 => row.swizzle_dyn_within_blocks(order),
            Some(order) => row.swizzle_dyn(order),
            None => row,
        };
        brush.paint(ink, y, row);
    }
}

/// Draws an unflipped blit of at least [`LINE`] columns, row by row, in an ink that covers what
/// is beneath. Each row's last piece overlaps the one before, so this needs no mask and no slack.
#[inline(always)]
pub(super) fn cover<S: Simd>(
    simd: S,
    transfer: &mut Transfer<'_>,
    ink: impl Ink,
) -> Result<(), NoSlack> {
    let Transfer { source, source_stride, stride, w, h, orientation, .. } = *transfer;
    let (mut from, step) = walk(h, source_stride as usize, orientation.flops());
    let (last, mut to) = (w.checked_sub(LINE).ok_or(NoSlack)?, 0);
    for y in 0..h {
        let (row, out) = (&source[from..from + w], &mut transfer.target[to..to + w]);
        cover_line(simd, ink, y, row, out);
        let mut x = LINE;
        while x < last {
            cover_line(simd, ink, y, &row[x..], &mut out[x..]);
            x += LINE;
        }
        cover_line(simd, ink, y, &row[last..], &mut out[last..]);
        (from, to) = (from.wrapping_add(step), to + stride as usize);
    }
    Ok(())
}

/// Half a cache line at a time is as quick as a whole, and stays so if the source is not aligned.
#[inline(always)]
fn cover_line<S: Simd>(simd: S, ink: impl Ink, y: usize, row: &[u8], out: &mut [u8]) {
    let lanes = first_lanes::<S, u8x32<S>>(simd, 32);
    for (half, out) in
        row[..LINE].as_chunks::<32>().0.iter().zip(out[..LINE].as_chunks_mut::<32>().0)
    {
        let source: u8x32<S> = load(simd, half);
        store(ink.paint(simd, Stroke { source, beneath: source, lanes, y }), out);
    }
}

/// Where pieces of `piece` start if they cover `len`, with the last moved back to end on it.
#[inline(always)]
fn overlapping(len: usize, piece: usize) -> impl Iterator<Item = usize> {
    successors(Some(0), move |&at| (at + piece < len).then(|| (at + piece).min(len - piece)))
}
