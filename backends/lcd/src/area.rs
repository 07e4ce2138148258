//! The rectangle that the scanners report and the planner merges.

use core::ops::Range;

use bblit_bitmap::Rect;

use crate::WINDOW_BYTES;

/// A rectangle of the screen, by its edges; `right` and `bottom` lie just outside it.
///
/// It is half the size of a [`Rect`], and its union needs no overflow checks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Area {
    pub left: u16,
    pub top: u16,
    pub right: u16,
    pub bottom: u16,
}

impl Area {
    pub fn new(columns: Range<usize>, rows: Range<usize>) -> Self {
        Self {
            left: columns.start as u16,
            top: rows.start as u16,
            right: columns.end as u16,
            bottom: rows.end as u16,
        }
    }

    pub fn columns(self) -> Range<usize> {
        self.left.into()..self.right.into()
    }

    pub fn rows(self) -> Range<usize> {
        self.top.into()..self.bottom.into()
    }

    pub fn width(self) -> u32 {
        u32::from(self.right) - u32::from(self.left)
    }

    pub fn height(self) -> u32 {
        u32::from(self.bottom) - u32::from(self.top)
    }

    /// The size of its pixels in RGB565.
    pub fn bytes(self) -> u32 {
        2 * self.width() * self.height()
    }

    /// The cost of sending it as a window of its own.
    pub fn cost(self) -> u32 {
        WINDOW_BYTES + self.bytes()
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }
}

impl From<Area> for Rect {
    fn from(area: Area) -> Self {
        Rect::new(area.left.into(), area.top.into(), area.width() as i32, area.height() as i32)
    }
}
