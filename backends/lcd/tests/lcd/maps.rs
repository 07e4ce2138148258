//! A random game on a tile map, against the headless backend's whole frames.

use bblit::pack::map::{CellsBuf, Frame, Layer, ListBuf, Map, TileInfo, Tileset};
use bblit::pack::{Content, Embedded, SheetData, Writer};
use bblit::prelude::*;
use bblit_headless::Screenshot;
use bblit_lcd::Panel;

use crate::random::VARIANTS;
use crate::rig::{self, Rig};

const TILES: SheetId = SheetId::new(1);
const MAPS: [MapId; 2] = [MapId::new(2), MapId::new(3)];
const TILE: Size = Size::new(10, 10);
const CELLS: Size = Size::new(9, 8);
const LAYERS: usize = 3;
/// Ids 1 and 2 are solid, 3 and 4 have holes, and 5 is animated.
const IDS: core::ops::Range<u32> = 0..6;

fn random_tile(rng: &Rng) -> Tile {
    Tile::new(rng.range(IDS)).turned(rng.pick(Orientation::ALL))
}

fn pack(rng: &Rng) -> Result<Embedded, Error> {
    let mut writer = Writer::new();
    let colors: Vec<Rgb> = (0..9).map(|n| Rgb::new(n * 25, 200 - n * 20, n << 4)).collect();
    writer.add("palette", "PALETTE", Content::palette(&colors, &[6..=8]));
    let pixels: Vec<u8> =
        (0..4 * TILE.area()).map(|n| rng.range(u8::from(n < 2 * TILE.area())..9)).collect();
    writer.add(
        "tiles",
        "TILES",
        Content::Sheet(SheetData::cells(TILE, &pixels, Some(0)), PaletteId::new(0)),
    );

    let still = |cell| TileInfo { tileset: 0, cell, ..TileInfo::NONE };
    let animated = TileInfo { animation: 0, ..still(0) };
    let tiles =
        ListBuf::from_iter([TileInfo::NONE, still(0), still(1), still(2), still(3), animated]);
    let frames = ListBuf::from_iter([1, 3].map(|tile| Frame { tile, millis: 100 }));
    let animations = ListBuf::from_iter([frames.list::<Frame>()]);
    let tilesets =
        ListBuf::from_iter([Tileset { sheet: TILES, tile_size: TILE, offset: Point::ZERO }]);
    for name in ["A", "B"] {
        let mut layers = ListBuf::default();
        for _ in 0..LAYERS {
            let ids: Vec<Tile> =
                (0..CELLS.area()).map(|_| rng.pick([Tile::NONE, random_tile(rng)])).collect();
            layers.push(&Layer::new("layer", TILE, CellsBuf::new(CELLS.w as usize, &ids).cells()));
        }
        let (tilesets, tiles, animations, layers) =
            (tilesets.list(), tiles.list(), animations.list(), layers.list());
        let map = Map {
            size: CELLS,
            tile_size: TILE,
            tilesets,
            tiles,
            animations,
            layers,
            ..Map::default()
        };
        writer.add(name, name, Content::Map(map.encode()));
    }
    let fingerprint = writer.fingerprint();
    Ok(Embedded { bytes: writer.finish()?.leak(), fingerprint, origin: None })
}

struct Level {
    sparks: Emitter,
}

impl Level {
    fn new(cx: &mut Setup<Self>) -> Result<Self, Error> {
        cx.load(MAPS[0])?;
        for priority in 0..3 {
            let sprite = Sprite::new(TILES).at(cx.rng.range(0.0..50.0), 9.0).moving(0.1, 0.3);
            cx.spawn(sprite.with_priority(priority));
        }
        let colors = [cx.color(Rgb::WHITE)?; 4];
        Ok(Self { sparks: cx.emitter(20, ParticleLook::Dots { colors, size: 1 }) })
    }
}

impl Scene for Level {
    type Game = ();
    type Output = ();

    fn update(cx: &mut Cx<Self>) {
        cx.scene.sparks.step();
        let (layer, cell) = (cx.rng.range(0..LAYERS), (cx.rng.range(0..7), cx.rng.range(0..7)));
        let (step, tile) = (cx.rng.direction() * 2.0, random_tile(cx.rng));
        let change = cx.rng.range(0..24);
        let settings = cx.map.layer_mut(layer).unwrap();
        match change {
            0 => settings.visible ^= true,
            1 => settings.offset += step,
            2 => settings.parallax.x = 0.5,
            3 => settings.wrap_x ^= true,
            4 => settings.priority = cell.0 as i16 % 3,
            5 => cx.viewport.camera += step,
            6..=9 => _ = cx.map.set_tile(layer, cell, tile),
            10 => cx.scene.sparks.burst(vec2(30.0, 30.0), 3),
            11 if cell.0 == 0 => cx.load(MAPS[layer % 2]).unwrap(),
            12 if cell.0 == 0 => {
                cx.assets.bitmap_mut(TILES).unwrap().canvas().set_pixel((15, cell.1), 2)
            }
            _ => {}
        }
    }

    fn draw_overlay(&self, canvas: &mut Canvas, view: &View<Self>) {
        self.sparks.draw(canvas, view.assets, &view.viewport);
    }
}

#[test]
fn after_any_change_to_a_map_the_panel_equals_the_headless_frame() -> Result<(), Error> {
    let panel = Panel { glass: Size::new(60, 70), ..Panel::ST7789 };
    for seed in 0..24 {
        let (mode, interface) = VARIANTS[seed as usize % 4];
        let mut rig = Rig::new(panel, mode, interface);
        let config = Config { size: panel.size(), seed, ..Config::default() };
        let mut game = Game::with(pack(&Rng::new(seed))?, config, ())?;
        game.open(Level::new)?;
        for _ in 0..150 {
            game.tick(Input::default())?;
            rig.present(&game.frame()).unwrap();
            let Screenshot { bitmap, palette } = Screenshot::of(&mut game);
            rig::assert_shows(rig.model, panel, &bitmap, &palette);
        }
    }
    Ok(())
}
