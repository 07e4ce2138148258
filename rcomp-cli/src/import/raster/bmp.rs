//! BMP is read here because the libraries expand indexed files and lose the artist's order.

use super::unpack_row;
use crate::source::{Image, Pixels, Rgba};
use crate::{Problem, Result};

const FILE_HEADER_LEN: usize = 14;
/// The length of the first OS/2 header, which has narrow sizes and three bytes for a colour.
const CORE_HEADER_LEN: usize = 12;

const PLAIN: u32 = 0;
const RLE8: u32 = 1;
const RLE4: u32 = 2;
const MASKS: u32 = 3;
const MASKS_WITH_ALPHA: u32 = 6;

struct Bmp<'a> {
    file: &'a [u8],
    header_len: usize,
    data_start: usize,
    width: usize,
    height: usize,
    top_down: bool,
    bits: usize,
    compression: u32,
}

pub(super) fn read(file: &[u8]) -> Result<Image> {
    let header_len = field(file, 14, 4)? as usize;
    let (width, height, bits, compression) = match header_len {
        CORE_HEADER_LEN => (field(file, 18, 2)?, field(file, 20, 2)?, field(file, 24, 2)?, PLAIN),
        40..=124 => {
            (field(file, 18, 4)?, field(file, 22, 4)?, field(file, 28, 2)?, field(file, 30, 4)?)
        }
        _ => return Err(damaged("its header is of no known kind")),
    };
    let height = height.cast_signed();
    let size = Image::check_size(width.into(), height.unsigned_abs().into(), 1)?;
    let bmp = Bmp {
        file,
        header_len,
        data_start: field(file, 10, 4)? as usize,
        width: size.w as usize,
        height: size.h as usize,
        top_down: height < 0,
        bits: bits as usize,
        compression,
    };
    let pixels = match (compression, bits) {
        (PLAIN, 1 | 2 | 4 | 8) => {
            Pixels::Indexed { palette: bmp.palette()?, indices: bmp.indices()? }
        }
        (RLE8, 8) | (RLE4, 4) => Pixels::Indexed { palette: bmp.palette()?, indices: bmp.runs()? },
        (PLAIN, 16 | 24 | 32) | (MASKS | MASKS_WITH_ALPHA, 16 | 32) => Pixels::Rgba(bmp.colors()?),
        _ => {
            let message =
                format!("a BMP of {bits} bits with compression {compression} is not supported");
            return Err(Problem::new(message).help("export it as PNG"));
        }
    };
    Ok(Image { size, frames: 1, pixels })
}

