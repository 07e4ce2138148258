use std::cell::RefCell;
use std::cmp::Ordering;
use std::rc::Rc;

use bblit_sprites::bitmap::testing::art;
use bblit_sprites::bitmap::{Bitmap, Canvas, ColorMap, Rect, assert_art};
use bblit_sprites::{Fill, Flags, Slots, Sprite, Vec2, Viewport, pixel_at};
use fastrand::Rng;

use crate::stage::{PackMaker, Stage};

fn picture_of(flags: Flags) -> Bitmap {
    let mut stage = Stage::new(4, 4);
    let sprite = Sprite::new(stage.sheet(art(["123", "456"]))).at(1.0, 1.0).with_flags(flags);
    stage.spawn(sprite);
    stage.picture()
}

#[test]
fn turning_comes_before_mirroring() {
    assert_art!(picture_of(Flags::ROTATE_RIGHT), ["....", ".41.", ".52.", ".63."]);
    assert_art!(picture_of(Flags::ROTATE_LEFT), ["....", ".36.", ".25.", ".14."]);
    assert_art!(picture_of(Flags::ROTATE_RIGHT | Flags::FLIP), ["....", ".14.", ".25.", ".36."]);
    assert_art!(
        picture_of(Flags::ROTATE_RIGHT | Flags::ROTATE_LEFT),
        ["....", ".123", ".456", "...."]
    );
    assert_art!(picture_of(Flags::FLIP | Flags::FACE_LEFT), ["....", ".123", ".456", "...."]);
}

#[test]
fn an_anchored_cell_ends_on_the_row_above_its_position() {
    assert_art!(picture_of(Flags::ANCHOR), [".456", "....", "....", "...."]);
    assert_art!(picture_of(Flags::ANCHOR | Flags::FLOP), [".123", "....", "....", "...."]);
    assert_art!(picture_of(Flags::CENTERED), ["123.", "456.", "....", "...."]);
}

#[test]
fn positions_are_floored() {
    for x in [-2.5_f32, -1.0, -1e-9, 0.0, 0.99, 7.0, 8_388_607.5, -8_388_607.5, 16_777_218.0, -5e8]
    {
        assert_eq!(pixel_at(Vec2::new(x, -x)), (x.floor() as i32, (-x).floor() as i32).into());
    }
}

#[test]
fn fills_tables_and_painters_change_the_look() {
    let mut stage = Stage::new(12, 1);
    let plain = Sprite::new(stage.sheet(art(["1.2"])));
    let (mut filled, mut recolored) = (plain, plain.at(3.0, 0.0));
    filled.fill = Some(Fill::Screen(7));
    recolored.recolor = Some(stage.sprites.add_recolor(ColorMap::IDENTITY.with(2, 5)));
    let painter = stage.sprites.add_painter(|canvas, sprite| {
        canvas.clear(sprite.tag as u8);
        canvas.set_pixel((0, 0), 9);
    });
    for sprite in [filled, recolored, Sprite::painted(painter, (3, 1)).at(8.0, 0.0).tagged(4)] {
        stage.spawn(sprite);
    }
    assert_art!(stage.picture(), ["7.71.5..944."]);
}

#[test]
fn a_painter_takes_the_cell_of_the_image_that_it_replaces() {
    let mut stage = Stage::new(4, 1);
    let mut sprite = Sprite::new(stage.sheet(art(["123"])));
    sprite.painter = Some(stage.sprites.add_painter(|canvas, _| canvas.clear(7)));
    stage.spawn(sprite);
    assert_art!(stage.picture(), ["777."]);
}

#[test]
fn a_sprite_spawned_since_settling_is_not_painted_in_place_of_a_removed_one() {
    let mut stage = Stage::new(2, 1);
    let painter = stage.sprites.add_painter(|canvas, sprite| canvas.clear(sprite.tag as u8));
    let dot = Sprite::painted(painter, (1, 1));
    let [first, _] = [dot.tagged(1), dot.at(1.0, 0.0).tagged(2)].map(|dot| stage.spawn(dot));
    stage.settle();
    stage.sprites.remove(first);
    (0..50).for_each(|_| _ = stage.spawn(dot.at(90.0, 0.0).tagged(3)));
    assert_art!(stage.drawn(|canvas| stage.sprites.draw(canvas, &stage.slots)), [".2"]);
}

