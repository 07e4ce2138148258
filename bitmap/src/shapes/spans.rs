//! The kernel under triangles and large ovals.

use core::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32, u8x64};

use crate::simd::dispatch;
use crate::vector::{Pixels, first_lanes, load, native_width, store};
use crate::{Canvas, scalar};

/// Past this length, the C library's `memset` wins by aligning its stores.
const LONG: usize = 512;

impl Canvas<'_> {
    /// Fills the visible part of each span of columns, on its row. The rows must be visible.
    #[inline(always)]
    pub(super) fn fill_spans(&mut self, spans: impl Iterator<Item = (Range<i64>, i64)>, color: u8) {
        let (width, stride) = (i64::from(self.size.w), self.stride);
        let runs = spans.map(move |(columns, y)| {
            let (start, end) = (columns.start.max(0).min(width), columns.end.min(width));
            (y as usize * stride + start as usize, (end - start).max(0) as usize)
        });
        let pixels = &mut *self.pixels;
        let Some(level) = self.simd.vector() else {
            return runs.for_each(|(at, len)| scalar::fill(&mut pixels[at..][..len], color));
        };
        dispatch!(level, simd => match native_width(simd) {
            64 => fill::<_, u8x64<_>, 64>(simd, pixels, runs, color),
            32 => fill::<_, u8x32<_>, 32>(simd, pixels, runs, color),
            _ => fill::<_, u8x16<_>, 16>(simd, pixels, runs, color),
        });
    }
}

/// A mask for the tail, and not a narrower store, since a branch on the length would be missed
/// on most rows of a circle.
#[inline(always)]
fn fill<S: Simd, V: Pixels<S>, const N: usize>(
    simd: S,
    pixels: &mut [u8],
    runs: impl Iterator<Item = (usize, usize)>,
    color: u8,
) {
    let colors = V::splat(simd, color);
    for (mut at, mut len) in runs {
        if len == 0 {
            continue;
        }
        while len < LONG
            && let Some(out) = pixels[at..].first_chunk_mut::<N>()
        {
            if len <= N {
                store(first_lanes::<S, V>(simd, len).select(colors, load(simd, out)), out);
                len = 0;
                break;
            }
            store(colors, out);
            (at, len) = (at + N, len - N);
        }
        if len > 0 {
            fill_slowly(&mut pixels[at..][..len], color);
        }
    }
}

#[cold]
#[inline(never)]
fn fill_slowly(run: &mut [u8], color: u8) {
    run.fill(color);
}
