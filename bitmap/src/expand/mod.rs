//! From palette indices to the colours that a window or a panel takes.

mod planes;

use bytemuck::{Pod, cast_slice, cast_slice_mut, try_cast_slice_mut};

use crate::{BitmapRef, Palette, Rgb, SimdLevel, scalar};

/// A palette in a display's pixel format `P`. Make one again whenever the palette changes.
#[derive(Clone, Debug)]
// So that a microcontroller can load each colour whole.
#[repr(C, align(4))]
pub struct Expander<P> {
    colors: [P; 256],
    simd: SimdLevel,
}

impl Expander<u32> {
    /// Expands to `0x00RRGGBB`, as most windows take.
    pub fn xrgb8888(palette: &Palette) -> Self {
        Self::new(palette, Rgb::to_xrgb8888)
    }
}

impl Expander<[u8; 4]> {
    /// Expands to the bytes red, green, blue and 255.
    pub fn rgba8888(palette: &Palette) -> Self {
        Self::new(palette, |Rgb { r, g, b }| [r, g, b, 255])
    }
}

impl Expander<[u8; 2]> {
    /// Expands to RGB565 with the high byte first, as SPI panels take.
    pub fn rgb565_be(palette: &Palette) -> Self {
        Self::new(palette, |color| color.to_rgb565().to_be_bytes())
    }

    /// Expands to RGB565 with the low byte first.
    pub fn rgb565_le(palette: &Palette) -> Self {
        Self::new(palette, |color| color.to_rgb565().to_le_bytes())
    }
}

impl<P: Pod> Expander<P> {
    /// Expands to any format, which `encode` defines.
    pub fn new(palette: &Palette, encode: impl Fn(Rgb) -> P) -> Self {
        Self { colors: core::array::from_fn(|i| encode(palette.0[i])), simd: SimdLevel::best() }
    }

    /// Expands with `simd`, and not with the best instruction set.
    pub fn with_simd(self, simd: SimdLevel) -> Self {
        Self { simd, ..self }
    }

    /// What each index expands to.
    pub fn colors(&self) -> &[P; 256] {
        &self.colors
    }

    /// The same, to change: to make one index transparent, say.
    pub fn colors_mut(&mut self) -> &mut [P; 256] {
        &mut self.colors
    }

    /// Expands a row, or a whole gapless frame, stopping at the end of the shorter slice.
    ///
    /// For a byte buffer, pass `bytes.as_chunks_mut().0`.
    pub fn expand(&self, indices: &[u8], target: &mut [P]) {
        let len = indices.len().min(target.len());
        let (indices, target) = (&indices[..len], &mut target[..len]);
        if self.simd.vector().is_none()
            && size_of::<P>() == 2
            && let Ok(target) = try_cast_slice_mut(target)
        {
            return scalar::expand(&cast_slice(&self.colors).as_chunks().0[0], indices, target);
        }
        let mut done = 0..0;
        if let Some(level) = self.simd.vector().filter(|_| len >= planes::WORTHWHILE) {
            // Stores that straddle cache lines take twice as long.
            let head = target.as_ptr().align_offset(64) % 64;
            let (colors, bytes) = (cast_slice(&self.colors), cast_slice_mut(&mut target[head..]));
            done = head..head + planes::expand(level, colors, &indices[head..], bytes);
            self.look_up(&indices[..head], target);
        }
        self.look_up(&indices[done.end..], &mut target[done.end..]);
    }

    #[inline(always)]
    fn look_up(&self, indices: &[u8], target: &mut [P]) {
        for (&index, out) in indices.iter().zip(target) {
            *out = self.colors[usize::from(index)];
        }
    }

    /// Expands `source` with each pixel `scale` times as wide and tall, into rows `stride` apart.
    ///
    /// The key is ignored. What does not fit the stride or the slice is left out.
    pub fn expand_scaled<'s>(
        &self,
        source: impl Into<BitmapRef<'s>>,
        target: &mut [P],
        stride: usize,
        scale: usize,
    ) {
        if stride == 0 || scale == 0 {
            return;
        }
        let bands = target.chunks_mut(stride.saturating_mul(scale));
        for (indices, band) in source.into().rows().zip(bands) {
            let width = indices.len().saturating_mul(scale).min(stride).min(band.len());
            let (first, copies) = band.split_at_mut(stride.min(band.len()));
            let first = &mut first[..width];
            // A constant scale unrolls the fill.
            match scale {
                1 => self.expand(indices, first),
                2 => self.widen(indices, first, 2),
                3 => self.widen(indices, first, 3),
                4 => self.widen(indices, first, 4),
                _ => self.widen(indices, first, scale),
            }
            for copy in copies.chunks_mut(stride) {
                let width = width.min(copy.len());
                copy[..width].copy_from_slice(&first[..width]);
            }
        }
    }

    #[inline(always)]
    fn widen(&self, indices: &[u8], target: &mut [P], scale: usize) {
        let cut_short = indices.get(target.len() / scale);
        let mut pixels = target.chunks_exact_mut(scale);
        for (out, &index) in pixels.by_ref().zip(indices) {
            out.fill(self.colors[usize::from(index)]);
        }
        if let Some(&index) = cut_short {
            pixels.into_remainder().fill(self.colors[usize::from(index)]);
        }
    }
}