#[test]
fn each_of_many_sprites_shows_its_own_cell() {
    let (mut stage, mut random) = (Stage::new(2000, 1), Rng::with_seed(7));
    let sheets = [0, 100].map(|first| {
        let slot = stage.sheet(Bitmap::from_fn((100, 1), |x, _| first + x as u8).unwrap());
        stage.slots.set_grid(slot, (1, 1)).unwrap();
        slot
    });
    let colors: Vec<u8> = (0..2000).map(|_| random.u8(..200)).collect();
    for (x, &color) in colors.iter().enumerate() {
        let sprite = Sprite::new(sheets[usize::from(color / 100)]).showing((color % 100).into());
        stage.spawn(sprite.at(x as f32, 0.0));
    }
    assert_eq!(stage.picture().pixels(), colors);
}

#[test]
fn a_missing_image_draws_nothing_and_is_reported_once() {
    thread_local!(static LINES: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) });
    struct Log;
    impl log::Log for Log {
        fn enabled(&self, _: &log::Metadata) -> bool {
            true
        }
        fn log(&self, record: &log::Record) {
            LINES.with_borrow_mut(|lines| lines.push(record.args().to_string()));
        }
        fn flush(&self) {}
    }
    log::set_logger(&Log).unwrap();
    log::set_max_level(log::LevelFilter::Warn);

    let mut stage = Stage::new(1, 1);
    let mut pack = PackMaker::default();
    let palette = pack.palette(1, &[]);
    let unloaded = pack.strip(palette, [1]);
    stage.slots = Slots::new(pack.finish());
    let sheet = stage.sheet(art(["1"]));
    stage.spawn(Sprite::new(sheet).showing(1));
    stage.spawn(Sprite::new(unloaded));
    stage.tick();
    assert_art!(stage.picture(), ["."]);
    let expected = [
        "a sprite shows image 1 of numbered slot 1, which has 1",
        "a sprite shows asset-1.png, which is not loaded",
    ];
    assert_eq!(LINES.take(), expected);
}

#[test]
fn a_range_of_priorities_can_be_drawn_alone() {
    let mut stage = Stage::new(4, 1);
    let dot = Sprite::new(stage.sheet(art(["1"])));
    for (x, priority) in [(3.0, i16::MAX), (1.0, -1), (0.0, i16::MIN), (2.0, 0)] {
        stage.spawn(dot.at(x, 0.0).with_priority(priority));
    }
    stage.settle();
    let view = stage.sprites.views().next().unwrap();
    assert_art!(stage.drawn(|canvas| view.draw(canvas, &stage.slots, ..0)), ["11.."]);
    assert_art!(stage.drawn(|canvas| view.draw(canvas, &stage.slots, -1..=0)), [".11."]);
    assert_art!(stage.drawn(|canvas| view.draw(canvas, &stage.slots, 1..=i16::MAX)), ["...1"]);
    assert_art!(stage.drawn(|canvas| view.draw(canvas, &stage.slots, 5..5)), ["...."]);
}

fn drawing_order(a: &Sprite, b: &Sprite) -> Ordering {
    let key = |sprite: &Sprite| match sprite.position {
        Vec2 { x, y } if sprite.flags.contains(Flags::SORT_Y) => (sprite.priority, 2, y, x),
        Vec2 { x, y } if sprite.flags.contains(Flags::SORT_X) => (sprite.priority, 1, x, y),
        _ => (sprite.priority, 0, 0.0, 0.0),
    };
    key(a).partial_cmp(&key(b)).unwrap()
}

