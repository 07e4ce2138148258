//! Stored palettes. The payload is RGB triples, and the header lists the cycling ranges.

use core::ops::RangeInclusive;

use bblit_bitmap::Rgb;

use crate::{Error, Pack, PaletteId, codec};

/// A palette as the pack holds it: up to 256 colours, and the ranges of them that cycle.
#[derive(Clone, Copy, Debug)]
pub struct Colors<'a> {
    entries: &'a [[u8; 3]],
    cycles: &'a [[u8; 2]],
}

impl<B: AsRef<[u8]>> Pack<B> {
    /// Reads a palette, in place.
    ///
    /// # Errors
    /// If the asset is not a palette, or is damaged.
    pub fn palette(&self, id: PaletteId) -> Result<Colors<'_>, Error> {
        let damaged = Error::Damaged("a palette is malformed");
        let (cycles, _): (&[u8], _) = codec::decode(self.header(id)?.1).ok_or(damaged)?;
        let ((entries, []), (cycles, [])) = (self.bytes(id)?.as_chunks(), cycles.as_chunks())
        else {
            return Err(damaged);
        };
        let is_range =
            |&[first, last]: &[u8; 2]| first <= last && usize::from(last) < entries.len();
        if entries.len() > 256 || !cycles.iter().all(is_range) {
            return Err(damaged);
        }
        Ok(Colors { entries, cycles })
    }
}

impl<'a> Colors<'a> {
    /// The colour at `index`. Entries past the end are black.
    pub fn get(&self, index: u8) -> Rgb {
        self.entries.get(usize::from(index)).map_or(Rgb::BLACK, |&color| color.into())
    }

    /// How many entries there are.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The colours, from index 0.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Rgb> + use<'a> {
        self.entries.iter().map(|&color| color.into())
    }

    /// The ranges declared as cycling.
    pub fn cycles(&self) -> impl ExactSizeIterator<Item = RangeInclusive<u8>> + use<'a> {
        self.cycles.iter().map(|&[first, last]| first..=last)
    }
}
