//! A blit after clipping.

use super::Placement;
use crate::{BitmapRef, Canvas, Orientation, Rect, Size};

/// A kernel stopped, because a whole vector would have passed the end of a buffer.
pub(super) struct NoSlack;

/// A blit after clipping. It is never empty.
pub(crate) struct Transfer<'a> {
    /// From the top left pixel read, to the end of the buffer.
    pub source: &'a [u8],
    /// 0 when one row is repeated.
    pub source_stride: u32,
    /// From the top left pixel written, to the end of the buffer.
    pub target: &'a mut [u8],
    pub stride: u32,
    /// The size on the target.
    pub w: usize,
    pub h: usize,
    pub orientation: Orientation,
}

/// The first index and the wrapping step that visit `count` places, `stride` apart.
#[inline(always)]
pub(super) fn walk(count: usize, stride: usize, backward: bool) -> (usize, usize) {
    if backward { ((count - 1) * stride, stride.wrapping_neg()) } else { (0, stride) }
}

impl<'a> Transfer<'a> {
    /// The transfer that draws the part of `source` that `placement` shows.
    #[inline(always)]
    pub fn new(canvas: &'a mut Canvas<'_>, source: BitmapRef<'a>, placement: &Placement) -> Self {
        let Placement { corner, size: (w, h), skipped, orientation } = *placement;
        Self {
            source: &source.pixels[skipped.1 * source.stride + skipped.0..],
            source_stride: source.stride as u32,
            target: &mut canvas.pixels[corner.1 * canvas.stride + corner.0..],
            stride: canvas.stride as u32,
            w,
            h,
            orientation,
        }
    }

    #[inline(always)]
    pub fn size(&self) -> (usize, usize) {
        (self.w, self.h)
    }

    /// The transfer that draws only `part` of this one's target.
    #[inline(always)]
    pub fn part(&mut self, part: Rect) -> Transfer<'_> {
        let from = self.orientation.inverse().rect(part, Size::new(self.w as i32, self.h as i32));
        Transfer {
            source: &self.source[from.y as usize * self.source_stride as usize + from.x as usize..],
            target: &mut self.target[part.y as usize * self.stride as usize + part.x as usize..],
            w: part.w as usize,
            h: part.h as usize,
            ..*self
        }
    }

    /// Whether no vector kernel can pass the end of either buffer.
    pub fn has_slack(&self) -> bool {
        let (columns, rows) =
            if self.orientation.transposes() { (self.h, self.w) } else { (self.w, self.h) };
        let reach = |len: usize| {
            if len < 64 { len.next_power_of_two().max(16) } else { len.next_multiple_of(64) }
        };
        (rows - 1) * self.source_stride as usize + reach(columns) <= self.source.len()
            && (self.h - 1) * self.stride as usize + reach(self.w) <= self.target.len()
    }
}
