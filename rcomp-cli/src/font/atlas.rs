//! Packs a font's glyphs into one bitmap.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use bblit_bitmap::{Bitmap, BitmapRef, Glyph as Record, Point, Rect, Size};
use bblit_pack::SheetId;
use bblit_pack::font::FontData;

use super::{Font, Glyph};
use crate::source::Image;
use crate::{Problem, Result};

/// The index of each pixel of each of a font's glyphs in turn.
#[derive(Debug, Default)]
pub struct Inks {
    /// Row by row within a glyph.
    pub indices: Vec<u8>,
    /// The index that is no ink.
    pub key: u8,
}

/// A glyph cut down to its ink.
struct Trimmed {
    advance: i32,
    bounds: Rect,
    pixels: Vec<u8>,
}

impl Trimmed {
    fn new(glyph: &Glyph, pixels: &[u8], key: u8) -> Result<Self> {
        let whole =
            BitmapRef::new(pixels, glyph.bounds.size()).map_err(Problem::new)?.with_key(key);
        let inked = whole.opaque_bounds();
        let pixels: Vec<_> = whole.crop(inked).rows().flatten().copied().collect();
        let bounds =
            if pixels.is_empty() { Rect::ZERO } else { inked.translated(glyph.bounds.top_left()) };
        Ok(Self { advance: glyph.advance, bounds, pixels })
    }

    fn picture(&self) -> Picture<'_> {
        (Reverse(self.bounds.h), self.bounds.w, &self.pixels)
    }
}

/// A height, a width and pixels, which sort tallest first.
type Picture<'a> = (Reverse<i32>, i32, &'a [u8]);

/// The font as the pack stores it. Equal glyphs share their pixels.
///
/// # Errors
/// If it has no ink at all, or is too large for an image.
pub fn encode(font: &Font) -> Result<Vec<u8>> {
    let indices = font.glyphs.iter().flat_map(|glyph| &glyph.ink).map(|&ink| u8::from(ink));
    encode_with(font, &Inks { indices: indices.collect(), key: 0 }, None)
}

/// As [`encode`], for a font whose `inks` index the palette of the image `colors`.
pub fn encode_colored(font: &Font, inks: &Inks, colors: SheetId) -> Result<Vec<u8>> {
    encode_with(font, inks, Some(colors))
}

fn encode_with(font: &Font, inks: &Inks, colors: Option<SheetId>) -> Result<Vec<u8>> {
    let (mut glyphs, mut rest) = (BTreeMap::new(), &inks.indices[..]);
    for glyph in &font.glyphs {
        let pixels;
        (pixels, rest) = rest.split_at(glyph.ink.len());
        glyphs.entry(glyph.character).or_insert(Trimmed::new(glyph, pixels, inks.key)?);
    }
    if glyphs.values().all(|glyph| glyph.pixels.is_empty()) {
        return Err(Problem::new("the font has no glyph with any ink")
            .help("check `chars` and `size`; glyphs that are colour pictures cannot be used"));
    }
    let ascent = glyphs.values().map(|glyph| -glyph.bounds.y).fold(font.ascent, i32::max);
    let descent = glyphs.values().map(|glyph| glyph.bounds.bottom()).fold(font.descent, i32::max);
    // Drawing lets a glyph reach one line's height above and below its line.
    let overhang = || (ascent - font.ascent).max(descent - font.descent);
    let (ascent, descent) = match font.keeps_line && overhang() <= font.ascent + font.descent {
        true => (font.ascent, font.descent),
        false => (ascent, descent),
    };
    let line_height = short(ascent.saturating_add(descent))? as u16;

    let (atlas, places) = shelve(glyphs.values().map(Trimmed::picture).collect())?;
    let mut records = Vec::new();
    for (&code, glyph) in &glyphs {
        let source = Rect::at(places[&glyph.picture()], glyph.bounds.size());
        let offset = Point::new(short(glyph.bounds.x)?, short(ascent + glyph.bounds.y)?);
        records.push(Record { code, source, offset, advance: short(glyph.advance)? }.to_bytes());
    }
    let mut kerning = font.kerning.clone();
    kerning.sort_unstable();
    let kerning: Vec<_> = kerning.iter().map(|pair| pair.to_bytes()).collect();
    let atlas = atlas.view().with_key(inks.key);
    Ok(FontData { line_height, glyphs: &records, kerning: &kerning, atlas, colors }.encode())
}

/// Lays the pictures out in rows of like height, and says where each went.
fn shelve(mut pictures: Vec<Picture<'_>>) -> Result<(Bitmap, HashMap<Picture<'_>, Point>)> {
    pictures.sort_unstable();
    pictures.dedup();
    let area: usize = pictures.iter().map(|(_, _, pixels)| pixels.len()).sum();
    let width = pictures.iter().map(|&(_, w, _)| w).fold(2 * area.isqrt() as i32, i32::max);

    let mut places = HashMap::new();
    let (mut pen, mut height) = (Point::ZERO, 0);
    for &picture @ (Reverse(h), w, _) in &pictures {
        if pen.x + w > width {
            pen = Point::new(0, height);
        }
        places.insert(picture, pen);
        (pen.x, height) = (pen.x + w, height.max(pen.y + h));
    }

    let size = Image::check_size(width as u64, height as u64, 1).map_err(|problem| {
        problem.help("the glyphs share one image; lower `size`, or give fewer `chars`")
    })?;
    let mut atlas = Bitmap::new(size).map_err(Problem::new)?;
    for (&(Reverse(h), w, pixels), &at) in &places {
        let picture = BitmapRef::new(pixels, Size::new(w, h)).map_err(Problem::new)?;
        atlas.canvas().blit(picture, at, bblit_bitmap::Style::default());
    }
    Ok((atlas, places))
}

fn short(pixels: i32) -> Result<i32> {
    i16::try_from(pixels).map(i32::from).map_err(|_| {
        Problem::new(format!("the font has a measure of {pixels} pixels, over the limit of 32,767"))
            .help("lower `size`; if it has none, the file is damaged")
    })
}
