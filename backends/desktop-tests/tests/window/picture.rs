//! True-colour pictures, from the screen or a PNG.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

#[derive(PartialEq)]
pub struct Picture {
    pub width: usize,
    pub pixels: Vec<u32>,
}

impl Picture {
    pub fn read(path: &Path) -> Self {
        let mut decoder = png::Decoder::new(BufReader::new(File::open(path).unwrap()));
        decoder.set_transformations(png::Transformations::EXPAND);
        let mut reader = decoder.read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let info = reader.next_frame(&mut bytes).unwrap();
        let pixels = bytes
            .chunks(info.color_type.samples())
            .map(|p| u32::from_be_bytes([0, p[0], p[1], p[2]]));
        Self { width: info.width as usize, pixels: pixels.collect() }
    }

    /// Saves a square of one colour.
    pub fn write_square(path: &Path, side: u32, color: u32) {
        let mut encoder = png::Encoder::new(File::create(path).unwrap(), side, side);
        encoder.set_color(png::ColorType::Rgb);
        let pixels = color.to_be_bytes()[1..].repeat((side * side) as usize);
        encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    }

    /// The picture enlarged, in the middle of a window.
    pub fn framed(&self, scale: usize, (width, height): (usize, usize), border: u32) -> Self {
        let mut pixels = vec![border; width * height];
        let (w, h) = (self.width * scale, self.pixels.len() / self.width * scale);
        for (x, y) in (0..h).flat_map(|y| (0..w).map(move |x| (x, y))) {
            pixels[(y + (height - h) / 2) * width + x + (width - w) / 2] =
                self.pixels[y / scale * self.width + x / scale];
        }
        Self { width, pixels }
    }

    /// The left, top and side of the square that `color` makes, if it shows.
    pub fn square(&self, color: u32) -> Option<(usize, usize, usize)> {
        let first = self.pixels.iter().position(|&pixel| pixel == color)?;
        let area = self.pixels.iter().filter(|&&pixel| pixel == color).count();
        Some((first % self.width, first / self.width, area.isqrt()))
    }
}
