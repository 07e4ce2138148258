//! Which tiles are where in the world, and what they are like.

use core::ops::Range;

use bblit_bitmap::{Point, Rect, Size};
use bblit_pack::map::{Attributes, Tile};
use glam::Vec2;

use super::TileMap;
use super::layer::{Layer, near_pixel};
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
        position_of(self.rect.x, self.rect.y) + position_of(self.rect.w, self.rect.h) / 2.0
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
        self.given_attributes.insert(tile.id(), attributes);
    }

    /// The tiles whose cells share a pixel with `area`, in the layers that collide, from the back.
    ///
    /// An area larger than a wrapping layer is cut to one cell more than that layer.
    #[inline]
    pub fn tiles_in(&self, area: Rect) -> impl Iterator<Item = PlacedTile> + '_ {
        let layers = self.layers.iter().enumerate().filter(|(_, layer)| layer.settings.collides);
        layers.flat_map(move |(index, layer)| self.layer_tiles_in(index, layer, area))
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
        self.attributes_in(Rect::at(point.into(), Size::new(1, 1)))
    }

    #[inline]
    fn layer_tiles_in<'a>(
        &'a self,
        index: usize,
        layer: &'a Layer,
        area: Rect,
    ) -> impl Iterator<Item = PlacedTile> + 'a {
        let (corner, Size { w, h }) = (near_pixel(layer.settings.offset), layer.tile_size);
        let [columns, rows] = layer.cells_over(area.translated(-corner), layer.tile_size.into());
        let once_round =
            |cells: Range<i32>, count: i32| cells.start..cells.end.min(cells.start + count + 1);
        let (columns, rows) = (once_round(columns, layer.size.w), once_round(rows, layer.size.h));

        let cells = rows.flat_map(move |y| columns.clone().map(move |x| Point::new(x, y)));
        cells.filter_map(move |at| {
            let tile = Some(layer.get(&self.bytes, at)).filter(|tile| !tile.is_none())?;
            let stored = || self.infos().get(tile.id()).map(|info| info.attributes);
            let own = self.given_attributes.get(&tile.id()).copied().or_else(stored);
            Some(PlacedTile {
                layer: index,
                cell: layer.wrapped(at)?,
                rect: Rect::new(corner.x + at.x * w, corner.y + at.y * h, w, h),
                tile,
                attributes: own.unwrap_or_default() | layer.settings.attributes,
            })
        })
    }
}
