//! Filing every body in a bucket of a [`Grid`], afresh on each tick.
//!
//! Bodies of very different sizes have different grids, so that one huge body does not coarsen the
//! cells for small ones. Pixel-exact bodies have their own too, since each overlap with one has to
//! be looked at.

use alloc::vec::Vec;
use core::ops::Range;

use super::body::Body;
use super::grid::Grid;
use super::kinds::KindExtents;
use crate::arena::{empty_with_room, make_room};
use crate::buckets::sort_into_buckets;

/// Room for this many grids is made at first. There can be twelve.
const USUAL_GRIDS: usize = 4;
/// A bucket of more bodies than this has those of each kind put together.
const CROWDED: usize = 8;
const NO_GRID: u8 = u8::MAX;

#[derive(Clone, Debug, Default)]
pub(super) struct Index {
    /// One for each entry of the arena, at the same index.
    pub bodies: Vec<Body>,
    pub grids: Vec<Grid>,
    pub kinds: KindExtents,
    /// The index of each body that takes part, bucket after bucket. A "place" is a position in this.
    pub filed: Vec<u32>,
    /// For each place, how many bodies in a row from there are of one kind, up to 255.
    pub kind_runs: Vec<u8>,
    /// The first place of each bucket, and then the end of the last.
    starts: Vec<u32>,
    /// Which of `grids` each body is in.
    grid_numbers: Vec<u8>,
}

impl Index {
    /// Empties it, and makes room for `capacity` bodies.
    pub fn reset(&mut self, capacity: usize) {
        self.grids.clear();
        self.kinds.clear();
        empty_with_room(&mut self.bodies, capacity);
        empty_with_room(&mut self.grid_numbers, capacity);
        empty_with_room(&mut self.filed, capacity);
        empty_with_room(&mut self.kind_runs, capacity);
        if capacity > 0 {
            empty_with_room(&mut self.starts, capacity + 1);
            make_room(&mut self.grids, USUAL_GRIDS);
        }
    }

    /// Adds the body of the arena's next entry.
    #[inline(always)]
    pub fn add(&mut self, body: Option<Body>, is_exact: bool) {
        self.bodies.push(body.unwrap_or_default());
        let Some(body) = &body else { return self.grid_numbers.push(NO_GRID) };
        let number = self.grids.iter().position(|grid| grid.suits(body, is_exact));
        let number = number.unwrap_or_else(|| self.add_grid(*body, is_exact));
        self.grids[number].count(body);
        self.grid_numbers.push(number as u8);
        self.kinds.add(body);
    }

    /// Files the bodies that were added, after which they can be searched.
    pub fn finish(&mut self) {
        let (mut buckets, mut len, extent) = (0, 0, self.kinds.extent());
        for grid in &mut self.grids {
            (buckets, len) = (grid.lay_out(buckets, &extent), len + grid.len as usize);
        }
        if len == 0 {
            return;
        }
        self.starts.resize(buckets as usize + 1, 0);
        self.filed.resize(len, 0);

        let (bodies, grids, numbers) = (&self.bodies[..], &self.grids[..], &self.grid_numbers[..]);
        let bucket_of = |index: u32| {
            let grid = grids.get(usize::from(numbers[index as usize]))?;
            Some(grid.bucket_of(&bodies[index as usize]))
        };
        sort_into_buckets(0..bodies.len() as u32, bucket_of, &mut self.starts, &mut self.filed);
        if self.kinds.has_several() {
            self.group_crowded_buckets();
        }
        self.measure_kind_runs();
    }

    /// The places of a run of buckets.
    #[inline(always)]
    pub fn places(&self, buckets: Range<usize>) -> Range<usize> {
        self.starts[buckets.start] as usize..self.starts[buckets.end] as usize
    }

    /// The body at a place, and its index.
    #[inline(always)]
    pub fn at(&self, place: usize) -> (u32, &Body) {
        let index = self.filed[place];
        (index, &self.bodies[index as usize])
    }

    #[cold]
    fn add_grid(&mut self, body: Body, is_exact: bool) -> usize {
        self.grids.push(Grid::new(&body, is_exact));
        self.grids.len() - 1
    }

    /// Makes the runs of one kind long where it matters, so that a search can pass over a heap.
    fn group_crowded_buckets(&mut self) {
        for bucket in self.starts.windows(2).filter(|it| (it[1] - it[0]) as usize > CROWDED) {
            let bucket = &mut self.filed[bucket[0] as usize..bucket[1] as usize];
            let mut grouped = 0;
            while let Some(&first) = bucket.get(grouped) {
                let kind = self.bodies[first as usize].kind;
                let rest = grouped..bucket.len();
                for place in rest {
                    if self.bodies[bucket[place] as usize].kind == kind {
                        bucket.swap(grouped, place);
                        grouped += 1;
                    }
                }
            }
        }
    }

    fn measure_kind_runs(&mut self) {
        self.kind_runs.resize(self.filed.len(), 0);
        let (mut run, mut run_kind) = (0_u8, 0);
        for (out, &index) in self.kind_runs.iter_mut().zip(&self.filed).rev() {
            let kind = self.bodies[index as usize].kind;
            run = (run * u8::from(kind == run_kind)).saturating_add(1);
            (*out, run_kind) = (run, kind);
        }
    }
}
