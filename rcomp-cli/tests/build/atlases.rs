//! Sheets whose cells differ: atlases, slices, named rectangles and loose frames.

use bblit_bitmap::Rect;
use bblit_pack::{Pack, ScriptId, SheetId};
use bblit_sprites::{Slots, Sprite};
use serde_json::{Value, json};

use crate::support::*;

/// The frame `rgb wk.` four ways: upright, and turned clockwise, anticlockwise and by half.
fn page() -> Vec<u8> {
    png("rgbwrb. wk.kggk .kw.brw bgr....")
}

fn folder(name: &str, side_file: impl AsRef<[u8]>) -> Folder {
    Folder::new().with("p.png", page()).with(name, side_file)
}

const UPRIGHT: &str = "rgb wk.";
/// That frame, one pixel in from the left of 5x3, at the bottom.
const UNTRIMMED: &str = "..... .rgb. .wk..";

fn rect(x: i32, y: i32, w: i32, h: i32) -> Value {
    json!({ "x": x, "y": y, "w": w, "h": h })
}

const HASH: &str = r#"{"frames": {
    "z_10.png": {"frame": {"x":0,"y":0,"w":3,"h":2}, "rotated": false, "trimmed": false},
    "z_9.png": {"frame": {"x":3,"y":0,"w":3,"h":2}, "rotated": true, "trimmed": true,
        "spriteSourceSize": {"x":1,"y":1,"w":3,"h":2}, "sourceSize": {"w":5,"h":3},
        "pivot": {"x":0.4,"y":1}}},
    "meta": {"image": "p.png"}}"#;

const SPARROW: &str = r#"<?xml version="1.0"?><!-- packed -->
<TextureAtlas imagePath="p.png">
  <SubTexture name="z_10.png" x="0" y="0" width="3" height="2"/>
  <SubTexture name='z_9.png' x="3" y="0" width="2" height="3" rotated="true"
    frameX="-1" frameY="-1" frameWidth="5" frameHeight="3" pivotX="2.2" pivotY="3"/>
</TextureAtlas>"#;

const GDX_OLD: &str = "
p.png
format: RGBA8888
z
  rotate: false
  xy: 0, 0
  size: 3, 2
  orig: 3, 2
  offset: 0, 0
  index: 10
z
  rotate: true
  xy: 5, 0
  size: 3, 2
  orig: 5, 3
  offset: 1, 0
  index: 9
";

const GDX_NEW: &str = "p.png\nsize:7,4\nz\nindex:10\nbounds:0,0,3,2\nz\nindex:9\nbounds:5,0,3,2\noffsets:1,0,5,3\nrotate:90\n";

#[test]
fn every_format_gives_upright_untrimmed_frames_in_the_files_order() {
    let hash: Value = serde_json::from_str(HASH).unwrap();
    let list = ["z_10.png", "z_9.png"].map(|name| {
        let mut frame = hash["frames"][name].clone();
        frame["filename"] = name.into();
        frame
    });
    let array = json!({ "frames": list, "meta": hash["meta"] }).to_string();
    let phaser = json!({ "textures": [{ "image": "p.png", "frames": list }] }).to_string();
    for (name, text) in [
        ("a.json", HASH),
        ("a.json", &array),
        ("a.json", &phaser),
        ("a.xml", SPARROW),
        ("a.atlas", GDX_OLD),
        ("a.atlas", GDX_NEW),
    ] {
        let from_windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        for text in [text, &from_windows] {
            let built = folder(name, text).build();
            assert_eq!(built.art(name), [UPRIGHT, UNTRIMMED].join("|"), "{text}");
            assert_eq!((built.symbols(), built.picture(name).cell), (vec!["A", "A_Z"], [5, 3]));
            assert_eq!(built.ops("A_Z"), "step 6 1, step 6 0, loop");
            assert_says(&built.code(), &["const A_Z_10: u16 = 0;", "const A_Z_9: u16 = 1;"]);
            if name != "a.atlas" {
                assert_eq!(built.picture(name).frames, ["z_10.png", "z_9.png"]);
                assert_eq!(built.picture(name).pivots, [[0, 0], [2, 3]]);
            }
        }
    }
}

