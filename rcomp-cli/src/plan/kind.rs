//! Telling what kind of file a source is, when the manifest does not say.

use crate::import::{adobe_swatches, ldtk, tiled};
use crate::job::{Source, Task};
use crate::{Result, source};

/// What to do with a file, if anything. Where many formats share an extension, it looks inside.
pub fn task_for(file: &Source) -> Result<Option<Task>> {
    Ok(match source::extension(&file.name).as_str() {
        "json" => tiled::is_map(&source::read(&file.path)?).then_some(Task::Map),
        "ldtk" if ldtk::is_backup(&file.name) => None,
        "ase" if source::start_of(&file.path).starts_with(adobe_swatches::SIGNATURE) => {
            Some(Task::Palette)
        }
        _ => Task::by_extension(&file.name),
    })
}

pub fn is_picture(name: &str) -> bool {
    matches!(Task::by_extension(name), Some(Task::Picture(_)))
}

/// Whether it is a picture, or may be a map.
pub fn has_colors(name: &str) -> bool {
    matches!(Task::by_extension(name), Some(Task::Picture(_) | Task::Map))
        || source::extension(name) == "json"
}
