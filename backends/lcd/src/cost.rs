//! How traffic on the bus is counted.

/// What opening an address window costs, in bytes of bus time: 11 on the wire, and the rest in the
/// driver, which makes five transfers and toggles the data/command line between them.
pub const WINDOW_BYTES: u32 = 100;

/// The price of one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cost {
    /// Two for each pixel sent, and [`WINDOW_BYTES`] for each window.
    pub bytes: u32,
    /// The address windows opened.
    pub windows: u32,
}

impl Cost {
    /// The price of `pixel_bytes` sent in `windows`.
    pub const fn new(pixel_bytes: u32, windows: u32) -> Self {
        Self { bytes: pixel_bytes.saturating_add(windows.saturating_mul(WINDOW_BYTES)), windows }
    }
}
