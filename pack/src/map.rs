//! Tile maps as a pack stores them: layers of tiles, what each tile looks like, and objects.
//!
//! A [`Map`] is a view of plain bytes. Reading one copies and allocates nothing, so a level can
//! stay in flash. Games use `TileMap` in `bblit-sprites`, which adds drawing and collisions.

mod cells;
mod list;
mod object;
mod record;
mod tile;

use bblit_bitmap::{Point, Rect, Rgb, Size};
use glam::Vec2;

#[cfg(feature = "alloc")]
pub use cells::CellsBuf;
pub use cells::{Cells, Row};
#[cfg(feature = "alloc")]
pub use list::ListBuf;
pub use list::{Iter, List, ListPlace};
pub use object::{Object, Properties, Property, Shape, Value};
pub use record::Record;
use record::record;
pub use tile::{Attributes, Frame, Tile, TileDetails, TileInfo, Tileset};

use crate::{Error, MapId};

/// The most cells in one layer.
pub const MAX_CELLS: u64 = 16 << 20;

/// The most pixels along a side of a layer. An `f32` position is exact to the pixel this far out.
pub const MAX_PIXELS: i32 = 1 << 24;

record! {
    /// A whole tile map. Positions are in pixels from its top left corner.
    #[derive(Clone, Copy, Debug, Default)]
    pub struct Map<'a> {
        /// Columns and rows.
        pub size: Size,
        /// The size of a cell in pixels.
        pub tile_size: Size,
        /// The editor's coordinates of the top left corner: an LDtk level's place in its world,
        /// or where the chunks of an infinite Tiled map start.
        pub origin: Point,
        /// Layers line up when the middle of the view is here, whatever their parallax. With
        /// `None` they line up when the camera is at 0,0.
        pub parallax_origin: Option<Vec2>,
        /// The colour behind all layers.
        pub background: Option<Rgb>,
        /// Whether rows are drawn from right to left. This shows only where tiles overlap.
        pub leftward: bool,
        /// Whether layers are drawn from bottom to top. This shows only where tiles overlap.
        pub upward: bool,
        /// The sheets that tiles are drawn from.
        pub tilesets: List<'a, Tileset>,
        /// Every tile, by its id. Entry 0 stands for an empty cell.
        pub tiles: List<'a, TileInfo>,
        /// What [`TileInfo::details`] points into.
        pub details: List<'a, TileDetails<'a>>,
        /// What [`TileInfo::animation`] counts into.
        pub animations: List<'a, List<'a, Frame>>,
        /// The name of each bit of [`Attributes`], from the lowest.
        pub attribute_names: List<'a, &'a str>,
        /// The layers, from back to front. Groups are flattened.
        pub layers: List<'a, Layer<'a>>,
        /// The map's own properties.
        pub properties: Properties<'a>,
    } added {
        /// Its name in the editor, if it is a level of a world.
        pub name: &'a str,
        /// Its size in pixels, if its last column or row is cut short.
        pub pixel_size: Option<Size>,
        /// Which storey of its world it is on. A greater one is above.
        pub depth: i32,
        /// The levels that touch or overlap it in its world.
        pub neighbours: List<'a, Neighbour>,
    }
}

record! {
    /// A level that touches or overlaps another.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Neighbour {
        /// Its map.
        pub map: MapId,
        /// The pixels that it covers, from the top left of the level whose neighbour it is.
        pub bounds: Rect,
        /// Its own [`Map::depth`].
        pub depth: i32,
    } added {}
}

record! {
    /// One layer of a [`Map`].
    #[derive(Clone, Copy, Debug)]
    pub struct Layer<'a> {
        /// Its name in the editor.
        pub name: &'a str,
        /// Whether it was made as a picture and not from tiles. It then has one large cell.
        pub is_image: bool,
        /// How it starts out.
        pub settings: LayerSettings,
        /// The size of a cell in pixels.
        pub tile_size: Size,
        /// Covers the picture of any of its tiles, from the top left of that tile's cell.
        pub reach: Rect,
        /// Its tiles. An object layer has none.
        pub cells: Cells<'a>,
        /// Its objects.
        pub objects: List<'a, Object<'a>>,
        /// Its properties, with those of the groups that it is in.
        pub properties: Properties<'a>,
    } added {}
}

record! {
    /// The parts of a layer that a game may change as it runs.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct LayerSettings {
        /// Whether it is drawn. A hidden layer still collides.
        pub visible: bool,
        /// Whether its tiles' attributes count for collisions and queries.
        pub collides: bool,
        /// Attributes that every tile has while it is in this layer.
        pub attributes: Attributes,
        /// It is drawn in front of sprites whose priority is lower, and so are all later layers.
        pub priority: i16,
        /// Where its top left corner is in the world.
        pub offset: Vec2,
        /// How fast it scrolls: 1 moves with the world, and 0 stays put on screen.
        pub parallax: Vec2,
        /// Whether it repeats for ever to the left and right.
        pub wrap_x: bool,
        /// Whether it repeats for ever above and below.
        pub wrap_y: bool,
    }
}

impl Default for LayerSettings {
    /// Visible, colliding, behind every sprite and fixed to the world.
    fn default() -> Self {
        Self {
            visible: true,
            collides: true,
            attributes: Attributes::empty(),
            priority: i16::MIN,
            offset: Vec2::ZERO,
            parallax: Vec2::ONE,
            wrap_x: false,
            wrap_y: false,
        }
    }
}

