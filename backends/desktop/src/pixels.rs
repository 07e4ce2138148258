//! Painting the window's true-colour pixels.

use bblit::bitmap::{BitmapRef, Expander, Palette, Point, Rect, Rgb, Size};

use crate::layout::Layout;

/// The XRGB pixels of a window. Everything drawn on them is clipped.
pub(crate) struct Pixels<'a> {
    pixels: &'a mut [u32],
    size: Size,
}

impl<'a> Pixels<'a> {
    pub fn new(pixels: &'a mut [u32], size: Size) -> Self {
        Self { pixels, size }
    }

    /// Covers the window with the game's frame and the border around it.
    pub fn frame(&mut self, frame: BitmapRef, palette: &Palette, layout: Layout, border: Rgb) {
        let picture = layout.picture();
        self.surround(picture, self.size.into(), border);
        self.bitmap(frame, palette, picture.top_left(), layout.scale);
    }

    /// Dims the lower third of each row of game pixels. At scale 1 there is no room for that.
    pub fn scanlines(&mut self, layout: Layout) {
        let thickness = (layout.scale + 1) / 3;
        for y in 0..layout.screen.h {
            let row = layout.to_window(Rect::new(0, y, layout.screen.w, 1));
            let line = Rect { y: row.bottom() - thickness, h: thickness, ..row };
            for pixels in self.rows(line) {
                // Five eighths of each channel.
                pixels
                    .iter_mut()
                    .for_each(|pixel| *pixel = (*pixel >> 1 & 0x7f7f7f) + (*pixel >> 3 & 0x1f1f1f));
            }
        }
    }

    /// Draws `bitmap` enlarged. It may overhang the top and left by whole pixels of its own.
    pub fn bitmap(&mut self, bitmap: BitmapRef, palette: &Palette, at: Point, scale: i32) {
        let whole = Rect::new(at.x, at.y, bitmap.size().w * scale, bitmap.size().h * scale);
        let shown = whole.intersection(self.size.into());
        if shown.is_empty() {
            return;
        }
        let part = Rect::new(
            (shown.x - at.x) / scale,
            (shown.y - at.y) / scale,
            shown.w / scale,
            shown.h / scale,
        );
        let stride = self.size.w as usize;
        let target = &mut self.pixels[shown.y as usize * stride + shown.x as usize..];
        Expander::xrgb8888(palette).expand_scaled(
            bitmap.crop(part),
            target,
            stride,
            scale as usize,
        );
    }

    pub fn fill(&mut self, rect: Rect, color: Rgb) {
        self.rows(rect).for_each(|row| row.fill(color.to_xrgb8888()));
    }

    /// Fills the part of `outer` that is around `inner`.
    pub fn surround(&mut self, inner: Rect, outer: Rect, color: Rgb) {
        self.fill(Rect { h: inner.y - outer.y, ..outer }, color);
        self.fill(Rect { y: inner.bottom(), h: outer.bottom() - inner.bottom(), ..outer }, color);
        self.fill(Rect { x: outer.x, w: inner.x - outer.x, ..inner }, color);
        self.fill(Rect { x: inner.right(), w: outer.right() - inner.right(), ..inner }, color);
    }

    fn rows(&mut self, rect: Rect) -> impl Iterator<Item = &mut [u32]> {
        let rect = Some(rect.intersection(self.size.into()))
            .filter(|rect| !rect.is_empty())
            .unwrap_or(Rect::ZERO);
        let rows = self
            .pixels
            .chunks_exact_mut(self.size.w as usize)
            .skip(rect.y as usize)
            .take(rect.h as usize);
        rows.map(move |row| &mut row[rect.x as usize..rect.right() as usize])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Paints a 3x2 frame in a window, and spells the result: `.` is border and `-` is a scanline.
    fn painted(window: (i32, i32), scanlines: bool) -> Vec<String> {
        let frame = BitmapRef::new(b"abcdef", (3, 2)).unwrap();
        let palette = Palette::from_colors((0..=255).map(Rgb::hex));
        let layout = Layout::new(frame.size(), window.into());
        let mut buffer = vec![u32::from(b'!'); layout.window.area()];
        let mut pixels = Pixels::new(&mut buffer, layout.window);
        pixels.frame(frame, &palette, layout, Rgb::hex(b'.'.into()));
        if scanlines {
            pixels.scanlines(layout);
        }
        let spell =
            |&pixel: &u32| if matches!(pixel, 60..=63) { '-' } else { char::from(pixel as u8) };
        buffer.chunks(window.0 as usize).map(|row| row.iter().map(spell).collect()).collect()
    }

    #[test]
    fn the_frame_is_centred_in_its_border() {
        let expected = [".aabbcc..", ".aabbcc..", ".ddeeff..", ".ddeeff..", "........."];
        assert_eq!(painted((9, 5), false), expected);
    }

    #[test]
    fn a_small_window_is_covered_by_the_middle() {
        assert_eq!(painted((1, 4), false), [".", "b", "e", "."]);
    }

    #[test]
    fn scanlines_dim_the_picture_alone() {
        assert_eq!(painted((8, 4), true), [".aabbcc.", ".------.", ".ddeeff.", ".------."]);
        assert_eq!(painted((3, 2), true), ["abc", "def"]);
    }
}
