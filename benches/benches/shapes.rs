//! Every shape, small and as large as the screen.

mod drawing;

use bblit_benches::workload::{self, blank};
use bblit_bitmap::{Canvas, ColorMap, Dither, Point, Rect};
use criterion::{Criterion, criterion_group, criterion_main};
use drawing::{draw_each, many};
use fastrand::Rng;

fn corners(rect: Rect) -> [Point; 3] {
    [(rect.x, rect.center().y), (rect.right(), rect.y), (rect.center().x, rect.bottom())]
        .map(Point::from)
}

fn shapes(criterion: &mut Criterion) {
    let (rng, map) = (&mut Rng::with_seed(1), ColorMap::from_fn(|index| index / 2));
    for longest in [16, 240] {
        let rects = many(|| workload::rect(longest, rng));
        let mut bench = |name: &str, draw: &dyn Fn(&mut Canvas, &Rect)| {
            draw_each(criterion, name, longest, &rects, draw);
        };
        bench("pixel", &|canvas, rect| canvas.set_pixel(rect.center(), 1));
        bench("line", &|canvas, rect| {
            canvas.line(rect.top_left(), (rect.right(), rect.bottom()), 1)
        });
        bench("clear", &|canvas, &rect| canvas.clipped(rect).clear(1));
        bench("rect", &|canvas, &rect| canvas.rect(rect, 1));
        bench("fill-rect", &|canvas, &rect| canvas.fill_rect(rect, 1));
        bench("shade-rect", &|canvas, &rect| canvas.shade_rect(rect, &map));
        bench("dither-rect", &|canvas, &rect| canvas.dither_rect(rect, 1, Dither::HALF));
        bench("rounded-rect", &|canvas, &rect| canvas.rounded_rect(rect, longest / 8, 1));
        bench("fill-rounded-rect", &|canvas, &rect| canvas.fill_rounded_rect(rect, longest / 8, 1));
        bench("circle", &|canvas, rect| canvas.circle(rect.center(), rect.w / 2, 1));
        bench("fill-circle", &|canvas, rect| canvas.fill_circle(rect.center(), rect.w / 2, 1));
        bench("ellipse", &|canvas, &rect| canvas.ellipse(rect, 1));
        bench("fill-ellipse", &|canvas, &rect| canvas.fill_ellipse(rect, 1));
        bench("triangle", &|canvas, &rect| canvas.triangle(corners(rect), 1));
        bench("fill-triangle", &|canvas, &rect| canvas.fill_triangle(corners(rect), 1));

        let (mut ring, mut color) = (blank((longest, longest)), 0);
        ring.canvas().ellipse((0, 0, longest, longest), 2);
        criterion.benchmark_group("flood-fill").bench_function(longest.to_string(), |bench| {
            bench.iter(|| {
                color ^= 1;
                ring.flood_fill((longest / 2, longest / 2), color);
            });
        });
    }
}

criterion_group!(benches, shapes);
criterion_main!(benches);
