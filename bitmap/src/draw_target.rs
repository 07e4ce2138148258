//! [`Canvas`] as an embedded-graphics display.

use core::convert::Infallible;

use embedded_graphics_core::pixelcolor::raw::{RawData, RawU8};
use embedded_graphics_core::prelude as eg;
use embedded_graphics_core::primitives::Rectangle;

use crate::{Canvas, Rect};

/// A palette index as an embedded-graphics colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct IndexedColor(pub u8);

impl eg::PixelColor for IndexedColor {
    type Raw = RawU8;
}

impl From<RawU8> for IndexedColor {
    fn from(raw: RawU8) -> Self {
        Self(raw.into_inner())
    }
}

impl From<IndexedColor> for RawU8 {
    fn from(color: IndexedColor) -> Self {
        Self::new(color.0)
    }
}

impl eg::Dimensions for Canvas<'_> {
    fn bounding_box(&self) -> Rectangle {
        let Rect { x, y, w, h } = self.visible();
        Rectangle::new(eg::Point::new(x, y), eg::Size::new(w as u32, h as u32))
    }
}

impl eg::DrawTarget for Canvas<'_> {
    type Color = IndexedColor;
    type Error = Infallible;

    fn draw_iter<I>(&mut self, pixels: I) -> Result<(), Infallible>
    where
        I: IntoIterator<Item = eg::Pixel<IndexedColor>>,
    {
        for eg::Pixel(point, color) in pixels {
            self.set_pixel((point.x, point.y), color.0);
        }
        Ok(())
    }

    fn fill_solid(&mut self, area: &Rectangle, color: IndexedColor) -> Result<(), Infallible> {
        let side = |length: u32| i32::try_from(length).unwrap_or(i32::MAX);
        let Rectangle { top_left, size } = *area;
        self.fill_rect((top_left.x, top_left.y, side(size.width), side(size.height)), color.0);
        Ok(())
    }

    fn clear(&mut self, color: IndexedColor) -> Result<(), Infallible> {
        Canvas::clear(self, color.0);
        Ok(())
    }
}
