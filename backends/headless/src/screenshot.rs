//! A frame kept in memory.

use std::io;
use std::path::Path;

use bblit::Game;
use bblit::bitmap::{Bitmap, Palette, Rgb};

use crate::Error;

/// A game's pixels and the colours that they were shown in.
#[derive(Clone, Debug)]
pub struct Screenshot {
    /// The pixels.
    pub bitmap: Bitmap,
    /// Their colours.
    pub palette: Palette,
}

impl Screenshot {
    /// Draws the game as it is now.
    pub fn of<G>(game: &mut Game<G>) -> Self {
        let bitmap = Bitmap::new(game.config().size).expect("a game's size is checked");
        let mut shot = Self { bitmap, palette: Palette::BLACK };
        shot.retake(game);
        shot
    }

    /// Draws the same game again, with no allocation.
    pub fn retake<G>(&mut self, game: &mut Game<G>) {
        // A sheet that drawing names for the first time is there on the second try.
        for _ in 0..2 {
            let frame = game.frame();
            frame.draw(&mut self.bitmap.canvas());
            self.palette.clone_from(frame.palette());
            if !frame.lacks_art() {
                break;
            }
        }
    }

    /// Each pixel's colour, row by row.
    pub fn colors(&self) -> impl Iterator<Item = Rgb> {
        self.bitmap.pixels().iter().map(|&index| self.palette[index])
    }

    /// Writes an indexed PNG.
    ///
    /// # Errors
    /// The file cannot be written.
    pub fn save_png(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let path = path.as_ref();
        self.to_png().and_then(|png| std::fs::write(path, png)).map_err(Error::writing(path))
    }

    fn to_png(&self) -> io::Result<Vec<u8>> {
        let (size, pixels) = (self.bitmap.size(), self.bitmap.pixels());
        let highest = pixels.iter().copied().max().unwrap_or(0);
        let colors = (0..=highest).flat_map(|index| <[u8; 3]>::from(self.palette[index]));
        let mut png = Vec::new();
        let mut encoder = png::Encoder::new(&mut png, size.w as u32, size.h as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(colors.collect::<Vec<u8>>());
        // Filters predict from neighbouring values, and neighbouring indices are not alike.
        encoder.set_filter(png::Filter::NoFilter);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(pixels)?;
        writer.finish()?;
        Ok(png)
    }
}
