use std::collections::HashSet;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

/// Files that are recognised however their folders are spelt.
pub struct FileSet {
    /// Most files are ruled out by these, with no call to the system. They are in lower case,
    /// since some systems open a file by any spelling.
    names: HashSet<OsString>,
    paths: HashSet<PathBuf>,
}

impl FileSet {
    pub fn new<'a>(paths: impl IntoIterator<Item = &'a PathBuf>) -> Self {
        let paths: HashSet<_> = paths.into_iter().collect();
        Self {
            names: paths.iter().filter_map(|path| lower_case_name(path)).collect(),
            paths: paths.iter().filter_map(|path| path.canonicalize().ok()).collect(),
        }
    }

    pub fn contains(&self, path: &Path) -> bool {
        lower_case_name(path).is_some_and(|name| self.names.contains(&name))
            && path.canonicalize().is_ok_and(|path| self.paths.contains(&path))
    }
}

fn lower_case_name(path: &Path) -> Option<OsString> {
    path.file_name().map(OsStr::to_ascii_lowercase)
}
