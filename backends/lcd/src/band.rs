//! A piece of a region that has just been drawn.

use crate::area::Area;
use crate::mode::{CELL, Layout};

/// Eight pixels: a row of a cell.
pub(crate) type CellRow = [u32; 2];

/// The pixels of an area that is whole cells, with no gap between rows.
#[derive(Clone, Copy)]
pub(crate) struct Band<'a> {
    pub area: Area,
    pub words: &'a [u32],
}

impl<'a> Band<'a> {
    /// Calls `visit` for each row of cells, with the screen row of its top, the number of its first
    /// cell, and its pixels.
    #[inline(always)]
    pub fn each_cell_row(self, layout: Layout, mut visit: impl FnMut(usize, usize, &'a [CellRow])) {
        let (mut rest, across) = (self.words.as_chunks().0, self.area.width() / CELL);
        let mut top = self.area.rows().start;
        while let Some((pixels, below)) = rest.split_at_checked(across * CELL) {
            visit(top, top / CELL * layout.columns() + self.area.columns().start / CELL, pixels);
            (rest, top) = (below, top + CELL);
        }
    }
}
