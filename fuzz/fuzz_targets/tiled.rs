//! Any file is a map or an error. A map that compiles can be played, and so can a damaged copy
//! of it that still opens.

#![no_main]

use std::fs;
use std::sync::LazyLock;
use std::time::Duration;

use bblit::prelude::*;
use bblit_fuzz::edited;
use bblit_rcomp::import::tiled::is_map;
use bblit_rcomp::{extract, map};
use tempfile::TempDir;

/// Random bytes are seldom a map, so the input is a list of edits to one of these.
const SEEDS: [&str; 4] = [
    "",
    r##"<map orientation="orthogonal" renderorder="left-up" width="2" height="2" tilewidth="2" tileheight="2">
    <tileset firstgid="1" tilewidth="2" tileheight="3" margin="1" spacing="1" tilerendersize="grid">
    <image source="t.png" trans="000000"/><tile id="1" class="a"><animation><frame tileid="0" duration="9"/></animation>
    <properties><property name="solid" type="bool" value="true"/></properties></tile></tileset>
    <tileset firstgid="9"><tileoffset x="1" y="2"/><tile id="3" x="1" width="4"><image source="t.png"/></tile></tileset>
    <group offsetx="1" tintcolor="#808080"><layer width="2" height="2"><data encoding="csv">1,2,536870924,0</data></layer>
    <imagelayer repeatx="1"><image source="t.png"/></imagelayer></group>
    <objectgroup><object template="o.tx" x="1" rotation="4"/><object><polygon points="0,0 1,1"/></object></objectgroup></map>"##,
    r#"<map width="1" height="1" tilewidth="2" tileheight="2" infinite="1"><tileset firstgid="1" source="t.tsx"/>
    <layer><data encoding="base64" compression="zlib"><chunk x="-1" y="2" width="1" height="1">eJxjZGBgAAAACAAC</chunk></data></layer>
    <layer><data><chunk x="3" y="0" width="1" height="2"><tile gid="1"/><tile/></chunk></data></layer></map>"#,
    r#"{"orientation":"orthogonal","width":2,"height":1,"tilewidth":2,"tileheight":2,
    "properties":[{"name":"a","type":"class","value":{"b":[{"type":"int","value":1}]}}],
    "tilesets":[{"firstgid":1,"tilewidth":2,"tileheight":2,"image":"t.png","tileproperties":{"0":{"solid":true}},
    "tiles":{"1":{"animation":[{"tileid":0,"duration":0}],"objectgroup":{"objects":[{"ellipse":true}]}}}}],
    "layers":[{"type":"group","layers":[{"type":"tilelayer","data":[1,2]}]},
    {"type":"objectgroup","objects":[{"gid":2},{"polyline":[{"x":0,"y":1}]},{"text":{"text":"a"}}]}]}"#,
];

static FOLDER: LazyLock<TempDir> = LazyLock::new(|| {
    let folder = TempDir::new().unwrap();
    let write = |name, bytes: &[u8]| fs::write(folder.path().join(name), bytes).unwrap();
    write("t.png", &extract::png(Size::new(8, 4), &[[9, 9, 9, 255]; 32]));
    write("t.tsx", br#"<tileset tilewidth="2" tileheight="2"><image source="t.png"/></tileset>"#);
    write(
        "o.tx",
        br#"<template><tileset firstgid="1" source="t.tsx"/><object gid="2"/></template>"#,
    );
    folder
});

/// Whether it could name a file in another folder, which would make runs differ between machines.
fn may_leave_folder(text: &[u8]) -> bool {
    let is_path = |three: &[u8]| three[1] == b'/' && three[0] != b'<' && three[2] != b'>';
    text.contains(&b'\\') || text.windows(2).any(|two| two == b"&#") || text.windows(3).any(is_path)
}

fn play(mut map: TileMap) {
    map.advance(Duration::from_millis(25));
    let tile = map.set_tile(0, (0, 0), Tile::new(2)).unwrap_or_default();
    map.slide(Rect::new(0, 0, 2, 2), vec2(-3.0, -3.0), vec2(9.0, 7.5), Attributes::all());
    map.attributes_in(Rect::new(-4, -4, 16, 16));
    std::hint::black_box((map.sprite(tile), map.details(tile), map.tile_of_class("a")));
    std::hint::black_box(format!("{:?}", Vec::from_iter(map.objects())));
    let mut screen = Bitmap::new((8, 8)).unwrap();
    map.draw(&mut screen.canvas(), &Slots::default(), &Viewport::new(Rect::new(0, 0, 8, 8)));
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&choice, edits)) = input.split_first() else { return };
    let (seed, damages_payload) = (SEEDS[usize::from(choice % 4)].as_bytes(), choice & 4 != 0);
    let text = edited(seed, if damages_payload { &[] } else { edits });
    is_map(&text);
    if may_leave_folder(&text) {
        return;
    }
    let path = FOLDER.path().join("level.tmx");
    fs::write(&path, &text).unwrap();
    let compiled = match map::compile(&path) {
        Ok(compiled) => compiled,
        Err(problem) => return assert!(seed.is_empty() || text != seed, "{problem}"),
    };
    let payload = compiled.encode(&vec![SheetId::new(0); compiled.tilesets.len()]).unwrap();
    if !damages_payload {
        play(TileMap::new(payload).unwrap());
    } else if let Ok(map) = TileMap::new(edited(&payload, edits)) {
        play(map);
    }
});
