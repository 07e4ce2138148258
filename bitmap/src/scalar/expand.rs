//! Expands indices to colours of two bytes.
//!
//! Through slices and plain loads, a Cortex-M4 takes 3.5 instructions a pixel against 3.1.

#![expect(unsafe_code, reason = "see above")]

use super::pin;
use super::unroll::{UNROLLED, count_down, for_each_of};

const BLOCK: usize = 32;

/// Looks up each index, stopping at the end of the shorter slice.
#[inline(never)]
pub(crate) fn expand(colors: &[u16; 256], indices: &[u8], target: &mut [u16]) {
    let len = indices.len().min(target.len());
    let (blocks, indices) = indices[..len].as_chunks::<BLOCK>();
    let (block_targets, target) = target[..len].as_chunks_mut::<BLOCK>();
    let (mut from, end) = (blocks.as_ptr().cast::<u8>(), indices.as_ptr());
    let mut to = block_targets.as_mut_ptr().cast::<u8>();
    while from != end {
        for_each_of!(I in [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31] {
            // SAFETY: both pointers are at the start of a block, and there are as many of each.
            unsafe {
                let color = colors[usize::from(from.add(I).read_volatile())];
                to.cast::<u16>().add(I).write_volatile(color);
            }
        });
        (from, to) = (from.wrapping_add(BLOCK), to.wrapping_add(2 * BLOCK));
        pin::<0, _>(&mut from);
        pin::<0, _>(&mut to);
    }
    for (indices, target) in indices.chunks(UNROLLED).zip(target.chunks_mut(UNROLLED)) {
        count_down(
            indices.len().min(target.len()),
            #[inline(always)]
            |i| target[i] = colors[usize::from(indices[i])],
        );
    }
}
