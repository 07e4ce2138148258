//! Maps, as the manifest, `inspect` and the preview page meet them.

use bblit_rcomp::{inspect, preview};
use serde_json::{Value, json};

use crate::support::*;

/// A map of `side` x `side` cells, whose tiles are `tile` pixels square and come from `image`.
fn tmx(image: &str, tile: usize, side: usize, cells: &str, rest: &str) -> String {
    format!(
        "<map width='{side}' height='{side}' tilewidth='{tile}' tileheight='{tile}'>
        <tileset firstgid='1' tilewidth='{tile}' tileheight='{tile}'><image source='{image}'/>
            <tile id='0'><animation>
                <frame tileid='0' duration='80'/><frame tileid='1' duration='40'/>
            </animation></tile>
        </tileset>
        <layer name='ground' parallaxx='0.1'><data encoding='csv'>{cells}</data></layer>{rest}</map>"
    )
}

#[test]
fn inspect_shows_layers_objects_and_animations() {
    let objects = "<objectgroup name='things'>
        <properties><property name='dark' type='bool' value='true'/></properties>
        <object id='4' name='key' class='item' gid='2' x='3' y='1.5'><properties>
            <property name='glow' type='color' value='#80ff0000'/>
            <property name='weight' type='float' value='0.1'/>
        </properties></object></objectgroup>";
    let folder =
        Folder::new().with("t.png", png("rg")).with("a.tmx", tmx("t.png", 1, 1, "1", objects));
    let built = folder.build();
    let listing = inspect::json(2, std::slice::from_ref(built.entry("a.tmx")));
    let map = &serde_json::from_str::<Value>(&listing).unwrap()["assets"][0];
    let key = json!({
        "id": 4, "name": "key", "class": "item", "position": [3.0, 0.5], "size": [1.0, 1.0],
        "rotation": 0.0, "tile": 2, "properties": {"glow": "#ff000080", "weight": 0.1},
    });
    let layers = json!([
        {"name": "ground", "parallax": [0.1, 1.0], "properties": {}, "objects": []},
        {"name": "things", "parallax": [1.0, 1.0], "properties": {"dark": true}, "objects": [key]},
    ]);
    assert_eq!((&map["layers"], &map["animations"]), (&layers, &json!([[[1, 80], [2, 40]]])));
}

#[test]
fn the_manifest_can_keep_only_the_tiles_in_use() {
    let folder =
        Folder::new().with("t.png", png("rgbw")).with("a.tmx", tmx("t.png", 1, 1, "3", ""));
    assert_eq!(folder.build().picture("a.tmx#0").cells, 4);
    let built = folder.manifest("used_tiles_only = true").build();
    assert_eq!(built.art("a.tmx#0"), "b");
}

#[test]
fn a_tileset_can_be_an_aseprite_file() {
    let words = |words: &[u16]| Vec::from_iter(words.iter().flat_map(|word| word.to_le_bytes()));
    let mut file = words(&[202, 0, 0xa5e0, 1, 2, 1, 32, 1]);
    file.resize(128, 0);
    let frame = words(&[74, 0, 0xf1fa, 2, 100, 0, 2, 0]);
    let layer = words(&[24, 0, 0x2004, 1, 0, 0, 0, 0, 0, 255, 0, 0]);
    let cel = [words(&[34, 0, 0x2005, 0, 0, 0, 255, 0, 0, 0, 0, 2, 1]), inks("gb").concat()];
    file.extend([frame, layer, cel.concat()].concat());
    let map = tmx("t.aseprite", 1, 1, "2", "");
    let built = Folder::new().with("t.aseprite", file).with("a.tmx", map).build();
    assert_eq!(built.art("a.tmx#0"), "g|b");
}

#[test]
fn a_json_map_that_is_cut_short_stops_the_build() {
    let folder = Folder::new().with("level.json", r#"{ "height":2, "layers":[{ "data":[1, 2,"#);
    assert_says(&folder.errors(), &["level.json:1:", "not valid JSON"]);
}

#[test]
fn the_preview_of_many_maps_is_in_proportion_to_their_pack() {
    let (mut random, colors) = (fastrand::Rng::with_seed(1), shades(0..64));
    let pixels = Vec::from_iter((0..128 * 128).map(|_| colors[random.usize(..64)]));
    let mut folder = Folder::new().with("t.png", rgba_png(128, &pixels));
    for number in 0..20 {
        let cells = Vec::from_iter((0..40 * 40).map(|_| random.u8(1..=64).to_string())).join(",");
        folder = folder.with(&format!("{number}.tmx"), tmx("t.png", 16, 40, &cells, ""));
    }
    let built = folder.build();
    let page = preview::page(&built.pack(), "").unwrap();
    assert_eq!(page.matches("<canvas").count(), 20);
    assert!(page.len() < 4 * built.pack().as_bytes().len(), "{} bytes", page.len());
}
