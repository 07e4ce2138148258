use super::Font;
use crate::{Paint, Point};

/// Which part of each line lies at the x that text is drawn at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Align {
    /// Its start.
    #[default]
    Left,
    /// Its middle.
    Center,
    /// Its end.
    Right,
}

/// How text is laid out and drawn. A colour alone converts to one, in the built-in font.
#[derive(Clone, Copy, Debug, Default)]
pub struct TextStyle<'a> {
    /// The font.
    pub font: Font<'a>,
    /// The ink: a silhouette for one colour, or a copy for the font's own colours.
    pub paint: Paint<'a>,
    /// The colour and offset of a copy drawn beneath.
    pub shadow: Option<(u8, Point)>,
    /// How lines are placed.
    pub align: Align,
    /// The width at which lines break: between words if they can, else inside one.
    pub wrap: Option<i32>,
    /// Pixels added between characters; it may be negative.
    pub letter_spacing: i16,
    /// Pixels added between lines; it may be negative.
    pub line_spacing: i16,
}

impl<'a> TextStyle<'a> {
    /// The built-in font in `color`.
    pub const fn new(color: u8) -> Self {
        Self::of(Font::BUILT_IN).color(color)
    }

    /// `font` in its own colours.
    pub const fn of(font: Font<'a>) -> Self {
        Self {
            font,
            paint: Paint::Copy,
            shadow: None,
            align: Align::Left,
            wrap: None,
            letter_spacing: 0,
            line_spacing: 0,
        }
    }

    /// The same style in `font`.
    pub const fn font(self, font: Font<'a>) -> Self {
        Self { font, ..self }
    }

    /// The same style in one `color`.
    pub const fn color(self, color: u8) -> Self {
        self.painted(Paint::Silhouette(color))
    }

    /// The same style with `paint`.
    pub const fn painted(self, paint: Paint<'a>) -> Self {
        Self { paint, ..self }
    }

    /// The same style with a shadow of `color`, one pixel down and right.
    pub const fn shadow(self, color: u8) -> Self {
        Self { shadow: Some((color, Point::new(1, 1))), ..self }
    }

    /// The same style, aligned.
    pub const fn align(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// The same style, centred.
    pub const fn centered(self) -> Self {
        self.align(Align::Center)
    }

    /// The same style, with lines of at most `width` pixels.
    pub const fn wrap(self, width: i32) -> Self {
        Self { wrap: Some(width), ..self }
    }

    /// The same style, with pixels added between `letters` and between `lines`.
    pub const fn spacing(self, letters: i16, lines: i16) -> Self {
        Self { letter_spacing: letters, line_spacing: lines, ..self }
    }

    /// The distance from the top of one line to the top of the next.
    pub(super) fn line_pitch(&self) -> i64 {
        (self.font.line_height() + i32::from(self.line_spacing)).max(1).into()
    }

    /// The space between `previous` and `code`, beyond the first one's advance.
    pub(super) fn gap(&self, previous: Option<char>, code: char) -> i64 {
        previous.map_or(0, |left| {
            i64::from(self.font.kern(left, code)) + i64::from(self.letter_spacing)
        })
    }
}

impl From<u8> for TextStyle<'_> {
    fn from(color: u8) -> Self {
        Self::new(color)
    }
}

impl<'a> From<Font<'a>> for TextStyle<'a> {
    fn from(font: Font<'a>) -> Self {
        Self::of(font)
    }
}
