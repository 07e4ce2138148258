//! The paths and globs of a manifest.

use std::path::Path;

use globset::{GlobBuilder, GlobMatcher};
use unicode_normalization::UnicodeNormalization;

use crate::names::{file_name, stem};
use crate::{Problem, Result};

const WILDCARDS: [char; 4] = ['*', '?', '[', '{'];

/// A path from the manifest's folder, perhaps with wildcards.
pub struct Pattern {
    /// With `/` between its parts, however it was typed.
    pub text: String,
    glob: Option<GlobMatcher>,
}

impl Pattern {
    /// A pattern that is the name of a file under `root` means that file, brackets and all.
    pub fn new(typed: &str, root: &Path) -> Result<Self> {
        let exists = |path: &str| root.join(path).symlink_metadata().is_ok();
        let text = if exists(typed) { typed } else { typed.trim() }.replace('\\', "/");
        let parts = text.split('/').enumerate();
        let parts = parts.filter(|&(n, part)| part != "." && (n == 0 || !part.is_empty()));
        let text: String =
            parts.map(|(_, part)| part).collect::<Vec<_>>().join("/").nfc().collect();
        if !text.contains(WILDCARDS) || exists(&text) {
            return Ok(Self { text, glob: None });
        }
        let glob = GlobBuilder::new(&text).literal_separator(true).build().map_err(|error| {
            Problem::new(format!("this is not a glob: {}", error.kind()))
                .help("`*` is any part of a name, and `**` is any number of folders")
        })?;
        // Compiling panics on a glob too large for its engine.
        if text.len() > 1024 || text.matches('{').count() > 32 {
            return Err(
                Problem::new("the glob is too long").help("write it as a list of short ones")
            );
        }
        Ok(Self { text, glob: Some(glob.compile_matcher()) })
    }

    pub fn is_glob(&self) -> bool {
        self.glob.is_some()
    }

    /// An extension means the same in any letter case, so `*.png` matches `A.PNG`.
    pub fn matches(&self, name: &str) -> bool {
        let Some(glob) = &self.glob else { return self.text == name };
        let (stem, extension) = name.split_at(stem(name).len());
        glob.is_match(name)
            || (extension.contains(char::is_uppercase)
                && glob.is_match(stem.to_owned() + &extension.to_lowercase()))
    }

    /// As [`matches`](Self::matches), but a glob with no `/` applies in every folder, as in Git.
    pub fn ignores(&self, name: &str) -> bool {
        let anywhere = self.is_glob() && !self.text.contains('/');
        self.matches(if anywhere { file_name(name) } else { name })
    }

    /// The folder that holds every match of a glob, with its last `/`.
    pub fn base(&self) -> &str {
        let plain = self.text.split(WILDCARDS).next().unwrap_or_default();
        &plain[..plain.rfind('/').map_or(0, |slash| slash + 1)]
    }

    /// Whether its matches lie outside the manifest's folder.
    pub fn leaves_root(&self) -> bool {
        self.text.starts_with("../") || Path::new(&self.text).has_root()
    }
}
