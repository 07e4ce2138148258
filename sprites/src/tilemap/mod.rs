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

mod draw;
mod layer;
mod load;
mod query;
mod slide;
#[cfg(test)]
mod tests;
mod world;

use alloc::borrow::Cow;
use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::ops::Range;
use core::time::Duration;

use bblit_bitmap::{Point, Rect, Rgb, Size};
pub use bblit_pack::map::{
    Attributes, LayerSettings, Neighbour, Object, Properties, Shape, Tile, TileDetails, Value,
};
use bblit_pack::map::{Frame, List, Map, TileInfo, Tileset};
use bblit_pack::{MapId, SheetId};
use glam::Vec2;

use self::layer::Layer;
pub use self::layer::LayerKey;
pub use self::query::PlacedTile;
pub use self::slide::{Sides, Slide};
use crate::{Flags, Sprite};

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
    /// The asset that it came from, and the revision of the pack at the time.
    source: Option<(MapId, u32)>,
    size: Size,
    tile_size: Size,
    bounds: Rect,
    parallax_origin: Option<Vec2>,
    leftward: bool,
    upward: bool,
    /// Where the table of tiles is in `bytes`.
    tiles: Range<usize>,
    /// Where the animations are in `bytes`.
    animations: Range<usize>,
    /// The attributes that the game has given to tiles, by id.
    given_attributes: BTreeMap<u32, Attributes>,
    tilesets: Vec<Tileset>,
    layers: Vec<Layer>,
    time: Duration,
    /// The tile that each animation shows now.
    frames: Vec<u32>,
}

impl TileMap {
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

    /// The objects of every layer, from back to front. The map does not draw them.
    pub fn objects(&self) -> impl Iterator<Item = Object<'_>> {
        self.data().objects()
    }

    /// The objects of one class.
    pub fn objects_of<'a>(&'a self, class: &'a str) -> impl Iterator<Item = Object<'a>> {
        self.objects().filter(move |object| object.class == class)
    }

    /// The first object with this name.
    pub fn object(&self, name: &str) -> Option<Object<'_>> {
        self.objects().find(|object| object.name == name)
    }

    /// The class, properties and collision shapes of a tile. They are empty if it has none.
    pub fn details(&self, tile: Tile) -> TileDetails<'_> {
        self.data().details_of(tile).unwrap_or_default()
    }

    /// The first tile of this class, or [`Tile::NONE`]. O(tiles in its tilesets).
    pub fn tile_of_class(&self, class: &str) -> Tile {
        let data = self.data();
        let mut tiles = (0..).zip(data.tiles).map(|(id, _)| Tile::new(id));
        let found = tiles.find(|&tile| data.details_of(tile).is_some_and(|it| it.class == class));
        found.unwrap_or_default()
    }

    /// A sprite that looks as `tile` does now, as for a tile object or a block that comes loose.
    pub fn sprite(&self, tile: Tile) -> Option<Sprite> {
        let (tileset, cell) = self.picture(self.infos(), tile)?;
        let mut sprite = Sprite::new(tileset.sheet).showing(cell);
        let orientation = tile.orientation();
        sprite.flags.set(Flags::ROTATE_RIGHT, orientation.transposes());
        sprite.flags.set(Flags::FLIP, orientation.flips() != orientation.transposes());
        sprite.flags.set(Flags::FLOP, orientation.flops());
        Some(sprite)
    }

    /// A layer's settings.
    pub fn layer(&self, layer: impl LayerKey) -> Option<&LayerSettings> {
        Some(&self.find_layer(layer)?.settings)
    }

    /// A layer's settings, to hide it, scroll it, or move it in front of sprites.
    pub fn layer_mut(&mut self, layer: impl LayerKey) -> Option<&mut LayerSettings> {
        let index = layer.index_in(self)?;
        Some(&mut self.layers.get_mut(index)?.settings)
    }

    /// The tile at a layer's column and row. It is [`Tile::NONE`] if there is no such cell.
    pub fn tile(&self, layer: impl LayerKey, cell: impl Into<Point>) -> Tile {
        self.find_layer(layer).map_or(Tile::NONE, |layer| layer.get(&self.bytes, cell.into()))
    }

    /// Changes a tile, and gives the one that was there, or `None` if there is no such cell.
    ///
    /// The stored map is not copied: a cell that differs from it takes about 20 bytes.
    pub fn set_tile(
        &mut self,
        layer: impl LayerKey,
        cell: impl Into<Point>,
        tile: Tile,
    ) -> Option<Tile> {
        let index = layer.index_in(self)?;
        let tile_size = self.layers.get(index)?.tile_size;
        let animation = self.infos().get(tile.id()).map(|info| usize::from(info.animation));
        let frames = animation
            .filter(|&n| n < self.frames.len())
            .and_then(|n| self.animations().iter().nth(n));
        let ids = frames.into_iter().flatten().map(|frame| frame.tile).chain([tile.id()]);
        let tilesets =
            ids.filter_map(|id| self.tilesets.get(usize::from(self.infos().get(id)?.tileset)));
        let reach =
            tilesets.fold(Rect::ZERO, |reach, tileset| reach.union(tileset.reach(tile_size)));

        let layer = &mut self.layers[index];
        layer.reach = layer.reach.union(reach);
        layer.set(&self.bytes, cell.into(), tile)
    }

    /// Moves its animated tiles on. The cost follows the tilesets' animations, not the cells.
    pub fn advance(&mut self, elapsed: Duration) {
        self.time = self.time.saturating_add(elapsed);
        // Rounding keeps 60 ticks of 16,666,666 ns from falling short of a second.
        let millis = self.time.saturating_add(Duration::from_micros(500)).as_millis() as u64;
        let mut shown = core::mem::take(&mut self.frames);
        shown.clear();
        shown.extend(self.animations().iter().map(|frames| frames.tile_at(millis).unwrap_or(0)));
        self.frames = shown;
    }

    fn find_layer(&self, layer: impl LayerKey) -> Option<&Layer> {
        self.layers.get(layer.index_in(self)?)
    }

    #[inline]
    fn infos(&self) -> List<'_, TileInfo> {
        List::new(&self.bytes[self.tiles.clone()])
    }

    fn animations(&self) -> List<'_, List<'_, Frame>> {
        List::new(&self.bytes[self.animations.clone()])
    }

    /// The sheet and the cell of it that `tile` shows now.
    #[inline]
    fn picture(&self, infos: List<TileInfo>, tile: Tile) -> Option<(&Tileset, u16)> {
        let mut info = infos.get(tile.id())?;
        if let Some(&frame) = self.frames.get(usize::from(info.animation)) {
            info = infos.get(frame)?;
        }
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