#[test]
fn libgdx_has_pages_nine_patches_and_more_turns() {
    let text = "p.png\nsize:7,4\nhalf\nbounds:0,2,3,2\nrotate:180\nsplit:1,1,0,1\n\
        back\nbounds:3,0,3,2\nrotate:270\n\nq.png\npma:true\nsoft\nbounds:0,0,1,1\n";
    let built = folder("a.atlas", text).with("q.png", rgba_png(1, &[[0, 200, 0, 200]])).build();
    assert_eq!(built.art("A"), [UPRIGHT, UPRIGHT, "g"].join("|"));
    assert_eq!(built.picture("A").centers, [Some([1, 0, 1, 1]), None, None]);
    assert_eq!(built.symbols(), ["A"]);
}

/// What Aseprite exports for three frames of one pixel.
fn aseprite(meta: Value) -> Folder {
    let frame = |x, millis| json!({ "filename": format!("a {x}.aseprite"), "frame": rect(x, 0, 1, 2), "duration": millis });
    let frames = [frame(0, 100), frame(1, 50), frame(2, 200)];
    Folder::new()
        .with("a.png", page())
        .with("a.json", json!({ "frames": frames, "meta": meta }).to_string())
}

#[test]
fn aseprites_tags_and_durations_become_scripts() {
    let built = aseprite(json!({})).build();
    assert_eq!(built.ops("A_PLAY"), "step 6 0, step 3 1, step 12 2, loop");
    assert_says(&built.code(), &["const A_2: u16 = 2;"]);

    let built = aseprite(json!({ "frameTags": [
        { "name": "to", "from": 0, "to": 2, "direction": "pingpong" },
        { "name": "fro", "from": 1, "to": 2, "direction": "reverse", "repeat": "2" },
        { "name": "gone", "from": 2, "to": 3, "direction": "forward" },
    ] }))
    .build();
    assert_eq!(built.symbols(), ["A", "A_TO", "A_FRO"]);
    assert_eq!(built.ops("A_TO"), "step 6 0, step 3 1, step 12 2, step 3 1, loop");
    assert_eq!(built.ops("A_FRO"), "step 12 2, step 3 1, step 12 2, step 3 1, end");
    assert_says(&built.summary(), &["tag \"gone\" is left out"]);
}

#[test]
fn tags_follow_the_frames_numbers_when_a_tool_has_sorted_the_keys() {
    let frame =
        |n: i32| (format!("a {n}.ase"), json!({ "frame": rect(n % 3, 0, 1, 1), "duration": 100 }));
    let frames = serde_json::Map::from_iter((0..11).map(frame));
    let tags = json!([{ "name": "go", "from": 0.0, "to": 2.0, "direction": "Forward" }]);
    let text = json!({ "frames": frames, "meta": { "image": "p.png", "frameTags": tags } });
    let built = folder("a.json", text.to_string()).build();
    assert!(built.art("A").starts_with("r|g|b|r"));
    assert_eq!(built.ops("A_GO"), "step 6 0, step 6 1, step 6 2, loop");
}

#[test]
fn aseprites_inner_padding_is_no_part_of_a_frame() {
    let frame =
        json!({ "frame": rect(0, 0, 3, 3), "spriteSourceSize": rect(0, 0, 1, 1), "duration": 9 });
    let text = json!({ "frames": [frame], "meta": { "image": "p.png" } });
    assert_eq!(folder("a.json", text.to_string()).build().art("A"), "k");
}

