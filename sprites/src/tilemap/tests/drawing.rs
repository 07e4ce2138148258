use super::*;
use crate::bounds::Bounds;
use crate::memo::CellMemo;
use crate::tilemap::draw::Drawing;

#[test]
fn layers_are_drawn_from_the_back_under_the_camera() {
    let (map, slots) = load(&[&["22", "2."], &["1.", ".1"]]);
    assert_art!(picture(&map, &slots, (4, 4), (0.0, 0.0)), ["1255", "3555", "5512", "553."]);
    assert_art!(picture(&map, &slots, (4, 2), (0.5, -1.0)), ["....", "255."]);
}

#[test]
fn changed_tiles_are_drawn_turned_and_can_be_changed_back() {
    let (mut map, slots) = load(&[&["1111"]]);
    let turns = [Orientation::FLIP, Orientation::FLOP, Orientation::ROTATE_RIGHT];
    for (x, turn) in (1..).zip(turns) {
        assert_eq!(map.set_tile("back", (x, 0), Tile::new(1).turned(turn)), Some(Tile::new(1)));
    }
    assert_art!(picture(&map, &slots, (8, 2), (0.0, 0.0)), ["12213.31", "3..312.2"]);
    map.set_tile(0, (3, 0), Tile::new(1));
    assert_eq!((map.tile(0, (3, 0)), map.layers[0].changes.iter().count()), (Tile::new(1), 2));
    assert_eq!(map.set_tile(0, (4, 0), Tile::NONE), None);
    assert_eq!(map.set_tile("nowhere", (0, 0), Tile::NONE), None);
}

#[test]
fn a_tall_tile_shows_while_its_cell_is_out_of_sight() {
    let (mut map, slots) = load(&[&["..", ".."]]);
    map.set_tile(0, (0, 1), Tile::new(4));
    assert_art!(picture(&map, &slots, (2, 2), (2.0, 0.0)), ["8.", "8."]);
}

#[test]
fn render_order_decides_which_tile_overlaps() {
    for (leftward, expected) in [(false, "77778"), (true, "77878")] {
        let mut slots = Slots::new(pack(&[&["44"]], |map| map.leftward = leftward));
        let map = TileMap::load(&mut slots, LEVEL).unwrap();
        assert_art!(picture(&map, &slots, (5, 1), (0.0, 0.0)), [expected]);
    }
}

#[test]
fn a_layer_wraps_and_scrolls_at_its_own_speed() {
    let (mut map, slots) = load(&[&["12"]]);
    let layer = map.layer_mut("back").unwrap();
    (layer.wrap_x, layer.parallax) = (true, Vec2::new(0.5, 0.0));
    assert_art!(picture(&map, &slots, (7, 3), (-10.0, 99.0)), ["5125512", "53.553.", "......."]);
}

#[test]
fn layers_line_up_when_the_view_is_centred_on_the_parallax_origin() {
    let mut slots =
        Slots::new(pack(&[&["123"]], |map| map.parallax_origin = Some(Vec2::new(4.0, 1.0))));
    let mut map = TileMap::load(&mut slots, LEVEL).unwrap();
    map.layer_mut(0).unwrap().parallax = Vec2::splat(0.25);
    assert_art!(picture(&map, &slots, (4, 2), (2.0, 0.0)), ["5566", "5566"]);
}

#[test]
fn animated_tiles_keep_time_in_sixtieths() {
    let (mut map, slots) = load(&[&["5"]]);
    for tick in 0..600 {
        let shown = picture(&map, &slots, (1, 1), (0.0, 0.0)).pixels()[0];
        assert_eq!(shown, 5 + (tick / 6 % 2) as u8, "tick {tick}");
        map.advance(Duration::from_secs(1) / 60);
    }
}

