//! Solid shapes through the blit kernels, which beat a span at a time until rows get long.

use fearless_simd::prelude::*;

use super::ink::{Ink, Stroke};
use super::kernels::draw_upright;
use super::transfer::Transfer;
use crate::vector::Pixels;
use crate::{BitmapRef, Canvas, Orientation, SLACK, Size};

/// The longest side of a stencil.
pub(crate) const STENCIL_SIDE: usize = 128;

/// A convex shape that is its own mirror image both ways: the pixels missing from each end of each
/// row, from the one above the shape down to its middle.
pub(crate) type Insets = [u8; 1 + STENCIL_SIDE / 2];

/// Past this width, the C library's `memset` wins by aligning its stores.
const WIDEST: usize = 256;

/// The source of every shape: each pixel is the number of its column.
static COLUMNS: [u8; WIDEST + SLACK] = {
    let mut columns = [0; _];
    let mut x = 0;
    while x < WIDEST {
        columns[x] = x as u8;
        x += 1;
    }
    columns
};

#[derive(Clone, Copy)]
struct Solid(u8);

impl Ink for Solid {
    #[inline(always)]
    fn paint<S: Simd, V: Pixels<S>>(self, simd: S, stroke: Stroke<S, V>) -> V {
        stroke.lanes.select(V::splat(simd, self.0), stroke.beneath)
    }
}

/// `FILLED` is a constant because a branch here stops the store from being a masked one.
#[derive(Clone, Copy)]
struct Stencil<'a, const FILLED: bool> {
    insets: &'a Insets,
    /// The shape's row at the top of the blit.
    top: usize,
    last_row: u8,
    last_column: u8,
    color: u8,
}

impl<const FILLED: bool> Ink for Stencil<'_, FILLED> {
    #[inline(always)]
    fn moved(self, (_, y): (usize, usize)) -> Self {
        Self { top: self.top + y, ..self }
    }

    #[inline(always)]
    fn paint<S: Simd, V: Pixels<S>>(self, simd: S, stroke: Stroke<S, V>) -> V {
        let y = self.top + stroke.y;
        let y = y.min(usize::from(self.last_row).wrapping_sub(y)) % (STENCIL_SIDE / 2);
        let from_edge = stroke.source.min(V::splat(simd, self.last_column) - stroke.source);
        let inset = V::splat(simd, self.insets[y + 1]);
        let mut lanes = stroke.lanes & from_edge.simd_ge(inset);
        if !FILLED {
            lanes &= from_edge.simd_lt(V::splat(simd, self.insets[y])) | from_edge.simd_eq(inset);
        }
        lanes.select(V::splat(simd, self.color), stroke.beneath)
    }
}

impl Canvas<'_> {
    /// Fills a rectangle, and answers whether it did. If not, it may have filled part.
    #[inline]
    pub(crate) fn try_fill(&mut self, at: (i64, i64), size: Size, color: u8) -> bool {
        size.w as usize <= WIDEST && self.try_shape(at, size, Solid(color))
    }

    /// Like [`try_fill`](Self::try_fill), for a shape of at most [`STENCIL_SIDE`] each way.
    pub(crate) fn try_stencil<const FILLED: bool>(
        &mut self,
        at: (i64, i64),
        size: Size,
        insets: &Insets,
        color: u8,
    ) -> bool {
        let (last_column, last_row) = (size.w as u8 - 1, size.h as u8 - 1);
        let top = (-at.1).max(0) as usize;
        self.try_shape(at, size, Stencil::<FILLED> { insets, top, last_row, last_column, color })
    }

    #[inline(always)]
    fn try_shape(&mut self, at: (i64, i64), size: Size, ink: impl Ink) -> bool {
        let Some(level) = self.simd.vector() else { return false };
        let columns = BitmapRef { pixels: &COLUMNS, stride: 0, size, ..BitmapRef::default() };
        self.place(&columns.into(), at, Orientation::NORMAL).is_none_or(|placement| {
            draw_upright(level, &mut Transfer::new(self, columns, &placement), ink).is_ok()
        })
    }
}
