//! The decoder pads a JPEG that stops early with grey, so that is checked for here.

use std::io::Cursor;

use bblit_bitmap::Size;
use image::codecs::jpeg::JpegDecoder;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, RgbaImage};

use super::{cut_short, decode, refused, size_of, still};
use crate::Result;
use crate::source::{Image, Pixels};

pub(super) fn read(bytes: &[u8]) -> Result<Image> {
    let mut decoder = JpegDecoder::new(Cursor::new(bytes)).map_err(|e| refused("JPEG", e))?;
    // Each block of 64 pixels takes at least a bit.
    if bytes.len() < size_of(&decoder)?.area() / (64 * 8) || !has_end(bytes) {
        return Err(cut_short("JPEG"));
    }
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let (size, pixels) = decode("JPEG", decoder)?;
    if orientation == Orientation::NoTransforms {
        return Ok(still(size, Pixels::Rgba(pixels)));
    }

    let stored = RgbaImage::from_raw(size.w as u32, size.h as u32, pixels.into_flattened());
    let mut upright = DynamicImage::from(stored.expect("it has a colour for each pixel"));
    upright.apply_orientation(orientation);
    let size = Size::new(upright.width() as i32, upright.height() as i32);
    Ok(still(size, Pixels::Rgba(upright.as_bytes().as_chunks().0.to_vec())))
}

/// Whether the picture's own end marker is there. A thumbnail inside a segment has one too, and
/// phones append all sorts after it, such as a film.
fn has_end(mut bytes: &[u8]) -> bool {
    loop {
        bytes = match *bytes {
            [] => return false,
            [0xff, 0xd9, ..] => return true,
            // The markers that start a segment, which its length follows.
            [0xff, 0xc0..=0xcf | 0xda..=0xfe, high, low, ..] => {
                let length = usize::from(u16::from_be_bytes([high, low]));
                bytes.get(2 + length..).unwrap_or_default()
            }
            _ => &bytes[1..],
        };
    }
}
