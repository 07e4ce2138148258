//! What settling records, and drawing reads.

use alloc::vec::Vec;
use core::ops::{Bound, Range, RangeBounds};

use bblit_bitmap::{Orientation, Rect};

use super::rows::Rows;
use super::settle::Projection;
use super::sort::{Key, Sorter};
use crate::arena::make_room;
use crate::prefetch::gather;
use crate::{Recolor, Slot, Viewport};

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
    pub h: u16,
    pub is_fixed: bool,
    pub orientation: Orientation,
    pub look: Look,
}

/// The sprites that one viewport shows.
#[derive(Debug)]
pub(crate) struct DrawList {
    pub(super) viewport: Viewport,
    pub(super) projection: Projection,
    /// In the order added, as `keys` is.
    pub(super) placed: Vec<Placed>,
    pub(super) keys: Vec<Key>,
    /// Indices of `placed`, in drawing order.
    pub(super) order: Vec<u32>,
    pub(super) rows: Rows,
}

impl Default for DrawList {
    fn default() -> Self {
        let (projection, placed, keys, order, rows) = Default::default();
        Self { viewport: Viewport::new(Rect::ZERO), projection, placed, keys, order, rows }
    }
}

impl DrawList {
    pub(super) fn reset(&mut self, viewport: Viewport, capacity: usize) {
        (self.viewport, self.projection) = (viewport, Projection::of(&viewport));
        self.placed.clear();
        self.keys.clear();
        make_room(&mut self.placed, capacity);
        make_room(&mut self.keys, capacity);
        make_room(&mut self.order, capacity);
        self.rows.reserve(capacity);
    }

    pub(super) fn finish(&mut self, sorter: &mut Sorter) {
        sorter.sort(&self.keys, &mut self.order);
        self.rows.index(self.order.len(), self.projection.area.bottom(), |place| {
            let Placed { y, h, .. } = *gather(&self.placed, &self.order, place);
            y.into()..i32::from(y) + i32::from(h)
        });
    }

    /// The part of `order` that has those priorities.
    pub(super) fn places(&self, priorities: impl RangeBounds<i16>) -> Range<usize> {
        let count_below = |priority: i32| {
            self.order.partition_point(|&index| {
                i32::from(self.keys[index as usize].priority()) < priority
            })
        };
        let start = match priorities.start_bound() {
            Bound::Included(&first) => count_below(first.into()),
            Bound::Excluded(&before) => count_below(i32::from(before) + 1),
            Bound::Unbounded => 0,
        };
        let end = match priorities.end_bound() {
            Bound::Included(&last) => count_below(i32::from(last) + 1),
            Bound::Excluded(&after) => count_below(after.into()),
            Bound::Unbounded => self.order.len(),
        };
        start..end
    }
}
