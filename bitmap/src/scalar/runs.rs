//! Both forms of picture as runs of pixels, cut to a [`Target`], so that each paint is written once.
//!
//! A run is a pair of pointers, because slicing and checking both its ends would cost a Cortex-M0+
//! as much as drawing four pixels.

#![expect(unsafe_code, reason = "see above")]

use super::pin;
use super::span_stream::{SpanStream, header_at};
use super::target::Target;
use super::unroll::UNROLLED;
use crate::Spans;
use crate::rows::fits;
use crate::spans::{Header, Strip};

/// From 1 to [`UNROLLED`] pixels of a source's row. Whoever makes one vouches that `len` bytes can be read at
/// `from`, and that `len` pixels of the target start at `to`.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub from: *const u8,
    pub to: *mut u8,
    pub len: usize,
    /// Its first column and its row, from the top left of what is drawn.
    pub place: (usize, usize),
}

/// A picture, from the first pixel that is drawn.
pub(super) trait Runs: Copy {
    /// Whether a pixel of a run is drawn.
    #[inline(always)]
    fn is_opaque(self, _pixel: u8) -> bool {
        true
    }

    /// Gives `draw` each run that lands on `target`. `across` is the target's own, passed apart so
    /// that it can be a constant.
    fn for_each(&self, target: &Target<'_>, across: usize, draw: impl Fn(Run));
}

/// Whole rows, which have clear pixels if `KEYED`.
#[derive(Clone, Copy)]
pub(super) struct DenseRuns<'a, const KEYED: bool> {
    pixels: &'a [u8],
    stride: usize,
    /// Wider than a pixel, so that it can be one that no pixel equals.
    key: u32,
}

impl<'a> DenseRuns<'a, false> {
    pub fn opaque(pixels: &'a [u8], stride: usize) -> Self {
        Self { pixels, stride, key: 0 }
    }
}

impl<'a> DenseRuns<'a, true> {
    pub fn keyed(pixels: &'a [u8], stride: usize, key: Option<u8>) -> Self {
        Self { pixels, stride, key: key.map_or(256, u32::from) }
    }
}

impl<const KEYED: bool> Runs for DenseRuns<'_, KEYED> {
    #[inline(always)]
    fn is_opaque(self, pixel: u8) -> bool {
        !KEYED || u32::from(pixel) != self.key
    }

    #[inline(always)]
    fn for_each(&self, target: &Target<'_>, across: usize, draw: impl Fn(Run)) {
        let ((w, h), (stride, down)) = (target.size(), (self.stride, target.down()));
        if !fits(self.pixels.len(), stride, (w, h)) {
            return;
        }
        let mut x = 0;
        while x < w {
            let (mut from, len) = (self.pixels.as_ptr().wrapping_add(x), (w - x).min(UNROLLED));
            let mut to = target.corner().wrapping_add(x.wrapping_mul(across));
            let (end, mut y) = (to.wrapping_add(h.wrapping_mul(down)), 0);
            loop {
                pin::<0, _>(&mut from);
                pin::<0, _>(&mut to);
                draw(Run { from, to, len, place: (x, y) });
                (from, to, y) = (from.wrapping_add(stride), to.wrapping_add(down), y + 1);
                if to == end {
                    break;
                }
            }
            x += UNROLLED;
        }
    }
}

/// The spans of a strip, from its column `left` and its row `top`. It needs no alignment. Rows past
/// the block that `top` is in are left out.
#[derive(Clone, Copy)]
pub(super) struct SpanRuns<'a> {
    pub strip: Spans<'a>,
    pub left: usize,
    pub top: usize,
}

impl Runs for SpanRuns<'_> {
    #[inline(always)]
    fn for_each(&self, target: &Target<'_>, across: usize, draw: impl Fn(Run)) {
        let (Self { strip, left, top }, (w, h)) = (*self, target.size());
        let first_y = top % Strip::BLOCK_HEIGHT;
        let end = top + h.min(Strip::BLOCK_HEIGHT - first_y);
        if strip.size().w == 0 || end > strip.size().h as usize || left >= Strip::WIDTH {
            return;
        }
        // SAFETY: those rows are the strip's.
        let SpanStream { mut place, end, .. } =
            unsafe { SpanStream::new::<false>(strip, top..end) };
        let (down, right) = (target.down(), left + w);
        let offset = first_y.wrapping_mul(down).wrapping_add(left.wrapping_mul(across));
        let corner = target.corner().wrapping_sub(offset);
        while place != end {
            // SAFETY: the place is before the end.
            let (y, mut x, len) = unsafe { header_at(place) };
            let (mut from, after) = (place, right.min(x + len));
            place = place.wrapping_add(Header::advance(len));
            if x < left {
                (from, x) = (from.wrapping_add(left - x), left);
            }
            if x < after {
                let to =
                    corner.wrapping_add(y.wrapping_mul(down).wrapping_add(x.wrapping_mul(across)));
                let from = from.wrapping_add(Header::PIXELS);
                draw(Run { from, to, len: after - x, place: (x - left, y - first_y) });
            }
        }
    }
}
