//! From dense pixels to spans.

use alloc::vec::Vec;
use core::ops::Range;

use super::{Header, Spans, Strip};
use crate::{BitmapRef, Error, Rect};

impl Spans<'_> {
    /// The bytes that [`new`](Self::new) takes. They come to a whole number of words.
    ///
    /// # Errors
    /// If the bitmap is taller than [`MAX_HEIGHT`](Self::MAX_HEIGHT).
    pub fn encode(bitmap: BitmapRef<'_>) -> Result<Vec<u8>, Error> {
        let (size, solid_rows) = (bitmap.size(), solid_rows(bitmap));
        if size.h > Self::MAX_HEIGHT {
            return Err(Error::TooTallForSpans(size));
        }
        let strip = |left| bitmap.crop(Rect::new(left, 0, Strip::WIDTH as i32, size.h));
        let strips = (0..size.w).step_by(Strip::WIDTH).map(strip).filter(|_| size.h > 0);
        Ok(strips.flat_map(|strip| encode_strip(strip, &solid_rows)).collect())
    }
}

fn solid_rows(bitmap: BitmapRef<'_>) -> Range<u16> {
    let (mut longest, mut start) = (0..0, 0);
    for (row, next) in bitmap.rows().zip(1..) {
        if bitmap.key().is_some_and(|key| row.contains(&key)) {
            start = next;
        } else if usize::from(next - start) > longest.len() {
            longest = start..next;
        }
    }
    longest
}

fn encode_strip(strip: BitmapRef<'_>, solid_rows: &Range<u16>) -> Vec<u8> {
    let mut table = alloc::vec![solid_rows.start, solid_rows.end];
    let mut bytes = alloc::vec![0; 2 * (Strip::FIRST_ROW + strip.size().h as usize + 1)];
    let next_place = |bytes: &[u8]| (bytes.len() - Header::OFFSET).next_multiple_of(4);
    for (y, row) in strip.rows().enumerate() {
        table.push((next_place(&bytes) / 4) as u16);
        let mut x = 0;
        for run in row.split(|&pixel| Some(pixel) == strip.key()) {
            for span in run.chunks(Header::LONGEST) {
                bytes.resize(next_place(&bytes) + Header::OFFSET, 0);
                bytes.extend([y as u8, x as u8, span.len() as u8].iter().chain(span));
                x += span.len();
            }
            x += 1;
        }
    }
    table.push((next_place(&bytes) / 4) as u16);
    bytes.resize(next_place(&bytes) + Header::PIXELS, 0);
    for (out, entry) in bytes.as_chunks_mut().0.iter_mut().zip(table) {
        *out = entry.to_le_bytes();
    }
    bytes
}
