use bblit_sprites::bitmap::testing::art;
use bblit_sprites::bitmap::{Bitmap, ColorMap, Orientation, Palette, Rgb, Size};
use bblit_sprites::pack::{Content, PaletteId, SheetData, SheetId};
use bblit_sprites::{Error, Slot, Slots, Sprite, script};

use crate::stage::{PackMaker, Stage, color};

/// The colours that a cell shows on the screen, with `None` for its holes.
fn shown(slots: &Slots, slot: impl Into<Slot>, image: u16) -> Vec<Option<Rgb>> {
    let sheet = slots.get(slot).unwrap();
    let [low, high] = [0, 255].map(|background| {
        let mut screen = Bitmap::from_fn(sheet.cell_size(), |_, _| background).unwrap();
        sheet.draw(&mut screen.canvas(), image, (0, 0), Orientation::NORMAL);
        screen
    });
    low.pixels()
        .iter()
        .zip(high.pixels())
        .map(|(&a, &b)| (a == b).then(|| slots.palette()[a]))
        .collect()
}

fn colors(family: u8, indices: impl IntoIterator<Item = u8>) -> Vec<Option<Rgb>> {
    indices.into_iter().map(|index| (index != 0).then(|| color(family, index))).collect()
}

fn claimed(slots: &Slots) -> Vec<u8> {
    (0..=255).filter(|&entry| slots.is_claimed(entry)).collect()
}

#[test]
fn colours_keep_their_indices_unless_another_is_there() {
    let mut pack = PackMaker::default();
    let (reds, blues) = (pack.palette(1, &[]), pack.palette(2, &[]));
    let ids = [pack.strip(reds, [0, 1, 5]), pack.strip(reds, [5, 6]), pack.strip(blues, [0, 2, 5])];
    let mut slots = Slots::new(pack.finish());
    ids.iter().for_each(|&id| _ = slots.load(id).unwrap());
    assert_eq!(claimed(&slots), [0, 1, 2, 5, 6]);
    assert_eq!(ids.map(|id| slots.get(id).unwrap().color_map().is_some()), [false, false, true]);
    assert_eq!(shown(&slots, ids[2], 0), colors(2, [0, 2, 5]));

    slots.release(ids[0]);
    assert_eq!(claimed(&slots), [0, 2, 5, 6]);
}

#[test]
fn any_loads_and_releases_keep_every_colour_exact() {
    let mut random = fastrand::Rng::with_seed(7);
    let mut pack = PackMaker::default();
    let palettes = [(1, 9..=20), (1, 15..=18), (2, 200..=255)]
        .map(|(family, cycle)| (family, pack.palette(family, &[cycle])));
    let sheets: Vec<_> = (0..24)
        .map(|_| {
            let (family, palette) = random.choice(palettes).unwrap();
            let pixels: Vec<_> =
                (0..random.usize(1..70)).map(|_| random.u8(..)).chain([0]).collect();
            (pack.strip(palette, pixels.clone()), colors(family, pixels))
        })
        .collect();
    let (mut slots, mut failures) = (Slots::new(pack.finish()), 0);
    for _ in 0..1000 {
        let (id, before) = (random.choice(&sheets).unwrap().0, claimed(&slots));
        match random.u8(..8) {
            0..3 => slots.release(id),
            3 => assert_eq!(slots.remap(id).is_ok(), slots.is_loaded(id)),
            _ if slots.load(id).is_ok() => {}
            _ => {
                assert_eq!(claimed(&slots), before);
                failures += 1;
            }
        }
        for (id, expected) in sheets.iter().filter(|(id, _)| slots.is_loaded(*id)) {
            assert_eq!(&shown(&slots, *id, 0), expected);
        }
    }
    slots.release_all();
    assert!(failures > 20 && claimed(&slots).is_empty() && slots.cycles().count() == 0);
}

#[test]
fn a_load_that_does_not_fit_says_why() {
    let mut pack = PackMaker::default();
    let (reds, blues) = (pack.palette(1, &[]), pack.palette(2, &[]));
    let (first, second) = (pack.strip(reds, 1..=200), pack.strip(blues, 1..=100));
    let mut slots = Slots::new(pack.finish());
    slots.load(first).unwrap();
    let message = slots.load(second).unwrap_err().to_string();
    assert!(
        message
            .starts_with("asset-3.png needs 100 more of the screen's 256 colours, and 56 are free")
    );
    assert!(message.contains("--colors N"));
}

