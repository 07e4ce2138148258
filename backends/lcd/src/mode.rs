//! The two ways to remember the panel, and the memory that each needs.

use core::fmt;

use bblit_bitmap::Size;

use crate::digest::BLOCK;

/// Rows drawn at a time.
pub(crate) const BAND_ROWS: usize = 16;
/// The longest single write. Linux's spidev refuses more.
pub(crate) const TRANSFER_BYTES: usize = 4096;
/// The longest side of a screen: one row must fit in a transfer.
pub(crate) const MAX_SIDE: i32 = TRANSFER_BYTES as i32 / 2;

/// How the backend remembers what the panel shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    /// Keeps a copy, one byte a pixel. It sends the least, and is never stale.
    #[default]
    Exact,
    /// Keeps a 32-bit digest of each 8x8 block, a sixteenth of the memory.
    ///
    /// About one change in four billion leaves a block's digest as it was. Such a block is stale
    /// until it changes again, or for at most [`REFRESH_FRAMES`](crate::REFRESH_FRAMES).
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
    /// assert_eq!(4 * WORDS, 18_112);
    /// ```
    pub const fn memory_words(self, size: Size) -> usize {
        let layout = Layout::new(size, self);
        2 * TRANSFER_BYTES / 4 + layout.band_words() + layout.record_words()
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

/// The shape of the buffers. They are padded to whole blocks, so the scanners have no edge cases.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout {
    pub mode: Mode,
    pub width: usize,
    pub height: usize,
}

impl Layout {
    pub const fn new(size: Size, mode: Mode) -> Self {
        Self { mode, width: size.w as usize, height: size.h as usize }
    }

    pub const fn size(self) -> Size {
        Size::new(self.width as i32, self.height as i32)
    }

    /// The words in a row.
    pub const fn stride(self) -> usize {
        self.width.next_multiple_of(BLOCK) / 4
    }

    pub const fn band_words(self) -> usize {
        self.stride() * BAND_ROWS
    }

    /// The size of the record of what the panel shows: its copy, or its digests.
    pub const fn record_words(self) -> usize {
        let copy = self.stride() * self.height.next_multiple_of(BLOCK);
        match self.mode {
            Mode::Exact => copy,
            Mode::LowRam => copy * 4 / (BLOCK * BLOCK),
        }
    }
}
