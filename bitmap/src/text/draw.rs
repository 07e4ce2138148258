use core::fmt::Display;
use core::ops::ControlFlow;

use super::font::Shape;
use super::layout::{Line, each_char};
use super::{Align, TextStyle};
use crate::{BitmapRef, Canvas, Paint, Point, Rect};

/// The lines that are laid out, on the stack, between one drawing pass and the next.
const BATCH: usize = 16;

impl Canvas<'_> {
    /// Draws `text` with the top of its first line `at` a point. `\n` starts a new line.
    ///
    /// It takes a `&str`, a number or `format_args!`, and never allocates.
    ///
    /// ```
    /// # use bblit_bitmap::{Bitmap, TextStyle};
    /// # let (mut screen, score, white, black) = (Bitmap::new((320, 240))?, 120, 1, 0);
    /// # let mut canvas = screen.canvas();
    /// canvas.text(format_args!("Score {score:05}"), (4, 4), white);
    /// canvas.text("GAME OVER", (160, 100), TextStyle::new(white).shadow(black).centered());
    /// # Ok::<(), bblit_bitmap::Error>(())
    /// ```
    #[doc(alias = "DrawString", alias = "DrawStringShadow")]
    pub fn text<'s>(
        &mut self,
        text: impl Display,
        at: impl Into<Point>,
        style: impl Into<TextStyle<'s>>,
    ) {
        let (at, style) = (at.into(), style.into());
        if let Some((color, offset)) = style.shadow {
            self.translated(offset).draw_lines(&text, at, &style.color(color));
        }
        self.draw_lines(&text, at, &style.painted(style.font.paint(style.paint)));
    }

    fn draw_lines(&mut self, text: &dyn Display, at: Point, style: &TextStyle<'_>) {
        let (x, top) = self.locate(at);
        let (pitch, height) = (style.line_pitch(), i64::from(style.font.line_height()));
        // A glyph may reach a line's height beyond its line.
        let mut first = (-top - 2 * height).max(0) / pitch;
        let end = (i64::from(self.size.h) + height - top + pitch - 1) / pitch;
        while first < end {
            let mut lines = [Line::default(); BATCH];
            let (mut count, wanted) = (0, (end - first).min(BATCH as i64) as usize);
            let _ = style.each_line(text, first, |line| {
                lines[count] = line;
                count += 1;
                if count < wanted { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
            if count > 0 {
                self.draw_batch(text, &lines[..count], (x, top + first * pitch), style);
            }
            if count < wanted {
                return;
            }
            first += count as i64;
        }
    }

    fn draw_batch(
        &mut self,
        text: &dyn Display,
        mut lines: &[Line],
        (x, mut y): (i64, i64),
        style: &TextStyle<'_>,
    ) {
        let (mut pen, mut previous) = (0, None);
        let _ = each_char(text, |at, code| {
            while lines.first().is_some_and(|line| at >= line.end) {
                (lines, y) = (&lines[1..], y + style.line_pitch());
            }
            let Some(line) = lines.first() else { return ControlFlow::Break(()) };
            if at == line.start {
                previous = None;
                pen = match style.align {
                    Align::Left => x,
                    Align::Center => x - line.width / 2,
                    Align::Right => x - line.width,
                };
            }
            if at >= line.start {
                let shape = style.font.shape(code);
                pen += style.gap(previous.replace(code), code);
                self.draw_glyph(shape, pen, y, style);
                pen += i64::from(shape.advance);
            }
            ControlFlow::Continue(())
        });
    }

    fn draw_glyph(&mut self, shape: Shape<'_>, x: i64, y: i64, style: &TextStyle<'_>) {
        let height = style.font.line_height();
        let Some(bitmap) = shape.bitmap else {
            return self.draw_stand_in(
                x,
                y,
                (shape.advance - 1).max(3),
                (height * 3 / 4).max(3),
                style,
            );
        };
        // Cutting off what reaches further keeps the picture the same in bands.
        let reach = Rect::new(0, -height - shape.offset.y, bitmap.size().w, 3 * height);
        let (x, y) = (x + i64::from(shape.offset.x), y + i64::from(shape.offset.y.max(-height)));
        self.blit_located(&bitmap.crop(reach).into(), (x, y), style.paint.into());
    }

    /// Draws a box for a missing glyph, in the ink of the font's first opaque pixel.
    fn draw_stand_in(&mut self, x: i64, y: i64, w: i32, h: i32, style: &TextStyle<'_>) {
        let atlas = style.font.atlas;
        let ink = match style.paint {
            Paint::Silhouette(_) | Paint::Shade(_) => None,
            _ => atlas.rows().flatten().copied().find(|&pixel| Some(pixel) != atlas.key()),
        };
        let ink = [ink.unwrap_or(1)];
        let dot =
            BitmapRef { pixels: &ink, stride: 1, size: (1, 1).into(), ..BitmapRef::default() };
        let dot = dot.with_version(ink[0].into());
        let Some(clipped) = self.clip(x, y, (w, h).into()) else { return };
        let corner = self.visible().top_left() + clipped.area.top_left() - clipped.part.top_left();
        for side in Rect::at(corner, (w, h).into()).sides() {
            self.blit_scaled(dot, side, style.paint);
        }
    }
}
