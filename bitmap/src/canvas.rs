use core::fmt;
use core::ops::Range;

use crate::error::check_layout;
use crate::{Error, Point, Rect, SimdLevel, Size};

/// Somewhere to draw: a clipped, translated view of a whole frame or of a band of one.
///
/// What an operation writes never depends on a neighbouring pixel, and dither follows screen
/// coordinates, so a picture is the same however it is cut into bands.
///
/// Bytes outside the clip keep their values, but up to 63 after each row's end may be read and
/// written back. That matters only if hardware writes to the same buffer.
pub struct Canvas<'a> {
    /// From the first visible pixel to the end of the buffer. Unless it takes notes, the canvas
    /// [holds its pixels](Self::holds_its_pixels), which `unsafe` code relies on.
    pub(crate) pixels: &'a mut [u8],
    pub(crate) stride: usize,
    pub(crate) size: Size,
    /// The drawing coordinates of the first visible pixel. Translations add up past `i32`.
    pub(crate) left: i64,
    pub(crate) top: i64,
    /// The screen coordinates of that pixel, which may wrap: dither needs only the low bits.
    pub(crate) screen: Point,
    pub(crate) simd: SimdLevel,
    /// The memory of the [`Notes`](crate::Notes) that it takes in place of drawing, if it does.
    pub(crate) notes: Option<&'a mut [u32]>,
    /// Whether it takes no notes, and `left` and `top` are small enough that their low halves will
    /// do. Testing this one flag keeps 64-bit arithmetic out of a microcontroller's blits.
    pub(crate) is_direct: bool,
    /// Whether notes have shown that no text reaches it.
    pub(crate) skips_text: bool,
}

/// The visible part of a rectangle.
#[derive(Clone, Copy)]
pub(crate) struct Clipped {
    /// Where it lies, from the canvas's first visible pixel.
    pub area: Rect,
    /// Where it lies, from the whole rectangle's top left.
    pub part: Rect,
}

impl<'a> Canvas<'a> {
    /// A canvas over `pixels`, with no gap between rows.
    ///
    /// # Errors
    /// If the size is out of range, or `pixels` is too short.
    pub fn new(pixels: &'a mut [u8], size: impl Into<Size>) -> Result<Self, Error> {
        let size = size.into();
        Self::with_stride(pixels, size, size.w as usize)
    }

    /// A canvas over `pixels`, whose rows start `stride` apart. Bytes between rows never change.
    ///
    /// # Errors
    /// If the size is out of range, rows would overlap, or `pixels` is too short.
    pub fn with_stride(pixels: &'a mut [u8], size: Size, stride: usize) -> Result<Self, Error> {
        check_layout(pixels.len(), size, stride)?;
        Ok(Self::over(pixels, size, stride, SimdLevel::best()))
    }

    #[inline]
    pub(crate) fn over(pixels: &'a mut [u8], size: Size, stride: usize, simd: SimdLevel) -> Self {
        let size = if size.is_empty() { Size::ZERO } else { size };
        // A single row may claim any stride, and kernels add strides up.
        let stride = if size.h > 1 { stride } else { size.w as usize };
        Self {
            pixels,
            stride,
            size,
            left: 0,
            top: 0,
            screen: Point::ZERO,
            simd,
            notes: None,
            is_direct: true,
            skips_text: false,
        }
    }

    /// Makes this a band: the part of a larger screen whose top left is at `point`.
    ///
    /// ```
    /// # use bblit_bitmap::Canvas;
    /// let mut band = [0; 320 * 16];
    /// for top in (0..240).step_by(16) {
    ///     Canvas::new(&mut band, (320, 16))?.placed_at((0, top)).fill_circle((160, 120), 99, 1);
    ///     // Send the band to the display.
    /// }
    /// # Ok::<(), bblit_bitmap::Error>(())
    /// ```
    #[inline]
    pub fn placed_at(self, point: impl Into<Point>) -> Self {
        let screen = point.into();
        Self { screen, ..self }.starting_at(screen.x.into(), screen.y.into())
    }

    /// Draws with `simd`, and not with the best instruction set. The picture is the same.
    pub fn with_simd(self, simd: SimdLevel) -> Self {
        Self { simd, ..self }
    }

    /// What can be drawn on, in drawing coordinates. Use it to skip work that would be clipped.
    #[inline]
    pub fn visible(&self) -> Rect {
        if self.is_direct {
            return Rect::new(self.left as i32, self.top as i32, self.size.w, self.size.h);
        }
        let addressable = |start: i64, len: i32| {
            let clamp = |at: i64| at.clamp(i32::MIN.into(), i32::MAX.into());
            (clamp(start) as i32, (clamp(start + i64::from(len)) - clamp(start)) as i32)
        };
        let (x, w) = addressable(self.left, self.size.w);
        let (y, h) = addressable(self.top, self.size.h);
        Rect { x, y, w, h }
    }