#[test]
fn the_order_is_that_of_a_stable_sort() {
    let mut random = Rng::with_seed(5);
    for _ in 0..120 {
        let mut stage = Stage::new(100, 100);
        let drawn = Rc::new(RefCell::new(Vec::new()));
        let log = Rc::clone(&drawn);
        let painter = stage.sprites.add_painter(move |_, sprite| log.borrow_mut().push(sprite.tag));
        let priorities = random.choice([0, 2, i16::MAX]).unwrap();
        let ways = [Flags::SORT_Y, Flags::SORT_X, Flags::empty()];
        let ways = &ways[random.usize(..3)..][..];
        let ways = &ways[..random.usize(1..=ways.len())];
        let steps = [(); 2].map(|()| random.choice([1, 5, 400, 1 << 24]).unwrap());

        let mut live = Vec::new();
        for tag in 0..random.choice([30, 700, 3000]).unwrap() {
            let [x, y] =
                steps.map(|steps| random.u32(..steps) as f32 / steps as f32 * 100.0 - 20.0);
            let sprite = Sprite::painted(painter, (30, 30)).at(x, y).tagged(tag);
            let sprite = sprite.with_priority(random.i16(-priorities..=priorities));
            live.push(stage.spawn(sprite.with_flags(*random.choice(ways).unwrap())));
            if random.u8(..8) == 0 {
                stage.sprites.remove(live.remove(random.usize(..live.len())));
            }
        }
        stage.picture();
        let mut expected: Vec<_> = live.iter().map(|&id| stage.sprites[id]).collect();
        expected.sort_by(drawing_order);
        assert!(drawn.take().into_iter().eq(expected.iter().map(|sprite| sprite.tag)));
    }
}

#[test]
fn bands_and_boxes_add_up_to_the_whole_frame() {
    let mut random = Rng::with_seed(6);
    for _ in 0..100 {
        let (w, h) = (random.i32(1..90), random.i32(1..600));
        let mut stage = Stage::new(w, h);
        let mut second = Viewport::new(Rect::new(w / 3, random.i32(-9..h), w, random.i32(0..h)));
        second.camera = Vec2::new(random.f32(), random.f32()) * 30.0;
        stage.viewports.insert(random.usize(..2), second);
        let sheets = [(3, 1), (16, 16), (20, 70), (2, 300)].map(|size| {
            stage.sheet(Bitmap::from_fn(size, |_, _| random.u8(..4)).unwrap().with_key(0))
        });
        let painter = stage.sprites.add_painter(|canvas, _| canvas.fill_circle((5, 5), 9, 9));
        let recolor = stage.sprites.add_recolor(ColorMap::from_fn(|index| index / 2 + 20));
        for _ in 0..random.usize(..200) {
            let mut sprite = Sprite::new(random.choice(sheets).unwrap());
            match random.u8(..8) {
                0 => sprite = Sprite::painted(painter, (12, 30)),
                1 => sprite.fill = Some(Fill::Screen(8)),
                2 => sprite.recolor = Some(recolor),
                _ => {}
            }
            let sprite = sprite.at(random.i32(-30..w + 30) as f32, random.i32(-80..h + 80) as f32);
            let flags = Flags::from_bits_retain(random.u32(..));
            stage.spawn(sprite.with_flags(flags).with_priority(random.i16(-1..2)));
        }
        let whole = stage.picture();

        let (mut banded, rows) = (vec![0; (w * h) as usize], random.i32(1..40));
        for (band, top) in banded.chunks_mut((w * rows) as usize).zip((0..).step_by(rows as usize))
        {
            let size = (w, band.len() as i32 / w);
            stage
                .sprites
                .draw(&mut Canvas::new(band, size).unwrap().placed_at((0, top)), &stage.slots);
        }
        assert!(banded == whole.pixels());

        let side = random.i32(4..40);
        let boxes = (0..h)
            .step_by(side as usize)
            .flat_map(|y| (0..w).step_by(side as usize).map(move |x| Rect::new(x, y, side, side)));
        let draw =
            |canvas: &mut Canvas, part| stage.sprites.draw(&mut canvas.clipped(part), &stage.slots);
        assert!(stage.drawn(|canvas| boxes.for_each(|part| draw(canvas, part))) == whole);
    }
}
