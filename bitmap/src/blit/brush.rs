//! Paints a blit that is at most one vector wide, a vector to a row.

use fearless_simd::prelude::*;

use super::ink::{Ink, Stroke};
use super::transfer::{NoSlack, Transfer, walk};
use crate::rows::RowsMut;
use crate::vector::{Pixels, first_lanes, load, store};

/// Takes rows that are already flipped, and flops them by walking up the target.
pub(super) struct Brush<'a, S: Simd, V: Pixels<S>, const N: usize> {
    simd: S,
    rows: RowsMut<'a, N>,
    lanes: V::Mask,
    /// The target row that is painted first, and the wrapping step to the next.
    walk: (usize, usize),
}

impl<'a, S: Simd, V: Pixels<S>, const N: usize> Brush<'a, S, V, N> {
    /// The size is the transfer's own, passed apart so that it can be a constant.
    #[inline(always)]
    pub fn new(
        simd: S,
        transfer: &'a mut Transfer<'_>,
        (w, h): (usize, usize),
    ) -> Result<Self, NoSlack> {
        let upward = transfer.orientation.flops();
        let rows =
            RowsMut::new(&mut *transfer.target, transfer.stride, h, upward).ok_or(NoSlack)?;
        Ok(Self { simd, rows, lanes: first_lanes::<S, V>(simd, w), walk: walk(h, 1, upward) })
    }

    /// A brush for `count` rows, from `first` on.
    #[inline(always)]
    pub fn window(&mut self, first: usize, count: usize) -> Option<Brush<'_, S, V, N>> {
        let (simd, lanes, walk) = (self.simd, self.lanes, (self.y(first), self.walk.1));
        Some(Brush { simd, rows: self.rows.window(first, count)?, lanes, walk })
    }

    #[inline(always)]
    fn y(&self, index: usize) -> usize {
        self.walk.0.wrapping_add(index.wrapping_mul(self.walk.1))
    }

    /// Paints row `index`, and answers whether there is one.
    #[inline(always)]
    pub fn paint(&mut self, ink: impl Ink, index: usize, source: V) -> bool {
        let Self { simd, lanes, .. } = *self;
        let y = self.y(index);
        let Some(out) = self.rows.get(index) else { return false };
        store(ink.paint(simd, Stroke { source, beneath: load(simd, out), lanes, y }), out);
        true
    }
}
