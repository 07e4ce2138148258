//! From a font file of any format to the font's payload.

use std::path::Path;

use bblit_pack::Content;

use super::{Draft, Loaded};
use crate::font::{self, Font, Glyph, Options};
use crate::import::{bdf, grid_font, outline_font, picture};
use crate::job::Task;
use crate::report::Finding;
use crate::source::{self, Grid};
use crate::{Problem, Result};

pub(super) fn load(
    path: &Path,
    options: &Options,
    grid: Option<Grid>,
    compress: bool,
) -> Result<Loaded> {
    let mut font = read(path, options, grid)?;
    if options.proportional {
        font.glyphs.iter_mut().for_each(Glyph::close_up);
    }
    let draft = Draft::finished(Content::Font(font::encode(&font)?), compress);
    Ok(Draft { findings: font.notes.into_iter().map(Finding::Note).collect(), ..draft }.into())
}

fn read(path: &Path, options: &Options, grid: Option<Grid>) -> Result<Font> {
    match (grid, Task::by_extension(path)) {
        (Some(grid), _) => {
            grid_font::read(&picture::open(path, &mut Vec::new())?.image.cut(grid)?, options)
        }
        (None, Some(Task::Picture(_))) => {
            Err(Problem::new("a font drawn as an image needs the size of a glyph")
                .help("add one to its `[[font]]`, such as `cell = \"8x8\"`"))
        }
        _ if source::extension(path) == "bdf" => bdf::read(&source::read(path)?, options),
        _ => outline_font::read(&source::read(path)?, options),
    }
}
