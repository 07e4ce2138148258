//! Tile maps: layers that scroll, tiles that animate and change, and walls to run into.
//!
//! ```
//! use bblit_pack::SheetId;
//! use bblit_sprites::tilemap::{Attributes, Sides, TileMap};
//! use bblit_sprites::{Slot, Sprite};
//!
//! # let (tiles, hero) = (SheetId::new(0), Slot::numbered(0));
//! let room = [0, 0, 0, 0, 0, 0, 1, 1, 1];
//! let map = TileMap::from_cells(tiles, (16, 16), 3, &room, |_| Attributes::SOLID)?;
//! let mut hero = Sprite::new(hero).with_hitbox(0, 0, 8, 8).moving(0.0, 500.0);
//! assert_eq!(map.move_sprite(&mut hero).blocked, Sides::BOTTOM);
//! assert_eq!(hero.position.y, 24.0);
//! # Ok::<(), bblit_sprites::Error>(())
//! ```

mod animation;
mod changes;
mod draw;
mod layer;
mod load;
mod note;
mod objects;
mod query;
mod slide;
#[cfg(test)]
mod tests;
mod walls;
mod world;

use alloc::borrow::Cow;
use alloc::vec::Vec;
use core::cell::{Cell, OnceCell};
use core::ops::Range;
use core::time::Duration;

use bblit_bitmap::{Point, Rect, Rgb, Size};
pub use bblit_pack::map::{
    Attributes, LayerSettings, Neighbour, Object, Properties, Shape, Tile, TileDetails, Value,
};
use bblit_pack::map::{Frame, List, ListPlace, Map, TileInfo, Tileset};
use bblit_pack::{MapId, SheetId};
use glam::Vec2;

use self::animation::Animation;
use self::layer::Layer;
use self::objects::ObjectIndex;
pub use self::query::PlacedTile;
pub use self::slide::Slide;
pub use self::walls::Sides;
use crate::Error;
use crate::arena::unique_number;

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

/// A map in play. The default is an empty one, which draws and blocks nothing.
///
/// Its cells stay where they are, in flash for example. RAM holds a few words for each layer,
/// tileset and animation, and the tiles that the game has changed.
#[derive(Clone, Default)]
#[doc(alias("BTileMap", "BMapPlayfield"))]
pub struct TileMap {
    /// The sides of its [`bounds`](Self::bounds) that stop a box from leaving. All do at first, but
    /// never along an axis on which a colliding layer wraps.
    pub solid_edges: Sides,
    bytes: Cow<'static, [u8]>,
    /// No map with other `bytes` has the same.
    number: u32,
    /// The asset that it came from, and the revision of the pack at the time.
    source: Option<(MapId, u32)>,
    size: Size,
    tile_size: Size,
    bounds: Rect,
    parallax_origin: Option<Vec2>,
    leftward: bool,
    upward: bool,
    /// Where the table of tiles is in `bytes`.
    tiles: ListPlace,
    /// Where the tiles' details are in `bytes`.
    details: ListPlace,
    /// The attributes that the game has given to tiles, in order of id.
    given_attributes: Vec<(u32, Attributes)>,
    tilesets: Vec<Tileset>,
    layers: Vec<Layer>,
    time: Duration,
    animations: Vec<Animation>,
    /// From the first id of an animated tile to the last.
    animated_ids: Range<u32>,
    objects_by_name: OnceCell<ObjectIndex>,
    objects_by_class: OnceCell<ObjectIndex>,
    /// The camera and the size of viewport that the layers' `drawn_corner`s are for.
    drawn_view: Cell<(Vec2, Size)>,
    /// Whether all walls lie on one grid, if that is known since a layer was last changed.
    shared_grid: Cell<Option<bool>>,
}

impl TileMap {
    /// The map that `bytes` hold, as [`Map::encode`] wrote it. It loads no sheets.
    ///
    /// # Errors
    /// If the bytes are not a map.
    pub fn new(bytes: impl Into<Cow<'static, [u8]>>) -> Result<Self, Error> {
        let bytes = bytes.into();
        let stored = Map::parse(&bytes)?;
        let animation = |frames: List<Frame>| Animation::new(frames.place_in(&bytes));
        let mut map = Self {
            solid_edges: Sides::all(),
            number: unique_number(),
            size: stored.size,
            tile_size: stored.tile_size,
            bounds: stored.bounds(),
            parallax_origin: stored.parallax_origin,
            leftward: stored.leftward,
            upward: stored.upward,
            tiles: stored.tiles.place_in(&bytes),
            details: stored.details.place_in(&bytes),
            animations: stored.animations.iter().map(animation).collect(),
            tilesets: stored.tilesets.iter().collect(),
            layers: stored.layers.iter().map(|layer| Layer::new(layer, &bytes)).collect(),
            bytes,
            ..Self::default()
        };
        map.start_animations();
        Ok(map)
    }

