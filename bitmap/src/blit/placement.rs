//! Clipping a cell.

use core::hint::select_unpredictable;

use crate::{Cell, Orientation, Size};

/// The part of a cell's stored pixels that shows, and where. It is never empty.
#[derive(Clone, Copy)]
pub(crate) struct Placement {
    /// Its top left, from the canvas's first visible pixel.
    pub corner: (usize, usize),
    /// Its width and height on the canvas.
    pub size: (usize, usize),
    /// The stored columns and rows before it.
    pub skipped: (usize, usize),
    pub orientation: Orientation,
}

impl Placement {
    /// Clips a cell whose top left is `at` a point of a canvas. That point must be far enough from
    /// the limits of an `isize` that adding three sides to it cannot overflow.
    #[inline(always)]
    pub fn of(
        cell: &Cell<'_>,
        (x, y): (isize, isize),
        orientation: Orientation,
        canvas: Size,
    ) -> Option<Self> {
        let (mut whole, mut kept) = (cell.size(), cell.bounds());
        if orientation.transposes() {
            // Only to keep this a branch: selecting would slow every upright blit.
            core::hint::black_box(());
            (whole, kept) =
                (Orientation::TRANSPOSE.size(whole), Orientation::TRANSPOSE.rect(kept, whole));
        }
        let mut across = Extent::new(x, canvas.w, whole.w, kept.x, kept.w, orientation.flips());
        let mut down = Extent::new(y, canvas.h, whole.h, kept.y, kept.h, orientation.flops());
        let mut skipped = (0, 0);
        if across.room() | down.room() < 0 {
            let (x, y) = (across.clip()?, down.clip()?);
            skipped = if orientation.transposes() { (y, x) } else { (x, y) };
        }
        let corner = (across.start as usize, down.start as usize);
        Some(Self { corner, size: (across.len as usize, down.len as usize), skipped, orientation })
    }
}

/// A cell's pixels along one of the target's axes.
#[derive(Clone, Copy)]
struct Extent {
    start: isize,
    len: isize,
    visible: isize,
    mirrored: bool,
}

impl Extent {
    #[inline(always)]
    fn new(at: isize, visible: i32, whole: i32, offset: i32, len: i32, mirrored: bool) -> Self {
        // A branch would be missed, since a crowd faces both ways.
        let offset = select_unpredictable(mirrored, whole - len - offset, offset);
        Self { start: at + offset as isize, len: len as isize, visible: visible as isize, mirrored }
    }

    /// Negative if it is empty, or not all visible.
    #[inline(always)]
    fn room(self) -> isize {
        self.start | (self.visible - self.start - self.len) | (self.len - 1)
    }

    /// Cuts it to what is visible, and returns the source pixels skipped.
    #[inline(always)]
    fn clip(&mut self) -> Option<usize> {
        let overhang = |pixels: isize| select_unpredictable(pixels > 0, pixels, 0);
        let (before, after) =
            (overhang(-self.start), overhang(self.start + self.len - self.visible));
        (self.start, self.len) = (self.start + before, self.len - before - after);
        (self.len > 0).then_some(select_unpredictable(self.mirrored, after, before) as usize)
    }
}