#[test]
fn sprites_go_between_layers_by_priority() {
    let (mut map, mut slots) = load(&[&["22"], &["11"]]);
    map.layer_mut("front").unwrap().priority = 1;
    let (mut sprites, mut screen) = (Sprites::new(), Bitmap::new((4, 2)).unwrap());
    let block = map.sprite(Tile::new(3)).unwrap();
    sprites.spawn(block, &slots);
    sprites.spawn(block.at(2.0, 0.0).with_priority(1), &slots);
    sprites.settle(&mut slots, &[Viewport::new(screen.size().into())]);
    map.draw_with(&mut screen.canvas(), &slots, &sprites);
    assert_art!(screen, ["1266", "3666"]);
}

#[test]
fn a_sprite_of_a_tile_looks_like_it_in_every_orientation() {
    let (mut map, mut slots) = load(&[&["."]]);
    for tile in Orientation::ALL.map(|turn| Tile::new(1).turned(turn)) {
        map.set_tile(0, (0, 0), tile);
        let (mut sprites, mut screen) = (Sprites::new(), Bitmap::new((2, 2)).unwrap());
        sprites.spawn(map.sprite(tile).unwrap(), &slots);
        sprites.settle(&mut slots, &[Viewport::new(screen.size().into())]);
        sprites.draw(&mut screen.canvas(), &slots);
        assert_eq!(screen.pixels(), picture(&map, &slots, (2, 2), (0.0, 0.0)).pixels(), "{tile:?}");
    }
}

#[test]
fn a_static_map_is_not_copied() {
    let bytes: &'static [u8] = pack(&[&["1"]], |_| {}).as_bytes().to_vec().leak();
    let mut slots = Slots::new(Pack::open(Cow::Borrowed(bytes)).unwrap());
    let map = TileMap::load(&mut slots, LEVEL).unwrap();
    assert!(bytes.as_ptr_range().contains(&map.bytes.as_ptr()));
}

#[test]
fn a_swapped_pack_brings_new_cells_and_keeps_the_games_changes() {
    let (mut map, mut slots) = load(&[&["22"]]);
    map.set_tile(0, (0, 0), Tile::NONE);
    slots.swap_pack(pack(&[&["333"]], |_| {})).unwrap();
    map.refresh(&mut slots).unwrap();
    assert_art!(picture(&map, &slots, (6, 1), (0.0, 0.0)), ["..6666"]);
}

#[test]
fn changes_stay_in_their_own_layer_when_two_have_one_name() {
    let twins = || {
        let cells = CellsBuf::new(1, &[Tile::new(2)]);
        let layer = map::Layer::new("twin", Size::new(2, 2), cells.cells());
        let layers = ListBuf::from_iter([layer; 2]).list::<map::Layer>().bytes().to_vec().leak();
        pack(&[&["2"]], |map| map.layers = map::List::new(layers))
    };
    let mut slots = Slots::new(twins());
    let mut map = TileMap::load(&mut slots, LEVEL).unwrap();
    map.set_tile(1, (0, 0), Tile::NONE);
    slots.swap_pack(twins()).unwrap();
    map.refresh(&mut slots).unwrap();
    assert_eq!([0, 1].map(|layer| map.tile(layer, (0, 0))), [Tile::new(2), Tile::NONE]);
}

/// Draws every cell of a few repeats of the map, with no thought for what is visible.
fn draw_everything(map: &TileMap, canvas: &mut Canvas, slots: &Slots, viewport: &Viewport) {
    let mut canvas = canvas.clipped(viewport.rect);
    let order = |range: core::ops::Range<i32>, reversed| {
        let mut cells: Vec<_> = range.collect();
        if reversed {
            cells.reverse();
        }
        cells
    };
    for y in order(-30..30, map.upward) {
        for x in order(-30..120, map.leftward) {
            let tile = map.tile(0, (x, y));
            let Some(sprite) = map.sprite(tile) else { continue };
            let sheet = slots.get(sprite.slot).unwrap();
            let height = tile.orientation().size(sheet.cell_size()).h;
            let at = viewport.to_screen(Vec2::new((x * 2) as f32, (y * 2 + 2 - height) as f32));
            sheet.draw(&mut canvas, sprite.image, at, tile.orientation());
        }
    }
}

