//! Reading one level.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use bblit_bitmap::{Orientation, Point, Rect, Size};
use glam::Vec2;

use super::int_grid::defined_values;
use super::paint::{Picture, Stamp};
use super::project::{Level, Project, RESAVE, check_grid};
use super::schema::{self, Int, LayerDefinition, LayerKind};
use super::tiles::{Parts, Tiles};
use super::tileset::Tileset;
use crate::report::Finding;
use crate::source::map::{Layer, Map, Tile, TileKind};
use crate::{Problem, Result};

/// A level whose pictures are not yet in sheets.
pub struct Painted {
    pub map: Map,
    pub pictures: Vec<Arc<Picture>>,
    /// Which of `pictures` each of the map's tiles has.
    pub picture_numbers: Vec<Option<usize>>,
    /// Which of `pictures` is its background.
    pub background: Option<usize>,
    /// The paths of the tilesets that its layers show.
    pub tilesets: BTreeSet<String>,
}

/// What has been read of one level so far. Each sibling file adds the methods for its own part.
pub struct Reader<'a> {
    pub project: &'a Project,
    pub level: &'a Level,
    pub tiles: Tiles<'a>,
    pub layers: Vec<Layer>,
    /// The indices of the layers that show something.
    pub drawn_layers: Vec<usize>,
    /// The paths of the tilesets that its layers show.
    pub tilesets: BTreeSet<String>,
    pub next_object: u32,
    findings: Vec<Finding>,
    cut_tiles: HashMap<(Int, Rect), Tile>,
}

pub fn read(project: &Project, level: &Level) -> Result<Painted> {
    let mut reader = Reader {
        project,
        level,
        tiles: Tiles::default(),
        layers: Vec::new(),
        drawn_layers: Vec::new(),
        tilesets: BTreeSet::new(),
        next_object: level.first_object,
        findings: Vec::new(),
        cut_tiles: HashMap::new(),
    };
    reader.add_value_tiles().map_err(|problem| level.mark(problem))?;
    let background = reader.add_background()?;
    for layer in level.layers() {
        reader.add_layer(layer).map_err(|problem| match problem.file() {
            Some(_) => problem,
            None => layer.identifier.mark(&level.file, problem),
        })?;
    }
    reader.finish(background)
}

impl<'a> Reader<'a> {
    fn add_layer(&mut self, json: &'a schema::Layer) -> Result<()> {
        let (name, definition) = (&json.identifier.value, self.definition(json));
        let factor = definition.map_or(Vec2::ZERO, |layer| {
            Vec2::new(layer.parallax_factor_x, layer.parallax_factor_y).clamp(-Vec2::ONE, Vec2::ONE)
        });
        let mut layer = Layer {
            visible: json.visible.unwrap_or(true),
            collides: factor == Vec2::ZERO,
            offset: Vec2::new(json.offset_x.0 as f32, json.offset_y.0 as f32),
            parallax: 1.0 - factor,
            ..Layer::new(name, Size::new(json.grid.0, json.grid.0))
        };
        if json.kind != LayerKind::Entities {
            self.fill_cells(json, &mut layer)?;
        }
        layer.objects = self.objects(json)?;
        let is_scaled = factor.x != 0.0 && definition.is_some_and(|layer| layer.parallax_scaling);
        if is_scaled && layer.cells.iter().any(|tile| !tile.is_none()) {
            self.report(Finding::Dropped(format!(
                "layer `{name}` keeps its size, though LDtk scales it with its parallax"
            )));
        }
        self.push_layer(layer);
        Ok(())
    }

    pub fn push_layer(&mut self, layer: Layer) {
        if layer.visible && layer.cells.iter().any(|&tile| self.tiles.picture_of(tile).is_some()) {
            self.drawn_layers.push(self.layers.len());
        }
        self.layers.push(layer);
    }

