//! What to build: the jobs that a folder, an `rcomp.toml` or a `Resources.r` comes to.

mod folder;
mod kind;
mod manifest;
mod pattern;
mod resources_r;
mod rules;
mod schema;
mod sound;
mod syntax;

use std::num::NonZeroU16;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::job::{Group, Job, Source};
use crate::source::{self, FileSet, TextFile};
use crate::{Problem, Problems};

/// The manifest's name, when the input is a folder.
const MANIFEST: &str = "rcomp.toml";

/// Every asset to build, in id order, and what is known before any is decoded.
#[derive(Default)]
pub struct Plan {
    pub jobs: Vec<Job>,
    pub groups: Vec<Group>,
    pub tick_rate: Option<NonZeroU16>,
    pub compress: bool,
    pub used_tiles_only: bool,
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
