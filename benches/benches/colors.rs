//! Palettes, and expansion of a band and of a large frame.

use std::hint::black_box;

use bblit_benches::workload;
use bblit_bitmap::{Bitmap, Expander, Rgb};
use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use fastrand::Rng;

fn palettes(criterion: &mut Criterion) {
    let rng = &mut Rng::with_seed(1);
    let (mut palette, other) = (workload::palette(rng), workload::palette(rng));
    let mut group = criterion.benchmark_group("palette");
    group
        .bench_function("fade", |b| b.iter(|| black_box(&mut other.clone()).fade(Rgb::BLACK, 0.3)));
    group.bench_function("cycle", |b| b.iter(|| black_box(&mut palette).cycle(16..=47, 1)));
    group.bench_function("nearest", |b| b.iter(|| palette.nearest(black_box(Rgb::WHITE))));
    group.bench_function("remap", |b| b.iter(|| black_box(&palette).remap_to(&other)));
    group.bench_function("shade", |b| b.iter(|| black_box(&palette).shade(Rgb::BLACK, 0.5)));
}

fn expansion(criterion: &mut Criterion) {
    let rng = &mut Rng::with_seed(1);
    let palette = workload::palette(rng);
    let (xrgb, rgba) = (Expander::xrgb8888(&palette), Expander::rgba8888(&palette));
    let (big, little) = (Expander::rgb565_be(&palette), Expander::rgb565_le(&palette));
    for frame in [(320, 16), (1920, 1080)].map(|size| workload::noise(size, rng)) {
        let pixels = frame.pixels();
        expand(criterion, "expand-xrgb", &frame, 1, |to| xrgb.expand(pixels, to));
        expand(criterion, "expand-rgba", &frame, 1, |to| rgba.expand(pixels, to));
        expand(criterion, "expand-565-be", &frame, 1, |to| big.expand(pixels, to));
        expand(criterion, "expand-565-le", &frame, 1, |to| little.expand(pixels, to));
    }
    let frame = workload::noise(workload::SCREEN, rng);
    for scale in [2, 3, 6] {
        let (name, stride) = (format!("expand-xrgb-{scale}x"), frame.size().w as usize * scale);
        expand(criterion, &name, &frame, scale, |to| xrgb.expand_scaled(&frame, to, stride, scale));
    }
}

fn expand<P: Copy + Default>(
    criterion: &mut Criterion,
    name: &str,
    frame: &Bitmap,
    scale: usize,
    run: impl Fn(&mut [P]),
) {
    let mut target = vec![P::default(); frame.size().area() * scale * scale];
    let mut group = criterion.benchmark_group(name);
    group.throughput(Throughput::Elements(target.len() as u64));
    group.bench_function(frame.size().to_string(), |b| b.iter(|| run(black_box(&mut target))));
}

criterion_group!(benches, palettes, expansion);
criterion_main!(benches);
