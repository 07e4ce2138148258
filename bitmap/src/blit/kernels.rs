//! Picks the kernel for a transfer. The entry points are not generic, so kernels are compiled once.
//!
//! The narrowest vector that covers a blit touches the fewest cache lines. Each width is a function
//! of its own: together they spill registers, which doubles the time of an 8x8 blit.

use fearless_simd::{Level, Simd, u8x16, u8x32, u8x64};

use super::ink::{Effect, Ink, Keyed, Opaque, Recolor, Silhouette};
use super::transfer::{NoSlack, Transfer};
use super::{turned, upright};
use crate::scalar::{self, Processor};
use crate::simd::dispatch;
use crate::vector::{masks_stores, native_width};
use crate::{Dither, Paint, Rect};

/// The largest blit that is left whole to the scalar kernels when it lacks slack.
const SCALAR_AREA: usize = 128;

/// The rows that a wide turned blit finishes before it moves down, so that they stay in the cache.
const BAND: usize = 64;

/// Draws with no effect. After an error, part may be drawn, which drawing again does not harm.
pub(super) fn copy(
    level: Level,
    transfer: &mut Transfer<'_>,
    key: Option<u8>,
) -> Result<(), NoSlack> {
    match key {
        Some(key) => draw(level, transfer, Keyed(key)),
        None => draw(level, transfer, Opaque),
    }
}

/// Draws anything. A blit that lacks slack is halved until only a corner of it does.
#[inline(never)]
pub(super) fn paint(level: Level, transfer: &mut Transfer<'_>, effect: &Effect<'_>) {
    let is_plain = effect.dither == Dither::SOLID && !transfer.orientation.transposes();
    let drawn = match (effect.paint, effect.key) {
        (Paint::Silhouette(color), Some(key)) if is_plain => {
            draw_upright(level, transfer, Silhouette { key, color })
        }
        (Paint::Recolor(map), key) if is_plain => {
            draw_upright(level, transfer, Recolor { key, map })
        }
        // A shade must not start unless it can finish, since it would darken some pixels twice.
        _ if transfer.has_slack() => draw(level, transfer, *effect),
        _ => Err(NoSlack),
    };
    if drawn.is_ok() {
        return;
    }
    if transfer.w * transfer.h <= SCALAR_AREA {
        return scalar::paint_dense(Processor::NATIVE, transfer, effect);
    }
    let (w, h) = (transfer.w as i32, transfer.h as i32);
    let halves = if w > 2 * h {
        [Rect::new(0, 0, w / 2, h), Rect::new(w / 2, 0, w - w / 2, h)]
    } else {
        [Rect::new(0, 0, w, h / 2), Rect::new(0, h / 2, w, h - h / 2)]
    };
    for half in halves {
        paint(level, &mut transfer.part(half), &effect.moved((half.x as usize, half.y as usize)));
    }
}

/// Runs a kernel. `$size` is a constant where the compiler can then write out every row.
macro_rules! kernel {
    ($level:ident, $transfer:ident, $ink:ident, $kernel:expr, $size:expr) => {
        dispatch!($level, simd => {
            let size = $size;
            $kernel(simd, $transfer, $ink, size)
        })
    };
}

/// Runs a kernel of `$width` lanes, or `$wide` on a level whose vectors are narrower.
macro_rules! strip {
    ($level:ident, $transfer:ident, $ink:ident, $width:literal, $kernel:expr, $wide:ident) => {
        dispatch!($level, simd => {
            if native_width(simd) < $width {
                return $wide(simd, $transfer, $ink);
            }
            let size = $transfer.size();
            $kernel(simd, $transfer, $ink, size)
        })
    };
}

#[inline(always)]
fn draw(level: Level, transfer: &mut Transfer<'_>, ink: impl Ink) -> Result<(), NoSlack> {
    if transfer.orientation.transposes() {
        draw_turned(level, transfer, ink)
    } else {
        draw_upright(level, transfer, ink)
    }
}

