//! Telling a page's ink from its background.
//!
//! A descriptor can say what each channel holds, but many leave that out or get it wrong, so it is
//! the page that is looked at.

use std::collections::BTreeMap;

use bblit_bitmap::{Rect, Size};

use super::{Char, Descriptor};
use crate::Result;
use crate::source::{CLEAR, HALF_OPAQUE as HALF, Image, Rgba};

/// Ink with no colour of its own.
pub const WHITE: Rgba = [255; 4];

pub struct InkReader {
    size: Size,
    pixels: Vec<Rgba>,
    rule: Rule,
    is_packed: bool,
}

#[derive(Clone, Copy)]
enum Rule {
    /// Whatever is half opaque.
    Alpha,
    /// On a page that is light on dark or dark on light, whatever is nearer the ink.
    Grey { is_light: bool },
    /// Whatever is not this colour.
    Key(Rgba),
    /// Wherever two of the three colour channels of a distance field are over half.
    Median,
}

impl InkReader {
    pub fn new(image: Image, font: &Descriptor) -> Self {
        let size = image.size;
        let mut pixels = image.into_rgba();
        pixels.truncate(size.area());
        let is_grey = || pixels.iter().all(|&[r, g, b, _]| r == g && g == b);
        let is_plain = || pixels.iter().all(|pixel| pixel[..3] == pixels[0][..3]);
        let has_holes = pixels.iter().any(|pixel| pixel[3] < HALF);
        let rule = if font.is_distance_field && !is_plain() {
            Rule::Median
        } else if is_plain() || has_holes && pixels.iter().any(|pixel| pixel[3] > 0) {
            Rule::Alpha
        } else {
            match commonest_at_edge(&pixels, size) {
                [level, ..] if is_grey() => Rule::Grey { is_light: level < HALF },
                background => Rule::Key(background),
            }
        };
        Self { size, pixels, rule, is_packed: font.is_packed }
    }

    /// The colours of a glyph, row by row. They are [`CLEAR`] where it has no ink.
    pub fn glyph(&self, entry: &Char) -> Result<Vec<Rgba>> {
        let (source @ Rect { x, y, w, h }, page) = (entry.source, self.size);
        if w < 0 || h < 0 || !source.is_empty() && source.intersection(page.into()) != source {
            let (page_w, page_h) = (page.w, page.h);
            let fault = format!(
                "is {w}x{h} at {x}, {y}, which is not within its page of {page_w}x{page_h}"
            );
            return Err(entry.problem(&fault));
        }
        let channel = [4, 2, 1, 8].iter().position(|&bit| self.is_packed && entry.channels == bit);
        let places = (y..y + h).flat_map(|y| (x..x + w).map(move |x| (y * page.w + x) as usize));
        Ok(places.map(|at| self.ink(self.pixels[at], channel).unwrap_or(CLEAR)).collect())
    }

    fn ink(&self, pixel @ [r, g, b, alpha]: Rgba, channel: Option<usize>) -> Option<Rgba> {
        if let Some(channel) = channel {
            return (pixel[channel] >= HALF).then_some(WHITE);
        }
        match self.rule {
            // White is often stored multiplied by its alpha.
            Rule::Alpha if [r, g, b] == [alpha; 3] => (alpha >= HALF).then_some(WHITE),
            Rule::Alpha => (alpha >= HALF).then_some([r, g, b, 255]),
            Rule::Grey { is_light } => ((r >= HALF) == is_light).then_some(WHITE),
            Rule::Key(background) => (pixel != background).then_some([r, g, b, 255]),
            Rule::Median => (r.min(g).max(r.max(g).min(b)) >= HALF).then_some(WHITE),
        }
    }
}

fn commonest_at_edge(pixels: &[Rgba], size: Size) -> Rgba {
    let (w, mut counts) = (size.w as usize, BTreeMap::new());
    let sides = pixels.chunks(w).flat_map(|row| [&row[0], &row[w - 1]]);
    for &pixel in sides.chain(&pixels[..w]).chain(&pixels[pixels.len() - w..]) {
        *counts.entry(pixel).or_insert(0) += 1;
    }
    // Of two that are as common, the darker.
    counts.into_iter().rev().max_by_key(|&(_, count)| count).map_or(CLEAR, |(pixel, _)| pixel)
}
