//! From decoded pixels to indices into the pack's palettes.
//!
//! [`opacity`] decides which pixels are holes. A [`Scheme`] gives each image a palette of its own,
//! and calls on [`reduce`] and [`snap`] when the colours do not fit. [`share`] then merges those
//! palettes into as few as it can.

mod histogram;
pub mod opacity;
mod reduce;
pub mod share;
mod snap;
mod tabulate;

use std::ops::RangeInclusive;

use bblit_bitmap::{Rgb, Size};
use bblit_pack::IndexSet;

pub use self::histogram::histogram;
use self::opacity::Keyed;
use crate::source::Pixels;
use crate::{Problem, Result};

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

/// `count`, if a palette can have that many colours.
pub fn check_count(count: usize) -> Result<usize> {
    match count {
        1..=256 => Ok(count),
        _ => Err(Problem::new("a palette has from 1 to 256 colours")),
    }
}

/// An image with a palette of its own.
pub struct Indexed {
    pub size: Size,
    pub indices: Vec<u8>,
    pub transparent: Option<u8>,
    pub palette: Vec<Rgb>,
    /// Someone chose the order of the palette.
    pub ordered: bool,
    /// Some of its colours were replaced.
    pub reduced: bool,
}

/// How each of a set of images is to be indexed, so that together they fit one palette.
pub struct Scheme {
    /// The colours to move onto, or `None` if the images' own will do.
    target: Option<snap::Target>,
    is_fixed: bool,
    dither: bool,
}

impl Scheme {
    /// A scheme that changes colours only if it must. The images have been [tabulated](Keyed::tabulate).
    pub fn new(images: &[&Keyed], rule: &Rule) -> Self {
        let palette = rule.fixed.clone().or_else(|| reduced_palette(images, rule.colors));
        let target = palette.as_deref().map(snap::Target::new);
        Self { target, is_fixed: rule.fixed.is_some(), dither: rule.dither }
    }

    /// Whether it leaves every colour as it is.
    pub fn is_exact(&self) -> bool {
        self.target.is_none()
    }

    pub fn index(&self, image: Keyed) -> Indexed {
        match &self.target {
            None => exact(image),
            Some(target) if self.is_fixed && agrees(&image, &target.palette) => {
                Indexed { palette: target.palette.clone(), ordered: true, ..exact(image) }
            }
            Some(target) => Indexed { ordered: self.is_fixed, ..target.snap(image, self.dither) },
        }
    }
}

/// Colours to stand for those of `images`, if those are too many.
fn reduced_palette(images: &[&Keyed], most: Option<usize>) -> Option<Vec<Rgb>> {
    let all_indexed = images.iter().all(|image| image.is_indexed());
    if all_indexed && images.len() <= 1 && most.is_none() {
        return None;
    }
    let histogram = histogram(images);
    if all_indexed && histogram.len() <= most.unwrap_or(256) {
        return None;
    }
    let wanted = match most.unwrap_or(ROOMY) {
        256 if images.iter().any(|image| image.has_holes()) => 255,
        wanted => wanted,
    };
    Some(reduce::choose(&histogram, wanted))
}

/// Whether each index that `image` draws already has its colour in `palette`.
fn agrees(image: &Keyed, palette: &[Rgb]) -> bool {
    let Pixels::Indexed { indices, palette: own } = &image.image.pixels else { return false };
    let own = Pixels::full_palette(own);
    let matches = |at: usize| own[at][3] == 0 || palette.get(at) == Some(&Pixels::rgb(own[at]));
    IndexSet::of(indices).iter().map(usize::from).all(matches)
}

/// An indexed image as it is, but with one index for all its holes.
fn exact(Keyed { image, ordered, .. }: Keyed) -> Indexed {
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
    Indexed { size: image.size, indices, transparent, palette, ordered, reduced: false }
}
