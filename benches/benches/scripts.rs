//! The script interpreter: one tick of 10,000 sprites, for scripts that are idle and busy.

use bblit_sprites::{Op, Slot, Slots, Sprite, Sprites, script};
use criterion::{Criterion, Throughput, criterion_group, criterion_main};

const COUNT: u64 = 10_000;

fn scripts(criterion: &mut Criterion) {
    let mut slots = Slots::default();
    let built =
        slots.build_script((0..8).map(|image| Op::Step(1, image)).chain([Op::Loop])).unwrap();
    let mut group = criterion.benchmark_group("animate-10000");
    group.throughput(Throughput::Elements(COUNT));
    for (name, script) in [
        ("holding", script![Step(60_000, 0), Loop]),
        ("walking", script![Step(6, 0), Step(6, 1), Flip(6, 2), Step(6, 1), Loop]),
        ("a-step-each-tick", script![Step(1, 0), Step(1, 1), Step(1, 2), Loop]),
        ("built-at-run-time", built),
        (
            "five-ops-each-tick",
            script![Delta(1, 2), Type(4), Size(0, 0, 8, 8), Event(1), Step(1, 0), Loop],
        ),
    ] {
        let (mut sprites, mut random) = (Sprites::new(), fastrand::Rng::with_seed(1));
        for _ in 0..COUNT {
            let id = sprites.spawn(Sprite::new(Slot::NONE).playing(script), &slots);
            (0..random.u8(..)).for_each(|_| sprites[id].animate(&slots));
        }
        group.bench_function(name, |bench| bench.iter(|| sprites.animate(&slots)));
    }
}

criterion_group!(benches, scripts);
criterion_main!(benches);
