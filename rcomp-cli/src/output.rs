//! Replacing the output files whole, or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use bblit_pack::{Error, Pack};
use rayon::prelude::*;

use crate::job::Task;
use crate::link::constants;
use crate::source::FileSet;
use crate::{Problem, Result, source};

/// The pack's file and the constants' file.
pub fn paths(pack: &Path) -> [PathBuf; 2] {
    [pack.to_owned(), pack.with_extension("rs")]
}

/// Checks that writing the pack to `path` would destroy nobody's work, such as its `sources`.
pub fn check(path: &Path, sources: &[PathBuf]) -> Result<()> {
    let [pack, code] = paths(path);
    let refuse = |path: &Path, why: &str| {
        let problem = Problem::new(format!("cannot write {}: {why}", path.display()));
        Err(problem.in_file(path).help("give another name after -o, such as Resources.bin"))
    };
    let extension = source::extension(&pack);
    if extension == "rs" {
        return refuse(&pack, "that is where the constants go");
    }
    if pack.to_string_lossy().ends_with(std::path::is_separator) {
        return refuse(&pack, "that is a folder's name");
    }
    if let Some(folder) =
        pack.parent().filter(|folder| *folder != Path::new("") && !folder.is_dir())
    {
        let problem = Problem::new(format!(
            "cannot write {}: there is no folder {}",
            pack.display(),
            folder.display()
        ));
        return Err(problem.in_file(&pack).help("make the folder first"));
    }
    if let Some(odd) = [&pack, &code].into_iter().find(|path| path.exists() && !path.is_file()) {
        return refuse(odd, "it is not a plain file");
    }
    let looks_like_source = Task::by_extension(&pack).is_some()
        || ["toml", "r", "json", "tsx", "xml", "atlas"].contains(&&*extension);
    // Through a link, the file that is replaced has another name.
    let replaced = FileSet::new(&[pack.clone(), pack.canonicalize().unwrap_or_default()]);
    if looks_like_source && holds_no_pack(&pack)
        || sources.iter().any(|path| replaced.contains(path))
    {
        return refuse(&pack, "that would replace a source file");
    }
    if start_of(&code).is_some_and(|start| !start.starts_with(constants::MARK.as_bytes())) {
        return refuse(&code, "that would replace a Rust file that rcomp did not write");
    }
    Ok(())
}

/// Those of the files at `paths` that an earlier build may have written. Any other is listed like
/// the rest of its folder, so that a build which would read it can refuse to replace it.
#[cfg(feature = "cli")]
pub fn earlier(path: &Path) -> Vec<PathBuf> {
    let [pack, code] = paths(path);
    if holds_no_pack(&pack) { vec![code] } else { vec![pack, code] }
}

/// Whether there is a file at `path`, with something other than a pack in it.
fn holds_no_pack(path: &Path) -> bool {
    start_of(path).is_some_and(|start| matches!(Pack::open(start), Err(Error::NotAPack)))
}

/// The first bytes of a file, if it has any.
fn start_of(path: &Path) -> Option<Vec<u8>> {
    Some(source::start_of(path)).filter(|start| !start.is_empty())
}

/// Writes a pack and its constants.
pub fn write(path: &Path, pack: &[u8], code: &str, sources: &[PathBuf]) -> Result<()> {
    check(path, sources)?;
    let [pack_path, code_path] = paths(path);
    replace(&[(&pack_path, pack), (&code_path, code.as_bytes())])
}

/// Writes a web page.
#[cfg(feature = "cli")]
pub fn write_page(path: &Path, page: &str) -> Result<()> {
    let is_page =
        |start: Vec<u8>| start.starts_with(b"<") || source::extension(path).starts_with("htm");
    if path.exists() && !(path.is_file() && start_of(path).is_none_or(is_page)) {
        let problem = Problem::new("the page would replace something that is not a page");
        return Err(problem.in_file(path).help("give another name after -o, such as page.html"));
    }
    replace(&[(path, page.as_bytes())])
}

/// Gives each file its new contents. None is touched until all are safely on the disk, and one
/// that would not change is left alone, so that nothing downstream rebuilds.
fn replace(files: &[(&Path, &[u8])]) -> Result<()> {
    let stage = |path: &Path, bytes: &[u8]| {
        // Through a link, and not over it.
        let mut file = AtomicWriteFile::open(path.canonicalize().as_deref().unwrap_or(path))?;
        file.write_all(bytes).and_then(|()| file.sync_data()).map(|()| file)
    };
    let failed = |path: &Path, error: io::Error| Problem::io("write", path, &error);
    // Side by side, the files share their waits for the disk.
    let changed = files.par_iter().filter(|(path, bytes)| !holds(path, bytes));
    let staged =
        changed.map(|&(path, bytes)| Ok((path, stage(path, bytes).map_err(|e| failed(path, e))?)));
    let staged: Vec<_> = staged.collect::<Result<_>>()?;
    staged.into_par_iter().try_for_each(|(path, file)| file.commit().map_err(|e| failed(path, e)))
}

fn holds(path: &Path, bytes: &[u8]) -> bool {
    let is_as_long = path.metadata().is_ok_and(|file| file.len() == bytes.len() as u64);
    is_as_long && fs::read(path).is_ok_and(|old| old == bytes)
}
