//! What settling records, and drawing reads.

use alloc::vec::Vec;
use core::ops::{Bound, Range, RangeBounds};

use bblit_bitmap::{MAX_SIDE, Orientation, Rect};

use super::effects::Recolor;
use super::sort::{Key, Sorter};
use crate::arena::empty_with_room;
use crate::bounds::Bounds;
use crate::projection::Projection;
use crate::{Slot, Viewport};

/// No canvas reaches outside this.
pub(super) const LARGEST_SCREEN: Rect = Rect::new(0, 0, MAX_SIDE, MAX_SIDE);

/// How many places of the drawing order a band can pass over with one test.
const BLOCK: usize = 8;

/// What a sprite looked like when its list settled.
#[derive(Clone, Copy, Debug)]
pub(super) enum Look {
    /// An image of a slot's sheet, in its own colours.
    Plain(Slot, u16),
    Filled(Slot, u16, u8),
    Recolored(Slot, u16, Recolor),
    /// The sprite's index in the arena, and as much of its generation as fits beside that.
    Painted(u32, u16),
}

/// A sprite on the screen.
#[derive(Clone, Copy, Debug)]
pub(super) struct Placed {
    pub x: i16,
    pub y: i16,
    /// Its width and height, where 255 stands for any more too. They only serve to pass it over.
    pub size: [u8; 2],
    pub is_fixed: bool,
    pub orientation: Orientation,
    pub look: Look,
}

const _: () = assert!(size_of::<Placed>() <= 16);

impl Placed {
    /// A row at or below the one after its last.
    #[inline(always)]
    fn bottom(&self) -> i32 {
        end(self.y, self.size[1])
    }

    #[inline(always)]
    fn could_reach(&self, area: &Bounds) -> bool {
        i32::from(self.x) < area.right
            && end(self.x, self.size[0]) > area.left
            && i32::from(self.y) < area.bottom
            && self.bottom() > area.top
    }
}

#[inline(always)]
fn end(start: i16, side: u8) -> i32 {
    if side == u8::MAX { MAX_SIDE } else { i32::from(start) + i32::from(side) }
}

/// The sprites that one viewport shows.
#[derive(Debug)]
pub(crate) struct DrawList {
    pub(super) viewport: Viewport,
    pub(super) projection: Projection,
    /// The part of the viewport that a screen can have.
    pub(super) area: Bounds,
    /// In the order added, as `keys` is.
    placed: Vec<Placed>,
    keys: Vec<Key>,
    /// Indices of `placed`, in drawing order.
    order: Vec<u32>,
    /// The rows that each [`BLOCK`] of `order` covers. Sorting by y makes them few.
    block_rows: Vec<Range<i16>>,
}

impl Default for DrawList {
    fn default() -> Self {
        let (projection, area, placed, keys, order, block_rows) = Default::default();
        let viewport = Viewport::new(Rect::ZERO);
        Self { viewport, projection, area, placed, keys, order, block_rows }
    }
}

impl DrawList {
    pub(super) fn reset(&mut self, viewport: Viewport, capacity: usize) {
        (self.viewport, self.projection) = (viewport, viewport.projection());
        self.area = Bounds::of(viewport.rect.intersection(LARGEST_SCREEN));
        empty_with_room(&mut self.placed, capacity);
        empty_with_room(&mut self.keys, capacity);
        empty_with_room(&mut self.order, capacity);
        empty_with_room(&mut self.block_rows, capacity.div_ceil(BLOCK));
    }

    #[inline(always)]
    pub(super) fn push(&mut self, placed: Placed, key: Key) {
        self.placed.push(placed);
        self.keys.push(key);
    }

    pub(super) fn finish(&mut self, sorter: &mut Sorter) {
        self.order.extend(0..self.keys.len() as u32);
        sorter.sort(&mut self.order, &self.keys);
        for block in self.order.chunks(BLOCK) {
            let (mut top, mut bottom) = (i16::MAX, 0);
            for &index in block {
                let placed = &self.placed[index as usize];
                (top, bottom) = (top.min(placed.y), bottom.max(placed.bottom()));
            }
            self.block_rows.push(top..bottom.min(MAX_SIDE) as i16);
        }
    }

    /// The places in the drawing order that have those priorities.
    pub(super) fn places(&self, priorities: impl RangeBounds<i16>) -> Range<usize> {
        let start = match priorities.start_bound() {
            Bound::Included(&first) => self.count_below(first.into()),
            Bound::Excluded(&before) => self.count_below(i32::from(before) + 1),
            Bound::Unbounded => 0,
        };
        let end = match priorities.end_bound() {
            Bound::Included(&last) => self.count_below(i32::from(last) + 1),
            Bound::Excluded(&after) => self.count_below(after.into()),
            Bound::Unbounded => self.order.len(),
        };
        start..end
    }

    /// Takes from the front of `places` as far as the next sprite that reaches `area`, and gives it.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn next_in(&self, places: &mut Range<usize>, area: &Bounds) -> Option<&Placed> {
        let Range { start: mut place, end } = *places;
        while place < end {
            let (rows, block_end) =
                (&self.block_rows[place / BLOCK], end.min((place | (BLOCK - 1)) + 1));
            if i32::from(rows.start) < area.bottom && i32::from(rows.end) > area.top {
                for &index in &self.order[place..block_end] {
                    place += 1;
                    let placed = &self.placed[index as usize];
                    if placed.could_reach(area) {
                        places.start = place;
                        return Some(placed);
                    }
                }
            }
            place = block_end;
        }
        None
    }

    fn count_below(&self, priority: i32) -> usize {
        if priority == i16::MIN.into() {
            return 0;
        }
        let priority_of = |index: u32| i32::from(self.keys[index as usize].priority());
        self.order.partition_point(|&index| priority_of(index) < priority)
    }
}
