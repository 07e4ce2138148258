//! Breaks text into lines. Text is formatted again for each pass, so it is never stored.

use core::fmt::{self, Display, Write};
use core::ops::ControlFlow;

use super::TextStyle;
use crate::Size;

/// One line, as positions counted in characters.
#[derive(Clone, Copy, Default)]
pub(super) struct Line {
    pub start: usize,
    pub end: usize,
    pub width: i64,
}

impl Line {
    fn empty_at(start: usize) -> Self {
        Self { start, end: start, width: 0 }
    }

    /// The line without the spaces at its end. `before_space` is what it was before its last spaces.
    fn trimmed(self, last: Option<char>, before_space: Option<Self>) -> Self {
        if last == Some(' ') { before_space.unwrap_or(Self::empty_at(self.start)) } else { self }
    }
}

/// Calls `visit` with each character of `text` and its position, until it breaks. Carriage
/// returns are left out, so that CRLF is one line break.
pub(super) fn each_char(
    text: &dyn Display,
    visit: impl FnMut(usize, char) -> ControlFlow<()>,
) -> ControlFlow<()> {
    struct Visitor<F>(F, usize);

    impl<F: FnMut(usize, char) -> ControlFlow<()>> Write for Visitor<F> {
        fn write_str(&mut self, piece: &str) -> fmt::Result {
            for code in piece.chars().filter(|&code| code != '\r') {
                self.0(self.1, code).continue_value().ok_or(fmt::Error)?;
                self.1 += 1;
            }
            Ok(())
        }
    }

    match write!(Visitor(visit, 0), "{text}") {
        Ok(()) => ControlFlow::Continue(()),
        Err(_) => ControlFlow::Break(()),
    }
}

impl TextStyle<'_> {
    /// The size of `text` as [`Canvas::text`](crate::Canvas::text) lays it out, without the shadow.
    /// Spaces at the end of a line do not count.
    pub fn measure(&self, text: impl Display) -> Size {
        let (mut width, mut lines) = (0, 0);
        let _ = self.each_line(&text, 0, &mut |line| {
            (width, lines) = (line.width.max(width), lines + 1);
            ControlFlow::Continue(())
        });
        let height = (lines - 1).max(0) * self.line_pitch() + i64::from(self.font.line_height());
        let saturate = |length: i64| i32::try_from(length).unwrap_or(i32::MAX);
        Size::new(saturate(width), saturate(height))
    }

    /// Calls `visit` with each line after the first `skipped`, until it breaks.
    pub(super) fn each_line(
        &self,
        text: &dyn Display,
        mut skipped: i64,
        visit: &mut dyn FnMut(Line) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let mut finish = |line, skipped: &mut i64| {
            *skipped -= 1;
            if *skipped >= 0 { ControlFlow::Continue(()) } else { visit(line) }
        };
        let mut line = Line::default();
        // The line up to its last space, and the word since: the two halves of a wrap.
        let (mut before_space, mut word) = (None, Line::default());
        let mut previous = None;
        each_char(text, |at, code| {
            if code == '\n' {
                finish(line.trimmed(previous, before_space), &mut skipped)?;
                (line, before_space, previous) = (Line::empty_at(at + 1), None, None);
                return ControlFlow::Continue(());
            }
            // Every band lays out the text above it, so this saves most of a frame's measuring.
            if skipped > 0 && self.wrap.is_none() {
                return ControlFlow::Continue(());
            }
            let advance = i64::from(self.font.shape(code).advance);
            let step = self.gap(previous, code) + advance;
            let overflows = |line: &Line| {
                line.end > line.start && self.wrap.is_some_and(|w| line.width + step > w.into())
            };
            if code == ' ' {
                if previous.is_some_and(|previous| previous != ' ') {
                    before_space = Some(line);
                }
                word = Line::empty_at(at + 1);
            } else {
                if let Some(first_half) = before_space.take_if(|_| overflows(&line)) {
                    finish(first_half, &mut skipped)?;
                    line = word;
                }
                if overflows(&line) {
                    finish(line.trimmed(previous, None), &mut skipped)?;
                    line = Line::empty_at(at);
                }
            }
            for part in [&mut line, &mut word].into_iter().filter(|part| part.start <= at) {
                part.width += if part.end > part.start { step } else { advance };
                part.end = at + 1;
            }
            previous = Some(code);
            ControlFlow::Continue(())
        })?;
        finish(line.trimmed(previous, before_space), &mut skipped)
    }
}
