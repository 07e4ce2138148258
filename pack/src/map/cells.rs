//! A layer's grid of tiles.

use core::ops::Range;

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
        self.index_of(cell)
            .and_then(|index| tile_at(self.bytes, index, self.wide))
            .unwrap_or_default()
    }

    /// Fills `tiles` from `start` rightward. What is past the row's end, or all of it if `start`
    /// is outside the grid, is left as it was.
    pub fn read_row(&self, start: Point, tiles: &mut [Tile]) {
        tiles
            .iter_mut()
            .zip(self.rightward(start, usize::MAX))
            .for_each(|(tile, stored)| *tile = stored);
    }

    /// Up to `count` tiles from `start` to the end of its row, or none if it is outside the grid.
    #[inline(always)]
    pub fn rightward(&self, start: Point, count: usize) -> Row<'a> {
        let (mut bytes, wide): (&[u8], _) = (&[], self.wide);
        if let Some(first) = self.index_of(start) {
            let (end, shift) =
                (first + count.min((self.size.w - start.x) as usize), 1 + u32::from(wide));
            bytes = self.bytes.get(first << shift..end << shift).unwrap_or_default();
        }
        Row { bytes, wide }
    }

    #[inline(always)]
    fn index_of(&self, Point { x, y }: Point) -> Option<usize> {
        let is_inside = (x as u32) < self.size.w as u32 && (y as u32) < self.size.h as u32;
        is_inside.then(|| y as usize * self.size.w as usize + x as usize)
    }
}

/// Goes along a row of [`Cells`].
#[derive(Clone, Debug)]
pub struct Row<'a> {
    bytes: &'a [u8],
    wide: bool,
}

impl Row<'_> {
    /// Goes on to the next tile whose id is in `ids`, and gives how many it passed, and that tile.
    // In a function of its own, the loop has a Cortex-M0+'s few registers to itself.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn find_id(&mut self, ids: &Range<u32>) -> Option<(usize, Tile)> {
        if self.wide { self.find_among::<4>(ids) } else { self.find_among::<2>(ids) }
    }

    #[inline(always)]
    fn find_among<const LEN: usize>(&mut self, ids: &Range<u32>) -> Option<(usize, Tile)> {
        let (first, count) = (ids.start, ids.end.saturating_sub(ids.start));
        let cells = self.bytes.as_chunks::<LEN>().0;
        let passed = cells.iter().position(|cell| decode(cell).id().wrapping_sub(first) < count)?;
        self.bytes = cells[passed + 1..].as_flattened();
        Some((passed, decode(&cells[passed])))
    }
}

impl Iterator for Row<'_> {
    type Item = Tile;

    #[inline]
    fn next(&mut self) -> Option<Tile> {
        let tile = tile_at(self.bytes, 0, self.wide)?;
        self.bytes = &self.bytes[if self.wide { 4 } else { 2 }..];
        Some(tile)
    }
}

#[inline(always)]
fn tile_at(bytes: &[u8], index: usize, wide: bool) -> Option<Tile> {
    match wide {
        true => bytes.as_chunks::<4>().0.get(index).map(decode),
        false => bytes.as_chunks::<2>().0.get(index).map(decode),
    }
}

#[inline(always)]
fn decode<const LEN: usize>(cell: &[u8; LEN]) -> Tile {
    let mut bytes = [0; 4];
    bytes[..LEN].copy_from_slice(cell);
    Tile(u32::from_le_bytes(bytes))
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
            let row = grid.cells().rightward(Point::ZERO, 9);
            assert!(row.clone().eq([Tile::NONE, tile]));
            assert_eq!(
                [id..id + 1, 1..id].map(|ids| row.clone().find_id(&ids)),
                [Some((1, tile)), None]
            );
            assert_eq!(grid.cells().get(Point::new(-1, 1)), Tile::NONE);
        }
    }
}
