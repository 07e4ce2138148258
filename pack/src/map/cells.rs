//! A layer's grid of tiles.

use bblit_bitmap::{Point, Size};

use super::{Record, Tile};

/// A grid of tiles, row by row. A cell takes two bytes, or four in a layer with an id over 8,191.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cells<'a> {
    size: Size,
    wide: bool,
    bytes: &'a [u8],
}

impl<'a> Cells<'a> {
    /// The grid that `bytes` hold, if they are the right length for `size`.
    #[inline]
    pub fn new(size: Size, bytes: &'a [u8]) -> Option<Self> {
        let count = u64::try_from(size.w).ok()? * u64::try_from(size.h).ok()?;
        let wide = bytes.len() as u64 != count * 2;
        (!wide || bytes.len() as u64 == count * 4).then_some(Self { size, wide, bytes })
    }

    /// Views a size and bytes that [`new`](Self::new) has accepted before, at next to no cost.
    #[inline(always)]
    pub fn already_checked(size: Size, bytes: &'a [u8]) -> Self {
        let count = (size.w as usize).wrapping_mul(size.h as usize);
        Self { size, wide: bytes.len() / 2 != count, bytes }
    }

    /// Columns and rows.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// The bytes that it is read from.
    pub fn bytes(&self) -> &'a [u8] {
        self.bytes
    }

    /// The tile at a column and row, or [`Tile::NONE`] outside the grid.
    #[inline(always)]
    pub fn get(&self, cell: Point) -> Tile {
        let tile = self.index_of(cell).and_then(|index| match self.wide {
            true => self.bytes.as_chunks().0.get(index).map(wide_tile),
            false => self.bytes.as_chunks().0.get(index).map(narrow_tile),
        });
        tile.unwrap_or_default()
    }

    /// Fills `tiles` from `start` rightward. What is past the row's end, or all of it if `start`
    /// is outside the grid, is left as it was.
    #[inline(always)]
    pub fn read_row(&self, start: Point, tiles: &mut [Tile]) {
        let Some(first) = self.index_of(start) else { return };
        let run = first..first + (self.size.w - start.x) as usize;
        if self.wide {
            let stored = self.bytes.as_chunks().0.get(run).unwrap_or_default();
            tiles.iter_mut().zip(stored).for_each(|(tile, stored)| *tile = wide_tile(stored));
        } else {
            let stored = self.bytes.as_chunks().0.get(run).unwrap_or_default();
            tiles.iter_mut().zip(stored).for_each(|(tile, stored)| *tile = narrow_tile(stored));
        }
    }

    #[inline(always)]
    fn index_of(&self, Point { x, y }: Point) -> Option<usize> {
        let is_inside = (x as u32) < self.size.w as u32 && (y as u32) < self.size.h as u32;
        is_inside.then(|| y as usize * self.size.w as usize + x as usize)
    }
}

#[inline(always)]
fn wide_tile(stored: &[u8; 4]) -> Tile {
    Tile(u32::from_le_bytes(*stored))
}

#[inline(always)]
fn narrow_tile(stored: &[u8; 2]) -> Tile {
    Tile(u16::from_le_bytes(*stored).into())
}

impl<'a> Record<'a> for Cells<'a> {
    fn read(bytes: &mut &'a [u8]) -> Option<Self> {
        Self::new(Record::read(bytes)?, Record::read(bytes)?)
    }

    fn write(&self, out: &mut impl FnMut(&[u8])) {
        self.size.write(out);
        self.bytes.write(out);
    }
}

/// The owned form of [`Cells`], for writing a map.
#[cfg(feature = "alloc")]
#[derive(Clone, Debug, Default)]
pub struct CellsBuf {
    size: Size,
    bytes: alloc::vec::Vec<u8>,
}

#[cfg(feature = "alloc")]
impl CellsBuf {
    /// Stores `tiles` as rows of `columns`. A last row that is not full is left out.
    pub fn new(columns: usize, tiles: &[Tile]) -> Self {
        let rows = tiles.len().checked_div(columns).unwrap_or(0);
        let tiles = tiles[..rows * columns].iter();
        let bytes = if tiles.clone().all(|tile| tile.0 <= u16::MAX.into()) {
            tiles.flat_map(|tile| (tile.0 as u16).to_le_bytes()).collect()
        } else {
            tiles.flat_map(|tile| tile.0.to_le_bytes()).collect()
        };
        Self { size: Size::new(columns as i32, rows as i32), bytes }
    }

    /// A view of the grid.
    pub fn cells(&self) -> Cells<'_> {
        Cells::new(self.size, &self.bytes).unwrap_or_default()
    }
}

#[cfg(all(test, feature = "alloc"))]
mod tests {
    use bblit_bitmap::Orientation;

    use super::*;

    #[test]
    fn cells_widen_only_for_large_ids() {
        for (id, stored_len) in [(8191, 4), (8192, 8)] {
            let tile = Tile::new(id).turned(Orientation::ROTATE_LEFT);
            let grid = CellsBuf::new(2, &[Tile::NONE, tile]);
            assert_eq!(grid.cells().bytes().len(), stored_len);
            assert_eq!(grid.cells().get(Point::new(1, 0)), tile);
            assert_eq!(grid.cells().get(Point::new(-1, 1)), Tile::NONE);
        }
    }
}
