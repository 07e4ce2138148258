//! Finding the files of a folder.

use std::io::ErrorKind;
use std::path::Path;

use unicode_normalization::UnicodeNormalization;
use walkdir::{DirEntry, WalkDir};

use crate::Problem;
use crate::job::{Source, Task};
use crate::names::file_name;
use crate::source::is_build_folder;

/// The files under `root.join(start)`, named from `root`. Those for which `ignored` holds are left
/// out, and so is the litter of editors, Cargo and operating systems. The second list is of what
/// could not be read.
pub fn walk(
    root: &Path,
    start: &str,
    mut ignored: impl FnMut(&str) -> bool,
) -> (Vec<Source>, Vec<(String, Problem)>) {
    let top = root.join(start);
    let name_of = |path: &Path| {
        let below =
            path.strip_prefix(&top).unwrap_or(path).iter().map(|part| part.to_string_lossy());
        // macOS stores an accent apart from its letter, and keyboards type them as one.
        format!("{start}{}", below.collect::<Vec<_>>().join("/")).nfc().collect::<String>()
    };

    let (mut files, mut unreadable) = (Vec::new(), Vec::new());
    let mut entries =
        WalkDir::new(&top).min_depth(1).follow_links(true).sort_by_file_name().into_iter();
    while let Some(entry) = entries.next() {
        let path = entry.as_ref().map_or_else(|error| error.path(), |entry| Some(entry.path()));
        let path = path.unwrap_or(&top).to_owned();
        let name = name_of(&path);
        let unwanted = is_litter(&name) || ignored(&name);
        match entry {
            Ok(entry)
                if entry.file_type().is_dir()
                    && (unwanted || leads_back_up(&entry) || is_build_folder(&path)) =>
            {
                entries.skip_current_dir();
            }
            _ if unwanted => {}
            Ok(entry) if entry.file_type().is_file() => files.push(Source { name, path }),
            Ok(_) => {}
            Err(error) => unreadable.extend(obstacle(&path, &error).map(|problem| (name, problem))),
        }
    }
    (files, unreadable)
}

fn is_litter(name: &str) -> bool {
    let name = file_name(name);
    name.starts_with('.')
        || name.ends_with('~')
        || name.ends_with(".import")
        || ["__MACOSX", "Thumbs.db", "desktop.ini"]
            .iter()
            .any(|junk| name.eq_ignore_ascii_case(junk))
}

/// Whether a link points at a folder that holds it. The walker sees only loops below its root.
fn leads_back_up(entry: &DirEntry) -> bool {
    let ends =
        || Some((entry.path().parent()?.canonicalize().ok()?, entry.path().canonicalize().ok()?));
    entry.path_is_symlink() && ends().is_some_and(|(holder, target)| holder.starts_with(target))
}

/// What is wrong with an entry that could not be followed, unless it leads to nothing of use.
fn obstacle(path: &Path, error: &walkdir::Error) -> Option<Problem> {
    let error = error.io_error()?;
    let matters = match error.kind() {
        ErrorKind::NotFound => Task::by_extension(path).is_some(),
        ErrorKind::PermissionDenied => true,
        _ => !path.is_symlink(),
    };
    matters.then(|| Problem::io("read", path, error).help("mend it, or add it to `ignore`"))
}
