//! The built-in font. Its picture, `builtin.txt`, is its atlas once each `#` has become index 1.

use super::{Font, Glyph};
use crate::{BitmapRef, Point, Rect, SLACK, Size};

const PICTURE: &[u8] = include_bytes!("builtin.txt");
const COLUMNS: usize = 16;
const SLOT: Size = Size::new(6, 9);
const SIZE: Size = Size::new(COLUMNS as i32 * SLOT.w, 6 * SLOT.h);
/// A row and its line ending, whichever kind the file was checked out with.
const STRIDE: usize = PICTURE.len() / SIZE.h as usize;

static ATLAS: [u8; PICTURE.len() + SLACK] = {
    let mut pixels = [0; _];
    let mut i = 0;
    while i < PICTURE.len() {
        pixels[i] = (PICTURE[i] == b'#') as u8;
        i += 1;
    }
    pixels
};

static GLYPHS: [[u8; Glyph::BYTES]; 95] = {
    let mut records = [[0; _]; _];
    let mut i = 0;
    while i < records.len() {
        let (x, y) = ((i % COLUMNS) as i32 * SLOT.w, (i / COLUMNS) as i32 * SLOT.h);
        // A glyph is as wide as its run of `.` and `#`.
        let mut w = 0;
        while matches!(PICTURE[y as usize * STRIDE + (x + w) as usize], b'.' | b'#') {
            w += 1;
        }
        let (code, source) = ((b' ' + i as u8) as char, Rect::new(x, y, w, SLOT.h));
        records[i] = Glyph { code, source, offset: Point::ZERO, advance: w + 1 }.to_bytes();
        i += 1;
    }
    records
};

pub(super) const FONT: Font<'static> = match BitmapRef::with_stride(&ATLAS, SIZE, STRIDE) {
    Ok(atlas) => Font::new(atlas.with_version(0), &GLYPHS, 10),
    Err(_) => panic!("builtin.txt is not a grid of 16 by 6 glyphs"),
};
