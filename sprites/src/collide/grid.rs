//! The broad phase: finding the bodies near a box without looking at the others.
//!
//! Bodies are split into groups of one kind and roughly one size, and each group has a uniform grid
//! of its own. So a thousand bullets never meet each other while they look for their one target,
//! and one huge body does not coarsen the grid for small ones. A body is filed once, under its top
//! left corner. A grid's cells wrap round a table of about as many buckets as it has bodies, so the
//! size of the world costs nothing, and each row of cells is still one run of memory.

use alloc::vec::Vec;
use core::ops::Range;

use bblit_bitmap::Rect;

use crate::arena::make_room;

/// How many bodies are tested at a time, without a branch.
const BATCH: usize = 8;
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
    #[inline]
    pub fn of(Rect { x, y, w, h }: Rect) -> Self {
        Self { left: x, top: y, right: x.saturating_add(w), bottom: y.saturating_add(h) }
    }

    /// Whether two boxes that are not empty share a pixel.
    #[inline]
    fn overlaps(&self, other: &Self) -> bool {
        (self.left < other.right)
            & (self.top < other.bottom)
            & (other.left < self.right)
            & (other.top < self.bottom)
    }
}

/// A sprite, as collisions see it. One that takes no part has no kind and no mask.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Body {
    pub bounds: Bounds,
    pub kind: u32,
    pub mask: u32,
    pub generation: u32,
    /// While the grid is being built, its group and then its bucket.
    pub place: u32,
}

#[derive(Clone, Debug)]
struct Group {
    kinds: u32,
    size_class: u32,
    len: u32,
    /// The box round all its bodies.
    extent: Bounds,
    widest: i32,
    tallest: i32,
    /// A cell's width and height, as powers of two.
    column_shift: u32,
    row_shift: u32,
    /// How many buckets apart two cells are if one is under the other.
    stride: u32,
    first_bucket: u32,
    /// A power of two.
    buckets: u32,
}

impl Group {
    fn new(body: &Body, size_class: u32) -> Self {
        Self {
            kinds: body.kind,
            size_class,
            len: 0,
            extent: body.bounds,
            widest: 0,
            tallest: 0,
            column_shift: 0,
            row_shift: 0,
            stride: 0,
            first_bucket: 0,
            buckets: 0,
        }
    }

    #[inline]
    fn add(&mut self, body: &Body) {
        let (bounds, extent) = (&body.bounds, &mut self.extent);
        extent.left = extent.left.min(bounds.left);
        extent.top = extent.top.min(bounds.top);
        extent.right = extent.right.max(bounds.right);
        extent.bottom = extent.bottom.max(bounds.bottom);
        self.widest = self.widest.max(bounds.right - bounds.left);
        self.tallest = self.tallest.max(bounds.bottom - bounds.top);
        self.kinds |= body.kind;
        self.len += 1;
    }

    fn lay_out(&mut self, first_bucket: u32) {
        let shift = |side: i32| (side as u32).next_power_of_two().ilog2();
        // Cells are twice as tall as bodies, since each row visited costs more than each body.
        (self.column_shift, self.row_shift) = (shift(self.widest), shift(self.tallest) + 1);
        (self.first_bucket, self.buckets) = (first_bucket, self.len.next_power_of_two());
        let columns = self.column(self.extent.right) + 1;
        // Where rows have to wrap, a step of about the golden ratio keeps near ones apart.
        self.stride = columns.min(self.buckets / 8 * 5) | 1;
    }

    #[inline]
    fn column(&self, x: i32) -> u32 {
        (x - self.extent.left) as u32 >> self.column_shift
    }

    #[inline]
    fn row(&self, y: i32) -> u32 {
        (y - self.extent.top) as u32 >> self.row_shift
    }

    /// A cell's bucket, counted from the group's first.
    #[inline]
    fn bucket(&self, column: u32, row: u32) -> u32 {
        row.wrapping_mul(self.stride).wrapping_add(column) & (self.buckets - 1)
    }

    /// The runs of buckets that hold every body which could overlap `area`.
    #[inline]
    fn runs(&self, area: &Bounds) -> Runs<'_> {
        let extent = &self.extent;
        let first = (
            self.column(area.left.saturating_sub(self.widest - 1).max(extent.left)),
            self.row(area.top.saturating_sub(self.tallest - 1).max(extent.top)),
        );
        let last = (
            self.column(area.right.min(extent.right) - 1),
            self.row(area.bottom.min(extent.bottom) - 1),
        );
        let (columns, rows) = (first.0..last.0 + 1, first.1..last.1 + 1);
        let cells = u64::from(columns.end - columns.start) * u64::from(rows.end - rows.start);
        let is_whole = cells >= self.buckets.into() || self.len as usize <= BATCH;
        Runs { group: self, column: columns.start, columns, rows, is_whole }
    }
}

/// Yields ranges of buckets, each with its row of cells, or once with no row for a whole group.
struct Runs<'a> {
    group: &'a Group,
    columns: Range<u32>,
    rows: Range<u32>,
    column: u32,
    is_whole: bool,
}