#[test]
fn any_bands_show_what_drawing_every_cell_would() {
    let mut rng = Rng::with_seed(4);
    let size = Size::new(150, 20);
    for _ in 0..60 {
        let row = "1.2".repeat(rng.usize(1..30));
        let order = |map: &mut Map| (map.leftward, map.upward) = (rng.bool(), rng.bool());
        let mut slots = Slots::new(pack(&[&[row.as_str(); 7]], order));
        let mut map = TileMap::load(&mut slots, LEVEL).unwrap();
        for _ in 0..rng.usize(..200) {
            let tile = Tile::new(rng.u32(0..7)).turned(Orientation::from_bits(rng.u8(..)));
            map.set_tile(0, (rng.i32(0..row.len() as i32), rng.i32(0..7)), tile);
        }
        let layer = map.layer_mut(0).unwrap();
        (layer.wrap_x, layer.wrap_y) = (rng.bool(), rng.bool());
        let mut viewport =
            Viewport::new(Rect::new(rng.i32(-5..9), rng.i32(-5..9), rng.i32(99..160), 18));
        viewport.camera = Vec2::new(rng.i32(-80..80) as f32, rng.i32(-40..40) as f32) / 4.0;

        let mut whole = Bitmap::new(size).unwrap();
        draw_everything(&map, &mut whole.canvas(), &slots, &viewport);
        let (mut banded, height) = (alloc::vec![0; size.area()], rng.usize(1..=20));
        for (n, band) in banded.chunks_mut(150 * height).enumerate() {
            let rows = band.len() as i32 / 150;
            let canvas = Canvas::new(band, (150, rows)).unwrap();
            map.draw(&mut canvas.placed_at((0, (n * height) as i32)), &slots, &viewport);
        }
        assert_eq!(banded, whole.pixels());
    }
}

#[test]
fn a_wrapping_layer_fills_the_screen_whatever_the_numbers() {
    let (mut map, slots) = load(&[&["2"]]);
    for (a, b) in ODD.into_iter().flat_map(|a| ODD.map(|b| (a, b))) {
        let layer = map.layer_mut(0).unwrap();
        (layer.wrap_x, layer.wrap_y) = (true, true);
        (layer.offset, layer.parallax) = (Vec2::new(b, 0.0), Vec2::new(1.0, a));
        assert_art!(picture(&map, &slots, (3, 1), (a, b)), ["555"]);
        let far = Viewport::new(Rect::new(i32::MIN + 9, -1, i32::MAX, i32::MAX));
        map.draw(&mut Bitmap::new((3, 1)).unwrap().canvas().translated((99, 0)), &slots, &far);
    }
}

#[test]
fn a_sprite_of_an_animated_tile_keeps_step_with_the_map_until_it_is_stopped() {
    let (mut map, slots) = load(&[&["5"]]);
    let mut sprites = Sprites::new();
    let ids = [(); 2].map(|()| sprites.spawn(map.sprite(Tile::new(5)).unwrap(), &slots));
    sprites[ids[1]].stop();
    for tick in 1..70_000 {
        map.advance(Duration::from_millis(20));
        map.animate_sprites(&mut sprites);
        sprites.animate(&slots);
        assert_eq!(ids.map(|id| sprites[id].image), [1 + (tick / 5 % 2) as u16, 1], "tick {tick}");
    }
}

/// Two layers of 5x4 cells, of which the lower rows are mostly solid, in any state.
fn random_map(rng: &mut Rng) -> (TileMap, Slots) {
    let (mut map, slots) =
        load(&[&["1515.", "22222", "5.3.4", "33333"], &[".....", "1..2.", "23523", "22222"]]);
    (0..rng.usize(..6)).for_each(|_| change_at_random(&mut map, rng));
    (map, slots)
}

