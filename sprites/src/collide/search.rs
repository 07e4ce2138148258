//! Walking one group's grid for the bodies that overlap a box.

use core::ops::Range;

use super::grid::{Body, Grid};
use super::group::{Group, on_both_axes};
use crate::lanes::{LANES, Lanes};

/// Yields the index of each body of a group that overlaps the seeker and has a kind in its mask.
///
/// It takes the cells a row at a time, sifts a row's members by their rough positions, eight at a
/// time, and looks at the bodies of only those that pass.
pub(super) struct Search<'a> {
    grid: &'a Grid,
    group: &'a Group,
    seeker: Body,
    /// On each axis, the first rough position that could overlap, and how many more could.
    window: [(Lanes, Lanes); 2],
    columns: Range<u32>,
    /// The rows after the one in hand.
    rows: Range<u32>,
    /// The cells outnumber the buckets, so every bucket is searched, as one row.
    is_whole: bool,
    /// The row's buckets that wrapped round to the start of the table, and are still to come.
    wrapped: u32,
    /// The members in hand that have not been sifted. Its start may be past its end.
    places: Range<u32>,
    /// A bit for each of the eight members before those that passed.
    passed: u32,
}

impl<'a> Search<'a> {
    /// The seeker's bounds overlap the group's extent.
    #[inline(always)]
    pub fn new(grid: &'a Grid, group: &'a Group, seeker: &Body) -> Self {
        let (area, extent, reach) = (&seeker.bounds, &group.extent, group.reach);
        let first = group.offset(
            area.left.max(extent.left + reach[0]) - reach[0],
            area.top.max(extent.top + reach[1]) - reach[1],
        );
        let last =
            group.offset(area.right.min(extent.right) - 1, area.bottom.min(extent.bottom) - 1);
        let window = on_both_axes(|axis| {
            let (first, last) =
                (first[axis] >> group.rough_shift[axis], last[axis] >> group.rough_shift[axis]);
            let more = (last - first).min(Lanes::MAX.into());
            (Lanes::splat(first as u8 & Lanes::MAX), Lanes::splat(more as u8))
        });
        let (first, last) = (group.cell(first), group.cell(last));
        let (mut columns, mut rows) = (first[0]..last[0] + 1, first[1]..last[1] + 1);
        let cells = u64::from(columns.end - columns.start) * u64::from(rows.end - rows.start);
        let is_whole = cells >= group.buckets.into();
        if is_whole {
            (columns, rows) = (0..group.buckets, 0..1);
        }
        Self {
            grid,
            group,
            seeker: *seeker,
            window,
            columns,
            rows,
            is_whole,
            wrapped: 0,
            places: 0..0,
            passed: 0,
        }
    }

    /// Takes the next run of buckets in hand.
    #[inline(always)]
    fn next_run(&mut self) -> Option<()> {
        let group = self.group;
        let (start, end) = match core::mem::take(&mut self.wrapped) {
            0 => {
                let start = group.bucket([self.columns.start, self.rows.next()?]);
                let end = start + (self.columns.end - self.columns.start);
                self.wrapped = end.saturating_sub(group.buckets);
                (start, end - self.wrapped)
            }
            wrapped => (0, wrapped),
        };
        let place = |bucket| self.grid.starts[(group.first_bucket + bucket) as usize];
        self.places = place(start)..place(end);
        Some(())
    }

    #[inline(always)]
    fn sift(&mut self) {
        let Range { start, end } = self.places;
        let [x, y] = on_both_axes(|axis| {
            let rough =
                self.grid.rough[axis][start as usize..].first_chunk().copied().unwrap_or_default();
            Lanes::new(rough).wrapping_sub(self.window[axis].0).at_most(self.window[axis].1)
        });
        let lane_bit = |place: u32| 1 << place.wrapping_sub(start).min(LANES as u32);
        self.passed =
            u32::from((x & y).bits()) & (lane_bit(end) - 1) & !lane_bit(self.seeker.place);
        self.places.start += LANES as u32;
    }

    #[inline(always)]
    fn is_found(&self, Body { bounds, kind, .. }: &Body) -> bool {
        // Two rows can share a bucket, and only the body's own may report it.
        let [_, row] = self.group.cell(self.group.offset(bounds.left, bounds.top));
        let is_in_row = self.is_whole | (row + 1 == self.rows.start);
        bounds.overlaps(&self.seeker.bounds) & (kind & self.seeker.mask != 0) & is_in_row
    }
}

impl Iterator for Search<'_> {
    type Item = u32;

    #[inline(always)]
    fn next(&mut self) -> Option<u32> {
        loop {
            while self.passed == 0 {
                if self.places.is_empty() {
                    self.next_run()?;
                }
                self.sift();
            }
            let place = self.places.start - LANES as u32 + self.passed.trailing_zeros();
            self.passed &= self.passed - 1;
            let index = self.grid.members[place as usize];
            if self.is_found(&self.grid.bodies[index as usize]) {
                return Some(index);
            }
        }
    }
}
