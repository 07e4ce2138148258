//! LDtk projects, from version 0.5 on: a map for each level.
//!
//! LDtk places tiles freely: several in a cell, off the grid, and see-through. A game draws one
//! opaque tile in each cell of a layer, which is what is fast on a microcontroller. So whatever
//! falls in a cell is painted into one picture here, and levels share the pictures that are equal.
//!
//! The JSON is read with structs of our own, since each of the crates for it follows one version
//! of the schema and refuses files that lack a key of that version.

mod background;
mod entities;
mod grid;
mod images;
mod int_grid;
mod level;
mod paint;
mod project;
mod schema;
mod sheets;
#[cfg(test)]
mod tests;
mod tile_layer;
mod tiles;
mod tileset;
mod worlds;

use std::path::Path;

use rayon::prelude::*;

use self::project::Project;
use self::sheets::Sheets;
use crate::Result;
use crate::source::map::World;

/// Reads the project at `path`, with the levels and images that it names.
pub fn read(path: &Path) -> Result<World> {
    let project = Project::read(path)?;
    let (mut maps, mut sheets) = (Vec::new(), Sheets::default());
    // A few at a time, since each level has its own copy of its pictures until they are shared.
    for levels in project.levels.chunks(4 * rayon::current_num_threads()) {
        let painted: Vec<_> = levels.par_iter().map(|level| level::read(&project, level)).collect();
        for (level, painted) in levels.iter().zip(painted) {
            maps.push(sheets.add(painted?).map_err(|problem| level.mark(problem))?);
        }
    }
    let tileset_groups = sheets.finish(|path| project.images.palette(path));
    Ok(World { maps, tileset_groups, files: project.files })
}

/// Whether a file, named from the input folder, is one of the copies that LDtk keeps of a project.
/// The paths in those lead nowhere.
pub fn is_backup(name: &str) -> bool {
    let name = name.to_lowercase();
    let mut folders = name.rsplit('/').skip(1).take(2);
    name.ends_with(".backup.ldtk") || folders.any(|folder| folder == "backups")
}
