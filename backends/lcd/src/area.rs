//! The rectangle that changes are reported in, and the merging of such rectangles.

use core::ops::Range;

use arrayvec::ArrayVec;
use bblit_bitmap::Rect;

/// A rectangle of the screen, by its edges; `right` and `bottom` lie just outside it.
///
/// It is half the size of a [`Rect`], and its union needs no overflow checks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(4))]
pub(crate) struct Area {
    pub left: u16,
    pub top: u16,
    pub right: u16,
    pub bottom: u16,
}

impl Area {
    #[inline(always)]
    pub fn new(columns: Range<usize>, rows: Range<usize>) -> Self {
        Self {
            left: columns.start as u16,
            top: rows.start as u16,
            right: columns.end as u16,
            bottom: rows.end as u16,
        }
    }

    #[inline(always)]
    pub fn columns(self) -> Range<usize> {
        self.left.into()..self.right.into()
    }

    #[inline(always)]
    pub fn rows(self) -> Range<usize> {
        self.top.into()..self.bottom.into()
    }

    #[inline(always)]
    pub fn width(self) -> usize {
        usize::from(self.right) - usize::from(self.left)
    }

    #[inline(always)]
    pub fn height(self) -> usize {
        usize::from(self.bottom) - usize::from(self.top)
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.left >= self.right || self.top >= self.bottom
    }

    #[inline(always)]
    pub fn pixels(self) -> usize {
        self.width() * self.height()
    }

    /// The size of its pixels in RGB565.
    #[inline(always)]
    pub fn bytes(self) -> usize {
        2 * self.pixels()
    }

    #[inline(always)]
    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    #[inline(always)]
    pub fn moved(self, x: u16, y: u16) -> Self {
        Self {
            left: self.left + x,
            top: self.top + y,
            right: self.right + x,
            bottom: self.bottom + y,
        }
    }

    /// Its top left and bottom right, each with x in the low half of a word and y in the high.
    #[inline(always)]
    fn corners(self) -> (u32, u32) {
        let word = |x: u16, y: u16| u32::from(x) | u32::from(y) << 16;
        (word(self.left, self.top), word(self.right, self.bottom))
    }

    #[inline(never)]
    fn pixels_added_to(&self, other: &Self) -> usize {
        self.union(*other).pixels() - other.pixels()
    }

    /// Takes off its first `rows`, or all of them if there are fewer.
    pub fn take_rows(&mut self, rows: usize) -> Self {
        let taken = Self { bottom: self.top + rows.min(self.height()) as u16, ..*self };
        self.top = taken.bottom;
        taken
    }
}

impl From<Area> for Rect {
    fn from(area: Area) -> Self {
        Rect::new(area.left.into(), area.top.into(), area.width() as i32, area.height() as i32)
    }
}

/// The most areas in a list. One more is merged with another, whatever that wastes.
pub(crate) const MAX_AREAS: usize = 32;

pub(crate) type Areas = ArrayVec<Area, MAX_AREAS>;

/// When two areas are better handled as the one that surrounds them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Merging {
    /// The most pixels that the union may have beyond the sum of theirs.
    pub waste: usize,
    /// Areas further apart than this seldom merge, so they are not worth pricing.
    pub reach: usize,
}

impl Merging {
    /// Adds `area` to `list`, greedily joining it with those that are there.
    #[inline]
    pub fn add<const N: usize>(self, list: &mut ArrayVec<Area, N>, mut area: Area) {
        const ANYTHING: Merging = Merging { waste: 1 << 30, reach: 1 << 12 };

        while let Some(index) = self
            .best_partner(list, area)
            .or_else(|| list.is_full().then(|| ANYTHING.best_partner(list, area))?)
        {
            area = area.union(list.swap_remove(index));
        }
        list.push(area);
    }

    #[inline(never)]
    fn best_partner(self, list: &[Area], area: Area) -> Option<usize> {
        let (reach, (low, high)) = (self.reach as u32 * 0x1_0001, area.corners());
        // What the union adds to the partner. An overlap makes it less than the area itself.
        let (mut best, mut least_added) = (None, area.pixels() + self.waste + 1);
        let mut rest = list;
        while let [other, after @ ..] = from_first_near(rest, low.wrapping_sub(reach), high + reach)
        {
            let added = area.pixels_added_to(other);
            if added < least_added {
                (best, least_added) = (Some(list.len() - 1 - after.len()), added);
            }
            rest = after;
        }
        best
    }
}

/// Skips the areas that do not touch the box between two [corners](Area::corners).
#[inline(never)]
fn from_first_near(mut list: &[Area], low: u32, high: u32) -> &[Area] {
    // Each half of a difference keeps its top bit unless it is negative, so one test covers all sides.
    const SIGNS: u32 = 0x8000_8000;

    let (low, high) = (SIGNS.wrapping_sub(low), SIGNS + high);
    while let [area, rest @ ..] = list {
        let (start, end) = area.corners();
        if end.wrapping_add(low) & (high - start) & SIGNS == SIGNS {
            break;
        }
        list = rest;
    }
    list
}
