//! `rcomp watch`: `rcomp build`, again after every change.

use crate::changes::Watcher;
use crate::cli::BuildArgs;
use crate::{Problems, output};

/// Builds until the process is stopped. A failed build is reported, and leaves the last good output.
pub(crate) fn run(build: &BuildArgs) -> Result<(), Problems> {
    // No change to the input could mend a bad output.
    output::check(&build.output, &[])?;
    if !build.quiet {
        eprintln!("Watching {}. Ctrl+C stops.", build.input.display());
    }
    Watcher::new(&build.input, output::paths(&build.output).into()).run(|| {
        build.run().map_err(|problems| {
            eprintln!("{problems}");
            problems.inputs
        })
    })
}
