//! Finds the regions of the screen that must be drawn, from the notes of a frame's drawing calls.

use core::ops::Range;

use bblit_bitmap::Notes;

use crate::area::{Area, Areas, Merging};
use crate::mode::{CELL, Layout};

/// Joins runs of cells that touch, at the cost of one cell at most.
const TOUCHING: Merging = Merging { waste: CELL * CELL, reach: 0 };
/// Starting to draw a region takes about as long as drawing and comparing this many pixels.
const START_PIXELS: usize = 320;
/// A start takes one pixel's time more for each call in the frame, since each must be passed over.
const START_PIXELS_PER_CALL: usize = 2;
/// How far apart two regions may be and still merge.
const REACH: usize = 4 * CELL;

/// A bit for each cell, which is clear only if the cell shows no watched palette entry.
pub(crate) struct WatchBits<'a>(pub &'a mut [u32]);

impl WatchBits<'_> {
    #[inline(always)]
    pub fn get(&self, cell: usize) -> bool {
        self.0[cell / 32] >> (cell % 32) & 1 != 0
    }

    #[inline(always)]
    pub fn clear(&mut self, cell: usize) {
        self.0[cell / 32] &= !(1 << (cell % 32));
    }

    #[inline(always)]
    fn set(&mut self, mut cells: Range<usize>) {
        while !cells.is_empty() {
            let count = cells.len().min(32 - cells.start % 32);
            self.0[cells.start / 32] |= u32::MAX >> (32 - count) << (cells.start % 32);
            cells.start += count;
        }
    }

    /// Makes each cell whose bit is set differ from its notes.
    pub fn spoil_calls(&self, calls: &mut [u32], notes: &[u32]) {
        for ((calls, notes), &bits) in calls.chunks_mut(32).zip(notes.chunks(32)).zip(&*self.0) {
            let mut bits = bits;
            for (known, noted) in calls.iter_mut().zip(notes) {
                match bits {
                    0 => break,
                    _ if bits & 1 != 0 => *known = !noted,
                    _ => {}
                }
                bits >>= 1;
            }
        }
    }
}

/// Brings `calls` up to date with `notes`, and lists boxes round the cells in which they differed.
///
/// Boxes are merged wherever one start of drawing would save more than the added pixels cost.
#[inline(never)]
pub(crate) fn find(
    layout: Layout,
    calls: &mut [u32],
    notes: Notes,
    watch_bits: &mut WatchBits,
) -> Areas {
    let waste = START_PIXELS + START_PIXELS_PER_CALL * notes.calls().min(1 << 16) as usize;
    let (mut regions, columns) = (Areas::new(), layout.columns());
    // Patches of touching cells that reach the row above. Few do, so they are quick to search.
    let mut growing = Areas::new();
    let mut close_above = |growing: &mut Areas, row: usize| {
        while let Some(index) = growing.iter().position(|patch| patch.rows().end < row * CELL) {
            Merging { waste, reach: REACH }.add(&mut regions, growing.swap_remove(index));
        }
    };
    let (noted, mut next) = (notes.cells(), 0);
    let (mut row, mut row_start) = (0, 0);
    while let Some(skipped) = first_difference(&calls[next..], &noted[next..]) {
        let start = next + skipped;
        while start >= row_start + columns {
            (row, row_start) = (row + 1, row_start + columns);
            close_above(&mut growing, row);
        }
        next = start + copy_differences(&mut calls[start..row_start + columns], &noted[start..]);
        watch_bits.set(start..next);
        let columns = (start - row_start) * CELL..(next - row_start) * CELL;
        TOUCHING.add_once(&mut growing, Area::new(columns, row * CELL..(row + 1) * CELL));
    }
    close_above(&mut growing, layout.cells() + 1);
    regions
}

#[inline(never)]
fn first_difference(mut a: &[u32], b: &[u32]) -> Option<usize> {
    let (len, mut b) = (a.len(), &b[..a.len()]);
    while let ([a0, a1, a2, a3, a_rest @ ..], [b0, b1, b2, b3, b_rest @ ..]) = (a, b)
        && (a0 ^ b0) | (a1 ^ b1) | (a2 ^ b2) | (a3 ^ b3) == 0
    {
        (a, b) = (a_rest, b_rest);
    }
    Some(len - a.len() + a.iter().zip(b).position(|(a, b)| a != b)?)
}

/// Copies words until one is the same already, and returns how many.
#[inline(never)]
fn copy_differences(known: &mut [u32], noted: &[u32]) -> usize {
    let is_same = |(known, &noted): (&mut u32, &u32)| core::mem::replace(known, noted) == noted;
    known.iter_mut().zip(noted).position(is_same).unwrap_or(known.len())
}

/// Whether sending each of `regions` as a window could cost more than sending the whole screen.
pub(crate) fn outweigh_screen(regions: &[Area], layout: Layout, window_bytes: usize) -> bool {
    let cost: usize = regions.iter().map(|region| region.bytes() + window_bytes).sum();
    cost > 2 * layout.width * layout.height + window_bytes
}
