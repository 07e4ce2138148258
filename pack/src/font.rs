//! Fonts, which are drawn straight from the pack.
//!
//! A payload is a header, the [`Glyph`] records, the [`Kerning`] records, and then the atlas: a byte for each
//! pixel, and [`SLACK`] zeros. A font in one ink ends there, and its pixels are 1 for ink and 0 for
//! none. A font in colours goes on with the id of its colours' image and the index that is no ink.

use bblit_bitmap::{BitmapRef, Font, Glyph, Kerning, SLACK};

use crate::layout::asset_version;
use crate::{Error, FontId, Pack, SheetId, codec};

#[derive(bincode::Encode, bincode::Decode)]
struct Header {
    line_height: u16,
    glyphs: u32,
    kerning: u32,
    atlas_width: u16,
    atlas_height: u16,
}

/// The parts of a font's payload. A game needs only [`Pack::font`].
#[derive(Clone, Copy, Debug)]
pub struct FontData<'a> {
    /// The distance from the top of one line to the top of the next.
    pub line_height: u16,
    /// [`Glyph`] records, in ascending order of character.
    pub glyphs: &'a [[u8; Glyph::BYTES]],
    /// [`Kerning`] records, in ascending order of left and then right.
    pub kerning: &'a [[u8; Kerning::BYTES]],
    /// The pixels of every glyph.
    pub atlas: BitmapRef<'a>,
    /// See [`Pack::font_colors`].
    pub colors: Option<SheetId>,
}

impl<'a> FontData<'a> {
    /// Finds the parts, in constant time.
    ///
    /// # Errors
    /// If the payload is shorter than its header says.
    pub fn parse(payload: &'a [u8]) -> Result<Self, Error> {
        let parts = || {
            let (header, mut rest): (Header, _) = codec::decode(payload)?;
            let glyphs = records(&mut rest, header.glyphs)?;
            let kerning = records(&mut rest, header.kerning)?;
            let size = (i32::from(header.atlas_width), i32::from(header.atlas_height));
            let atlas = BitmapRef::new(rest, size).ok()?;
            let (colors, key) = match rest.get(atlas.size().area() + SLACK..) {
                Some(&[low, high, key, ..]) => {
                    (Some(SheetId::new(u16::from_le_bytes([low, high]))), key)
                }
                _ => (None, 0),
            };
            let (line_height, atlas) = (header.line_height, atlas.with_key(key));
            Some(Self { line_height, glyphs, kerning, atlas, colors })
        };
        parts().ok_or(Error::Damaged("a font is cut short"))
    }

    /// The font, ready to draw with.
    pub const fn font(&self) -> Font<'a> {
        Font::new(self.atlas, self.glyphs, self.line_height).with_kerning(self.kerning)
    }

    /// The payload that [`parse`](Self::parse) reads.
    #[cfg(feature = "writer")]
    pub fn encode(&self) -> alloc::vec::Vec<u8> {
        let header = Header {
            line_height: self.line_height,
            glyphs: self.glyphs.len() as u32,
            kerning: self.kerning.len() as u32,
            atlas_width: self.atlas.size().w as u16,
            atlas_height: self.atlas.size().h as u16,
        };
        let mut payload = alloc::vec::Vec::new();
        codec::encode(&header, &mut payload);
        payload.extend(self.glyphs.as_flattened());
        payload.extend(self.kerning.as_flattened());
        payload.extend(self.atlas.rows().flatten());
        payload.extend([0; SLACK]);
        if let Some(colors) = self.colors {
            payload.extend(colors.index().to_le_bytes());
            payload.push(self.atlas.key().unwrap_or(0));
        }
        payload
    }
}

fn records<'a, const N: usize>(bytes: &mut &'a [u8], count: u32) -> Option<&'a [[u8; N]]> {
    Some(bytes.split_off(..(count as usize).checked_mul(N)?)?.as_chunks().0)
}

impl<B: AsRef<[u8]>> Pack<B> {
    /// A font, in constant time and with no allocation. To draw in one ink, it needs no loading.
    ///
    /// # Errors
    /// If the pack has no such font, or it is damaged.
    pub fn font(&self, id: FontId) -> Result<Font<'_>, Error> {
        let mut data = FontData::parse(self.bytes(id)?)?;
        data.atlas = data.atlas.with_version(asset_version(self.as_bytes(), id.into()));
        Ok(data.font())
    }

    /// For a font that has colours of its own, an image with a pixel of each.
    ///
    /// The font's pixels are indices into that image's palette. So to draw it in those colours, load
    /// the image, and give its colour map to [`Font::with_color_map`].
    pub fn font_colors(&self, id: FontId) -> Option<SheetId> {
        FontData::parse(self.bytes(id).ok()?).ok()?.colors
    }
}

#[cfg(test)]
mod tests {
    use bblit_bitmap::{Bitmap, Point, Rect, TextStyle};

    use super::*;

    fn payload() -> alloc::vec::Vec<u8> {
        let glyph = |code, x| Glyph {
            code,
            source: Rect::new(x, 0, 1, 2),
            offset: Point::ZERO,
            advance: 2,
        };
        FontData {
            line_height: 2,
            glyphs: &[glyph('.', 0).to_bytes(), glyph('l', 1).to_bytes()],
            kerning: &[Kerning { left: 'l', right: '.', adjust: -1 }.to_bytes()],
            atlas: BitmapRef::new(&[0, 1, 1, 1], (2, 2)).unwrap(),
            colors: None,
        }
        .encode()
    }

    #[test]
    fn a_stored_font_draws_with_its_kerning() {
        let payload = payload();
        let font = FontData::parse(&payload).unwrap().font();
        let mut screen = Bitmap::new((4, 2)).unwrap();
        screen.canvas().text("l.l", (0, 0), TextStyle::new(7).font(font));
        assert_eq!(screen.pixels(), [7, 0, 0, 7, 7, 7, 0, 7]);
    }

    #[test]
    fn a_short_payload_is_an_error() {
        let payload = payload();
        for length in 0..payload.len() - SLACK {
            assert!(FontData::parse(&payload[..length]).is_err(), "{length} bytes");
        }
    }
}
