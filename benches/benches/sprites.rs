//! The sprite list: whole frames, their stages, bands, and crowds that are awkward to collide.

use std::hint::black_box;

use bblit_benches::crowd::Crowd;
use bblit_bitmap::{Bitmap, Size};
use bblit_sprites::{Contacts, Emitter, Flags, ParticleLook, Slots, Sprite, Sprites, Vec2, kind};
use criterion::{Criterion, criterion_group, criterion_main};

const FULL_HD: Size = Size::new(1920, 1080);

/// Each size has ten times the sprites of the one before, at the same density.
fn frames(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("frame");
    for count in [100, 1_000, 10_000, 100_000] {
        // The crowd keeps 48 pixels of each side's length for its cells and margins.
        let side =
            |full: i32| (f64::from(full - 48) * (count as f64 / 10_000.0).sqrt()) as i32 + 48;
        let size = Size::new(side(FULL_HD.w), side(FULL_HD.h));
        let (mut crowd, mut screen) = (Crowd::new(count, size), Bitmap::new(size).unwrap());
        group.bench_function(count.to_string(), |bench| {
            bench.iter(|| {
                crowd.tick();
                crowd.draw(&mut screen.canvas());
            });
        });
    }
}

/// The frame of 10,000 sprites, with one thing changed.
fn variations(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("frame-10000");
    let mut screen = Bitmap::new(FULL_HD).unwrap();
    let mut time = |name, each_frame: &mut dyn FnMut(&mut Crowd), change: &dyn Fn(&mut Sprite)| {
        let mut crowd = Crowd::new(10_000, FULL_HD);
        crowd.sprites.iter_mut().for_each(|(_, sprite)| change(sprite));
        group.bench_function(name, |bench| {
            bench.iter(|| {
                each_frame(&mut crowd);
                crowd.tick();
                crowd.draw(&mut screen.canvas());
            });
        });
    };
    time("pixel-exact", &mut |_| {}, &|sprite| sprite.flags.insert(Flags::PIXEL_EXACT));
    time("mixed", &mut |_| {}, &|sprite| {
        let mut random = fastrand::Rng::with_seed(sprite.position.x.to_bits().into());
        let mixed = Flags::FACE_LEFT | Flags::CENTERED | Flags::SORT_Y;
        sprite.flags ^= Flags::from_bits_retain(random.u32(..)) & mixed;
        (sprite.kind, sprite.priority) = (1 << random.u32(..4), random.i16(0..4));
        *sprite = sprite.with_hitbox(2, 2, random.i16(4..14), random.i16(4..14));
    });
    let (mut random, mut gone) = (fastrand::Rng::with_seed(2), Vec::new());
    let mut replace_a_tenth = |crowd: &mut Crowd| {
        crowd.sprites.retain(|_, sprite| {
            let goes = random.u8(..10) == 0;
            gone.extend(goes.then_some(*sprite));
            !goes
        });
        gone.drain(..).for_each(|sprite| _ = crowd.sprites.spawn(sprite, &crowd.slots));
    };
    time("a-tenth-respawned", &mut replace_a_tenth, &|_| {});
}

fn stages(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("stage-10000");
    let Crowd { mut slots, mut sprites, mut contacts, viewport, .. } = Crowd::new(10_000, FULL_HD);
    group.bench_function("collide", |bench| bench.iter(|| sprites.collide(&slots, &mut contacts)));
    group.bench_function("read-every-contact", |bench| {
        bench.iter(|| sprites.iter().map(|(id, _)| contacts.of(id).count()).sum::<usize>());
    });
    group.bench_function("animate", |bench| bench.iter(|| sprites.animate(&slots)));
    group.bench_function("settle", |bench| bench.iter(|| sprites.settle(&mut slots, &[viewport])));
    group.bench_function("move", |bench| bench.iter(|| sprites.move_all()));
}

fn bands(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("bands");
    for (count, size) in [(10_000, FULL_HD), (200, Size::new(320, 240))] {
        let (crowd, mut screen) = (Crowd::new(count, size), Bitmap::new(size).unwrap());
        for bands in [1, 15] {
            let rows = size.h / bands;
            group.bench_function(format!("{count}-sprites/{bands}"), |bench| {
                bench.iter(|| {
                    for band in 0..bands {
                        crowd.draw(&mut screen.canvas().clipped((0, band * rows, size.w, rows)));
                    }
                });
            });
        }
    }
}

fn awkward_collisions(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("collide-10000");
    let enemy = Sprite::invisible(16, 16).colliding(kind::ENEMY, kind::ENEMY);
    let bullet = Sprite::invisible(4, 4).colliding(kind::PLAYER_BULLET, kind::ENEMY);
    let target = enemy.colliding(kind::ENEMY, kind::PLAYER_BULLET).at(50.0, 50.0);
    for (name, many, area, one) in [
        ("even", enemy, [1920.0, 1080.0], enemy),
        ("sparse", enemy, [8000.0, 8000.0], enemy),
        ("heap", enemy, [8.0, 8.0], enemy),
        ("one-huge", enemy, [1920.0, 1080.0], enemy.with_hitbox(0, 0, 2000, 2000)),
        ("million-wide", enemy, [1e6, 240.0], enemy),
        ("far-outlier", enemy, [1920.0, 1080.0], enemy.at(4e8, -4e8)),
        ("bullets-one-target", bullet, [100.0, 100.0], target),
    ] {
        let (slots, mut sprites, mut contacts) =
            (Slots::default(), Sprites::new(), Contacts::new());
        let mut random = fastrand::Rng::with_seed(1);
        sprites.spawn(one, &slots);
        for _ in 1..10_000 {
            sprites.spawn(many.at(random.f32() * area[0], random.f32() * area[1]), &slots);
        }
        group.bench_function(name, |bench| bench.iter(|| sprites.collide(&slots, &mut contacts)));
    }
}

fn particles(criterion: &mut Criterion) {
    let Crowd { slots, viewport, .. } = Crowd::new(0, Size::new(320, 240));
    let mut screen = Bitmap::new(viewport.rect.size()).unwrap();
    let mut emitter = Emitter::new(10_000, ParticleLook::Dots { colors: [1, 2, 3, 4], size: 1 });
    criterion.bench_function("particles-10000", |bench| {
        bench.iter(|| {
            emitter.burst(black_box(Vec2::new(160.0, 120.0)), 10_000);
            emitter.step();
            emitter.draw(&mut screen.canvas(), &slots, &viewport);
        });
    });
}

criterion_group!(benches, frames, variations, stages, bands, awkward_collisions, particles);
criterion_main!(benches);
