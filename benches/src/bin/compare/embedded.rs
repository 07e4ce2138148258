//! embedded-graphics, on a target that has every fast path its trait allows.

use std::convert::Infallible;

use bblit_benches::workload::SCREEN;
use embedded_graphics::image::{Image, ImageRaw};
use embedded_graphics::pixelcolor::Gray8;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{Circle, Line, PrimitiveStyle, Rectangle};

use crate::cases::Work;
use crate::race::{Contender, Frame};

const WIDTH: usize = SCREEN.w as usize;

struct Screen {
    pixels: Vec<u8>,
    /// embedded-graphics has no colour key, so the target drops index 0.
    keyed: bool,
}

impl OriginDimensions for Screen {
    fn size(&self) -> Size {
        Size::new(SCREEN.w as u32, SCREEN.h as u32)
    }
}

impl Screen {
    fn rows(&mut self, area: Rectangle) -> impl Iterator<Item = &mut [u8]> {
        let (x, width) = (area.top_left.x as usize, area.size.width as usize);
        let rows = self.pixels.chunks_exact_mut(WIDTH).skip(area.top_left.y as usize);
        rows.take(area.size.height as usize).map(move |row| &mut row[x..x + width])
    }
}

impl DrawTarget for Screen {
    type Color = Gray8;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Gray8>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        for Pixel(Point { x, y }, color) in pixels {
            let inside = (0..SCREEN.w).contains(&x) && (0..SCREEN.h).contains(&y);
            if inside && (!self.keyed || color.luma() != 0) {
                self.pixels[y as usize * WIDTH + x as usize] = color.luma();
            }
        }
        Ok(())
    }

    fn fill_contiguous<I: IntoIterator<Item = Gray8>>(
        &mut self,
        area: &Rectangle,
        colors: I,
    ) -> Result<(), Infallible> {
        if area.intersection(&self.bounding_box()) != *area {
            return self.draw_iter(area.points().zip(colors).map(|(at, color)| Pixel(at, color)));
        }
        let (keyed, mut colors) = (self.keyed, colors.into_iter());
        for row in self.rows(*area) {
            for (out, color) in row.iter_mut().zip(&mut colors) {
                *out = if keyed && color.luma() == 0 { *out } else { color.luma() };
            }
        }
        Ok(())
    }

    fn fill_solid(&mut self, area: &Rectangle, color: Gray8) -> Result<(), Infallible> {
        let area = area.intersection(&self.bounding_box());
        if !area.is_zero_sized() {
            self.rows(area).for_each(|row| row.fill(color.luma()));
        }
        Ok(())
    }
}

impl Frame for Screen {
    fn bytes(&self) -> Option<Vec<u8>> {
        Some(self.pixels.clone())
    }
}

fn point(at: bblit_bitmap::Point) -> Point {
    Point::new(at.x, at.y)
}

fn contender<'a>(
    keyed: bool,
    mut draw: impl FnMut(&mut Screen) -> Result<(), Infallible> + 'a,
) -> Vec<Contender<'a>> {
    let screen = Screen { pixels: vec![0; SCREEN.area()], keyed };
    vec![Contender::new("embedded-graphics", screen, move |screen| {
        let Ok(()) = draw(screen);
    })]
}

pub fn contenders(work: &Work) -> Vec<Contender<'_>> {
    let fill = |color| PrimitiveStyle::with_fill(Gray8::new(color));
    let stroke = |color| PrimitiveStyle::with_stroke(Gray8::new(color), 1);
    match work {
        Work::Blits(blits) => {
            let cells = blits.prepared();
            contender(blits.is_keyed(), move |screen| {
                blits.draws.iter().try_for_each(|&(cell, at)| {
                    let (bitmap, offset) = &cells[cell];
                    let raw = ImageRaw::<Gray8>::new(bitmap.pixels(), bitmap.size().w as u32);
                    Image::new(&raw, point(at + *offset)).draw(screen)
                })
            })
        }
        Work::FillRects(rects) => contender(false, move |screen| {
            rects.iter().try_for_each(|&(rect, color)| {
                let size = Size::new(rect.w as u32, rect.h as u32);
                screen.fill_solid(&Rectangle::new(point(rect.top_left()), size), Gray8::new(color))
            })
        }),
        Work::Circles { filled, circles } => contender(false, move |screen| {
            circles.iter().try_for_each(|&((center, radius), color)| {
                let style = if *filled { fill(color) } else { stroke(color) };
                Circle::with_center(point(center), 2 * radius as u32 + 1)
                    .into_styled(style)
                    .draw(screen)
            })
        }),
        Work::Lines(lines) => contender(false, move |screen| {
            lines.iter().try_for_each(|&((from, to), color)| {
                let points = Line::new(point(from), point(to)).points();
                screen.draw_iter(points.map(|at| Pixel(at, Gray8::new(color))))
            })
        }),
        Work::Frame(_) | Work::Expand { .. } => vec![],
    }
}