fn change_at_random(map: &mut TileMap, rng: &mut Rng) {
    let index = rng.usize(..2);
    let tile = Tile::new(rng.u32(0..6)).turned(Orientation::from_bits(rng.u8(..)));
    match (rng.u8(..8), map.layer_mut(index).unwrap()) {
        (0, layer) => layer.wrap_x ^= true,
        (1, layer) => layer.wrap_y ^= true,
        (2, layer) => layer.visible ^= true,
        (3, layer) => layer.offset = Vec2::new(rng.f32(), rng.f32()) * 6.0 - 3.0,
        (4, _) => map.advance(Duration::from_millis(100)),
        _ => _ = map.set_tile(index, (rng.i32(0..5), rng.i32(0..4)), tile),
    }
}

#[test]
fn solid_rows_of_tiles_hide_the_layers_behind_them() {
    let (map, slots) = load(&[&["22"; 4], &[".2", "21", "23", "32"]]);
    let viewport = Viewport::new(Rect::new(0, 0, 9, 9));
    let hidden_from = |area: (i32, i32, i32, i32)| {
        let pictures = &mut CellMemo::new();
        let mut drawing = Drawing::new(&map, &slots, &viewport, pictures);
        drawing.horizons(&map.layers, &Bounds::of(area.into()))[1]
    };
    assert_eq!([(0, 0, 4, 8), (0, 0, 2, 8), (0, 5, 4, 2)].map(hidden_from), [4, 2, 5]);
    assert_eq!([(0, 0, 5, 8), (0, 0, 4, 9)].map(hidden_from), [8, 9], "past the layer's edge");
}

#[test]
fn leaving_out_what_is_hidden_changes_no_pixel() {
    let mut rng = Rng::with_seed(7);
    for _ in 0..3000 {
        let (map, slots) = random_map(&mut rng);
        let mut viewport = Viewport::new(Rect::new(0, 0, rng.i32(1..13), rng.i32(1..11)));
        viewport.camera = Vec2::new(rng.i32(-2..6) as f32, rng.i32(-2..6) as f32);
        let [mut together, mut apart] = [(); 2].map(|()| Bitmap::new((12, 10)).unwrap());
        map.draw(&mut together.canvas(), &slots, &viewport);
        (0..2).for_each(|index| map.draw_layer(index, &mut apart.canvas(), &slots, &viewport));
        assert_eq!(together, apart);
    }
}

#[test]
fn notes_change_wherever_the_picture_does_and_seldom_elsewhere() {
    const SCREEN: Size = Size::new(32, 24);
    let (mut rng, mut unchanged) = (Rng::with_seed(8), 0);
    let frame = |map: &TileMap, slots: &Slots, number| {
        let viewport = Viewport::new(Rect::new(3, 4, 27, 19));
        let draw = |canvas: &mut Canvas| map.draw(canvas, slots, &viewport);
        let (mut screen, mut memory) =
            (Bitmap::new(SCREEN).unwrap(), [0; Notes::memory_words(SCREEN)]);
        draw(&mut screen.canvas());
        (screen, Notes::take(&mut memory, SCREEN, number, draw).cells().to_vec())
    };
    for _ in 0..3000 {
        let (mut map, slots) = random_map(&mut rng);
        let (before, old_notes) = frame(&map, &slots, 0);
        assert_eq!(old_notes, frame(&map, &slots, 1).1);
        change_at_random(&mut map, &mut rng);
        let (after, new_notes) = frame(&map, &slots, 2);
        for n in (0..12).filter(|&n| old_notes[n as usize] == new_notes[n as usize]) {
            let cell = Rect::new(n % 4 * 8, n / 4 * 8, 8, 8);
            assert!(before.crop(cell).rows().eq(after.crop(cell).rows()));
            unchanged += 1;
        }
    }
    assert!(unchanged > 3000 * 6, "only {unchanged} cells were known to be unchanged");
}