impl Bmp<'_> {
    fn palette(&self) -> Result<Vec<Rgba>> {
        let (entry_len, declared) = match self.header_len {
            CORE_HEADER_LEN => (3, 0),
            _ => (4, field(self.file, 46, 4)? as usize),
        };
        let count = if declared == 0 { 1 << self.bits } else { declared.min(256) };
        let table = self.file.get(FILE_HEADER_LEN + self.header_len..self.data_start);
        let table = table.filter(|table| table.len() >= entry_len).ok_or_else(cut_short)?;
        Ok(table
            .chunks_exact(entry_len)
            .take(count)
            .map(|bgr| [bgr[2], bgr[1], bgr[0], 255])
            .collect())
    }

    /// The stored rows, from the top of the picture.
    fn rows(&self) -> Result<impl Iterator<Item = &[u8]>> {
        let row_len = (self.width * self.bits).div_ceil(8);
        let stride = row_len.next_multiple_of(4);
        // Some programs leave out the last row's padding.
        let data = self.file.get(self.data_start..);
        let data = data.filter(|data| data.len() >= stride * (self.height - 1) + row_len);
        let data = data.ok_or_else(cut_short)?;
        Ok((0..self.height).map(move |y| &data[self.upright(y) * stride..][..row_len]))
    }

    fn upright(&self, row: usize) -> usize {
        if self.top_down { row } else { self.height - 1 - row }
    }

    fn indices(&self) -> Result<Vec<u8>> {
        let rows = self.rows()?;
        let mut indices = Vec::with_capacity(self.width * self.height);
        rows.for_each(|row| unpack_row(row, self.bits, self.width, &mut indices));
        Ok(indices)
    }

    /// Run-length data. Pixels that it skips are index 0, and those past an edge are dropped.
    fn runs(&self) -> Result<Vec<u8>> {
        let mut data = self.file.get(self.data_start..).unwrap_or_default();
        let mut take = |len: usize| data.split_off(..len).ok_or_else(cut_short);
        let mut indices = vec![0; self.width * self.height];
        let (mut x, mut y, mut run) = (0, 0, Vec::new());
        while y < self.height {
            run.clear();
            let code = take(2)?;
            match (usize::from(code[0]), code[1]) {
                (0, 0) => (x, y) = (0, y + 1),
                (0, 1) => break,
                (0, 2) => {
                    let step = take(2)?;
                    (x, y) = (x + usize::from(step[0]), y + usize::from(step[1]));
                }
                (0, count) => {
                    let literal = take((usize::from(count) * self.bits).div_ceil(16) * 2)?;
                    unpack_row(literal, self.bits, count.into(), &mut run);
                }
                (count, value) => unpack_row(&[value; 255], self.bits, count, &mut run),
            }
            if y < self.height && x < self.width {
                let row = &mut indices[self.upright(y) * self.width..][x..self.width];
                row.iter_mut().zip(&run).for_each(|(pixel, &index)| *pixel = index);
            }
            x += run.len();
        }
        Ok(indices)
    }

    /// The bits of red, green, blue and alpha in a pixel.
    fn masks(&self) -> Result<[u32; 4]> {
        let mask = |channel: usize| field(self.file, 54 + 4 * channel, 4);
        let has_alpha = self.compression == MASKS_WITH_ALPHA || self.header_len >= 56;
        Ok(match (self.compression, self.bits) {
            (PLAIN, 16) => [0x7c00, 0x03e0, 0x001f, 0],
            (PLAIN, _) => [0xff_0000, 0xff00, 0xff, 0xff00_0000],
            _ => [mask(0)?, mask(1)?, mask(2)?, if has_alpha { mask(3)? } else { 0 }],
        })
    }

    fn colors(&self) -> Result<Vec<Rgba>> {
        let (masks, rows) = (self.masks()?, self.rows()?);
        let mut pixels = Vec::with_capacity(self.width * self.height);
        for row in rows {
            let values = row.chunks_exact(self.bits / 8).map(little_endian);
            pixels.extend(values.map(|value| masks.map(|mask| channel(value, mask))));
        }
        // Most programs that write 32 bits mean nothing by the fourth byte, and leave it 0.
        if pixels.iter().all(|pixel| pixel[3] == 0) {
            pixels.iter_mut().for_each(|pixel| pixel[3] = 255);
        }
        Ok(pixels)
    }
}

/// The bits of `value` under `mask`, scaled to 0..=255.
fn channel(value: u32, mask: u32) -> u8 {
    let shift = mask.trailing_zeros() % 32;
    let (level, most) = (u64::from((value & mask) >> shift), u64::from(mask >> shift));
    match most {
        0 | 255 => level as u8,
        _ => ((level * 255 + most / 2) / most) as u8,
    }
}

fn field(file: &[u8], offset: usize, len: usize) -> Result<u32> {
    file.get(offset..offset + len).map(little_endian).ok_or_else(cut_short)
}

fn little_endian(bytes: &[u8]) -> u32 {
    bytes.iter().rfold(0, |value, &byte| value << 8 | u32::from(byte))
}

fn cut_short() -> Problem {
    damaged("it is cut short")
}

fn damaged(cause: &str) -> Problem {
    super::damaged("BMP", cause)
}
