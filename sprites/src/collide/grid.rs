//! Which bucket a body goes in, and which buckets a search has to look in.
//!
//! A grid is for bodies of roughly one size, and its cells are at least as large as any of them.
//! A body is filed once, under the cell that holds its top left corner.
//!
//! The world has far more cells than there are bodies, so cells share buckets. A row of cells takes
//! buckets one after another, the next row starts `stride` buckets further on, and the numbers wrap
//! round. With 16 buckets and a stride of 5:
//!
//! ```text
//!    0  1  2  3  4  5  6 ..
//!    5  6  7  8  9 10 11 ..
//!   10 11 12 13 14 15  0 ..
//! ```

use core::ops::Range;

use super::body::Body;
use crate::bounds::Bounds;

/// The longest side in the grid for the smallest bodies. Each further grid takes four times that.
const SMALLEST_SIDE_LIMIT: u32 = 32;

#[derive(Clone, Debug, Default)]
pub(super) struct Grid {
    /// Whether its bodies are pixel-exact, so that overlapping one is not enough to touch it.
    pub is_exact: bool,
    side_limit: u32,
    /// How many bodies it has.
    pub len: u32,
    /// The greatest width and height among them.
    largest: [u16; 2],
    /// A cell's width and height, as powers of two.
    cell_shift: [u32; 2],
    stride: u32,
    /// A power of two.
    bucket_count: u32,
    /// All grids' buckets are numbered together, and this grid's start here.
    first_bucket: u32,
}

impl Grid {
    /// An empty grid that suits `body`.
    pub fn new(body: &Body, is_exact: bool) -> Self {
        let mut side_limit = SMALLEST_SIDE_LIMIT;
        while side_limit < body.w.max(body.h).into() {
            side_limit *= 4;
        }
        Self { is_exact, side_limit, ..Self::default() }
    }

    #[inline(always)]
    pub fn suits(&self, body: &Body, is_exact: bool) -> bool {
        let side = u32::from(body.w.max(body.h));
        self.is_exact == is_exact
            && side <= self.side_limit
            && (self.side_limit == SMALLEST_SIDE_LIMIT || side > self.side_limit / 4)
    }

    #[inline(always)]
    pub fn count(&mut self, body: &Body) {
        self.len += 1;
        self.largest = [self.largest[0].max(body.w), self.largest[1].max(body.h)];
    }

    /// Chooses the cells and buckets for the bodies that were counted, which lie within `extent`. It
    /// takes at most as many buckets as there are bodies, from `first_bucket` on, and returns the
    /// next free one.
    pub fn lay_out(&mut self, first_bucket: u32, extent: &Bounds) -> u32 {
        let [w, h] = self.largest.map(|side| (2 * u32::from(side) - 1).ilog2());
        let bucket_bits = self.len.ilog2();
        // Where most such cells would be empty, larger ones leave a search fewer rows to look in.
        let area_bits = extent.span(0).len().ilog2() + extent.span(1).len().ilog2();
        let growth = (area_bits.saturating_sub(w + h + bucket_bits) / 2).min(2);
        self.cell_shift = [w + growth, h + growth];

        (self.first_bucket, self.bucket_count) = (first_bucket, 1 << bucket_bits);
        // About the square root lets a search be as tall as it can be wide. Being odd makes a
        // column of cells use every bucket.
        self.stride = ((1 << bucket_bits.div_ceil(2)) / 8 * 7 + 3) | 1;
        first_bucket + self.bucket_count
    }

    pub fn buckets(&self) -> Range<usize> {
        self.first_bucket as usize..(self.first_bucket + self.bucket_count) as usize
    }

    #[inline(always)]
    pub fn bucket_of(&self, body: &Body) -> usize {
        let [column, row] = self.cell_at(body.left, body.top);
        (self.first_bucket + self.wrapped(self.unwrapped_bucket(column, row))) as usize
    }

    /// The buckets of all the bodies that could overlap `area`, each bucket once.
    #[inline(always)]
    pub fn buckets_near(&self, area: &Bounds) -> BucketRuns<'_> {
        // A body that starts up to its own size above or left of the area still reaches it.
        let [w, h] = self.largest.map(i32::from);
        let [first_column, first_row] = self.cell_at(area.left - w + 1, area.top - h + 1);
        let [last_column, last_row] = self.cell_at(area.right - 1, area.bottom - 1);
        let columns = last_column.wrapping_sub(first_column) as u32 + 1;
        let rows = last_row.wrapping_sub(first_row) as u32 + 1;

        // From the first cell's bucket to the last's. The limit on rows keeps it from overflowing.
        let span = (rows - 1).min(self.stride * 4) * self.stride + columns.min(self.bucket_count);
        // Rows that would share buckets are searched as one long row.
        let (rows, columns) = match columns >= self.stride || span >= self.bucket_count {
            true => (1, span.min(self.bucket_count)),
            false => (rows, columns),
        };
        let next_row = self.unwrapped_bucket(first_column, first_row);
        BucketRuns { grid: self, next_row, rows, columns, wrapped_round: 0 }
    }

    #[inline(always)]
    fn cell_at(&self, x: i32, y: i32) -> [i32; 2] {
        [x >> self.cell_shift[0], y >> self.cell_shift[1]]
    }

    #[inline(always)]
    fn unwrapped_bucket(&self, column: i32, row: i32) -> u32 {
        (row as u32).wrapping_mul(self.stride).wrapping_add(column as u32)
    }

    #[inline(always)]
    fn wrapped(&self, bucket: u32) -> u32 {
        bucket & (self.bucket_count - 1)
    }
}

/// Yields a run of buckets for each row of cells, or two where the row wraps round.
pub(super) struct BucketRuns<'a> {
    grid: &'a Grid,
    /// The first bucket of the next row, before wrapping.
    next_row: u32,
    /// How many rows are still to come.
    rows: u32,
    columns: u32,
    /// How many of the last row's buckets wrapped round to the start, and are still to come.
    wrapped_round: u32,
}

impl Iterator for BucketRuns<'_> {
    type Item = Range<usize>;

    #[inline(always)]
    fn next(&mut self) -> Option<Range<usize>> {
        let grid = self.grid;
        let (mut start, mut end) = (0, core::mem::take(&mut self.wrapped_round));
        if end == 0 {
            self.rows = self.rows.checked_sub(1)?;
            start = grid.wrapped(self.next_row);
            end = (start + self.columns).min(grid.bucket_count);
            self.wrapped_round = start + self.columns - end;
            self.next_row = self.next_row.wrapping_add(grid.stride);
        }
        Some((grid.first_bucket + start) as usize..(grid.first_bucket + end) as usize)
    }
}
