//! Images and sheets.
//!
//! A whole image's payload is its pixels, row by row. A sheet's is one [`Record`] for each cell,
//! and then the pixels that the records point at.

#[cfg(feature = "writer")]
mod data;

use bblit_bitmap::{BitmapRef, Cell, MAX_SIDE, Point, Size};

#[cfg(feature = "writer")]
pub use self::data::SheetData;
use crate::layout::take;
use crate::{Error, IndexSet, Kind, Pack, PaletteId, Payload, SheetId, codec};

/// The most cells in a sheet, since cell numbers are 16 bits wide.
pub const MAX_CELLS: usize = 1 << 16;

#[derive(Clone, Debug, bincode::Encode, bincode::Decode)]
pub(crate) struct Header {
    palette: u16,
    width: u16,
    height: u16,
    cells: u32,
    transparent: Option<u8>,
    used: [u8; 32],
    reduced: bool,
}

/// Which part of a cell is stored, and where in the payload.
#[derive(Clone, Copy)]
struct Record {
    start: u32,
    offset: Point,
    size: Size,
    /// No stored pixel is transparent, so the cell can be copied without a comparison.
    solid: bool,
}

impl Record {
    const LEN: usize = 12;
    /// Shares a field with the offset's x, which needs only 15 bits.
    const SOLID: i32 = 1 << 15;

    #[inline]
    fn read(payload: &[u8], cell: usize) -> Option<Self> {
        let bytes: &[u8; Self::LEN] = payload.as_chunks().0.get(cell)?;
        let fields = &mut &bytes[..];
        let start = u32::from_le_bytes(take(fields));
        let mut next = || i32::from(u16::from_le_bytes(take(fields)));
        let (x, y, w, h) = (next(), next(), next(), next());
        let offset = Point::new(x & !Self::SOLID, y);
        Some(Self { start, offset, size: Size::new(w, h), solid: x & Self::SOLID != 0 })
    }

    #[cfg(feature = "writer")]
    fn write(&self, payload: &mut [u8], cell: usize) {
        let x = self.offset.x | if self.solid { Self::SOLID } else { 0 };
        let fields = [x, self.offset.y, self.size.w, self.size.h];
        let (start, rest) = payload[cell * Self::LEN..][..Self::LEN].split_at_mut(4);
        start.copy_from_slice(&self.start.to_le_bytes());
        rest.copy_from_slice(fields.map(|field| (field as u16).to_le_bytes()).as_flattened());
    }

    fn is_sound(&self, cell: Size, payload_len: usize) -> bool {
        self.offset.x + self.size.w <= cell.w
            && self.offset.y + self.size.h <= cell.h
            && u64::from(self.start) + self.size.area() as u64 <= payload_len as u64
    }
}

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
    transparent: Option<u8>,
    palette: PaletteId,
    used: IndexSet,
    reduced: bool,
}

impl<B: AsRef<[u8]>> Pack<B> {
    /// Loads a sheet or an image, in time proportional to its number of cells. Its pixels stay
    /// where they are unless it is compressed.
    ///
    /// # Errors
    /// If the asset is of another kind, is damaged, or cannot be unpacked.
    pub fn sheet(&self, id: SheetId) -> Result<Sheet, Error> {
        let damaged = Error::Damaged("a sheet is malformed");
        let (asset, header) = self.header(id)?;
        let (header, _): (Header, _) = codec::decode(header).ok_or(damaged)?;
        let size = Size::new(header.width.into(), header.height.into());
        let cells = header.cells as usize;
        if size.is_empty() || size.w.max(size.h) > MAX_SIDE || cells > MAX_CELLS {
            return Err(damaged);
        }

        let payload = self.load(id)?;
        let bytes = payload.bytes(self);
        let image = (asset.kind == Kind::Image).then_some(size);
        let has_cell = |n| Record::read(bytes, n).is_some_and(|at| at.is_sound(size, bytes.len()));
        let is_sound = match image {
            Some(size) => cells == 1 && bytes.len() == size.area(),
            None => (0..cells).all(has_cell),
        };
        if !is_sound {
            return Err(damaged);
        }
        Ok(Sheet {
            payload,
            image,
            cell: size,
            cells,
            transparent: header.transparent,
            palette: PaletteId::new(header.palette),
            used: IndexSet(header.used),
            reduced: header.reduced,
        })
    }
}

impl Sheet {
    /// Cell `n`, counting row by row from the top left, or `None` past the last. Constant time.
    #[inline(always)]
    pub fn cell<'a>(&'a self, pack: &'a Pack<impl AsRef<[u8]>>, n: u16) -> Option<Cell<'a>> {
        if usize::from(n) >= self.cells {
            return None;
        }
        let payload = self.payload.with_slack(pack);
        let (record, stride) = match self.image {
            Some(image) => (self.grid_record(image, n), image.w),
            None => Record::read(payload, n.into()).map(|record| (record, record.size.w))?,
        };
        let pixels = payload.get(record.start as usize..)?;
        let transparent = self.transparent.filter(|_| !record.solid);
        let bitmap = BitmapRef::with_stride(pixels, record.size, stride as usize).ok()?;
        Cell::new(bitmap.with_key(transparent), record.offset, self.cell).ok()
    }

    #[inline]
    fn grid_record(&self, image: Size, n: u16) -> Record {
        let columns = (image.w / self.cell.w) as u32;
        let (row, column) = (u32::from(n) / columns, u32::from(n) % columns);
        let start = row * self.cell.h as u32 * image.w as u32 + column * self.cell.w as u32;
        Record { start, offset: Point::ZERO, size: self.cell, solid: false }
    }

    /// All of a whole image, whatever its grid, or `None` for a sheet of stored cells.
    #[inline]
    pub fn bitmap<'a>(&'a self, pack: &'a Pack<impl AsRef<[u8]>>) -> Option<BitmapRef<'a>> {
        let bitmap = BitmapRef::new(self.payload.with_slack(pack), self.image?).ok()?;
        Some(bitmap.with_key(self.transparent))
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

    /// The size of every cell, before trimming.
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
