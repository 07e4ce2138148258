//! Telling what kind of file a source is, when the manifest does not say.

use crate::import::{adobe_swatches, atlas, bmfont, ldtk, tiled};
use crate::job::{Source, Task};
use crate::{Result, source};

/// What to do with a file, if anything. Where many formats share an extension, it looks inside.
pub fn task_for(file: &Source) -> Result<Option<Task>> {
    let extension = source::extension(&file.name);
    let font = || Task::Font(Default::default(), None);
    Ok(match extension.as_str() {
        "json" | "xml" | "atlas" => {
            let bytes = source::read(&file.path)?;
            if atlas::is_atlas(&source::lossy_text(&bytes)) {
                Some(Task::Atlas(Box::default()))
            } else if extension == "xml" {
                bmfont::is_complete(&file.path, &bytes).then(font)
            } else {
                (extension == "json" && tiled::is_map(&bytes)).then_some(Task::Map)
            }
        }
        "fnt" => bmfont::is_bmfont(&source::read(&file.path)?).then(font),
        "ldtk" if ldtk::is_backup(&file.name) => None,
        "ase" if source::start_of(&file.path).starts_with(adobe_swatches::SIGNATURE) => {
            Some(Task::Palette)
        }
        _ => Task::by_extension(&file.name),
    })
}

pub fn is_picture(file: &Source) -> bool {
    matches!(Task::by_extension(&file.name), Some(Task::Picture(_)))
}

pub fn is_atlas(file: &Source) -> bool {
    matches!(task_for(file), Ok(Some(Task::Atlas(_))))
}

pub fn is_font(file: &Source) -> bool {
    matches!(task_for(file), Ok(Some(Task::Font(..))))
}

/// Whether it may draw in colours of the pack's palettes.
pub fn has_colors(file: &Source) -> bool {
    matches!(Task::by_extension(&file.name), Some(Task::Picture(_) | Task::Map))
        || ["json", "xml", "atlas", "fnt"].contains(&source::extension(&file.name).as_str())
}
