//! Bodies of one kind and roughly one size, and the shape of their grid.

use super::grid::{Body, Bounds};
use crate::lanes::Lanes;

#[derive(Clone, Debug, Default)]
pub(super) struct Group {
    pub kinds: u32,
    pub masks: u32,
    pub size_class: u32,
    pub len: u32,
    /// The box round all its bodies.
    pub extent: Bounds,
    /// The most that a body's last column or row is past its first.
    pub reach: [i32; 2],
    /// A cell's width and height, as powers of two.
    pub cell_shift: [u32; 2],
    /// The units of [rough](Self::rough) positions, as powers of two.
    pub rough_shift: [u32; 2],
    /// How many buckets apart two cells are if one is under the other.
    pub stride: u32,
    pub first_bucket: u32,
    /// A power of two.
    pub buckets: u32,
    /// Whether it has many bodies of one kind that they listen for, and most of them likely overlap another.
    pub is_crowd: bool,
}

impl Group {
    /// An empty group for a body with those bounds.
    pub fn new(extent: Bounds) -> Self {
        Self { size_class: Self::size_class(&extent), extent, ..Self::default() }
    }

    /// The same for sides up to 32, then for those up to 128, up to 512 and so on.
    #[inline]
    pub fn size_class(bounds: &Bounds) -> u32 {
        let [x, y] = reach(bounds);
        (x | y | 31).ilog2().div_ceil(2)
    }

    pub fn add(&mut self, bounds: &Bounds, kind: u32, mask: u32) {
        let extent = &mut self.extent;
        (extent.left, extent.top) = (extent.left.min(bounds.left), extent.top.min(bounds.top));
        (extent.right, extent.bottom) =
            (extent.right.max(bounds.right), extent.bottom.max(bounds.bottom));
        self.reach = on_both_axes(|axis| self.reach[axis].max(reach(bounds)[axis]));
        self.kinds |= kind;
        self.masks |= mask;
        self.len += 1;
    }

    /// Adds `body` if that takes nothing but counting it, as it mostly does.
    #[inline(always)]
    pub fn count_if_covered(&mut self, Body { bounds, kind, mask, .. }: &Body) -> bool {
        let is_covered = *kind == self.kinds
            && mask & !self.masks == 0
            && reach(bounds) == self.reach
            && bounds.left >= self.extent.left
            && bounds.top >= self.extent.top
            && bounds.right <= self.extent.right
            && bounds.bottom <= self.extent.bottom;
        self.len += u32::from(is_covered);
        is_covered
    }

    /// Chooses the cells, takes buckets from `first_bucket` on, and returns the next free one.
    pub fn lay_out(&mut self, first_bucket: u32) -> u32 {
        let [columns, rows] = self.reach.map(|reach| u32::BITS - reach.leading_zeros());
        let [width, height] = self.offset(self.extent.right, self.extent.bottom);
        let cells = u64::from((width >> columns) + 1) * u64::from((height >> rows) + 1);
        self.is_crowd =
            self.kinds & self.masks != 0 && self.len >= 64 && cells < 2 * u64::from(self.len);
        // A search costs more for each row than for each body, so cells are tall: 2 to 8 bodies'
        // worth, and the more so where bodies are sparse.
        let rows = rows + (cells / u64::from(self.len)).clamp(1, 4).ilog2() + 1;
        self.cell_shift = [columns, rows];
        self.rough_shift = [columns.saturating_sub(4), rows.saturating_sub(6)];
        (self.first_bucket, self.buckets) = (first_bucket, self.len.next_power_of_two());
        // Where rows have to wrap, a step of about the golden ratio keeps near ones apart.
        self.stride = ((width >> columns) + 1).min(self.buckets / 8 * 5) | 1;
        first_bucket + self.buckets
    }

    /// A point in the extent, measured from its top left.
    #[inline(always)]
    pub fn offset(&self, x: i32, y: i32) -> [u32; 2] {
        [(x - self.extent.left) as u32, (y - self.extent.top) as u32]
    }

    /// The column and row that hold an offset.
    #[inline(always)]
    pub fn cell(&self, [x, y]: [u32; 2]) -> [u32; 2] {
        [x >> self.cell_shift[0], y >> self.cell_shift[1]]
    }

    /// A cell's bucket, counted from the group's first.
    #[inline(always)]
    pub fn bucket(&self, [column, row]: [u32; 2]) -> u32 {
        row.wrapping_mul(self.stride).wrapping_add(column) & (self.buckets - 1)
    }

    #[inline(always)]
    pub fn bucket_of(&self, bounds: &Bounds) -> usize {
        (self.first_bucket + self.bucket(self.cell(self.offset(bounds.left, bounds.top)))) as usize
    }

    /// Seven bits of each coordinate of a body's top left: enough to tell it from most others that
    /// share its cell or its bucket.
    #[inline(always)]
    pub fn rough(&self, bounds: &Bounds) -> [u8; 2] {
        let offset = self.offset(bounds.left, bounds.top);
        on_both_axes(|axis| (offset[axis] >> self.rough_shift[axis]) as u8 & Lanes::MAX)
    }
}

#[inline(always)]
fn reach(bounds: &Bounds) -> [i32; 2] {
    [bounds.right - bounds.left - 1, bounds.bottom - bounds.top - 1]
}

/// `[0, 1].map(f)`, which is not reliably inlined.
#[inline(always)]
pub(super) fn on_both_axes<T>(f: impl Fn(usize) -> T) -> [T; 2] {
    [f(0), f(1)]
}
