//! Finds changes by comparing a band with a copy of the panel.
//!
//! A Cortex-M0+ has seven registers to work with, so each loop here does one small thing. Comparing
//! four rows side by side, or a cell at a time, was slower there.

use arrayvec::ArrayVec;

use crate::area::Area;
use crate::band::{Band, CellRow};
use crate::mode::{CELL, Layout};
use crate::plan::Planner;

/// The most cells of a row that are compared at once.
const PIECE: usize = 40;
/// Where a window costs less than this, changes are gathered in blocks of 4x4 pixels, and otherwise
/// in cells. That takes half the planning, and finer boxes would be merged anyway.
const DEAR_WINDOW_BYTES: usize = 128;

/// Where one cell's part of a strip differs.
#[derive(Clone, Copy)]
struct Changes {
    /// A byte for each column, which is not zero if a pixel there differs.
    columns: CellRow,
    /// A bit for each row in which a pixel differs, from the top.
    rows: u32,
}

impl Changes {
    const NONE: Self = Self { columns: [0; 2], rows: 0 };
}

/// Brings `copy` up to date with `band`, and reports a tight box round each run of changes.
#[inline(never)]
pub(crate) fn scan(band: Band, layout: Layout, copy: &mut [u32], planner: &mut Planner) {
    let is_fine = planner.window_bytes() < DEAR_WINDOW_BYTES;
    let strip_rows = if is_fine { CELL / 2 } else { CELL };
    let (across, stride) = (band.area.width() / CELL, layout.columns());
    let (new, copy) = (band.words.as_chunks().0, copy.as_chunks_mut().0);
    let mut start = 0;
    while start < across {
        let mut changes = ArrayVec::<_, PIECE>::new();
        (start..across.min(start + PIECE)).for_each(|_| changes.push(Changes::NONE));
        let (left, mut top) = (band.area.columns().start + start * CELL, band.area.rows().start);
        let (mut from, mut to) = (start, top * stride + left / CELL);
        while top < band.area.rows().end {
            compare_strip(
                (&new[from..], across),
                (&mut copy[to..], stride),
                &mut changes,
                strip_rows,
            );
            (from, to) = (from + strip_rows * across, to + strip_rows * stride);
            report_runs(&mut changes, (left, top), is_fine, planner);
            top += strip_rows;
        }
        start += PIECE;
    }
}

/// Compares so many `rows`, of which each side gives the first and the distance to the next.
#[inline(never)]
fn compare_strip(
    (mut new, new_stride): (&[CellRow], usize),
    (mut old, old_stride): (&mut [CellRow], usize),
    changes: &mut [Changes],
    rows: usize,
) {
    let mut row_bit = 1;
    loop {
        compare_row(new, old, changes, row_bit);
        row_bit <<= 1;
        if row_bit >> rows != 0 {
            return;
        }
        (new, old) = (&new[new_stride..], &mut old[old_stride..]);
    }
}

#[inline(always)]
fn compare_row(new: &[CellRow], old: &mut [CellRow], changes: &mut [Changes], row_bit: u32) {
    for ((new, old), changes) in new.iter().zip(old).zip(changes) {
        if new[0] != old[0] {
            changes.columns[0] |= core::mem::replace(&mut old[0], new[0]) ^ new[0];
            changes.rows |= row_bit;
        }
        if new[1] != old[1] {
            changes.columns[1] |= core::mem::replace(&mut old[1], new[1]) ^ new[1];
            changes.rows |= row_bit;
        }
    }
}

/// Reports the changes of a strip whose top left is given, and clears them.
#[inline(never)]
fn report_runs(
    changes: &mut [Changes],
    (left, top): (usize, usize),
    is_fine: bool,
    planner: &mut Planner,
) {
    let mut x = 0;
    while x < changes.len() {
        if changes[x].rows == 0 {
            x += 1;
            continue;
        }
        let first = changes[x].columns;
        let start =
            left + x * CELL + unchanged_columns([u32::from_le(first[0]), u32::from_le(first[1])]);
        let (mut rows, mut last) = (0, [0; 2]);
        while let Some(cell) = changes.get_mut(x).filter(|cell| cell.rows != 0) {
            if is_fine && rows != 0 && (last[1] == 0 || cell.columns[0] == 0) {
                break;
            }
            (rows, last) = (rows | cell.rows, cell.columns);
            *cell = Changes::NONE;
            x += 1;
        }
        let end =
            left + x * CELL - unchanged_columns([u32::from_be(last[1]), u32::from_be(last[0])]);
        // A Cortex-M0+ has no instruction that counts bits.
        let (mut first_row, mut end_row) = (0, CELL);
        while rows >> first_row & 1 == 0 {
            first_row += 1;
        }
        while rows >> (end_row - 1) == 0 {
            end_row -= 1;
        }
        planner.add(Area::new(start..end, top + first_row..top + end_row));
    }
}

/// How many bytes are zero, from the lowest of the first word on. Not all may be.
#[inline(always)]
fn unchanged_columns([first, second]: CellRow) -> usize {
    let (skipped, word) = if first == 0 { (4, second) } else { (0, first) };
    match word {
        _ if word << 24 != 0 => skipped,
        _ if word << 16 != 0 => skipped + 1,
        _ if word << 8 != 0 => skipped + 2,
        _ => skipped + 3,
    }
}
