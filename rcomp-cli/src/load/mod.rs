//! Running one job: from its files to everything that can be known without the other jobs.

mod animation;
mod atlas;
mod draft;
mod font;
mod map;
mod picture;
mod pool;
mod regions;
mod sheet;
mod slices;
mod sound;

use std::path::PathBuf;

use bblit_pack::Content;

pub use self::draft::{Body, Draft, decide_colors, encode};
pub use self::map::{MapContext, MapDraft};
pub use self::pool::TilesetPool;
use crate::import::palette_file;
use crate::job::{Job, Task};
use crate::report::Finding;
use crate::{Result, source};

/// What a job has made.
pub struct Loaded {
    /// Most files hold one asset.
    pub drafts: Vec<Draft>,
    /// The other files that it read. An image among them is no asset of its own, unless the
    /// manifest names it.
    pub files: Vec<PathBuf>,
}

impl From<Draft> for Loaded {
    fn from(draft: Draft) -> Self {
        Self { drafts: vec![draft], files: Vec::new() }
    }
}

/// Reads a job's files.
pub fn load(job: &Job, tick_rate: u32, compress: bool, maps: &MapContext) -> Result<Loaded> {
    let path = job.path();
    let loaded = match &job.task {
        Task::Picture(spec) => picture::load(job, spec, tick_rate).map(Loaded::from),
        Task::Map => map::load(path, maps),
        Task::Atlas(spec) => atlas::load(job, spec, tick_rate),
        Task::Font(options, grid) => font::load(path, options, *grid, compress),
        Task::Palette => palette_file::open(path)
            .map(|colors| Draft::finished(Content::Palette(colors, Vec::new()), compress).into()),
        Task::Sound(options) => sound::sound(path, options),
        Task::Music { volume } => sound::music(path, *volume),
        Task::Raw => source::read(path).map(|bytes| raw(bytes, compress).into()),
    };
    let mut loaded = loaded.map_err(|problem| problem.in_file(path))?;
    loaded.drafts.iter_mut().for_each(|draft| draft.compress = compress);
    Ok(loaded)
}

fn raw(bytes: Vec<u8>, compress: bool) -> Draft {
    let note = bytes.is_empty().then(|| Finding::Note("the file is empty".into()));
    Draft { findings: Vec::from_iter(note), ..Draft::finished(Content::Raw(bytes), compress) }
}
