//! Every kind of blit, on a small sprite and a large one.

mod drawing;

use bblit_benches::workload::{self, SCREEN, blank};
use bblit_bitmap::{
    Canvas, Cell, ColorMap, Displacements, Dither, Orientation, Paint, Point, Rect, Size, Style,
};
use criterion::{Criterion, criterion_group, criterion_main};
use drawing::{draw_each, many};
use fastrand::Rng;

fn blits(criterion: &mut Criterion) {
    let rng = &mut Rng::with_seed(1);
    let map = ColorMap::from_fn(|index| index / 2);
    let (world, offsets) =
        (workload::noise(SCREEN, rng), Displacements::from_fn(|i| [i as i8 / 32; 2]));
    for side in [16, 128] {
        let (sprite, size) = (workload::creature(side, 40, rng), Size::new(side, side));
        let (cell, tile) = (Cell::trimmed(&sprite), workload::noise(size, rng));
        let places = many(|| workload::place(size, rng));
        let mut bench = |name: &str, draw: &dyn Fn(&mut Canvas, &Point)| {
            draw_each(criterion, name, side, &places, draw);
        };

        for (name, style) in [
            ("keyed", Style::PLAIN),
            ("flipped", Orientation::FLIP.into()),
            ("flopped", Orientation::FLOP.into()),
            ("rotated", Orientation::ROTATE_RIGHT.into()),
            ("silhouette", Paint::Silhouette(7).into()),
            ("recolored", Paint::Recolor(&map).into()),
            (
                "recolored-rotated",
                Style::from(Orientation::ROTATE_LEFT).painted(Paint::Recolor(&map)),
            ),
            ("shaded", Paint::Shade(&map).into()),
            ("dithered", Dither::HALF.into()),
        ] {
            bench(name, &|canvas, &at| canvas.blit(cell, at, style));
        }
        bench("opaque", &|canvas, &at| canvas.blit(&tile, at, Style::PLAIN));
        let doubled = Size::new(2 * side, 2 * side);
        bench("scaled-2x", &|canvas, &at| {
            canvas.blit_scaled(cell, Rect::at(at, doubled), Style::PLAIN)
        });
        bench("wrapped-screen", &|canvas, &at| {
            canvas.blit_wrapped(&tile, SCREEN, at, Style::PLAIN)
        });
        bench("displaced", &|canvas, &at| canvas.blit_displaced(&world, &tile, at, &offsets));

        let mut screen = blank(SCREEN);
        criterion.benchmark_group("copy-within").bench_function(side.to_string(), |bench| {
            bench.iter(|| screen.copy_within(size, (3, 2)));
        });
    }
}

criterion_group!(benches, blits);
criterion_main!(benches);
