//! What a vector of source pixels does to the vector beneath it.

use fearless_simd::prelude::*;

use super::Placement;
use crate::vector::{Pixels, look_up};
use crate::{Canvas, ColorMap, Dither, Paint, Point, Style};

/// One vector of a blit.
pub(super) struct Stroke<S: Simd, V: Pixels<S>> {
    pub source: V,
    pub beneath: V,
    /// The lanes that lie inside the blit.
    pub lanes: V::Mask,
    /// Its row, from the blit's top.
    pub y: usize,
}

impl<S: Simd, V: Pixels<S>> Stroke<S, V> {
    /// The lanes inside the blit that do not hold `key`.
    #[inline(always)]
    fn opaque(&self, simd: S, key: Option<u8>) -> V::Mask {
        match key {
            Some(key) => self.lanes & self.source.simd_ne(V::splat(simd, key)),
            None => self.lanes,
        }
    }
}

/// A colour effect. Each kernel is written once, over any ink.
pub(super) trait Ink: Copy {
    /// Whether painting a pixel twice does no harm.
    const REPEATS: bool = true;

    /// Whether it is so common that the usual cell sizes earn kernels of their own.
    const UNROLLS: bool = false;

    /// The ink for a part of the blit that starts this much further on.
    #[inline(always)]
    fn moved(self, _: (usize, usize)) -> Self {
        self
    }

    /// The new value of the pixels beneath.
    fn paint<S: Simd, V: Pixels<S>>(self, simd: S, stroke: Stroke<S, V>) -> V;
}

/// Copies every pixel.
#[derive(Clone, Copy)]
pub(super) struct Opaque;

impl Ink for Opaque {
    const UNROLLS: bool = true;

    #[inline(always)]
    fn paint<S: Simd, V: Pixels<S>>(self, _: S, stroke: Stroke<S, V>) -> V {
        stroke.lanes.select(stroke.source, stroke.beneath)
    }
}

/// Copies every pixel but the key.
#[derive(Clone, Copy)]
pub(super) struct Keyed(pub u8);

impl Ink for Keyed {
    const UNROLLS: bool = true;

    #[inline(always)]
    fn paint<S: Simd, V: Pixels<S>>(self, simd: S, stroke: Stroke<S, V>) -> V {
        stroke.opaque(simd, Some(self.0)).select(stroke.source, stroke.beneath)
    }
}

/// Draws every pixel but the key in one colour. All text is drawn so.
#[derive(Clone, Copy)]
pub(super) struct Silhouette {
    pub key: u8,
    pub color: u8,
}

impl Ink for Silhouette {
    #[inline(always)]
    fn paint<S: Simd, V: Pixels<S>>(self, simd: S, stroke: Stroke<S, V>) -> V {
        stroke.opaque(simd, Some(self.key)).select(V::splat(simd, self.color), stroke.beneath)
    }
}

/// Draws through a table, as every asset is whose colours had to move in the palette.
#[derive(Clone, Copy)]
pub(super) struct Recolor<'a> {
    pub key: Option<u8>,
    pub map: &'a ColorMap,
}

impl Ink for Recolor<'_> {
    #[inline(always)]
    fn paint<S: Simd, V: Pixels<S>>(self, simd: S, stroke: Stroke<S, V>) -> V {
        stroke
            .opaque(simd, self.key)
            .select(look_up(simd, &self.map.0, stroke.source), stroke.beneath)
    }
}

/// Any paint and dither. It branches on every row, so it takes twice as long as the inks above,
/// but one copy of each kernel serves every combination.
#[derive(Clone, Copy)]
pub(crate) struct Effect<'a> {
    pub key: Option<u8>,
    pub paint: Paint<'a>,
    pub dither: Dither,
    /// The screen coordinates of the blit's top left.
    pub screen: Point,
}

impl<'a> Effect<'a> {
    /// The effect of `style` at a place on `canvas`, with no key.
    #[inline(always)]
    pub fn new(style: &Style<'a>, canvas: &Canvas<'_>, placement: &Placement) -> Self {
        let Style { paint, dither, .. } = *style;
        Self { key: None, paint, dither, screen: canvas.screen }.moved(placement.corner)
    }
}

/// Each row of the dither pattern, repeated so that a vector can be read at any phase.
static DITHER_ROWS: [[[u8; 4]; 17]; 4] = {
    let [a, b, c, d] = Dither::RANKS;
    [[a; _], [b; _], [c; _], [d; _]]
};

impl Ink for Effect<'_> {
    const REPEATS: bool = false;

    #[inline(always)]
    fn moved(self, (x, y): (usize, usize)) -> Self {
        let Point { x: left, y: top } = self.screen;
        Self { screen: Point::new(left.wrapping_add(x as i32), top.wrapping_add(y as i32)), ..self }
    }

    #[inline(always)]
    fn paint<S: Simd, V: Pixels<S>>(self, simd: S, stroke: Stroke<S, V>) -> V {
        let mut lanes = stroke.opaque(simd, self.key);
        let Stroke { source, beneath, y, .. } = stroke;
        if self.dither != Dither::SOLID {
            let Point { x, y } = self.moved((0, y)).screen;
            let ranks = &DITHER_ROWS[(y & 3) as usize].as_flattened()[(x & 3) as usize..];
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
