//! The pixels that a blit may write, found from the coordinates of its source.

use core::marker::PhantomData;

use crate::Orientation;
use crate::rows::fits;

/// A checked rectangle of a buffer. For `x` below `w` and `y` below `h`, the address
/// `corner + x * across + y * down` is one of its pixels, and no two are the same.
pub(super) struct Target<'a> {
    corner: *mut u8,
    across: usize,
    down: usize,
    w: usize,
    h: usize,
    borrow: PhantomData<&'a mut [u8]>,
}

impl<'a> Target<'a> {
    /// The `w` by `h` pixels at the start of `pixels`, on which a source lands in `orientation`.
    /// `None` if there are none, or they pass the end of the buffer.
    #[inline(always)]
    pub fn new(
        pixels: &'a mut [u8],
        stride: usize,
        (w, h): (usize, usize),
        orientation: Orientation,
    ) -> Option<Self> {
        if !fits(pixels.len(), stride, (w, h)) {
            return None;
        }
        let (mut corner, mut across, mut down) = (pixels.as_mut_ptr(), 1usize, stride);
        if orientation.flips() {
            (corner, across) = (corner.wrapping_add(w - 1), across.wrapping_neg());
        }
        if orientation.flops() {
            (corner, down) = (corner.wrapping_add((h - 1) * stride), down.wrapping_neg());
        }
        let borrow = PhantomData;
        Some(match orientation.transposes() {
            false => Self { corner, across, down, w, h, borrow },
            true => Self { corner, across: down, down: across, w: h, h: w, borrow },
        })
    }

    /// Where the source's top left pixel goes.
    #[inline(always)]
    pub fn corner(&self) -> *mut u8 {
        self.corner
    }

    /// The wrapping step for each column of the source.
    #[inline(always)]
    pub fn across(&self) -> usize {
        self.across
    }

    /// The wrapping step for each row of the source.
    #[inline(always)]
    pub fn down(&self) -> usize {
        self.down
    }

    /// The width and height in the source. Neither is 0.
    #[inline(always)]
    pub fn size(&self) -> (usize, usize) {
        (self.w, self.h)
    }

    /// The part for `h` of the source's rows from `y`, or for as many of them as there are.
    #[inline(always)]
    pub fn rows(&mut self, y: usize, h: usize) -> Option<Target<'_>> {
        let h = h.min(self.h.saturating_sub(y));
        let corner = self.corner.wrapping_add(y.wrapping_mul(self.down));
        (h > 0).then_some(Target { corner, h, borrow: PhantomData, ..*self })
    }
}
