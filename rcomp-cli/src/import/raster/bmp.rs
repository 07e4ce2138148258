//! An indexed BMP is decoded with greys for its palette, so that each pixel's grey is its index.

use std::io::Cursor;

use image::ImageDecoder;
use image::codecs::bmp::BmpDecoder;

use super::{cut_short, decode, refused, size_of, still};
use crate::Result;
use crate::source::{Image, Pixels, Rgba};

const FILE_HEADER_LEN: usize = 14;
/// The length of the first OS/2 header, which has narrow sizes and three bytes for a colour.
const CORE_HEADER_LEN: usize = 12;
// Where some fields lie in the file. The core header has none of the last two.
const DATA_START_AT: usize = 10;
const WIDTH_AT: usize = 18;
const COMPRESSION_AT: usize = 30;
const COLOR_COUNT_AT: usize = 46;

pub(super) fn read(file: &[u8]) -> Result<Image> {
    let header_len = field(file, FILE_HEADER_LEN, 4)?;
    let is_core = header_len == CORE_HEADER_LEN;
    let (width, bits) = match is_core {
        true => (field(file, WIDTH_AT, 2)?, field(file, 24, 2)?),
        false => (field(file, WIDTH_AT, 4)?, field(file, 28, 2)?),
    };
    let (mut file, palette) = match bits {
        ..=8 => with_greys(file, header_len, bits).map(|(file, palette)| (file, Some(palette)))?,
        _ => (file.to_vec(), None),
    };
    // Some programs leave out the last row's padding. Run-length data has none.
    let is_run_length = !is_core && matches!(field(&file, COMPRESSION_AT, 4)?, 1 | 2);
    if !is_run_length {
        file.resize(file.len() + width.wrapping_mul(bits).div_ceil(8).wrapping_neg() % 4, 0);
    }

    let mut decoder =
        BmpDecoder::new(Cursor::new(&file[..])).map_err(|error| refused("BMP", error))?;
    if let Some(palette) = palette {
        // The decoder's own way to give indices is much faster, but right only for these.
        decoder.set_indexed_color(bits == 8 && !is_run_length);
        let (size, channels) =
            (size_of(&decoder)?, usize::from(decoder.color_type().channel_count()));
        let mut indices = vec![0; size.area() * channels];
        decoder.read_image(&mut indices).map_err(|error| refused("BMP", error))?;
        if channels > 1 {
            indices = indices.iter().copied().step_by(channels).collect();
        }
        return Ok(still(size, Pixels::Indexed { indices, palette }));
    }
    let (size, mut pixels) = decode("BMP", decoder)?;
    // Many programs declare an alpha channel, mean nothing by it, and leave it 0.
    if pixels.iter().all(|pixel| pixel[3] == 0) {
        pixels.iter_mut().for_each(|pixel| pixel[3] = 255);
    }
    Ok(still(size, Pixels::Rgba(pixels)))
}

/// The file with a grey for every index, and the palette that those have replaced.
fn with_greys(file: &[u8], header_len: usize, bits: usize) -> Result<(Vec<u8>, Vec<Rgba>)> {
    let (entry_len, declared) = match header_len {
        CORE_HEADER_LEN => (3, 0),
        _ => (4, field(file, COLOR_COUNT_AT, 4)?),
    };
    let parts = file.split_at_checked(field(file, DATA_START_AT, 4)?).and_then(|(start, data)| {
        let (headers, table) = start.split_at_checked(header_len.checked_add(FILE_HEADER_LEN)?)?;
        (header_len >= CORE_HEADER_LEN && table.len() >= entry_len)
            .then_some((headers, table, data))
    });
    let (headers, table, data) = parts.ok_or_else(|| cut_short("BMP"))?;
    let count = if declared == 0 { 1 << bits } else { declared.min(256) };
    let palette =
        table.chunks_exact(entry_len).take(count).map(|bgr| [bgr[2], bgr[1], bgr[0], 255]);

    let mut copy = headers.to_vec();
    if let Some(declared) = copy.get_mut(COLOR_COUNT_AT..COLOR_COUNT_AT + 4) {
        declared.fill(0);
    }
    copy.extend((0..=u8::MAX).flat_map(|grey| std::iter::repeat_n(grey, entry_len)));
    let data_start = (copy.len() as u32).to_le_bytes();
    copy[DATA_START_AT..][..4].copy_from_slice(&data_start);
    copy.extend(data);
    Ok((copy, palette.collect()))
}

fn field(file: &[u8], at: usize, len: usize) -> Result<usize> {
    let bytes = file.get(at..at + len).ok_or_else(|| cut_short("BMP"))?;
    Ok(bytes.iter().rfold(0, |value, &byte| value << 8 | usize::from(byte)))
}
