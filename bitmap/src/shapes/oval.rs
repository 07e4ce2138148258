//! Circles, ellipses and rounded rectangles: all are a box with a quarter ellipse in each corner.

use crate::blit::{Insets, STENCIL_SIDE};
use crate::notes::Call;
use crate::{Canvas, Point, Rect, Size};

/// A box whose corners are cut from an ellipse. A pixel is inside when its centre is.
#[derive(Clone, Copy)]
struct Oval {
    x: i64,
    y: i64,
    w: i64,
    h: i64,
    /// The size of the whole ellipse: at most the box's, and under 2^32.
    corner_w: i64,
    corner_h: i64,
}

impl Oval {
    /// The pixels missing from each end of row `y`, which is one of the box's.
    fn inset(&self, y: i64) -> i64 {
        let from_edge = (y - self.y).min(self.y + self.h - 1 - y);
        inset(self.corner_w, self.corner_h, from_edge)
    }
}

/// The pixels missing from each end of a row of a `w` by `h` ellipse, `from_edge` rows into it.
const fn inset(w: i64, h: i64, from_edge: i64) -> i64 {
    // Distances are in half pixels from the ellipse's centre, so that even sizes work.
    let up = h - 1 - 2 * from_edge;
    if up <= 1 {
        return 0;
    }
    let (w, h, up) = (w as u64, h as u64, up as u64);
    let squared = h * h - up * up;
    let across = match (w * w).checked_mul(squared) {
        _ if w == h => squared,
        Some(product) => product / (h * h),
        None => ((w * w) as u128 * squared as u128 / (h * h) as u128) as u64,
    };
    // The narrow root is several times quicker.
    let across = if across >> 16 == 0 { (across as u16).isqrt() as u64 } else { across.isqrt() };
    // A thin ellipse keeps its middle pixels, so that it reaches every side of its box.
    (if across == 0 { w - 1 } else { w - across } / 2) as i64
}

const fn insets(w: i64, h: i64) -> Insets {
    let mut insets = [0; _];
    insets[0] = STENCIL_SIDE as u8;
    let mut y = 0;
    while y < h / 2 {
        insets[1 + y as usize] = inset(w, h, y) as u8;
        y += 1;
    }
    insets
}

/// Every small circle, by its diameter: its square roots take three times as long as its pixels.
static CIRCLES: [Insets; STENCIL_SIDE + 1] = {
    let mut circles = [[0; _]; _];
    let mut side = 0;
    while side <= STENCIL_SIDE {
        circles[side] = insets(side as i64, side as i64);
        side += 1;
    }
    circles
};

