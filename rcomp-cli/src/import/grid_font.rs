//! Fonts drawn as an image, one glyph to a cell.

use std::collections::BTreeMap;

use bblit_bitmap::{Rect, Rgb, Size};

use crate::font::{Font, Glyph, Options, spell_out};
use crate::source::{CLEAR, HALF_OPAQUE, Image, Pixels, Rgba};
use crate::{Problem, Result};

/// Makes a font of `cells`, which has one glyph in each frame.
///
/// The cells are `options.chars` in order. Without that they count from code 0, or from the space if the first
/// cell is blank and the 33rd is not.
///
/// # Errors
/// If `options` has a size, or more characters than there are cells.
pub fn read(cells: &Image, options: &Options) -> Result<Font> {
    options.refuse_size("a grid font")?;
    let (w, h) = (cells.size.w, cells.size.h);
    let ink = ink(cells);
    let inks: Vec<_> = ink.chunks((w * h) as usize).collect();
    let is_blank = |cell: usize| inks.get(cell).is_none_or(|ink| !ink.contains(&true));

    let characters: Vec<_> = match &options.chars {
        Some(chars) => spell_out(chars).take(inks.len() + 1).collect(),
        None if is_blank(0) && !is_blank(32) => (' '..).take(inks.len()).collect(),
        None => ('\0'..).take(inks.len()).collect(),
    };
    if characters.len() > inks.len() {
        return Err(Problem::new(format!(
            "`chars` has more characters than the {} cells",
            inks.len()
        ))
        .help("check `cell`, and give one character for each cell, row by row"));
    }

    let bounds = Rect::new(0, -h, w, h);
    let glyph =
        |character, ink: &[bool]| Glyph { character, advance: w, bounds, ink: ink.to_vec() };
    let mut glyphs: Vec<_> = characters.iter().zip(&inks).map(|(&c, ink)| glyph(c, ink)).collect();
    if !characters.contains(&' ') {
        glyphs.push(glyph(' ', &vec![false; (w * h) as usize]));
    }
    let unnamed = (characters.len()..inks.len()).filter(|&cell| !is_blank(cell)).count();
    let note = (unnamed > 0)
        .then(|| format!("{unnamed} glyphs are left out, since `chars` ends before them"));
    Ok(Font { ascent: h, glyphs, notes: note.into_iter().collect(), ..Font::default() })
}

/// Whatever is not background: clear pixels, or else magenta, or else the commonest colour at the
/// cells' edges. Bold ink can fill most of a cell, but leaves a gap around it.
fn ink(cells: &Image) -> Vec<bool> {
    let (pixels, magenta) = (cells.to_rgba(), Pixels::opaque(Rgb::MAGENTA));
    if pixels.iter().any(|pixel| pixel[3] < HALF_OPAQUE) {
        return pixels.iter().map(|pixel| pixel[3] >= HALF_OPAQUE).collect();
    }
    let background =
        if pixels.contains(&magenta) { magenta } else { commonest_at_edges(&pixels, cells.size) };
    pixels.iter().map(|&pixel| pixel != background).collect()
}

fn commonest_at_edges(pixels: &[Rgba], cell: Size) -> Rgba {
    let (w, h) = (cell.w as usize, cell.h as usize);
    let is_edge = |at: usize| [0, w - 1].contains(&(at % w)) || [0, h - 1].contains(&(at / w % h));
    let mut counts = BTreeMap::new();
    for (_, &pixel) in pixels.iter().enumerate().filter(|&(at, _)| is_edge(at)) {
        *counts.entry(pixel).or_insert(0) += 1;
    }
    counts.into_iter().max_by_key(|&(_, count)| count).map_or(CLEAR, |(pixel, _)| pixel)
}
