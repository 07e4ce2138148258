use alloc::vec;

use crate::{Bitmap, Point};

impl Bitmap {
    /// Recolours the area of one index around `start`. It does not leak through diagonals.
    ///
    /// It needs the whole bitmap, so a [`Canvas`](crate::Canvas) cannot do it. Time and memory
    /// follow the area filled.
    pub fn flood_fill(&mut self, start: impl Into<Point>, color: u8) {
        let start = start.into();
        let Some(old) = self.pixel(start).filter(|&old| old != color) else {
            return;
        };
        let (width, height) = (self.size().w as usize, self.size().h as usize);
        let pixels = self.pixels_mut();
        let mut seeds = vec![(start.x as usize, start.y as usize)];
        while let Some((x, y)) = seeds.pop() {
            let row = &mut pixels[y * width..][..width];
            if row[x] != old {
                continue;
            }
            let left = row[..x].iter().rposition(|&p| p != old).map_or(0, |wall| wall + 1);
            let right = row[x..].iter().position(|&p| p != old).map_or(width, |wall| x + wall);
            row[left..right].fill(color);
            for y in [y.wrapping_sub(1), y + 1].into_iter().filter(|&y| y < height) {
                let mut x = left;
                for run in pixels[y * width..][left..right].chunk_by(|a, b| a == b) {
                    if run[0] == old {
                        seeds.push((x, y));
                    }
                    x += run.len();
                }
            }
        }
    }
}
