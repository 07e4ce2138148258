use std::io::Cursor;

use png::{ColorType, Decoder, Transformations};

use super::unpack_row;
use crate::source::{CLEAR, Image, Pixels};
use crate::{Problem, Result};

pub(super) fn read(bytes: &[u8]) -> Result<Image> {
    let mut decoder = decoder(bytes);
    let header = decoder.read_header_info().map_err(damaged)?;
    let size = Image::check_size(header.width.into(), header.height.into(), 1)?;
    let is_indexed = header.color_type == ColorType::Indexed;
    // The decoder would find this only after filling memory with every row that there is.
    if !chunk_names(bytes).any(|name| name == b"IEND") {
        return Err(damaged("it is cut short"));
    }
    if !is_indexed {
        decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
    }
    let mut reader = decoder.read_info().map_err(damaged)?;
    let (width, height) = (size.w as usize, size.h as usize);

    let pixels = if is_indexed {
        let info = reader.info();
        let colors = info.palette.as_deref().ok_or_else(|| damaged("it has no palette"))?;
        let alphas = info.trns.as_deref().unwrap_or_default().iter().chain([255].iter().cycle());
        let entries = colors.as_chunks().0.iter().zip(alphas).take(256);
        let palette = entries.map(|(&[r, g, b], &alpha)| [r, g, b, alpha]).collect();

        let bits = info.bit_depth as usize;
        let stride = (width * bits).div_ceil(8);
        let mut indices = vec![0; stride * height];
        reader.next_frame(&mut indices).map_err(damaged)?;
        if bits < 8 {
            for row in std::mem::take(&mut indices).chunks_exact(stride) {
                unpack_row(row, bits, width, &mut indices);
            }
        }
        Pixels::Indexed { indices, palette }
    } else if reader.output_color_type().0 == ColorType::GrayscaleAlpha {
        let mut greys = vec![[0; 2]; width * height];
        reader.next_frame(greys.as_flattened_mut()).map_err(damaged)?;
        Pixels::Rgba(greys.iter().map(|&[grey, alpha]| [grey, grey, grey, alpha]).collect())
    } else {
        let mut pixels = vec![CLEAR; width * height];
        reader.next_frame(pixels.as_flattened_mut()).map_err(damaged)?;
        Pixels::Rgba(pixels)
    };
    reader.finish().map_err(damaged)?;
    Ok(Image { size, frames: 1, pixels })
}

/// Whether `bytes` is an APNG, of which [`read`] gives only the still picture.
pub(crate) fn is_animated(bytes: &[u8]) -> bool {
    let control = || decoder(bytes).read_info().ok()?.info().animation_control;
    chunk_names(bytes).any(|name| name == b"acTL")
        && control().is_some_and(|control| control.num_frames > 1)
}

/// The type of each whole chunk. A chunk is a length, a type, that many bytes and a checksum.
fn chunk_names(bytes: &[u8]) -> impl Iterator<Item = &[u8; 4]> {
    let mut rest = bytes.strip_prefix(b"\x89PNG\r\n\x1a\n").unwrap_or_default();
    std::iter::from_fn(move || {
        let (len, after) = rest.split_first_chunk()?;
        let (name, after) = after.split_first_chunk()?;
        rest = after.get(u32::from_be_bytes(*len) as usize..)?.get(4..)?;
        Some(name)
    })
}

fn decoder(bytes: &[u8]) -> Decoder<Cursor<&[u8]>> {
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    decoder
}

fn damaged(cause: impl std::fmt::Display) -> Problem {
    super::damaged("PNG", cause)
}
