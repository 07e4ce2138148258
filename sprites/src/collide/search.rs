//! The two questions that an [`Index`] answers: which bodies overlap a box, and which kinds do.

use core::ops::Range;
use core::slice;

use super::body::Seeker;
use super::grid::{BucketRuns, Grid};
use super::index::Index;

/// How many bodies are tested in a row, with no branch on the results.
const CHUNK: usize = 12;

impl Index {
    /// The index of each body that `seeker` finds, in an order that depends only on the bodies.
    pub fn search(&self, seeker: Seeker) -> Search<'_> {
        let grids = if self.kinds.within_reach(&seeker) == 0 { &[] } else { &self.grids[..] };
        let grids = grids.iter();
        Search {
            index: self,
            seeker,
            only_exact: false,
            grids,
            buckets: None,
            places: 0..0,
            chunk: &[],
            found: 0,
        }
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
                let mut hits =
                    self.hit(self.filed[before], &seeker) | self.hit(self.filed[after], &seeker);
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
                while !places.is_empty() && hits != possible {
                    for &index in self.take_chunk(&mut places, seeker.mask, hits) {
                        hits |= self.hit(index, seeker);
                    }
                }
                if hits == possible {
                    return hits;
                }
            }
        }
        hits
    }

    /// Takes a few bodies from the front of `places`. In a long range, it first passes over the runs
    /// whose kind is not in `mask`, or adds nothing to `known`.
    #[inline(always)]
    fn take_chunk(&self, places: &mut Range<usize>, mask: u32, known: u32) -> &[u32] {
        while places.start + CHUNK < places.end {
            let kind = self.at(places.start).1.kind;
            if kind & mask != 0 && kind & !known != 0 {
                break;
            }
            places.start += usize::from(self.kind_runs[places.start]);
        }
        let chunk = places.start..places.end.min(places.start + CHUNK);
        places.start += CHUNK;
        self.filed.get(chunk).unwrap_or_default()
    }

    /// The kind of the body at `index` if `seeker` finds it, and otherwise 0.
    #[inline(always)]
    fn hit(&self, index: u32, seeker: &Seeker) -> u32 {
        let body = &self.bodies[index as usize];
        body.kind * u32::from(seeker.finds(index, body))
    }

    #[inline(always)]
    fn plain_grids(&self) -> impl Iterator<Item = &Grid> {
        self.grids.iter().filter(|grid| !grid.is_exact)
    }
}

/// Goes through each grid, each run of its buckets, and each chunk of that run.
pub(super) struct Search<'a> {
    index: &'a Index,
    seeker: Seeker,
    only_exact: bool,
    grids: slice::Iter<'a, Grid>,
    buckets: Option<BucketRuns<'a>>,
    places: Range<usize>,
    /// The bodies that were tested last, and a bit for each that was found and is still to be given.
    chunk: &'a [u32],
    found: u32,
}

impl Search<'_> {
    /// Leaves out the bodies that are not pixel-exact. The rest keep their order.
    pub fn only_exact(self, only_exact: bool) -> Self {
        Self { only_exact, ..self }
    }

    /// Tests chunks until one has something to give, or there are no more.
    fn find_more(&mut self) -> Option<()> {
        while self.found == 0 {
            while self.places.is_empty() {
                match self.buckets.as_mut().and_then(Iterator::next) {
                    Some(buckets) => self.places = self.index.places(buckets),
                    None => {
                        let grid = self.grids.find(|grid| grid.is_exact || !self.only_exact)?;
                        self.buckets = Some(grid.buckets_near(&self.seeker.bounds));
                    }
                }
            }
            self.chunk = self.index.take_chunk(&mut self.places, self.seeker.mask, 0);
            let finds = |index: u32| self.seeker.finds(index, &self.index.bodies[index as usize]);
            self.found =
                self.chunk.iter().rfold(0, |bits, &index| bits << 1 | u32::from(finds(index)));
        }
        Some(())
    }
}

impl Iterator for Search<'_> {
    type Item = u32;

    #[inline]
    fn next(&mut self) -> Option<u32> {
        if self.found == 0 {
            self.find_more()?;
        }
        let first = self.found.trailing_zeros();
        self.found &= self.found - 1;
        Some(self.chunk[first as usize])
    }
}
