//! Small maps, made by the tests themselves, of each kind that people bring.

mod forms;
mod meaning;
mod refusals;

use std::fs;

use bblit_bitmap::Point;
use bblit_pack::map::Map;
use tempfile::TempDir;

use super::{Compiled, compile};
use crate::Result;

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

    fn compile(&self, text: impl AsRef<[u8]>) -> Result<Compiled> {
        compile(&self.write("level.tmx", text).0.path().join("level.tmx"))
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
