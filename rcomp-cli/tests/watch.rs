//! `rcomp watch`, as a user runs it.
#![cfg(feature = "cli")]

use std::fs::{self, File};
use std::path::Path;
use std::process::{Child, Command};
use std::thread::sleep;
use std::time::{Duration, Instant};

/// A process that ends with the test, even a failed one.
struct Owned(Child);

impl Drop for Owned {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Watches `assets` in `folder`, and writes `out.bin` and `log` there.
fn watch(folder: &Path) -> Owned {
    let mut watch = Command::new(env!("CARGO_BIN_EXE_rcomp"));
    watch.args(["watch", "assets", "-o", "out.bin"]).current_dir(folder);
    Owned(watch.stderr(File::create(folder.join("log")).unwrap()).spawn().unwrap())
}

/// The limit is generous, as it is there only to end a failed test.
#[track_caller]
fn until(is_true: impl Fn() -> bool) {
    let started = Instant::now();
    while !is_true() {
        assert!(started.elapsed().as_secs() < 60, "gave up waiting");
        sleep(Duration::from_millis(10));
    }
}

#[test]
fn it_rebuilds_on_each_change_and_carries_on_after_an_error() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    let has = |name, text| {
        String::from_utf8_lossy(&fs::read(path(name)).unwrap_or_default()).contains(text)
    };
    fs::create_dir(path("assets")).unwrap();
    fs::write(path("assets/rcomp.toml"), "[[raw]]\nfiles = 'beep.wav'").unwrap();
    fs::write(path("assets/beep.wav"), "first").unwrap();
    let _watch = watch(folder.path());
    until(|| has("out.bin", "first"));

    fs::write(path("assets/broken.png"), "half a file").unwrap();
    until(|| has("log", "broken.png"));
    fs::write(path("assets/beep.wav"), "second").unwrap();
    assert!(has("out.bin", "first"));

    fs::remove_file(path("assets/broken.png")).unwrap();
    until(|| has("out.bin", "second"));
}

#[test]
fn it_rebuilds_when_a_missing_tileset_appears_elsewhere_or_an_output_goes() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    fs::create_dir(path("assets")).unwrap();
    let map = "<map width='1' height='1' tilewidth='8' tileheight='8'>
        <tileset firstgid='1' source='../art/tiles.tsx'/></map>";
    fs::write(path("assets/level.tmx"), map).unwrap();
    let _watch = watch(folder.path());
    until(|| fs::read_to_string(path("log")).unwrap().contains("does not exist"));

    fs::create_dir(path("art")).unwrap();
    fs::write(path("art/tiles.tsx"), "<tileset/>").unwrap();
    let is_built = || path("out.bin").exists() && path("out.rs").exists();
    until(is_built);
    for output in ["out.bin", "out.rs"] {
        fs::remove_file(path(output)).unwrap();
        until(is_built);
    }
}
