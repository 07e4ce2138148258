//! Fills runs of pixels, with straight code in place of a loop for up to 16 bytes or words.

use super::unroll::{UNROLLED, count_down};

/// Sets every pixel of `run`.
#[inline(never)]
pub(crate) fn fill(run: &mut [u8], color: u8) {
    if run.len() <= UNROLLED {
        return set_each(run, color);
    }
    // Whatever the alignment, these cover what the words leave out, and take no branch.
    for end in [0, run.len() - 3] {
        run[end..][..3].copy_from_slice(&[color; 3]);
    }
    let (_, mut words, _) = bytemuck::pod_align_to_mut(run);
    while !words.is_empty() {
        let (block, rest) = words.split_at_mut(words.len().min(UNROLLED));
        set_each(block, u32::from_ne_bytes([color; 4]));
        words = rest;
    }
}

#[inline(always)]
fn set_each<T: Copy>(items: &mut [T], value: T) {
    count_down(
        items.len(),
        #[inline(always)]
        |i| items[i] = value,
    );
}
