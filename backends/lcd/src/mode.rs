//! The two ways to remember the panel, and the memory that each needs.

use core::fmt;

use bblit_bitmap::{Notes, Size};

use crate::area::Area;

/// The side of a cell, in pixels. Changes are tracked cell by cell.
pub(crate) const CELL: usize = Notes::CELL;
/// How many rows of the whole width are drawn at a time. A narrower region gets more.
const BAND_ROWS: usize = 16;
/// The longest single write. Linux's spidev refuses more.
const MAX_TRANSFER_BYTES: usize = 4096;
/// The longest side of a screen: one row must fit in a transfer.
pub(crate) const MAX_SIDE: i32 = MAX_TRANSFER_BYTES as i32 / 2;

/// How the backend remembers what the panel shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    /// Keeps a copy, one byte a pixel, and so sends the least.
    #[default]
    Exact,
    /// Keeps a 32-bit digest of each 8x8 cell, a sixteenth of the memory, and sends whole cells.
    LowRam,
}

impl Mode {
    /// Both modes.
    pub const ALL: [Self; 2] = [Self::Exact, Self::LowRam];

    /// How many words of memory to give the backend for a screen of `size`.
    ///
    /// They are words so that every core can compare four pixels at once.
    ///
    /// ```
    /// use bblit_lcd::{Mode, Panel};
    ///
    /// const WORDS: usize = Mode::LowRam.memory_words(Panel::ILI9341.size());
    /// assert_eq!(4 * WORDS, 21_272);
    /// ```
    pub const fn memory_words(self, size: Size) -> usize {
        let layout = Layout::new(size, self);
        2 * layout.transfer_bytes() / 4 + layout.tracking_words()
    }

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Exact => "exact",
            Self::LowRam => "low-ram",
        }
    }
}

impl fmt::Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The shape of the buffers. They are padded to whole cells, so the scanners have no edge cases.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout {
    pub mode: Mode,
    pub width: usize,
    pub height: usize,
}

/// The caller's memory, less the transfer buffers.
pub(crate) struct Buffers<'a> {
    /// A frame's notes at first, and then the band that was drawn last.
    pub scratch: &'a mut [u32],
    /// For each cell, the digest of the calls that drew it.
    pub calls: &'a mut [u32],
    /// For each cell, a bit that is set if it may show a watched palette entry.
    pub watch_bits: &'a mut [u32],
    /// What the panel shows: its pixels, or a digest of each cell's.
    pub record: &'a mut [u32],
}

impl Layout {
    pub const fn new(size: Size, mode: Mode) -> Self {
        Self { mode, width: size.w as usize, height: size.h as usize }
    }

    pub const fn size(self) -> Size {
        Size::new(self.width as i32, self.height as i32)
    }

    /// The cells in a row.
    pub const fn columns(self) -> usize {
        self.width.div_ceil(CELL)
    }

    pub const fn cells(self) -> usize {
        self.columns() * self.height.div_ceil(CELL)
    }

    /// The words in a row of pixels.
    pub const fn stride(self) -> usize {
        self.columns() * CELL / 4
    }

    /// The screen with its padding.
    pub fn padded(self) -> Area {
        Area::new(0..self.columns() * CELL, 0..self.height.next_multiple_of(CELL))
    }

    /// The part of `area` that is not padding.
    pub fn unpadded(self, area: Area) -> Area {
        let (right, bottom) = (self.width as u16, self.height as u16);
        Area { right: area.right.min(right), bottom: area.bottom.min(bottom), ..area }
    }

    /// The size of each of the two transfer buffers.
    pub const fn transfer_bytes(self) -> usize {
        const FIVE_ROWS_OF_320: usize = 3200;

        match self.mode {
            Mode::LowRam if 2 * self.width <= FIVE_ROWS_OF_320 => FIVE_ROWS_OF_320,
            _ => MAX_TRANSFER_BYTES,
        }
    }

    /// The size of the [`Buffers`].
    pub const fn tracking_words(self) -> usize {
        let record = match self.mode {
            Mode::Exact => self.cells() * CELL * CELL / 4,
            Mode::LowRam => self.cells(),
        };
        self.scratch_words() + self.cells() + self.cells().div_ceil(32) + record
    }

    const fn scratch_words(self) -> usize {
        // On a very narrow screen, 16 rows would cost less to send than to open a window for.
        let band = if self.stride() > 16 { self.stride() } else { 16 } * BAND_ROWS;
        let notes = Notes::memory_words(self.size());
        if band > notes { band } else { notes }
    }

    pub fn split(self, memory: &mut [u32]) -> Buffers<'_> {
        let (scratch, memory) = memory.split_at_mut(self.scratch_words());
        let (calls, memory) = memory.split_at_mut(self.cells());
        let (watch_bits, record) = memory.split_at_mut(self.cells().div_ceil(32));
        Buffers { scratch, calls, watch_bits, record }
    }
}
