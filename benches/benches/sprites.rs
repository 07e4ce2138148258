//! The sprite list: whole frames, their stages, bands, and crowds that are awkward to collide.

use std::hint::black_box;
use std::time::Instant;

use bblit_benches::crowd::{self, Crowd};
use bblit_bitmap::{Bitmap, Rect, Size, Style};
use bblit_sprites::{Contacts, Emitter, Flags, ParticleLook, Slots, Sprite, Sprites, Vec2, kind};
use criterion::{Criterion, criterion_group, criterion_main};

const FULL_HD: Size = Size::new(1920, 1080);

/// The screen on which `count` sprites are as dense as 10,000 on 1920x1080.
fn screen_for(count: usize) -> Size {
    // The crowd keeps 48 pixels of each side's length for its cells and margins.
    let side = |full: i32| (f64::from(full - 48) * (count as f64 / 10_000.0).sqrt()) as i32 + 48;
    Size::new(side(FULL_HD.w), side(FULL_HD.h))
}

fn frames(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("frame");
    for count in [100, 1_000, 10_000] {
        let size = screen_for(count);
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
    time("32-kinds", &mut |_| {}, &|sprite| {
        (sprite.kind, sprite.mask) = (1 << (sprite.position.x.to_bits() % 32), kind::ANY);
    });
    let mut ask_who_is_near = |Crowd { sprites, .. }: &mut Crowd| {
        for id in Vec::from_iter(sprites.iter().map(|(id, _)| id)) {
            sprites[id].tag = sprites.in_rect(sprites[id].world_hitbox().inset(-8)).count() as u32;
        }
    };
    time("each-calls-in-rect", &mut ask_who_is_near, &|_| {});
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

type Stage = fn(&mut Crowd, &mut Bitmap);

/// Each stage is timed inside whole frames, so that it finds the cache as the others leave it.
fn stages(criterion: &mut Criterion) {
    let stages: [(_, Stage); 5] = [
        ("move", |crowd, _| crowd.sprites.move_all()),
        ("collide", |crowd, _| crowd.sprites.collide(&crowd.slots, &mut crowd.contacts)),
        ("animate", |crowd, _| crowd.sprites.animate(&crowd.slots)),
        ("settle", |crowd, _| crowd.sprites.settle(&mut crowd.slots, &[crowd.viewport])),
        ("draw", |crowd, screen| crowd.draw(&mut screen.canvas())),
    ];
    let mut group = criterion.benchmark_group("stage-10000");
    let (mut crowd, mut screen) = (Crowd::new(10_000, FULL_HD), Bitmap::new(FULL_HD).unwrap());
    for (timed, (name, _)) in stages.iter().enumerate() {
        let mut frame = || {
            let times = stages.map(|(_, stage)| {
                let start = Instant::now();
                stage(&mut crowd, &mut screen);
                start.elapsed()
            });
            crowd.steer();
            times[timed]
        };
        group.bench_function(*name, |bench| {
            bench.iter_custom(|frames| (0..frames).map(|_| frame()).sum());
        });
    }
    group.bench_function("read-every-contact", |bench| {
        let Crowd { sprites, contacts, .. } = &crowd;
        bench.iter(|| sprites.iter().map(|(id, _)| contacts.of(id).count()).sum::<usize>());
    });
}

/// `blits-alone` is the least that drawing could cost: each band is handed the blits that reach it.
fn bands(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("bands");
    let cells: Vec<_> = (0..crowd::CELLS).map(crowd::cell).collect();
    for (count, size) in [(10_000, FULL_HD), (200, Size::new(320, 240))] {
        let (crowd, mut screen) = (Crowd::new(count, size), Bitmap::new(size).unwrap());
        for cuts in [1, 15] {
            let rows = size.h / cuts;
            let bands = Vec::from_iter((0..cuts).map(|n| {
                let (band, mut blits) = (Rect::new(0, n * rows, size.w, rows), crowd.blits());
                blits.retain(|&(_, at)| Rect::at(at, crowd::CELL).overlaps(band));
                (band, blits)
            }));
            group.bench_function(format!("{count}-sprites/{cuts}"), |bench| {
                bench.iter(|| {
                    for &(band, _) in &bands {
                        crowd.draw(&mut screen.canvas().clipped(band));
                    }
                });
            });
            group.bench_function(format!("{count}-blits-alone/{cuts}"), |bench| {
                bench.iter(|| {
                    for (band, blits) in &bands {
                        let mut canvas = screen.canvas();
                        let mut canvas = canvas.clipped(*band);
                        for &(image, at) in blits {
                            canvas.blit(&cells[usize::from(image)], at, Style::PLAIN);
                        }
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
        (
            "heap-and-one-exact",
            enemy,
            [8.0, 8.0],
            enemy.at(999.0, 0.0).with_flags(Flags::PIXEL_EXACT),
        ),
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
    let mut emitter = Emitter::new(10_000, ParticleLook::Dots { colors: [1, 2, 3, 4], size: 1 }, 0);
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
