//! Replacing an image's colours by those of a given palette.

use std::collections::HashSet;
use std::slice;

use bblit_bitmap::{Rgb, Size};

use super::Indexed;
use super::opacity::Keyed;
use super::reduce::{Nearest, Oklab, histogram, oklab};
use super::tabulate::hash;
use crate::source::{Pixels, Rgba};

const CACHE_BITS: u32 = 12;

/// A palette of 1 to 256 colours, ready to be searched.
pub struct Target {
    palette: Vec<Rgb>,
    labs: Vec<Oklab>,
    nearest: Nearest,
}

impl Target {
    pub fn new(palette: &[Rgb]) -> Self {
        let labs: Vec<_> = palette.iter().copied().map(oklab).collect();
        Self { palette: palette.to_vec(), nearest: Nearest::new(&labs), labs }
    }

    /// Gives each opaque pixel of `image` the nearest colour, and its holes an index left over.
    pub fn snap(&self, image: Keyed, dither: bool) -> Indexed {
        let (size, colors) = (image.image.size, histogram(slice::from_ref(&image)));
        let pixels = image.image.into_rgba();
        let have: HashSet<_> = self.palette.iter().collect();
        let mut reduced = !colors.iter().all(|(color, _)| have.contains(color));
        let mut indices =
            if dither && reduced { self.diffuse(&pixels, size) } else { self.round(&pixels) };

        let mut transparent = None;
        if pixels.iter().any(|pixel| pixel[3] == 0) {
            let mut uses = [0_u32; 256];
            let drawn = indices.iter().zip(&pixels).filter(|(_, pixel)| pixel[3] != 0);
            drawn.for_each(|(&index, _)| uses[usize::from(index)] += 1);
            // If all 256 are drawn, the rarest gives way to its neighbour.
            let hole =
                (0..=u8::MAX).rev().min_by_key(|&index| uses[usize::from(index)]).unwrap_or(0);
            reduced |= uses[usize::from(hole)] > 0;
            let heir = self.neighbour_of(hole);
            for (index, pixel) in indices.iter_mut().zip(&pixels) {
                match pixel {
                    [.., 0] => *index = hole,
                    _ if *index == hole => *index = heir,
                    _ => {}
                }
            }
            transparent = Some(hole);
        }
        let (palette, reduced_from) = (self.palette.clone(), reduced.then_some(colors.len()));
        Indexed { size, indices, transparent, palette, ordered: false, reduced_from }
    }

    fn neighbour_of(&self, index: u8) -> u8 {
        let Some(&color) = self.palette.get(usize::from(index)) else { return 0 };
        let others = (0..=u8::MAX).zip(&self.palette).filter(|&(other, _)| other != index);
        others.min_by_key(|(_, other)| other.distance(color)).map_or(0, |(other, _)| other)
    }

    fn round(&self, pixels: &[Rgba]) -> Vec<u8> {
        // It starts out knowing only that holes are 0, which is replaced later.
        let mut cache = vec![([0; 4], 0); 1 << CACHE_BITS];
        let index = |&pixel: &Rgba| {
            let entry = &mut cache[hash(u32::from_le_bytes(pixel), CACHE_BITS)];
            if entry.0 != pixel {
                *entry = (pixel, self.nearest.to(oklab(Pixels::rgb(pixel))) as u8);
            }
            entry.1
        };
        pixels.iter().map(index).collect()
    }

    /// Floyd and Steinberg's dither. Each frame starts afresh, so equal cells stay equal.
    fn diffuse(&self, pixels: &[Rgba], size: Size) -> Vec<u8> {
        // Passing on all of the error smears it far from colours that the palette cannot mix.
        const CARRIED: f32 = 0.875 / 16.0;
        let width = size.w as usize;
        let mut indices = self.round(pixels);
        let (mut here, mut below) = (vec![[0.0; 3]; width + 2], vec![[0.0; 3]; width + 2]);
        for (y, (row, indices)) in pixels.chunks(width).zip(indices.chunks_mut(width)).enumerate() {
            std::mem::swap(&mut here, &mut below);
            below.fill([0.0; 3]);
            if y % size.h as usize == 0 {
                here.fill([0.0; 3]);
            }
            for (x, (&pixel, index)) in row.iter().zip(indices).enumerate() {
                // Holes take no error, and nor do exact colours: outlines and flat areas stay clean.
                let color = Pixels::rgb(pixel);
                if pixel[3] == 0 || self.palette[usize::from(*index)] == color {
                    continue;
                }
                let lab = oklab(color);
                let wanted: Oklab = std::array::from_fn(|axis| lab[axis] + here[x + 1][axis]);
                let chosen = self.nearest.to(wanted);
                *index = chosen as u8;
                for axis in 0..3 {
                    let error = (wanted[axis] - self.labs[chosen][axis]) * CARRIED;
                    here[x + 2][axis] += error * 7.0;
                    below[x][axis] += error * 3.0;
                    below[x + 1][axis] += error * 5.0;
                    below[x + 2][axis] += error;
                }
            }
        }
        indices
    }
}
