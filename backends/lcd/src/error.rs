//! What can go wrong.

use bblit_bitmap::Size;

/// A fault in setting up a panel or presenting to it. `Spi` and `Pin` are the HAL's errors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error<Spi, Pin> {
    /// A write failed. The next frame is sent whole, which repairs the panel.
    #[error("the SPI bus failed: {0:?}")]
    Bus(Spi),
    /// The data/command line could not be set. The next frame is sent whole.
    #[error("the data/command pin failed: {0:?}")]
    Pin(Pin),
    /// The panel's glass is empty, too large, or not inside its controller's memory.
    #[error(
        "the panel's glass does not fit its controller; give `glass` and `offset` as they are \
         before rotation, and at most 2048 pixels a side"
    )]
    BadPanel,
    /// The memory is too small for the panel and the mode.
    #[error("the LCD needs {needed} words of memory, not {given}; size it by `Mode::memory_words`")]
    TooLittleMemory {
        /// The words needed.
        needed: usize,
        /// The words given.
        given: usize,
    },
    /// The frame and the panel differ in size.
    #[error(
        "the frame is {}x{} but the panel is {}x{}; change the game's size or the panel's rotation",
        frame.w, frame.h, panel.w, panel.h
    )]
    WrongSize {
        /// The frame's size.
        frame: Size,
        /// The panel's size.
        panel: Size,
    },
}
