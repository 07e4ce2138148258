//! Draws runs a pixel at a time, in any paint and orientation.
//!
//! The usual cases are written out for 16 pixels, with no check or count between them, which takes
//! a Cortex-M0+ 4 cycles a pixel against a loop's 7. The rare ones are loops, to save flash.

#![expect(unsafe_code, reason = "see above")]

use super::pin;
use super::runs::{DenseRuns, Run, Runs, SpanRuns};
use super::target::Target;
use super::unroll::count_down;
use crate::{ColorMap, Dither, Orientation, Paint, Point};

/// Which pixels a dither covers, by the low two bits of the source's row and column.
#[derive(Clone, Copy)]
pub(super) struct Pattern(u16);

impl Pattern {
    /// The pattern on a target of `size` whose top left is `at` a point of the screen.
    pub fn new(dither: Dither, at: Point, size: (usize, usize), orientation: Orientation) -> Self {
        let whole = orientation.inverse().size((size.0 as i32, size.1 as i32).into());
        Self((0..16).fold(0, |bits, n| {
            let Point { x, y } = orientation.point(Point::new(n % 4, n / 4), whole);
            bits | u16::from(dither.covers(at.x.wrapping_add(x), at.y.wrapping_add(y))) << n
        }))
    }

    /// The same pattern for the part that starts at row `y` of the source.
    pub fn below(self, y: usize) -> Self {
        Self(self.0.rotate_right(y as u32 % 4 * 4))
    }

    #[inline(always)]
    fn covers(self, x: usize, y: usize) -> bool {
        self.0 >> (y % 4 * 4 + x % 4) & 1 != 0
    }
}

/// Draws spans with any paint, through a dither's pattern if there is one.
#[inline(always)]
pub(super) fn paint_spans(
    runs: &SpanRuns<'_>,
    target: &Target<'_>,
    paint: Paint<'_>,
    dither: Option<Pattern>,
) {
    match (paint, dither, target.across()) {
        (Paint::Copy, None, 1) => forward(runs, target, Unchanged),
        (Paint::Copy, None, _) => stepping(runs, target, Unchanged),
        (Paint::Recolor(map), None, 1) => forward(runs, target, Recolor(map)),
        (Paint::Recolor(map), None, _) => stepping(runs, target, Recolor(map)),
        (Paint::Silhouette(color), None, _) => stepping(runs, target, Silhouette(color)),
        _ => looping(runs, target, paint, dither),
    }
}

/// As [`paint_spans`], for rows that start `stride` apart.
#[inline(always)]
pub(super) fn paint_rows(
    pixels: &[u8],
    stride: usize,
    key: Option<u8>,
    target: &Target<'_>,
    paint: Paint<'_>,
    dither: Option<Pattern>,
) {
    let (opaque, keyed) =
        (|| DenseRuns::opaque(pixels, stride), || DenseRuns::keyed(pixels, stride, key));
    match (paint, dither, key, target.across()) {
        (Paint::Copy, None, None, _) => stepping(&opaque(), target, Unchanged),
        (Paint::Copy, None, _, _) => stepping(&keyed(), target, Unchanged),
        (Paint::Recolor(map), None, None, 1) => forward(&opaque(), target, Recolor(map)),
        // Text is drawn so.
        (Paint::Silhouette(color), None, _, 1) => forward(&keyed(), target, Silhouette(color)),
        _ => looping(&keyed(), target, paint, dither),
    }
}

/// What an opaque pixel does to the one beneath it.
trait Ink: Copy {
    fn apply(self, pixel: u8, beneath: &mut u8);
}

#[derive(Clone, Copy)]
struct Unchanged;

impl Ink for Unchanged {
    #[inline(always)]
    fn apply(self, pixel: u8, beneath: &mut u8) {
        *beneath = pixel;
    }
}

#[derive(Clone, Copy)]
struct Recolor<'a>(&'a ColorMap);

impl Ink for Recolor<'_> {
    #[inline(always)]
    fn apply(self, pixel: u8, beneath: &mut u8) {
        *beneath = self.0[pixel];
    }
}

