//! The broad phase: finding the bodies near a box without looking at the others.
//!
//! Bodies are split into groups of one kind and roughly one size, and each group has a uniform grid
//! of its own. So a thousand bullets never meet each other while they look for their one target,
//! and one huge body does not coarsen the grid for small ones. A body is filed once, under its top
//! left corner. A grid's cells wrap round a table of about as many buckets as it has bodies, so the
//! size of the world costs nothing, and each row of cells is still one run of memory.

use alloc::vec::Vec;

use bblit_bitmap::Rect;

use super::group::Group;
use super::search::Search;
use crate::arena::make_room;
use crate::lanes::LANES;
use crate::pixel::WORLD_LIMIT;
use crate::prefetch::gather;

/// Past this many groups, further kinds share groups.
const GROUP_LIMIT: usize = 48;

/// The pixels from `left` and `top` up to, but not including, `right` and `bottom`.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Bounds {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Bounds {
    /// The part of `rect` that is near enough to the world for differences not to overflow.
    #[inline]
    pub fn of(rect: Rect) -> Self {
        let near = |at: i32| at.clamp(-2 * WORLD_LIMIT, 2 * WORLD_LIMIT);
        let (right, bottom) = (rect.x.saturating_add(rect.w), rect.y.saturating_add(rect.h));
        Self { left: near(rect.x), top: near(rect.y), right: near(right), bottom: near(bottom) }
    }

    /// Whether two boxes that are not empty share a pixel.
    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        // Four signs take half the instructions of four comparisons.
        let across = (self.left - other.right) & (other.left - self.right);
        let down = (self.top - other.bottom) & (other.top - self.bottom);
        across & down < 0
    }
}

/// A sprite, as collisions see it. One that takes no part has no kind and no mask.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Body {
    pub bounds: Bounds,
    pub kind: u32,
    pub mask: u32,
    pub generation: u32,
    /// Where it is filed. While the grid is being built, this is its group and then its bucket.
    pub place: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Grid {
    /// One for each entry of the arena, at the same index.
    pub bodies: Vec<Body>,
    groups: Vec<Group>,
    /// Where each bucket starts in `members`.
    pub starts: Vec<u32>,
    /// Indices of bodies, bucket after bucket.
    pub members: Vec<u32>,
    /// Each member's [rough x and y](Group::rough), and then a word of padding.
    pub rough: [Vec<u8>; 2],
    /// For each member, whether it is already known to overlap another of its group.
    is_crowded: Vec<bool>,
}

impl Grid {
    /// Empties it, and makes room for `capacity` bodies.
    pub fn reset(&mut self, capacity: usize) {
        self.bodies.clear();
        self.groups.clear();
        if capacity > self.members.capacity() {
            make_room(&mut self.bodies, capacity);
            make_room(&mut self.groups, (capacity / 8).clamp(6, GROUP_LIMIT + 6));
            make_room(&mut self.starts, 2 * capacity);
            make_room(&mut self.members, capacity);
            make_room(&mut self.is_crowded, capacity);
            self.rough.iter_mut().for_each(|rough| make_room(rough, capacity + LANES));
        }
    }

    /// Replaces the bodies. Each that has a kind has bounds inside the world, and not empty.
    #[inline(always)]
    pub fn build(&mut self, bodies: impl Iterator<Item = Body>) {
        let (groups, mut last) = (&mut self.groups, 0);
        self.bodies.extend(bodies.map(|body| {
            if body.kind != 0
                && !groups.get_mut(last).is_some_and(|group| group.count_if_covered(&body))
            {
                last = join_group(groups, body.bounds, body.kind, body.mask);
            }
            Body { place: last as u32, ..body }
        }));
        self.file_bodies();
        self.compare_neighbors();
    }

