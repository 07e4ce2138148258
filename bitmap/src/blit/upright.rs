//! Blits that do not transpose.

use core::hint::select_unpredictable;
use core::iter::successors;

use fearless_simd::prelude::*;

use super::brush::Brush;
use super::ink::{Ink, Stroke};
use super::transfer::{NoSlack, Transfer};
use crate::rows::{Rows, RowsMut};
use crate::vector::{Pixels, first_lanes, load, masks_stores, native_width, store};

/// The rows that are painted between branches. The last run overlaps the one before, which costs
/// less than missing the branch that ends a loop over single rows.
const RUN: usize = 8;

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
    let flips = transfer.orientation.flips();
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

/// Draws a blit of more than `N` columns. Going row by row reads each cache line once, and is a
/// quarter quicker than strips. A row's last vector overlaps the one before, so this needs no mask
/// and no slack.
#[inline(always)]
pub(super) fn wide<S: Simd, V: Pixels<S>, const N: usize, I: Ink>(
    simd: S,
    transfer: &mut Transfer<'_>,
    ink: I,
    flips: bool,
) -> Result<(), NoSlack> {
    let Transfer { source, source_stride, stride, w, h, orientation, .. } = *transfer;
    // No side needs more than 16 bits. Saying so lets the compiler drop every check within a row.
    let (w, h) = (usize::from(w as u16), usize::from(h as u16));
    let sources =
        Rows::<N>::wide(source, source_stride, (w, h), orientation.flops()).ok_or(NoSlack)?;
    let mut targets = RowsMut::<N>::wide(transfer.target, stride, (w, h), false).ok_or(NoSlack)?;
    // Otherwise the overlap is loaded just after it was stored, which stalls, and is shaded twice.
    let paints_last_first = !masks_stores(simd) || !I::REPEATS;
    let last = w - N;
    for y in 0..h {
        let (source, target) = (sources.whole(y), targets.whole(y));
        let mut row = WideRow { simd, source, target, flips, y };
        let early = if paints_last_first { Some(row.painted::<V, N>(ink, last)?) } else { None };
        row.store::<V, N>(row.painted::<V, N>(ink, 0)?, 0)?;
        let mut x = N;
        while x < last {
            row.store::<V, N>(row.painted::<V, N>(ink, x)?, x)?;
            x += N;
            // Unrolled, this loop spills its counters, and loads wait behind the masked stores.
            core::hint::black_box(());
        }
        let tail = if let Some(tail) = early { tail } else { row.painted::<V, N>(ink, last)? };
        row.store::<V, N>(tail, last)?;
    }
    Ok(())
}

struct WideRow<'a, S> {
    simd: S,
    source: &'a [u8],
    target: &'a mut [u8],
    flips: bool,
    y: usize,
}

impl<S: Simd> WideRow<'_, S> {
    #[inline(always)]
    fn painted<V: Pixels<S>, const N: usize>(&self, ink: impl Ink, x: usize) -> Result<V, NoSlack> {
        let Self { simd, source, flips, y, .. } = *self;
        let source = if flips {
            source[..source.len() - x].last_chunk::<N>()
        } else {
            source[x..].first_chunk()
        };
        let source: V = load(simd, source.ok_or(NoSlack)?);
        let source = if flips { source.reverse() } else { source };
        let beneath = load(simd, self.target[x..].first_chunk::<N>().ok_or(NoSlack)?);
        let lanes = first_lanes::<S, V>(simd, N);
        Ok(ink.moved((x, 0)).paint(simd, Stroke { source, beneath, lanes, y }))
    }

    #[inline(always)]
    fn store<V: Pixels<S>, const N: usize>(&mut self, pixels: V, x: usize) -> Result<(), NoSlack> {
        store(pixels, self.target[x..].first_chunk_mut::<N>().ok_or(NoSlack)?);
        Ok(())
    }
}

/// Where pieces of `piece` start if they cover `len`, with the last moved back to end on it.
#[inline(always)]
fn overlapping(len: usize, piece: usize) -> impl Iterator<Item = usize> {
    successors(Some(0), move |&at| (at + piece < len).then(|| (at + piece).min(len - piece)))
}