#[test]
fn equal_colours_share_entries_when_that_makes_a_load_fit() {
    let mut pack = PackMaker::default();
    let palette = pack.palette(1, &[]);
    let id = pack.strip(palette, 1..=250);
    let mut slots = Slots::new(pack.finish());
    (1..=20).for_each(|index| _ = slots.claim_color(color(1, index)).unwrap());
    slots.load(id).unwrap();
    assert_eq!((claimed(&slots).len(), shown(&slots, id, 0)), (250, colors(1, 1..=250)));
}

#[test]
fn a_cycling_range_is_claimed_whole_and_unshared() {
    let mut pack = PackMaker::default();
    let (still, water) = (pack.palette(1, &[]), pack.palette(1, &[4..=6]));
    let [rock, sea, foam] =
        [pack.strip(still, [1, 5]), pack.strip(water, [5]), pack.strip(water, [6])];
    let mut slots = Slots::new(pack.finish());
    [rock, sea, foam].iter().for_each(|&id| _ = slots.load(id).unwrap());
    assert_eq!(slots.cycles().collect::<Vec<_>>(), [2..=4]);
    assert_eq!([rock, foam].map(|id| slots.cycles_of(id).count()), [0, 1]);
    assert_eq!(slots.claim_color(color(1, 4)), Ok(255));

    slots.release(sea);
    assert_eq!(claimed(&slots), [1, 2, 3, 4, 5, 255]);
}

#[test]
fn slots_hold_one_thing_each_until_released() {
    let mut pack = PackMaker::default();
    let palette = pack.palette(1, &[]);
    let (hero, foe, skin) =
        (pack.strip(palette, 1..=5), pack.strip(palette, [9]), Slot::numbered(0));
    let mut slots = Slots::new(pack.finish());
    assert_eq!([(); 2].map(|()| slots.load_into(skin, hero)), [Ok(skin), Ok(skin)]);
    let message = slots.load_into(skin, foe).unwrap_err().to_string();
    assert_eq!(message, "numbered slot 0 holds asset-1.png; release it first, or use another slot");

    slots.set_grid(skin, (2, 1)).unwrap();
    assert_eq!((slots.get(skin).unwrap().len(), shown(&slots, skin, 1)), (2, colors(1, [3, 4])));

    slots.load(foe).unwrap();
    slots.set_cached(skin, true);
    slots.release_all();
    assert_eq!((slots.cell_size(skin), slots.cell_size(foe)), (Some(Size::new(2, 1)), None));
    assert_eq!(slots.remap(foe), Err(Error::SlotEmpty(foe.into())));
}

#[test]
fn the_games_colours_are_counted_apart_from_assets() {
    let mut pack = PackMaker::default();
    let palette = pack.palette(1, &[]);
    let id = pack.strip(palette, [3]);
    let mut slots = Slots::new(pack.finish());
    slots.load(id).unwrap();
    let entries =
        [Rgb::WHITE, Rgb::WHITE, color(1, 3)].map(|color| slots.claim_color(color).unwrap());
    assert_eq!(entries, [255, 255, 3]);
    [255, 3, 3, 3].into_iter().for_each(|entry| slots.release_color(entry));
    assert_eq!(claimed(&slots), [3, 255]);
}

#[test]
fn a_writable_copy_keeps_its_cells_and_takes_the_games_colours() {
    let mut pack = PackMaker::default();
    let palette = pack.palette(1, &[]);
    let cells = SheetData::cells(Size::new(2, 1), &[1, 0, 0, 2], Some(0));
    let id = SheetId::new(pack.add(Content::Sheet(cells, palette)));
    let mut slots = Slots::new(pack.finish());
    slots.load(id).unwrap();
    let white = slots.claim_color(Rgb::WHITE).unwrap();
    slots.bitmap_mut(id).unwrap().canvas().set_pixel((2, 0), white);
    assert_eq!(shown(&slots, id, 0), colors(1, [1, 0]));
    assert_eq!(shown(&slots, id, 1), [Some(Rgb::WHITE), Some(color(1, 2))]);

    let own = Palette::from_colors((0..4).map(|index| color(9, index)));
    let slot = slots.insert_remapped(Slot::numbered(0), art(["1.3"]), &own).unwrap();
    assert_eq!(shown(&slots, slot, 0), colors(9, [1, 0, 3]));
}

