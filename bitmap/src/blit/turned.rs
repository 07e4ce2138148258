//! Quarter turns. Blocks of the source are transposed into a tile, which is painted as a strip.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32, u8x64};

use super::ink::Ink;
use super::strips::{Rows, Strip, Walk, paint};
use super::{Transfer, scalar};
use crate::Rect;
use crate::vector::{Pixels, first_lanes, native_width, perfect_shuffle, window};

/// Carries out a blit that transposes.
#[inline(always)]
pub(super) fn run<S: Simd>(simd: S, transfer: &mut Transfer<'_>, ink: impl Ink) {
    let (width, height) = (transfer.source.size.h as usize, transfer.source.size.w as usize);
    if width <= 8 && height <= 8 {
        return column::<S, u8x16<S>, 8, 8, 4>(simd, transfer, ink, 0, width);
    }
    let mut x = 0;
    while x < width {
        let rest = width - x;
        if rest > 32 && native_width(simd) >= 64 {
            column::<S, u8x64<S>, 64, 16, 16>(simd, transfer, ink, x, rest.min(64));
            x += 64;
        } else if rest > 16 && native_width(simd) >= 32 {
            column::<S, u8x32<S>, 32, 16, 16>(simd, transfer, ink, x, rest.min(32));
            x += 32;
        } else {
            column::<S, u8x16<S>, 16, 16, 16>(simd, transfer, ink, x, rest.min(16));
            x += 16;
        }
    }
}

/// Draws `w` target columns from `x`, in tiles of `W` by `H` pixels that fill `COUNT` vectors.
#[inline(always)]
fn column<S: Simd, V: Pixels<S>, const W: usize, const H: usize, const COUNT: usize>(
    simd: S,
    transfer: &mut Transfer<'_>,
    ink: impl Ink,
    x: usize,
    w: usize,
) {
    let (source, orientation) = (transfer.source, transfer.style.orientation);
    let (width, height) = (source.size.h as usize, source.size.w as usize);
    let lanes = first_lanes::<S, V>(simd, w);
    let lowest_row = if orientation.flips() { width - 1 - x } else { x + w - 1 };
    let mut y = 0;
    while y < height {
        let h = H.min(height - y);
        let left = if orientation.flops() { height - y - h } else { y };
        if window::<H>(source.pixels, lowest_row * source.stride + left).is_none() {
            scalar::run_part(transfer, Rect::new(x as i32, y as i32, w as i32, h as i32));
        } else {
            // Reading the rows in reverse is the flip, and painting them in reverse is the flop.
            let from = Walk::new(left, x, source.stride, width, orientation.flips());
            let vectors = transpose::<S, V, W, H, COUNT>(simd, source.pixels, from);
            let mut tile = [[0; W]; H];
            for (vector, out) in
                vectors.iter().zip(tile.as_flattened_mut().chunks_exact_mut(V::LEN))
            {
                vector.store_slice(out);
            }
            let from = Walk::new(0, 0, W, h, orientation.flops());
            let rows = Rows { pixels: tile.as_flattened(), from, lanes, mirror: None };
            paint::<S, V, W>(simd, transfer, ink, Strip { x, y, w, h }, rows);
        }
        y += H;
    }
}

/// Reads `H` pixels from each of `W` rows, and returns them column by column.
#[inline(always)]
fn transpose<S: Simd, V: Pixels<S>, const W: usize, const H: usize, const COUNT: usize>(
    simd: S,
    pixels: &[u8],
    mut from: Walk,
) -> [V; COUNT] {
    // Rows past the cell's edge are masked off later, so any bytes will do for them.
    let last = pixels.len() - H;
    let mut vectors = [V::splat(simd, 0); COUNT];
    for block in 0..V::LEN / 16 {
        for vector in &mut vectors {
            for out in vector.as_mut_slice()[16 * block..][..16].chunks_exact_mut(H) {
                out.copy_from_slice(&pixels[from.at.min(last)..][..H]);
                from.at = from.at.wrapping_add(from.step);
            }
        }
    }
    for _ in 0..H.ilog2() {
        vectors = perfect_shuffle(vectors);
    }
    vectors
}
