use super::glyph::code_at;
use super::{Glyph, Kerning, builtin};
use crate::{BitmapRef, ColorMap, Error, Paint, Point, Rect, Size};

/// A view of a bitmap font. It is `Copy`, and everything that it points at may be in flash.
///
/// Glyphs are blitted from an atlas, whose key is their background.
#[derive(Clone, Copy, Debug)]
#[doc(alias = "BFont")]
pub struct Font<'a> {
    pub(super) atlas: BitmapRef<'a>,
    pub(super) glyphs: Glyphs<'a>,
    pub(super) kerning: &'a [[u8; Kerning::BYTES]],
    pub(super) line_height: u16,
    color_map: Option<&'a ColorMap>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Glyphs<'a> {
    Grid { cell: Size, first: char },
    Table(&'a [[u8; Glyph::BYTES]]),
}

/// What is drawn for one character.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    /// Its place in the atlas, which it may overrun. `None` if the font lacks the character.
    pub source: Option<Rect>,
    pub offset: Point,
    pub advance: i32,
}

impl<'a> Font<'a> {
    /// A proportional font of printable ASCII, with 7-pixel capitals on 10-pixel lines.
    pub const BUILT_IN: Font<'static> = builtin::FONT;

    /// A fixed-width font whose `cell`s hold the characters from `first` on, row by row.
    ///
    /// If the atlas has no key, index 0 is the background.
    ///
    /// # Errors
    /// If no whole cell fits in the atlas.
    pub fn grid(atlas: BitmapRef<'a>, cell: impl Into<Size>, first: char) -> Result<Self, Error> {
        let cell = cell.into();
        if atlas.grid_cell(cell, 0).is_none() {
            return Err(Error::Grid { cell, bitmap: atlas.size() });
        }
        Ok(Self { glyphs: Glyphs::Grid { cell, first }, ..Self::new(atlas, &[], cell.h as u16) })
    }

    /// A proportional font, from [`Glyph`] records in ascending order of character.
    ///
    /// If the atlas has no key, index 0 is the background. No record can make drawing fail: a
    /// glyph is clipped to the atlas, and one that is out of order may not be found. A glyph
    /// may reach one line's height above and below its line.
    pub const fn new(
        mut atlas: BitmapRef<'a>,
        glyphs: &'a [[u8; Glyph::BYTES]],
        line_height: u16,
    ) -> Self {
        if atlas.key.is_none() {
            atlas.key = Some(0);
        }
        Self { atlas, glyphs: Glyphs::Table(glyphs), kerning: &[], line_height, color_map: None }
    }

    /// The same font with [`Kerning`] records, in ascending order of left and then right.
    pub const fn with_kerning(self, kerning: &'a [[u8; Kerning::BYTES]]) -> Self {
        Self { kerning, ..self }
    }

    /// The same font, whose own colours reach the screen through `map` if there is one.
    pub const fn with_color_map(self, map: Option<&'a ColorMap>) -> Self {
        Self { color_map: map, ..self }
    }

    /// What to blit its glyphs with when `paint` is asked for.
    pub(super) fn paint(&self, paint: Paint<'a>) -> Paint<'a> {
        match (paint, self.color_map) {
            (Paint::Copy, Some(map)) => Paint::Recolor(map),
            _ => paint,
        }
    }

    /// The distance from the top of one line to the top of the next.
    pub const fn line_height(&self) -> i32 {
        self.line_height as i32
    }

    /// Whether the font has a glyph for `code`. One that it lacks is drawn as an empty box.
    pub fn has(&self, code: char) -> bool {
        self.find(code).is_some()
    }

    #[inline]
    pub(super) fn shape(&self, code: char) -> Shape {
        self.find(code).unwrap_or_else(|| {
            let advance = match self.glyphs {
                Glyphs::Grid { cell, .. } => cell.w,
                Glyphs::Table(_) => (self.line_height() * 3 / 5).max(4),
            };
            // Fonts often leave out the space, and nobody wants a box for it.
            let source = code.is_whitespace().then_some(Rect::ZERO);
            Shape { source, offset: Point::ZERO, advance }
        })
    }

    pub(super) fn kern(&self, left: char, right: char) -> i32 {
        if self.kerning.is_empty() {
            return 0;
        }
        let pair = (u32::from(left), u32::from(right));
        let found = self.kerning.binary_search_by_key(&pair, |k| (code_at(k, 0), code_at(k, 4)));
        found.map_or(0, |index| i32::from(self.kerning[index][8] as i8))
    }

    #[inline]
    fn find(&self, code: char) -> Option<Shape> {
        let code = u32::from(code);
        match self.glyphs {
            Glyphs::Grid { cell, first } => {
                let index = code.checked_sub(first.into())? as usize;
                Some(Shape {
                    source: Some(self.atlas.grid_rect(cell, index)?),
                    offset: Point::ZERO,
                    advance: cell.w,
                })
            }
            Glyphs::Table(records) => {
                // Most fonts open with an unbroken run of ASCII, which needs no search.
                let guess = code.wrapping_sub(code_at(records.first()?, 0)) as usize;
                let record = match records.get(guess) {
                    Some(record) if code_at(record, 0) == code => record,
                    _ => &records[records.binary_search_by_key(&code, |r| code_at(r, 0)).ok()?],
                };
                let Glyph { source, offset, advance, .. } = Glyph::from_bytes(record);
                Some(Shape { source: Some(source), offset, advance })
            }
        }
    }
}

impl Default for Font<'_> {
    fn default() -> Self {
        Font::BUILT_IN
    }
}
