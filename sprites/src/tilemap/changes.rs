//! The cells of a layer that the game has changed.

use alloc::vec::Vec;
use core::ops::Range;

use bblit_bitmap::Point;
use bblit_pack::map::Tile;

/// The rows that have changes, in order, and each one's changes in order of column.
///
/// A `BTreeMap` does the same with several times the code, and is slower to read a row from.
#[derive(Clone, Default)]
pub struct Changes {
    rows: Vec<(i32, Vec<(i32, Tile)>)>,
}

impl Changes {
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// The first change among some columns of a row, and its column.
    pub fn first_in(&self, row: i32, columns: Range<i32>) -> Option<(i32, Tile)> {
        let changes = &self.rows[self.find_row(row).ok()?].1;
        changes.get(count_before(changes, columns.start)).copied().filter(|(x, _)| *x < columns.end)
    }

    /// Records a cell's tile, or with `None` forgets it.
    pub fn set(&mut self, cell: Point, tile: Option<Tile>) {
        let row = self.find_row(cell.y).unwrap_or_else(|place| {
            self.rows.insert(place, (cell.y, Vec::new()));
            place
        });
        let changes = &mut self.rows[row].1;
        let place = count_before(changes, cell.x);
        match (changes.get_mut(place).filter(|(column, _)| *column == cell.x), tile) {
            (Some(change), Some(tile)) => change.1 = tile,
            (Some(_), None) => _ = changes.remove(place),
            (None, Some(tile)) => changes.insert(place, (cell.x, tile)),
            (None, None) => {}
        }
        if changes.is_empty() {
            self.rows.remove(row);
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (Point, Tile)> {
        let rows = self.rows.iter();
        rows.flat_map(|(y, row)| row.iter().map(|&(x, tile)| (Point::new(x, *y), tile)))
    }

    fn find_row(&self, row: i32) -> Result<usize, usize> {
        self.rows.binary_search_by_key(&row, |(row, _)| *row)
    }
}

fn count_before(changes: &[(i32, Tile)], column: i32) -> usize {
    changes.partition_point(|change| change.0 < column)
}
