//! Times one draw call at a time, over varied arguments.

use bblit_benches::workload::{SCREEN, blank};
use bblit_bitmap::Canvas;
use criterion::Criterion;

/// More values than a branch predictor can learn by heart.
pub fn many<T>(value: impl FnMut() -> T) -> Vec<T> {
    std::iter::repeat_with(value).take(8192).collect()
}

/// Benchmarks `draw` as `name/size`, with each of `arguments` in turn.
pub fn draw_each<T>(
    criterion: &mut Criterion,
    name: &str,
    size: i32,
    arguments: &[T],
    draw: impl Fn(&mut Canvas, &T),
) {
    let (mut screen, mut arguments) = (blank(SCREEN), arguments.iter().cycle());
    let mut canvas = screen.canvas();
    criterion.benchmark_group(name).bench_function(size.to_string(), |bench| {
        bench.iter(|| arguments.next().map(|argument| draw(&mut canvas, argument)));
    });
}
