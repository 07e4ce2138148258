//! Counting colours.

use bblit_bitmap::Rgb;
use rayon::prelude::*;

use super::opacity::Keyed;
use crate::source::{Pixels, Rgba};

/// Pixels are tallied this many at a time, which keeps the sorting in the cache.
const BATCH: usize = 1 << 18;

/// A colour as `0xrrggbb`, and how many pixels have it.
type Tally = (u32, u32);

/// Each opaque colour of `images`, in ascending order, with how many pixels have it.
pub fn histogram(images: &[&Keyed]) -> Vec<(Rgb, u32)> {
    let of_image = |keyed: &&Keyed| match &keyed.image.pixels {
        Pixels::Rgba(pixels) => {
            let of_batch = |pixels: &[Rgba]| {
                tally(pixels.chunk_by(|a, b| a == b).map(|run| (run[0], run.len() as u32)))
            };
            pixels.par_chunks(BATCH).flat_map_iter(of_batch).collect()
        }
        Pixels::Indexed { indices, palette } => {
            let mut uses = [0; 256];
            indices.iter().for_each(|&index| uses[usize::from(index)] += 1);
            tally(Pixels::full_palette(palette).into_iter().zip(uses))
        }
    };
    let tallies = images.par_iter().flat_map_iter(of_image).collect();
    totals(tallies).into_iter().map(|(color, count)| (Rgb::hex(color), count)).collect()
}

fn tally(counts: impl Iterator<Item = (Rgba, u32)>) -> Vec<Tally> {
    let drawn = counts.filter(|&(color, count)| color[3] != 0 && count != 0);
    totals(drawn.map(|(color, count)| (u32::from_be_bytes(color) >> 8, count)).collect())
}

/// Sorts `tallies`, and adds up those of one colour.
fn totals(mut tallies: Vec<Tally>) -> Vec<Tally> {
    tallies.par_sort_unstable_by_key(|&(color, _)| color);
    let total = |same: &[Tally]| same.iter().map(|&(_, count)| count).fold(0, u32::saturating_add);
    tallies.chunk_by(|a, b| a.0 == b.0).map(|same| (same[0].0, total(same))).collect()
}
