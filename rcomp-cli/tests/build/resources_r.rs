use bblit_rcomp::{Options, compile};

use crate::support::*;

const SCRIPT: &str = "# Décor
PATH ../art
BITMAP 1up-a#b.bmp # the first
spritesheet 1x1 b.png
PATH ../data
Raw z~.txt
PALETTE p.pal
TMX world.txt
";

const MAP: &str = r#"<map orientation="orthogonal" width="1" height="1" tilewidth="1" tileheight="1">
<tileset firstgid="1" name="t" tilewidth="1" tileheight="1"><image source="../../art/b.png"/></tileset>
<layer name="l" width="1" height="1"><data encoding="csv">2</data></layer></map>"#;

fn folder(script: &str) -> Folder {
    Folder::new()
        .with("art/1up-a#b.bmp", indexed_png(&inks("kmr"), &[2, 1]))
        .with("art/b.png", indexed_png(&inks("rkg"), &[2, 0]))
        .with("data/z~.txt", "words")
        .with("data/hit.wav", wav())
        .with("data/p.pal", [7; 768])
        .with("data/world.txt", "\r\nmaps\\level 1.tmx\r\n")
        .with("data/maps/level 1.tmx", MAP)
        .with("src/Resources.r", script)
}

fn build(script: &str) -> Built {
    Built::from(&folder(script).join("src/Resources.r"), &Options::default())
}

#[test]
fn symbols_ids_and_indices_are_the_originals() {
    let built = build(SCRIPT);
    let symbols: Vec<_> = built.entries[..5].iter().map(|entry| entry.symbol.as_str()).collect();
    assert_eq!(symbols, ["P1UP_A_B_BMP", "B_PNG", "Z__TXT", "P_PAL", "WORLD_LEVEL_1_MAP"]);
    assert_eq!(
        (built.art("1up-a#b.bmp").as_str(), built.indices("1up-a#b.bmp")),
        ("r.", vec![2, 1])
    );
    assert_eq!(built.art("b.png"), "g|r");
    assert_ne!(built.picture("b.png").palette, built.picture("1up-a#b.bmp").palette);
}

#[test]
fn it_gives_the_same_pack_however_it_is_saved() {
    let windows = format!("\u{feff}{}", SCRIPT.replace('\n', "\t\r\n\r\n  ").replace('/', "\\"));
    for script in [windows, SCRIPT.replace('\n', "\r").replace(' ', "\u{a0} ")] {
        assert_eq!(build(&script).compiled.pack, build(SCRIPT).compiled.pack);
    }
}

#[test]
fn every_bad_line_is_shown() {
    let folder = folder(
        "PATH ../art\nSOUND a\nTILEMAP b\nBITMAP\nRAW gone\nRAW b.png\nBITMAP b.png\nSPRITESHEET 8 b.png",
    );
    let errors =
        compile(folder.join("src/Resources.r"), &Options::default()).unwrap_err().to_string();
    assert_says(
        &errors,
        &[".r:2:1", "`SOUND` is not", ".r:3:1", "TILEMAP, the older", ".r:4:1", "`BITMAP file`"],
    );
    assert_says(
        &errors,
        &[".r:5:1", "no file", ".r:7:1", "both be `B_PNG`", ".r:8:1", "not a size"],
    );
}

#[test]
fn a_raw_line_that_names_a_sound_makes_a_sound() {
    let built = build("RAW ../data/hit.wav\nRAW ../data/z~.txt");
    assert_eq!(["HIT_WAV", "Z__TXT"].map(|symbol| built.entry(symbol).kind), ["sound", "raw"]);
    assert_says(&built.code(), &["HIT_WAV: _pack::SoundId"]);
}
