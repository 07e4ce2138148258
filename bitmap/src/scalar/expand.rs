//! Expands indices to colours of two bytes.

use super::unroll::{UNROLLED, count_down};

/// Looks up each index, stopping at the end of the shorter slice.
#[inline(never)]
pub(crate) fn expand(colors: &[u16; 256], indices: &[u8], target: &mut [u16]) {
    let len = indices.len().min(target.len());
    let (blocks, indices) = indices[..len].as_chunks::<{ 2 * UNROLLED }>();
    let (block_targets, target) = target[..len].as_chunks_mut::<{ 2 * UNROLLED }>();
    for (indices, target) in blocks.iter().zip(block_targets) {
        look_up(colors, &indices[..UNROLLED], target);
        look_up(colors, &indices[UNROLLED..], &mut target[UNROLLED..]);
    }
    for (indices, target) in indices.chunks(UNROLLED).zip(target.chunks_mut(UNROLLED)) {
        look_up(colors, indices, target);
    }
}

#[inline(always)]
fn look_up(colors: &[u16; 256], indices: &[u8], target: &mut [u16]) {
    count_down(
        indices.len().min(target.len()),
        #[inline(always)]
        |i| target[i] = colors[usize::from(indices[i])],
    );
}
