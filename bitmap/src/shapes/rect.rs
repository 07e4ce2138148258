use crate::blit::{GATHER, gather_pieces};
use crate::notes::Call;
use crate::{Canvas, ColorMap, Dither, Paint, Rect, SLACK, Style, scalar};

impl Canvas<'_> {
    /// Sets every visible pixel.
    pub fn clear(&mut self, color: u8) {
        self.fill_area(self.size.into(), color);
    }

    /// Fills `rect`.
    #[inline]
    #[doc(alias = "FillRect")]
    pub fn fill_rect(&mut self, rect: impl Into<Rect>, color: u8) {
        if let Some(clipped) = self.clip_rect(rect.into()) {
            self.fill_area(clipped.area, color);
        }
    }

    /// Draws the outermost pixels of `rect`.
    #[doc(alias = "DrawRect")]
    pub fn rect(&mut self, rect: impl Into<Rect>, color: u8) {
        let rect = rect.into();
        if rect.is_empty() {
            return;
        }
        let mut canvas = self.view(rect);
        for side in Rect::from(rect.size()).sides() {
            canvas.fill_rect(side, color);
        }
    }

    /// Puts the pixels of `rect` through `map`, to dim what is behind a menu.
    pub fn shade_rect(&mut self, rect: impl Into<Rect>, map: &ColorMap) {
        self.cover(rect.into(), Paint::Shade(map).into());
    }

    /// Fills the pixels of `rect` that `dither` covers.
    pub fn dither_rect(&mut self, rect: impl Into<Rect>, color: u8, dither: Dither) {
        self.cover(rect.into(), Style::from(dither).painted(Paint::Silhouette(color)));
    }

    /// Blits an opaque rectangle, in a style that ignores the source's colours.
    fn cover(&mut self, rect: Rect, style: Style<'_>) {
        if self.is_noting() {
            let digest = Call::Painted.digest().style(&style);
            return self.note_box(self.locate(rect.top_left()), rect.size(), digest, false);
        }
        if let Some(clipped) = self.clip_rect(rect) {
            self.cover_area(clipped.area, style);
        }
    }

    pub(crate) fn cover_area(&mut self, area: Rect, style: Style<'_>) {
        for piece in gather_pieces(area) {
            self.repeat_row(&[0; GATHER + SLACK], None, piece, style);
        }
    }

    fn fill_area(&mut self, area: Rect, color: u8) {
        if self.is_noting() {
            return self.note_fill(area, color);
        }
        let (stride, width) = (self.stride, area.w as usize);
        let has_vectors = self.simd.vector().is_some();
        let fill =
            |run: &mut [u8]| if has_vectors { run.fill(color) } else { scalar::fill(run, color) };
        if width == stride {
            return fill(&mut self.pixels_from(area.top_left())[..area.size().area()]);
        }
        if !self.try_fill((area.x.into(), area.y.into()), area.size(), color) {
            let pixels = self.pixels_from(area.top_left());
            (0..area.h as usize).for_each(|y| fill(&mut pixels[y * stride..][..width]));
        }
    }
}
