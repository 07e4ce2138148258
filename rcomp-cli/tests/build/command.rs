//! The `rcomp` binary, against its contract.

use std::fs;
use std::process::Command;

use bblit_pack::{Content, Writer};
use serde_json::{Value, json};

use crate::support::*;

/// Runs rcomp in `folder`, checks its exit status, and returns all that it printed.
#[track_caller]
fn rcomp(folder: &Folder, arguments: &str, status: i32) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_rcomp"));
    let output = command.args(arguments.split(' ')).current_dir(folder.path()).output().unwrap();
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_eq!(output.status.code(), Some(status), "{printed}");
    printed
}

fn game() -> Folder {
    Folder::new()
        .with("in/art/hero_4x4.png", png(&["r......g"; 4].join(" ")))
        .with("in/jump.wav", wav())
}

fn outputs(folder: &Folder) -> [Vec<u8>; 2] {
    ["out.bin", "out.rs"].map(|name| fs::read(folder.join(name)).unwrap())
}

#[test]
fn build_inspect_and_extract() {
    let folder = game();
    assert_says(
        &rcomp(&folder, "build in -o out.bin", 0),
        &["out.bin: 3 assets", "2 colours in 1 palette"],
    );
    let code = fs::read_to_string(folder.join("out.rs")).unwrap();
    assert_says(
        &code,
        &[
            "pub mod art {",
            "const HERO: _pack::SheetId",
            "const JUMP: _pack::SoundId = _pack::SoundId::new(1)",
        ],
    );

    let listing: Value =
        serde_json::from_str(&rcomp(&folder, "inspect out.bin --json", 0)).unwrap();
    let facts = ["id", "name", "symbol", "kind", "cell", "cells", "colors", "reduced"]
        .map(|key| &listing["assets"][0][key]);
    assert_eq!(
        json!(facts),
        json!([0, "art/hero_4x4.png", "art::HERO_4X4", "sheet", [4, 4], 2, 2, false])
    );
    assert_eq!((&listing["format"], &listing["assets"][1]["kind"]), (&json!(2), &json!("sound")));
    assert_says(&rcomp(&folder, "inspect out.bin", 0), &["2 cells of 4x4"]);

    rcomp(&folder, "extract out.bin -o x", 0);
    assert_eq!(open_png(&folder.join("x/art/hero_4x4.png/1.png")), inks(&"...g".repeat(4)));
    assert_eq!(fs::read(folder.join("x/jump.wav/0.wav")).unwrap(), wav());
}

#[test]
fn the_output_is_never_its_own_input() {
    let folder = game().manifest("[[raw]]\nfiles = '**'");
    assert_eq!(rcomp(&folder, "build . -o out.bin --quiet", 0), "");
    let first = outputs(&folder);
    rcomp(&folder, "build rcomp.toml -o ./out.bin", 0);
    assert_eq!(outputs(&folder), first);
}

#[test]
fn a_failed_build_leaves_the_earlier_output() {
    let folder = game();
    rcomp(&folder, "build in -o out.bin", 0);
    let before = outputs(&folder);
    let folder =
        folder.with("in/big.dat", [1; 2000]).with("in/rcomp.toml", "raw = [{files = '*.dat'}]");
    assert_says(
        &rcomp(&folder, "build in -o out.bin --max-size 2K", 1),
        &["over the --max-size of 2048", "2000  big.dat"],
    );
    let folder = folder.with("in/bad.png", &png("r")[..40]);
    assert_says(&rcomp(&folder, "build in -o out.bin", 1), &["bad.png"]);
    assert_eq!(outputs(&folder), before);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
}

#[test]
fn it_replaces_no_source_file_or_folder() {
    let folder = game().with("main.rs", "fn main() {}").with("taken.rs/file", "");
    for output in [
        "main.bin",
        "main.rs",
        "in/jump.wav",
        "in",
        "taken.bin",
        "new/",
        "missing/out.bin",
        "main.rs/out.bin",
    ] {
        assert_says(&rcomp(&folder, &format!("build in -o {output}"), 1), &["cannot write"]);
    }
    assert_eq!(fs::read(folder.join("in/jump.wav")).unwrap(), wav());
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
}

