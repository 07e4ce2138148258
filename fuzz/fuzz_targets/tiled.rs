//! Any file is a map or an error. A map that compiles can be played, and so can a damaged copy
//! of it that still opens.

#![no_main]

use std::sync::LazyLock;

use bblit_fuzz::edited;
use bblit_fuzz::maps::{build_and_play, folder};
use tempfile::TempDir;

/// Random bytes are seldom a map, so the input is a list of edits to one of these.
const SEEDS: [(&str, &str); 5] = [
    ("level.tmx", ""),
    (
        "level.tmx",
        r##"<map orientation="orthogonal" renderorder="left-up" width="2" height="2" tilewidth="2" tileheight="2">
    <tileset firstgid="1" tilewidth="2" tileheight="3" columns="3" margin="1" spacing="1" tilerendersize="grid">
    <image source="t.png" trans="000000"/><tile id="1" class="a"><animation><frame tileid="0" duration="9"/></animation>
    <properties><property name="solid" type="bool" value="true"/></properties></tile></tileset>
    <tileset firstgid="9"><tileoffset x="1" y="2"/><tile id="3" x="1" width="4"><image source="t.png"/></tile></tileset>
    <group offsetx="1" tintcolor="#808080"><layer width="2" height="2"><data encoding="csv">1,2,536870924,0</data></layer>
    <imagelayer repeatx="1"><image source="t.png"/></imagelayer></group>
    <objectgroup><object template="o.tx" x="1" rotation="4"/><object><polygon points="0,0 1,1"/></object></objectgroup></map>"##,
    ),
    (
        "level.tmx",
        r#"<map width="1" height="1" tilewidth="2" tileheight="2" infinite="1"><tileset firstgid="1" source="t.tsx"/>
    <layer><data encoding="base64" compression="zlib"><chunk x="-1" y="2" width="1" height="1">eJxjZGBgAAAACAAC</chunk></data></layer>
    <layer><data><chunk x="3" y="0" width="1" height="2"><tile gid="1"/><tile/></chunk></data></layer></map>"#,
    ),
    (
        "level.json",
        r#"{"orientation":"orthogonal","width":2,"height":1,"tilewidth":2,"tileheight":2,
    "properties":[{"name":"a","type":"class","value":{"b":[{"type":"int","value":1}]}}],
    "tilesets":[{"firstgid":1,"tilewidth":2,"tileheight":2,"image":"t.png","tileproperties":{"0":{"solid":true}},
    "tiles":{"1":{"animation":[{"tileid":0,"duration":0}],"objectgroup":{"objects":[{"ellipse":true}]}}}}],
    "layers":[{"type":"group","layers":[{"type":"tilelayer","data":[1,2]}]},
    {"type":"objectgroup","objects":[{"gid":2},{"polyline":[{"x":0,"y":1}]},{"text":{"text":"a"}}]}]}"#,
    ),
    (
        "game.tiled-project",
        r#"{"objectTypesFile":"types.xml","propertyTypes":[
    {"name":"a","type":"class","members":[{"name":"b","type":"class","propertyType":"b","value":{"c":2}}]},
    {"name":"b","members":[{"name":"c","type":"float","value":1}]},{"name":"e","type":"enum"}]}"#,
    ),
];

const FILES: [(&str, &str); 4] = [
    ("t.tsx", r#"<tileset tilewidth="2" tileheight="2"><image source="t.png"/></tileset>"#),
    ("o.tx", r#"<template><tileset firstgid="1" source="t.tsx"/><object gid="2"/></template>"#),
    (
        "types.xml",
        r#"<objecttypes><objecttype name="a"><property name="d" default="x"/></objecttype></objecttypes>"#,
    ),
    ("a.tmx", r#"<map class="a" width="1" height="1" tilewidth="2" tileheight="2"/>"#),
];

static FOLDER: LazyLock<TempDir> = LazyLock::new(|| folder(&FILES));

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&choice, edits)) = input.split_first() else { return };
    let (name, seed) = SEEDS[usize::from(choice) % SEEDS.len()];
    let (edits, damage) = if choice < 192 { (edits, &[][..]) } else { (&[][..], edits) };
    let text = edited(seed.as_bytes(), edits);
    let is_built = build_and_play(&FOLDER, name, &text, damage);
    assert!(is_built || seed.is_empty() || text != seed.as_bytes());
});
