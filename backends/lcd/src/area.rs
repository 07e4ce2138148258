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

    /// Makes `other` the `best` partner if joining it adds fewer pixels than the best one's did.
    /// Inlined, this would push its caller's loop out of a Cortex-M0+'s registers.
    #[inline(never)]
    fn outbid<'a>(&self, other: &'a Self, best: &mut (Option<&'a Self>, usize)) {
        let added = self.union(*other).pixels() - other.pixels();
        if added < best.1 {
            *best = (Some(other), added);
        }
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
    /// Adds `area` to `list`, joining it with one after another of those that are there.
    #[inline]
    pub fn add<const N: usize>(&self, list: &mut ArrayVec<Area, N>, mut area: Area) {
        while let Some(index) = self.partner(list, &area, list.is_full()) {
            area = area.union(list[index]);
            list[index] = list[list.len() - 1];
            list.pop();
        }
        list.push(area);
    }

    /// Adds `area` to `list`, joining it with at most one other. That is enough for a first round.
    #[inline(never)]
    pub fn add_once(&self, list: &mut Areas, area: Area) {
        match self.partner(list, &area, list.is_full()) {
            Some(index) => list[index] = list[index].union(area),
            None => list.push(area),
        }
    }

    #[inline(always)]
    fn partner(&self, list: &[Area], area: &Area, is_needed: bool) -> Option<usize> {
        const ANYTHING: Merging = Merging { waste: 1 << 30, reach: 1 << 16 };

        let best = if list.is_empty() { None } else { self.best_partner(list, area) };
        if best.is_none() && is_needed { ANYTHING.best_partner(list, area) } else { best }
    }

    #[inline(never)]
    fn best_partner(&self, list: &[Area], area: &Area) -> Option<usize> {
        let (left, top) = (usize::from(area.left), usize::from(area.top));
        let (left, top) = (left.saturating_sub(self.reach), top.saturating_sub(self.reach));
        let right = usize::from(area.right) + self.reach;
        // What the union adds to the partner. An overlap makes it less than the area itself.
        let mut best = (None, area.pixels() + self.waste + 1);
        for other in list {
            // Areas come roughly from the top down, so few lie too far below.
            if usize::from(other.bottom) >= top
                && usize::from(other.right) >= left
                && usize::from(other.left) <= right
            {
                area.outbid(other, &mut best);
            }
        }
        best.0.and_then(|partner| list.element_offset(partner))
    }
}
