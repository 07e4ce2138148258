use core::ops::Range;

use crate::notes::Call;
use crate::{Canvas, Point};

/// A line as one pixel for each step along its longer, major axis.
///
/// Step `i` lies `(i * rise + run / 2) / run` along the minor axis. Both lengths are under 2^32,
/// so that never overflows.
#[derive(Clone, Copy)]
pub(super) struct Line {
    /// Whether the major axis is y.
    steep: bool,
    /// The end with the lower major coordinate, so that both directions give the same pixels.
    major: i64,
    minor: i64,
    run: u64,
    rise: u64,
    /// Whether the minor coordinate falls along the line.
    falls: bool,
}

impl Line {
    #[inline]
    pub fn new(a: (i64, i64), b: (i64, i64)) -> Self {
        let steep = a.1.abs_diff(b.1) > a.0.abs_diff(b.0);
        let (a, b) = if steep { ((a.1, a.0), (b.1, b.0)) } else { (a, b) };
        let (start, end) = if a.0 <= b.0 { (a, b) } else { (b, a) };
        let (run, rise) = (end.0.abs_diff(start.0), end.1.abs_diff(start.1));
        Self { steep, major: start.0, minor: start.1, run, rise, falls: end.1 < start.1 }
    }

    /// The columns that the line covers on row `y`.
    pub fn columns_on(&self, y: i64) -> Range<i64> {
        if !self.steep {
            let steps = self.steps_within(y..y + 1);
            return self.major + steps.start..self.major + steps.end;
        }
        match u64::try_from(y - self.major) {
            Ok(step) if step <= self.run => self.minor_at(step).0..self.minor_at(step).0 + 1,
            _ => 0..0,
        }
    }

    /// The minor coordinate at `step`, and the remainder of its division.
    #[inline]
    fn minor_at(&self, step: u64) -> (i64, u64) {
        if step == 0 {
            return (self.minor, self.run / 2);
        }
        let scaled = step * self.rise + self.run / 2;
        let risen = (scaled / self.run) as i64;
        (if self.falls { self.minor - risen } else { self.minor + risen }, scaled % self.run)
    }

    /// The steps whose minor coordinate is in `range`.
    #[inline]
    fn steps_within(&self, range: Range<i64>) -> Range<i64> {
        let (low, high) = (range.start - self.minor, range.end - self.minor);
        let (low, high) = if self.falls { (1 - high, 1 - low) } else { (low, high) };
        self.first_step_risen(low)..self.first_step_risen(high)
    }

    #[inline]
    fn first_step_risen(&self, risen: i64) -> i64 {
        if risen <= 0 {
            0
        } else if risen as u64 > self.rise {
            self.run as i64 + 1
        } else {
            (risen as u64 * self.run - self.run / 2).div_ceil(self.rise) as i64
        }
    }
}

impl Canvas<'_> {
    /// Draws a line, with both of its ends. It covers the same pixels from either end.
    #[inline]
    #[doc(alias = "DrawLine")]
    pub fn line(&mut self, from: impl Into<Point>, to: impl Into<Point>, color: u8) {
        self.draw_line(self.locate(from.into()), self.locate(to.into()), color);
    }

    fn draw_line(&mut self, from: (i64, i64), to: (i64, i64), color: u8) {
        if self.is_noting() {
            return self.note_shape(Call::Line, &[from, to], &[color.into()]);
        }
        let line = Line::new(from, to);
        let (across, down) = ((i64::from(self.size.w), 1), (i64::from(self.size.h), self.stride));
        let ((majors, major_stride), (minors, minor_stride)) =
            if line.steep { (down, across) } else { (across, down) };
        let steps = line.steps_within(0..minors);
        let steps = steps.start.max(-line.major)..steps.end.min(majors - line.major);
        if steps.is_empty() {
            return;
        }
        let (minor, mut remainder) = line.minor_at(steps.start as u64);
        let mut at =
            (line.major + steps.start) as usize * major_stride + minor as usize * minor_stride;
        let sideways = if line.falls { minor_stride.wrapping_neg() } else { minor_stride };
        let diagonal = major_stride.wrapping_add(sideways);
        let gap = line.run - line.rise;
        for _ in steps {
            self.pixels[at] = color;
            let rises = remainder >= gap;
            remainder = core::hint::select_unpredictable(
                rises,
                remainder.wrapping_sub(gap),
                remainder + line.rise,
            );
            at = at.wrapping_add(core::hint::select_unpredictable(rises, diagonal, major_stride));
        }
    }
}
