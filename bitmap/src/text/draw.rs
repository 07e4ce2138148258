use core::fmt::Display;
use core::ops::ControlFlow;

use super::layout::{Line, each_char};
use super::pen::Pen;
use super::{Align, TextStyle};
use crate::{Canvas, Paint, Point};

/// The lines that are laid out, on the stack, between one drawing pass and the next.
const BATCH: usize = if cfg!(target_os = "none") { 8 } else { 16 };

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
        if !self.skips_text {
            self.draw_text(&text, at.into(), &style.into());
        }
    }

    fn draw_text(&mut self, text: &dyn Display, at: Point, style: &TextStyle<'_>) {
        let (x, y) = self.locate(at);
        if let Some((color, offset)) = style.shadow {
            let at = (x + i64::from(offset.x), y + i64::from(offset.y));
            Pen::new(self, style, Paint::Silhouette(color)).write(text, at);
        }
        Pen::new(self, style, style.font.paint(style.paint)).write(text, (x, y));
    }
}

impl Pen<'_, '_> {
    fn write(&mut self, text: &dyn Display, (x, top): (i64, i64)) {
        let tops = self.visible_line_tops();
        if top >= tops.end || self.sees_nothing() {
            return;
        }
        match (self.style.align, self.style.wrap) {
            (Align::Left, None) => self.write_unmeasured(text, (x, top)),
            _ => self.write_measured(text, (x, top)),
        }
        self.end_word();
    }

    /// Writes lines that start at `x` and end at `\n`, in one pass.
    fn write_unmeasured(&mut self, text: &dyn Display, (x, mut y): (i64, i64)) {
        let (tops, mut spaces) = (self.visible_line_tops(), 0_usize);
        self.start_line(x, y);
        let _ = each_char(text, |_, code| {
            match code {
                '\n' => {
                    (y, spaces) = (y + self.style.line_pitch(), 0);
                    if y >= tops.end {
                        return ControlFlow::Break(());
                    }
                    self.start_line(x, y);
                }
                _ if y < tops.start => {}
                // Spaces at the end of a line are no part of it.
                ' ' => spaces += 1,
                _ => {
                    (0..core::mem::take(&mut spaces)).for_each(|_| self.put(' '));
                    self.put(code);
                }
            }
            ControlFlow::Continue(())
        });
    }

    /// Writes the visible lines, laying out a batch of them at a time.
    fn write_measured(&mut self, text: &dyn Display, (x, top): (i64, i64)) {
        let (tops, pitch) = (self.visible_line_tops(), self.style.line_pitch());
        let mut first = if top < tops.start { (tops.start - top) / pitch } else { 0 };
        loop {
            let (mut lines, mut count) = ([Line::default(); BATCH], 0);
            let batch_top = top + first * pitch;
            let mut next_top = batch_top;
            let _ = self.style.each_line(text, first, &mut |line| {
                lines[count] = line;
                (count, next_top) = (count + 1, next_top + pitch);
                if count < BATCH && next_top < tops.end {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            });
            if count > 0 {
                self.write_batch(text, &lines[..count], (x, batch_top));
            }
            if count < BATCH || next_top >= tops.end {
                return;
            }
            first += BATCH as i64;
        }
    }

    fn write_batch(&mut self, text: &dyn Display, mut lines: &[Line], (x, mut y): (i64, i64)) {
        let _ = each_char(text, |at, code| {
            while lines.first().is_some_and(|line| at >= line.end) {
                (lines, y) = (&lines[1..], y + self.style.line_pitch());
            }
            let Some(line) = lines.first() else { return ControlFlow::Break(()) };
            if at == line.start {
                let indent = match self.style.align {
                    Align::Left => 0,
                    Align::Center => line.width / 2,
                    Align::Right => line.width,
                };
                self.start_line(x - indent, y);
            }
            if at >= line.start {
                self.put(code);
            }
            ControlFlow::Continue(())
        });
    }
}
