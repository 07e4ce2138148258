//! PNG, BMP, GIF and JPEG, told apart by their first bytes and never by their names.

mod bmp;
mod gif;
mod jpeg;
mod png;

use std::fmt::Display;

pub(crate) use self::png::is_animated as is_animated_png;
use crate::source::Art;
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

fn damaged(format: &str, cause: impl Display) -> Problem {
    Problem::new(format!("the {format} file is damaged: {}", cause.to_string().trim_end()))
        .help("export it again")
}

/// The values in a row that packs them `bits` wide, from the top of each byte.
fn unpack_row(row: &[u8], bits: usize, width: usize, out: &mut Vec<u8>) {
    if bits == 8 {
        return out.extend_from_slice(&row[..width]);
    }
    let value = |x: usize| row[x * bits / 8] << (x * bits % 8) >> (8 - bits);
    out.extend((0..width).map(value));
}
