//! Compiles a Tiled map into a map payload and the sheets that it is drawn from.

mod extent;
mod layers;
mod objects;
mod pictures;
mod render;
#[cfg(test)]
mod tests;
mod tiles;
mod tilesets;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use bblit_bitmap::{Rgb, Size};
use bblit_pack::SheetId;
use bblit_pack::map::{ListBuf, Map, Property, Value};
use glam::Vec2;

use self::extent::Extent;
pub use self::render::Renderer;
use self::tiles::Tiles;
use self::tilesets::Gids;
use crate::Result;
use crate::import::tiled::{self, Element, Properties};
use crate::source::Image;

/// A map that still needs the ids of its sheets.
#[derive(Debug)]
pub struct Compiled {
    /// The sheets that it is drawn from. They must share a palette.
    pub tilesets: Vec<Tileset>,
    /// Every file that was read for it.
    pub files: Vec<PathBuf>,
    /// What the editor shows and the game will not.
    pub losses: Vec<String>,
    payload: Vec<u8>,
}

/// One of a map's sheets.
#[derive(Debug)]
pub struct Tileset {
    /// The tileset or layer that it comes from.
    pub name: String,
    /// A frame for each tile. Only alpha makes a pixel transparent, as in Tiled.
    pub image: Image,
}

impl Compiled {
    /// The map's payload, given the asset that each of its tilesets became.
    pub fn encode(&self, sheets: &[SheetId]) -> Result<Vec<u8>> {
        let map = Map::parse(&self.payload)?;
        let tilesets = map.tilesets.iter().zip(sheets);
        let tilesets: ListBuf = tilesets
            .map(|(tileset, &sheet)| bblit_pack::map::Tileset { sheet, ..tileset })
            .collect();
        Ok(Map { tilesets: tilesets.list(), ..map }.encode())
    }
}

/// Reads the map at `path`, with the tilesets, templates and images that it names.
pub fn compile(path: &Path) -> Result<Compiled> {
    let root = tiled::read(path, "map")?;
    check_orientation(&root)?;
    let extent = Extent::of(&root)?;
    let mut compiler = Compiler { extent, files: vec![path.to_owned()], ..Compiler::default() };
    let gids = compiler.add_tilesets(&root)?;
    compiler.add_layers(&root, &gids, &layers::Inherited::default())?;
    compiler.finish(&root)
}

fn check_orientation(map: &Element) -> Result<()> {
    match map.word("orientation") {
        None | Some("orthogonal") => Ok(()),
        Some(other) => Err(map
            .problem_with("orientation", format!("this map is {other:.20}, and not orthogonal"))
            .help("bblit draws square grids only; export this map from Tiled as an image")),
    }
}

/// What has been read of one map so far. Each sibling file adds the methods for its own part.
#[derive(Default)]
struct Compiler {
    extent: Extent,
    tiles: Tiles,
    layers: ListBuf,
    tileset_files: HashMap<PathBuf, tilesets::Ids>,
    templates: HashMap<PathBuf, Rc<(Element, Gids)>>,
    files: Vec<PathBuf>,
    losses: Vec<String>,
}

impl Compiler {
    /// The file that an attribute names, which becomes one of the build's inputs.
    fn file(&mut self, element: &Element, attribute: &str) -> Result<PathBuf> {
        let path = element.path(attribute)?;
        self.files.push(path.clone());
        Ok(path)
    }

    fn finish(mut self, root: &Element) -> Result<Compiled> {
        let order = root.word("renderorder").unwrap_or_default();
        let parallax_origin = root.pair(["parallaxoriginx", "parallaxoriginy"], Vec2::ZERO)?;
        let properties = encode_properties(&root.properties(Properties::new())?);
        let tables = self.tiles.encode();
        let map = Map {
            size: self.extent.size,
            tile_size: self.extent.tile_size,
            origin: self.extent.origin(),
            parallax_origin: Some(self.extent.world_position(parallax_origin)),
            background: root.color("backgroundcolor")?.map(|[r, g, b, _]| Rgb::new(r, g, b)),
            leftward: order.starts_with("left"),
            upward: order.ends_with("up"),
            tilesets: tables.tilesets.list(),
            tiles: tables.tiles.list(),
            details: self.tiles.details.list(),
            animations: tables.animations.list(),
            attribute_names: tables.attribute_names.list(),
            layers: self.layers.list(),
            properties: properties.list(),
            ..Map::default()
        };
        let payload = map.encode();
        self.losses.extend(self.tiles.attribute_loss());
        self.files.sort();
        self.files.dedup();
        let tilesets = self.tiles.sheets.into_iter().map(|sheet| sheet.tileset).collect();
        Ok(Compiled { tilesets, files: self.files, losses: self.losses, payload })
    }
}

fn encode_properties(properties: &Properties) -> ListBuf {
    let encode = |(name, value)| Property {
        name: String::as_str(name),
        value: match value {
            &tiled::Value::Bool(value) => Value::Bool(value),
            &tiled::Value::Int(value) => Value::Int(value),
            &tiled::Value::Float(value) => Value::Float(value),
            tiled::Value::Text(value) => Value::Text(value),
            &tiled::Value::Color(value) => Value::Color(value),
            &tiled::Value::Object(id) => Value::Object(id),
        },
    };
    properties.iter().map(encode).collect()
}

/// The `tilewidth` and `tileheight` of a map or a tileset.
fn tile_size(element: &Element) -> Result<Size> {
    let side = |name| element.required_int(name, 1..=i16::MAX.into());
    Ok(Size::new(side("tilewidth")?, side("tileheight")?))
}
