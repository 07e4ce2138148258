//! What a board's bus costs, and how traffic on it is counted.

use core::time::Duration;

/// What opening an address window costs unless a [`Board`] says otherwise, in bytes of bus time.
pub const WINDOW_BYTES: u32 = Board::GENERIC.window_bytes as u32;

/// How fast a board's SPI bus is, and what its driver adds. The dearer a window, the more unchanged
/// pixels are sent to save one.
///
/// ```
/// use bblit_lcd::Board;
///
/// const SLOWER: Board = Board { bus_hz: 31_250_000, window_bytes: 110, ..Board::RP2040 };
/// assert_eq!(SLOWER.bus_time(153_600).as_millis(), 39);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    /// The SPI clock, in hertz.
    pub bus_hz: u32,
    /// What opening an address window costs, in bytes of bus time. It is 11 bytes on the wire, and
    /// the rest is the driver's time for up to six transfers.
    pub window_bytes: u16,
    /// Whether its DMA takes only whole 32-bit words. Windows then have an even width, as the
    /// picture must.
    pub needs_whole_words: bool,
}

impl Board {
    /// A round figure for a driver that is quick to start a transfer, at 40 MHz.
    pub const GENERIC: Self =
        Self { bus_hz: 40_000_000, window_bytes: 100, needs_whole_words: false };

    /// An RP2040 at 125 MHz. Under rp2040js a window takes 3,300 cycles when each write goes
    /// through embassy-rp's DMA.
    pub const RP2040: Self = Self { bus_hz: 62_500_000, window_bytes: 206, ..Self::GENERIC };

    /// An ESP32-C3. ESP-IDF's manual gives 10 µs for each of the five short transfers, which are
    /// polled, and 28 µs for the one that ends in an interrupt.
    pub const ESP32_C3: Self = Self { window_bytes: 400, ..Self::GENERIC };

    /// The time that `bytes` take on the bus.
    pub fn bus_time(self, bytes: u32) -> Duration {
        Duration::from_secs(8 * u64::from(bytes)) / self.bus_hz.max(1)
    }
}

impl Default for Board {
    fn default() -> Self {
        Self::GENERIC
    }
}

/// The price of one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cost {
    /// Two for each pixel sent, and the price of each window.
    pub bytes: u32,
    /// The address windows opened.
    pub windows: u32,
}

impl Cost {
    /// The price of `pixel_bytes` sent in `windows` on `board`.
    pub const fn new(pixel_bytes: u32, windows: u32, board: Board) -> Self {
        let opening = windows.saturating_mul(board.window_bytes as u32);
        Self { bytes: pixel_bytes.saturating_add(opening), windows }
    }
}
