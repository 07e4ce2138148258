//! PNG, BMP, GIF and JPEG, told apart by their first bytes and never by their names.
//!
//! The `image` crate decodes them. It turns indices into colours, which loses the artist's order,
//! so the files here get an indexed picture's indices by other means.

mod bmp;
mod gif;
mod jpeg;
mod png;

use std::fmt::Display;
use std::io::Cursor;

use bblit_bitmap::Size;
use image::codecs::tga::TgaDecoder;
use image::{ColorType, ImageDecoder, ImageError};

pub use self::png::is_animated as is_animated_png;
use crate::source::{Art, CLEAR, Image, Pixels, Rgba};
use crate::{Problem, Result};

/// Decodes a picture. Nothing is keyed out, and an indexed file keeps its indices.
///
/// # Errors
/// If it is in another format, is damaged, or is over the size limits.
pub fn read(bytes: &[u8]) -> Result<Art> {
    match bytes {
        [0x89, b'P', b'N', b'G', ..] => png::read(bytes).map(Art::from),
        [b'B', b'M', ..] => bmp::read(bytes).map(Art::from),
        [b'G', b'I', b'F', ..] => gif::read(bytes),
        [0xff, 0xd8, ..] => jpeg::read(bytes).map(Art::from),
        [] => Err(Problem::new("the file is empty").help("export it again")),
        _ => {
            Err(Problem::new("this is not a PNG, BMP, GIF or JPEG image").help("export it as PNG"))
        }
    }
}

/// Decodes a TGA file, which has no first bytes to know it by. BMFont writes its pages so.
pub fn read_tga(bytes: &[u8]) -> Result<Art> {
    let decoder = TgaDecoder::new(Cursor::new(bytes)).map_err(|error| refused("TGA", error))?;
    let (size, pixels) = decode("TGA", decoder)?;
    Ok(still(size, Pixels::Rgba(pixels)).into())
}

fn still(size: Size, pixels: Pixels) -> Image {
    Image { size, frames: 1, pixels }
}

fn size_of(decoder: &impl ImageDecoder) -> Result<Size> {
    let (width, height) = decoder.dimensions();
    Image::check_size(width.into(), height.into(), 1)
}

/// The colours of a picture. A 16-bit channel keeps its high byte.
fn decode(format: &str, decoder: impl ImageDecoder) -> Result<(Size, Vec<Rgba>)> {
    let (size, color) = (size_of(&decoder)?, decoder.color_type());
    let read = |samples: &mut [u8]| decoder.read_image(samples).map_err(|e| refused(format, e));
    if color == ColorType::Rgba8 {
        let mut pixels = vec![CLEAR; size.area()];
        return read(pixels.as_flattened_mut()).map(|()| (size, pixels));
    }
    let mut samples = vec![0; size.area() * usize::from(color.bytes_per_pixel())];
    read(&mut samples)?;
    if color.bytes_per_pixel() > color.channel_count() {
        let high = |&sample| (u16::from_ne_bytes(sample) >> 8) as u8;
        samples = samples.as_chunks().0.iter().map(high).collect();
    }
    let pixels = match color.channel_count() {
        1 => samples.iter().map(|&grey| [grey, grey, grey, 255]).collect(),
        2 => samples.as_chunks().0.iter().map(|&[grey, a]| [grey, grey, grey, a]).collect(),
        3 => samples.as_chunks().0.iter().map(|&[r, g, b]| [r, g, b, 255]).collect(),
        _ => samples.as_chunks().0.to_vec(),
    };
    Ok((size, pixels))
}

fn refused(format: &str, error: ImageError) -> Problem {
    match error {
        ImageError::Unsupported(cause) => {
            Problem::new(format!("this form of {format} cannot be read: {cause}"))
                .help("export it as PNG")
        }
        ImageError::IoError(_) => cut_short(format),
        other => damaged(format, std::error::Error::source(&other).unwrap_or(&other)),
    }
}

fn cut_short(format: &str) -> Problem {
    damaged(format, "it is cut short")
}

fn damaged(format: &str, cause: impl Display) -> Problem {
    Problem::new(format!("the {format} file is damaged: {}", cause.to_string().trim_end()))
        .help("export it again")
}
