//! Text: a label and a page, by their lengths.

mod drawing;

use std::hint::black_box;

use bblit_benches::workload::{self, SCREEN};
use bblit_bitmap::{Font, TextStyle};
use criterion::{Criterion, criterion_group, criterion_main};
use drawing::{draw_each, many};
use fastrand::Rng;

fn text(criterion: &mut Criterion) {
    let rng = &mut Rng::with_seed(1);
    let atlas = workload::noise((128, 64), rng);
    let grid = Font::grid(atlas.view(), (8, 8), '\0').unwrap();
    let plain = TextStyle::new(1).wrap(SCREEN.w);
    for len in [12, 1000] {
        let texts = many(|| {
            let letter = |_| if rng.u8(..6) == 0 { ' ' } else { rng.lowercase() };
            (0..len).map(letter).collect::<String>()
        });
        for (name, style) in [
            ("text", plain),
            ("text-shadowed", plain.shadow(2)),
            ("text-grid", TextStyle::of(grid).wrap(SCREEN.w)),
        ] {
            draw_each(criterion, name, len, &texts, |canvas, text| {
                canvas.text(text, (0, 0), style)
            });
        }
        draw_each(criterion, "text-measure", len, &texts, |_, text| {
            black_box(plain.measure(text));
        });
    }
    draw_each(criterion, "text-formatted", 12, &many(|| rng.u32(..1_000_000)), |canvas, score| {
        canvas.text(format_args!("Score {score:06}"), (160, 4), TextStyle::new(1).centered());
    });
}

criterion_group!(benches, text);
criterion_main!(benches);
