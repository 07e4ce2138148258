//! Small projects, made by the tests themselves and built as far as a game's `TileMap`.

mod layers;
mod objects;
mod refusals;
mod worlds;

use std::fs;

use bblit_bitmap::Size;
use bblit_pack::{Kind, MapId, Pack};
use bblit_sprites::Slots;
use bblit_sprites::tilemap::TileMap;
use serde_json::{Value as Json, json};
use tempfile::TempDir;

use crate::map::Renderer;
use crate::source::{CLEAR, Rgba};
use crate::{Compiled, Options, Problems, compile, extract};

/// Four tiles of 8x8, in which each letter stands for a square of 4x4.
const TILESET: [&str; 2] = ["rg..bbw.", "b.w.bb.."];

/// The letter of each colour. Capitals are half way to white.
const COLORS: [(char, Rgba); 8] = [
    ('.', CLEAR),
    ('r', [255, 0, 0, 255]),
    ('g', [0, 255, 0, 255]),
    ('b', [0, 0, 255, 255]),
    ('w', [255; 4]),
    ('R', [255, 128, 128, 255]),
    ('B', [128, 128, 255, 255]),
    ('K', [128, 128, 128, 255]),
];

const SCALE: usize = 4;

fn png(art: &[&str]) -> Vec<u8> {
    let color = |letter| COLORS.iter().find(|(known, _)| *known == letter).unwrap().1;
    let row =
        |row: &&str| Vec::from_iter(row.chars().flat_map(|c| [color(c); SCALE])).repeat(SCALE);
    let size = Size::new((art[0].len() * SCALE) as i32, (art.len() * SCALE) as i32);
    extract::png(size, &Vec::from_iter(art.iter().flat_map(row)))
}

/// `base`, with the keys of `changes`.
fn with(mut base: Json, changes: Json) -> Json {
    base.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    base
}

/// Tile `number` of [`TILESET`] at a pixel.
fn tile(number: i32, x: i32, y: i32) -> Json {
    json!({"px": [x, y], "src": [number * 8, 0], "f": 0, "t": number, "a": 1})
}

/// A tile layer of 2x1 cells.
fn layer(changes: Json) -> Json {
    let base = json!({
        "__identifier": "Ground", "__type": "Tiles", "__cWid": 2, "__cHei": 1, "__gridSize": 8,
        "__opacity": 1, "__pxTotalOffsetX": 0, "__pxTotalOffsetY": 0, "__tilesetDefUid": 1,
        "layerDefUid": 2, "visible": true, "intGridCsv": [], "autoLayerTiles": [], "gridTiles": [],
        "entityInstances": [],
    });
    with(base, changes)
}

/// A level of 16x8 pixels, with its layers from front to back.
fn level(name: &str, layers: &[Json]) -> Json {
    json!({
        "identifier": name, "iid": name, "uid": 0, "pxWid": 16, "pxHei": 8, "worldX": 0, "worldY": 0,
        "__bgColor": "#000000", "layerInstances": layers, "fieldInstances": [], "__neighbours": [],
    })
}

fn project(levels: &[Json]) -> Json {
    let tileset = json!({
        "uid": 1, "identifier": "Tiles", "relPath": "tiles.png", "tileGridSize": 8, "__cWid": 4,
        "pxWid": 32, "pxHei": 8, "spacing": 0, "padding": 0,
    });
    let defs = json!({"layers": [{"uid": 2}], "entities": [], "tilesets": [tileset]});
    json!({"jsonVersion": "1.5.3", "worldLayout": "Free", "defs": defs, "levels": levels})
}

/// A project of one level.
fn layers(layers: &[Json]) -> Json {
    project(&[level("Start", layers)])
}

/// A folder with `tiles.png`.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap()).with("tiles.png", png(&TILESET))
    }

    fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    fn try_build(self, text: &str) -> Result<Compiled, Problems> {
        compile(self.with("world.ldtk", text).0.path(), &Options::default())
    }

    fn build(self, project: &Json) -> Built {
        Built(self.try_build(&format!("{project:#}")).unwrap())
    }
}

struct Built(Compiled);

fn build(project: &Json) -> Built {
    Folder::new().build(project)
}

impl Built {
    fn pack(&self) -> Pack<&[u8]> {
        Pack::open(&self.0.pack[..]).unwrap()
    }

    fn names(&self) -> Vec<String> {
        self.pack().assets().map(|asset| asset.name.to_owned()).collect()
    }

    /// The map of the level with this number.
    fn id(&self, number: usize) -> MapId {
        let pack = self.pack();
        let mut maps = pack.assets().filter(|asset| asset.kind == Kind::Map);
        MapId::new(maps.nth(number).unwrap().id.index())
    }

    fn map(&self, number: usize) -> TileMap {
        let mut slots = Slots::new(Pack::open(self.0.pack.clone().into()).unwrap());
        TileMap::load(&mut slots, self.id(number)).unwrap()
    }

    /// A level's tile layers as a game draws them, with a letter for each square of 4x4.
    fn art(&self, number: usize) -> Vec<String> {
        let (size, pixels) = Renderer::new(&self.pack()).unwrap().render(self.id(number)).unwrap();
        letters(size, &pixels)
    }

    fn says(&self, words: &str) -> bool {
        self.0.report.to_string().contains(words)
    }
}

fn letters(size: Size, pixels: &[Rgba]) -> Vec<String> {
    let letter =
        |pixel| COLORS.iter().find(|(_, color)| color == pixel).map_or('?', |found| found.0);
    let rows = pixels.chunks(size.w as usize).step_by(SCALE);
    rows.map(|row| row.iter().step_by(SCALE).map(letter).collect()).collect()
}
