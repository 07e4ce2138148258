//! One layer: its stored cells, the game's changes to them, and which cells a rectangle touches.

use alloc::collections::BTreeMap;
use core::ops::Range;

use bblit_bitmap::{Point, Rect, Size};
use bblit_pack::map::{self, Cells, LayerSettings, Tile};
use glam::Vec2;

use super::TileMap;

/// Coordinates are held within this, far beyond any map, so that sums of a few cannot overflow.
const FAR: i32 = 1 << 28;

/// Names a layer: by its index from the back, or by its name in the editor.
pub trait LayerKey {
    /// The layer's index, if `map` has it.
    fn index_in(self, map: &TileMap) -> Option<usize>;
}

impl LayerKey for usize {
    fn index_in(self, map: &TileMap) -> Option<usize> {
        (self < map.layers.len()).then_some(self)
    }
}

impl LayerKey for &str {
    fn index_in(self, map: &TileMap) -> Option<usize> {
        map.layers_named(self).next()
    }
}

impl TileMap {
    /// The index of each layer with this name.
    pub(super) fn layers_named(&self, name: &str) -> impl Iterator<Item = usize> {
        let name_of = |index: usize| &self.bytes[self.layers[index].name.clone()];
        (0..self.layers.len()).filter(move |&index| name_of(index) == name.as_bytes())
    }
}

#[derive(Clone)]
pub struct Layer {
    pub settings: LayerSettings,
    pub size: Size,
    pub tile_size: Size,
    /// Covers the picture of any of its tiles, from the top left of that tile's cell.
    pub reach: Rect,
    /// Tiles that differ from the stored ones, by `row * columns + column`.
    changes: BTreeMap<u32, Tile>,
    name: Range<usize>,
    cells: Range<usize>,
}

impl Layer {
    /// The layer that `stored`, a view of `bytes`, describes.
    pub fn new(stored: map::Layer, bytes: &[u8]) -> Self {
        Self {
            settings: stored.settings,
            size: stored.cells.size(),
            tile_size: stored.tile_size,
            reach: stored.reach,
            changes: BTreeMap::new(),
            name: range_in(bytes, stored.name.as_bytes()),
            cells: range_in(bytes, stored.cells.bytes()),
        }
    }

    #[inline]
    fn stored<'a>(&self, bytes: &'a [u8]) -> Cells<'a> {
        Cells::new(self.size, &bytes[self.cells.clone()]).unwrap_or_default()
    }

    #[inline]
    fn key(&self, cell: Point) -> u32 {
        (cell.y * self.size.w + cell.x) as u32
    }

    /// The cell that a column and row stand for after wrapping, if there is one.
    #[inline]
    pub fn wrapped(&self, cell: Point) -> Option<Point> {
        let [across, down] = self.dimensions();
        Some(Point::new(across.wrapped(cell.x)?, down.wrapped(cell.y)?))
    }

    #[inline]
    pub fn get(&self, bytes: &[u8], cell: Point) -> Tile {
        let Some(cell) = self.wrapped(cell) else { return Tile::NONE };
        self.changes.get(&self.key(cell)).copied().unwrap_or_else(|| self.stored(bytes).get(cell))
    }

    pub fn set(&mut self, bytes: &[u8], cell: Point, tile: Tile) -> Option<Tile> {
        let cell = self.wrapped(cell)?;
        let (key, stored) = (self.key(cell), self.stored(bytes).get(cell));
        let changed =
            if tile == stored { self.changes.remove(&key) } else { self.changes.insert(key, tile) };
        Some(changed.unwrap_or(stored))
    }

    /// Each cell that the game has changed.
    pub fn changes(&self) -> impl Iterator<Item = (Point, Tile)> {
        let cell = |key: u32| Point::new(key as i32 % self.size.w, key as i32 / self.size.w);
        self.changes.iter().map(move |(&key, &tile)| (cell(key), tile))
    }

    /// Fills `tiles` from a column and row rightward, wrapping if the layer does.
    #[inline]
    pub fn read_row(&self, bytes: &[u8], start: Point, mut tiles: &mut [Tile]) {
        let (Some(mut start), stored) = (self.wrapped(start), self.stored(bytes)) else { return };
        while !tiles.is_empty() {
            let (run, rest) = tiles.split_at_mut(tiles.len().min((self.size.w - start.x) as usize));
            stored.read_row(start, run);
            let first = self.key(start);
            for (&key, &tile) in self.changes.range(first..first + run.len() as u32) {
                run[(key - first) as usize] = tile;
            }
            (tiles, start.x) = (rest, 0);
        }
    }

    /// The columns and rows whose `reach` overlaps `area`, which is in pixels from the layer's
    /// top left. Where the layer wraps they run on past its edges.
    #[inline]
    pub fn cells_over(&self, area: Rect, reach: Rect) -> [Range<i32>; 2] {
        if area.is_empty() || self.size.is_empty() {
            return [0..0, 0..0];
        }
        let [across, down] = self.dimensions();
        // A layer's corner may be FAR away, and an area lies beyond that.
        let [first, last] = [area.top_left(), Point::new(area.right() - 1, area.bottom() - 1)]
            .map(|pixel| within(pixel, 2 * FAR));
        [
            across.cells(first.x - reach.right() + self.tile_size.w, last.x - reach.x),
            down.cells(first.y - reach.bottom() + self.tile_size.h, last.y - reach.y),
        ]
    }

    #[inline]
    fn dimensions(&self) -> [Dimension; 2] {
        [
            Dimension { count: self.size.w, tile: self.tile_size.w, wraps: self.settings.wrap_x },
            Dimension { count: self.size.h, tile: self.tile_size.h, wraps: self.settings.wrap_y },
        ]
    }
}

/// A layer's columns, or its rows.
#[derive(Clone, Copy)]
struct Dimension {
    count: i32,
    tile: i32,
    wraps: bool,
}

impl Dimension {
    #[inline]
    fn wrapped(self, n: i32) -> Option<i32> {
        match (0..self.count).contains(&n) {
            true => Some(n),
            false => n.checked_rem_euclid(self.count).filter(|_| self.wraps),
        }
    }

    /// The cells from the one with pixel `first` to the one with pixel `last`.
    #[inline]
    fn cells(self, first: i32, last: i32) -> Range<i32> {
        let cells = first.div_euclid(self.tile)..last.div_euclid(self.tile) + 1;
        if self.wraps { cells } else { cells.start.max(0)..cells.end.min(self.count) }
    }
}

#[inline]
fn within(point: Point, limit: i32) -> Point {
    Point::new(point.x.clamp(-limit, limit), point.y.clamp(-limit, limit))
}

/// The pixel at `position`, brought within [`FAR`] of the origin.
#[inline]
pub fn near_pixel(position: Vec2) -> Point {
    within(crate::pixel_at(position), FAR)
}

/// Where `part`, a slice of `whole`, lies in it.
pub fn range_in(whole: &[u8], part: &[u8]) -> Range<usize> {
    let start = part.first().map_or(0, |_| part.as_ptr().addr() - whole.as_ptr().addr());
    start..start + part.len()
}
