//! What the engine adds to a tick.

use std::hint::black_box;

use bblit::prelude::*;
use criterion::{BenchmarkId, Criterion, criterion_group, criterion_main};

struct Level;

impl Scene for Level {
    type Game = u64;
    type Output = ();
}

/// Trivial, but for work that cannot be optimised away.
struct Counter(u64);

impl Process<Level> for Counter {
    fn before(&mut self, cx: &mut Cx<Level>) -> Flow {
        self.0 += 1;
        *cx.game += self.0;
        Flow::Continue
    }
}

/// Owns a sprite for 50 ticks, at one of several priorities.
struct Spark(Timer, i32);

impl Process<Level> for Spark {
    fn priority(&self) -> i32 {
        self.1
    }

    fn before(&mut self, _: &mut Cx<Level>) -> Flow {
        Flow::done_if(self.0.tick())
    }
}

fn game(set_up: impl FnOnce(&mut Setup<Level>) + 'static) -> Game<u64> {
    let mut game = Game::with_assets(Slots::default(), Config::default(), 0).unwrap();
    let level = |cx: &mut Setup<Level>| {
        set_up(cx);
        Ok(Level)
    };
    game.open(level).unwrap();
    game
}

fn ticks(c: &mut Criterion) {
    let mut group = c.benchmark_group("tick");
    let mut bench = |name: &str, count: u32, mut game: Game<u64>| {
        group.bench_function(BenchmarkId::new(name, count), |b| {
            b.iter(|| game.tick(black_box(Input::NONE)).unwrap());
        });
    };
    for count in [0, 1000, 10_000] {
        bench(
            "processes",
            count,
            game(move |cx| (0..count).for_each(|_| _ = cx.start(|_| Counter(0)))),
        );
    }
    for alive in [1000, 10_000] {
        let spark = |cx: &mut Cx<Level>| {
            cx.spawn(Sprite::invisible(1, 1));
            Spark(Timer::once(50), cx.rng.range(0..8))
        };
        let fountain = move |cx: &mut Cx<Level>| (0..alive / 50).for_each(|_| _ = cx.start(spark));
        bench("short-lived", alive, game(move |cx| _ = cx.each_tick(fountain)));
    }
}

fn empty_frame(c: &mut Criterion) {
    let mut game = game(|cx| cx.set_background(Rgb::WHITE).unwrap());
    let mut screen = Bitmap::new(game.config().size).unwrap();
    c.bench_function("empty-frame", |b| b.iter(|| game.frame().draw(&mut screen.canvas())));
}

criterion_group!(benches, ticks, empty_frame);
criterion_main!(benches);
