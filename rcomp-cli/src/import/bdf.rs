//! Bitmap fonts in Adobe's Glyph Bitmap Distribution Format.

use std::collections::HashSet;

use bblit_bitmap::Rect;

use super::lines::{Line, lines};
use crate::font::{Font, Glyph, Options};
use crate::{Problem, Result, source};

/// Reads a `.bdf` file: every glyph that has a code, or those of `options.chars`.
///
/// # Errors
/// If a line is malformed, the file is cut short, or `options` asks for a size or a character that it lacks.
pub fn read(bytes: &[u8], options: &Options) -> Result<Font> {
    options.refuse_size("a BDF font")?;
    let text = source::lossy_text(bytes);
    let mut lines = lines(&text).filter(|line| !line.text.starts_with("COMMENT"));
    if !lines.next().is_some_and(|line| line.text.starts_with("STARTFONT")) {
        return Err(
            Problem::new("the font does not start with `STARTFONT`").help("export it again as BDF")
        );
    }

    let mut font = Font::default();
    let (mut ascent, mut descent, mut shared_advance) = (None, None, None);
    let (mut extent, mut registry, mut encoding) = (Rect::default(), "", "");
    loop {
        let (keyword, value) = next(&mut lines)?.split_word();
        match keyword {
            "FONTBOUNDINGBOX" => extent = bounding_box(value)?,
            "FONT_ASCENT" => ascent = Some(pixels(value)?),
            "FONT_DESCENT" => descent = Some(pixels(value)?),
            "DWIDTH" => shared_advance = Some(pixels(value)?),
            "CHARSET_REGISTRY" => registry = value.text.trim_matches('"'),
            "CHARSET_ENCODING" => encoding = value.text.trim_matches('"'),
            "STARTCHAR" => font.glyphs.extend(glyph(&mut lines, shared_advance)?),
            "ENCODING" | "BITMAP" => return Err(value.problem("this glyph has no `STARTCHAR`")),
            "ENDFONT" => break,
            _ => {}
        }
    }
    font.ascent = ascent.unwrap_or(-extent.y);
    font.descent = descent.unwrap_or(extent.y + extent.h);

    if !has_unicode_codes(registry, encoding) && font.glyphs.iter().any(|g| !g.character.is_ascii())
    {
        font.glyphs.retain(|glyph| glyph.character.is_ascii());
        font.notes.push(format!(
            "only its ASCII glyphs are used, since its codes are {registry}-{encoding} and not Unicode"
        ));
    }
    let present: HashSet<_> = font.glyphs.iter().map(|glyph| glyph.character).collect();
    if let Some(chosen) = options.choose(|character| present.contains(&character))? {
        font.glyphs.retain(|glyph| chosen.contains(&glyph.character));
    }
    Ok(font)
}

fn has_unicode_codes(registry: &str, encoding: &str) -> bool {
    match registry.to_ascii_uppercase().as_str() {
        "" | "ISO10646" | "UNICODE" | "FONTSPECIFIC" => true,
        "ISO8859" => encoding == "1",
        _ => false,
    }
}

/// The rest of one glyph's record. A glyph with no code cannot be asked for, and is left out.
fn glyph<'a>(
    lines: &mut impl Iterator<Item = Line<'a>>,
    mut advance: Option<i32>,
) -> Result<Option<Glyph>> {
    let (mut code, mut bounds) = (None, None);
    let bitmap = loop {
        let line = next(lines)?;
        match line.split_word() {
            ("ENCODING", value) => code = Some(value.numbers::<i32, 1>("a character code")?[0]),
            ("DWIDTH", value) => advance = Some(pixels(value)?),
            ("BBX", value) => bounds = Some(bounding_box(value)?),
            ("BITMAP", _) => break line,
            ("STARTCHAR" | "ENDCHAR", _) => {
                return Err(line.problem("expected `BITMAP` before this"));
            }
            _ => {}
        }
    };
    let (Some(code), Some(bounds)) = (code, bounds) else {
        return Err(bitmap.problem("expected `ENCODING` and `BBX` before this"));
    };

    let mut ink = Vec::new();
    let mut line = next(lines)?;
    while line.text != "ENDCHAR" {
        ink.extend(row(line, bounds.w as usize)?);
        line = next(lines)?;
    }
    if ink.len() != (bounds.w * bounds.h) as usize {
        return Err(
            line.problem(format!("expected {} rows in this glyph, as its `BBX` says", bounds.h))
        );
    }
    let advance = advance.unwrap_or(bounds.x + bounds.w);
    let character = u32::try_from(code).ok().and_then(char::from_u32);
    Ok(character.map(|character| Glyph { character, advance, bounds, ink }))
}

fn row(line: Line<'_>, width: usize) -> Result<impl Iterator<Item = bool>> {
    let digits: Option<Vec<_>> = line.text.chars().map(|digit| digit.to_digit(16)).collect();
    let digits = digits.filter(|digits| digits.len() * 4 >= width);
    let digits =
        digits.ok_or_else(|| line.problem(format!("expected a row of {width} bits in hex")))?;
    Ok((0..width).map(move |x| digits[x / 4] & 8 >> (x % 4) != 0))
}

/// BDF gives a box's bottom left corner, with y pointing up.
fn bounding_box(line: Line) -> Result<Rect> {
    let [w, h, x, y] = line.numbers::<i16, 4>("a width, a height and two offsets")?.map(i32::from);
    if w < 0 || h < 0 {
        return Err(line.problem("a size cannot be negative"));
    }
    Ok(Rect::new(x, -y - h, w, h))
}

fn pixels(line: Line) -> Result<i32> {
    line.numbers::<i16, 1>("a whole number of pixels").map(|[count]| count.into())
}

fn next<'a>(lines: &mut impl Iterator<Item = Line<'a>>) -> Result<Line<'a>> {
    lines.next().ok_or_else(|| {
        Problem::new("the font ends before `ENDFONT`")
            .help("it was cut short; copy or export it again")
    })
}
