//! Images and sheets.
//!
//! A sheet's payload is one [`Record`] for each cell, and then the pixels that the records point at.
//! A whole image's is its pixels, row by row. One record may follow them, for a quicker way to draw
//! all of it.

mod check;
#[cfg(feature = "writer")]
mod data;
mod header;
mod record;
#[cfg(feature = "writer")]
mod tuning;

use bblit_bitmap::{BitmapRef, Cell, Point, Rect, Size, Spans};

#[cfg(feature = "writer")]
pub use self::data::{Frame, SheetData};
use self::header::Header;
use self::record::{Form, Record};
#[cfg(feature = "writer")]
pub use self::tuning::Tuning;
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
    /// `None` if cells are found from their records.
    grid: Option<Grid>,
    /// Where the records start.
    records: usize,
    record_len: usize,
    /// One less than the power of two that rows are padded to.
    row_padding: usize,
    transparent: Option<u8>,
    palette: PaletteId,
    used: IndexSet,
    reduced: bool,
    is_uniform: bool,
}

/// Cells that are parts of a whole image.
#[derive(Clone, Copy, Debug)]
struct Grid {
    columns: u32,
    stride: usize,
}

impl<B: AsRef<[u8]>> Pack<B> {
    /// Loads a sheet or an image, in time proportional to its number of cells and spans. Its pixels
    /// stay where they are unless it is compressed.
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
            grid: None,
            records: 0,
            record_len: header.record_len,
            row_padding: header.row_alignment - 1,
            transparent: header.transparent,
            palette: header.palette,
            used: header.used,
            reduced: header.reduced,
            is_uniform: true,
        };
        if let Some(size) = sheet.image {
            let stride = sheet.stride(size.w);
            sheet.records = stride * size.h as usize;
            sheet.grid = (sheet.record_len == 0).then_some(Grid { columns: 1, stride });
        }
        sheet.is_uniform = check::cells(&sheet, self).ok_or(MALFORMED)?;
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
        Ok((asset.kind, Header::read(fields, asset.kind, self.format()).ok_or(MALFORMED)?))
    }
}

impl Sheet {
    /// Cell `n`, counting row by row from the top left, or `None` past the last. Constant time.
    #[inline(always)]
    pub fn cell<'a>(&'a self, pack: &'a Pack<impl AsRef<[u8]>>, n: u16) -> Option<Cell<'a>> {
        let payload = self.payload.with_slack(pack);
        let record = self.record(payload, n)?;
        let (bytes, kept) = (payload.get(record.start as usize..)?, record.kept);
        let version = self.payload.version;
        if record.form == Form::Spans {
            #[expect(unsafe_code, reason = "checking a sprite takes as long as drawing it")]
            let spans = match self.payload.is_fixed() {
                // SAFETY: `check::cells` gave this record of these same bytes to `Spans::new`.
                true => unsafe { Spans::new_unchecked(bytes, kept.size()) },
                false => Spans::new(bytes, kept.size()).ok()?,
            };
            return Cell::of_spans(spans.with_version(version), kept.top_left(), record.size).ok();
        }
        let stride = self.grid.map_or(self.stride(kept.w), |grid| grid.stride);
        let bitmap = BitmapRef::with_stride(bytes, kept.size(), stride).ok()?;
        let bitmap = bitmap.with_key(self.transparent.filter(|_| record.form == Form::Keyed));
        Cell::new(bitmap.with_version(version), kept.top_left(), record.size).ok()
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
        let Some(Grid { columns, stride }) = self.grid else {
            let start = self.records + usize::from(n) * self.record_len;
            return Record::read(payload.get(start..start + self.record_len)?, self.cell);
        };
        // Most images have no grid, and a Cortex-M0+ divides in software.
        let n = u32::from(n);
        let (row, column) = if n < columns { (0, n) } else { (n / columns, n % columns) };
        let start = row * self.cell.h as u32 * stride as u32 + column * self.cell.w as u32;
        Some(Record::whole(start, self.cell, Form::Keyed))
    }

    #[inline(always)]
    fn stride(&self, width: i32) -> usize {
        (width as usize + self.row_padding) & !self.row_padding
    }

    /// All of a whole image, whatever its grid, or `None` for a sheet of stored cells.
    #[inline]
    pub fn bitmap<'a>(&'a self, pack: &'a Pack<impl AsRef<[u8]>>) -> Option<BitmapRef<'a>> {
        let (pixels, size) = (self.payload.with_slack(pack), self.image?);
        let bitmap = BitmapRef::with_stride(pixels, size, self.stride(size.w)).ok()?;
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
        let grid = Grid { columns: (image.w / cell.w) as u32, stride: self.stride(image.w) };
        Ok(Self { cell, cells, grid: Some(grid), ..self })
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
