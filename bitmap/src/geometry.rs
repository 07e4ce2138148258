//! Points, sizes and rectangles in whole pixels. Arithmetic saturates.

use core::fmt;
use core::ops::{Add, Neg, Sub};

use crate::MAX_SIDE;

/// A position or an offset. `y` points down. Any `(x, y)` converts to one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[doc(alias = "TPoint")]
pub struct Point {
    /// Pixels to the right.
    pub x: i32,
    /// Pixels down.
    pub y: i32,
}

impl Point {
    /// The origin.
    pub const ZERO: Self = Self::new(0, 0);

    /// The point at `x`, `y`.
    #[inline]
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }
}

impl From<(i32, i32)> for Point {
    #[inline]
    fn from((x, y): (i32, i32)) -> Self {
        Self { x, y }
    }
}

impl Add for Point {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x.saturating_add(other.x), self.y.saturating_add(other.y))
    }
}

impl Sub for Point {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x.saturating_sub(other.x), self.y.saturating_sub(other.y))
    }
}

impl Neg for Point {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self::ZERO - self
    }
}

/// A width and a height, shown as `16x28`. Any `(w, h)` converts to one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Size {
    /// The width.
    pub w: i32,
    /// The height.
    pub h: i32,
}

impl Size {
    /// No pixels.
    pub const ZERO: Self = Self::new(0, 0);

    /// `w` by `h` pixels.
    #[inline]
    pub const fn new(w: i32, h: i32) -> Self {
        Self { w, h }
    }

    /// Whether a side is zero or negative.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.w <= 0 || self.h <= 0
    }

    /// The number of pixels.
    #[inline]
    pub const fn area(self) -> usize {
        if self.is_empty() { 0 } else { (self.w as usize).saturating_mul(self.h as usize) }
    }

    /// Whether a bitmap may be this size.
    #[inline]
    pub(crate) const fn is_valid(self) -> bool {
        self.w >= 0 && self.w <= MAX_SIDE && self.h >= 0 && self.h <= MAX_SIDE
    }
}

impl From<(i32, i32)> for Size {
    #[inline]
    fn from((w, h): (i32, i32)) -> Self {
        Self { w, h }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.w, self.h)
    }
}

/// `w` by `h` pixels from `x`, `y`; empty if a side is zero or negative.
///
/// Any `(x, y, w, h)` converts to one, and so does a [`Size`], at the origin.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[doc(alias = "TRect")]
pub struct Rect {
    /// The first column.
    pub x: i32,
    /// The first row.
    pub y: i32,
    /// The width.
    pub w: i32,
    /// The height.
    pub h: i32,
}

impl Rect {
    /// No pixels, at the origin.
    pub const ZERO: Self = Self::new(0, 0, 0, 0);

    /// `w` by `h` pixels from `x`, `y`.
    #[inline]
    pub const fn new(x: i32, y: i32, w: i32, h: i32) -> Self {
        Self { x, y, w, h }
    }

    /// `size` pixels from `top_left`.
    #[inline]
    pub const fn at(top_left: Point, size: Size) -> Self {
        Self::new(top_left.x, top_left.y, size.w, size.h)
    }

    /// The first pixel.
    #[inline]
    pub const fn top_left(self) -> Point {
        Point::new(self.x, self.y)
    }

    /// The middle pixel, or the one below and right of the middle.
    #[inline]
    pub fn center(self) -> Point {
        self.top_left() + Point::new(self.w / 2, self.h / 2)
    }

    /// The width and height.
    #[inline]
    pub const fn size(self) -> Size {
        Size::new(self.w, self.h)
    }

    /// The column after the last.
    #[inline]
    pub const fn right(self) -> i32 {
        self.x.saturating_add(self.w)
    }

    /// The row after the last.
    #[inline]
    pub const fn bottom(self) -> i32 {
        self.y.saturating_add(self.h)
    }

    /// Whether it covers no pixel.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.size().is_empty()
    }

    /// Whether it covers `point`.
    #[inline]
    pub fn contains(self, point: impl Into<Point>) -> bool {
        self.overlaps(Self::at(point.into(), Size::new(1, 1)))
    }

    /// Whether the two share a pixel.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        !self.intersection(other).is_empty()
    }

    /// The pixels that both cover. Its sides are never negative.
    #[inline]
    pub fn intersection(self, other: Self) -> Self {
        let shared = |a: i32, a_len: i32, b: i32, b_len: i32| {
            let start = a.max(b);
            let end = (i64::from(a) + i64::from(a_len)).min(i64::from(b) + i64::from(b_len));
            (start, (end - i64::from(start)).max(0) as i32)
        };
        let (x, w) = shared(self.x, self.w, other.x, other.w);
        let (y, h) = shared(self.y, self.h, other.y, other.h);
        Self { x, y, w, h }
    }

    /// The smallest rectangle that covers both.
    pub fn union(self, other: Self) -> Self {
        if self.is_empty() || other.is_empty() {
            return if self.is_empty() { other } else { self };
        }
        let start = Point::new(self.x.min(other.x), self.y.min(other.y));
        let end = Point::new(self.right().max(other.right()), self.bottom().max(other.bottom()));
        let extent = end - start;
        Self::new(start.x, start.y, extent.x, extent.y)
    }

    /// The same rectangle, moved by `offset`.
    #[inline]
    pub fn translated(self, offset: impl Into<Point>) -> Self {
        Self::at(self.top_left() + offset.into(), self.size())
    }

    /// The top, bottom, left and right of its outline.
    pub(crate) fn sides(self) -> [Self; 4] {
        let Self { w, h, .. } = self;
        let sides = [(0, 0, w, 1), (0, h - 1, w, 1), (0, 1, 1, h - 2), (w - 1, 1, 1, h - 2)];
        sides.map(|side| Self::from(side).translated(self.top_left()))
    }

    /// The same rectangle with `margin` taken off each side; a negative one grows it.
    pub fn inset(self, margin: i32) -> Self {
        let shrink = |side: i32| side.saturating_sub(margin.saturating_mul(2));
        Self::new(self.x, self.y, shrink(self.w), shrink(self.h)).translated((margin, margin))
    }
}

impl From<(i32, i32, i32, i32)> for Rect {
    #[inline]
    fn from((x, y, w, h): (i32, i32, i32, i32)) -> Self {
        Self { x, y, w, h }
    }
}

impl From<Size> for Rect {
    #[inline]
    fn from(size: Size) -> Self {
        Self::at(Point::ZERO, size)
    }
}
