//! Images and sheets.
//!
//! A whole image's payload is its pixels, row by row. A sheet's is one [`Record`] for each cell,
//! and then the pixels that the records point at.

#[cfg(feature = "writer")]
mod data;
mod header;
mod record;

use bblit_bitmap::{BitmapRef, Cell, Point, Rect, Size};

#[cfg(feature = "writer")]
pub use self::data::{Frame, SheetData};
use self::header::Header;
use self::record::Record;
use crate::{Error, IndexSet, Kind, Pack, PaletteId, Payload, SheetId, codec};

/// The most cells in a sheet, since cell numbers are 16 bits wide.
pub const MAX_CELLS: usize = 1 << 16;

const MALFORMED: Error = Error::Damaged("a sheet is malformed");

/// A loaded sheet, or a whole image, which is a sheet of one cell until it is given a grid.
///
/// It borrows nothing. Methods that reach pixels take the pack that it was loaded from.
#[derive(Clone, Debug)]
pub struct Sheet {
    payload: Payload,
    /// The size of a whole image; `None` for stored cells.
    image: Option<Size>,
    cell: Size,
    cells: usize,
    record_len: usize,
    transparent: Option<u8>,
    palette: PaletteId,
    used: IndexSet,
    reduced: bool,
    is_uniform: bool,
}

impl<B: AsRef<[u8]>> Pack<B> {
    /// Loads a sheet or an image, in time proportional to its number of cells. Its pixels stay
    /// where they are unless it is compressed.
    ///
    /// # Errors
    /// If the asset is of another kind, is damaged, or cannot be unpacked.
    pub fn sheet(&self, id: SheetId) -> Result<Sheet, Error> {
        let (kind, header) = self.sheet_header(id)?;
        let mut sheet = Sheet {
            payload: self.load(id)?,
            image: (kind == Kind::Image).then_some(header.size),
            cell: header.size,
            cells: header.cells,
            record_len: header.record_len,
            transparent: header.transparent,
            palette: header.palette,
            used: header.used,
            reduced: header.reduced,
            is_uniform: true,
        };
        let bytes = sheet.payload.bytes(self);
        if let Some(size) = sheet.image {
            let is_sound = sheet.cells == 1 && bytes.len() == size.area();
            return if is_sound { Ok(sheet) } else { Err(MALFORMED) };
        }
        for n in 0..sheet.cells {
            let record = sheet.record(bytes, n as u16);
            let record = record.filter(|record| record.is_sound(sheet.cell, bytes.len()));
            let Record { size, pivot, .. } = record.ok_or(MALFORMED)?;
            sheet.is_uniform &= size == sheet.cell && pivot.is_none();
        }
        Ok(sheet)
    }

    /// The names that a sheet's source gave its cells, in order. Most sheets have none.
    ///
    /// # Errors
    /// If the asset is of another kind, or is damaged.
    pub fn cell_names(&self, id: SheetId) -> Result<impl Iterator<Item = &str>, Error> {
        let mut rest = self.sheet_header(id)?.1.names;
        Ok(core::iter::from_fn(move || {
            let name;
            (name, rest) = codec::decode(rest)?;
            Some(name)
        }))
    }

    fn sheet_header(&self, id: SheetId) -> Result<(Kind, Header<'_>), Error> {
        let (asset, fields) = self.header(id)?;
        Ok((asset.kind, Header::read(fields, self.format()).ok_or(MALFORMED)?))
    }
}

impl Sheet {
    /// Cell `n`, counting row by row from the top left, or `None` past the last. Constant time.
    #[inline(always)]
    pub fn cell<'a>(&'a self, pack: &'a Pack<impl AsRef<[u8]>>, n: u16) -> Option<Cell<'a>> {
        let payload = self.payload.with_slack(pack);
        let record = self.record(payload, n)?;
        let stride = self.image.map_or(record.kept.w, |image| image.w);
        let pixels = payload.get(record.start as usize..)?;
        let transparent = self.transparent.filter(|_| !record.solid);
        let bitmap = BitmapRef::with_stride(pixels, record.kept.size(), stride as usize).ok()?;
        let bitmap = bitmap.with_key(transparent).with_version(self.payload.version);
        Cell::new(bitmap, record.kept.top_left(), record.size).ok()
    }

