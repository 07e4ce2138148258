//! Tile maps as importers hand them over, whichever editor made them.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use bblit_bitmap::{Point, Rect, Rgb, Size};
pub use bblit_pack::map::{Frame, MAX_CELLS, MAX_PIXELS, Tile, fits};
use glam::Vec2;

use super::{Image, Rgba};
use crate::report::Finding;

/// The most cells in all of a map's layers together. A few kilobytes of zlib can claim this many.
pub const MAX_TOTAL_CELLS: u64 = 4 * MAX_CELLS;

/// The highest tile id. A map has an entry for every id up to its last.
pub const MAX_TILE_ID: u32 = 1 << 20;

/// The maps in one file. They name one another by their place in `maps`.
#[derive(Debug, Default)]
pub struct World {
    pub maps: Vec<Map>,
    /// Each is drawn from by one or more maps, and must fit one palette. They are in the order that
    /// the maps first name them.
    pub tileset_groups: Vec<Vec<Tileset>>,
    /// The other files that were read for it.
    pub files: Vec<PathBuf>,
}

/// Pictures of tiles, all of one size.
#[derive(Debug)]
pub struct Tileset {
    pub name: String,
    /// A frame for each tile. Only alpha makes a pixel transparent, as in the editors.
    pub image: Image,
    /// How far its tiles are moved when drawn.
    pub offset: Point,
}

/// One map. Positions are in pixels from its top left corner.
#[derive(Debug, Default)]
pub struct Map {
    /// Its name within its file, if that can hold several.
    pub name: Option<String>,
    /// Columns and rows.
    pub size: Size,
    pub tile_size: Size,
    /// Its size in pixels, if its last column or row is cut short.
    pub pixel_size: Option<Size>,
    /// The editor's coordinates of its top left corner.
    pub origin: Point,
    /// Which storey of its world it is on.
    pub depth: i32,
    pub neighbours: Vec<Neighbour>,
    /// Layers line up when the middle of the view is here.
    pub parallax_origin: Vec2,
    pub background: Option<Rgb>,
    /// Whether rows are drawn from right to left.
    pub leftward: bool,
    /// Whether layers are drawn from bottom to top.
    pub upward: bool,
    /// Which of the world's groups its pictures are in.
    pub tileset_group: usize,
    /// What each tile id stands for. Id 0 is an empty cell.
    pub tiles: Vec<TileKind>,
    /// From back to front.
    pub layers: Vec<Layer>,
    pub properties: Properties,
    pub findings: Vec<Finding>,
}

/// A map of the same world that touches or overlaps another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Neighbour {
    pub map: usize,
    /// From the top left of the map whose neighbour it is.
    pub bounds: Rect,
    pub depth: i32,
}

/// What a tile id stands for.
#[derive(Clone, Debug, Default)]
pub struct TileKind {
    pub picture: Option<Picture>,
    /// Empty if it is still.
    pub animation: Vec<Frame>,
    pub details: Option<Arc<TileDetails>>,
}

/// One frame of a tileset of the map's group.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Picture {
    pub tileset: usize,
    pub frame: u16,
}

/// What the editor says about a tile. Its ticked properties become attributes.
#[derive(Debug, Default, PartialEq)]
pub struct TileDetails {
    pub class: String,
    pub properties: Properties,
    /// Its collision shapes, placed from its top left.
    pub shapes: Vec<Object>,
}

#[derive(Debug)]
pub struct Layer {
    pub name: String,
    /// Whether it was made as a picture and not from tiles. It then has one large cell.
    pub is_image: bool,
    pub visible: bool,
    pub collides: bool,
    pub priority: i16,
    pub offset: Vec2,
    pub parallax: Vec2,
    pub wrap_x: bool,
    pub wrap_y: bool,
    pub tile_size: Size,
    pub columns: usize,
    /// Row by row. An object layer has none.
    pub cells: Vec<Tile>,
    pub objects: Vec<Object>,
    /// In a layer of tiles, the ticked ones become attributes of them all.
    pub properties: Properties,
}

impl Layer {
    /// An empty layer that is visible, collides, and lies behind every sprite.
    pub fn new(name: &str, tile_size: Size) -> Self {
        Self {
            name: name.into(),
            is_image: false,
            visible: true,
            collides: true,
            priority: i16::MIN,
            offset: Vec2::ZERO,
            parallax: Vec2::ONE,
            wrap_x: false,
            wrap_y: false,
            tile_size,
            columns: 0,
            cells: Vec::new(),
            objects: Vec::new(),
            properties: Properties::new(),
        }
    }
}

/// Something placed freely on a map.
#[derive(Debug, PartialEq)]
pub struct Object {
    pub id: u32,
    pub name: String,
    pub class: String,
    /// Its top left corner.
    pub position: Vec2,
    pub size: Vec2,
    /// Degrees clockwise about `position`.
    pub rotation: f32,
    pub visible: bool,
    pub shape: Shape,
    pub properties: Properties,
}

/// The kinds of [`Object`]. Corners are relative to its position.
#[derive(Debug, PartialEq)]
pub enum Shape {
    Rectangle,
    Ellipse,
    Capsule,
    Point,
    Polygon(Vec<Vec2>),
    Polyline(Vec<Vec2>),
    Tile(Tile),
    Text(String),
}

/// Properties by name. Members of classes and lists are named by path: `loot.gold`, `stops.0`.
pub type Properties = BTreeMap<String, Value>;

/// The value of a property.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Bool(bool),
    Int(i32),
    Float(f32),
    /// A string, or a file's path.
    Text(String),
    /// A colour, which is clear if none was chosen.
    Color(Rgba),
    /// The id of an object.
    Object(u32),
    Point(Vec2),
    Tile(Tile),
    /// Another map of the same world.
    Map(usize),
}

/// A property's name as bblit's own are matched: `One way`, `one_way` and `oneWay` are all one.
pub fn plain_name(name: &str) -> String {
    name.replace(['_', '-', ' '], "").to_lowercase()
}

/// How many cells there are in `size`.
pub fn cell_count(size: Size) -> u64 {
    size.w as u64 * size.h as u64
}

/// The ids of `tiles` and of their animations' frames, in order and once each.
pub fn ids_shown_by(tiles: impl IntoIterator<Item = Tile>, kinds: &[TileKind]) -> Vec<u32> {
    let mut is_listed = vec![false; kinds.len()];
    let mut is_new = |id: &u32| *id != 0 && !std::mem::replace(&mut is_listed[*id as usize], true);
    let mut ids: Vec<u32> = tiles.into_iter().map(Tile::id).filter(&mut is_new).collect();
    let mut next = 0;
    while let Some(&id) = ids.get(next) {
        let frames = kinds[id as usize].animation.iter();
        ids.extend(frames.map(|frame| frame.tile).filter(&mut is_new));
        next += 1;
    }
    ids.sort_unstable();
    ids
}
