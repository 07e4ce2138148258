//! The `png` crate is called directly for an indexed file, since it can leave the indices alone.

use std::io::Cursor;

use bblit_bitmap::Size;
use image::Limits;
use image::codecs::png::PngDecoder;
use png::{ColorType, Decoder};

use super::{cut_short, decode, refused, still};
use crate::source::{Image, Pixels};
use crate::{Problem, Result};

/// The most memory for a file's text and colour profile, which are compressed and are not used.
const MAX_METADATA: u64 = 64 << 20;

pub(super) fn read(bytes: &[u8]) -> Result<Image> {
    let mut decoder = decoder(bytes);
    let header = decoder.read_header_info().map_err(damaged)?;
    let size = Image::check_size(header.width.into(), header.height.into(), 1)?;
    // The decoder would find this only after filling memory with every row that there is.
    if !chunk_names(bytes).any(|name| name == b"IEND") {
        return Err(cut_short("PNG"));
    }
    if header.color_type == ColorType::Indexed {
        return Ok(still(size, indexed(decoder, size)?));
    }
    let mut limits = Limits::no_limits();
    limits.max_alloc = Some(MAX_METADATA);
    let decoder = PngDecoder::with_limits(Cursor::new(bytes), limits);
    let (size, pixels) = decode("PNG", decoder.map_err(|error| refused("PNG", error))?)?;
    Ok(still(size, Pixels::Rgba(pixels)))
}

fn indexed(decoder: Decoder<Cursor<&[u8]>>, size: Size) -> Result<Pixels> {
    let mut reader = decoder.read_info().map_err(damaged)?;
    let info = reader.info();
    let colors = info.palette.as_deref().ok_or_else(|| damaged("it has no palette"))?;
    let alphas = info.trns.as_deref().unwrap_or_default().iter().chain([255].iter().cycle());
    let entries = colors.as_chunks().0.iter().zip(alphas).take(256);
    let palette = entries.map(|(&[r, g, b], &alpha)| [r, g, b, alpha]).collect();

    let (width, bits) = (size.w as usize, info.bit_depth as usize);
    let stride = (width * bits).div_ceil(8);
    let mut indices = vec![0; stride * size.h as usize];
    reader.next_frame(&mut indices).map_err(damaged)?;
    let indices = match bits {
        1 => unpacked::<8>(&indices, width),
        2 => unpacked::<4>(&indices, width),
        4 => unpacked::<2>(&indices, width),
        _ => indices,
    };
    reader.finish().map_err(damaged)?;
    Ok(Pixels::Indexed { indices, palette })
}

/// Rows of `width` indices, from rows that pack `PER_BYTE` into each byte, from its top bits down.
fn unpacked<const PER_BYTE: usize>(packed: &[u8], width: usize) -> Vec<u8> {
    let (bits, mut indices) = (8 / PER_BYTE, Vec::with_capacity(packed.len() * PER_BYTE));
    let split =
        |&byte: &u8| std::array::from_fn::<_, PER_BYTE, _>(|n| byte << (n * bits) >> (8 - bits));
    for row in packed.chunks_exact(width.div_ceil(PER_BYTE)) {
        let end = indices.len() + width;
        indices.extend(row.iter().flat_map(split));
        indices.truncate(end);
    }
    indices
}

/// Whether `bytes` is an APNG, of which [`read`] gives only the still picture.
pub fn is_animated(bytes: &[u8]) -> bool {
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
