//! A project's files, read and checked, before any level is painted.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bblit_bitmap::{Point, Size};
use rayon::prelude::*;
use serde::de::DeserializeOwned;

use super::images::Images;
use super::schema::{self, EntityDefinition, Int, LayerDefinition};
use super::tileset::Tileset;
use super::worlds;
use crate::import::{json, linked_file};
use crate::source::TextFile;
use crate::source::map::{MAX_CELLS, MAX_PIXELS, MAX_TOTAL_CELLS, Neighbour, cell_count, fits};
use crate::{Problem, Result};

pub const RESAVE: &str = "restore the file, or save the project again from LDtk";

/// The most cells in all of a project's levels. An empty layer claims its cells in a few bytes.
const MAX_PROJECT_CELLS: u64 = 4 * MAX_TOTAL_CELLS;

pub struct Project {
    /// Those of every world, in order.
    pub levels: Vec<Level>,
    pub tilesets: HashMap<Int, Tileset>,
    pub layers: HashMap<Int, LayerDefinition>,
    pub entities: HashMap<Int, EntityDefinition>,
    /// The level and the object id of each entity, by its `iid`.
    pub entity_places: HashMap<String, (usize, u32)>,
    pub images: Images,
    pub files: Vec<PathBuf>,
    pub file: Arc<TextFile>,
}

/// A level, with what only its project can say about it.
pub struct Level {
    pub json: schema::Level,
    /// The file that `json` is from.
    pub file: Arc<TextFile>,
    /// Its place among the project's levels.
    pub number: usize,
    pub name: String,
    /// Its place in its world.
    pub origin: Point,
    pub neighbours: Vec<Neighbour>,
    /// The object id of its first entity. Ids count on through the whole project.
    pub first_object: u32,
}

impl Level {
    pub fn size(&self) -> Size {
        Size::new(self.json.px_wid.0, self.json.px_hei.0)
    }

    /// From back to front.
    pub fn layers(&self) -> impl Iterator<Item = &schema::Layer> {
        self.json.layer_instances.iter().flatten().rev()
    }

    /// Points `problem` at its name.
    pub fn mark(&self, problem: Problem) -> Problem {
        self.json.identifier.mark(&self.file, problem)
    }

    /// Checks its layers against the limits, and gives the cells of all its layers together.
    fn count_cells(&self) -> Result<u64> {
        if self.json.layer_instances.is_none() {
            return Err(self.mark(Problem::new("this level has no `layerInstances`").help(RESAVE)));
        }
        let Size { w, h } = self.size();
        if ![w, h].iter().all(|side| (1..=MAX_PIXELS).contains(side)) {
            let range = format!("from 1 to {} Mi pixels", MAX_PIXELS >> 20);
            let problem =
                Problem::new(format!("this level is {w}x{h}, and a side must be {range}"));
            return Err(self.mark(problem.help("resize it in LDtk")));
        }
        let cells = |layer: &schema::Layer| {
            let (size, side) = (Size::new(layer.columns.0, layer.rows.0), layer.grid.0);
            check_grid(size, side).map_err(|problem| layer.identifier.mark(&self.file, problem))?;
            Ok(if layer.kind == schema::LayerKind::Entities { 0 } else { cell_count(size) })
        };
        self.layers().map(cells).sum()
    }
}

/// Checks a grid of square cells against the limits.
pub fn check_grid(size: Size, side: i32) -> Result<()> {
    if fits(size, Size::new(side, side)) {
        return Ok(());
    }
    let limits = format!("{} Mi cells of 1 to 32,767 pixels", MAX_CELLS >> 20);
    let grid = format!("{}x{} cells of {side} pixels", size.w, size.h);
    Err(Problem::new(format!("this has {grid}, outside the limit of {limits}"))
        .help("give the layer a larger grid, or split the level"))
}

impl Project {
    pub fn read(path: &Path) -> Result<Self> {
        let (file, json) = read_json::<schema::Project>(path)?;
        let schema::Project { defs, levels, world_layout, worlds } = json;
        let only = schema::World { identifier: String::new(), levels, world_layout };
        let mut levels = worlds::arrange([only].into_iter().chain(worlds).collect(), &file);
        let mut files = read_level_files(&mut levels, &file)?;
        check_cells(&levels)?;

        let tileset_paths = defs.tilesets.iter().filter_map(|tileset| tileset.rel_path.as_ref());
        let backgrounds = levels.iter().filter_map(|level| level.json.bg_rel_path.as_ref());
        let images = Images::open(path, tileset_paths.chain(backgrounds));
        files.extend(images.paths());
        let tilesets =
            defs.tilesets.into_iter().map(|json| Ok((json.uid, Tileset::new(json, &file)?)));
        Ok(Self {
            entity_places: number_entities(&mut levels),
            levels,
            tilesets: tilesets.collect::<Result<_>>()?,
            layers: defs.layers.into_iter().map(|layer| (layer.uid, layer)).collect(),
            entities: defs.entities.into_iter().map(|entity| (entity.uid, entity)).collect(),
            images,
            files,
            file,
        })
    }
}

fn read_json<T: DeserializeOwned>(path: &Path) -> Result<(Arc<TextFile>, T)> {
    let file = TextFile::read(path)?;
    let json = json::parse(&file.text).map_err(|problem| problem.in_file(path).help(RESAVE))?;
    Ok((file, json))
}

/// Reads the levels that are saved apart from their `project`, and gives their paths.
fn read_level_files(levels: &mut [Level], project: &Arc<TextFile>) -> Result<Vec<PathBuf>> {
    let mut apart = Vec::new();
    for level in levels.iter_mut().filter(|level| level.json.layer_instances.is_none()) {
        let Some(written) = &level.json.external_rel_path else { continue };
        let found = linked_file::find(&project.path, &written.value, "level", "LDtk");
        let cure = "copy the folder of levels that LDtk saves beside the project";
        apart.push((found.map_err(|problem| written.mark(project, problem.help(cure)))?, level));
    }
    let read = |(path, level): (PathBuf, &mut Level)| {
        (level.file, level.json) = read_json(&path)?;
        Ok(path)
    };
    // Collected twice, so that the problem is the first level's whichever thread ends first.
    apart.into_par_iter().map(read).collect::<Vec<_>>().into_iter().collect()
}

fn check_cells(levels: &[Level]) -> Result<()> {
    let mut total = 0;
    for level in levels {
        let own = level.count_cells()?;
        total += own;
        let (whole, limit) = match own > MAX_TOTAL_CELLS {
            true => ("this level", MAX_TOTAL_CELLS),
            false if total > MAX_PROJECT_CELLS => {
                ("with this level, the project", MAX_PROJECT_CELLS)
            }
            false => continue,
        };
        let problem = format!("{whole} is over the limit of {} Mi cells in all", limit >> 20);
        return Err(level.mark(Problem::new(problem).help("merge some layers, or split it")));
    }
    Ok(())
}

/// Gives each level its first object id, and returns where each entity is.
fn number_entities(levels: &mut [Level]) -> HashMap<String, (usize, u32)> {
    let (mut places, mut next) = (HashMap::new(), 1);
    for level in levels {
        level.first_object = next;
        for entity in level.layers().flat_map(|layer| &layer.entity_instances) {
            places.extend(entity.iid.clone().map(|iid| (iid, (level.number, next))));
            next += 1;
        }
    }
    places
}