impl Canvas<'_> {
    /// Draws the outermost pixels of the circle that [`fill_circle`](Self::fill_circle) fills.
    #[doc(alias = "DrawCircle")]
    pub fn circle(&mut self, center: impl Into<Point>, radius: i32, color: u8) {
        self.outline_oval(self.circle_oval(center.into(), radius), color);
    }

    /// Fills a circle that is `2 * radius + 1` pixels across. A negative radius draws nothing.
    #[doc(alias = "FillCircle")]
    pub fn fill_circle(&mut self, center: impl Into<Point>, radius: i32, color: u8) {
        self.fill_oval(self.circle_oval(center.into(), radius), color);
    }

    /// Draws the outline of the ellipse that touches each side of `bounds`.
    pub fn ellipse(&mut self, bounds: impl Into<Rect>, color: u8) {
        self.outline_oval(self.ellipse_oval(bounds.into()), color);
    }

    /// Fills the ellipse that touches each side of `bounds`.
    pub fn fill_ellipse(&mut self, bounds: impl Into<Rect>, color: u8) {
        self.fill_oval(self.ellipse_oval(bounds.into()), color);
    }

    /// Draws the outline of `rect`, with corners of `radius` or of as much as fits.
    pub fn rounded_rect(&mut self, rect: impl Into<Rect>, radius: i32, color: u8) {
        self.outline_oval(self.rounded_oval(rect.into(), radius), color);
    }

    /// Fills `rect`, with corners of `radius` or of as much as fits.
    pub fn fill_rounded_rect(&mut self, rect: impl Into<Rect>, radius: i32, color: u8) {
        self.fill_oval(self.rounded_oval(rect.into(), radius), color);
    }

    fn circle_oval(&self, center: Point, radius: i32) -> Oval {
        let ((x, y), radius) = (self.locate(center), i64::from(radius));
        let side = 2 * radius + 1;
        Oval { x: x - radius, y: y - radius, w: side, h: side, corner_w: side, corner_h: side }
    }

    fn ellipse_oval(&self, bounds: Rect) -> Oval {
        let ((x, y), w, h) = (self.locate(bounds.top_left()), bounds.w.into(), bounds.h.into());
        Oval { x, y, w, h, corner_w: w, corner_h: h }
    }

    fn rounded_oval(&self, rect: Rect, radius: i32) -> Oval {
        let oval = self.ellipse_oval(rect);
        let corner = (2 * i64::from(radius) + 1).min(oval.w).min(oval.h);
        Oval { corner_w: corner, corner_h: corner, ..oval }
    }

    fn rows_of(&self, oval: &Oval) -> core::ops::Range<i64> {
        let visible = !self.columns(oval.x..oval.x + oval.w).is_empty();
        if visible { self.rows(oval.y..oval.y + oval.h) } else { 0..0 }
    }

    /// Draws an oval of up to a few vectors across, and answers whether it did.
    #[inline(always)]
    fn try_small_oval<const FILLED: bool>(&mut self, oval: &Oval, color: u8) -> bool {
        let sides = 1..=STENCIL_SIDE as i64;
        if self.simd.vector().is_none() || !sides.contains(&oval.w) || !sides.contains(&oval.h) {
            return false;
        }
        let insets = if oval.corner_w == oval.corner_h {
            &CIRCLES[oval.corner_w.max(0) as usize]
        } else {
            &insets(oval.corner_w, oval.corner_h)
        };
        let size = Size::new(oval.w as i32, oval.h as i32);
        self.try_stencil::<FILLED>((oval.x, oval.y), size, insets, color)
    }

    fn note_oval(&mut self, call: Call, oval: Oval, color: u8) {
        let Oval { x, y, w, h, corner_w, corner_h } = oval;
        if w > 0 && h > 0 {
            let details = [corner_w.max(0) as u32, corner_h.max(0) as u32, color.into()];
            self.note_shape(call, &[(x, y), (x + w - 1, y + h - 1)], &details);
        }
    }

    fn fill_oval(&mut self, oval: Oval, color: u8) {
        if self.is_noting() {
            return self.note_oval(Call::FilledOval, oval, color);
        }
        if self.try_small_oval::<true>(&oval, color) {
            return;
        }
        let spans = self.rows_of(&oval).map(move |y| {
            let inset = oval.inset(y);
            (oval.x + inset..oval.x + oval.w - inset, y)
        });
        self.fill_spans(spans, color);
    }

    /// Draws each pixel of the oval that has one outside it above, below or beside it.
    fn outline_oval(&mut self, oval: Oval, color: u8) {
        if self.is_noting() {
            return self.note_oval(Call::Oval, oval, color);
        }
        if self.try_small_oval::<false>(&oval, color) {
            return;
        }
        let (left, right) = (oval.x, oval.x + oval.w);
        let inset = |y| if (oval.y..oval.y + oval.h).contains(&y) { oval.inset(y) } else { oval.w };
        let rows = self.rows_of(&oval);
        if rows.is_empty() {
            return;
        }
        let (mut above, mut here) = (inset(rows.start - 1), inset(rows.start));
        let spans = rows.flat_map(|y| {
            let (outer, below) = (here, inset(y + 1));
            let inner = above.max(below).max(outer + 1).min(oval.w - outer);
            (above, here) = (outer, below);
            [(left + outer..left + inner, y), (right - inner..right - outer, y)]
        });
        self.fill_spans(spans, color);
    }
}
