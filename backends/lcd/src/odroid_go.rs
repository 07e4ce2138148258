//! The Odroid-Go's panel, pins and controls. Pins are ESP32 GPIO numbers.

use embedded_hal::spi;

use crate::{Panel, Rotation};

/// Its ILI9341, as 320x240.
pub const PANEL: Panel = Panel { rotation: Rotation::Deg270, mirrored: false, ..Panel::ILI9341 };
/// The SPI clock, in hertz.
pub const SPI_HZ: u32 = 40_000_000;
/// The SPI clock's polarity and phase.
pub const SPI_MODE: spi::Mode = spi::MODE_0;

/// Data to the panel.
pub const MOSI: u8 = 23;
/// Data from the SD card, which shares the bus.
pub const MISO: u8 = 19;
/// The SPI clock.
pub const CLOCK: u8 = 18;
/// The panel's chip select.
pub const CHIP_SELECT: u8 = 5;
/// The panel's data/command line.
pub const DATA_COMMAND: u8 = 21;
/// The backlight.
pub const BACKLIGHT: u8 = 14;

/// The ADC1 channel of the d-pad's left and right.
pub const DPAD_X_CHANNEL: u8 = 6;
/// The ADC1 channel of the d-pad's up and down.
pub const DPAD_Y_CHANNEL: u8 = 7;
/// The volume button, which is no game control. It reads low when pressed.
pub const VOLUME: u8 = 0;
