//! A rectangle as its four edges, for loops that test many.

use core::ops::Range;

use bblit_bitmap::{Point, Rect};

/// No edge is further than this from the origin, so the difference of two cannot overflow.
const LIMIT: i32 = (1 << 30) - 1;

/// The pixels from `left` and `top` up to, but not including, `right` and `bottom`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Bounds {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Bounds {
    /// It overlaps nothing, and adds nothing to a [`union`](Self::union).
    pub const NOWHERE: Self = Self { left: LIMIT, top: LIMIT, right: -LIMIT, bottom: -LIMIT };

    /// Any rectangle. An empty one is [`NOWHERE`](Self::NOWHERE).
    pub fn of(rect: Rect) -> Self {
        if rect.is_empty() {
            return Self::NOWHERE;
        }
        // Nearly every rectangle is small and on the screen, and one test shows that.
        if (rect.x | rect.y | rect.w | rect.h) as u32 >> 16 == 0 {
            return Self::placed(rect, Point::ZERO);
        }
        let near = |edge: i32| edge.clamp(-LIMIT, LIMIT);
        let (right, bottom) = (near(rect.right()), near(rect.bottom()));
        Self { left: near(rect.x), top: near(rect.y), right, bottom }
    }

    /// A sprite's cell or hitbox, which is `local` to a pixel `at` in or near the world.
    #[inline(always)]
    pub fn placed(local: Rect, at: Point) -> Self {
        let (left, top) = (at.x + local.x, at.y + local.y);
        Self { left, top, right: left + local.w, bottom: top + local.h }
    }

    /// The same pixels, if there are any.
    #[inline(always)]
    pub fn rect(&self) -> Rect {
        Rect::new(self.left, self.top, self.right - self.left, self.bottom - self.top)
    }

    /// Its columns for axis 0, and its rows for axis 1.
    #[inline(always)]
    pub fn span(&self, axis: usize) -> Range<i32> {
        if axis == 0 { self.left..self.right } else { self.top..self.bottom }
    }

    /// A copy with other columns or rows.
    pub fn with_span(self, axis: usize, Range { start, end }: Range<i32>) -> Self {
        match axis {
            0 => Self { left: start, right: end, ..self },
            _ => Self { top: start, bottom: end, ..self },
        }
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.left >= self.right || self.top >= self.bottom
    }

    /// Whether two that are not empty share a pixel.
    #[inline(always)]
    pub fn overlaps(&self, other: &Self) -> bool {
        // All four differences are negative. That takes half the instructions of four comparisons.
        let across = (self.left - other.right) & (other.left - self.right);
        let down = (self.top - other.bottom) & (other.top - self.bottom);
        across & down < 0
    }

    #[inline(always)]
    pub fn intersection(&self, other: &Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    #[inline(always)]
    pub fn union(&self, other: &Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }
}
