//! What a vector of source pixels does to the vector beneath it.

use fearless_simd::prelude::*;

use crate::vector::{Pixels, look_up};
use crate::{Dither, Paint, Point};

/// A colour effect. Each kernel is written once, over any ink.
pub(super) trait Ink: Copy {
    /// Whether the pixels beneath can show through.
    const KEYED: bool = true;

    /// The new value of `beneath`, changed only in `lanes`. `at` is its place on screen.
    fn paint<S: Simd, V: Pixels<S>>(
        &self,
        simd: S,
        source: V,
        beneath: V,
        lanes: V::Mask,
        at: Point,
    ) -> V;
}

/// Copies every pixel.
#[derive(Clone, Copy)]
pub(super) struct Opaque;

impl Ink for Opaque {
    const KEYED: bool = false;

    #[inline(always)]
    fn paint<S: Simd, V: Pixels<S>>(
        &self,
        _: S,
        source: V,
        beneath: V,
        lanes: V::Mask,
        _: Point,
    ) -> V {
        lanes.select(source, beneath)
    }
}

/// Copies every pixel but the key.
#[derive(Clone, Copy)]
pub(super) struct Keyed(pub u8);

impl Ink for Keyed {
    #[inline(always)]
    fn paint<S: Simd, V: Pixels<S>>(
        &self,
        simd: S,
        source: V,
        beneath: V,
        lanes: V::Mask,
        _: Point,
    ) -> V {
        (lanes & source.simd_ne(V::splat(simd, self.0))).select(source, beneath)
    }
}

/// Any paint and dither. Its branches go the same way on every row, so they cost little, and
/// one copy of each kernel serves them all.
#[derive(Clone, Copy)]
pub(super) struct Effect<'a> {
    pub key: Option<u8>,
    pub paint: Paint<'a>,
    pub dither: Dither,
}

/// Each row of the dither pattern, repeated so that a vector can be read at any phase.
static DITHER_ROWS: [[[u8; 4]; 17]; 4] = {
    let [a, b, c, d] = Dither::RANKS;
    [[a; _], [b; _], [c; _], [d; _]]
};

impl Ink for Effect<'_> {
    #[inline(always)]
    fn paint<S: Simd, V: Pixels<S>>(
        &self,
        simd: S,
        source: V,
        beneath: V,
        mut lanes: V::Mask,
        at: Point,
    ) -> V {
        if let Some(key) = self.key {
            lanes &= source.simd_ne(V::splat(simd, key));
        }
        if self.dither != Dither::SOLID {
            let ranks = &DITHER_ROWS[(at.y & 3) as usize].as_flattened()[(at.x & 3) as usize..];
            lanes &=
                V::from_slice(simd, &ranks[..V::LEN]).simd_lt(V::splat(simd, self.dither.share()));
        }
        let painted = match self.paint {
            Paint::Copy => source,
            Paint::Silhouette(color) => V::splat(simd, color),
            Paint::Recolor(map) | Paint::Shade(map) => {
                let shades = matches!(self.paint, Paint::Shade(_));
                look_up(simd, &map.0, if shades { beneath } else { source })
            }
        };
        lanes.select(painted, beneath)
    }
}
