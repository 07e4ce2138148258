//! TrueType and OpenType fonts, drawn at one size with one bit a pixel.

use std::collections::BTreeSet;

use bblit_bitmap::{Kerning, Rect};
use fontdue::FontSettings;
use ttf_parser::RawFace;

use super::gpos;
use crate::font::{Font, Glyph, Options, spell_out};
use crate::source::Image;
use crate::{Problem, Result};

/// Pixels per em for a font with no pixel grid of its own. Below this, unhinted letters lose their shape.
const DEFAULT_SIZE: f32 = 16.0;
const MAX_SIZE: f32 = 512.0;
/// Pairs are looked up one by one. Alphabets, which kern, come before the thousands of ideographs, which don't.
const MAX_KERNED: usize = 1024;
/// Latin-1, and the punctuation that editors put into English text.
const DEFAULT_CHARS: &str = " ..~\u{a0}..ÿ–—‘’“”•…€";
/// How much grey a pixel font may have for each edge that it draws. Curves and slopes average 0.25.
const CRISP: f32 = 0.06;
const HALF: u8 = 128;

/// Reads a `.ttf` or `.otf` file.
///
/// With no `options.size`, a pixel font is drawn at the size it was designed for, and any other at 16 pixels.
///
/// # Errors
/// If the file is not a font, the size is out of range, or a character of `options.chars` is missing.
pub fn read(bytes: &[u8], options: &Options) -> Result<Font> {
    let face = open(bytes).map_err(|cause| {
        Problem::new(format!("not a whole TrueType or OpenType font: {cause}"))
            .help("copy or download it again")
    })?;
    let size = options.size.or_else(|| design_size(&face)).unwrap_or(DEFAULT_SIZE);
    if !(1.0..=MAX_SIZE).contains(&size) {
        return Err(Problem::new(format!("a font cannot be {size} pixels high"))
            .help(format!("give a `size` from 1 to {MAX_SIZE}")));
    }

    let mut font = Font::default();
    let characters = characters(&face, options)?;
    if options.chars.is_none() && options.size.is_none() {
        font.notes.push(format!(
            "drawn at {size:.0} pixels, with {} of its {} characters; `size` and `chars` change that",
            characters.len(),
            face.chars().len()
        ));
    }
    if let Some(line) = face.horizontal_line_metrics(size) {
        font.ascent = line.ascent.round() as i32;
        font.descent = (line.line_gap - line.descent).round() as i32;
    }
    if !fits(&face, characters.iter(), size) {
        return Err(Problem::new(format!(
            "at {size} pixels, the glyphs are over the limit of 64 Mi pixels"
        ))
        .help("lower `size`, or give fewer `chars`"));
    }
    font.kerning = kerning(&face, bytes, &characters, size);
    for character in characters {
        let (metrics, coverage) = face.rasterize(character, size);
        let (w, h) = (metrics.width as i32, metrics.height as i32);
        font.glyphs.push(Glyph {
            character,
            advance: metrics.advance_width.round() as i32,
            bounds: Rect::new(metrics.xmin, -metrics.ymin - h, w, h),
            ink: threshold(&coverage, metrics.width),
        });
    }
    Ok(font)
}

fn open(bytes: &[u8]) -> Result<fontdue::Font, String> {
    // fontdue passes over a table that is cut off, and its glyphs or kerning would just be missing.
    let directory = RawFace::parse(bytes, 0).map_err(|error| error.to_string())?;
    if directory
        .table_records
        .into_iter()
        .any(|table| u64::from(table.offset) + u64::from(table.length) > bytes.len() as u64)
    {
        return Err("it is cut short".into());
    }
    let settings = FontSettings { load_substitutions: false, ..FontSettings::default() };
    Ok(fontdue::Font::from_bytes(bytes, settings)?)
}

fn characters(face: &fontdue::Font, options: &Options) -> Result<BTreeSet<char>> {
    if let Some(chosen) = options.choose(|c| face.has_glyph(c))? {
        return Ok(chosen);
    }
    let mut usual: BTreeSet<_> = spell_out(DEFAULT_CHARS).filter(|&c| face.has_glyph(c)).collect();
    // An icon font has no letters, and is wanted whole.
    if !usual.iter().any(char::is_ascii_alphanumeric) {
        usual = face.chars().keys().copied().filter(|c| !c.is_control()).collect();
    }
    Ok(usual)
}

/// Whether the glyphs are within the limit of an image. A damaged font can put a point many ems away.
fn fits<'a>(face: &fontdue::Font, characters: impl Iterator<Item = &'a char>, size: f32) -> bool {
    let areas =
        characters.map(|&c| face.metrics(c, size)).map(|m| m.width as f64 * m.height as f64);
    areas.sum::<f64>() <= Image::MAX_PIXELS as f64
}

