use std::f32::consts::TAU;

use bblit_sprites::bitmap::assert_art;
use bblit_sprites::bitmap::testing::art;
use bblit_sprites::{Emitter, ParticleLook, Vec2};

use crate::stage::Stage;

const DOTS: ParticleLook = ParticleLook::Dots { colors: [1, 2, 3, 4], size: 1 };

#[test]
fn a_particle_falls_through_its_looks_and_goes() {
    let mut stage = Stage::new(5, 4);
    let slot = stage.sheet(art(["91234"]));
    stage.slots.set_grid(slot, (1, 1)).unwrap();
    for look in [DOTS, ParticleLook::Cells { slot, first: 1, count: 4 }] {
        let mut emitter = Emitter::new(1, look, 0);
        emitter.gravity.y = 0.5;
        emitter.emit(Vec2::ZERO, Vec2::X, 4);
        let trail = stage.drawn(|canvas| {
            for _ in 0..5 {
                emitter.draw(canvas, &stage.slots, &stage.viewports[0]);
                emitter.step();
            }
        });
        assert_art!(trail, ["12...", "..3..", ".....", "...4."]);
        assert!(emitter.is_empty());
    }
}

#[test]
fn a_burst_fills_the_pool_and_draws_alike_in_bands() {
    [0.5, 2.7e8].into_iter().for_each(burst_and_draw_at);
}

fn burst_and_draw_at(place: f32) {
    let mut stage = Stage::new(64, 64);
    stage.viewports[0].camera = Vec2::splat(place - 32.0);
    let mut emitter = Emitter::new(50, ParticleLook::Dots { colors: [1; 4], size: 3 }, 0);
    emitter.burst(Vec2::splat(place), usize::MAX);
    (0..8).for_each(|_| emitter.step());
    assert_eq!(emitter.len(), 50);

    let whole = stage.drawn(|canvas| emitter.draw(canvas, &stage.slots, &stage.viewports[0]));
    let banded = stage.drawn(|canvas| {
        (0..64).for_each(|y| {
            emitter.draw(&mut canvas.clipped((0, y, 64, 1)), &stage.slots, &stage.viewports[0])
        });
    });
    assert!(whole == banded && whole.pixels().iter().filter(|&&pixel| pixel == 1).count() > 200);
}

#[test]
fn particles_are_drawn_between_ticks_as_sprites_are() {
    let stage = Stage::new(9, 2);
    let mut emitter = Emitter::new(2, DOTS, 0);
    emitter.emit(Vec2::ZERO, Vec2::new(8.0, 0.0), 99);
    emitter.step();
    emitter.emit(Vec2::new(8.0, 1.0), Vec2::new(8.0, 0.0), 99);
    let trail = stage.drawn(|canvas| {
        for fraction in [0.0, 0.25, 1.0] {
            emitter.draw(canvas, &stage.slots, &stage.viewports[0].between(fraction));
        }
    });
    assert_art!(trail, ["1.1.....1", "........1"]);
}

#[test]
fn a_seed_always_gives_the_same_burst() {
    let burst = |seed| {
        let (stage, mut emitter) = (Stage::new(9, 7), Emitter::new(6, DOTS, seed));
        emitter.burst(Vec2::new(4.5, 3.5), 6);
        (0..2).for_each(|_| emitter.step());
        stage.drawn(|canvas| emitter.draw(canvas, &stage.slots, &stage.viewports[0]))
    };
    #[rustfmt::skip]
    assert_art!(burst(1), [
        ".....1...",
        ".1.......",
        "..1......",
        ".1.......",
        ".......1.",
        ".........",
        ".........",
    ]);
    assert!(burst(1) != burst(2) && burst(1) != burst(1 | 1 << 32));
}

#[test]
fn a_burst_keeps_to_its_direction_speeds_and_lifetimes() {
    let (stage, mut emitter) = (Stage::new(41, 41), Emitter::new(500, DOTS, 3));
    (emitter.direction, emitter.spread) = (TAU / 4.0, TAU / 4.0);
    (emitter.speed, emitter.life) = (1.0..=2.0, 11..=12);
    emitter.burst(Vec2::new(20.5, 0.5), 500);
    (0..10).for_each(|_| emitter.step());
    let picture = stage.drawn(|canvas| emitter.draw(canvas, &stage.slots, &stage.viewports[0]));
    let lit = (0_i32..).zip(picture.pixels()).filter(|(_, pixel)| **pixel != 0);
    let places: Vec<_> = lit.map(|(n, _)| (n % 41 - 20, n / 41)).collect();
    let is_in_fan =
        |&(x, y): &(i32, i32)| x.abs() <= y + 1 && (81..=441).contains(&(x * x + y * y));
    assert!(places.len() > 180 && places.iter().all(is_in_fan));

    let alive = [(); 2].map(|()| (emitter.step(), emitter.len()).1);
    assert!((200..300).contains(&alive[0]) && alive[1] == 0);
}

#[test]
fn odd_settings_are_harmless() {
    const ODD: [f32; 6] = [f32::NAN, f32::INFINITY, -1e30, 5e8, -2.0, 0.5];
    let mut stage = Stage::new(4, 4);
    for (a, b) in ODD.into_iter().flat_map(|a| ODD.map(|b| (a, b))) {
        let mut emitter = Emitter::new(9, DOTS, 0);
        (emitter.gravity, emitter.drag, emitter.speed) = (Vec2::new(a, b), b, a..=b);
        (emitter.direction, emitter.spread, emitter.life) = (a, b, 3..=u16::MAX);
        emitter.burst(Vec2::new(a, 0.0), 4);
        emitter.emit(Vec2::ZERO, Vec2::new(b, a), 5);
        (0..4).for_each(|_| emitter.step());
        stage.viewports[0].camera = Vec2::new(b, a);
        stage.drawn(|canvas| emitter.draw(canvas, &stage.slots, &stage.viewports[0].between(a)));
        assert!(!emitter.is_empty());
    }
}