    pub fn definition(&self, layer: &schema::Layer) -> Option<&'a LayerDefinition> {
        self.project.layers.get(&layer.layer_def_uid?)
    }

    /// The tileset that a layer's tiles are from.
    pub fn tileset_of(&self, layer: &schema::Layer) -> Result<Option<&'a Tileset>> {
        // Before 0.6, only the layer's definition said.
        let defined = self.definition(layer).and_then(|definition| match layer.kind {
            LayerKind::Tiles => definition.tileset_def_uid,
            _ => definition.auto_tileset_def_uid.or(definition.tileset_def_uid),
        });
        let Some(uid) = layer.tileset.or(defined) else { return Ok(None) };
        let tileset = self.project.tilesets.get(&uid);
        if tileset.is_none() && layer.tiles().next().is_some() {
            let problem = format!("this layer's tileset, {}, is not in the project", uid.0);
            return Err(Problem::new(problem).help(RESAVE));
        }
        Ok(tileset)
    }

    /// The pixels of a tileset, unless it is one that has no file.
    pub fn image_of(&mut self, tileset: &Tileset) -> Result<Option<&'a Picture>> {
        let Some(path) = &tileset.path else { return Ok(None) };
        let image = self.project.images.get(path, &self.project.file)?;
        image.findings.iter().for_each(|finding| self.report(finding.clone()));
        Ok(Some(&image.picture))
    }

    /// A tile that shows any `part` of a tileset's image.
    pub fn cut_tile(&mut self, tileset: &Tileset, part: Rect) -> Result<Tile> {
        if let Some(&tile) = self.cut_tiles.get(&(tileset.uid, part)) {
            return Ok(tile);
        }
        let Some(image) = self.image_of(tileset)? else { return Ok(Tile::NONE) };
        let (source, size) = (part.top_left(), part.size());
        self.tiles.check_room(size)?;
        let stamp =
            Stamp { source, target: size.into(), orientation: Orientation::NORMAL, opacity: 255 };
        let picture = self.tiles.add_picture(Picture::painted(size, image, &[stamp]));
        let described = Vec::from_iter(tileset.details(source).map(|_| (tileset.uid, source)));
        let tile = self.tiles.tile(&Parts { picture, described, value: None })?;
        self.cut_tiles.insert((tileset.uid, part), tile);
        Ok(tile)
    }

    pub fn report(&mut self, finding: Finding) {
        if !self.findings.contains(&finding) {
            self.findings.push(finding);
        }
    }

    /// Gives the level a tile for each named IntGrid value, for the game to place. These come
    /// first, so that their ids and attributes are the same in every level and after every edit.
    fn add_value_tiles(&mut self) -> Result<()> {
        for layer in self.level.layers() {
            let values = defined_values(layer, self.definition(layer)).into_values();
            for value in values.filter(|value| value.name.is_some()) {
                self.tiles.tile(&Parts { value: Some(value), ..Parts::default() })?;
            }
        }
        Ok(())
    }

    /// Gives the level a tile for each enum tag of the tilesets that it shows, for the game to place.
    fn add_tagged_tiles(&mut self) -> Result<()> {
        for layer in self.level.layers() {
            let Some(tileset) = self.tileset_of(layer)? else { continue };
            if tileset.path.as_ref().is_some_and(|path| self.tilesets.contains(&path.value)) {
                for &source in &tileset.examples {
                    let size = Size::new(tileset.side, tileset.side);
                    self.cut_tile(tileset, Rect::at(source, size))?;
                }
            }
        }
        Ok(())
    }

    fn finish(mut self, background: Option<usize>) -> Result<Painted> {
        let (level, pixels) = (self.level, self.level.size());
        // The grid that a game collides with is the one that it counts cells by.
        let int_grid = level.layers().find(|layer| layer.kind == LayerKind::IntGrid);
        let side = int_grid.or(level.layers().next()).map_or(16, |layer| layer.grid.0);
        let size = Size::new((pixels.w + side - 1) / side, (pixels.h + side - 1) / side);
        let properties = self.properties(&level.json.field_instances, side, Point::ZERO)?;
        let checked = check_grid(size, side).and_then(|()| self.add_tagged_tiles());
        checked.map_err(|problem| level.mark(problem))?;

        let empty = Parts::default();
        let parts = [&empty].into_iter().chain(&self.tiles.parts);
        let kind = |parts: &Parts| TileKind {
            details: parts.details(self.project),
            ..TileKind::default()
        };
        let map = Map {
            name: Some(level.name.clone()),
            size,
            tile_size: Size::new(side, side),
            pixel_size: (pixels.w % side != 0 || pixels.h % side != 0).then_some(pixels),
            origin: level.origin,
            depth: level.json.world_depth.0,
            neighbours: level.neighbours.clone(),
            parallax_origin: Vec2::new(pixels.w as f32, pixels.h as f32) / 2.0,
            background: level.json.color.map(|color| color.0),
            tiles: parts.clone().map(kind).collect(),
            layers: self.layers,
            properties,
            findings: self.findings,
            ..Map::default()
        };
        let picture_numbers = parts.map(|parts| parts.picture).collect();
        let (pictures, tilesets) = (self.tiles.pictures, self.tilesets);
        Ok(Painted { map, pictures, picture_numbers, background, tilesets })
    }
}