/// The pairs of the `kern` table or, if that has none, of `GPOS`.
fn kerning(
    face: &fontdue::Font,
    bytes: &[u8],
    characters: &BTreeSet<char>,
    size: f32,
) -> Vec<Kerning> {
    let glyphs: Vec<_> =
        characters.iter().take(MAX_KERNED).map(|&c| (c, face.lookup_glyph_index(c))).collect();
    let mut pairs = Vec::new();
    for &(left, first) in &glyphs {
        let pixels = |second| face.horizontal_kern_indexed(first, second, size).unwrap_or(0.0);
        pairs.extend(pairs_after(left, &glyphs, pixels));
    }
    if pairs.is_empty() {
        let (all, scale) = (gpos::Pairs::of(bytes), face.scale_factor(size));
        for &(left, first) in &glyphs {
            let table = all.after(first);
            let pixels = |second| table.adjustment(first, second) as f32 * scale;
            pairs.extend(pairs_after(left, &glyphs, pixels));
        }
    }
    pairs
}

fn pairs_after(
    left: char,
    glyphs: &[(char, u16)],
    pixels: impl Fn(u16) -> f32,
) -> impl Iterator<Item = Kerning> {
    let pair = move |&(right, glyph)| Kerning { left, right, adjust: pixels(glyph).round() as i8 };
    glyphs.iter().map(pair).filter(|pair| pair.adjust != 0)
}

/// The smallest size at which the font's edges fall between pixels, if there is one.
fn design_size(face: &fontdue::Font) -> Option<f32> {
    let samples: Vec<_> = "HAOSag28".chars().filter(|&c| face.has_glyph(c)).collect();
    let letter_height = face.metrics(*samples.first()?, 1.0).bounds.height;
    // A letter is a whole number of pixels high, though the em need not be.
    let sizes = (3..=32u8).map(|pixels| f32::from(pixels) / letter_height);
    let mut sizes =
        sizes.flat_map(|size| [size.round(), size]).filter(|size| (1.0..=MAX_SIZE).contains(size));
    sizes.find(|&size| fits(face, samples.iter(), size) && is_crisp(face, &samples, size))
}

fn is_crisp(face: &fontdue::Font, samples: &[char], size: f32) -> bool {
    let (mut grey, mut edges) = (0.0, 0);
    for &character in samples {
        let (metrics, coverage) = face.rasterize(character, size);
        grey += coverage.iter().map(|&c| f32::from(c.min(!c)) / 255.0).sum::<f32>();
        for row in coverage.chunks(metrics.width.max(1)) {
            edges += 2 * row.split(|&c| c < HALF).filter(|run| !run.is_empty()).count();
        }
    }
    grey < CRISP * edges as f32
}

/// Ink where half a pixel is covered, and along the middle of strokes too thin to cover half of any.
fn threshold(coverage: &[u8], width: usize) -> Vec<bool> {
    let at = |x: usize, y: usize| match y.checked_mul(width) {
        Some(row) if x < width => coverage.get(row.saturating_add(x)).copied().unwrap_or(0),
        _ => 0,
    };
    let ink = |(index, &own): (usize, &u8)| {
        let (x, y) = (index % width, index / width);
        let row = [at(x.wrapping_sub(1), y), at(x + 1, y)];
        let column = [at(x, y.wrapping_sub(1)), at(x, y + 1)];
        let peaks = |[before, after]: [u8; 2]| {
            own > before && own >= after && own.saturating_add(before.max(after)) >= HALF / 4 * 3
        };
        // The crown of a curve peaks too, but has nothing beyond it.
        let runs = |ends: [u8; 2]| ends.iter().all(|&end| end >= HALF / 4) || peaks(ends);
        own >= HALF || (peaks(row) && runs(column)) || (peaks(column) && runs(row))
    };
    coverage.iter().enumerate().map(ink).collect()
}

#[cfg(test)]
mod tests {
    use super::threshold;

    fn inked(coverage: &[u8]) -> Vec<usize> {
        (0..).zip(threshold(coverage, 3)).filter(|&(_, ink)| ink).map(|(index, _)| index).collect()
    }

    #[test]
    fn a_stroke_or_dot_between_pixels_survives_but_a_curve_grows_no_spur() {
        assert_eq!(inked(&[0, 90, 80, 0, 90, 80, 0, 90, 80]), [1, 4]);
        assert_eq!(inked(&[0, 0, 0, 0, 60, 60, 0, 60, 60]), [4]);
        assert_eq!(inked(&[60, 70, 60, 255, 255, 255]), [3, 4, 5]);
    }
}
