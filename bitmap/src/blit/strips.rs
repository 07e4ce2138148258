//! The vector kernel. It walks down a blit in upright strips, each one vector wide.
//!
//! A strip's lane mask and shuffle are worked out once, so a row is a load, a select and a store.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32, u8x64};

use super::ink::Ink;
use super::{Transfer, scalar};
use crate::vector::{
    Pixels, first_lanes, lane_numbers, load, native_width, store, window, window_mut,
};
use crate::{Point, Rect};

/// The rows that a wide blit finishes before it moves down, so that they stay in the cache.
const BAND: usize = 64;

/// A walk over rows: where the first starts in its buffer, and the wrapping step to the next.
#[derive(Clone, Copy)]
pub(super) struct Walk {
    pub at: usize,
    pub step: usize,
}

impl Walk {
    /// From column `x`, the rows from the `y`th on, counting from the bottom of `height` if `upward`.
    #[inline(always)]
    pub fn new(x: usize, y: usize, stride: usize, height: usize, upward: bool) -> Self {
        let (y, step) = if upward { (height - 1 - y, stride.wrapping_neg()) } else { (y, stride) };
        Self { at: y * stride + x, step }
    }
}

/// A part of a blit's target, at most one vector wide.
#[derive(Clone, Copy)]
pub(super) struct Strip {
    pub x: usize,
    pub y: usize,
    pub w: usize,
    pub h: usize,
}

/// Carries out a blit that does not transpose.
#[inline(always)]
pub(super) fn run<S: Simd>(simd: S, transfer: &mut Transfer<'_>, ink: impl Ink) {
    let (width, height) = (transfer.source.size.w as usize, transfer.source.size.h as usize);
    // The narrowest vector that covers the cell touches the fewest cache lines.
    let whole = Strip { x: 0, y: 0, w: width, h: height };
    if width <= 8 {
        upright::<S, u8x16<S>, 8, _>(simd, transfer, ink, whole);
    } else if width <= 16 {
        upright::<S, u8x16<S>, 16, _>(simd, transfer, ink, whole);
    } else if width <= 32 && native_width(simd) >= 32 {
        upright::<S, u8x32<S>, 32, _>(simd, transfer, ink, whole);
    } else {
        match native_width(simd) {
            64 => wide::<S, u8x64<S>, 64>(simd, transfer, ink, whole),
            32 => wide::<S, u8x32<S>, 32>(simd, transfer, ink, whole),
            _ => wide::<S, u8x16<S>, 16>(simd, transfer, ink, whole),
        }
    }
}

#[inline(always)]
fn wide<S: Simd, V: Pixels<S>, const N: usize>(
    simd: S,
    transfer: &mut Transfer<'_>,
    ink: impl Ink,
    whole: Strip,
) {
    let mut y = 0;
    while y < whole.h {
        let h = if whole.h - y < 2 * BAND { whole.h - y } else { BAND };
        let mut x = 0;
        while x < whole.w {
            upright::<S, V, N, _>(simd, transfer, ink, Strip { x, y, w: N.min(whole.w - x), h });
            x += N;
        }
        y += h;
    }
}

#[inline(always)]
fn upright<S: Simd, V: Pixels<S>, const N: usize, I: Ink>(
    simd: S,
    transfer: &mut Transfer<'_>,
    ink: I,
    strip: Strip,
) {
    let (source, orientation) = (transfer.source, transfer.style.orientation);
    let (width, height) = (source.size.w as usize, source.size.h as usize);
    let x = if orientation.flips() { width - strip.x - strip.w } else { strip.x };
    let from = Walk::new(x, strip.y, source.stride, height, orientation.flops());
    let lanes = first_lanes::<S, V>(simd, strip.w);
    if orientation.flips() {
        let mirror = V::splat(simd, strip.w as u8 - 1) - lane_numbers::<S, V>(simd);
        let rows = Rows { pixels: source.pixels, from, lanes, mirror: Some(mirror) };
        paint::<S, V, N>(simd, transfer, ink, strip, rows);
    } else if !I::KEYED && strip.w == N {
        // With a constant mask, the pixels beneath are never loaded.
        let rows =
            Rows { pixels: source.pixels, from, lanes: V::Mask::splat(simd, true), mirror: None };
        paint::<S, V, N>(simd, transfer, ink, strip, rows);
    } else {
        let rows = Rows { pixels: source.pixels, from, lanes, mirror: None };
        paint::<S, V, N>(simd, transfer, ink, strip, rows);
    }
}

/// The source of one strip, in the order that it is drawn.
pub(super) struct Rows<'a, S: Simd, V: Pixels<S>> {
    pub pixels: &'a [u8],
    pub from: Walk,
    pub lanes: V::Mask,
    /// The shuffle that reverses each row.
    pub mirror: Option<V>,
}

#[inline(always)]
pub(super) fn paint<S: Simd, V: Pixels<S>, const N: usize>(
    simd: S,
    transfer: &mut Transfer<'_>,
    ink: impl Ink,
    strip: Strip,
    rows: Rows<'_, S, V>,
) {
    let (stride, screen) = (transfer.stride, transfer.screen);
    let (mut from, mut to) = (rows.from.at, strip.y * stride + strip.x);
    let (mut y, end) = (strip.y, strip.y + strip.h);
    let mut missed = 0..0;
    let target = &mut *transfer.target;
    while y < end {
        if let (Some(source), Some(out)) =
            (window::<N>(rows.pixels, from), window_mut::<N>(target, to))
        {
            let mut source: V = load(simd, source);
            if let Some(mirror) = rows.mirror {
                source = if N <= 16 {
                    source.swizzle_dyn_within_blocks(mirror)
                } else {
                    source.swizzle_dyn(mirror)
                };
            }
            let at =
                Point::new(screen.x.wrapping_add(strip.x as i32), screen.y.wrapping_add(y as i32));
            store(ink.paint(simd, source, load(simd, out), rows.lanes, at), out);
        } else {
            missed = y..y + 1;
            break;
        }
        (from, to, y) = (from.wrapping_add(rows.from.step), to + stride, y + 1);
    }
    if !missed.is_empty() {
        scalar::run_part(
            transfer,
            Rect::new(strip.x as i32, y as i32, strip.w as i32, (end - y) as i32),
        );
    }
}
