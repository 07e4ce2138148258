//! Blits that transpose. Tiles of the source are transposed in registers, and flipped by reading
//! their rows from the bottom up.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u64x2};

use super::brush::Brush;
use super::ink::Ink;
use super::transfer::{NoSlack, Transfer};
use crate::rows::Rows;
use crate::vector::{Pixels, lane_numbers, load, perfect_shuffle};

/// An array of `$value` for each `$i`, written out. In a loop, the vectors would go through memory.
macro_rules! unrolled {
    ($i:ident in 0..4 => $value:expr) => { unrolled!($i in [0 1 2 3] => $value) };
    ($i:ident in 0..8 => $value:expr) => { unrolled!($i in [0 1 2 3 4 5 6 7] => $value) };
    ($i:ident in 0..16 => $value:expr) => {
        unrolled!($i in [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15] => $value)
    };
    ($i:ident in [$($n:literal)*] => $value:expr) => { [$({ let $i: usize = $n; $value }),*] };
}

/// Draws a blit of at most 8x8, whose transpose takes a quarter of the shuffles. It stores
/// `N` bytes to a row.
#[inline(always)]
pub(super) fn small<S: Simd, const N: usize>(
    simd: S,
    transfer: &mut Transfer<'_>,
    ink: impl Ink,
    (w, h): (usize, usize),
) -> Result<(), NoSlack> {
    let Transfer { source, source_stride, orientation, .. } = *transfer;
    let mut rows = Rows::<8>::new(source, source_stride, w, orientation.flips()).ok_or(NoSlack)?;
    let mut brush = Brush::<S, u8x16<S>, N>::new(simd, transfer, (w, h))?;
    let rows: [u8x16<S>; 8] = unrolled!(_row in 0..8 => load(simd, rows.next_row()));
    let pairs = unrolled!(i in 0..4 => rows[i].zip_low(rows[i + 4]));
    for (i, pair) in perfect_shuffle(perfect_shuffle(pairs)).into_iter().enumerate() {
        let halves = u64x2::from_bytes(pair);
        brush.paint(ink, 2 * i, pair);
        brush.paint(ink, 2 * i + 1, halves.zip_high(halves).to_bytes());
    }
    Ok(())
}

/// Draws a blit whose width rounds up to `N`, 16 rows at a time.
///
/// Each 16-byte block of a vector transposes 16 source rows. A block that would pass the last row
/// moves back to end on it, and a shuffle then puts its lanes right.
#[inline(always)]
pub(super) fn strip<S: Simd, V: Pixels<S>, const N: usize, I: Ink>(
    simd: S,
    transfer: &mut Transfer<'_>,
    ink: I,
    (w, h): (usize, usize),
) -> Result<(), NoSlack> {
    let Transfer { source, source_stride, orientation, .. } = *transfer;
    let mut brush = Brush::<S, V, N>::new(simd, transfer, (w, h))?;
    let flips = orientation.flips();
    let block_rows = if N > 16 { 16 } else { w };
    let lanes = lane_numbers::<S, V>(simd);
    let starts = (lanes & V::splat(simd, 0xf0)).min(V::splat(simd, (w - block_rows) as u8));
    let order = (lanes - starts) & V::splat(simd, 0x0f);
    let mut y = 0;
    while y < h {
        let source = source.get(y..).ok_or(NoSlack)?;
        let rows = Rows::<16>::new(source, source_stride, w, flips).ok_or(NoSlack)?;
        let mut blocks =
            unrolled!(block in 0..4 => rows.window(16 * block, block_rows).ok_or(NoSlack)?);
        let tile = unrolled!(_row in 0..16 => {
            V::from_blocks(&unrolled!(block in 0..4 => load(simd, blocks[block].next_row())))
        });
        let mut rows = perfect_shuffle(perfect_shuffle(perfect_shuffle(perfect_shuffle(tile))));
        if N > 16 {
            rows = unrolled!(i in 0..16 => rows[i].swizzle_dyn_within_blocks(order));
        }
        if I::UNROLLS {
            unrolled!(i in 0..16 => if !brush.paint(ink, y + i, rows[i]) { break });
        } else {
            for (i, row) in rows.into_iter().enumerate() {
                brush.paint(ink, y + i, row);
            }
        }
        y += 16;
    }
    Ok(())
}
