use bblit_bitmap::Size;
use exif::{In, Tag};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use crate::source::{Image, Pixels};
use crate::{Problem, Result};

pub(super) fn read(bytes: &[u8]) -> Result<Image> {
    // Our own limits are checked below, with a better message.
    let options = DecoderOptions::default()
        .set_max_width(usize::MAX)
        .set_max_height(usize::MAX)
        .set_strict_mode(true)
        .jpeg_set_out_colorspace(ColorSpace::RGB);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    decoder.decode_headers().map_err(damaged)?;
    let (width, height) = decoder.dimensions().unwrap_or_default();
    let stored = Image::check_size(width as u64, height as u64, 1)?;

    // The decoder pads a file that stops early. Each block of 64 pixels takes at least a bit.
    if !has_end(bytes) || bytes.len() < width * height / (64 * 8) {
        return Err(damaged("it is cut short"));
    }
    let decoded = decoder.decode().map_err(damaged)?;
    let (colors, _) = decoded.as_chunks::<3>();
    if colors.len() != width * height {
        return Err(Problem::new("the JPEG file is not RGB, CMYK or grey").help("export it as PNG"));
    }

    // Cameras store the sensor's rows, and say in EXIF which way up the picture is.
    let orientation = decoder.exif().and_then(|exif| orientation(exif)).unwrap_or(1);
    let transposed = matches!(orientation, 5..=8);
    let mirror_x = matches!(orientation, 2 | 3 | 7 | 8);
    let mirror_y = matches!(orientation, 3 | 4 | 6 | 7);
    let size = if transposed { Size::new(stored.h, stored.w) } else { stored };
    let pixel = |x: usize, y: usize| {
        let (x, y) = if transposed { (y, x) } else { (x, y) };
        let x = if mirror_x { width - 1 - x } else { x };
        let y = if mirror_y { height - 1 - y } else { y };
        let [r, g, b] = colors[y * width + x];
        [r, g, b, 255]
    };
    let mut pixels = Vec::with_capacity(colors.len());
    for y in 0..size.h as usize {
        pixels.extend((0..size.w as usize).map(|x| pixel(x, y)));
    }
    Ok(Image { size, frames: 1, pixels: Pixels::Rgba(pixels) })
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

fn orientation(exif: &[u8]) -> Option<u32> {
    let fields = exif::Reader::new().read_raw(exif.to_vec()).ok()?;
    fields.get_field(Tag::Orientation, In::PRIMARY)?.value.get_uint(0)
}

fn damaged(cause: impl std::fmt::Display) -> Problem {
    super::damaged("JPEG", cause)
}
