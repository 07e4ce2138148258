//! Replacing an image's colours by those of a given palette.

use bblit_bitmap::{ColorMap, Rgb, Size};
use bblit_pack::IndexSet;
use rayon::prelude::*;

use super::Indexed;
use super::opacity::Keyed;
use super::reduce::{Nearest, Oklab, oklab};
use super::tabulate::hash;
use crate::source::{Cell, Cells, Image, Pixels, Rgba};

/// How many pixels a thread takes at a time.
const BATCH: usize = 1 << 18;
const CACHE_BITS: u32 = 14;

/// A palette of 1 to 256 colours, ready to be searched.
pub struct Target {
    pub palette: Vec<Rgb>,
    labs: Vec<Oklab>,
    nearest: Nearest,
}

impl Target {
    pub fn new(palette: &[Rgb]) -> Self {
        let labs: Vec<_> = palette.iter().copied().map(oklab).collect();
        Self { palette: palette.to_vec(), nearest: Nearest::new(&labs), labs }
    }

    /// Gives each opaque pixel of `image` the nearest colour, and its holes an index left over.
    pub fn snap(&self, Keyed { image, cells, .. }: Keyed, dither: bool) -> Indexed {
        let Image { size, pixels, .. } = image;
        match pixels {
            // Equal pixels stay equal, so it is enough to snap one of each.
            Pixels::Indexed { mut indices, palette } if !dither => {
                let (used, palette) = (IndexSet::of(&indices), Pixels::full_palette(&palette));
                let colors: Vec<_> = used.iter().map(|index| palette[usize::from(index)]).collect();
                let snapped = self.snap_colors(&colors, size, None, false);
                let moves = used.iter().zip(&snapped.indices);
                let map = moves.fold(ColorMap::IDENTITY, |map, (from, &to)| map.with(from, to));
                indices.iter_mut().for_each(|index| *index = map[*index]);
                Indexed { indices, ..snapped }
            }
            pixels => self.snap_colors(&pixels.into_rgba(), size, cells, dither),
        }
    }

    fn snap_colors(
        &self,
        pixels: &[Rgba],
        size: Size,
        cells: Option<Cells>,
        dither: bool,
    ) -> Indexed {
        let mut indices = vec![0; pixels.len()];
        let batches = pixels.par_chunks(BATCH).zip(indices.par_chunks_mut(BATCH));
        batches.for_each(|(pixels, indices)| self.round(pixels, indices));
        let mut reduced = !pixels.iter().zip(&indices).all(|(&pixel, &at)| self.is_kept(pixel, at));
        if dither && reduced {
            let mut done = 0;
            for Cell { start, size, .. } in cells.into_iter().flat_map(|cells| cells.list) {
                if start == done {
                    done += size.area();
                    self.diffuse(&pixels[start..done], &mut indices[start..done], size);
                }
            }
            if done == 0 {
                self.diffuse(pixels, &mut indices, size);
            }
        }

        let mut transparent = None;
        if pixels.iter().any(|pixel| pixel[3] == 0) {
            let mut uses = [0_u32; 256];
            let drawn = indices.iter().zip(pixels).filter(|(_, pixel)| pixel[3] != 0);
            drawn.for_each(|(&index, _)| uses[usize::from(index)] += 1);
            // If all 256 are drawn, the rarest gives way to its neighbour.
            let hole =
                (0..=u8::MAX).rev().min_by_key(|&index| uses[usize::from(index)]).unwrap_or(0);
            reduced |= uses[usize::from(hole)] > 0;
            let heir = self.neighbour_of(hole);
            for (index, pixel) in indices.iter_mut().zip(pixels) {
                match pixel {
                    [.., 0] => *index = hole,
                    _ if *index == hole => *index = heir,
                    _ => {}
                }
            }
            transparent = Some(hole);
        }
        Indexed {
            size,
            indices,
            transparent,
            palette: self.palette.clone(),
            ordered: false,
            reduced,
        }
    }

    /// Whether `pixel` loses nothing by becoming `index`.
    fn is_kept(&self, pixel: Rgba, index: u8) -> bool {
        pixel[3] == 0 || self.palette[usize::from(index)] == Pixels::rgb(pixel)
    }

    fn neighbour_of(&self, index: u8) -> u8 {
        let Some(&color) = self.palette.get(usize::from(index)) else { return 0 };
        let others = (0..=u8::MAX).zip(&self.palette).filter(|&(other, _)| other != index);
        others.min_by_key(|(_, other)| other.distance(color)).map_or(0, |(other, _)| other)
    }

    fn round(&self, pixels: &[Rgba], indices: &mut [u8]) {
        // It starts out knowing only that holes are 0, which is replaced later.
        let mut cache = vec![([0; 4], 0); 1 << CACHE_BITS];
        for (&pixel, index) in pixels.iter().zip(indices) {
            let entry = &mut cache[hash(u32::from_le_bytes(pixel), CACHE_BITS)];
            if entry.0 != pixel {
                *entry = (pixel, self.nearest.to(oklab(Pixels::rgb(pixel))) as u8);
            }
            *index = entry.1;
        }
    }

    /// Floyd and Steinberg's dither. Each frame starts afresh, so equal cells stay equal.
    fn diffuse(&self, pixels: &[Rgba], indices: &mut [u8], size: Size) {
        // Passing on all of the error smears it far from colours that the palette cannot mix.
        const CARRIED: f32 = 0.875 / 16.0;
        let width = size.w as usize;
        let (mut here, mut below) = (vec![[0.0; 3]; width + 2], vec![[0.0; 3]; width + 2]);
        for (y, (row, indices)) in pixels.chunks(width).zip(indices.chunks_mut(width)).enumerate() {
            std::mem::swap(&mut here, &mut below);
            below.fill([0.0; 3]);
            if y % size.h as usize == 0 {
                here.fill([0.0; 3]);
            }
            for (x, (&pixel, index)) in row.iter().zip(indices).enumerate() {
                // Holes take no error, and nor do exact colours: outlines and flat areas stay clean.
                if self.is_kept(pixel, *index) {
                    continue;
                }
                let lab = oklab(Pixels::rgb(pixel));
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
    }
}
