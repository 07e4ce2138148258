//! The text of a manifest or a side file, kept so that problems can point into it.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use toml::Spanned;

use crate::{Problem, Result, source};

/// A part of a [`TextFile`].
#[derive(Clone)]
pub struct Place {
    pub file: Arc<TextFile>,
    bytes: Range<usize>,
}

impl Place {
    /// Points `problem` here.
    pub fn mark(&self, problem: Problem) -> Problem {
        let problem = problem.in_file(&self.file.path);
        if self.file.text.is_empty() {
            problem
        } else {
            problem.at(&self.file.text, self.bytes.clone())
        }
    }
}

/// The text of a file, with `\n` for every line ending.
pub struct TextFile {
    pub path: PathBuf,
    pub text: String,
}

impl TextFile {
    pub fn read(path: &Path) -> Result<Arc<Self>> {
        let bytes = source::read(path)?;
        let text = source::text(&bytes).map_err(|problem| problem.in_file(path))?;
        Ok(Self::new(path, &text))
    }

    pub fn new(path: &Path, text: &str) -> Arc<Self> {
        Arc::new(Self {
            path: path.to_owned(),
            text: text.replace("\r\n", "\n").replace('\r', "\n"),
        })
    }

    /// The place of `part`, which is a slice of its text.
    pub fn place_of(self: &Arc<Self>, part: &str) -> Place {
        let start = part.as_ptr().addr().saturating_sub(self.text.as_ptr().addr());
        self.place(start..start + part.len())
    }

    pub fn place(self: &Arc<Self>, bytes: Range<usize>) -> Place {
        Place { file: Arc::clone(self), bytes }
    }

    /// Points `problem` at a value of the manifest.
    pub fn mark<T>(self: &Arc<Self>, value: &Spanned<T>, problem: Problem) -> Problem {
        self.place(value.span()).mark(problem)
    }

    /// The folder that its paths start from.
    pub fn folder(&self) -> &Path {
        self.path.parent().filter(|parent| *parent != Path::new("")).unwrap_or(Path::new("."))
    }
}
