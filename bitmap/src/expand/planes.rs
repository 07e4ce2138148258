//! Expansion by byte planes: each byte of a colour comes from its own 256-byte table.
//!
//! That pays only where one permute reads 128 entries, which is AVX-512 VBMI. Elsewhere a scalar
//! table beats both shuffles and gathers.

use fearless_simd::prelude::*;
use fearless_simd::{Level, u8x64};

use crate::simd::dispatch;
use crate::vector::{load, look_up, native_width, perfect_shuffle};

/// The fewest pixels that repay splitting the palette into planes.
pub(super) const WORTHWHILE: usize = 192;

/// Expands as many whole vectors as it can do quickly, and returns the number of pixels done.
pub(super) fn expand(level: Level, colors: &[u8], indices: &[u8], target: &mut [u8]) -> usize {
    dispatch!(level, simd => match (native_width(simd), colors.len() / 256) {
        (64, 2) => run::<_, 2>(simd, colors, indices, target),
        (64, 4) => run::<_, 4>(simd, colors, indices, target),
        _ => 0,
    })
}

#[inline(always)]
fn run<S: Simd, const BYTES: usize>(
    simd: S,
    colors: &[u8],
    indices: &[u8],
    target: &mut [u8],
) -> usize {
    let mut planes = [[0; 256]; BYTES];
    for (i, color) in colors.as_chunks::<BYTES>().0[..256].iter().enumerate() {
        for (plane, &byte) in planes.iter_mut().zip(color) {
            plane[i] = byte;
        }
    }
    // Interleaving stays within 16-byte blocks, so pixels are first dealt out to the blocks.
    let dealt = const {
        let (mut order, per_block) = ([0; 64], 16 / BYTES);
        let mut lane = 0;
        while lane < 64 {
            let (block, output, pixel) = (lane / 16, lane % 16 / per_block, lane % per_block);
            order[lane] = ((output * 4 + block) * per_block + pixel) as u8;
            lane += 1;
        }
        order
    };
    let dealt: u8x64<S> = load(simd, &dealt);

    let indices = indices.as_chunks::<64>().0;
    for (indices, out) in indices.iter().zip(target.chunks_exact_mut(64 * BYTES)) {
        let indices = load::<S, u8x64<S>, 64>(simd, indices).swizzle_dyn(dealt);
        let mut bytes = [indices; BYTES];
        for (bytes, plane) in bytes.iter_mut().zip(&planes) {
            *bytes = look_up(simd, plane, indices);
        }
        for _ in 0..BYTES.ilog2() {
            bytes = perfect_shuffle(bytes);
        }
        for (bytes, out) in bytes.iter().zip(out.chunks_exact_mut(64)) {
            bytes.store_slice(out);
        }
    }
    indices.len() * 64
}
