//! What a pack says about a whole sheet or image.

use bblit_bitmap::{MAX_SIDE, Size};

use super::{MAX_CELLS, Record};
use crate::{IndexSet, Kind, PaletteId, codec};

#[derive(Clone, Copy, Debug)]
pub(super) struct Header<'a> {
    pub palette: PaletteId,
    /// Of a whole image, or the largest width and height of any cell.
    pub size: Size,
    pub cells: usize,
    pub transparent: Option<u8>,
    pub used: IndexSet,
    pub reduced: bool,
    /// 0 for an image that has no record.
    pub record_len: usize,
    /// Each row of pixels is padded to a multiple of this power of two.
    pub row_alignment: usize,
    /// The cells' names, encoded one after another.
    pub names: &'a [u8],
}

/// The fields of format 1, in the order of [`Header`].
type FirstFields = (u16, [u16; 2], u32, Option<u8>, [u8; 32], bool);
/// Those that format 2 adds.
type LaterFields<'a> = (u8, u8, &'a [u8]);

impl<'a> Header<'a> {
    /// `None` if it is cut short or out of range.
    pub fn read(fields: &'a [u8], kind: Kind, format: u16) -> Option<Self> {
        let ((palette, [w, h], cells, transparent, used, reduced), rest): (FirstFields, _) =
            codec::decode(fields)?;
        let (record_len, row_alignment, names): LaterFields<'_> = match format {
            1 if kind == Kind::Image => (0, 1, &[]),
            1 => (Record::SHORTEST as u8, 1, &[]),
            _ => codec::decode(rest)?.0,
        };
        let (size, cells) = (Size::new(w.into(), h.into()), cells as usize);
        let is_sound = !size.is_empty()
            && size.w.max(size.h) <= MAX_SIDE
            && if kind == Kind::Image { cells == 1 } else { cells <= MAX_CELLS }
            && row_alignment.is_power_of_two();
        is_sound.then_some(Self {
            palette: PaletteId::new(palette),
            size,
            cells,
            transparent,
            used: IndexSet(used),
            reduced,
            record_len: record_len.into(),
            row_alignment: row_alignment.into(),
            names,
        })
    }

    #[cfg(feature = "writer")]
    pub fn write(&self, out: &mut alloc::vec::Vec<u8>) {
        let Self { palette, size, cells, transparent, used, reduced, .. } = *self;
        let size = [size.w as u16, size.h as u16];
        let first: FirstFields =
            (palette.index(), size, cells as u32, transparent, used.0, reduced);
        let later: LaterFields<'_> = (self.record_len as u8, self.row_alignment as u8, self.names);
        codec::encode(&(first, later), out);
    }
}
