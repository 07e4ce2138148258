use core::fmt;

use crate::error::check_layout;
use crate::origin::Origin;
use crate::rows::fits;
use crate::{Error, Point, Rect, Size};

/// Borrowed palette indices, row by row, and which index is transparent, if any.
///
/// It is `Copy`, and the pixels may be in flash. The slice may run on past the last pixel, and
/// blits are fastest when it has [`SLACK`](crate::SLACK).
#[derive(Clone, Copy, Default)]
pub struct BitmapRef<'a> {
    /// A bitmap always [holds its pixels](Self::holds_its_pixels), which `unsafe` code relies on.
    pub(crate) pixels: &'a [u8],
    pub(crate) stride: usize,
    pub(crate) size: Size,
    pub(crate) key: Option<u8>,
    pub(crate) origin: Origin<'a>,
}

impl<'a> BitmapRef<'a> {
    /// An opaque view of `pixels`, with no gap between rows.
    ///
    /// # Errors
    /// If the size is out of range, or `pixels` is too short.
    #[inline]
    pub fn new(pixels: &'a [u8], size: impl Into<Size>) -> Result<Self, Error> {
        let size = size.into();
        Self::with_stride(pixels, size, size.w as usize)
    }

    /// An opaque view of `pixels`, whose rows start `stride` apart.
    ///
    /// # Errors
    /// If the size is out of range, rows would overlap, or `pixels` is too short.
    #[inline]
    pub const fn with_stride(pixels: &'a [u8], size: Size, stride: usize) -> Result<Self, Error> {
        match check_layout(pixels.len(), size, stride) {
            Ok(()) => Ok(Self { pixels, stride, size, key: None, origin: Origin::Unknown }),
            Err(error) => Err(error),
        }
    }

    /// The same pixels with `key` transparent, or with `None`, all opaque.
    #[inline]
    #[doc(alias = "TransparentColor")]
    pub fn with_key(self, key: impl Into<Option<u8>>) -> Self {
        Self { key: key.into(), ..self }
    }

    /// Promises that these addresses hold these pixels whenever they come with this `version`.
    ///
    /// An LCD then need not draw them again on each frame. Any number will do for a `static` table.
    /// A [`Bitmap`](crate::Bitmap) and a pack's art have versions already.
    #[inline]
    pub const fn with_version(self, version: u32) -> Self {
        Self { origin: Origin::Versioned(version, core::marker::PhantomData), ..self }
    }

    /// The transparent index.
    #[inline]
    pub const fn key(&self) -> Option<u8> {
        self.key
    }

    /// The width and height.
    #[inline]
    pub const fn size(&self) -> Size {
        self.size
    }

    /// The index at `point`, transparent or not, or `None` outside the bitmap.
    #[inline]
    #[doc(alias = "ReadPixel")]
    pub fn pixel(&self, point: impl Into<Point>) -> Option<u8> {
        let point = point.into();
        let inside = (0..self.size.w).contains(&point.x) && (0..self.size.h).contains(&point.y);
        inside.then(|| self.pixels[self.index_of(point)])
    }

    /// The rows, from the top. An empty bitmap has none.
    #[inline]
    pub fn rows(self) -> impl DoubleEndedIterator<Item = &'a [u8]> + ExactSizeIterator + Clone {
        let height = if self.size.is_empty() { 0 } else { self.size.h as usize };
        (0..height).map(move |y| &self.pixels[y * self.stride..][..self.size.w as usize])
    }

    /// The part of the bitmap that lies inside `rect`. Nothing is copied.
    #[inline]
    pub fn crop(self, rect: impl Into<Rect>) -> Self {
        let rect = rect.into().intersection(self.size.into());
        if rect.is_empty() { Self::default().with_key(self.key) } else { self.part(rect) }
    }

    /// Cell `index` of a gapless grid of whole `cell`s, counted row by row from the top left.
    #[inline]
    pub fn grid_cell(self, cell: impl Into<Size>, index: usize) -> Option<Self> {
        self.grid_rect(cell.into(), index).map(|rect| self.part(rect))
    }

    /// Where that cell lies.
    #[inline]
    pub(crate) fn grid_rect(&self, cell: Size, index: usize) -> Option<Rect> {
        if cell.is_empty() {
            return None;
        }
        let index = i32::try_from(index).ok()?;
        let columns = self.size.w / cell.w;
        let row = index.checked_div(columns)?;
        let top = row.checked_mul(cell.h).filter(|&top| top <= self.size.h - cell.h)?;
        Some(Rect::new((index - row * columns) * cell.w, top, cell.w, cell.h))
    }

    /// The smallest rectangle that holds every opaque pixel. It reads the whole bitmap.
    pub fn opaque_bounds(self) -> Rect {
        let is_opaque = |&pixel: &u8| Some(pixel) != self.key;
        let spans = self.rows().zip(0..).filter_map(|(row, y)| {
            let (first, last) = (row.iter().position(is_opaque)?, row.iter().rposition(is_opaque)?);
            Some(Rect::new(first as i32, y, (last + 1 - first) as i32, 1))
        });
        spans.fold(Rect::ZERO, Rect::union)
    }

    /// Whether every pixel is within the slice. Rows may overlap, so that one can be repeated.
    pub(crate) fn holds_its_pixels(&self) -> bool {
        let Size { w, h } = self.size;
        self.size.is_empty() || fits(self.pixels.len(), self.stride, (w as usize, h as usize))
    }

    /// Like [`crop`](Self::crop), for a `rect` that is inside and not empty.
    #[inline]
    pub(crate) fn part(self, rect: Rect) -> Self {
        Self { pixels: &self.pixels[self.index_of(rect.top_left())..], size: rect.size(), ..self }
    }

    #[inline]
    pub(crate) fn index_of(&self, point: Point) -> usize {
        point.y as usize * self.stride + point.x as usize
    }
}

/// Compares size, key and pixels, whatever the strides.
impl PartialEq for BitmapRef<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.size == other.size && self.key == other.key && self.rows().eq(other.rows())
    }
}

impl Eq for BitmapRef<'_> {}

impl fmt::Debug for BitmapRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Bitmap")
            .field("size", &self.size)
            .field("key", &self.key)
            .finish_non_exhaustive()
    }
}
