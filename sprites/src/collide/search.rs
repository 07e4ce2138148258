//! The two questions that an [`Index`] answers: which bodies overlap a box, and which kinds do.

use core::ops::Range;
use core::slice;

use super::body::Seeker;
use super::grid::{BucketRuns, Grid};
use super::index::Index;

impl Index {
    /// The index of each body that `seeker` finds, in an order that depends only on the bodies.
    pub fn search(&self, seeker: Seeker) -> Search<'_> {
        let grids = if self.kinds.within_reach(&seeker) == 0 { &[] } else { &self.grids[..] };
        let grids = grids.iter();
        Search { index: self, seeker, only_exact: false, grids, buckets: None, places: 0..0 }
    }

    /// Calls `tell` with the index of each body that is not pixel-exact, and the kinds that it
    /// finds among the others that are not.
    #[inline(always)]
    pub fn each_plain_hit(&self, mut tell: impl FnMut(u32, u32)) {
        for grid in self.plain_grids() {
            let places = self.places(grid.buckets());
            for place in places.clone() {
                let (index, body) = self.at(place);
                let seeker = Seeker::for_body(index, body);
                let possible = self.kinds.within_reach(&seeker);
                if possible == 0 {
                    continue;
                }
                // In a crowd, most bodies overlap one that is filed next to them, and need no search.
                let (before, after) =
                    (place.max(places.start + 1) - 1, (place + 1).min(places.end - 1));
                let mut hits = self.hit_at(before, &seeker) | self.hit_at(after, &seeker);
                if hits != possible {
                    hits = self.more_hits(&seeker, hits, possible);
                }
                tell(index, hits);
            }
        }
    }

    /// Adds to `hits` the kinds that `seeker` finds. It passes over the kinds that it has already,
    /// so a heap of bodies costs no more than a few.
    #[inline(never)]
    fn more_hits(&self, seeker: &Seeker, mut hits: u32, possible: u32) -> u32 {
        for grid in self.plain_grids() {
            for buckets in grid.buckets_near(&seeker.bounds) {
                let mut places = self.places(buckets);
                while let Some(place) = self.next_place(&mut places, seeker.mask, hits) {
                    hits |= self.hit_at(place, seeker);
                }
                if hits == possible {
                    return hits;
                }
            }
        }
        hits
    }

    /// Takes the next of `places`. In a long range, it passes over the runs whose kind is not in
    /// `mask`, or adds nothing to `known`.
    #[inline(always)]
    fn next_place(&self, places: &mut Range<usize>, mask: u32, known: u32) -> Option<usize> {
        /// Testing this many bodies is quicker than deciding which to pass over.
        const SHORT: usize = 12;

        while places.start + SHORT < places.end {
            let kind = self.at(places.start).1.kind;
            if kind & mask != 0 && kind & !known != 0 {
                break;
            }
            places.start += usize::from(self.kind_runs[places.start]);
        }
        places.next()
    }

    /// The kind of the body at `place` if `seeker` finds it, and otherwise 0.
    #[inline(always)]
    fn hit_at(&self, place: usize, seeker: &Seeker) -> u32 {
        let (index, body) = self.at(place);
        body.kind * u32::from(seeker.finds(index, body))
    }

    #[inline(always)]
    fn plain_grids(&self) -> impl Iterator<Item = &Grid> {
        self.grids.iter().filter(|grid| !grid.is_exact)
    }
}

/// Goes through each grid, each run of its buckets, and each place in that run.
pub(super) struct Search<'a> {
    index: &'a Index,
    seeker: Seeker,
    only_exact: bool,
    grids: slice::Iter<'a, Grid>,
    buckets: Option<BucketRuns<'a>>,
    places: Range<usize>,
}

impl Search<'_> {
    /// Leaves out the bodies that are not pixel-exact. The rest keep their order.
    pub fn only_exact(self, only_exact: bool) -> Self {
        Self { only_exact, ..self }
    }
}

impl Iterator for Search<'_> {
    type Item = u32;

    fn next(&mut self) -> Option<u32> {
        loop {
            while let Some(place) = self.index.next_place(&mut self.places, self.seeker.mask, 0) {
                let (index, body) = self.index.at(place);
                if self.seeker.finds(index, body) {
                    return Some(index);
                }
            }
            match self.buckets.as_mut().and_then(Iterator::next) {
                Some(buckets) => self.places = self.index.places(buckets),
                None => {
                    let grid = self.grids.find(|grid| grid.is_exact || !self.only_exact)?;
                    self.buckets = Some(grid.buckets_near(&self.seeker.bounds));
                }
            }
        }
    }
}