    /// A counting sort into buckets.
    fn file_bodies(&mut self) {
        let (mut buckets, mut len) = (0, 0);
        let is_mixed = self.groups.len() >= GROUP_LIMIT;
        for group in &mut self.groups {
            buckets = group.lay_out(buckets);
            group.is_crowd &= !is_mixed;
            len += group.len as usize;
        }
        self.starts.clear();
        self.starts.resize(buckets as usize + 1, 0);
        self.members.resize(len, 0);
        self.rough.iter_mut().for_each(|rough| rough.resize(len + LANES, 0));

        let (groups, starts, members) =
            (&self.groups[..], &mut self.starts[..], &mut self.members[..]);
        let [xs, ys] = self.rough.each_mut().map(|rough| &mut rough[..len]);
        for body in self.bodies.iter().filter(|body| body.kind != 0) {
            starts[groups[body.place as usize].bucket_of(&body.bounds)] += 1;
        }
        let mut end = 0;
        for start in starts.iter_mut() {
            end += *start;
            *start = end;
        }
        for (index, body) in self.bodies.iter_mut().enumerate().rev() {
            if body.kind == 0 {
                body.place = u32::MAX;
                continue;
            }
            let group = &groups[body.place as usize];
            let start = &mut starts[group.bucket_of(&body.bounds)];
            *start -= 1;
            body.place = *start;
            let place = body.place as usize;
            members[place] = index as u32;
            [xs[place], ys[place]] = group.rough(&body.bounds);
        }
    }

    /// In a crowd, most bodies overlap one that is filed next to them. Finding those takes a sixth
    /// of the time of a search, and spares them theirs.
    fn compare_neighbors(&mut self) {
        self.is_crowded.clear();
        self.is_crowded.resize(self.members.len(), false);
        for group in self.groups.iter().filter(|group| group.is_crowd) {
            let first = self.starts[group.first_bucket as usize] as usize;
            let places = first..first + group.len as usize;
            let (members, crowded) = (&self.members[places.clone()], &mut self.is_crowded[places]);
            let bounds = |place| gather(&self.bodies, members, place).bounds;
            let mut before = [(bounds(0), false), (bounds(1), false)];
            for place in 2..members.len() {
                let this = bounds(place);
                let (far, near) = (this.overlaps(&before[0].0), this.overlaps(&before[1].0));
                crowded[place - 2] = before[0].1 | far;
                before = [(before[1].0, before[1].1 | near), (this, far | near)];
            }
        }
    }

    /// The index of each other body that overlaps `seeker` and has a kind in its mask.
    #[inline]
    pub fn overlapping(&self, seeker: Body) -> impl Iterator<Item = u32> + '_ {
        self.groups_near(seeker).flat_map(move |group| Search::new(self, group, &seeker))
    }

    /// The kinds of all that [`overlapping`](Self::overlapping) would find.
    ///
    /// It leaves a group once it has every kind there, which keeps a heap of bodies cheap.
    #[inline]
    pub fn hits(&self, seeker: Body) -> u32 {
        let mut hits = 0;
        let is_crowded = self.is_crowded.get(seeker.place as usize) == Some(&true);
        for group in self.groups_near(seeker) {
            if is_crowded && group.kinds == seeker.kind {
                hits |= seeker.kind;
                continue;
            }
            for other in Search::new(self, group, &seeker) {
                hits |= self.bodies[other as usize].kind;
                if group.kinds & !hits == 0 {
                    break;
                }
            }
        }
        hits
    }

    #[inline]
    fn groups_near(&self, Body { bounds, mask, .. }: Body) -> impl Iterator<Item = &Group> {
        self.groups
            .iter()
            .filter(move |group| group.kinds & mask != 0 && group.extent.overlaps(&bounds))
    }
}

/// Adds a body to the group that suits it, and returns that group's index.
#[inline(never)]
fn join_group(groups: &mut Vec<Group>, bounds: Bounds, kind: u32, mask: u32) -> usize {
    let (size_class, is_full) = (Group::size_class(&bounds), groups.len() >= GROUP_LIMIT);
    let own = groups.iter().position(|group| (group.size_class, group.kinds) == (size_class, kind));
    let shared = || groups.iter().rposition(|group| is_full && group.size_class == size_class);
    let index = own.or_else(shared).unwrap_or_else(|| {
        groups.push(Group::new(bounds));
        groups.len() - 1
    });
    groups[index].add(&bounds, kind, mask);
    index
}