#[inline(always)]
pub(super) fn draw_upright<I: Ink>(
    level: Level,
    transfer: &mut Transfer<'_>,
    ink: I,
) -> Result<(), NoSlack> {
    use upright::strip;
    match transfer.size() {
        (8, 8) if I::UNROLLS => kernel!(level, transfer, ink, small_upright, (8, 8)),
        (16, 16) if I::UNROLLS => {
            kernel!(level, transfer, ink, strip::<_, u8x16<_>, 16, _>, (16, 16))
        }
        (..=16, _) => kernel!(level, transfer, ink, strip::<_, u8x16<_>, 16, _>, transfer.size()),
        (..=32, _) => strip!(level, transfer, ink, 32, strip::<_, u8x32<_>, 32, _>, wide_upright),
        (..=64, _) => strip!(level, transfer, ink, 64, strip::<_, u8x64<_>, 64, _>, wide_upright),
        _ => dispatch!(level, simd => wide_upright(simd, transfer, ink)),
    }
}

#[inline(always)]
fn draw_turned<I: Ink>(level: Level, transfer: &mut Transfer<'_>, ink: I) -> Result<(), NoSlack> {
    use turned::strip;
    match transfer.size() {
        (8, 8) if I::UNROLLS => kernel!(level, transfer, ink, small_turned, (8, 8)),
        (16, 16) if I::UNROLLS => {
            kernel!(level, transfer, ink, strip::<_, u8x16<_>, 16, _>, (16, 16))
        }
        (..=8, ..=8) if I::UNROLLS => kernel!(level, transfer, ink, small_turned, transfer.size()),
        (..=16, _) => kernel!(level, transfer, ink, strip::<_, u8x16<_>, 16, _>, transfer.size()),
        (..=32, _) => strip!(level, transfer, ink, 32, strip::<_, u8x32<_>, 32, _>, wide_turned),
        (..=64, _) => strip!(level, transfer, ink, 64, strip::<_, u8x64<_>, 64, _>, wide_turned),
        _ => dispatch!(level, simd => wide_turned(simd, transfer, ink)),
    }
}

// The shortest masked store is 16 bytes, and it beats loading and storing 8.
#[inline(always)]
fn small_upright<S: Simd>(
    simd: S,
    transfer: &mut Transfer<'_>,
    ink: impl Ink,
    size: (usize, usize),
) -> Result<(), NoSlack> {
    if masks_stores(simd) {
        upright::strip::<S, u8x16<S>, 16, _>(simd, transfer, ink, size)
    } else {
        upright::strip::<S, u8x16<S>, 8, _>(simd, transfer, ink, size)
    }
}

#[inline(always)]
fn small_turned<S: Simd>(
    simd: S,
    transfer: &mut Transfer<'_>,
    ink: impl Ink,
    size: (usize, usize),
) -> Result<(), NoSlack> {
    if masks_stores(simd) {
        turned::small::<S, 16>(simd, transfer, ink, size)
    } else {
        turned::small::<S, 8>(simd, transfer, ink, size)
    }
}

#[inline(always)]
fn wide_upright<S: Simd, I: Ink>(
    simd: S,
    transfer: &mut Transfer<'_>,
    ink: I,
) -> Result<(), NoSlack> {
    use upright::wide;
    match (native_width(simd), transfer.orientation.flips()) {
        (64, false) => wide::<S, u8x64<S>, 64, I>(simd, transfer, ink, false),
        (64, true) => wide::<S, u8x64<S>, 64, I>(simd, transfer, ink, true),
        (32, false) => wide::<S, u8x32<S>, 32, I>(simd, transfer, ink, false),
        (32, true) => wide::<S, u8x32<S>, 32, I>(simd, transfer, ink, true),
        (_, false) => wide::<S, u8x16<S>, 16, I>(simd, transfer, ink, false),
        (_, true) => wide::<S, u8x16<S>, 16, I>(simd, transfer, ink, true),
    }
}

/// Cuts a turned blit into strips of one vector.
#[inline(never)]
fn wide_turned<S: Simd>(
    simd: S,
    transfer: &mut Transfer<'_>,
    ink: impl Ink,
) -> Result<(), NoSlack> {
    let ((w, h), width, mut y) = (transfer.size(), native_width(simd), 0);
    while y < h {
        let rows = if h - y <= 2 * BAND { h - y } else { BAND };
        let mut x = 0;
        while x < w {
            let strip = Rect::new(x as i32, y as i32, width.min(w - x) as i32, rows as i32);
            draw_turned(simd.level(), &mut transfer.part(strip), ink.moved((x, y)))?;
            x += width;
        }
        y += rows;
    }
    Ok(())
}
