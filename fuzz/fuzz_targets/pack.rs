//! Any pack is refused, or can be loaded, played and drawn. Its checksum is put right first.

#![no_main]

use std::time::Duration;

use bblit_bitmap::{Bitmap, Canvas, Orientation, Rect, Rgb, Size, TextStyle};
use bblit_pack::{
    Asset, Content, FontId, Kind, MapId, PaletteId, ScriptId, SheetData, SheetId, Tuning, Writer,
};
use bblit_sprites::tilemap::TileMap;
use bblit_sprites::{Contacts, Error, Pack, Slot, Slots, Sprite, Sprites, Viewport, kind};

/// Each has every kind of asset.
const SEEDS: [&[u8]; 2] = [
    include_bytes!("../../rcomp-cli/tests/format_1/plain.bin"),
    include_bytes!("../../rcomp-cli/tests/format_1/compressed.bin"),
];
const SCREEN: Rect = Rect::new(0, 0, 24, 24);

/// A sheet and an image as spans, in format 2.
fn tuned_seed() -> Vec<u8> {
    let pixels = Vec::from_iter((0..70 * 6).map(|n| (n % 23 * (n % 5) % 4) as u8));
    let (mut writer, palette) = (Writer::new(), PaletteId::new(0));
    writer.set_tuning(Tuning::Microcontroller);
    writer.add("a", "A", Content::palette(&[Rgb::WHITE; 4], &[]));
    let sheet = SheetData::cells(Size::new(7, 6), &pixels[..84].repeat(2), Some(0));
    writer.add("b", "B", Content::Sheet(sheet, palette));
    let image = SheetData::image(Size::new(70, 6), pixels, Some(0));
    writer.add("c", "C", Content::Sheet(image, palette));
    writer.finish().unwrap()
}

/// A seed with some bytes overwritten, or its preamble in front of the whole input.
fn file(choice: u8, input: &[u8]) -> Vec<u8> {
    let mut file = SEEDS.get(usize::from(choice % 3)).map_or_else(tuned_seed, |seed| seed.to_vec());
    if choice % 8 == 7 {
        file.splice(14.., input.iter().copied());
    } else {
        for &[low, high, byte] in input.as_chunks().0 {
            let at = usize::from(u16::from_le_bytes([low, high])) % file.len();
            file[at] = byte;
        }
    }
    let len = file.len() as u32;
    file[10..14].copy_from_slice(&len.to_le_bytes());
    let checksum = crc32fast::hash(&file[10..]);
    file[6..10].copy_from_slice(&checksum.to_le_bytes());
    file
}

fn draw_sheet(id: SheetId, slots: &mut Slots, canvas: &mut Canvas) -> Result<(), Error> {
    let slot = slots.load(id)?;
    for grid in [None, Some((3, 2))] {
        grid.map(|cell| slots.set_grid(slot, cell)).transpose()?;
        let sheet = slots.get(slot).unwrap();
        for (n, orientation) in (0..).zip(Orientation::ALL) {
            sheet.draw(canvas, n / 2, (i32::from(n) * 4 - 6, -1), orientation);
        }
    }
    slots.bitmap_mut(slot).map(drop)
}

fn draw_map(id: MapId, slots: &mut Slots, canvas: &mut Canvas) -> Result<(), Error> {
    let mut map = TileMap::load(slots, id)?;
    map.advance(Duration::from_millis(150));
    map.draw(canvas, slots, &Viewport::new(SCREEN));
    map.move_sprite(&mut Sprite::new(Slot(0)).at(4.0, 12.0).moving(3.0, 20.0));
    let details = Vec::from_iter(map.tiles_in(SCREEN).take(4).map(|at| map.details(at.tile)));
    std::hint::black_box(format!("{details:?}{:?}", Vec::from_iter(map.objects())));
    Ok(())
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&choice, input)) = input.split_first() else { return };
    let pack = match Pack::open(file(choice, input).into()) {
        Ok(pack) => pack,
        Err(error) => return assert!(choice % 8 == 7 || input.len() >= 3, "{error}"),
    };
    let (mut slots, mut sprites) = (Slots::new(pack.clone()), Sprites::new());
    let mut screen = Bitmap::new(SCREEN.size()).unwrap();
    let canvas = &mut screen.canvas();
    for Asset { id, kind, .. } in pack.assets() {
        let index = id.index();
        match kind {
            Kind::Image | Kind::Sheet => _ = draw_sheet(SheetId::new(index), &mut slots, canvas),
            Kind::Map => _ = draw_map(MapId::new(index), &mut slots, canvas),
            Kind::Palette => _ = slots.load_palette(PaletteId::new(index)),
            Kind::Raw | Kind::Sound | Kind::Music => {
                _ = pack.load(id).map(|payload| payload.bytes(&pack).len())
            }
            Kind::Font => {
                if let Ok(font) = pack.font(FontId::new(index)) {
                    canvas.text("FMT 1\n\u{e9}T", (9, 2), TextStyle::new(1).font(font).centered());
                }
            }
            Kind::Animation => {
                let sprite = Sprite::new(Slot(0)).playing(ScriptId::new(index));
                sprites.spawn(sprite.colliding(kind::PLAYER, kind::ANY), &slots);
            }
        }
    }
    let mut contacts = Contacts::new();
    for _ in 0..16 {
        sprites.step(&slots, &mut contacts);
        sprites.settle(&mut slots, &[Viewport::new(SCREEN)]);
        sprites.draw(canvas, &slots);
    }
    _ = slots.swap_pack(pack);
});
