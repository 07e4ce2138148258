//! Finds the pixels whose palette entry has changed.

use crate::area::Area;
use crate::band::{Band, CellRow};
use crate::colors::{CHANGED, WATCHED};
use crate::mode::{CELL, Layout, Mode};
use crate::plan::Planner;
use crate::regions::WatchBits;

/// A whole cell, from its own top left.
const WHOLE: Area = Area { left: 0, top: 0, right: CELL as u16, bottom: CELL as u16 };

/// Reports a box round each run of cells in `band` that show an entry whose `flags` say that it has
/// changed. It clears the watch bits of cells that show no watched entry.
#[inline(never)]
pub(crate) fn scan(
    band: Band,
    layout: Layout,
    flags: &[u8; 256],
    watch_bits: &mut WatchBits,
    planner: &mut Planner,
) {
    let across = band.area.width() / CELL;
    band.each_cell_row(layout, |top, first, pixels| {
        let mut run: Option<Area> = None;
        for x in 0..across {
            let cell = Cell { pixels: &pixels[x..], stride: across, flags };
            let found = match watch_bits.get(first + x) {
                // A fade changes every cell, so taking it from the corners saves a million cycles.
                true if cell.has_changed_corners() => Some(WHOLE),
                true => match cell.flags() {
                    0 => {
                        watch_bits.clear(first + x);
                        None
                    }
                    flags if flags & CHANGED == 0 => None,
                    _ if layout.mode == Mode::LowRam => Some(WHOLE),
                    _ => Some(cell.changed_pixels()),
                },
                false => None,
            };
            if let Some(found) = found {
                let found = found.moved(band.area.left + (x * CELL) as u16, top as u16);
                run = Some(run.map_or(found, |run| run.union(found)));
            } else if let Some(run) = run.take() {
                planner.add(run);
            }
        }
        run.into_iter().for_each(|run| planner.add(run));
    });
}

#[derive(Clone, Copy)]
struct Cell<'a> {
    pixels: &'a [CellRow],
    stride: usize,
    flags: &'a [u8; 256],
}

impl<'a> Cell<'a> {
    #[inline(always)]
    fn row(self, y: usize) -> &'a [u8; CELL] {
        bytemuck::must_cast_ref(&self.pixels[y * self.stride])
    }

    #[inline(always)]
    fn flags_of(self, index: u8) -> u8 {
        self.flags[usize::from(index)]
    }

    #[inline(always)]
    fn has_changed_corners(self) -> bool {
        let ends = |&[first, .., last]: &[u8; CELL]| self.flags_of(first) & self.flags_of(last);
        ends(self.row(0)) & ends(self.row(CELL - 1)) & CHANGED != 0
    }

    /// Whether any of its pixels are `CHANGED`, and whether any are `WATCHED`.
    #[inline(never)]
    fn flags(&self) -> u8 {
        let of = |index| self.flags_of(index);
        let mut found = 0;
        for y in 0..CELL {
            let &[a, b, c, d, e, f, g, h] = self.row(y);
            found |= of(a) | of(b) | of(c) | of(d) | of(e) | of(f) | of(g) | of(h);
            if found & CHANGED != 0 {
                break;
            }
        }
        found & (CHANGED | WATCHED)
    }

    /// The box round its changed pixels, of which there must be one.
    #[inline(never)]
    fn changed_pixels(&self) -> Area {
        let is_changed = |x: usize, y: usize| self.flags_of(self.row(y)[x]) & CHANGED != 0;
        let rows = extent(&|y| (0..CELL).any(|x| is_changed(x, y)));
        Area::new(extent(&|x| rows.clone().any(|y| is_changed(x, y))), rows)
    }
}

/// From the first row or column of a cell that `counts` to the last.
#[inline(always)]
fn extent(counts: &impl Fn(usize) -> bool) -> core::ops::Range<usize> {
    let start = (0..CELL).find(|&n| counts(n)).unwrap_or(0);
    start..(start + 1..CELL).rfind(|&n| counts(n)).unwrap_or(start) + 1
}