#[test]
fn writable_copies_share_one_entry_for_their_holes() {
    let mut pack = PackMaker::default();
    let palette = pack.palette(1, &[]);
    let ids: Vec<_> = (0..300).map(|_| pack.strip(palette, [0, 1])).collect();
    let mut slots = Slots::new(pack.finish());
    for &id in &ids {
        slots.load(id).and_then(|slot| slots.remap(slot)).unwrap();
    }
    assert_eq!(claimed(&slots).len(), 2);
    assert!(ids.iter().all(|&id| shown(&slots, id, 0) == colors(1, [0, 1])));
    slots.release_all();
    assert_eq!(claimed(&slots), []);
}

#[test]
fn remapping_takes_an_equal_entry_or_else_the_lowest_free_one() {
    let mut pack = PackMaker::default();
    let first = pack.palette(1, &[]);
    let colors = [Rgb::BLACK, Rgb::BLACK, Rgb::BLACK, color(1, 1), Rgb::WHITE];
    let second = PaletteId::new(pack.add(Content::palette(&colors, &[])));
    let (resident, id) = (pack.strip(first, [1]), pack.strip(second, [3, 4]));
    let mut slots = Slots::new(pack.finish());
    [resident, id].iter().for_each(|&id| _ = slots.load(id).unwrap());
    assert_eq!(claimed(&slots), [1, 3, 4]);
    slots.remap(id).unwrap();
    assert_eq!(slots.bitmap_mut(id).unwrap().pixels(), [1, 0]);
    assert!(!slots.is_claimed(3) && !slots.is_claimed(4));

    let own = Palette::from_colors(
        (0..9).map(|index| if index == 7 { Rgb::WHITE } else { color(9, index) }),
    );
    let slot = slots.insert_remapped(Slot::numbered(0), art(["78"]), &own).unwrap();
    assert_eq!(slots.bitmap_mut(slot).unwrap().pixels(), [0, 2]);
}

#[test]
fn fills_and_tables_follow_a_sheet_whose_colours_moved() {
    let mut pack = PackMaker::default();
    let (reds, blues) = (pack.palette(1, &[]), pack.palette(2, &[]));
    let (first, moved) = (pack.strip(reds, 1..=9), pack.strip(blues, [1]));
    let mut stage = Stage::new(2, 1);
    stage.slots = Slots::new(pack.finish());
    [first, moved].iter().for_each(|&id| _ = stage.slots.load(id).unwrap());
    // The sheet has no pixel of index 8, so loading it did not claim that colour.
    stage.spawn(Sprite::new(moved).playing(script![Fill(Some(8)), Step(1, 0), End]));
    let table = ColorMap::IDENTITY.with(stage.slots.screen_color(moved, 1), 3);
    let mut recolored = Sprite::new(moved).at(1.0, 0.0);
    recolored.recolor = Some(stage.sprites.add_recolor(table));
    stage.spawn(recolored);
    let picture = stage.picture();
    let found: Vec<_> =
        picture.pixels().iter().map(|&entry| stage.slots.palette()[entry]).collect();
    assert_eq!(found, [color(2, 8), color(1, 3)]);
}

#[test]
fn swapping_the_pack_is_all_or_nothing() {
    let pack = |family, last| {
        let mut pack = PackMaker::default();
        let (first, second) = (pack.palette(family, &[]), pack.palette(family + 1, &[]));
        let ids = [pack.strip(first, 1..=last), pack.strip(second, 1..=last)];
        (pack.finish(), ids)
    };
    let (first, ids) = pack(1, 4);
    let mut slots = Slots::new(first);
    ids.iter().for_each(|&id| _ = slots.load(id).unwrap());
    slots.set_grid(ids[1], (2, 1)).unwrap();
    let white = slots.claim_color(Rgb::WHITE).unwrap();

    assert!(matches!(slots.swap_pack(pack(3, 200).0), Err(Error::PaletteFull { .. })));
    assert!(matches!(slots.swap_pack(PackMaker::default().finish()), Err(Error::Pack(_))));
    assert_eq!((slots.revision(), shown(&slots, ids[1], 1)), (0, colors(2, [3, 4])));

    slots.swap_pack(pack(3, 6).0).unwrap();
    assert_eq!((slots.revision(), shown(&slots, ids[1], 2)), (1, colors(4, [5, 6])));
    assert_eq!((claimed(&slots).len(), slots.palette()[white]), (13, Rgb::WHITE));
}
