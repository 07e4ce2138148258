use std::collections::VecDeque;

use allocation_counter::measure;
use bblit_sprites::bitmap::testing::art;
use bblit_sprites::bitmap::{Bitmap, Rgb};
use bblit_sprites::{
    Contacts, Emitter, Flags, Op, ParticleLook, Slots, Sprite, Sprites, Vec2, script,
};

use crate::stage::{PackMaker, Stage};

#[test]
fn an_empty_list_allocates_nothing() {
    assert_eq!(measure(|| drop((Sprites::new(), Contacts::new()))).count_total, 0);
}

#[test]
fn frames_within_capacity_allocate_nothing() {
    const CAPACITY: usize = 900;
    let mut random = fastrand::Rng::with_seed(8);
    let mut stage = Stage::new(200, 200);
    let sheet = stage.sheet(art(["11.1", "1111"]));
    let sprite =
        Sprite::new(sheet).playing(script![Step(2, 0), Flip(1, 0), Loop]).with_flags(Flags::SORT_Y);
    let mut sparks = Emitter::new(64, ParticleLook::Dots { colors: [1; 4], size: 2 }, 0);
    let (mut screen, mut ids) =
        (Bitmap::new(stage.size).unwrap(), VecDeque::with_capacity(CAPACITY));
    stage.sprites.reserve(CAPACITY);
    stage.tick();

    let (mut contacts, mut fullest) = (0, 0);
    let frames = measure(|| {
        for _ in 0..100 {
            for _ in 0..random.usize(..300) {
                if ids.len() == CAPACITY || random.u8(..4) == 0 {
                    ids.pop_front().map(|id| stage.sprites.remove(id));
                }
                let sprite =
                    sprite.at(random.f32() * 200.0, random.f32() * 200.0).moving(0.5, -0.5);
                ids.push_back(stage.spawn(sprite.colliding(random.u32(..16), random.u32(..16))));
            }
            stage.tick();
            contacts += ids.iter().flat_map(|&id| stage.contacts.of(id)).count();
            fullest = fullest.max(stage.sprites.len());
            sparks.burst(Vec2::splat(99.0), 9);
            sparks.step();
            stage.sprites.interpolate(&mut stage.slots, &stage.viewports, 0.5);
            stage.sprites.draw(&mut screen.canvas(), &stage.slots);
            sparks.draw(&mut screen.canvas(), &stage.slots, &stage.viewports[0]);
        }
    });
    assert!(contacts > 1000 && fullest == CAPACITY);
    assert_eq!(frames.count_total, 0);
}

/// A 32-bit target checks that a sprite fits in this when it compiles. Nothing else that a list keeps
/// for each sprite has a pointer in it.
const SPRITE_BYTES_ON_32_BITS: usize = 104;

#[test]
fn a_sprite_takes_at_most_200_bytes_on_a_32_bit_target() {
    let wider_here = size_of::<(Sprite, u32)>() - (SPRITE_BYTES_ON_32_BITS + size_of::<u32>());
    let (mut stage, mut random) = (Stage::new(320, 240), fastrand::Rng::with_seed(9));
    let sprite = Sprite::new(stage.sheet(art(["11", "11"]))).with_flags(Flags::SORT_Y);
    let mut ids = VecDeque::with_capacity(3001);
    let (mut heap, mut most) = (0, 0);
    // Nothing is reserved, and sprites come and go, which leaves the list the most room to spare.
    for count in 1..=3000 {
        let tick = measure(|| {
            for _ in 0..2 {
                let sprite = sprite.at(random.f32() * 318.0, random.f32() * 238.0);
                ids.push_back(stage.spawn(sprite.colliding(1 << random.u32(..4), 15)));
            }
            stage.sprites.remove(ids.pop_front().unwrap());
            stage.tick();
        });
        heap += tick.bytes_current as usize;
        // Below this, the list's own kilobyte counts for too much.
        if count >= 300 {
            most = most.max((heap / count) - wider_here);
        }
    }
    println!("a sprite takes up to {most} bytes");
    assert!(most <= 200);
}

#[test]
fn ten_thousand_levels_leak_nothing() {
    let mut pack = PackMaker::default();
    let (first, second) = (pack.palette(1, &[2..=3]), pack.palette(2, &[]));
    let sheets = [pack.strip(first, 0..6), pack.strip(second, 0..6)];
    let mut slots = Slots::new(pack.finish());
    let mut level = || {
        sheets.iter().for_each(|&id| _ = slots.load(id).unwrap());
        let ink = slots.claim_color(Rgb::WHITE).unwrap();
        slots.remap(sheets[1]).unwrap();
        slots.build_script([Op::Step(1, 0), Op::End]).unwrap();
        slots.release_color(ink);
        slots.release_all();
    };
    level();
    assert_eq!(measure(|| (0..10_000).for_each(|_| level())).bytes_current, 0);
    assert!(!(0..=255).any(|entry| slots.is_claimed(entry)));
}