    /// The size of cell `n` before trimming, or `None` past the last.
    #[inline]
    pub fn size_of(&self, pack: &Pack<impl AsRef<[u8]>>, n: u16) -> Option<Size> {
        Some(self.record(self.payload.with_slack(pack), n)?.size)
    }

    /// The point that cell `n` is placed by, from its top left, if its source gave one.
    #[inline]
    pub fn pivot(&self, pack: &Pack<impl AsRef<[u8]>>, n: u16) -> Option<Point> {
        self.record(self.payload.with_slack(pack), n)?.pivot
    }

    /// The middle of cell `n` as a nine-slice panel, if its source gave one.
    pub fn center(&self, pack: &Pack<impl AsRef<[u8]>>, n: u16) -> Option<Rect> {
        self.record(self.payload.with_slack(pack), n)?.center
    }

    /// Whether every cell is of [`cell_size`](Self::cell_size) and none has a pivot.
    #[inline]
    pub fn is_uniform(&self) -> bool {
        self.is_uniform
    }

    #[inline(always)]
    fn record(&self, payload: &[u8], n: u16) -> Option<Record> {
        if usize::from(n) >= self.cells {
            return None;
        }
        let Some(image) = self.image else {
            let start = usize::from(n) * self.record_len;
            return Record::read(payload.get(start..start + self.record_len)?, self.cell);
        };
        let columns = (image.w / self.cell.w) as u32;
        let (row, column) = (u32::from(n) / columns, u32::from(n) % columns);
        let start = row * self.cell.h as u32 * image.w as u32 + column * self.cell.w as u32;
        let size = self.cell;
        Some(Record { start, kept: size.into(), solid: false, size, pivot: None, center: None })
    }

    /// All of a whole image, whatever its grid, or `None` for a sheet of stored cells.
    #[inline]
    pub fn bitmap<'a>(&'a self, pack: &'a Pack<impl AsRef<[u8]>>) -> Option<BitmapRef<'a>> {
        let bitmap = BitmapRef::new(self.payload.with_slack(pack), self.image?).ok()?;
        Some(bitmap.with_key(self.transparent).with_version(self.payload.version))
    }

    /// Lays a grid over a whole image. Pixels to the right of and below the last whole cell are
    /// in no cell.
    ///
    /// # Errors
    /// If this is not a whole image, or no cell fits in it.
    pub fn with_grid(self, cell: Size) -> Result<Self, Error> {
        let image = self.image.ok_or(Error::AlreadyCut)?;
        if !(1..=image.w).contains(&cell.w) || !(1..=image.h).contains(&cell.h) {
            return Err(Error::NoCellFits { cell, image });
        }
        let cells = Size::new(image.w / cell.w, image.h / cell.h).area().min(MAX_CELLS);
        Ok(Self { cell, cells, ..self })
    }

    /// The size of a cell before trimming. Where cells differ, it is the largest width and height.
    #[inline]
    pub fn cell_size(&self) -> Size {
        self.cell
    }

    /// How many cells there are, empty ones included.
    #[inline]
    pub fn len(&self) -> usize {
        self.cells
    }

    /// Whether there are no cells.
    pub fn is_empty(&self) -> bool {
        self.cells == 0
    }

    /// The index that is not drawn, if any.
    pub fn transparent(&self) -> Option<u8> {
        self.transparent
    }

    /// The palette that its pixels index.
    pub fn palette(&self) -> PaletteId {
        self.palette
    }

    /// The palette entries that it draws. The transparent index is not one of them.
    pub fn used(&self) -> IndexSet {
        self.used
    }

    /// Whether some of its source's colours were replaced by near ones.
    pub fn is_reduced(&self) -> bool {
        self.reduced
    }
}
