use alloc::vec::Vec;
use core::fmt;

use crate::origin::{LazyVersion, Origin};
use crate::{BitmapRef, Canvas, Cell, ColorMap, Error, Point, Rect, SLACK, SimdLevel, Size};

/// Palette indices on the heap: a screen, an offscreen picture or a sprite.
///
/// Draw on it through [`canvas`](Self::canvas), and pass `&bitmap` to any blit.
#[derive(Clone, Default)]
#[doc(alias = "BBitmap")]
pub struct Bitmap {
    /// The rows with no gap between them, then `SLACK`.
    pixels: Vec<u8>,
    size: Size,
    key: Option<u8>,
    /// Whatever writes to `pixels` must forget this.
    pub(crate) version: LazyVersion,
}

impl Bitmap {
    /// An opaque bitmap of index 0.
    ///
    /// # Errors
    /// If a side is negative or over [`MAX_SIDE`](crate::MAX_SIDE).
    pub fn new(size: impl Into<Size>) -> Result<Self, Error> {
        let size = size.into();
        if !size.is_valid() {
            return Err(Error::Size(size));
        }
        Ok(Self { pixels: alloc::vec![0; size.area() + SLACK], size, ..Self::default() })
    }

    /// An opaque bitmap whose pixel at `x`, `y` is `pixel(x, y)`.
    ///
    /// # Errors
    /// As [`new`](Self::new).
    pub fn from_fn(
        size: impl Into<Size>,
        mut pixel: impl FnMut(i32, i32) -> u8,
    ) -> Result<Self, Error> {
        let mut bitmap = Self::new(size)?;
        for (row, y) in bitmap.rows_mut().zip(0..) {
            row.iter_mut().zip(0..).for_each(|(out, x)| *out = pixel(x, y));
        }
        Ok(bitmap)
    }

    /// The same pixels with `key` transparent, or with `None`, all opaque.
    pub fn with_key(self, key: impl Into<Option<u8>>) -> Self {
        Self { key: key.into(), ..self }
    }

    /// The transparent index.
    #[inline]
    pub fn key(&self) -> Option<u8> {
        self.key
    }

    /// The width and height.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// Every pixel, row by row.
    #[inline]
    pub fn pixels(&self) -> &[u8] {
        &self.pixels[..self.size.area()]
    }

    /// Every pixel, row by row, to change.
    #[inline]
    pub fn pixels_mut(&mut self) -> &mut [u8] {
        self.version.forget();
        &mut self.pixels[..self.size.area()]
    }

    /// The index at `point`, transparent or not, or `None` outside the bitmap.
    #[inline]
    pub fn pixel(&self, point: impl Into<Point>) -> Option<u8> {
        self.view().pixel(point)
    }

    /// The whole bitmap, borrowed.
    #[inline]
    pub fn view(&self) -> BitmapRef<'_> {
        let Self { size, key, .. } = *self;
        BitmapRef {
            pixels: &self.pixels,
            stride: size.w as usize,
            size,
            key,
            origin: Origin::Owned(self),
        }
    }

    /// The part of the bitmap that lies inside `rect`, borrowed.
    #[inline]
    pub fn crop(&self, rect: impl Into<Rect>) -> BitmapRef<'_> {
        self.view().crop(rect)
    }

    /// A canvas that draws on this bitmap.
    #[inline]
    pub fn canvas(&mut self) -> Canvas<'_> {
        self.version.forget();
        Canvas::over(&mut self.pixels, self.size, self.size.w as usize, SimdLevel::best())
    }

    /// Puts every pixel, and the key, through `map`.
    ///
    /// If an opaque pixel would then equal the key, the lowest unused index becomes the key.
    pub fn remap(&mut self, map: &ColorMap) {
        let (mut map, all) = (map.clone(), self.size);
        if let Some(key) = self.key {
            let mut used = [false; 256];
            for &pixel in self.pixels().iter().filter(|&&pixel| pixel != key) {
                used[usize::from(map[pixel])] = true;
            }
            // At most 255 indices are opaque, so one is always found.
            let mut choices = [map[key]].into_iter().chain(0..=255);
            map[key] = choices.find(|&index| !used[usize::from(index)]).unwrap_or(0);
            self.key = Some(map[key]);
        }
        self.canvas().shade_rect(all, &map);
    }

    /// Copies `from`, transparent pixels too, so that its top left lands on `to`.
    ///
    /// The two areas may overlap, so this scrolls.
    pub fn copy_within(&mut self, from: impl Into<Rect>, to: impl Into<Point>) {
        let (from, bounds) = (from.into(), Rect::from(self.size));
        // A shift that saturates is far too long to leave anything visible.
        let shift = to.into() - from.top_left();
        let target = from.intersection(bounds).translated(shift).intersection(bounds);
        if target.is_empty() {
            return;
        }
        for step in 0..target.h {
            let y = if shift.y > 0 { target.bottom() - 1 - step } else { target.y + step };
            let start = Point::new(target.x, y);
            let (source, target_start) = (self.index_of(start - shift), self.index_of(start));
            self.pixels_mut().copy_within(source..source + target.w as usize, target_start);
        }
    }

    fn index_of(&self, point: Point) -> usize {
        self.view().index_of(point)
    }

    fn rows_mut(&mut self) -> impl Iterator<Item = &mut [u8]> {
        let width = self.size.w.max(1) as usize;
        self.pixels_mut().chunks_exact_mut(width)
    }
}

/// Copies the pixels.
impl From<BitmapRef<'_>> for Bitmap {
    fn from(source: BitmapRef<'_>) -> Self {
        let mut pixels = Vec::with_capacity(source.size.area() + SLACK);
        source.rows().for_each(|row| pixels.extend_from_slice(row));
        pixels.extend_from_slice(&[0; SLACK]);
        Self { pixels, size: source.size, key: source.key, ..Self::default() }
    }
}

impl<'a> From<&'a Bitmap> for BitmapRef<'a> {
    #[inline]
    fn from(bitmap: &'a Bitmap) -> Self {
        bitmap.view()
    }
}

impl<'a> From<&'a Bitmap> for Cell<'a> {
    #[inline]
    fn from(bitmap: &'a Bitmap) -> Self {
        bitmap.view().into()
    }
}

impl PartialEq for Bitmap {
    fn eq(&self, other: &Self) -> bool {
        self.view() == other.view()
    }
}

impl Eq for Bitmap {}

impl fmt::Debug for Bitmap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.view().fmt(f)
    }
}
