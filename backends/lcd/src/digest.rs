//! Finds changes by comparing a digest of each 8x8 block with the last one.

use core::ops::Range;

use crate::area::Area;
use crate::colors::Recolored;

/// The side of a block, in pixels.
pub(crate) const BLOCK: usize = 8;

/// Every block is resent within this many frames, changed or not, so that a collision heals.
pub const REFRESH_FRAMES: usize = 600;

/// Eight pixels.
type BlockRow = [u32; 2];

/// Which of `blocks` are resent in frame `phase` of the rotation.
pub(crate) fn due_for_refresh(blocks: usize, phase: usize) -> Range<usize> {
    blocks * phase / REFRESH_FRAMES..blocks * (phase + 1) / REFRESH_FRAMES
}

/// Brings the screen's `digests` up to date with `band`, and reports each run of blocks that have
/// changed or whose numbers are in `refresh`.
///
/// `band` is whole blocks, in rows `stride` words long, the first of which is screen row `top`.
pub(crate) fn scan(
    band: &[u32],
    digests: &mut [u32],
    stride: usize,
    top: usize,
    refresh: Range<usize>,
    mut recolored: Option<Recolored>,
    report: &mut dyn FnMut(Area),
) {
    let across = stride / 2;
    let strips = band.as_chunks().0.chunks_exact(across * BLOCK);
    for (strip, top) in strips.zip((top..).step_by(BLOCK)) {
        let first = top / BLOCK * across;
        let mut run = 0..0;
        let mut close = |run: Range<usize>| {
            if !run.is_empty() {
                report(Area::new(run.start * BLOCK..run.end * BLOCK, top..top + BLOCK));
            }
        };
        for (x, known) in digests[first..][..across].iter_mut().enumerate() {
            let block = &strip[x..];
            let digest = digest(block, across);
            if core::mem::replace(known, digest) != digest
                || refresh.contains(&(first + x))
                || recolored.as_mut().is_some_and(|finder| is_recolored(block, across, finder))
            {
                if run.end != x {
                    close(core::mem::replace(&mut run, x..x));
                }
                run.end = x + 1;
            }
        }
        close(run);
    }
}

#[inline(never)]
fn is_recolored(block: &[BlockRow], across: usize, recolored: &mut Recolored) -> bool {
    (0..BLOCK).any(|row| block[row * across].iter().any(|&pixels| recolored.mask(pixels) != 0))
}

/// A dot product with random keys, cut to 32 bits by multiply-shift.
///
/// Both steps are universal hashes, so no kind of change collides more often than another. A chain
/// of multiplies and rotates costs about as much, but misses 1 in 256 of some two-pixel changes.
#[inline(always)]
fn digest(block: &[BlockRow], across: usize) -> u32 {
    let mut sum = 0u64;
    for (row, keys) in KEYS.iter().enumerate() {
        for (&pixels, &key) in block[row * across].iter().zip(keys) {
            sum = sum.wrapping_add(u64::from(pixels) * u64::from(key));
        }
    }
    (sum.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32
}

/// The first hexadecimal digits of the fraction of pi.
const KEYS: [BlockRow; BLOCK] = [
    [0x243f_6a88, 0x85a3_08d3],
    [0x1319_8a2e, 0x0370_7344],
    [0xa409_3822, 0x299f_31d0],
    [0x082e_fa98, 0xec4e_6c89],
    [0x4528_21e6, 0x38d0_1377],
    [0xbe54_66cf, 0x34e9_0c6c],
    [0xc0ac_29b7, 0xc97c_50dd],
    [0x3f84_d5b5, 0xb547_0917],
];

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use super::*;

    #[test]
    fn the_rotation_reaches_every_block_once() {
        for blocks in [1, 320, 599, 1200, 2401] {
            let order = (0..REFRESH_FRAMES).flat_map(|phase| due_for_refresh(blocks, phase));
            assert!(order.eq(0..blocks));
        }
    }

    #[test]
    fn similar_blocks_collide_no_more_often_than_chance() {
        let mut digests = Vec::new();
        for second in 0..64 {
            for first in 0..second {
                for colors in 0..256 {
                    let mut pixels = [0u8; 64];
                    (pixels[first], pixels[second]) =
                        (1 + colors as u8 % 16, 1 + colors as u8 / 16);
                    digests.push(digest(&bytemuck::cast::<_, [BlockRow; BLOCK]>(pixels), 1));
                }
            }
        }
        let pairs = (digests.len() as f64).powi(2) / 2.0;
        digests.sort_unstable();
        let collisions = digests.windows(2).filter(|pair| pair[0] == pair[1]).count();
        assert!(collisions as f64 <= 3.0 * pairs / 2f64.powi(32), "{collisions} collisions");
    }
}
