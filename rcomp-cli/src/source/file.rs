//! Reading files, and finding the ones that were meant.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::{Problem, Result};

/// Reads a whole file.
///
/// # Errors
/// If it cannot be read, is not a plain file, is larger than any pack, or is a Git LFS pointer.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    let unreadable = |error| Problem::io("read", path, &error);
    let missing = |error| unreadable(error).help(cure_for_missing(path, "check the path"));
    let metadata = fs::metadata(path).map_err(missing)?;
    if !metadata.is_file() {
        return Err(Problem::new(format!("{} is not a file", path.display())).in_file(path));
    }
    if metadata.len() > u32::MAX.into() {
        return Err(Problem::new("the file is over the limit of 4 GiB").in_file(path));
    }
    let bytes = fs::read(path).map_err(unreadable)?;
    if bytes.starts_with(b"version https://git-lfs") {
        let problem = Problem::new("this is a Git LFS pointer, and not the file itself");
        return Err(problem.in_file(path).help("run `git lfs pull`"));
    }
    Ok(bytes)
}

/// Decodes text as UTF-8, or as its byte order mark says.
///
/// # Errors
/// If it is in some other encoding.
pub fn text(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    match text.find(char::REPLACEMENT_CHARACTER).filter(|_| malformed) {
        None => Ok(text),
        Some(at) => {
            Err(Problem::new("the text is not UTF-8").at(&text, at..at).help("save it as UTF-8"))
        }
    }
}

/// Decodes as [`text`] does, with a replacement character for each byte that is not text.
pub fn lossy_text(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// The first bytes of a file. One that cannot be read has none.
pub fn start_of(path: &Path) -> Vec<u8> {
    let mut start = Vec::new();
    _ = File::open(path).and_then(|file| file.take(128).read_to_end(&mut start));
    start
}

/// The file that is there, if `path` is not and differs from it only in letter case. Such a path
/// works on Windows and macOS, and so goes unnoticed there.
pub fn near_match(path: &Path) -> Option<PathBuf> {
    let mut found = PathBuf::new();
    for part in path {
        if found.join(part).exists() {
            found.push(part);
            continue;
        }
        let wanted = part.to_string_lossy().to_lowercase();
        let entries = Path::new(".").join(&found).read_dir().ok()?.flatten();
        let names = entries.map(|entry| entry.file_name());
        found.push(names.filter(|name| name.to_string_lossy().to_lowercase() == wanted).min()?);
    }
    (found != path).then_some(found)
}

/// The cure for a missing file: its near match, or else the `usual` one.
pub fn cure_for_missing(path: &Path, usual: &str) -> String {
    near_match(path).map_or(usual.to_owned(), |near| {
        format!("letter case matters; the file is {}", near.display())
    })
}

/// Whether `path` is where Cargo builds, and so holds no sources.
pub fn is_build_folder(path: &Path) -> bool {
    let is_target = path.ends_with("target") && path.with_file_name("Cargo.toml").is_file();
    is_target || path.join("CACHEDIR.TAG").is_file()
}

/// The extension of a path in lower case, or nothing.
pub fn extension(path: impl AsRef<Path>) -> String {
    path.as_ref().extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
