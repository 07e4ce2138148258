//! Finding a file that a map names.

use std::path::{Path, PathBuf};

use crate::{Problem, Result, source};

/// The file that `holder` names as `written`. `what` and `editor` word the problem if it is missing.
pub fn find(holder: &Path, written: &str, what: &str, editor: &str) -> Result<PathBuf> {
    let path = holder.parent().unwrap_or(Path::new("")).join(written.replace('\\', "/"));
    if path.is_file() {
        return Ok(path);
    }
    let is_absolute = written.starts_with(['/', '\\', '~']) || written.contains(':');
    let cause = if is_absolute || written.starts_with("../../../") {
        "is not on this computer; it may be in its author's own folders"
    } else {
        "does not exist"
    };
    let cure = format!("copy that file into the asset folder, and point {editor} at the copy");
    let problem = Problem::new(format!("the {what} file `{written}` {cause}"));
    Err(problem.help(source::cure_for_missing(&path, &cure)).depends_on(path))
}
