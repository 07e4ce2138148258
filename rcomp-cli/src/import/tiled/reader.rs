//! Reading one map.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use bblit_bitmap::{Rgb, Size};
use glam::Vec2;

use super::classes::{Classes, Projects};
use super::extent::Extent;
use super::layers::Inherited;
use super::objects::Template;
use super::syntax::{self, Element};
use super::tiles::Tiles;
use super::tilesets::Ids;
use crate::Result;
use crate::report::Finding;
use crate::source::map::{Layer, Map, Properties, World};

/// Reads the map at `path`, with the tilesets, templates and images that it names.
pub fn read(path: &Path, projects: &Projects) -> Result<World> {
    let root = syntax::read(path, "map")?;
    check_orientation(&root)?;
    let (extent, classes) = (Extent::of(&root)?, projects.classes_for(path)?);
    let mut reader = Reader { extent, files: classes.files.clone(), classes, ..Reader::default() };
    let gids = reader.add_tilesets(&root)?;
    reader.add_layers(&root, &gids, &Inherited::default())?;
    reader.finish(&root)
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
pub struct Reader {
    pub extent: Extent,
    pub classes: Arc<Classes>,
    pub tiles: Tiles,
    pub layers: Vec<Layer>,
    pub tileset_files: HashMap<PathBuf, Ids>,
    pub templates: HashMap<PathBuf, Rc<Template>>,
    pub findings: Vec<Finding>,
    files: Vec<PathBuf>,
}

impl Reader {
    /// The file that an attribute names, which becomes one of the build's inputs.
    pub fn file(&mut self, element: &Element, attribute: &str) -> Result<PathBuf> {
        let path = element.path(attribute)?;
        self.files.push(path.clone());
        Ok(path)
    }

    fn finish(mut self, root: &Element) -> Result<World> {
        let order = root.word("renderorder").unwrap_or_default();
        let parallax_origin = root.pair(["parallaxoriginx", "parallaxoriginy"], Vec2::ZERO)?;
        let (tiles, tilesets) = self.tiles.finish();
        let map = Map {
            size: self.extent.size,
            tile_size: self.extent.tile_size,
            origin: self.extent.origin(),
            parallax_origin: self.extent.world_position(parallax_origin),
            background: root.color("backgroundcolor")?.map(|[r, g, b, _]| Rgb::new(r, g, b)),
            leftward: order.starts_with("left"),
            upward: order.ends_with("up"),
            tiles,
            layers: self.layers,
            properties: self.classes.properties(root.word("class"), [root], Properties::new())?,
            findings: self.findings,
            ..Map::default()
        };
        self.files.sort();
        self.files.dedup();
        Ok(World { maps: vec![map], tileset_groups: vec![tilesets], files: self.files })
    }
}

/// The `tilewidth` and `tileheight` of a map or a tileset.
pub fn tile_size(element: &Element) -> Result<Size> {
    let side = |name| element.required_int(name, 1..=i16::MAX.into());
    Ok(Size::new(side("tilewidth")?, side("tileheight")?))
}
