//! Sorting freely placed tiles into the cells that they touch.

use bblit_bitmap::{Point, Rect, Size};

use super::paint::Stamp;
use super::project::check_grid;
use crate::source::map::{MAX_CELLS, cell_count};
use crate::{Problem, Result};

/// The most pixels to paint for one layer: as many as a full one of 16-pixel tiles has.
const MAX_PAINTED: u64 = MAX_CELLS * 16 * 16;

/// A layer's tiles, sorted into the cells that they touch.
pub struct Grid {
    /// The width and height of a cell.
    pub side: i32,
    /// LDtk's columns and rows, and any more that tiles reach into.
    pub cells: Rect,
    /// In pixels from LDtk's first cell.
    stamps: Vec<Stamp>,
    /// The index of a cell and of a stamp that touches it, in ascending order.
    touches: Vec<(u32, u32)>,
}

impl Grid {
    /// Only what falls within `visible` is kept.
    pub fn new(side: i32, size: Size, stamps: Vec<Stamp>, visible: Rect) -> Result<Self> {
        let touched = |stamp: &Stamp| cells_over(stamp.target.intersection(visible), side);
        let cells = stamps.iter().map(touched).fold(size.into(), Rect::union);
        check_grid(cells.size(), side)?;
        let count: u64 = stamps.iter().map(|stamp| cell_count(touched(stamp).size())).sum();
        if count > MAX_CELLS.min(MAX_PAINTED / cell_count(Size::new(side, side))) {
            let problem =
                format!("this layer's tiles cover {count} cells, which is over the limit");
            return Err(
                Problem::new(problem).help("use fewer or smaller tiles, or split the level")
            );
        }

        let mut touches = Vec::with_capacity(count as usize);
        for (number, area) in (0..).zip(stamps.iter().map(touched)) {
            for row in area.y..area.bottom() {
                let first = (row - cells.y) * cells.w + area.x - cells.x;
                touches.extend((first..first + area.w).map(|cell| (cell as u32, number)));
            }
        }
        touches.sort_unstable();
        Ok(Self { side, cells, stamps, touches })
    }

    /// Each cell's column and row in LDtk, with its stamps from back to front.
    pub fn iter(&self) -> impl Iterator<Item = (Point, impl Iterator<Item = &Stamp> + Clone)> {
        let (Rect { x, y, w, h }, mut rest) = (self.cells, &self.touches[..]);
        (0..w * h).map(move |index| {
            let count = rest.iter().take_while(|&&(cell, _)| cell == index as u32).count();
            let own = rest.split_off(..count).unwrap_or_default();
            let stamps = own.iter().map(|&(_, number)| &self.stamps[number as usize]);
            (Point::new(x + index % w, y + index / w), stamps)
        })
    }
}

/// The columns and rows that share a pixel with `area`.
pub fn cells_over(area: Rect, side: i32) -> Rect {
    if area.is_empty() {
        return Rect::ZERO;
    }
    let [x, y, right, bottom] =
        [area.x, area.y, area.right() - 1, area.bottom() - 1].map(|at| at.div_euclid(side));
    Rect::new(x, y, right - x + 1, bottom - y + 1)
}
