//! Finds changes by comparing a digest of each 8x8 block with the last one.

use core::array::from_fn;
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
    let (across, sums) = (stride / 2, &mut [0; 64]);
    let strips = band.as_chunks().0.chunks_exact(across * BLOCK);
    for (strip, top) in strips.zip((top..).step_by(BLOCK)) {
        let first = top / BLOCK * across;
        for (known, left) in digests[first..][..across].chunks_mut(64).zip((0..).step_by(64)) {
            let rows = from_fn(|row| &strip[row * across + left..]);
            let numbers = first + left..first + left + known.len();
            let mut dirty = changed_blocks(&rows, known, sums);
            for number in refresh.start.max(numbers.start)..refresh.end.min(numbers.end) {
                dirty |= 1 << (number - numbers.start);
            }
            if let Some(recolored) = &mut recolored {
                dirty |= recolored_blocks(&rows, known, recolored);
            }
            while dirty != 0 {
                let start = dirty.trailing_zeros();
                let end = start + (dirty >> start).trailing_ones();
                dirty &= u64::MAX.unbounded_shl(end);
                let [start, end] = [start, end].map(|x| (left + x as usize) * BLOCK);
                report(Area::new(start..end, top..top + BLOCK));
            }
        }
    }
}

/// Updates the `known` digests of up to 64 blocks, and returns a bit for each that changed.
/// `zeros` is room to work in, and is left as it was found.
///
/// A digest is the NH hash of UMAC, cut to 32 bits by multiply-shift. Both steps are universal, so
/// no kind of change is likely to collide. A chain of multiplies and rotates costs about as much,
/// but misses 1 in 256 of some two-pixel changes.
#[inline(never)]
fn changed_blocks(rows: &[&[BlockRow]; BLOCK], known: &mut [u32], zeros: &mut [u64; 64]) -> u64 {
    let sums = &mut zeros[..known.len()];
    for (&rows, &keys) in rows.as_chunks().0.iter().zip(KEYS.as_chunks().0) {
        add_rows(sums, rows, keys);
    }
    let mut changed = 0;
    for (x, (known, sum)) in known.iter_mut().zip(sums).enumerate() {
        let digest = (core::mem::take(sum).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32;
        if digest != *known {
            *known = digest;
            changed |= 1 << x;
        }
    }
    changed
}

/// Adds two rows of each block to its sum. The keys of more would not stay in a Cortex-M's registers.
#[inline(never)]
fn add_rows(sums: &mut [u64], [upper, lower]: [&[BlockRow]; 2], keys: [BlockRow; 2]) {
    let product = |[a, b]: BlockRow, [j, k]: BlockRow| {
        u64::from(a.wrapping_add(j)) * u64::from(b.wrapping_add(k))
    };
    for ((sum, &upper), &lower) in sums.iter_mut().zip(upper).zip(lower) {
        *sum = sum.wrapping_add(product(upper, keys[0])).wrapping_add(product(lower, keys[1]));
        // Unrolled, the loop spills its registers and takes 23 instructions a block, not 17.
        core::hint::black_box(());
    }
}

/// Returns a bit for each block that has a recoloured pixel.
#[inline(never)]
fn recolored_blocks(rows: &[&[BlockRow]; BLOCK], digests: &[u32], finder: &mut Recolored) -> u64 {
    let (mut blocks, mut x) = (0, 0);
    // Equal neighbours, as in a flat background, need only one look.
    for twins in digests.chunk_by(u32::eq) {
        if rows.iter().any(|row| row[x].iter().any(|&pixels| finder.mask(pixels) != 0)) {
            blocks |= u64::MAX >> (64 - twins.len()) << x;
        }
        x += twins.len();
    }
    blocks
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
                    let (block, mut digest): ([[BlockRow; 1]; BLOCK], _) =
                        (bytemuck::cast(pixels), [0]);
                    changed_blocks(&from_fn(|row| &block[row][..]), &mut digest, &mut [0; 64]);
                    digests.push(digest);
                }
            }
        }
        let pairs = (digests.len() as f64).powi(2) / 2.0;
        digests.sort_unstable();
        let collisions = digests.windows(2).filter(|pair| pair[0] == pair[1]).count();
        assert!(collisions as f64 <= 3.0 * pairs / 2f64.powi(32), "{collisions} collisions");
    }
}
