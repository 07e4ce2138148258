//! The game that `rcomp new` writes has this package's art, so it compiles and runs its test here.

use std::fs;
use std::path::Path;

#[rustfmt::skip]
#[expect(dead_code, reason = "its `main` would open a window")]
#[path = "../../../rcomp-cli/template/src/main.rs"]
mod template;

#[test]
fn a_new_game_has_the_art_that_the_tutorial_is_tested_with() {
    for file in fs::read_dir("assets").unwrap() {
        let ours = file.unwrap().path();
        let theirs = Path::new("../../rcomp-cli/template").join(&ours);
        assert!(fs::read(&ours).unwrap() == fs::read(theirs).unwrap(), "{}", ours.display());
    }
}

#[test]
fn a_new_game_has_the_lints_that_keep_replays_the_same() {
    let lints = include_str!("../../../rcomp-cli/template/clippy.toml");
    assert_eq!(lints, include_str!("../../../clippy.toml"));
}
