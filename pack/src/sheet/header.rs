//! What a pack says about a whole sheet or image.

use bblit_bitmap::{MAX_SIDE, Size};

use super::{MAX_CELLS, Record};
use crate::{IndexSet, PaletteId, codec};

#[derive(Clone, Copy, Debug)]
pub(super) struct Header<'a> {
    pub palette: PaletteId,
    /// Of a whole image, or the largest width and height of any cell.
    pub size: Size,
    pub cells: usize,
    pub transparent: Option<u8>,
    pub used: IndexSet,
    pub reduced: bool,
    pub record_len: usize,
    /// The cells' names, encoded one after another.
    pub names: &'a [u8],
}

/// The fields of format 1, in the order of [`Header`].
type FirstFields = (u16, [u16; 2], u32, Option<u8>, [u8; 32], bool);

impl<'a> Header<'a> {
    /// `None` if it is cut short or out of range.
    pub fn read(fields: &'a [u8], format: u16) -> Option<Self> {
        let ((palette, [w, h], cells, transparent, used, reduced), rest): (FirstFields, _) =
            codec::decode(fields)?;
        let (record_len, names): (u8, _) = match format {
            1 => (Record::SHORTEST as u8, &[][..]),
            _ => codec::decode(rest)?.0,
        };
        let (size, cells) = (Size::new(w.into(), h.into()), cells as usize);
        let (palette, used, record_len) =
            (PaletteId::new(palette), IndexSet(used), record_len.into());
        (!size.is_empty() && size.w.max(size.h) <= MAX_SIDE && cells <= MAX_CELLS).then_some(Self {
            palette,
            size,
            cells,
            transparent,
            used,
            reduced,
            record_len,
            names,
        })
    }

    #[cfg(feature = "writer")]
    pub fn write(&self, out: &mut alloc::vec::Vec<u8>) {
        let Self { palette, size, cells, transparent, used, reduced, record_len, names } = *self;
        let size = [size.w as u16, size.h as u16];
        let first: FirstFields =
            (palette.index(), size, cells as u32, transparent, used.0, reduced);
        codec::encode(&(first, record_len as u8, names), out);
    }
}
