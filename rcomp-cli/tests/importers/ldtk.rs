//! LDtk's own samples, and random projects, against a plain drawing of their JSON that shares no code with rcomp.

use std::fs;
use std::path::{Path, PathBuf};

use bblit_pack::{Kind, MapId, Pack};
use bblit_rcomp::{Options, compile, extract};
use bblit_sprites::Slots;
use bblit_sprites::tilemap::TileMap;
use fastrand::Rng;
use image::RgbaImage;
use serde_json::{Value, json};
use tempfile::TempDir;

fn json(path: &Path) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

fn int(value: &Value) -> i64 {
    value.as_i64().unwrap()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

/// Each pixel's colour over the level's own, and how many see-through tiles went into it. A pixel
/// that no tile covers is `None`.
fn draw(project: &Value, level: &Value, folder: &Path) -> Vec<Option<([f64; 3], u8)>> {
    let (width, height) = (int(&level["pxWid"]), int(&level["pxHei"]));
    let color = u32::from_str_radix(&level["__bgColor"].as_str().unwrap()[1..], 16).unwrap();
    let [_, background @ ..] = color.to_be_bytes().map(f64::from);
    let mut pixels = vec![None; (width * height) as usize];
    for layer in
        list(&level["layerInstances"]).iter().rev().filter(|layer| layer["visible"] == true)
    {
        let mut tilesets = list(&project["defs"]["tilesets"]).iter();
        let Some(tileset) = tilesets.find(|it| it["uid"] == layer["__tilesetDefUid"]) else {
            continue;
        };
        let image =
            image::open(folder.join(tileset["relPath"].as_str().unwrap())).unwrap().to_rgba8();
        let side = int(&tileset["tileGridSize"]);
        for tile in list(&layer["autoLayerTiles"]).iter().chain(list(&layer["gridTiles"])) {
            let alpha = tile["a"].as_f64().unwrap() * layer["__opacity"].as_f64().unwrap();
            for (u, v) in (0..side * side).map(|n| (n % side, n / side)) {
                let x = int(&tile["px"][0]) + int(&layer["__pxTotalOffsetX"]) + u;
                let y = int(&tile["px"][1]) + int(&layer["__pxTotalOffsetY"]) + v;
                let source = |axis: usize, n| {
                    let is_flipped = int(&tile["f"]) >> axis & 1 == 1;
                    (int(&tile["src"][axis]) + if is_flipped { side - 1 - n } else { n }) as u32
                };
                let front = image[(source(0, u), source(1, v))].0;
                if front[3] > 0 && (0..width).contains(&x) && (0..height).contains(&y) {
                    let pixel = &mut pixels[(y * width + x) as usize];
                    let (back, blends) = pixel.unwrap_or((background, 0));
                    let mix = |n: usize| f64::from(front[n]) * alpha + back[n] * (1.0 - alpha);
                    *pixel = Some(([0, 1, 2].map(mix), if alpha < 1.0 { blends + 1 } else { 0 }));
                }
            }
        }
    }
    pixels
}

fn check_picture(ours: &RgbaImage, expected: &[Option<([f64; 3], u8)>], name: &str) {
    assert_eq!(ours.pixels().len(), expected.len(), "{name}");
    for ((x, y, ours), expected) in ours.enumerate_pixels().zip(expected) {
        // Each blend rounds to a whole number, and so does its opacity.
        let is_right = expected.map_or(ours[3] == 0, |(color, blends)| {
            let is_near = |n: usize| (f64::from(ours[n]) - color[n]).abs() <= f64::from(blends);
            ours[3] == 255 && (0..3).all(is_near)
        });
        assert!(is_right, "{name} at {x},{y} is {ours:?}, and not {expected:?}");
    }
}

fn check_meaning(map: &TileMap, level: &Value) {
    let layers = list(&level["layerInstances"]).iter().rev();
    for (stored, layer) in map.data().layers.iter().zip(layers.clone()) {
        assert_eq!(stored.name, layer["__identifier"]);
        let columns = int(&layer["__cWid"]) as i32;
        for (n, value) in (0..).zip(list(&layer["intGridCsv"])) {
            let details = map.details(map.tile(stored.name, (n % columns, n / columns)));
            assert_eq!(details.properties.int("value").unwrap_or(0), *value);
        }
    }
    let entities = layers.flat_map(|layer| list(&layer["entityInstances"]));
    let classes = entities.map(|entity| entity["__identifier"].as_str().unwrap());
    assert!(map.objects().map(|object| object.class).eq(classes));
    assert!(map.neighbours().count() >= list(&level["__neighbours"]).len());
}

/// Builds the projects in `folder`, and checks each of their levels.
fn check_folder(folder: &Path) {
    let pictures = TempDir::new().unwrap();
    let bytes = compile(folder, &Options { strict: true, ..Options::default() }).unwrap().pack;
    let pack = Pack::open(&bytes[..]).unwrap();
    extract::all(&pack, pictures.path()).unwrap();

    let maps = Vec::from_iter(pack.assets().filter(|asset| asset.kind == Kind::Map));
    assert!(!maps.is_empty(), "there are no levels");
    for asset in maps {
        let (file, name) = asset.name.rsplit_once('/').unwrap();
        let project = json(&folder.join(file));
        let level = list(&project["levels"]).iter().find(|it| it["identifier"] == name).unwrap();
        let level =
            level["externalRelPath"].as_str().map_or(level.clone(), |it| json(&folder.join(it)));
        let ours = image::open(pictures.path().join(asset.name).join("0.png")).unwrap().to_rgba8();
        assert_eq!(ours.width(), level["pxWid"]);
        check_picture(&ours, &draw(&project, &level, folder), asset.name);

        let mut slots = Slots::new(Pack::open(bytes.clone().into()).unwrap());
        check_meaning(&TileMap::load(&mut slots, MapId::new(asset.id.index())).unwrap(), &level);
    }
}

#[test]
#[ignore = "needs $BBLIT_DATA"]
fn every_level_of_the_corpus_is_drawn_from_its_tiles() {
    let data = PathBuf::from(std::env::var_os("BBLIT_DATA").expect("BBLIT_DATA is set"));
    check_folder(&data.join("corpus/ldtk"));
}

/// A layer whose grid, offset, opacity and tiles are all by chance. `side` is that of a tile.
fn random_layer(rng: &mut Rng, side: i64, [width, height]: [i64; 2]) -> Value {
    let (grid, opacity) = (rng.i64(1..=12), [1.0, 1.0, 0.4][rng.usize(..3)]);
    let mut tile = |_| {
        let px = [rng.i64(-12..width + 4), rng.i64(-12..height + 4)];
        json!({"px": px, "src": [rng.i64(0..=16 - side), 1], "f": rng.u8(..4), "a": 1})
    };
    let tiles = Vec::from_iter((0..4).map(&mut tile));
    json!({
        "__identifier": "a", "__type": "AutoLayer", "__tilesetDefUid": 1, "visible": rng.u8(..8) > 0,
        "__gridSize": grid, "__cWid": (width + grid - 1) / grid, "__cHei": (height + grid - 1) / grid,
        "__opacity": opacity, "__pxTotalOffsetX": rng.i64(-9..=9), "__pxTotalOffsetY": rng.i64(-9..=9),
        "autoLayerTiles": tiles, "gridTiles": [], "intGridCsv": [], "entityInstances": [],
    })
}

#[test]
fn random_levels_are_drawn_from_their_tiles() {
    let (folder, rng) = (TempDir::new().unwrap(), &mut Rng::with_seed(14));
    let inks = [[0; 4], [250, 10, 0, 255], [0, 90, 200, 255]];
    let image = RgbaImage::from_fn(16, 16, |_, _| image::Rgba(inks[rng.usize(..3)]));
    image.save(folder.path().join("t.png")).unwrap();
    for side in [3, 8, 13] {
        let mut level = |number| {
            let size = [rng.i64(1..30), rng.i64(1..30)];
            let layers = [(); 3].map(|()| random_layer(rng, side, size));
            json!({
                "identifier": format!("L{number}"), "pxWid": size[0], "pxHei": size[1],
                "__bgColor": "#204060", "__neighbours": [], "layerInstances": layers,
            })
        };
        let tileset =
            json!({"uid": 1, "identifier": "t", "relPath": "t.png", "tileGridSize": side});
        let levels = Vec::from_iter((0..20).map(&mut level));
        let project = json!({"defs": {"layers": [], "tilesets": [tileset]}, "levels": levels});
        fs::write(folder.path().join(format!("{side}.ldtk")), project.to_string()).unwrap();
    }
    check_folder(folder.path());
}
