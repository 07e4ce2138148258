//! Where each kind of body is, so that most of those that can hit nothing need not search.
//!
//! A thousand bullets that look for one player each test one box, and that is all.

use super::body::{Body, Seeker};
use crate::bounds::Bounds;

/// How many kinds are told apart. Any more share the last box, which only makes it less telling.
const LIMIT: usize = 6;

/// Each kind that is present, and the box round all the bodies of that kind.
#[derive(Clone, Debug, Default)]
pub(super) struct KindExtents {
    extents: [(u32, Bounds); LIMIT],
    len: usize,
}

impl KindExtents {
    pub fn clear(&mut self) {
        self.len = 0;
    }

    pub fn has_several(&self) -> bool {
        self.len > 1
    }

    #[inline(always)]
    pub fn add(&mut self, body: &Body) {
        let mut place = 0;
        while place < self.len.min(LIMIT - 1) && self.extents[place].0 != body.kind {
            place += 1;
        }
        let (kinds, extent) = &mut self.extents[place];
        if place == self.len {
            (*kinds, *extent, self.len) = (0, Bounds::NOWHERE, place + 1);
        }
        (*kinds, *extent) = (*kinds | body.kind, extent.union(&body.bounds()));
    }

    /// The box round the bodies of every kind.
    pub fn extent(&self) -> Bounds {
        self.extents[..self.len].iter().fold(Bounds::NOWHERE, |all, (_, extent)| all.union(extent))
    }

    /// The most that `seeker`'s hits could come to.
    #[inline(always)]
    pub fn within_reach(&self, seeker: &Seeker) -> u32 {
        let mut reached = 0;
        for (kinds, extent) in &self.extents[..self.len] {
            if kinds & seeker.mask != 0 && extent.overlaps(&seeker.bounds) {
                reached |= kinds;
            }
        }
        reached
    }
}
