//! Small maps, made by the tests themselves, of each kind that people bring.

mod classes;
mod forms;
mod meaning;
mod rasterizer;
mod refusals;
mod tilesets;

use std::fs;
use std::path::PathBuf;

use bblit_bitmap::Point;
use bblit_pack::map::{self as stored, Map};
use bblit_pack::{MapId, SheetId};
use tempfile::TempDir;

use super::{Projects, read};
use crate::report::Finding;
use crate::source::map::{Tileset, World};
use crate::{Result, map};

/// A map as a game would get it, and what was found on the way.
#[derive(Debug)]
struct Compiled {
    payload: Vec<u8>,
    tilesets: Vec<Tileset>,
    files: Vec<PathBuf>,
    findings: Vec<Finding>,
}

impl From<World> for Compiled {
    fn from(World { mut maps, mut tileset_groups, files }: World) -> Self {
        let (map, tilesets) = (maps.remove(0), tileset_groups.remove(0));
        let record = |(id, Tileset { image, offset, .. }): (u16, &Tileset)| stored::Tileset {
            sheet: SheetId::new(id),
            tile_size: image.size,
            offset: *offset,
        };
        let payload =
            map::encode(&map, &Vec::from_iter((0..).zip(&tilesets).map(record)), MapId::new(0));
        Self { payload, tilesets, files, findings: map.findings }
    }
}

const TILESET: &str = r#"<tileset firstgid="1" name="t" tilewidth="2" tileheight="2"><image source="t.png"/></tileset>"#;

/// A folder with `t.png`, which has four tiles of 2x2. Tile n is all red n * 10, green 200.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.image("t.png", 8, 2);
        folder
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    fn image(&self, name: &str, width: u32, height: u32) -> &Self {
        let pixel = |n: u32| [(n % width / 2 + 1) as u8 * 10, 200, 0];
        let pixels: Vec<u8> = (0..width * height).flat_map(pixel).collect();
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, width, height);
        encoder.set_color(png::ColorType::Rgb);
        encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
        self.write(name, file)
    }

    fn read(&self, name: &str, text: impl AsRef<[u8]>) -> Result<World> {
        read(&self.write(name, text).0.path().join(name), &Projects::default())
    }

    fn compile(&self, text: impl AsRef<[u8]>) -> Result<Compiled> {
        self.read("level.tmx", text).map(Compiled::from)
    }
}

/// A map of 2x2 cells of 2x2 pixels.
fn tmx(inside: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="2" height="2" tilewidth="2" tileheight="2">{inside}</map>"#
    )
}

/// That map with [`TILESET`] and one layer.
fn with_data(data: &str) -> String {
    tmx(&format!(r#"{TILESET}<layer name="a" width="2" height="2">{data}</layer>"#))
}

fn view(compiled: &Compiled) -> Map<'_> {
    Map::parse(&compiled.payload).unwrap()
}

/// The tile ids of a layer, row by row.
fn ids(map: &Map, layer: usize) -> Vec<Vec<u32>> {
    let cells = map.layers.iter().nth(layer).unwrap().cells;
    let row = |y| (0..cells.size().w).map(|x| cells.get(Point::new(x, y)).id()).collect();
    (0..cells.size().h).map(row).collect()
}
