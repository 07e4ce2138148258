//! Tile maps: drawing, changing and moving through them.

use std::borrow::Cow;
use std::hint::black_box;

use bblit_benches::workload::{SCREEN, blank, creature, noise};
use bblit_bitmap::{Orientation, Rect, Rgb, Size};
use bblit_pack::{Content, Pack, PaletteId, SheetData, SheetId, Writer};
use bblit_sprites::tilemap::{Attributes, Tile, TileMap};
use bblit_sprites::{Slots, Vec2, Viewport, pixel_at};
use criterion::{Criterion, criterion_group, criterion_main};

const TILES: SheetId = SheetId::new(1);
const BLOCKERS: Attributes = Attributes::SOLID.union(Attributes::ONE_WAY);

/// A sheet of 64 tiles, of which a quarter have holes.
fn slots(side: i32) -> Slots {
    let rng = &mut fastrand::Rng::with_seed(1);
    let tile = |n| if n % 4 == 0 { creature(side, 40, rng) } else { noise((side, side), rng) };
    let pixels: Vec<u8> = (0..64).map(tile).flat_map(|tile| tile.pixels().to_vec()).collect();
    let greys: Vec<Rgb> = (0..=255).map(|level| Rgb::new(level, level, level)).collect();
    let mut writer = Writer::new();
    writer.add("greys", "GREYS", Content::palette(&greys, &[]));
    let sheet = SheetData::cells(Size::new(side, side), &pixels, Some(0));
    writer.add("tiles", "TILES", Content::Sheet(sheet, PaletteId::new(0)));
    let mut slots = Slots::new(Pack::open(Cow::Owned(writer.finish().unwrap())).unwrap());
    slots.load(TILES).unwrap();
    slots
}

/// A square map with every cell filled. One tile in eight is solid.
fn map(cells: usize, side: i32) -> TileMap {
    let mut rng = fastrand::Rng::with_seed(2);
    let ids: Vec<u16> = (0..cells * cells).map(|_| rng.u16(1..=64)).collect();
    let attributes = |id| if id <= 8 { Attributes::SOLID } else { Attributes::empty() };
    TileMap::from_cells(TILES, (side, side), cells, &ids, attributes).unwrap()
}

/// Times frames that scroll by a pixel, each drawn in `bands`.
fn time_drawing(c: &mut Criterion, name: &str, map: &TileMap, size: Size, bands: i32) {
    let (slots, mut screen) = (slots(map.tile_size().w), blank(size));
    let (mut viewport, mut frame) = (Viewport::new(size.into()), 0);
    c.bench_function(&format!("maps/draw/{name}"), |b| {
        b.iter(|| {
            frame = (frame + 1) % 100;
            viewport.camera = Vec2::new(frame as f32, frame as f32 / 2.0);
            for band in 0..bands {
                let rows = Rect::new(0, band * size.h / bands, size.w, size.h / bands);
                map.draw(&mut black_box(&mut screen).canvas().clipped(rows), &slots, &viewport);
            }
        });
    });
}

fn draw(c: &mut Criterion) {
    let mut small = map(64, 16);
    time_drawing(c, "16px", &small, SCREEN, 1);
    time_drawing(c, "16px-4096x4096-cells", &map(4096, 16), SCREEN, 1);
    time_drawing(c, "16px-15-bands", &small, SCREEN, 15);
    time_drawing(c, "8px", &map(64, 8), SCREEN, 1);
    time_drawing(c, "32px", &map(64, 32), SCREEN, 1);
    time_drawing(c, "16px-1920x1080", &map(256, 16), Size::new(1920, 1080), 1);
    for n in (0..64 * 64).step_by(10) {
        small.set_tile(
            0,
            (n % 64, n / 64),
            Tile::new(2).turned(Orientation::ALL[n as usize / 10 % 8]),
        );
    }
    time_drawing(c, "16px-a-tenth-changed-and-turned", &small, SCREEN, 1);
}

fn collide(c: &mut Criterion) {
    let (mut map, mut rng) = (map(256, 16), fastrand::Rng::with_seed(3));
    let mut vector = |scale| Vec2::new(rng.f32(), rng.f32()) * scale;
    let moves: Vec<_> = (0..1000).map(|_| (vector(4000.0), vector(8.0) - 4.0)).collect();
    let hitbox = Rect::new(3, 2, 10, 14);
    c.bench_function("maps/slide/1000-boxes", |b| {
        b.iter(|| {
            moves.iter().filter(|&&(at, by)| map.slide(hitbox, at, by, BLOCKERS).on_floor()).count()
        });
    });
    c.bench_function("maps/attributes-at/1000-points", |b| {
        b.iter(|| {
            moves.iter().filter(|&&(at, _)| map.attributes_at(pixel_at(at)).is_empty()).count()
        });
    });
    c.bench_function("maps/set-tile/1000-and-back", |b| {
        b.iter(|| {
            for &(at, _) in &moves {
                let old = map.set_tile(0, pixel_at(at / 16.0), Tile::NONE);
                map.set_tile(0, pixel_at(at / 16.0), old.unwrap_or_default());
            }
        });
    });
}

criterion_group!(benches, draw, collide);
criterion_main!(benches);
