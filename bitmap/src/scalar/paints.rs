//! Draws runs a pixel at a time, in any paint and orientation.
//!
//! The usual cases are written out for 16 pixels, with no check or count between them, which takes
//! a Cortex-M0+ 4 cycles a pixel against a loop's 7.

#![expect(unsafe_code, reason = "see above")]

use super::pin;
use super::runs::{Run, Runs};
use super::target::Target;
use super::unroll::{UNROLLED, count_down};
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

    /// The same pattern for a part that starts at `x`, `y` of the source.
    pub fn moved(self, (x, y): (usize, usize)) -> Self {
        Self((0..16).fold(0, |bits, n| bits | u16::from(self.covers(x + n, y + n / 4)) << n))
    }

    #[inline(always)]
    fn covers(self, x: usize, y: usize) -> bool {
        self.0 >> (y % 4 * 4 + x % 4) & 1 != 0
    }
}

/// Draws `runs` with any paint, through a dither's pattern if there is one.
#[inline(always)]
pub(super) fn paint(
    runs: impl Runs,
    target: Target<'_>,
    paint: Paint<'_>,
    dither: Option<Pattern>,
) {
    match (paint, dither) {
        (_, Some(pattern)) => dithered(runs, target, paint, pattern),
        (Paint::Copy, _) => any_way(runs, target, Unchanged),
        (Paint::Recolor(map), _) => any_way(runs, target, Recolor(map)),
        // Text is drawn so. A mirrored silhouette or a shade is too rare to earn the flash.
        (Paint::Silhouette(color), _) if target.across() == 1 => {
            upright::<false>(runs, target, Silhouette(color));
        }
        (Paint::Silhouette(color), _) => stepping(runs, target, Silhouette(color)),
        (Paint::Shade(map), _) => stepping(runs, target, Shade(map)),
    }
}

/// Copies `runs`, through `map` if there is one.
#[inline(always)]
pub(super) fn copy(runs: impl Runs, target: Target<'_>, map: Option<&ColorMap>) {
    match map {
        None => any_way(runs, target, Unchanged),
        Some(map) => any_way(runs, target, Recolor(map)),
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

const BACKWARD: usize = 1usize.wrapping_neg();

#[inline(always)]
fn any_way(runs: impl Runs, target: Target<'_>, ink: impl Ink) {
    match target.across() {
        1 => upright::<false>(runs, target, ink),
        BACKWARD => upright::<true>(runs, target, ink),
        _ => stepping(runs, target, ink),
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

#[inline(never)]
fn upright<const FLIP: bool>(runs: impl Runs, target: Target<'_>, ink: impl Ink) {
    let across = if FLIP { BACKWARD } else { 1 };
    if target.across() != across {
        return;
    }
    runs.for_each(
        target,
        across,
        #[inline(always)]
        |Run { mut from, to, mut len, .. }| {
            // Thumb-1 has no negative offsets, so mirrored pixels count down from the far end.
            let mut to = if FLIP { to.wrapping_sub(UNROLLED - 1) } else { to };
            loop {
                pin::<0, _>(&mut from);
                pin::<0, _>(&mut to);
                count_down(
                    len.min(UNROLLED),
                    #[inline(always)]
                    |i| {
                        let to = to.wrapping_add(if FLIP { UNROLLED - 1 - i } else { i });
                        // SAFETY: `i` is below what is left of the run.
                        unsafe { put(runs, ink, from.add(i), to) }
                    },
                );
                if len <= UNROLLED {
                    break;
                }
                (from, len) = (from.wrapping_add(UNROLLED), len - UNROLLED);
                to = to.wrapping_add(UNROLLED.wrapping_mul(across));
            }
        },
    );
}

#[inline(never)]
fn stepping(runs: impl Runs, target: Target<'_>, ink: impl Ink) {
    let across = target.across();
    runs.for_each(
        target,
        across,
        #[inline(always)]
        |Run { mut from, mut to, len, .. }| {
            let end = from.wrapping_add(len);
            while from != end {
                // SAFETY: `from` is short of the run's end, and `to` has kept in step.
                unsafe { put(runs, ink, from, to) };
                (from, to) = (from.wrapping_add(1), to.wrapping_add(across));
                pin::<0, _>(&mut from);
                pin::<0, _>(&mut to);
            }
        },
    );
}

#[inline(never)]
fn dithered(runs: impl Runs, target: Target<'_>, paint: Paint<'_>, pattern: Pattern) {
    let across = target.across();
    runs.for_each(target, across, |Run { from, to, len, place: (x, y) }| {
        for i in (0..len).filter(|i| pattern.covers(x + i, y)) {
            let (from, to) = (from.wrapping_add(i), to.wrapping_add(i.wrapping_mul(across)));
            // SAFETY: `i` is below the run's length.
            unsafe {
                match paint {
                    Paint::Copy => put(runs, Unchanged, from, to),
                    Paint::Silhouette(color) => put(runs, Silhouette(color), from, to),
                    Paint::Recolor(map) => put(runs, Recolor(map), from, to),
                    Paint::Shade(map) => put(runs, Shade(map), from, to),
                }
            }
        }
    });
}
