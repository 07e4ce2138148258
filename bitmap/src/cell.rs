use core::ops::Range;

use crate::{BitmapRef, Error, Point, Rect, Size};

/// What a blit draws: a bitmap that may have had its transparent border trimmed off.
///
/// A trimmed cell lands exactly where the whole one would, in every orientation. Any bitmap
/// converts to an untrimmed cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell<'a> {
    pub(crate) bitmap: BitmapRef<'a>,
    offset: Point,
    size: Size,
}

impl<'a> Cell<'a> {
    /// A cell of `size` that is transparent but for `bitmap`, at `offset` from its top left.
    ///
    /// # Errors
    /// If the size is out of range, or the bitmap sticks out of the cell.
    #[inline]
    pub const fn new(bitmap: BitmapRef<'a>, offset: Point, size: Size) -> Result<Self, Error> {
        if !size.is_valid() {
            return Err(Error::Size(size));
        }
        let (spare_x, spare_y) = (size.w - bitmap.size.w, size.h - bitmap.size.h);
        if offset.x < 0 || offset.y < 0 || offset.x > spare_x || offset.y > spare_y {
            return Err(Error::OutsideCell(size));
        }
        Ok(Self { bitmap, offset, size })
    }

    /// The form of `bitmap` that draws fastest. It reads every pixel, so make it once.
    ///
    /// The transparent border goes where that pays, and so does a key that no pixel uses.
    pub fn trimmed(bitmap: impl Into<BitmapRef<'a>>) -> Self {
        let whole = bitmap.into();
        let mut kept = whole.opaque_bounds();
        // In cells this small, a row count that varies costs more than the rows that it saves.
        if whole.size.w <= 16 && whole.size.h <= 16 && !kept.is_empty() {
            kept = whole.size.into();
        }
        let part = whole.crop(kept);
        let key = whole.key.filter(|key| part.rows().any(|row| row.contains(key)));
        Self { bitmap: part.with_key(key), offset: kept.top_left(), size: whole.size }
    }

    /// The size before trimming.
    #[inline]
    pub const fn size(&self) -> Size {
        self.size
    }

    /// The pixels that are left after trimming.
    #[inline]
    pub const fn bitmap(&self) -> BitmapRef<'a> {
        self.bitmap
    }

    /// Where those pixels lie in the cell.
    #[inline]
    pub const fn bounds(&self) -> Rect {
        Rect::at(self.offset, self.bitmap.size)
    }

    /// The index at `point` of the untrimmed cell, or `None` where nothing is drawn.
    #[inline]
    pub fn opaque_pixel(&self, point: impl Into<Point>) -> Option<u8> {
        self.bitmap.pixel(point.into() - self.offset).filter(|&p| Some(p) != self.bitmap.key)
    }

    /// Bit `n` says whether the pixel `n` columns right of `start` is opaque, in the untrimmed cell.
    pub fn opaque_bits(&self, start: Point) -> u32 {
        let Point { x, y } = start - self.offset;
        let part = self.bitmap.crop((x, y, u32::BITS as i32, 1));
        let Some(row) = part.rows().next().filter(|row| !row.is_empty()) else { return 0 };
        let add = |bits: u32, &pixel: &u8| bits << 1 | u32::from(Some(pixel) != self.bitmap.key);
        row.iter().rfold(0, add) << -x.min(0)
    }

    /// Rows that are opaque right across the untrimmed cell. It takes constant time, and may miss some.
    #[inline]
    pub fn solid_rows(&self) -> Range<i32> {
        let is_solid = self.bitmap.key.is_none() && self.bitmap.size.w == self.size.w;
        if is_solid { self.offset.y..self.offset.y + self.bitmap.size.h } else { 0..0 }
    }
}

impl<'a> From<BitmapRef<'a>> for Cell<'a> {
    #[inline]
    fn from(bitmap: BitmapRef<'a>) -> Self {
        Self { bitmap, offset: Point::ZERO, size: bitmap.size }
    }
}

impl<'a> From<&Cell<'a>> for Cell<'a> {
    #[inline]
    fn from(cell: &Cell<'a>) -> Self {
        *cell
    }
}
