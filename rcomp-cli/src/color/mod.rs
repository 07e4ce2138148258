//! From decoded pixels to indices into the pack's palettes.
//!
//! [`opacity`] decides which pixels are holes. [`index`] gives each image a palette of its own,
//! and calls on [`reduce`] and [`snap`] when the colours do not fit. [`share`] then merges those
//! palettes into as few as it can.

pub mod opacity;
mod reduce;
pub mod share;
mod snap;
mod tabulate;

use std::ops::RangeInclusive;

use bblit_bitmap::{Rgb, Size};
use bblit_pack::IndexSet;
use rayon::prelude::*;

use self::opacity::Keyed;
use crate::source::Pixels;

/// What an image with too many colours is reduced to, leaving a quarter of the screen's for others.
const ROOMY: usize = 192;

/// How a set of images that must fit one palette gets its colours.
#[derive(Clone, Debug, Default)]
pub struct Rule {
    /// The most colours that they may have between them.
    pub colors: Option<usize>,
    /// The only colours that they may have, in the order to store.
    pub fixed: Option<Vec<Rgb>>,
    /// Spread the error of replacing a colour over the pixels nearby.
    pub dither: bool,
    /// Leave an indexed file's indices as they are.
    pub keep_order: bool,
    /// The ranges that a game will rotate.
    pub cycles: Vec<RangeInclusive<u8>>,
}

/// An image with a palette of its own.
pub struct Indexed {
    pub size: Size,
    pub indices: Vec<u8>,
    pub transparent: Option<u8>,
    pub palette: Vec<Rgb>,
    /// Someone chose the order of the palette.
    pub ordered: bool,
    /// How many colours it had, if some were replaced.
    pub reduced_from: Option<usize>,
}

/// Indexes images so that together they fit one palette, changing colours only if they must.
pub fn index(mut images: Vec<Keyed>, rule: &Rule) -> Vec<Indexed> {
    images.iter_mut().for_each(|keyed| _ = tabulate::in_place(&mut keyed.image.pixels));
    let all_indexed = images.iter().all(Keyed::is_indexed);
    if let Some(fixed) = &rule.fixed {
        let target = snap::Target::new(fixed);
        let convert = |image| {
            if agrees(&image, fixed) { exact(image) } else { target.snap(image, rule.dither) }
        };
        let in_fixed_order = |image| Indexed { palette: fixed.clone(), ordered: true, ..image };
        return images.into_par_iter().map(convert).map(in_fixed_order).collect();
    }
    if all_indexed && images.len() == 1 && rule.colors.is_none() {
        return images.into_iter().map(exact).collect();
    }

    let histogram = reduce::histogram(&images);
    if all_indexed && histogram.len() <= rule.colors.unwrap_or(256) {
        return images.into_iter().map(exact).collect();
    }
    let room = if images.iter().any(Keyed::has_holes) { 255 } else { 256 };
    let target =
        snap::Target::new(&reduce::choose(&histogram, rule.colors.unwrap_or(ROOMY).min(room)));
    images.into_par_iter().map(|image| target.snap(image, rule.dither)).collect()
}

/// Whether each index that `image` draws already has its colour in `palette`.
fn agrees(image: &Keyed, palette: &[Rgb]) -> bool {
    let Pixels::Indexed { indices, palette: own } = &image.image.pixels else { return false };
    let own = Pixels::full_palette(own);
    let matches = |at: usize| own[at][3] == 0 || palette.get(at) == Some(&Pixels::rgb(own[at]));
    IndexSet::of(indices).iter().map(usize::from).all(matches)
}

/// An indexed image as it is, but with one index for all its holes.
fn exact(Keyed { image, ordered }: Keyed) -> Indexed {
    let Pixels::Indexed { mut indices, palette } = image.pixels else {
        unreachable!("only an indexed image is taken as it is")
    };
    let clear = (0..=u8::MAX).zip(&palette).filter(|(_, color)| color[3] == 0);
    let mut holes: Vec<u8> = clear.map(|(index, _)| index).collect();
    holes.retain(|hole| indices.contains(hole));
    if let [kept, _, ..] = holes[..] {
        let holes: IndexSet = holes.iter().copied().collect();
        indices.iter_mut().filter(|index| holes.contains(**index)).for_each(|index| *index = kept);
    }
    let palette = palette.into_iter().map(Pixels::rgb).collect();
    let transparent = holes.first().copied();
    Indexed { size: image.size, indices, transparent, palette, ordered, reduced_from: None }
}
