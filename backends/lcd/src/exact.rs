//! Finds changes by comparing a band with a copy of the panel.

use crate::area::Area;
use crate::colors::Recolored;

/// Rows that are compared together. With a word of each, a block is 4x4 pixels.
const STRIP_ROWS: usize = 4;
/// Changes in one strip with no more than this between them are reported as one patch.
const MAX_GAP: u16 = 3;

/// Brings `copy` up to date with `band`, and reports a tight box round each run of changes.
///
/// Both are whole strips of rows `stride` words long, the first of which is screen row `top`.
pub(crate) fn scan(
    band: &[u32],
    copy: &mut [u32],
    stride: usize,
    top: usize,
    mut recolored: Option<Recolored>,
    report: &mut dyn FnMut(Area),
) {
    let strips = band.chunks_exact(stride * STRIP_ROWS);
    let copies = copy.chunks_exact_mut(stride * STRIP_ROWS);
    for ((new, old), top) in strips.zip(copies).zip((top..).step_by(STRIP_ROWS)) {
        let mut runs = Runs { top, open: None, report };
        match &mut recolored {
            None if is_same(new, old) => {}
            None => scan_strip(new, old, &mut runs, |_| 0),
            Some(recolored) => scan_strip(new, old, &mut runs, |pixels| recolored.mask(pixels)),
        }
        runs.close();
    }
}

/// `==`, in half the instructions of a scan. A microcontroller's `memcmp` goes byte by byte.
#[inline(never)]
fn is_same(new: &[u32], old: &[u32]) -> bool {
    let differences = |(new, old): (&[u32; 8], &[u32; 8])| {
        new.iter().zip(old).fold(0, |all, (new, old)| all | (new ^ old))
    };
    new.as_chunks().0.iter().zip(old.as_chunks().0).all(|pair| differences(pair) == 0)
}

#[inline(never)]
fn scan_strip(
    new: &[u32],
    old: &mut [u32],
    runs: &mut Runs,
    mut recolored: impl FnMut(u32) -> u32,
) {
    let stride = new.len() / STRIP_ROWS;
    let new: [&[u32]; STRIP_ROWS] = core::array::from_fn(|row| &new[row * stride..][..stride]);
    let mut rows = old.chunks_exact_mut(stride);
    let old: [&mut [u32]; STRIP_ROWS] =
        core::array::from_fn(|_| &mut rows.next().unwrap_or_default()[..stride]);
    for x in 0..stride {
        let mut changes = [0; STRIP_ROWS];
        for row in 0..STRIP_ROWS {
            changes[row] = (new[row][x] ^ old[row][x]) | recolored(new[row][x]);
        }
        if changes[0] | changes[1] | changes[2] | changes[3] != 0 {
            for row in 0..STRIP_ROWS {
                old[row][x] = new[row][x];
            }
            runs.add(x * 4, changes);
        }
    }
}

/// Gathers one strip's changed blocks, from left to right, into patches.
struct Runs<'a> {
    top: usize,
    open: Option<Area>,
    report: &'a mut dyn FnMut(Area),
}

impl Runs<'_> {
    /// Adds the block at `x`, whose `changes` have a non-zero byte for each changed pixel.
    #[inline(never)]
    fn add(&mut self, x: usize, changes: [u32; STRIP_ROWS]) {
        let columns = u32::from_le(changes.iter().fold(0, |all, row| all | row));
        let left = x + columns.trailing_zeros() as usize / 8;
        let right = x + 4 - columns.leading_zeros() as usize / 8;
        let above = changes.iter().take_while(|&&row| row == 0).count();
        let below = changes.iter().rev().take_while(|&&row| row == 0).count();
        let block = Area::new(left..right, self.top + above..self.top + STRIP_ROWS - below);
        match &mut self.open {
            Some(run) if block.left - run.right <= MAX_GAP => *run = run.union(block),
            _ => {
                self.close();
                self.open = Some(block);
            }
        }
    }

    fn close(&mut self) {
        if let Some(run) = self.open.take() {
            (self.report)(run);
        }
    }
}
