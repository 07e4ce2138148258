//! What settling records, and drawing reads.

use alloc::vec::Vec;
use core::ops::{Bound, Range, RangeBounds};

use bblit_bitmap::{MAX_SIDE, Orientation, Point, Rect};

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
    Cell(Slot, u16, Ink),
    /// The sprite's index in the arena, and as much of its generation as fits beside that.
    Painted(u32, u16),
}

/// The colours that a cell is drawn in.
#[derive(Clone, Copy, Debug)]
pub(super) enum Ink {
    Own,
    Fill(u8),
    Table(Recolor),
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

impl Placed {
    /// Covers its image.
    #[inline(always)]
    fn bounds(&self) -> Bounds {
        let side = |side: u8| if side == u8::MAX { MAX_SIDE } else { side.into() };
        let local = Rect::new(0, 0, side(self.size[0]), side(self.size[1]));
        Bounds::placed(local, Point::new(self.x.into(), self.y.into()))
    }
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
    block_rows: Vec<Range<i32>>,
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
            let (mut top, mut bottom) = (i32::MAX, i32::MIN);
            for &index in block {
                let bounds = self.placed[index as usize].bounds();
                (top, bottom) = (top.min(bounds.top), bottom.max(bounds.bottom));
            }
            self.block_rows.push(top..bottom);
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
    #[inline(always)]
    pub(super) fn next_in(&self, places: &mut Range<usize>, area: &Bounds) -> Option<&Placed> {
        loop {
            let place = places.next()?;
            if place % BLOCK == 0
                && let rows = &self.block_rows[place / BLOCK]
                && (rows.start >= area.bottom || rows.end <= area.top)
            {
                places.start = place + BLOCK;
                continue;
            }
            let placed = &self.placed[self.order[place] as usize];
            if placed.bounds().overlaps(area) {
                return Some(placed);
            }
        }
    }

    fn count_below(&self, priority: i32) -> usize {
        let priority_of = |index: u32| i32::from(self.keys[index as usize].priority());
        self.order.partition_point(|&index| priority_of(index) < priority)
    }
}
