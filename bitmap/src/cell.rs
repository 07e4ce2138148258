use core::fmt;
use core::ops::Range;

use crate::origin::Origin;
use crate::{BitmapRef, Error, Point, Rect, Size, Spans};

/// What a blit draws: a picture that may have had its transparent border trimmed off.
///
/// A trimmed cell lands exactly where the whole one would, in every orientation. Any bitmap, and
/// any [`Spans`], converts to an untrimmed cell.
#[derive(Clone, Copy, Default)]
pub struct Cell<'a> {
    bytes: &'a [u8],
    form: Form,
    origin: Origin<'a>,
    /// Where the stored pixels lie in the cell.
    kept: Rect,
    size: Size,
}

/// How to read a cell's bytes.
#[derive(Clone, Copy, Default)]
enum Form {
    Dense {
        stride: u32,
        key: Option<u8>,
    },
    #[default]
    Spans,
}

/// The pixels that are left after trimming.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Pixels<'a> {
    Dense(BitmapRef<'a>),
    Spans(Spans<'a>),
}

impl<'a> Cell<'a> {
    /// A cell of `size` that is transparent but for `bitmap`, at `offset` from its top left.
    ///
    /// # Errors
    /// If the size is out of range, or the bitmap sticks out of the cell.
    #[inline]
    pub const fn new(bitmap: BitmapRef<'a>, offset: Point, size: Size) -> Result<Self, Error> {
        Self::dense(bitmap).placed(offset, size)
    }

    /// As [`new`](Self::new), for spans.
    ///
    /// # Errors
    /// As [`new`](Self::new).
    #[inline]
    pub fn of_spans(spans: Spans<'a>, offset: Point, size: Size) -> Result<Self, Error> {
        Self::from(spans).placed(offset, size)
    }

    #[inline(always)]
    const fn dense(BitmapRef { pixels, stride, size, key, origin }: BitmapRef<'a>) -> Self {
        let form = Form::Dense { stride: stride as u32, key };
        Self { bytes: pixels, form, origin, kept: Rect::at(Point::ZERO, size), size }
    }

    #[inline(always)]
    const fn placed(self, offset: Point, size: Size) -> Result<Self, Error> {
        if !size.is_valid() {
            return Err(Error::Size(size));
        }
        let (spare_x, spare_y) = (size.w - self.size.w, size.h - self.size.h);
        if offset.x < 0 || offset.y < 0 || offset.x > spare_x || offset.y > spare_y {
            return Err(Error::OutsideCell(size));
        }
        Ok(Self { kept: Rect::at(offset, self.size), size, ..self })
    }

    /// The form of `bitmap` that vector kernels draw fastest. It reads every pixel, so make it once.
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
        Self { kept, size: whole.size, ..part.with_key(key).into() }
    }

    /// The size before trimming.
    #[inline]
    pub const fn size(&self) -> Size {
        self.size
    }

    /// The pixels that are left after trimming, or `None` if they are stored as [`Spans`].
    #[inline]
    pub const fn bitmap(&self) -> Option<BitmapRef<'a>> {
        match self.pixels() {
            Pixels::Dense(bitmap) => Some(bitmap),
            Pixels::Spans(_) => None,
        }
    }

    /// Where the pixels that are left after trimming lie in the cell.
    #[inline]
    pub const fn bounds(&self) -> Rect {
        self.kept
    }

    /// The index at `point` of the untrimmed cell, or `None` where nothing is drawn.
    #[inline]
    pub fn opaque_pixel(&self, point: impl Into<Point>) -> Option<u8> {
        let point = point.into() - self.kept.top_left();
        match self.pixels() {
            Pixels::Dense(bitmap) => bitmap.pixel(point).filter(|&p| Some(p) != bitmap.key),
            Pixels::Spans(spans) => spans.pixel(point),
        }
    }

    /// A bit for each of the 32 pixels from `point` rightward, lowest first, set if it is opaque.
    pub fn opaque_bits(&self, point: impl Into<Point>) -> u32 {
        let point = point.into();
        let shown = Rect::at(point, Size::new(32, 1)).intersection(self.kept);
        if shown.is_empty() {
            return 0;
        }
        let (x, y) = ((shown.x - self.kept.x) as usize, (shown.y - self.kept.y) as usize);
        let w = shown.w as usize;
        let bits = match self.pixels() {
            Pixels::Dense(BitmapRef { pixels, stride, key, .. }) => {
                let row = pixels[y * stride + x..][..w].iter().rev();
                row.fold(0, |bits, &pixel| bits << 1 | u32::from(Some(pixel) != key))
            }
            Pixels::Spans(spans) => spans.runs_near(x..x + w, y).fold(0, |bits, (first, run)| {
                let from = |column: usize| u32::MAX.unbounded_shl(column.saturating_sub(x) as u32);
                bits | from(first) & !from(first + run.len())
            }),
        };
        bits << (shown.x - point.x)
    }

    /// Rows of the untrimmed cell that are opaque from side to side, and so hide what is beneath.
    ///
    /// It takes constant time, and so finds none in a bitmap that has a key.
    #[inline]
    pub fn solid_rows(&self) -> Range<i32> {
        let rows = match self.pixels() {
            _ if self.kept.w < self.size.w => return 0..0,
            Pixels::Dense(BitmapRef { key: Some(_), .. }) => return 0..0,
            Pixels::Dense(_) => 0..self.kept.h,
            Pixels::Spans(spans) => spans.solid_rows(),
        };
        self.kept.y + rows.start..self.kept.y + rows.end
    }

    #[inline(always)]
    pub(crate) const fn pixels(&self) -> Pixels<'a> {
        let (Self { bytes, origin, .. }, size) = (*self, self.kept.size());
        match self.form {
            Form::Dense { stride, key } => Pixels::Dense(BitmapRef {
                pixels: bytes,
                stride: stride as usize,
                size,
                key,
                origin,
            }),
            #[expect(unsafe_code, reason = "it puts back together what `from` took apart")]
            Form::Spans => {
                // SAFETY: the bytes and the size are those of spans, or are empty.
                let mut spans = unsafe { Spans::new_unchecked(bytes, size) };
                spans.origin = origin;
                Pixels::Spans(spans)
            }
        }
    }
}

/// Compares the pictures, however they are trimmed and stored.
impl PartialEq for Cell<'_> {
    fn eq(&self, other: &Self) -> bool {
        let both = self.kept.union(other.kept);
        let mut points = (both.y..both.bottom())
            .flat_map(|y| (both.x..both.right()).map(move |x| Point::new(x, y)));
        self.size == other.size && points.all(|at| self.opaque_pixel(at) == other.opaque_pixel(at))
    }
}

impl Eq for Cell<'_> {}

impl fmt::Debug for Cell<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cell")
            .field("pixels", &self.pixels())
            .field("offset", &self.kept.top_left())
            .field("size", &self.size)
            .finish()
    }
}

impl<'a> From<BitmapRef<'a>> for Cell<'a> {
    #[inline]
    fn from(bitmap: BitmapRef<'a>) -> Self {
        Self::dense(bitmap)
    }
}

impl<'a> From<Spans<'a>> for Cell<'a> {
    #[inline]
    fn from(spans: Spans<'a>) -> Self {
        let (bytes, size, origin) = (spans.bytes(), spans.size(), spans.origin);
        Self { bytes, form: Form::Spans, origin, kept: size.into(), size }
    }
}

impl<'a> From<&Cell<'a>> for Cell<'a> {
    #[inline]
    fn from(cell: &Cell<'a>) -> Self {
        *cell
    }
}
