//! What to build: the jobs that a folder, an `rcomp.toml` or a `Resources.r` comes to.

mod folder;
mod manifest;
mod names;
mod pattern;
mod resources_r;
mod rules;
mod schema;
mod syntax;
mod text_file;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bblit_pack::script::Op;

use self::folder::FileSet;
pub use self::names::{split_size, stem};
use self::text_file::{Place, TextFile};
use crate::color::opacity::Transparent;
use crate::source::{self, Grid};
use crate::{Problem, Problems, color, font};

/// The manifest's name, when the input is a folder.
const MANIFEST: &str = "rcomp.toml";

/// Every asset to build, in id order, and what is known before any is decoded.
#[derive(Default)]
pub struct Plan {
    pub jobs: Vec<Job>,
    pub groups: Vec<Group>,
    pub tick_rate: Option<u32>,
    pub compress: bool,
    /// The files that are of no known kind.
    pub skipped: Vec<Source>,
    pub notes: Vec<String>,
    /// The files and folders that the plan depends on.
    pub inputs: Vec<PathBuf>,
    /// The manifest's `ignore`, or `None` where the input has no such thing.
    pub ignore: Option<Vec<String>>,
    pub problems: Vec<Problem>,
    /// The names of the files that cannot be built.
    pub failed: Vec<String>,
}

/// A file, and its path from the input folder.
#[derive(Clone, Debug)]
pub struct Source {
    pub name: String,
    pub path: PathBuf,
}

/// One asset, with the scripts and tilesets that come of it.
pub struct Job {
    /// The name of the asset.
    pub name: String,
    /// One file, or several loose frames.
    pub sources: Vec<Source>,
    pub task: Task,
    /// Its constant, if that is not to be made from its name.
    pub symbol: Option<String>,
    pub compress: Option<bool>,
    /// Its place in [`Plan::groups`].
    pub group: Option<usize>,
    /// The line that asked for it.
    pub place: Option<Place>,
}

impl Job {
    fn new(source: Source, task: Task) -> Self {
        let name = source.name.clone();
        Self {
            name,
            sources: vec![source],
            task,
            symbol: None,
            compress: None,
            group: None,
            place: None,
        }
    }

    pub fn path(&self) -> &Path {
        &self.sources[0].path
    }
}

/// How a file is read.
pub enum Task {
    Picture(Box<PictureSpec>),
    Font(font::Options, Option<Grid>),
    Map,
    Palette,
    Raw,
}

impl Task {
    /// What a file is taken for when nothing but its name says. JSON is left to the caller.
    pub fn by_extension(name: impl AsRef<Path>) -> Option<Self> {
        Some(match source::extension(name).as_str() {
            "png" | "bmp" | "gif" | "jpg" | "jpeg" | "ase" | "aseprite" => {
                Self::Picture(Box::default())
            }
            "ttf" | "otf" | "bdf" => Self::Font(font::Options::default(), None),
            "tmx" | "tmj" => Self::Map,
            "gpl" | "hex" | "act" | "pal" => Self::Palette,
            "wav" | "ogg" | "mp3" | "xm" | "mod" => Self::Raw,
            _ => return None,
        })
    }
}

/// How a picture becomes an image or a sheet.
#[derive(Clone, Default)]
pub struct PictureSpec {
    pub layout: Layout,
    pub transparent: Transparent,
    pub dither_alpha: bool,
    /// The slice whose place becomes the hitbox in each script.
    pub hitbox: Option<(String, Place)>,
    pub scripts: Vec<WrittenScript>,
}

/// Where a picture's cells come from.
#[derive(Clone, Default)]
pub enum Layout {
    /// From its frames, or from a size at the end of its name.
    #[default]
    Guess,
    /// A still picture has none.
    Whole,
    Grid(Grid, Place),
    /// Each source is one, to be shown for this many ticks.
    Frames(u16),
}

/// An animation written in the manifest.
#[derive(Clone)]
pub struct WrittenScript {
    pub name: String,
    pub ops: Vec<Op>,
    pub place: Place,
}

/// Images whose colours are decided together.
#[derive(Default)]
pub struct Group {
    pub rule: color::Rule,
    /// It takes every image that no other group names.
    pub is_default: bool,
    pub place: Option<Place>,
}

impl Group {
    /// Whether the colours that one member gets depend on the others.
    pub fn is_joint(&self) -> bool {
        let color::Rule { colors, fixed, keep_order, .. } = &self.rule;
        colors.is_some() || !(self.is_default || fixed.is_some() || *keep_order)
    }
}

impl Plan {
    /// Reads `input`. What goes wrong is in `problems`, so that the rest can still be checked.
    pub fn new(input: &Path, outputs: &[PathBuf]) -> Self {
        let mut plan = Self { inputs: vec![input.to_owned()], ..Self::default() };
        if let Err(problem) = plan.read(input, outputs) {
            plan.problems.push(problem);
        }
        plan
    }

    fn read(&mut self, input: &Path, outputs: &[PathBuf]) -> crate::Result<()> {
        let metadata = input.metadata().map_err(|error| Problem::io("read", input, &error))?;
        if metadata.is_dir() {
            let path = input.join(MANIFEST);
            let file = if path.symlink_metadata().is_ok() {
                self.inputs.push(path.clone());
                TextFile::read(&path)?
            } else {
                Arc::new(TextFile { path, text: String::new() })
            };
            return manifest::read(self, &file, outputs);
        }
        match source::extension(input).as_str() {
            "toml" => manifest::read(self, &TextFile::read(input)?, outputs),
            "r" => {
                resources_r::read(self, &TextFile::read(input)?);
                Ok(())
            }
            _ => Err(Problem::new("the input is not a folder, an rcomp.toml or a Resources.r")
                .in_file(input)
                .help("give the folder that holds this file")),
        }
    }

    pub fn group_of(&self, job: &Job) -> &Group {
        &self.groups[job.group.expect("the default group has been applied")]
    }

    /// The names of the skipped files, but for those that some map or list turned out to need.
    pub fn unread(&self) -> Vec<String> {
        let inputs = FileSet::new(&self.inputs);
        let unread = self.skipped.iter().filter(|file| !inputs.contains(&file.path));
        unread.map(|file| file.name.clone()).collect()
    }

    /// The end of a build that met `list`.
    pub fn give_up(self, list: Vec<Problem>) -> Problems {
        let failed = self.failed;
        let ignore = self.ignore.filter(|_| !failed.is_empty()).map(|old| [old, failed].concat());
        Problems { list, inputs: self.inputs, ignore: ignore.unwrap_or_default() }
    }
}
