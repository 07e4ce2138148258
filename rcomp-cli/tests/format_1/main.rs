//! Packs of format 1 open and draw the same for good.
//!
//! The two packs hold the same assets, one of every kind. Neither they nor `frame.png` are ever
//! made again: a change that fails here needs a new format number, and must still read this one.

use std::time::Duration;

use bblit_bitmap::{Bitmap, Orientation, Rect, Rgb, TextStyle};
use bblit_pack::map::{Attributes, Value};
use bblit_pack::{FontId, MapId, PaletteId, RawId, ScriptId, SheetId};
use bblit_sprites::tilemap::TileMap;
use bblit_sprites::{Op, Pack, Slot, Slots, Viewport};

const BIRD: SheetId = SheetId::new(0);
const DUSK: PaletteId = PaletteId::new(1);
const LETTERS: FontId = FontId::new(2);
const MEADOW: MapId = MapId::new(3);
const NOTES: RawId = RawId::new(4);
const SEA: SheetId = SheetId::new(5);
const SUN: SheetId = SheetId::new(6);
const BIRD_STUNT: ScriptId = ScriptId::new(10);

fn packs() -> [Slots; 2] {
    let files: [&[u8]; 2] = [include_bytes!("plain.bin"), include_bytes!("compressed.bin")];
    files.map(|file| Slots::new(Pack::open(file.into()).unwrap()))
}

#[test]
fn they_draw_the_same_frame() {
    let expected = image::load_from_memory(include_bytes!("frame.png")).unwrap().into_rgba8();
    for mut slots in packs() {
        let [sea, sun, bird] = [SEA, SUN, BIRD].map(|sheet| slots.load(sheet).unwrap());
        let mut map = TileMap::load(&mut slots, MEADOW).unwrap();
        map.advance(Duration::from_millis(150));
        let [sky, ink] = [map.background().unwrap(), Rgb::WHITE].map(|c| slots.claim_color(c));

        let mut screen = Bitmap::new((64, 32)).unwrap();
        let canvas = &mut screen.canvas();
        canvas.clear(sky.unwrap());
        map.draw(canvas, &slots, &Viewport::new(Rect::new(0, 0, 64, 32)));
        for (slot, cell, at, orientation) in [
            (sea, 0, (32, 24), Orientation::NORMAL),
            (sun, 0, (51, -2), Orientation::NORMAL),
            (sun, 1, (8, -1), Orientation::FLIP),
            (bird, 0, (18, 0), Orientation::NORMAL),
            (bird, 1, (28, 0), Orientation::FLIP),
            (bird, 2, (0, 12), Orientation::NORMAL),
            (bird, 3, (40, 9), Orientation::NORMAL),
        ] {
            slots.get(slot).unwrap().draw(canvas, cell, at, orientation);
        }
        let font = slots.pack().font(LETTERS).unwrap();
        canvas.text("FMT1", (1, 1), TextStyle::new(ink.unwrap()).font(font));

        let colors = screen.pixels().iter().map(|&index| slots.palette()[index]);
        let frame: Vec<_> = colors.map(|Rgb { r, g, b }| [r, g, b, 255]).collect();
        assert!(frame == expected.as_chunks::<4>().0);
    }
}

#[test]
fn they_hold_the_same_names_colors_bytes_and_scripts() {
    for (slots, compressed) in packs().into_iter().zip([0, 7]) {
        let pack = slots.pack();
        assert_eq!(pack.assets().filter(|asset| asset.compressed).count(), compressed);
        let bird = pack.asset(BIRD).unwrap();
        assert_eq!((bird.name, bird.symbol), ("bird_8x8.png", "BIRD_8X8"));

        let dusk = [0x1a1c2c, 0x5d275d, 0xef7d57].map(Rgb::hex);
        assert!(pack.palette(DUSK).unwrap().iter().eq(dusk));
        assert!(pack.palette(pack.sheet(SEA).unwrap().palette()).unwrap().cycles().eq([1..=3]));
        assert_eq!(pack.load(NOTES).unwrap().bytes(pack), b"tweet ".repeat(8));

        use Op::*;
        let instant = [Bitmap(Slot(0)), Delta(-1, 2), Type(4), Size(1, 2, 3, 4), Fill(Some(1))];
        let first = [Step(1, 0), Fill(None), Label, Event(3)];
        let timed = [Flip(2, 1), Flop(3, 2), FlipFlop(4, 3), Null(5), End];
        let ops: Vec<_> = slots.bytecode(BIRD_STUNT.into()).unwrap().ops().collect();
        assert_eq!(ops, [&instant[..], &first, &timed].concat());
    }
}

#[test]
fn their_maps_mean_the_same() {
    for mut slots in packs() {
        let map = TileMap::load(&mut slots, MEADOW).unwrap();
        assert_eq!(map.properties().text("title"), Some("Meadow"));
        assert_eq!(map.properties().float("gravity"), Some(0.25));
        assert_eq!(map.attributes_at((0, 24)), Attributes::SOLID);
        assert!(!map.attribute("sweet").is_empty());
        assert_eq!(map.attributes_at((4, 20)), map.attribute("sweet"));

        let grass = map.details(map.tile("ground", (0, 6)));
        let shapes: Vec<_> = grass.shapes.iter().map(|shape| shape.rect()).collect();
        assert_eq!((grass.class, shapes), ("grass", vec![Rect::new(0, 1, 4, 3)]));
        let nest = map.object("nest").unwrap();
        assert_eq!((nest.class, nest.rect()), ("home", Rect::new(40, 12, 8, 4)));
        assert_eq!(nest.properties.int("eggs"), Some(3));
        assert_eq!(nest.properties.value("path"), Some(Value::Object(2)));
        assert_eq!(map.object("seed").unwrap().rect(), Rect::new(52, 20, 4, 4));
    }
}
