//! bblit, through its public API. Unlike the peers, it turns and mirrors as it draws.

use bblit_benches::workload::{SCREEN, blank};
use bblit_bitmap::{Bitmap, Canvas, Cell, Expander, SimdLevel};

use crate::cases::{CROWD_SCREEN, Depth, Work, crowd};
use crate::race::{Contender, Frame};

struct Screen {
    bitmap: Bitmap,
    own_buffer: bool,
    simd: SimdLevel,
}

impl Screen {
    fn canvas(&mut self) -> Canvas<'_> {
        let size = self.bitmap.size();
        let canvas = if self.own_buffer {
            Canvas::new(self.bitmap.pixels_mut(), size).expect("the slice is the bitmap's own")
        } else {
            self.bitmap.canvas()
        };
        canvas.with_simd(self.simd)
    }
}

impl Frame for Screen {
    fn bytes(&self) -> Option<Vec<u8>> {
        Some(self.bitmap.pixels().to_vec())
    }
}

impl Frame for Vec<u32> {
    fn bytes(&self) -> Option<Vec<u8>> {
        Some(self.iter().flat_map(|pixel| pixel.to_ne_bytes()).collect())
    }
}

impl Frame for Vec<[u8; 2]> {
    fn bytes(&self) -> Option<Vec<u8>> {
        Some(self.concat())
    }
}

pub fn contender(work: &Work, simd: SimdLevel, own_buffer: bool) -> Contender<'_> {
    const NAME: &str = "bblit";
    let screen = Screen { bitmap: blank(SCREEN), own_buffer, simd };
    match work {
        Work::Blits(blits) => {
            // Trimmed and copied out, as in a pack and as for the peers.
            let trimmed: Vec<_> = blits.cells.iter().map(Cell::trimmed).collect();
            let copies: Vec<Bitmap> =
                trimmed.iter().map(|cell| cell.bitmap().unwrap().into()).collect();
            Contender::new(NAME, screen, move |screen| {
                let cells = trimmed.iter().zip(&copies);
                let cells: Vec<_> = cells
                    .flat_map(|(cell, copy)| {
                        Cell::new(copy.view(), cell.bounds().top_left(), cell.size())
                    })
                    .collect();
                let mut canvas = screen.canvas();
                for &(cell, at) in &blits.draws {
                    canvas.blit(cells[cell], at, blits.orientation);
                }
            })
        }
        Work::Frame(_) => {
            let (mut crowd, bitmap) = (crowd(), blank(CROWD_SCREEN));
            Contender::new(NAME, Screen { bitmap, ..screen }, move |screen| {
                crowd.draw(&mut screen.canvas());
                crowd.tick();
            })
        }
        Work::FillRects(rects) => Contender::new(NAME, screen, move |screen| {
            let mut canvas = screen.canvas();
            rects.iter().for_each(|&(rect, color)| canvas.fill_rect(rect, color));
        }),
        Work::Circles { filled, circles } => Contender::new(NAME, screen, move |screen| {
            let mut canvas = screen.canvas();
            for &((center, radius), color) in circles {
                if *filled {
                    canvas.fill_circle(center, radius, color);
                } else {
                    canvas.circle(center, radius, color);
                }
            }
        }),
        Work::Lines(lines) => Contender::new(NAME, screen, move |screen| {
            let mut canvas = screen.canvas();
            lines.iter().for_each(|&((from, to), color)| canvas.line(from, to, color));
        }),
        Work::Expand { frame, palette, depth: Depth::Xrgb8888 } => {
            let expander = Expander::xrgb8888(palette).with_simd(simd);
            let window = vec![0; SCREEN.area()];
            Contender::new(NAME, window, move |window| expander.expand(frame.pixels(), window))
        }
        Work::Expand { frame, palette, depth: Depth::Rgb565 } => {
            let expander = Expander::rgb565_le(palette).with_simd(simd);
            let panel = vec![[0; 2]; SCREEN.area()];
            Contender::new(NAME, panel, move |panel| expander.expand(frame.pixels(), panel))
        }
    }
}