impl<'a> Layer<'a> {
    /// A layer with the default settings, whose tiles fit their cells.
    pub fn new(name: &'a str, tile_size: Size, cells: Cells<'a>) -> Self {
        Self {
            name,
            is_image: false,
            settings: LayerSettings::default(),
            tile_size,
            reach: Rect::new(0, 0, tile_size.w, tile_size.h),
            cells,
            objects: List::default(),
            properties: List::default(),
        }
    }
}

/// Whether `size` cells of `tile_size` pixels are within [`MAX_CELLS`] and [`MAX_PIXELS`].
pub fn fits(size: Size, tile_size: Size) -> bool {
    let side_fits = |cells: i32, tile: i32| {
        (0..=MAX_PIXELS).contains(&cells)
            && (1..=i16::MAX.into()).contains(&tile)
            && cells.checked_mul(tile).is_some_and(|pixels| pixels <= MAX_PIXELS)
    };
    side_fits(size.w, tile_size.w)
        && side_fits(size.h, tile_size.h)
        && size.w as u64 * size.h as u64 <= MAX_CELLS
}

impl<'a> Map<'a> {
    /// Reads a map's payload, in time that follows its layers and tilesets and not its cells.
    ///
    /// # Errors
    /// [`Error::Damaged`] if the bytes are not a map, or its sizes are out of range.
    pub fn parse(bytes: &'a [u8]) -> Result<Self, Error> {
        Self::read_whole(bytes)
            .filter(Self::is_sound)
            .ok_or(Error::Damaged("a tile map is malformed"))
    }

    fn is_sound(&self) -> bool {
        // With every size this small, drawing and collisions cannot overflow.
        let small = |values: [i32; 4]| values.iter().all(|value| value.unsigned_abs() < 1 << 18);
        let sound_layer = |Layer { cells, tile_size, reach, .. }: Layer| {
            fits(cells.size(), tile_size) && small([reach.x, reach.y, reach.w, reach.h])
        };
        let sound_tileset = |Tileset { tile_size, offset, .. }| {
            small([tile_size.w, tile_size.h, offset.x, offset.y])
        };
        let sound_side = |side| (0..=MAX_PIXELS).contains(&side);
        fits(self.size, self.tile_size)
            && self.pixel_size.is_none_or(|Size { w, h }| sound_side(w) && sound_side(h))
            && self.layers.is_whole_and(sound_layer)
            && self.tilesets.is_whole_and(sound_tileset)
    }

    /// The payload that [`parse`](Self::parse) reads.
    #[cfg(feature = "alloc")]
    pub fn encode(&self) -> alloc::vec::Vec<u8> {
        let mut bytes = alloc::vec::Vec::new();
        self.write_whole(&mut |part| bytes.extend_from_slice(part));
        bytes
    }

    /// The pixels that it covers.
    pub fn bounds(&self) -> Rect {
        let cells = || Size::new(self.size.w * self.tile_size.w, self.size.h * self.tile_size.h);
        self.pixel_size.unwrap_or_else(cells).into()
    }

    /// The class, properties and collision shapes of a tile, if it has any. O(1).
    pub fn details_of(&self, tile: Tile) -> Option<TileDetails<'a>> {
        self.details.at(self.tiles.get(tile.id())?.details)
    }

    /// The objects of every layer, from back to front.
    pub fn objects(&self) -> impl Iterator<Item = Object<'a>> + use<'a> {
        self.layers.iter().flat_map(|layer| layer.objects)
    }
}

#[cfg(all(test, feature = "alloc"))]
mod tests {
    use super::*;

    fn sample() -> alloc::vec::Vec<u8> {
        let cells = CellsBuf::new(2, &[1, 0, 2, 1].map(Tile::new));
        let properties = ListBuf::from_iter([Property { name: "gems", value: Value::Int(-3) }]);
        let door = Object { name: "door", properties: properties.list(), ..Object::default() };
        let objects = ListBuf::from_iter([door]);
        let tile_size = Size::new(8, 4);
        let ground = Layer::new("ground", tile_size, cells.cells());
        let layers = ListBuf::from_iter([Layer { objects: objects.list(), ..ground }]);
        Map { size: Size::new(2, 2), tile_size, layers: layers.list(), ..Map::default() }.encode()
    }

    #[test]
    fn a_map_reads_back_as_written() {
        let bytes = sample();
        let map = Map::parse(&bytes).unwrap();
        let layer = map.layers.iter().next().unwrap();
        assert_eq!((layer.name, layer.settings), ("ground", LayerSettings::default()));
        assert_eq!(layer.cells.get(Point::new(0, 1)), Tile::new(2));
        let door = map.objects().next().unwrap();
        assert_eq!((door.name, door.properties.int("gems")), ("door", Some(-3)));
    }

    #[test]
    fn a_map_may_end_only_before_an_added_field() {
        let bytes = sample();
        let opens = (0..bytes.len()).filter(|&len| Map::parse(&bytes[..len]).is_ok());
        assert!(opens.map(|len| bytes.len() - len).eq([13, 9, 8, 4]));
    }

    #[test]
    fn sizes_that_would_overflow_are_refused() {
        let map =
            Map { size: Size::new(1 << 20, 1), tile_size: Size::new(32, 1), ..Map::default() };
        assert!(Map::parse(&map.encode()).is_err());
        assert!(Map::parse(&Map { tile_size: Size::new(16, 1), ..map }.encode()).is_ok());
    }
}
