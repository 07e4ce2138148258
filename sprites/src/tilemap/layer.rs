//! One layer: its stored cells, the game's changes to them, and which cells a rectangle touches.

use core::cell::Cell;
use core::ops::Range;

use bblit_bitmap::{Point, Rect, Size};
use bblit_pack::map::{self, Cells, LayerSettings, ListPlace, Tile};
use glam::Vec2;

use super::changes::Changes;
use crate::bounds::Bounds;

/// A layer's corner is held within this, far beyond any map, so that sums cannot overflow.
const FAR: i32 = 1 << 28;

#[derive(Clone)]
pub struct Layer {
    pub settings: LayerSettings,
    /// Its columns, and its rows.
    pub axes: [Axis; 2],
    /// Covers the picture of any of its tiles, from the top left of that tile's cell.
    pub reach: Rect,
    pub changes: Changes,
    /// Where its name is in the map's bytes.
    pub name: Range<usize>,
    pub objects: ListPlace,
    /// Where it was last drawn, from the viewport's top left, if that still holds.
    pub drawn_corner: Cell<Option<Point>>,
    cells: Range<usize>,
}

impl Layer {
    /// The layer that `stored`, a view of `bytes`, describes.
    pub fn new(stored: map::Layer, bytes: &[u8]) -> Self {
        let (size, tile) = (stored.cells.size(), stored.tile_size);
        Self {
            settings: stored.settings,
            axes: [Axis::new(size.w, tile.w), Axis::new(size.h, tile.h)],
            reach: stored.reach,
            changes: Changes::default(),
            name: range_in(bytes, stored.name.as_bytes()),
            objects: stored.objects.place_in(bytes),
            drawn_corner: Cell::new(None),
            cells: range_in(bytes, stored.cells.bytes()),
        }
    }

    /// Columns and rows.
    #[inline(always)]
    pub fn size(&self) -> Size {
        Size::new(self.axes[0].count, self.axes[1].count)
    }

    #[inline(always)]
    pub fn tile_size(&self) -> Size {
        Size::new(self.axes[0].side, self.axes[1].side)
    }

    #[inline(always)]
    pub fn has_cells(&self) -> bool {
        !self.cells.is_empty()
    }

    /// Whether it repeats along axis 0, across, or axis 1, down.
    #[inline(always)]
    pub fn wraps(&self, axis: usize) -> bool {
        if axis == 0 { self.settings.wrap_x } else { self.settings.wrap_y }
    }

    /// The pixel of the world at its top left.
    #[inline(always)]
    pub fn world_corner(&self) -> Point {
        let offset = self.settings.offset;
        if offset.x.to_bits() | offset.y.to_bits() == 0 { Point::ZERO } else { near_pixel(offset) }
    }

    /// The cell that a column and row stand for after wrapping, if there is one.
    #[inline(always)]
    pub fn wrapped(&self, cell: Point) -> Option<Point> {
        let x = self.axes[0].wrapped(cell.x, self.settings.wrap_x)?;
        Some(Point::new(x, self.axes[1].wrapped(cell.y, self.settings.wrap_y)?))
    }

    #[inline]
    pub fn get(&self, bytes: &[u8], cell: Point) -> Tile {
        let Some(cell) = self.wrapped(cell) else { return Tile::NONE };
        if !self.changes.is_empty()
            && let Some((_, tile)) = self.changes.first_in(cell.y, cell.x..cell.x + 1)
        {
            return tile;
        }
        self.stored(bytes).get(cell)
    }

    /// The tile that a cell had before any change.
    pub fn stored_tile(&self, bytes: &[u8], cell: Point) -> Tile {
        self.wrapped(cell).map_or(Tile::NONE, |cell| self.stored(bytes).get(cell))
    }

    /// Gives the tile that was there, if there is such a cell.
    pub fn set(&mut self, bytes: &[u8], cell: Point, tile: Tile) -> Option<Tile> {
        let cell = self.wrapped(cell)?;
        let (old, stored) = (self.get(bytes, cell), self.stored_tile(bytes, cell));
        self.changes.set(cell, (tile != stored).then_some(tile));
        Some(old)
    }

