//! Which tiles are where in the world, and what they are like.

use core::ops::Range;

use bblit_bitmap::{Point, Rect, Size};
use bblit_pack::map::{Attributes, Tile};
use glam::Vec2;

use super::TileMap;
use super::layer::Layer;
use crate::bounds::Bounds;
use crate::pixel::position_of;

/// A tile that a query found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlacedTile {
    /// The index of its layer.
    pub layer: usize,
    /// Its column and row.
    pub cell: Point,
    /// The pixels of the world that its cell covers.
    pub rect: Rect,
    /// Which tile it is.
    pub tile: Tile,
    /// Its own attributes, with its layer's.
    pub attributes: Attributes,
}

impl PlacedTile {
    /// The middle of its cell in the world.
    pub fn center(&self) -> Vec2 {
        position_of(self.rect.x, self.rect.y) + position_of(self.rect.w, self.rect.h) * 0.5
    }
}

impl TileMap {
    /// The attribute that this map gave to a ticked property, or none if no tile or layer has it.
    ///
    /// The name is spelt exactly as in the editor. Bits differ from map to map, so look it up
    /// once for each.
    pub fn attribute(&self, name: &str) -> Attributes {
        let mut names = (0..u32::BITS).zip(self.data().attribute_names);
        Attributes::from_bits_retain(
            names.find(|&(_, known)| known == name).map_or(0, |(bit, _)| 1 << bit),
        )
    }

    /// Replaces the attributes of `tile` wherever it stands, and whichever way it is turned.
    pub fn set_attributes(&mut self, tile: Tile, attributes: Attributes) {
        match self.find_given_attributes(tile) {
            Ok(place) => self.given_attributes[place].1 = attributes,
            Err(place) => self.given_attributes.insert(place, (tile.id(), attributes)),
        }
    }

    /// The tiles whose cells share a pixel with `area`, in the layers that collide, from the back.
    ///
    /// An area larger than a wrapping layer is cut to one cell more than that layer.
    #[inline]
    pub fn tiles_in(&self, area: Rect) -> impl Iterator<Item = PlacedTile> + '_ {
        let next_layer = if area.is_empty() { self.layers.len() } else { 0 };
        let (corner, columns, rows, column) = Default::default();
        TilesIn { map: self, area: Bounds::of(area), next_layer, corner, columns, rows, column }
    }

    /// The first tile in `area` that has any of `attributes`.
    pub fn find(&self, area: Rect, attributes: Attributes) -> Option<PlacedTile> {
        self.tiles_in(area).find(|tile| tile.attributes.intersects(attributes))
    }

    /// The attributes of all the tiles in `area` together.
    pub fn attributes_in(&self, area: Rect) -> Attributes {
        self.tiles_in(area).fold(Attributes::empty(), |all, tile| all | tile.attributes)
    }

    /// The attributes of the tiles at one pixel of the world.
    pub fn attributes_at(&self, point: impl Into<Point>) -> Attributes {
        // This is `attributes_in` for one pixel, in a quarter of the time.
        let (point, mut all) = (point.into(), Attributes::empty());
        for layer in self.layers.iter().filter(|layer| layer.settings.collides && layer.has_cells())
        {
            let Point { x, y } = point - layer.world_corner();
            let cell = Point::new(layer.axes[0].cell_at(x), layer.axes[1].cell_at(y));
            let tile = layer.get(&self.bytes, cell);
            if !tile.is_none() {
                all |= self.attributes_of(tile, layer);
            }
        }
        all
    }

    /// The attributes that `tile` has while it is in `layer`.
    pub(super) fn attributes_of(&self, tile: Tile, layer: &Layer) -> Attributes {
        let own = match self.find_given_attributes(tile) {
            Ok(place) => self.given_attributes[place].1,
            Err(_) => self.info(tile.id()).map_or(Attributes::empty(), |info| info.attributes),
        };
        own | layer.settings.attributes
    }

    #[inline(always)]
    fn find_given_attributes(&self, tile: Tile) -> Result<usize, usize> {
        self.given_attributes.binary_search_by_key(&tile.id(), |&(id, _)| id)
    }
}

/// Goes through each layer that collides, each row of its cells in an area, and each cell in that row.
struct TilesIn<'a> {
    map: &'a TileMap,
    area: Bounds,
    /// One more than the index of the layer in hand, which the other fields are about.
    next_layer: usize,
    corner: Point,
    columns: Range<i32>,
    /// The row in hand, and those after it.
    rows: Range<i32>,
    column: i32,
}

impl TilesIn<'_> {
    fn take_next_layer(&mut self) -> Option<()> {
        let layer = self.map.layers.get(self.next_layer)?;
        self.next_layer += 1;
        if layer.settings.collides && layer.has_cells() {
            self.corner = layer.world_corner();
            let [columns, rows] =
                layer.cells_over(&self.area, self.corner, layer.tile_size().into());
            if !columns.is_empty() {
                self.column = columns.start;
                self.columns = layer.axes[0].once_round(columns);
                self.rows = layer.axes[1].once_round(rows);
            }
        }
        Some(())
    }
}

impl Iterator for TilesIn<'_> {
    type Item = PlacedTile;

    fn next(&mut self) -> Option<PlacedTile> {
        loop {
            while self.rows.is_empty() {
                self.take_next_layer()?;
            }
            let (index, at) = (self.next_layer - 1, Point::new(self.column, self.rows.start));
            self.column += 1;
            if self.column == self.columns.end {
                (self.column, self.rows.start) = (self.columns.start, at.y + 1);
            }
            let layer = &self.map.layers[index];
            let tile = layer.get(&self.map.bytes, at);
            if !tile.is_none() {
                let Size { w, h } = layer.tile_size();
                return Some(PlacedTile {
                    layer: index,
                    cell: layer.wrapped(at)?,
                    rect: Rect::new(self.corner.x + at.x * w, self.corner.y + at.y * h, w, h),
                    tile,
                    attributes: self.map.attributes_of(tile, layer),
                });
            }
        }
    }
}