#[test]
fn slices_are_a_second_sheet_and_give_the_frames_their_pivots() {
    let key =
        |frame, bounds| json!({ "frame": frame, "bounds": bounds, "pivot": { "x": 0, "y": 1 } });
    let panel = json!({ "frame": 1, "bounds": rect(-1, 0, 2, 2), "center": rect(1, 0, 1, 1) });
    let built = aseprite(json!({ "slices": [
        { "name": "foot", "keys": [key(0, rect(0, 1, 1, 1)), key(2, rect(0, 0, 1, 1))] },
        { "name": "panel", "keys": [panel] },
        { "name": "hitbox", "keys": [{ "frame": 0, "bounds": rect(0, 0, 1, 2) }] },
    ] }))
    .build();
    assert_eq!(built.picture("A").pivots, [[0, 2], [0, 2], [0, 1]]);
    assert_eq!(built.art("A_SLICES"), "w|.g .k");
    let slices = built.picture("a.json#slices");
    assert_eq!((slices.pivots[0], slices.centers[1]), ([0, 1], Some([1, 0, 1, 1])));
    assert_says(
        &built.code(),
        &["const A_SLICES_PANEL: u16 = 1;", "const A_HITBOX: _pack::bitmap::Rect"],
    );

    // The hitbox is the whole frame, wherever the pivot puts that.
    let mut slots = Slots::new(Pack::open(built.compiled.pack.clone().into()).unwrap());
    let mut hero = Sprite::new(slots.load(SheetId::new(0)).unwrap()).at(10.0, 10.0);
    hero.play(ScriptId::new(built.entry("A_PLAY").id), &slots);
    assert_eq!(hero.world_hitbox(), Rect::new(10, 8, 1, 2));
}