#[test]
fn it_replaces_no_file_that_a_manifest_lists() {
    let folder = game().with("in/data.bin", "data").with("in/Resources.r", "RAW data.bin");
    let folder = folder.with("in/rcomp.toml", "raw = [{ files = '*.bin' }]");
    for input in ["in", "in/Resources.r"] {
        let printed = rcomp(&folder, &format!("build {input} -o in/../in/data.bin"), 1);
        assert_says(&printed, &["would replace a source file"]);
    }
    assert_eq!(fs::read(folder.join("in/data.bin")).unwrap(), b"data");
}

#[test]
fn extract_replaces_its_own_files_and_no_source() {
    let frame = encode_png(1, &[7], |_| {});
    let folder = Folder::new().with("in/run/0.png", &frame).with("in/run/1.png", &frame);
    let folder = folder.with("in/rcomp.toml", "sheet = [{ files = 'run/*', frames = true }]");
    rcomp(&folder, "build in -o out.bin", 0);
    rcomp(&folder, "extract out.bin -o x", 0);
    rcomp(&folder, "extract out.bin -o x", 0);
    assert_says(&rcomp(&folder, "extract out.bin -o in", 1), &["0.png", "an empty folder"]);
    assert_eq!(fs::read(folder.join("in/run/0.png")).unwrap(), frame);

    let folder =
        Folder::new().with("in/a.txt", "old").with("in/rcomp.toml", "raw = [{ files = '*' }]");
    rcomp(&folder, "build in -o out.bin", 0);
    let folder = folder.with("in/a.txt", "new");
    assert_says(&rcomp(&folder, "extract out.bin -o in", 1), &["a.txt", "an empty folder"]);
    assert_eq!(fs::read(folder.join("in/a.txt")).unwrap(), b"new");
}

#[test]
fn a_damaged_pack_is_named() {
    let mut pack = game().build().compiled.pack;
    pack[40] ^= 1;
    let folder = Folder::new().with("bad.bin", pack).with("other.bin", "text");
    assert_says(&rcomp(&folder, "inspect bad.bin", 1), &["bad.bin", "checksum"]);
    assert_says(&rcomp(&folder, "extract other.bin -o x", 1), &["other.bin", "not a bblit pack"]);
}

#[test]
fn extract_stays_inside_its_folder() {
    let mut writer = Writer::new();
    writer.add("../up", "A", Content::Raw(vec![1]));
    writer.add("/root", "B", Content::Raw(vec![2]));
    let folder = Folder::new().with("p.bin", writer.finish().unwrap());
    rcomp(&folder, "extract p.bin -o x", 0);
    assert_eq!(["x/__/up", "x/root"].map(|name| fs::read(folder.join(name)).unwrap()), [[1], [2]]);
}

#[test]
fn bad_usage_is_status_2() {
    for arguments in
        ["build in", "build in -o a --colors 0", "build in -o a --max-size lots", "bake"]
    {
        rcomp(&game(), arguments, 2);
    }
    assert_says(&rcomp(&game(), "completions bash", 0), &["--max-size"]);
}

#[test]
fn a_sound_has_its_length_in_the_listing_and_a_player_in_the_preview() {
    let folder = Folder::new().with("in/a.wav", wav());
    rcomp(&folder, "build in -o out.bin", 0);
    assert_says(&rcomp(&folder, "inspect out.bin --json", 0), &[r#""seconds":0.0000226"#]);
    rcomp(&folder, "preview out.bin -o page.html", 0);
    let page = fs::read_to_string(folder.join("page.html")).unwrap();
    assert_says(&page, &["<audio controls", "data:audio/wav;base64,UklGR"]);
}
