//! A picture stored as its runs of opaque pixels, which is what microcontrollers draw fastest.
//!
//! The bytes are one [`Strip`] for each 64 columns. They are checked once, and the kernels then
//! trust them, so nothing outside this module can make [`Spans`] without that check or `unsafe`.

#[cfg(feature = "alloc")]
mod encode;
mod strip;

use core::fmt;
use core::ops::Range;

pub(crate) use self::strip::{Header, Strip};
use crate::origin::Origin;
use crate::{Error, Point, Size};

/// A picture stored as its runs of opaque pixels, so that a blit never looks at a clear one.
///
/// This is the fastest form for a processor with no vector unit, and a pack for a microcontroller
/// holds its sprites this way. Any processor can draw it. It is quickest from bytes that start at a
/// multiple of four.
///
/// ```
/// use bblit_bitmap::{BitmapRef, Canvas, Spans, Style};
///
/// let arrow = BitmapRef::new(&[0, 1, 0, 1, 1, 1], (3, 2))?.with_key(0);
/// let bytes = Spans::encode(arrow)?;
///
/// let mut pixels = [9; 6];
/// Canvas::new(&mut pixels, (3, 2))?.blit(Spans::new(&bytes, (3, 2))?, (0, 0), Style::PLAIN);
/// assert_eq!(pixels, [9, 1, 9, 1, 1, 1]);
/// # Ok::<(), bblit_bitmap::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Spans<'a> {
    bytes: &'a [u8],
    size: Size,
    pub(crate) origin: Origin<'a>,
}

impl<'a> Spans<'a> {
    /// The most rows, since a strip's offsets are 16 bits wide.
    pub const MAX_HEIGHT: i32 = 2000;

    /// The picture of `size` that [`encode`](Self::encode) made `bytes` from, which may run on past
    /// it. It reads every span, so make it once.
    ///
    /// # Errors
    /// If the size is out of range, or the bytes are not spans of that size.
    pub fn new(bytes: &'a [u8], size: impl Into<Size>) -> Result<Self, Error> {
        let spans = Self { bytes, size: size.into(), origin: Origin::Unknown };
        if !spans.size.is_valid() {
            return Err(Error::Size(spans.size));
        }
        let checked: i32 =
            spans.strips().map_while(|it| it.strip().check().map(|()| it.size.w)).sum();
        let is_sound = spans.size.is_empty() || checked == spans.size.w;
        if is_sound { Ok(spans) } else { Err(Error::Spans(spans.size)) }
    }

    /// As [`new`](Self::new), in constant time.
    ///
    /// # Safety
    /// `new` must accept these bytes at this size.
    #[inline(always)]
    #[expect(unsafe_code, reason = "checking a sprite takes as long as drawing it")]
    pub const unsafe fn new_unchecked(bytes: &'a [u8], size: Size) -> Self {
        Self { bytes, size, origin: Origin::Unknown }
    }

    /// As [`BitmapRef::with_version`](crate::BitmapRef::with_version).
    #[inline]
    pub const fn with_version(self, version: u32) -> Self {
        Self { origin: Origin::Versioned(version, core::marker::PhantomData), ..self }
    }

    /// The width and height.
    #[inline]
    pub const fn size(&self) -> Size {
        self.size
    }

    /// How many bytes it takes.
    pub fn stored_len(&self) -> usize {
        self.strips().filter_map(|strip| strip.strip().stored_len()).sum()
    }

    #[inline(always)]
    pub(crate) const fn bytes(self) -> &'a [u8] {
        self.bytes
    }

    /// The longest run of rows that have no clear pixel.
    #[inline]
    pub(crate) fn solid_rows(self) -> Range<i32> {
        self.strip().solid_rows().filter(|_| !self.size.is_empty()).unwrap_or(0..0)
    }

    #[inline(always)]
    fn strip(self) -> Strip<'a> {
        let (w, h) = (self.size.w as usize, self.size.h as usize);
        Strip { bytes: self.bytes, w: w.min(Strip::WIDTH), h }
    }

    /// Each strip as a picture of its own, from the left.
    #[inline(always)]
    pub(crate) fn strips(self) -> impl Iterator<Item = Self> {
        let mut rest = self;
        core::iter::from_fn(move || {
            let (first, Size { w, h }) = (rest.strip(), rest.size);
            let strip = Self { size: Size::new(first.w as i32, h), ..rest };
            rest.size.w = w - strip.size.w;
            if rest.size.w > 0 {
                rest.bytes = rest.bytes.get(first.stored_len()?..)?;
            }
            Some(strip).filter(|strip| !strip.size.is_empty())
        })
    }

    /// The strips that hold any of `columns`, each with its first column.
    #[inline(always)]
    pub(crate) fn strips_over(self, columns: Range<usize>) -> impl Iterator<Item = (usize, Self)> {
        let strips = (0..columns.end).step_by(Strip::WIDTH).zip(self.strips());
        strips.filter(move |(left, _)| left + Strip::WIDTH > columns.start)
    }

    /// The opaque runs of row `y` that are near `columns` or in them, each with its first column.
    pub(crate) fn runs_near(
        self,
        columns: Range<usize>,
        y: usize,
    ) -> impl Iterator<Item = (usize, &'a [u8])> {
        let runs =
            move |(left, it): (usize, Self)| it.strip().row(y).map(move |(x, run)| (left + x, run));
        self.strips_over(columns).flat_map(runs)
    }

    /// The index at `point`, or `None` where nothing is drawn.
    pub(crate) fn pixel(self, point: Point) -> Option<u8> {
        let (x, y) = (usize::try_from(point.x).ok()?, usize::try_from(point.y).ok()?);
        let mut runs = self.strips().nth(x / Strip::WIDTH)?.strip().row(y);
        runs.find_map(|(first, run)| run.get((x % Strip::WIDTH).checked_sub(first)?).copied())
    }
}

impl fmt::Debug for Spans<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Spans").field("size", &self.size).finish_non_exhaustive()
    }
}
