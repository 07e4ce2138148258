//! The first program stays short, and takes the flags of every game.

use std::path::Path;
use std::process::Command;

fn last_frame(flags: &[&str]) -> Vec<u8> {
    let picture = Path::new(env!("CARGO_TARGET_TMPDIR")).join("hello.png");
    let mut hello = Command::new(env!("CARGO_BIN_EXE_hello"));
    hello.args(["--headless", "--frames", "60", "--record"]).arg(&picture).args(flags);
    assert!(hello.status().unwrap().success());
    std::fs::read(picture).unwrap()
}

#[test]
fn the_same_input_gives_the_same_bytes() {
    let walked = last_frame(&["--input", "tests/walk.input"]);
    assert!(walked == last_frame(&["--input", "tests/walk.input"]));
    assert!(walked != last_frame(&[]));
}

#[test]
fn it_is_at_most_fifteen_lines() {
    assert!(include_str!("../src/main.rs").lines().filter(|line| !line.is_empty()).count() <= 15);
}
