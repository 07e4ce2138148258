//! Noticing that source files have changed.
//!
//! It polls. That needs no dependency in a game's build script, and works alike for editors that replace files,
//! folders that come and go, and mounts that send no events.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::{Duration, Instant, SystemTime};

use walkdir::WalkDir;

use crate::source::is_build_folder;

const POLL: Duration = Duration::from_millis(100);
/// How long files must stay the same before they are read: editors save in several writes.
const SETTLE: Duration = Duration::from_millis(25);

/// Each file's modification time and length.
type Stamps = BTreeMap<PathBuf, (SystemTime, u64)>;

/// The files and folders that a build read, whether it succeeded or failed.
type Inputs = Result<Vec<PathBuf>, Vec<PathBuf>>;

/// Remembers what a build read, and as of when.
pub(crate) struct Watcher {
    roots: BTreeSet<PathBuf>,
    outputs: Vec<PathBuf>,
    seen: Stamps,
    /// Whether the last build succeeded, and so left the outputs there.
    has_written: bool,
}

impl Watcher {
    /// Watches `input`. Writing one of `outputs` is no change, even inside a watched folder, but deleting it is.
    pub fn new(input: &Path, outputs: Vec<PathBuf>) -> Self {
        Self { roots: [input.to_owned()].into(), outputs, seen: Stamps::new(), has_written: false }
    }

    /// Runs `build` now and after every change, for good.
    pub fn run(mut self, mut build: impl FnMut() -> Inputs) -> ! {
        loop {
            self.build(&mut build);
            self.wait();
        }
    }

    fn build(&mut self, build: impl FnOnce() -> Inputs) {
        // Stamps are taken first, so that a save during the build brings another. A file that only the build
        // reveals has no earlier stamp, and is trusted if it is older than the build.
        let started = SystemTime::now();
        self.seen = self.scan();
        let inputs = build();
        self.has_written = inputs.is_ok();
        let (Ok(inputs) | Err(inputs)) = inputs;
        self.roots.extend(inputs);
        for (path, stamp) in
            self.scan().into_iter().filter(|(_, (modified, _))| *modified < started)
        {
            self.seen.entry(path).or_insert(stamp);
        }
    }

    fn wait(&self) {
        let mut last = loop {
            let started = Instant::now();
            let now = self.scan();
            if now != self.seen || self.has_lost_output() {
                break now;
            }
            // A huge folder is polled less often, which holds the cost to a tenth of a core.
            sleep(POLL.max(started.elapsed() * 9));
        };
        loop {
            sleep(SETTLE);
            let now = self.scan();
            if now == last {
                return;
            }
            last = now;
        }
    }

    fn scan(&self) -> Stamps {
        let mut stamps = Stamps::new();
        // A folder sorts ahead of its files, so they are not looked at twice.
        for root in &self.roots {
            if stamps.contains_key(root) {
                continue;
            }
            let entries = WalkDir::new(root).follow_links(true).into_iter();
            let visible = entries.filter_entry(|e| {
                let is_hidden = e.file_name().as_encoded_bytes().starts_with(b".");
                e.depth() == 0
                    || !(is_hidden || e.file_type().is_dir() && is_build_folder(e.path()))
            });
            for entry in visible
                .flatten()
                .filter(|entry| entry.file_type().is_file() && !self.is_output(entry.path()))
            {
                if let Some(stamp) =
                    entry.metadata().ok().and_then(|file| Some((file.modified().ok()?, file.len())))
                {
                    stamps.insert(entry.into_path(), stamp);
                }
            }
        }
        stamps
    }

    fn has_lost_output(&self) -> bool {
        self.has_written && !self.outputs.iter().all(|output| output.exists())
    }

    fn is_output(&self, path: &Path) -> bool {
        let same = |output: &PathBuf| fs::canonicalize(output).ok() == fs::canonicalize(path).ok();
        self.outputs.iter().any(|output| output.file_name() == path.file_name() && same(output))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn has_changed(watcher: &Watcher) -> bool {
        watcher.scan() != watcher.seen
    }

    #[test]
    fn files_that_come_change_or_go_are_changes() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("deep/a.png");
        let mut watcher = Watcher::new(folder.path(), Vec::new());
        let steps: [&dyn Fn() -> std::io::Result<()>; 3] = [
            &|| fs::create_dir(folder.path().join("deep")).and_then(|()| fs::write(&file, "1")),
            &|| fs::write(&file, "22"),
            &|| fs::remove_file(&file),
        ];
        for step in steps {
            watcher.build(|| Ok(Vec::new()));
            assert!(!has_changed(&watcher));
            step().unwrap();
            assert!(has_changed(&watcher));
        }
    }

    #[test]
    fn outputs_and_hidden_files_are_not() {
        let folder = tempfile::tempdir().unwrap();
        let mut watcher = Watcher::new(folder.path(), vec![folder.path().join("./out.bin")]);
        watcher.build(|| Ok(Vec::new()));
        fs::write(folder.path().join("out.bin"), "pack").unwrap();
        fs::write(folder.path().join(".a.png.swp"), "editor").unwrap();
        assert!(!has_changed(&watcher));
    }

    #[test]
    fn a_save_during_the_build_is_not_missed() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("a.png");
        fs::write(&file, "1").unwrap();
        let mut watcher = Watcher::new(folder.path(), Vec::new());
        watcher.build(|| {
            fs::write(&file, "22").unwrap();
            Ok(vec![file.clone()])
        });
        assert!(has_changed(&watcher));
    }

    #[test]
    fn files_that_the_build_read_elsewhere_are_watched_too() {
        let (assets, elsewhere) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        let tileset = elsewhere.path().join("tiles.tsx");
        fs::write(&tileset, "1").unwrap();
        let mut watcher = Watcher::new(assets.path(), Vec::new());
        watcher.build(|| Ok(vec![tileset.clone()]));
        assert!(!has_changed(&watcher));
        fs::write(&tileset, "22").unwrap();
        assert!(has_changed(&watcher));
    }
}
