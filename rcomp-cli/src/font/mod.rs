//! Fonts between their importers and the pack: glyphs, placed about a baseline.

mod atlas;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use bblit_bitmap::{Kerning, Rect};

pub use self::atlas::{Inks, encode, encode_colored};
use crate::source::Rgba;
use crate::{Problem, Result};

/// What the manifest asks of a font.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Pixels per em, for an outline font.
    pub size: Option<f32>,
    /// The characters, in which `a..z` stands for a range.
    pub chars: Option<String>,
    /// Whether each glyph is to be made as wide as its ink.
    pub proportional: bool,
}

/// A font as an importer reads it.
#[derive(Clone, Debug, Default)]
pub struct Font {
    /// The rows of a line above the baseline. [`encode`] adds any that the glyphs need.
    pub ascent: i32,
    /// The rows of a line below the baseline, likewise.
    pub descent: i32,
    /// The line is not to grow for glyphs that reach a little beyond it.
    pub keeps_line: bool,
    /// The colour of each pixel of each glyph in turn. A font that is drawn in any one ink has none.
    pub colors: Vec<Rgba>,
    /// In any order. Of two for one character, the first is used.
    pub glyphs: Vec<Glyph>,
    /// In any order.
    pub kerning: Vec<Kerning>,
    /// What was chosen or left out on the user's behalf.
    pub notes: Vec<String>,
}

/// The picture of one character.
#[derive(Clone, Debug)]
pub struct Glyph {
    /// The character.
    pub character: char,
    /// How far the pen moves on.
    pub advance: i32,
    /// Where `ink` lies, from the pen on the baseline, with y pointing down.
    pub bounds: Rect,
    /// Row by row.
    pub ink: Vec<bool>,
}

impl Glyph {
    /// Makes it as wide as its ink and a gap of one pixel. A blank one keeps half its width.
    pub fn close_up(&mut self) {
        let inked = (0..).zip(&self.ink).filter(|&(_, &ink)| ink);
        let columns = inked.map(|(at, _)| at % self.bounds.w);
        match columns.clone().min().zip(columns.max()) {
            Some((left, right)) => (self.bounds.x, self.advance) = (-left, right - left + 2),
            None => self.advance = (self.advance + 1) / 2,
        }
    }
}

impl Options {
    /// The characters of `chars`, if it is given. A range may have gaps, but one named alone must be there.
    pub fn choose(&self, has: impl Fn(char) -> bool) -> Result<Option<BTreeSet<char>>> {
        let Some(chars) = &self.chars else { return Ok(None) };
        let absent = |&(first, last): &(char, char)| !(first..=last).any(&has);
        if let Some((first, last)) = ranges(chars).filter(|&range| range != (' ', ' ')).find(absent)
        {
            let range = if first == last { String::new() } else { format!(" to {last:?}") };
            return Err(Problem::new(format!("the font has no glyph for {first:?}{range}"))
                .help("take that out of `chars`, or use another font"));
        }
        // Nobody thinks of the space as a character to ask for.
        Ok(Some(spell_out(chars).chain([' ']).filter(|&c| has(c)).collect()))
    }

    /// An error if there is a `size`, which this `kind` of font cannot take.
    pub fn refuse_size(&self, kind: &str) -> Result<()> {
        match self.size {
            None => Ok(()),
            Some(_) => {
                Err(Problem::new(format!("{kind} has one size, and cannot be given another"))
                    .help("remove `size`, which is for TTF and OTF files"))
            }
        }
    }
}

/// Each character of a `chars` setting, in order. Line breaks only lay the setting out.
pub fn spell_out(chars: &str) -> impl Iterator<Item = char> {
    ranges(chars).flat_map(|(first, last)| first..=last)
}

fn ranges(chars: &str) -> impl Iterator<Item = (char, char)> {
    let chars: Vec<_> = chars.chars().filter(|c| !matches!(c, '\n' | '\r')).collect();
    let mut at = 0;
    std::iter::from_fn(move || {
        let (range, length) = match chars[at..] {
            [] => return None,
            [first, '.', '.', last, ..] if first < last && last != '.' => ((first, last), 4),
            [only, ..] => ((only, only), 1),
        };
        at += length;
        Some(range)
    })
}
