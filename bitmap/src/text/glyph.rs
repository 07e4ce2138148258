//! The fixed-width records of a proportional font. They are plain bytes, so they can stay in flash.

use crate::{Point, Rect};

/// One character of a proportional font.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Glyph {
    /// The character.
    pub code: char,
    /// Its pixels in the font's atlas.
    pub source: Rect,
    /// From the pen, at the top of the line, to those pixels. Each part is stored in 16 bits.
    pub offset: Point,
    /// How far the pen moves on, stored in 16 bits.
    pub advance: i32,
}

impl Glyph {
    /// The length of a record.
    pub const BYTES: usize = 18;

    /// The record: `code` as a `u32`, then the other seven numbers as `i16`s, little-endian.
    pub const fn to_bytes(self) -> [u8; Self::BYTES] {
        let Self { code, source, offset, advance } = self;
        let numbers = [source.x, source.y, source.w, source.h, offset.x, offset.y, advance];
        let mut bytes = [0; Self::BYTES];
        [bytes[0], bytes[1], bytes[2], bytes[3]] = (code as u32).to_le_bytes();
        let mut i = 0;
        while i < numbers.len() {
            [bytes[4 + 2 * i], bytes[5 + 2 * i]] = (numbers[i] as i16).to_le_bytes();
            i += 1;
        }
        bytes
    }

    /// Reads a record. A code that is no character becomes U+FFFD.
    #[inline]
    pub fn from_bytes(bytes: &[u8; Self::BYTES]) -> Self {
        let number = |i: usize| i32::from(i16::from_le_bytes([bytes[4 + 2 * i], bytes[5 + 2 * i]]));
        Self {
            code: char::from_u32(code_at(bytes, 0)).unwrap_or(char::REPLACEMENT_CHARACTER),
            source: Rect::new(number(0), number(1), number(2), number(3)),
            offset: Point::new(number(4), number(5)),
            advance: number(6),
        }
    }
}

/// A change to the space between two characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Kerning {
    /// The first character.
    pub left: char,
    /// The one after it.
    pub right: char,
    /// Pixels added between them.
    pub adjust: i8,
}

impl Kerning {
    /// The length of a record.
    pub const BYTES: usize = 9;

    /// The record: both characters as little-endian `u32`s, then `adjust`.
    pub const fn to_bytes(self) -> [u8; Self::BYTES] {
        let [a, b, c, d] = (self.left as u32).to_le_bytes();
        let [e, f, g, h] = (self.right as u32).to_le_bytes();
        [a, b, c, d, e, f, g, h, self.adjust as u8]
    }

    /// Reads a record. A code that is no character becomes U+FFFD.
    pub fn from_bytes(bytes: &[u8; Self::BYTES]) -> Self {
        let character =
            |at| char::from_u32(code_at(bytes, at)).unwrap_or(char::REPLACEMENT_CHARACTER);
        Self { left: character(0), right: character(4), adjust: bytes[8] as i8 }
    }
}

#[inline]
pub(super) fn code_at(record: &[u8], at: usize) -> u32 {
    u32::from_le_bytes([record[at], record[at + 1], record[at + 2], record[at + 3]])
}