impl Iterator for Runs<'_> {
    type Item = (Range<u32>, Option<u32>);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let (group, row) = (self.group, self.rows.start);
        if self.rows.is_empty() {
            return None;
        }
        if self.is_whole {
            self.rows.start = self.rows.end;
            return Some((group.first_bucket..group.first_bucket + group.buckets, None));
        }
        let start = group.bucket(self.column, row);
        let len = (self.columns.end - self.column).min(group.buckets - start);
        self.column += len;
        if self.column == self.columns.end {
            (self.column, self.rows.start) = (self.columns.start, row + 1);
        }
        Some((group.first_bucket + start..group.first_bucket + start + len, Some(row)))
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Grid {
    /// One for each entry of the arena, at the same index.
    pub bodies: Vec<Body>,
    groups: Vec<Group>,
    /// Where each bucket starts in `members`.
    starts: Vec<u32>,
    /// Indices of bodies, bucket after bucket, and then a batch of padding.
    members: Vec<u32>,
}

impl Grid {
    /// Empties it, and makes room for `capacity` bodies.
    pub fn reset(&mut self, capacity: usize) {
        self.bodies.clear();
        self.groups.clear();
        make_room(&mut self.bodies, capacity);
        make_room(&mut self.groups, capacity.min(8).max(capacity / 8).min(GROUP_LIMIT + 8));
        make_room(&mut self.starts, 2 * capacity);
        make_room(&mut self.members, capacity + BATCH);
    }

    /// Adds the next body. Unless it has no kind, its bounds are inside the world and not empty.
    #[inline]
    pub fn push(&mut self, mut body: Body) {
        if body.kind != 0 {
            let Bounds { left, top, right, bottom } = body.bounds;
            // Sides up to 32, up to 128, up to 512 and so on.
            let size_class = ((right - left - 1) | (bottom - top - 1) | 31).ilog2().div_ceil(2);
            let is_full = self.groups.len() >= GROUP_LIMIT;
            let fits = |group: &Group| group.size_class == size_class && group.kinds == body.kind;
            let shares = |group: &Group| is_full && group.size_class == size_class;
            let found =
                self.groups.iter().position(fits).or_else(|| self.groups.iter().rposition(shares));
            let place = found.unwrap_or_else(|| {
                self.groups.push(Group::new(&body, size_class));
                self.groups.len() - 1
            });
            self.groups[place].add(&body);
            body.place = place as u32;
        }
        self.bodies.push(body);
    }

    /// Files the bodies, by a counting sort.
    pub fn finish(&mut self) {
        let (mut buckets, mut len) = (0, 0);
        for group in &mut self.groups {
            group.lay_out(buckets);
            buckets += group.buckets;
            len += group.len;
        }
        self.starts.clear();
        self.starts.resize(buckets as usize + 1, 0);
        for body in self.bodies.iter_mut().filter(|body| body.kind != 0) {
            let group = &self.groups[body.place as usize];
            let cell = (group.column(body.bounds.left), group.row(body.bounds.top));
            body.place = group.first_bucket + group.bucket(cell.0, cell.1);
            self.starts[body.place as usize] += 1;
        }
        let mut end = 0;
        for start in &mut self.starts {
            end += *start;
            *start = end;
        }
        self.members.clear();
        self.members.resize(len as usize + BATCH, 0);
        for (index, body) in self.bodies.iter().enumerate().rev().filter(|(_, body)| body.kind != 0)
        {
            let start = &mut self.starts[body.place as usize];
            *start -= 1;
            self.members[*start as usize] = index as u32;
        }
    }

    /// The index of each body that overlaps `area`, which is not empty, and has a kind in `mask`.
    #[inline]
    pub fn overlapping(&self, area: Bounds, mask: u32) -> impl Iterator<Item = u32> + '_ {
        self.groups_near(area, mask).flat_map(move |group| {
            group.runs(&area).flat_map(move |(buckets, row)| {
                self.members[self.span(buckets)].iter().copied().filter(move |&index| {
                    let body = &self.bodies[index as usize];
                    // Two rows can share a bucket, and only the body's own may report it.
                    let in_row = row.is_none_or(|row| row == group.row(body.bounds.top));
                    body.bounds.overlaps(&area) & (body.kind & mask != 0) & in_row
                })
            })
        })
    }

    /// The kinds of all the other bodies that overlap body `index` and have a kind in its mask.
    ///
    /// It leaves a group once it has every kind there, which keeps a heap of bodies cheap.
    #[inline]
    pub fn hits(&self, index: u32) -> u32 {
        let Body { bounds, mask, .. } = self.bodies[index as usize];
        let mut hits = 0;
        'groups: for group in self.groups_near(bounds, mask) {
            for (buckets, _) in group.runs(&bounds) {
                // A batch may run on past its buckets. Whatever it finds there is a true hit too.
                for start in self.span(buckets).step_by(BATCH) {
                    for &other in &self.members[start..start + BATCH] {
                        let body = &self.bodies[other as usize];
                        let is_hit = body.bounds.overlaps(&bounds)
                            & (body.kind & mask != 0)
                            & (other != index);
                        hits |= body.kind * u32::from(is_hit);
                    }
                    if group.kinds & !hits == 0 {
                        continue 'groups;
                    }
                }
            }
        }
        hits
    }

    #[inline]
    fn groups_near(&self, area: Bounds, mask: u32) -> impl Iterator<Item = &Group> {
        self.groups
            .iter()
            .filter(move |group| group.kinds & mask != 0 && group.extent.overlaps(&area))
    }

    #[inline]
    fn span(&self, buckets: Range<u32>) -> Range<usize> {
        self.starts[buckets.start as usize] as usize..self.starts[buckets.end as usize] as usize
    }
}