    /// The map as it is stored, without the game's changes. O(layers).
    pub fn data(&self) -> Map<'_> {
        Map::parse(&self.bytes).unwrap_or_default()
    }

    /// Columns and rows.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The size of a cell in pixels.
    pub fn tile_size(&self) -> Size {
        self.tile_size
    }

    /// The pixels of the world that it covers, for a camera's bounds.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// The colour that the editor shows behind it. Drawing the map does not paint it.
    pub fn background(&self) -> Option<Rgb> {
        self.data().background
    }

    /// The sheets that it is drawn from, each in its default slot.
    pub fn sheets(&self) -> impl Iterator<Item = SheetId> + '_ {
        self.tilesets.iter().map(|tileset| tileset.sheet)
    }

    /// The map's own properties.
    pub fn properties(&self) -> Properties<'_> {
        self.data().properties
    }

    /// The class, properties and collision shapes of a tile. They are empty if it has none.
    pub fn details(&self, tile: Tile) -> TileDetails<'_> {
        let tiles = List::at_place(&self.bytes, self.tiles);
        let details = List::at_place(&self.bytes, self.details);
        Map { tiles, details, ..Map::default() }.details_of(tile).unwrap_or_default()
    }

    /// The first tile of this class, or [`Tile::NONE`]. O(tiles in its tilesets).
    pub fn tile_of_class(&self, class: &str) -> Tile {
        let data = self.data();
        let mut tiles = (0..).zip(data.tiles).map(|(id, _)| Tile::new(id));
        let found = tiles.find(|&tile| data.details_of(tile).is_some_and(|it| it.class == class));
        found.unwrap_or_default()
    }

    /// A layer's settings.
    pub fn layer(&self, layer: impl LayerKey) -> Option<&LayerSettings> {
        Some(&self.find_layer(layer)?.settings)
    }

    /// A layer's settings, to hide it, scroll it, or move it in front of sprites.
    pub fn layer_mut(&mut self, layer: impl LayerKey) -> Option<&mut LayerSettings> {
        let index = layer.index_in(self)?;
        let layer = self.layers.get_mut(index)?;
        layer.drawn_corner.set(None);
        self.shared_grid.set(None);
        Some(&mut layer.settings)
    }

    /// The tile at a layer's column and row. It is [`Tile::NONE`] if there is no such cell.
    pub fn tile(&self, layer: impl LayerKey, cell: impl Into<Point>) -> Tile {
        self.find_layer(layer).map_or(Tile::NONE, |layer| layer.get(&self.bytes, cell.into()))
    }

    /// Changes a tile, and gives the one that was there, or `None` if there is no such cell.
    ///
    /// The stored map is not copied: a cell that differs from it takes 8 to 16 bytes.
    pub fn set_tile(
        &mut self,
        layer: impl LayerKey,
        cell: impl Into<Point>,
        tile: Tile,
    ) -> Option<Tile> {
        let index = layer.index_in(self)?;
        let reach = self.reach_of(tile, self.layers.get(index)?.tile_size());
        let layer = &mut self.layers[index];
        layer.reach = layer.reach.union(reach);
        layer.set(&self.bytes, cell.into(), tile)
    }

    /// Covers every picture that `tile` can show, from the top left of a cell of `cell_size`.
    fn reach_of(&self, tile: Tile, cell_size: Size) -> Rect {
        let reach = |id| self.still_picture(id).map_or(Rect::ZERO, |(set, _)| set.reach(cell_size));
        let frames =
            self.animation_of(tile).map(|it| List::<Frame>::at_place(&self.bytes, it.frames));
        let frames = frames.unwrap_or_default().iter();
        frames.fold(reach(tile.id()), |all, frame| all.union(reach(frame.tile)))
    }

    fn find_layer(&self, layer: impl LayerKey) -> Option<&Layer> {
        self.layers.get(layer.index_in(self)?)
    }

    /// The index of each layer with this name.
    fn layers_named(&self, name: &str) -> impl Iterator<Item = usize> {
        let name_of = |index: usize| &self.bytes[self.layers[index].name.clone()];
        (0..self.layers.len()).filter(move |&index| name_of(index) == name.as_bytes())
    }

    #[inline(always)]
    fn info(&self, id: u32) -> Option<TileInfo> {
        List::<TileInfo>::at_place(&self.bytes, self.tiles).get(id)
    }

    #[inline(always)]
    fn animation_of(&self, tile: Tile) -> Option<&Animation> {
        let id = Some(tile.id()).filter(|id| self.animated_ids.contains(id))?;
        self.animations.get(usize::from(self.info(id)?.animation))
    }

    /// The id of the tile whose picture `tile` shows now.
    #[inline(always)]
    fn shown_id(&self, tile: Tile) -> u32 {
        self.animation_of(tile).map_or(tile.id(), |animation| animation.shown)
    }

    /// A tile's own picture, whether or not it is animated.
    fn still_picture(&self, id: u32) -> Option<(&Tileset, u16)> {
        let info = self.info(id)?;
        Some((self.tilesets.get(usize::from(info.tileset))?, info.cell))
    }
}

impl core::fmt::Debug for TileMap {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(
            f,
            "TileMap({} cells of {}, {} layers)",
            self.size,
            self.tile_size,
            self.layers.len()
        )
    }
}
