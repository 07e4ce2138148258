//! Running one job: from its files to everything that can be known without the other jobs.

mod picture;
mod pool;

use std::path::{Path, PathBuf};

use bblit_bitmap::{Rect, Rgb};
use bblit_pack::{Content, Encoded, SheetData};
use rayon::prelude::*;

pub use self::pool::TilesetPool;
use crate::color::opacity::{Keyed, Transparent};
use crate::color::share::{Swatch, count_colors};
use crate::color::{self, Indexed, Scheme};
use crate::import::{aseprite, bdf, grid_font, outline_font, palette_file, raster};
use crate::plan::{Job, Task};
use crate::report::Finding;
use crate::source::{self, Art, Grid};
use crate::{Problem, Result, font, map};

/// What a job has made so far.
pub struct Loaded {
    pub body: Body,
    /// Pictures whose colours are yet to be decided. [`settle`] turns them into `sheets`.
    pub waiting: Vec<Keyed>,
    pub sheets: Vec<Swatch>,
    /// Bytecode, by name.
    pub scripts: Vec<(String, Vec<u8>)>,
    /// Named rectangles: one, or one for each frame.
    pub slices: Vec<(String, Vec<Rect>)>,
    pub findings: Vec<Finding>,
    /// Other files that it read.
    pub files: Vec<PathBuf>,
    pub compress: bool,
}

/// The asset that has the job's name.
pub enum Body {
    /// The job's one picture, as a plain rectangle.
    Image,
    /// The job's one picture, as cells.
    Sheet,
    /// A map, and the names of its tilesets, which are the job's pictures.
    Map(Box<map::Compiled>, Vec<String>),
    Finished(Encoded),
}

impl Loaded {
    fn new(body: Body) -> Self {
        let (waiting, sheets, scripts, slices, findings, files) = Default::default();
        Self { body, waiting, sheets, scripts, slices, findings, files, compress: false }
    }

    /// Turns its waiting pictures into sheets. A map's tilesets are reported on as one.
    fn index(&mut self, scheme: &Scheme) {
        let pictures = Vec::from_iter(&self.waiting);
        let from = if scheme.is_exact() { 0 } else { color::histogram(&pictures).len() };
        let mut any_reduced = false;
        for picture in std::mem::take(&mut self.waiting) {
            let Indexed { size, indices, transparent, palette, ordered, reduced } =
                scheme.index(picture);
            let mut data = match self.body {
                Body::Image => SheetData::image(size, indices, transparent),
                _ => SheetData::cells(size, &indices, transparent),
            };
            if reduced {
                data.mark_reduced();
                any_reduced = true;
            }
            if self.compress {
                // Now, and not when it is written, so that memory follows the size of the pack.
                data.compress();
            }
            self.sheets.push(Swatch { data, palette, ordered });
        }
        if any_reduced {
            self.findings.push(Finding::Reduced { from, to: count_colors(&self.sheets) });
        }
    }
}

/// Reads a job's files.
pub fn load(job: &Job, tick_rate: u32, compress: bool) -> Result<Loaded> {
    let path = job.path();
    let finished = |content| Loaded::new(Body::Finished(encode(content, compress)));
    let loaded = match &job.task {
        Task::Picture(spec) => picture::load(job, spec, tick_rate),
        Task::Map => tile_map(path),
        Task::Font(options, grid) => font(path, options, *grid).and_then(|mut font| {
            if options.proportional {
                font.glyphs.iter_mut().for_each(font::Glyph::close_up);
            }
            let findings = font.notes.iter().cloned().map(Finding::Note).collect();
            Ok(Loaded { findings, ..finished(Content::Font(font::encode(&font)?)) })
        }),
        Task::Palette => palette(path).map(|colors| finished(Content::Palette(colors, Vec::new()))),
        Task::Raw => source::read(path).map(|bytes| {
            let note = bytes.is_empty().then(|| Finding::Note("the file is empty".into()));
            Loaded { findings: Vec::from_iter(note), ..finished(Content::Raw(bytes)) }
        }),
    };
    loaded.map(|loaded| Loaded { compress, ..loaded }).map_err(|problem| problem.in_file(path))
}

/// Decides the colours of all the pictures of `jobs` together.
pub fn settle(jobs: &mut [&mut Loaded], rule: &color::Rule) {
    jobs.par_iter_mut().for_each(|job| job.waiting.iter_mut().for_each(Keyed::tabulate));
    let pictures: Vec<_> = jobs.iter().flat_map(|job| &job.waiting).collect();
    if !pictures.is_empty() {
        let scheme = Scheme::new(&pictures, rule);
        jobs.par_iter_mut().for_each(|job| job.index(&scheme));
    }
}

pub fn encode(content: Content, compress: bool) -> Encoded {
    if compress { content.compressed() } else { content.into() }
}

pub fn palette(path: &Path) -> Result<Vec<Rgb>> {
    let colors = palette_file::read(&source::read(path)?, &source::extension(path));
    colors.map_err(|problem| problem.in_file(path))
}

fn is_aseprite(path: &Path) -> bool {
    matches!(source::extension(path).as_str(), "ase" | "aseprite")
}

fn art(path: &Path, findings: &mut Vec<Finding>) -> Result<Art> {
    let bytes = source::read(path)?;
    if raster::is_animated_png(&bytes) {
        findings.push(Finding::Dropped("only the first picture of an animated PNG is used".into()));
    }
    let art = if is_aseprite(path) { aseprite::read(&bytes) } else { raster::read(&bytes) };
    art.map_err(|problem| problem.in_file(path))
}

fn font(path: &Path, options: &font::Options, grid: Option<Grid>) -> Result<font::Font> {
    match (grid, Task::by_extension(path)) {
        (Some(grid), _) => grid_font::read(&art(path, &mut Vec::new())?.image.cut(grid)?, options),
        (None, Some(Task::Picture(_))) => {
            Err(Problem::new("a font drawn as an image needs the size of a glyph")
                .help("add one to its `[[font]]`, such as `cell = \"8x8\"`"))
        }
        _ if source::extension(path) == "bdf" => bdf::read(&source::read(path)?, options),
        _ => outline_font::read(&source::read(path)?, options),
    }
}

fn tile_map(path: &Path) -> Result<Loaded> {
    let mut map = map::compile(path)?;
    let mut findings: Vec<_> = map.losses.drain(..).map(Finding::Dropped).collect();
    let (mut names, mut waiting) = (Vec::new(), Vec::new());
    for tileset in map.tilesets.drain(..) {
        waiting.push(Keyed::new(tileset.image, Transparent::Alpha, false, &mut findings)?);
        names.push(tileset.name);
    }
    let files = std::mem::take(&mut map.files);
    Ok(Loaded { waiting, findings, files, ..Loaded::new(Body::Map(Box::new(map), names)) })
}