#[derive(Clone, Copy)]
struct Silhouette(u8);

impl Ink for Silhouette {
    #[inline(always)]
    fn apply(self, _: u8, beneath: &mut u8) {
        *beneath = self.0;
    }
}

#[derive(Clone, Copy)]
struct Shade<'a>(&'a ColorMap);

impl Ink for Shade<'_> {
    #[inline(always)]
    fn apply(self, _: u8, beneath: &mut u8) {
        *beneath = self.0[*beneath];
    }
}

/// # Safety
/// The two must be the addresses of a pixel of a [`Run`].
#[inline(always)]
unsafe fn put(runs: impl Runs, ink: impl Ink, from: *const u8, to: *mut u8) {
    // SAFETY: as above.
    let (pixel, beneath) = unsafe { (*from, &mut *to) };
    if runs.is_opaque(pixel) {
        ink.apply(pixel, beneath);
    }
}

/// Draws on a target whose columns go rightward.
#[inline(never)]
fn forward(runs: &impl Runs, target: &Target<'_>, ink: impl Ink) {
    assert!(target.across() == 1);
    let runs = *runs;
    runs.for_each(
        target,
        1,
        #[inline(always)]
        |Run { mut from, mut to, len, .. }| {
            pin::<0, _>(&mut from);
            pin::<0, _>(&mut to);
            count_down(
                len,
                #[inline(always)]
                // SAFETY: `i` is below the run's length.
                |i| unsafe { put(runs, ink, from.add(i), to.add(i)) },
            );
        },
    );
}

/// Draws in any orientation, at one cycle more for each pixel.
#[inline(never)]
fn stepping(runs: &impl Runs, target: &Target<'_>, ink: impl Ink) {
    let (runs, across) = (*runs, target.across());
    runs.for_each(
        target,
        across,
        #[inline(always)]
        |Run { mut from, to, len, .. }| {
            let mut to = to.wrapping_add(len.wrapping_mul(across));
            pin::<0, _>(&mut from);
            // SAFETY: `i` is below the run's length, and `to` steps back in time with `i`.
            unsafe {
                count_down(
                    len,
                    #[inline(always)]
                    |i| {
                        to = to.wrapping_sub(across);
                        pin::<0, _>(&mut to);
                        put(runs, ink, from.add(i), to);
                    },
                );
            }
        },
    );
}

/// Draws in any orientation, paint and dither.
#[inline(never)]
fn looping(runs: &impl Runs, target: &Target<'_>, paint: Paint<'_>, dither: Option<Pattern>) {
    let (runs, across) = (*runs, target.across());
    let draw = |run| match paint {
        Paint::Copy => put_each(runs, Unchanged, run, across),
        Paint::Silhouette(color) => put_each(runs, Silhouette(color), run, across),
        Paint::Recolor(map) => put_each(runs, Recolor(map), run, across),
        Paint::Shade(map) => put_each(runs, Shade(map), run, across),
    };
    runs.for_each(target, across, |Run { from, to, len, place: (x, y) }| {
        // Through a dither, each pixel is a run of its own.
        let piece = if dither.is_some() { 1 } else { len };
        let mut i = 0;
        while i < len {
            if dither.is_none_or(|pattern| pattern.covers(x + i, y)) {
                let (from, to) = (from.wrapping_add(i), to.wrapping_add(i.wrapping_mul(across)));
                draw(Run { from, to, len: piece, place: (x + i, y) });
            }
            i += piece;
        }
    });
}

#[inline(always)]
fn put_each(runs: impl Runs, ink: impl Ink, Run { mut from, mut to, len, .. }: Run, across: usize) {
    let end = from.wrapping_add(len);
    loop {
        // SAFETY: a run is not empty, `from` is short of its end, and `to` has kept in step.
        unsafe { put(runs, ink, from, to) };
        (from, to) = (from.wrapping_add(1), to.wrapping_add(across));
        pin::<0, _>(&mut from);
        if from == end {
            break;
        }
    }
}