    /// Calls `visit` with the column and the tile of some cells of a row, from left to right: those
    /// whose ids are in `ids`, and all that the game has changed. It wraps if the layer does.
    #[inline(always)]
    pub fn each_in_row(
        &self,
        bytes: &[u8],
        row: i32,
        mut columns: Range<i32>,
        ids: &Range<u32>,
        mut visit: impl FnMut(i32, Tile),
    ) {
        // Each turn takes the stored cells as far as the next change or the layer's edge.
        while !columns.is_empty()
            && let Some(start) = self.wrapped(Point::new(columns.start, row))
        {
            let mut count = (columns.end - columns.start).min(self.axes[0].count - start.x);
            let mut changed = None;
            if !self.changes.is_empty()
                && let Some((x, tile)) = self.changes.first_in(start.y, start.x..start.x + count)
            {
                (count, changed) = (x - start.x, Some(tile));
            }
            let mut stored = self.stored(bytes).rightward(start, count as usize);
            let mut column = columns.start;
            while let Some((passed, tile)) = stored.find_id(ids) {
                visit(column + passed as i32, tile);
                column += passed as i32 + 1;
            }
            columns.start += count;
            if let Some(tile) = changed {
                visit(columns.start, tile);
                columns.start += 1;
            }
        }
    }

    /// The columns and rows whose `reach` overlaps `area`, while the layer's top left is at `corner`.
    /// Where the layer wraps they run on past its edges.
    pub fn cells_over(&self, area: &Bounds, corner: Point, reach: Rect) -> [Range<i32>; 2] {
        let (left, top) = (corner.x + reach.x, corner.y + reach.y);
        let (spill_x, spill_y) = (reach.w - self.axes[0].side, reach.h - self.axes[1].side);
        [
            self.cells_along(0, area.left - left - spill_x..area.right - left),
            self.cells_along(1, area.top - top - spill_y..area.bottom - top),
        ]
    }

    /// The columns or rows that have some of `pixels`, which count from the layer's top left.
    #[inline(always)]
    pub fn cells_along(&self, axis: usize, pixels: Range<i32>) -> Range<i32> {
        let along = &self.axes[axis];
        let cells = along.cell_at(pixels.start)..along.cell_at(pixels.end - 1) + 1;
        if self.wraps(axis) { cells } else { cells.start.max(0)..cells.end.min(along.count) }
    }

    #[inline(always)]
    fn stored<'a>(&self, bytes: &'a [u8]) -> Cells<'a> {
        Cells::already_checked(self.size(), &bytes[self.cells.clone()])
    }
}

/// A layer's columns, or its rows.
#[derive(Clone, Copy)]
pub struct Axis {
    pub count: i32,
    /// The pixels in each.
    pub side: i32,
    /// `side` as a power of two, if it is one. A Cortex-M0+ divides in software.
    shift: Option<u8>,
}

impl Axis {
    fn new(count: i32, side: i32) -> Self {
        let shift = (side as u32).is_power_of_two().then(|| side.trailing_zeros() as u8);
        Self { count, side, shift }
    }

    /// The one that has `pixel`, as if they went on for ever both ways.
    #[inline(always)]
    pub fn cell_at(&self, pixel: i32) -> i32 {
        match self.shift {
            Some(shift) => pixel >> shift,
            None => divided(pixel, self.side),
        }
    }

    /// As many of `cells` as go once round the layer and one more.
    #[inline(always)]
    pub fn once_round(&self, cells: Range<i32>) -> Range<i32> {
        cells.start..cells.end.min(cells.start + self.count + 1)
    }

    #[inline(always)]
    fn wrapped(&self, cell: i32, wraps: bool) -> Option<i32> {
        if (cell as u32) < self.count as u32 {
            return Some(cell);
        }
        (wraps && self.count > 0).then(|| remainder(cell, self.count))
    }
}

/// `value / divisor`, rounded down. A backdrop is a cell or two wide, and needs no division.
#[inline(never)]
fn divided(value: i32, divisor: i32) -> i32 {
    if (0..2 * divisor).contains(&value) {
        (value >= divisor).into()
    } else {
        value.div_euclid(divisor)
    }
}

#[inline(never)]
fn remainder(cell: i32, count: i32) -> i32 {
    if count == 1 { 0 } else { cell.rem_euclid(count) }
}

/// `pixel`, brought within [`FAR`] of the origin.
#[inline]
pub fn near(pixel: Point) -> Point {
    Point::new(pixel.x.clamp(-FAR, FAR), pixel.y.clamp(-FAR, FAR))
}

/// The pixel at `position`, brought within [`FAR`] of the origin.
pub fn near_pixel(position: Vec2) -> Point {
    near(crate::pixel_at(position))
}

/// Where `part`, a slice of `whole`, lies in it.
pub fn range_in(whole: &[u8], part: &[u8]) -> Range<usize> {
    let start = part.first().map_or(0, |_| part.as_ptr().addr() - whole.as_ptr().addr());
    start..start + part.len()
}
