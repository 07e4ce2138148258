//! Finds changes by comparing a digest of each cell's pixels with the last one.

use bblit_bitmap::Digest;

use crate::area::Area;
use crate::band::{Band, CellRow};
use crate::mode::{CELL, Layout};
use crate::plan::Planner;

/// Brings the screen's `digests` up to date with `band`, and reports each run of changed cells.
#[inline(never)]
pub(crate) fn scan(band: Band, layout: Layout, digests: &mut [u32], planner: &mut Planner) {
    let (across, left) = (band.area.width() / CELL, band.area.columns().start);
    band.each_cell_row(layout, |top, first, pixels| {
        let mut report = |start: usize, end: usize| {
            if start < end {
                planner.add(Area::new(left + start * CELL..left + end * CELL, top..top + CELL));
            }
        };
        let mut start = 0;
        for (x, known) in digests[first..][..across].iter_mut().enumerate() {
            let digest = digest_of(&pixels[x..], across);
            if core::mem::replace(known, digest) == digest {
                report(start, x);
                start = x + 1;
            }
        }
        report(start, across);
    });
}

/// The digest of the cell whose rows are `stride` apart.
#[inline(never)]
fn digest_of(pixels: &[CellRow], stride: usize) -> u32 {
    // Saying that a row is short lets the compiler check the bounds once.
    let stride = usize::from(stride as u16);
    let pixels = &pixels[..=7 * stride];
    let row =
        |digest: Digest, y: usize| digest.word(pixels[y * stride][0]).word(pixels[y * stride][1]);
    let upper = row(row(row(row(Digest::EMPTY, 0), 1), 2), 3);
    row(row(row(row(upper, 4), 5), 6), 7).value()
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use super::*;

    #[test]
    fn similar_cells_collide_no_more_often_than_chance() {
        let mut digests = Vec::new();
        for second in 0..64 {
            for first in 0..second {
                for colors in 0..256 {
                    let mut pixels = [0u8; 64];
                    (pixels[first], pixels[second]) =
                        (1 + colors as u8 % 16, 1 + colors as u8 / 16);
                    digests.push(digest_of(&bytemuck::cast::<_, [CellRow; CELL]>(pixels), 1));
                }
            }
        }
        let pairs = (digests.len() as f64).powi(2) / 2.0;
        digests.sort_unstable();
        let collisions = digests.windows(2).filter(|pair| pair[0] == pair[1]).count();
        assert!(collisions as f64 <= 3.0 * pairs / 2f64.powi(32), "{collisions} collisions");
    }
}
