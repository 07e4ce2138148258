//! A blit after clipping.

use core::hint::select_unpredictable;

use crate::{Canvas, Cell, Orientation, Rect, Size};

/// A kernel stopped, because a whole vector would have passed the end of a buffer.
pub(super) struct NoSlack;

/// A blit after clipping. It is never empty.
pub(super) struct Transfer<'a> {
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

/// A cell's pixels along one of the target's axes.
#[derive(Clone, Copy)]
struct Span {
    start: i64,
    len: i64,
    visible: i64,
    mirrored: bool,
}

impl Span {
    #[inline(always)]
    fn new(at: i64, visible: i32, whole: i32, offset: i32, len: i32, mirrored: bool) -> Self {
        // A branch would be missed, since a crowd faces both ways.
        let offset = select_unpredictable(mirrored, whole - len - offset, offset);
        Self { start: at + i64::from(offset), len: len.into(), visible: visible.into(), mirrored }
    }

    /// Negative if the span is empty, or not all visible.
    #[inline(always)]
    fn room(self) -> i64 {
        self.start | (self.visible - self.start - self.len) | (self.len - 1)
    }

    /// Cuts the span to what is visible, and returns the source pixels skipped.
    #[inline(always)]
    fn clip(&mut self) -> Option<usize> {
        let overhang = |pixels: i64| select_unpredictable(pixels > 0, pixels, 0);
        let (before, after) =
            (overhang(-self.start), overhang(self.start + self.len - self.visible));
        (self.start, self.len) = (self.start + before, self.len - before - after);
        (self.len > 0).then_some(select_unpredictable(self.mirrored, after, before) as usize)
    }
}

impl<'a> Transfer<'a> {
    /// What is visible of `cell`, and where on the canvas that starts.
    #[inline(always)]
    pub fn clip(
        canvas: &'a mut Canvas<'_>,
        cell: &Cell<'a>,
        (x, y): (i64, i64),
        orientation: Orientation,
    ) -> Option<(Self, (usize, usize))> {
        let (mut whole, mut kept) = (cell.size(), cell.bounds());
        if orientation.transposes() {
            // Only to keep this a branch: selecting would slow every upright blit.
            core::hint::black_box(());
            (whole, kept) =
                (Orientation::TRANSPOSE.size(whole), Orientation::TRANSPOSE.rect(kept, whole));
        }
        let mut across = Span::new(x, canvas.size.w, whole.w, kept.x, kept.w, orientation.flips());
        let mut down = Span::new(y, canvas.size.h, whole.h, kept.y, kept.h, orientation.flops());
        let (mut source, source_stride) = (cell.bitmap.pixels, cell.bitmap.stride);
        if across.room() | down.room() < 0 {
            let skipped = (across.clip()?, down.clip()?);
            let (x, y) = if orientation.transposes() { (skipped.1, skipped.0) } else { skipped };
            source = &source[y * source_stride + x..];
        }
        let (x, y, stride) = (across.start as usize, down.start as usize, canvas.stride);
        let target = &mut canvas.pixels[y * stride + x..];
        let (source_stride, stride) = (source_stride as u32, stride as u32);
        let (w, h) = (across.len as usize, down.len as usize);
        Some((Self { source, source_stride, target, stride, w, h, orientation }, (x, y)))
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
