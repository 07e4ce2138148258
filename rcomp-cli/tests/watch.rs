//! `rcomp watch`, as a user runs it.
#![cfg(feature = "cli")]

use std::fs::{self, File};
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
    fs::write(path("assets/beep.wav"), "first").unwrap();
    let mut watch = Command::new(env!("CARGO_BIN_EXE_rcomp"));
    watch.args(["watch", "assets", "-o", "out.bin"]).current_dir(&folder);
    let _watch = Owned(watch.stderr(File::create(path("log")).unwrap()).spawn().unwrap());
    until(|| has("out.bin", "first"));

    fs::write(path("assets/broken.png"), "half a file").unwrap();
    until(|| has("log", "broken.png"));
    fs::write(path("assets/beep.wav"), "second").unwrap();
    assert!(has("out.bin", "first"));

    fs::remove_file(path("assets/broken.png")).unwrap();
    until(|| has("out.bin", "second"));
}