    /// A canvas with the same coordinates that draws only inside `rect`.
    #[inline]
    pub fn clipped(&mut self, rect: impl Into<Rect>) -> Canvas<'_> {
        let area = self.clip_rect(rect.into()).map_or(Rect::ZERO, |clipped| clipped.area);
        let first = area.y as usize * self.stride + area.x as usize;
        let (left, top) = (self.left + i64::from(area.x), self.top + i64::from(area.y));
        Canvas {
            screen: self.on_screen(area.top_left()),
            pixels: self.pixels.get_mut(first..).unwrap_or_default(),
            notes: self.notes.as_deref_mut(),
            size: area.size(),
            ..*self
        }
        .starting_at(left, top)
    }

    /// A canvas on which everything lands `offset` further on.
    #[inline]
    pub fn translated(&mut self, offset: impl Into<Point>) -> Canvas<'_> {
        Canvas { pixels: self.pixels, notes: self.notes.as_deref_mut(), ..*self }
            .moved(offset.into())
    }

    /// A canvas that draws only inside `rect`, and whose origin is that rectangle's top left.
    #[inline]
    pub fn view(&mut self, rect: impl Into<Rect>) -> Canvas<'_> {
        let rect = rect.into();
        self.clipped(rect).moved(rect.top_left())
    }

    /// Sets one pixel.
    #[inline]
    #[doc(alias = "WritePixel")]
    pub fn set_pixel(&mut self, point: impl Into<Point>, color: u8) {
        let (x, y) = self.locate(point.into());
        self.plot(x, y, color);
    }

    #[inline]
    fn moved(self, offset: Point) -> Self {
        let (left, top) = (self.left - i64::from(offset.x), self.top - i64::from(offset.y));
        self.starting_at(left, top)
    }

    #[inline(always)]
    fn starting_at(self, left: i64, top: i64) -> Self {
        let is_near = ((left + (1 << 30)) | (top + (1 << 30))) >> 31 == 0;
        Self { left, top, is_direct: is_near && self.notes.is_none(), ..self }
    }

    /// Whether every visible pixel is within the buffer.
    pub(crate) fn holds_its_pixels(&self) -> bool {
        check_layout(self.pixels.len(), self.size, self.stride).is_ok()
    }

    /// Turns drawing coordinates into ones that count from the first visible pixel. The
    /// crate-private methods below take that kind.
    #[inline]
    pub(crate) fn locate(&self, point: Point) -> (i64, i64) {
        (i64::from(point.x) - self.left, i64::from(point.y) - self.top)
    }

    #[inline]
    pub(crate) fn clip_rect(&self, rect: Rect) -> Option<Clipped> {
        let (x, y) = self.locate(rect.top_left());
        self.clip(x, y, rect.size())
    }

    #[inline]
    pub(crate) fn clip(&self, x: i64, y: i64, size: Size) -> Option<Clipped> {
        let columns = self.columns(x..x + i64::from(size.w));
        let rows = self.rows(y..y + i64::from(size.h));
        if columns.is_empty() || rows.is_empty() {
            return None;
        }
        let (w, h) = ((columns.end - columns.start) as i32, (rows.end - rows.start) as i32);
        Some(Clipped {
            area: Rect::new(columns.start as i32, rows.start as i32, w, h),
            part: Rect::new((columns.start - x) as i32, (rows.start - y) as i32, w, h),
        })
    }

    /// Those of `columns` that are visible.
    #[inline]
    pub(crate) fn columns(&self, columns: Range<i64>) -> Range<i64> {
        columns.start.max(0)..columns.end.min(self.size.w.into())
    }

    /// Those of `rows` that are visible.
    #[inline]
    pub(crate) fn rows(&self, rows: Range<i64>) -> Range<i64> {
        rows.start.max(0)..rows.end.min(self.size.h.into())
    }

    #[inline]
    pub(crate) fn plot(&mut self, x: i64, y: i64, color: u8) {
        if (x as u64) < self.size.w as u64 && (y as u64) < self.size.h as u64 {
            if self.is_noting() {
                return self.note_fill(Rect::new(x as i32, y as i32, 1, 1), color);
            }
            self.pixels[y as usize * self.stride + x as usize] = color;
        }
    }

    #[inline]
    pub(crate) fn pixels_from(&mut self, point: Point) -> &mut [u8] {
        &mut self.pixels[point.y as usize * self.stride + point.x as usize..]
    }

    #[inline]
    pub(crate) fn on_screen(&self, point: Point) -> Point {
        Point::new(self.screen.x.wrapping_add(point.x), self.screen.y.wrapping_add(point.y))
    }
}

impl fmt::Debug for Canvas<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Canvas").field("visible", &self.visible()).finish_non_exhaustive()
    }
}
