//! Putting glyphs on a canvas, or taking notes of them.

use core::ops::Range;

use super::TextStyle;
use super::font::Shape;
use crate::notes::Call;
use crate::{Canvas, Digest, Paint, Point, Rect, Size};

/// The most glyphs in one note, so that a change to one letter does not redraw a long line.
const LONGEST_WORD: u8 = 8;

/// Puts characters one after another. Its coordinates count from the canvas's first visible pixel.
pub(super) struct Pen<'a, 'c> {
    pub style: &'a TextStyle<'a>,
    canvas: &'a mut Canvas<'c>,
    paint: Paint<'a>,
    x: i64,
    /// The top of the line.
    y: i64,
    previous: Option<char>,
    /// The digest of the font and the paint, if the canvas takes notes.
    ink: Option<Digest>,
    word: Word,
}

/// Glyphs that share a note, which costs far more than a glyph does.
struct Word {
    glyphs: u8,
    digest: Digest,
    low: Point,
    high: Point,
}

impl Word {
    const EMPTY: Self = Self {
        glyphs: 0,
        digest: Digest::EMPTY,
        low: Point::new(i32::MAX, i32::MAX),
        high: Point::new(i32::MIN, i32::MIN),
    };
}

impl<'a, 'c> Pen<'a, 'c> {
    pub fn new(canvas: &'a mut Canvas<'c>, style: &'a TextStyle<'a>, paint: Paint<'a>) -> Self {
        let ink = canvas.is_noting().then(|| {
            let digest = Call::Text.digest().word(style.font.line_height.into());
            canvas.with_cell(digest, &style.font.atlas.into()).style(&paint.into())
        });
        Self { style, canvas, paint, x: 0, y: 0, previous: None, ink, word: Word::EMPTY }
    }

    pub fn sees_nothing(&self) -> bool {
        self.canvas.size.is_empty()
    }

    /// Where the top of a line must be for it to show. A glyph may reach a line's height beyond it.
    pub fn visible_line_tops(&self) -> Range<i64> {
        let height = self.style.font.line_height();
        (-2 * height).into()..(self.canvas.size.h + height).into()
    }

    pub fn start_line(&mut self, x: i64, y: i64) {
        self.end_word();
        (self.x, self.y, self.previous) = (x, y, None);
    }

    #[inline(never)]
    pub fn put(&mut self, code: char) {
        let shape = self.style.font.shape(code);
        let x = self.x + self.style.gap(self.previous.replace(code), code);
        self.x = x + i64::from(shape.advance);
        if code == ' ' {
            self.end_word();
        }

        let size = shape.source.map_or_else(|| self.stand_in_size(&shape), Rect::size);
        let Some(at) = self.visible_corner(x, &shape, size) else { return };
        match (self.ink, shape.source) {
            (Some(_), _) => self.note(Rect::at(at, size), &shape),
            (None, Some(source)) => self.draw_glyph(source, at, shape.offset.y),
            (None, None) => self.draw_stand_in(Rect::at(at, size)),
        }
    }

    /// The top left of a glyph of `size` when the pen is at `x`, if any of the glyph shows.
    #[inline(always)]
    fn visible_corner(&self, x: i64, shape: &Shape, size: Size) -> Option<Point> {
        let along = |pen: i64, offset: i32, length: i32, visible: i32| {
            let start = i32::try_from(pen).ok()?.checked_add(offset)?;
            (length > 0 && start < visible && start > -length).then_some(start)
        };
        let x = along(x, shape.offset.x, size.w, self.canvas.size.w)?;
        Some(Point::new(x, along(self.y, shape.offset.y, size.h, self.canvas.size.h)?))
    }

    /// `drop` is how far the glyph's top is below the line's.
    fn draw_glyph(&mut self, source: Rect, mut at: Point, drop: i32) {
        let (atlas, height) = (self.style.font.atlas, self.style.font.line_height());
        let is_inside = source.x
            | source.y
            | (atlas.size.w - source.x - source.w)
            | (atlas.size.h - source.y - source.h)
            >= 0;
        let mut bitmap = if is_inside { atlas.part(source) } else { atlas.crop(source) };
        if drop < -height || drop + source.h > 2 * height {
            // Cutting off what reaches further keeps the picture the same in bands.
            bitmap = bitmap.crop((0, -height - drop, source.w, 3 * height));
            at.y += (-height - drop).max(0);
        }
        self.canvas.blit_located(&bitmap.into(), (at.x.into(), at.y.into()), self.paint.into());
    }

    fn stand_in_size(&self, shape: &Shape) -> Size {
        Size::new((shape.advance - 1).max(3), (self.style.font.line_height() * 3 / 4).max(3))
    }

    /// Draws a box for a missing glyph, in the ink of the font's first opaque pixel.
    #[cold]
    fn draw_stand_in(&mut self, outline: Rect) {
        let atlas = self.style.font.atlas;
        let color = || {
            atlas.rows().flatten().copied().find(|&pixel| Some(pixel) != atlas.key()).unwrap_or(1)
        };
        let paint = match self.paint {
            Paint::Copy => Paint::Silhouette(color()),
            Paint::Recolor(map) => Paint::Silhouette(map[color()]),
            paint => paint,
        };
        for side in outline.sides() {
            if let Some(clipped) = self.canvas.clip(side.x.into(), side.y.into(), side.size()) {
                self.canvas.cover_area(clipped.area, paint.into());
            }
        }
    }

    fn note(&mut self, area: Rect, shape: &Shape) {
        let (word, on_screen) = (&mut self.word, self.canvas.on_screen(area.top_left()));
        let source = shape.source.map_or(Point::new(i16::MIN.into(), 0), Rect::top_left);
        let digest =
            word.digest.pair(source.x, source.y).pair(area.w, area.h).word(shape.offset.y as u32);
        word.digest = digest.word(on_screen.x as u32).word(on_screen.y as u32);
        word.low = Point::new(word.low.x.min(area.x), word.low.y.min(area.y));
        word.high = Point::new(word.high.x.max(area.x + area.w), word.high.y.max(area.y + area.h));
        word.glyphs += 1;
        if word.glyphs == LONGEST_WORD {
            self.end_word();
        }
    }

    /// Hands the glyphs that have been noted to the canvas.
    pub fn end_word(&mut self) {
        if let Some(ink) = self.ink.filter(|_| self.word.glyphs > 0) {
            let Word { digest, low, high, .. } = core::mem::replace(&mut self.word, Word::EMPTY);
            let area = Rect::new(low.x, low.y, high.x - low.x, high.y - low.y);
            self.canvas.note_text(area, ink.word(digest.value()));
        }
    }
}
