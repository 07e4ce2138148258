//! What a cell holds, and what a map knows about each tile.

use core::fmt;

use bblit_bitmap::{Orientation, Point, Rect, Size};

use super::record::record;
use super::{List, Object, Properties};
use crate::SheetId;

/// What one cell of a layer holds: a tile's id, and which way it is turned.
///
/// Ids count from 1, and 0 is no tile. Those of a Tiled map are the editor's global ones.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Tile(pub(super) u32);

record!(impl Tile as u32: Tile, |tile: Tile| tile.0);

impl Tile {
    /// An empty cell.
    pub const NONE: Self = Self(0);

    // The turn is in the lowest bits, so that a small id makes a small number.
    const TURN_BITS: u32 = 3;

    /// The tile with this id, upright. Only the low 29 bits of `id` count.
    #[inline]
    pub const fn new(id: u32) -> Self {
        Self(id << Self::TURN_BITS)
    }

    /// The same tile, turned to `orientation` whichever way it faced before.
    #[inline]
    #[must_use]
    pub const fn turned(self, orientation: Orientation) -> Self {
        Self(Self::new(self.id()).0 | orientation.bits() as u32)
    }

    /// Which tile it is.
    #[inline]
    pub const fn id(self) -> u32 {
        self.0 >> Self::TURN_BITS
    }

    /// Which way it is turned.
    #[inline]
    pub const fn orientation(self) -> Orientation {
        Orientation::from_bits(self.0 as u8)
    }

    /// Whether the cell is empty.
    #[inline]
    pub const fn is_none(self) -> bool {
        self.id() == 0
    }
}

impl fmt::Debug for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Tile").field(&self.id()).field(&self.orientation()).finish()
    }
}

bitflags::bitflags! {
    /// Yes-or-no facts about a tile, quick to test. A map names the other 30 bits as it likes.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Attributes: u32 {
        /// Blocks from every side.
        const SOLID = 1;
        /// Blocks only what comes down onto it.
        const ONE_WAY = 2;
        const _ = !0;
    }
}

record!(impl Attributes as u32: Attributes::from_bits_retain, |set: Attributes| set.bits());

record! {
    /// A sheet of tiles, all of one size.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Tileset {
        /// The asset with the pixels.
        pub sheet: SheetId,
        /// The size of each tile, which need not be that of the map's cells.
        pub tile_size: Size,
        /// How far its tiles are moved when drawn.
        pub offset: Point,
    } added {}
}

impl Tileset {
    /// Where one of its tiles is drawn, from the top left of a cell of `cell_size`. A tile stands
    /// on the cell's bottom left corner, so a large one sticks out above and to the right.
    #[inline]
    pub fn place(&self, cell_size: Size, orientation: Orientation) -> Rect {
        let Size { w, h } = orientation.size(self.tile_size);
        Rect::new(self.offset.x, self.offset.y + cell_size.h - h, w, h)
    }

    /// Covers [`place`](Self::place) in every orientation.
    pub fn reach(&self, cell_size: Size) -> Rect {
        let turned = self.place(cell_size, Orientation::TRANSPOSE);
        self.place(cell_size, Orientation::NORMAL).union(turned)
    }
}

record! {
    /// What drawing and collisions need to know about a tile. An index that is out of range
    /// means that it has no such part.
    ///
    /// Its width is fixed, so that the table is indexed directly. New facts go in [`TileDetails`].
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct TileInfo {
        /// Which of the map's tilesets has its picture.
        pub tileset: u16,
        /// Which cell of that sheet it is.
        pub cell: u16,
        /// Which of the map's animations it plays.
        pub animation: u16,
        /// Whether it is solid, and so on.
        pub attributes: Attributes,
        /// The offset of its entry in the map's details.
        pub details: u32,
    }
}

impl TileInfo {
    /// A tile with no picture, and nothing else.
    pub const NONE: Self = Self {
        tileset: u16::MAX,
        cell: 0,
        animation: u16::MAX,
        attributes: Attributes::empty(),
        details: u32::MAX,
    };

    const STORED_LEN: u32 = 14;
}

impl List<'_, TileInfo> {
    /// The tile with this id. O(1).
    #[inline(always)]
    pub fn get(&self, id: u32) -> Option<TileInfo> {
        // Spelt out, so that a caller reads only the fields that it uses. That is done for each
        // tile drawn or met, and `Record::read` takes a Cortex-M0+ several times as long.
        let start = id.min(u32::MAX / TileInfo::STORED_LEN) * TileInfo::STORED_LEN;
        let &[a, b, c, d, e, f, g, h, i, j, k, l, m, n] =
            self.bytes().get(start as usize..)?.first_chunk()?;
        Some(TileInfo {
            tileset: u16::from_le_bytes([a, b]),
            cell: u16::from_le_bytes([c, d]),
            animation: u16::from_le_bytes([e, f]),
            attributes: Attributes::from_bits_retain(u32::from_le_bytes([g, h, i, j])),
            details: u32::from_le_bytes([k, l, m, n]),
        })
    }
}

record! {
    /// What the editor says about a tile.
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    pub struct TileDetails<'a> {
        /// Its class, which older versions of Tiled call its type.
        pub class: &'a str,
        /// Its properties.
        pub properties: Properties<'a>,
        /// The shapes from Tiled's collision editor, placed from the tile's top left.
        pub shapes: List<'a, Object<'a>>,
    } added {}
}

record! {
    /// One frame of an animated tile.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Frame {
        /// The id of the tile whose picture is shown.
        pub tile: u32,
        /// For how long.
        pub millis: u32,
    }
}

impl List<'_, Frame> {
    /// The id of the tile that shows `millis` after the start, and the time at which that frame
    /// ends. The animation loops.
    pub fn tile_at(&self, millis: u64) -> Option<(u32, u64)> {
        let period: u64 = self.iter().map(|frame| u64::from(frame.millis)).sum();
        let phase = millis.checked_rem(period).unwrap_or(0);
        let mut end = 0;
        let shown = self.iter().find(|frame| {
            end += u64::from(frame.millis);
            phase < end || period == 0
        });
        let ends = if period == 0 { u64::MAX } else { (millis - phase).saturating_add(end) };
        shown.map(|frame| (frame.tile, ends))
    }
}

#[cfg(all(test, feature = "alloc"))]
mod tests {
    use super::*;
    use crate::map::ListBuf;

    #[test]
    fn tiles_are_found_by_id() {
        let tiles: ListBuf = (0..5).map(|cell| TileInfo { cell, ..TileInfo::NONE }).collect();
        assert_eq!(tiles.list().get(4), Some(TileInfo { cell: 4, ..TileInfo::NONE }));
        assert_eq!(tiles.list().get(5), None);
        assert_eq!(tiles.list().get(u32::MAX), None);
    }

    #[test]
    fn animations_loop_and_skip_frames_of_no_length() {
        let frames = [(7, 100), (8, 0), (9, 50)].map(|(tile, millis)| Frame { tile, millis });
        let frames = ListBuf::from_iter(frames);
        let shown = [0, 99, 100, 149, 150].map(|millis| frames.list().tile_at(millis));
        assert_eq!(shown, [(7, 100), (7, 100), (9, 150), (9, 150), (7, 250)].map(Some));
    }
}