#[test]
fn lists_of_frames_and_the_manifest_name_cells() {
    let listed =
        HASH.replace("\"meta\"", r#""animations": {"go": ["z_10.png", "z_10.png"]}, "meta""#);
    let manifest = "[[sheet]]\nfiles = '*.json'\nticks = 2\npivots = false\nanimations.hop.frames = ['z_9', 'z_10.png']";
    let folder = folder("a.json", listed).manifest(manifest);
    let built = folder.build();
    assert_eq!(built.symbols(), ["A", "A_GO", "A_HOP"]);
    assert!(built.picture("A").pivots.is_empty());
    assert_eq!(built.ops("A_GO"), "step 2 0, step 2 0, loop");
    assert_eq!(built.ops("A_HOP"), "step 6 1, step 6 0, loop");
    let errors = folder.manifest(&manifest.replace("z_9", "z_8")).errors();
    assert_says(&errors, &["a.json has no frame called \"z_8\"", "toml:5"]);
}

#[test]
fn a_missing_page_is_the_image_with_the_side_files_stem() {
    for named in ["sprites.png", r"C:\\Users\\me\\art\\old.png", ""] {
        let folder = Folder::new().with("a.json", HASH.replace("p.png", named));
        assert_says(&folder.errors(), &["a.json:6:", "image"]);
        let built = folder.with("a.PNG", page()).build();
        assert_eq!((built.symbols(), &built.art("A")[..7]), (vec!["A", "A_Z"], UPRIGHT));
    }
}

#[test]
fn other_files_with_these_extensions_are_skipped() {
    let others = [
        ("anims.json", r#"{"anims": [{"frames": [{"key": "a", "frame": "b"}]}]}"#),
        ("nested.json", r#"{"save": {"frames": [{"frame": {"x": 1}}]}}"#),
        ("ui.xml", "<ui><TextureAtlas/></ui>"),
        ("generic.xml", r#"<TextureAtlas><sprite n="a"/></TextureAtlas>"#),
        ("defold.atlas", "images {\n  image: \"/a.png\"\n}\nsize: 2"),
        ("windows.fnt", "\0\u{3}copyright"),
    ];
    let folder = others.iter().fold(Folder::new(), |folder, (name, text)| folder.with(name, text));
    assert_eq!(folder.build().compiled.report.skipped.len(), others.len());
}

#[test]
fn a_bad_side_file_gets_its_place_and_a_cure() {
    for (name, text, parts) in [
        (
            "a.json",
            HASH.replace("\"x\":3", "\"x\":6"),
            ["a.json:3:5", "2x3 at 6, 0, which is not within"],
        ),
        ("a.json", HASH.replace("\"x\":3", "\"x\":\"far\""), ["a.json:3:", "not as expected"]),
        ("a.json", HASH.replace("\"w\":5", "\"w\":50000"), ["a.json:3:5", "over the limit"]),
        ("a.json", format!("// mine\n{HASH}"), ["a.json:1:", "not valid JSON"]),
        ("a.json", HASH[..150].into(), ["a.json:3:", "not valid JSON"]),
        ("a.xml", SPARROW.replace("width=\"3\"", "width=\"-3\""), ["a.xml:3:", "not within"]),
        ("a.xml", SPARROW.replace(" y=\"0\"", ""), ["a.xml:3:", "has no `y`"]),
        ("a.xml", SPARROW.replace("</TextureAtlas>", ""), ["a.xml:", "cut short"]),
        ("a.atlas", GDX_NEW.replace("5,0,3,2", "5,0,3"), ["a.atlas:8:8", "takes 4 whole numbers"]),
        (
            "a.atlas",
            GDX_OLD[..GDX_OLD.rfind("  size").unwrap()].into(),
            ["a.atlas:11:1", "only one of"],
        ),
    ] {
        assert_says(&folder(name, text).errors(), &[parts[0], parts[1], "help: "]);
    }
}

#[test]
fn pixels_beyond_a_frames_stated_size_are_a_loss() {
    let built = folder("a.xml", SPARROW.replace("frameX=\"-1\"", "frameX=\"1\"")).build();
    assert_eq!(built.art("A"), [UPRIGHT, "..... gb... k...."].join("|"));
    assert_says(&built.summary(), &["loss: a.xml: 1 frame cropped"]);
}

#[test]
fn an_indexed_page_keeps_its_order_and_gains_a_hole() {
    let text = "p.png\nsize:2,1\na\nbounds:0,0,2,1\noffsets:1,0,3,1\n";
    let built = folder("a.atlas", text).with("p.png", indexed_png(&inks("kbr"), &[2, 1])).build();
    assert_eq!(built.art("A"), ".rb");
    assert_eq!(built.palette("A").entries.as_ref().unwrap()[1..3], ["#0000ff", "#ff0000"]);
}

#[test]
fn the_manifest_cuts_named_rectangles() {
    let rects = "[[sheet]]\nfiles = 'p.png'\n[sheet.rects]\nwide = [0, 0, 3, 2]\n\
        dot = { at = [1, 0, 1, 1], pivot = [1, -2], center = [0, 0, 1, 1] }";
    let folder = Folder::new().with("p.png", page()).manifest(rects);
    let built = folder.build();
    assert_eq!(built.art("P"), [UPRIGHT, "g"].join("|"));
    assert_eq!(built.picture("P").pivots[1], [1, -2]);
    assert_says(&built.code(), &["const P_WIDE: u16 = 0;", "const P_DOT: u16 = 1;"]);
    assert_says(
        &folder.manifest(&rects.replace("3, 2]", "3, 9]")).errors(),
        &["toml:4:1", "p.png", "not within"],
    );
}

#[test]
fn loose_frames_may_differ_in_size_even_when_they_are_dithered() {
    let folder = Folder::new().with("a1.png", png("r.")).with("a2.png", png("g b w"));
    let folder = folder.manifest("sheet = [{ files = '*', frames = true }]");
    assert_eq!(folder.build().art("A"), "r.|g b w");

    let grey = rgba_png(4, &[[110, 110, 110, 255]; 16]);
    let folder = folder.with("a3.png", &grey).with("b1.png", grey).with("kw.hex", "000000\nffffff");
    let manifest =
        "sheet = [{ files = '*', frames = true }]\npalette = [{ fixed = 'kw.hex', dither = true }]";
    let built = folder.manifest(manifest).build();
    assert_says(&built.art("B"), &["k", "w"]);
    assert!(built.art("A").ends_with(&built.art("B")));
}
