//! From a font file of any format to the font's payload.

use std::path::Path;

use bblit_bitmap::Size;
use bblit_pack::Content;

use super::{Body, Draft, Loaded};
use crate::color::opacity::Keyed;
use crate::font::{self, Font, Glyph, Inks, Options};
use crate::import::{bdf, bmfont, grid_font, outline_font, picture};
use crate::job::Task;
use crate::report::Finding;
use crate::source::{self, CLEAR, Cell, Cells, Grid, Image, Pixels};
use crate::{Problem, Result};

pub(super) fn load(
    path: &Path,
    options: &Options,
    grid: Option<Grid>,
    compress: bool,
) -> Result<Loaded> {
    let (bytes, mut findings) = (source::read(path)?, Vec::new());
    let (mut font, files) = match grid {
        None if bmfont::is_bmfont(&bytes) => bmfont::read(path, &bytes, options, &mut findings)?,
        _ => (read(path, &bytes, options, grid)?, Vec::new()),
    };
    if options.proportional {
        font.glyphs.iter_mut().for_each(Glyph::close_up);
    }
    findings.extend(font.notes.drain(..).map(Finding::Note));
    let draft = if font.colors.is_empty() {
        Draft::finished(Content::Font(font::encode(&font)?), compress)
    } else {
        let waiting = vec![take_picture(&mut font)];
        Draft { waiting, ..Draft::new(Body::Font(Box::new(font), Inks::default())) }
    };
    Ok(Loaded { drafts: vec![Draft { findings, ..draft }], files })
}

/// The glyphs' colours as the cells of a picture, which is sure to have a hole.
fn take_picture(font: &mut Font) -> Keyed {
    let mut cells = Cells::default();
    let mut start = 0;
    for size in font.glyphs.iter().map(|glyph| glyph.bounds.size()).filter(|size| !size.is_empty())
    {
        cells.list.push(Cell { start, size, pivot: None, center: None });
        start += size.area();
    }
    let mut colors = std::mem::take(&mut font.colors);
    colors.push(CLEAR);
    let size = Size::new(colors.len() as i32, 1);
    let image = Image { size, frames: 1, pixels: Pixels::Rgba(colors) };
    Keyed { image, ordered: false, cells: Some(cells) }
}

fn read(path: &Path, bytes: &[u8], options: &Options, grid: Option<Grid>) -> Result<Font> {
    match (grid, Task::by_extension(path)) {
        (Some(grid), _) => {
            grid_font::read(&picture::open(path, &mut Vec::new())?.image.cut(grid)?, options)
        }
        (None, Some(Task::Picture(_))) => {
            Err(Problem::new("a font drawn as an image needs the size of a glyph")
                .help("add one to its `[[font]]`, such as `cell = \"8x8\"`"))
        }
        _ if source::extension(path) == "bdf" => bdf::read(bytes, options),
        _ if source::extension(path) == "fnt" => {
            Err(Problem::new("this is not a BMFont").help("export it as one, or as TTF or BDF"))
        }
        _ => outline_font::read(bytes, options),
    }
}
