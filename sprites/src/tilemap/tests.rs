use alloc::borrow::Cow;
use alloc::vec::Vec;
use core::time::Duration;

use bblit_bitmap::testing::art;
use bblit_bitmap::{Bitmap, Canvas, Notes, Orientation, Point, Rect, Rgb, Size, assert_art};
use bblit_pack::map::{self, CellsBuf, Frame, ListBuf, Map, TileInfo, Tileset};
use bblit_pack::{Content, MapId, Pack, PaletteId, SheetData, SheetId, Writer};
use fastrand::Rng;
use glam::Vec2;

use super::*;
use crate::placement::CellShape;
use crate::{Flags, Slots, Sprite, SpriteId, Sprites, Viewport};

const SMALL: SheetId = SheetId::new(1);
const TALL: SheetId = SheetId::new(2);
const LEVEL: MapId = MapId::new(3);
const BLOCKERS: Attributes = Attributes::SOLID.union(Attributes::ONE_WAY);
const ODD: [f32; 8] = [0.0, -0.5, 7.0, 1e30, -1e30, f32::INFINITY, f32::NEG_INFINITY, f32::NAN];

/// A pack whose map has cells of 2x2. Tiles 1 to 3 fit them, 4 is tall, and 5 shows 2 and then 3.
fn pack(layers: &[&[&str]], adjust: impl FnOnce(&mut Map)) -> Pack<Cow<'static, [u8]>> {
    let (tile_size, tall_size) = (Size::new(2, 2), Size::new(3, 4));
    let info = |tileset, cell| TileInfo { tileset, cell, ..TileInfo::NONE };
    let animated = TileInfo { animation: 0, ..info(0, 0) };
    let tiles = ListBuf::from_iter([
        TileInfo::NONE,
        info(0, 0),
        info(0, 1),
        info(0, 2),
        info(1, 0),
        animated,
    ]);
    let frames = ListBuf::from_iter([2, 3].map(|tile| Frame { tile, millis: 100 }));
    let animations = ListBuf::from_iter([frames.list::<Frame>()]);
    let tileset = |sheet, tile_size| Tileset { sheet, tile_size, offset: Point::ZERO };
    let tilesets = [tileset(SMALL, tile_size), tileset(TALL, tall_size)];

    let mut stored = ListBuf::default();
    for (rows, name) in layers.iter().zip(["back", "front"]) {
        let ids = rows
            .concat()
            .chars()
            .map(|id| Tile::new(id.to_digit(10).unwrap_or(0)))
            .collect::<Vec<_>>();
        let cells = CellsBuf::new(rows[0].len(), &ids);
        let reach = tilesets[usize::from(ids.contains(&Tile::new(4)))].reach(tile_size);
        stored.push(&map::Layer { reach, ..map::Layer::new(name, tile_size, cells.cells()) });
    }
    let tilesets = ListBuf::from_iter(tilesets);
    let mut map = Map {
        size: Size::new(layers[0][0].len() as i32, layers[0].len() as i32),
        tile_size,
        tilesets: tilesets.list(),
        tiles: tiles.list(),
        animations: animations.list(),
        layers: stored.list(),
        ..Map::default()
    };
    adjust(&mut map);

    let mut writer = Writer::new();
    let greys: Vec<Rgb> = (0..10).map(|level| Rgb::new(level, level, level)).collect();
    writer.add("palette", "PALETTE", Content::palette(&greys, &[]));
    let (small, tall) =
        (art(["12", "3.", "55", "55", "66", "66"]), art(["778", "778", "778", "778"]));
    for (name, size, pixels) in [("SMALL", tile_size, small), ("TALL", tall_size, tall)] {
        let sheet = SheetData::cells(size, pixels.pixels(), Some(0));
        writer.add(name, name, Content::Sheet(sheet, PaletteId::new(0)));
    }
    writer.add("level", "LEVEL", Content::Map(map.encode()));
    Pack::open(Cow::Owned(writer.finish().unwrap())).unwrap()
}

fn load(layers: &[&[&str]]) -> (TileMap, Slots) {
    let mut slots = Slots::new(pack(layers, |_| {}));
    (TileMap::load(&mut slots, LEVEL).unwrap(), slots)
}

fn picture(map: &TileMap, slots: &Slots, size: (i32, i32), camera: (f32, f32)) -> Bitmap {
    let mut screen = Bitmap::new(size).unwrap();
    let mut viewport = Viewport::new(screen.size().into());
    viewport.camera = camera.into();
    map.draw(&mut screen.canvas(), slots, &viewport);
    screen
}

/// Cells of 8x8: `#` is solid, and `-` is one-way.
fn room(rows: &[&str]) -> TileMap {
    let cells: Vec<u16> = rows.concat().chars().map(|c| ".#-".find(c).unwrap() as u16).collect();
    let attributes = |id| if id == 1 { Attributes::SOLID } else { Attributes::ONE_WAY };
    TileMap::from_cells(SMALL, (8, 8), rows[0].len(), &cells, attributes).unwrap()
}

mod drawing;
mod moving;
mod objects;
