//! The Odroid-Go's panel, pins and controls. Pins are ESP32 GPIO numbers.

#[cfg(feature = "engine")]
use bblit::{Button, Buttons};
use embedded_hal::spi;

use crate::{Board, Panel, Rotation};

/// Its ILI9341, as 320x240, with the maker's drive voltages and gamma curves.
///
/// As in the maker's firmware, the columns are reversed by the SS bit of Display Function Control
/// (B6h), and not by the address mode. Without that command the picture would be a mirror image.
pub const PANEL: Panel = Panel {
    rotation: Rotation::Deg270,
    mirrored: false,
    extra_commands: &[
        // Power sequence, driver timing and the charge pump.
        (0xcf, &[0x00, 0xc3, 0x30]),
        (0xed, &[0x64, 0x03, 0x12, 0x81]),
        (0xe8, &[0x85, 0x00, 0x78]),
        (0xcb, &[0x39, 0x2c, 0x00, 0x34, 0x02]),
        (0xf7, &[0x20]),
        (0xea, &[0x00, 0x00]),
        // Drive voltages.
        (0xc0, &[0x1b]),
        (0xc1, &[0x12]),
        (0xc5, &[0x32, 0x3c]),
        (0xc7, &[0x91]),
        // A 70 Hz refresh, the direction of the scan, and the interface.
        (0xb1, &[0x00, 0x1b]),
        (0xb6, &[0x0a, 0xa2, 0x27]),
        (0xf6, &[0x01, 0x30]),
        // Gamma.
        (0xf2, &[0x00]),
        (0x26, &[0x01]),
        (0xe0, b"\x0f\x31\x2b\x0c\x0e\x08\x4e\xf1\x37\x07\x10\x03\x0e\x09\x00"),
        (0xe1, b"\x00\x0e\x14\x03\x11\x07\x31\xc1\x48\x08\x0f\x0c\x31\x36\x0f"),
    ],
    ..Panel::ILI9341
};
/// Its bus. ESP-IDF's manual gives the ESP32 the same times for a transfer as the ESP32-C3.
pub const BOARD: Board = Board { needs_whole_words: true, ..Board::ESP32_C3 };
/// The SPI clock, in hertz.
pub const SPI_HZ: u32 = BOARD.bus_hz;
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
/// The attenuation to set on both channels, in decibels. At the ADC's default of 0, half scale is
/// out of range, so Right reads as Left and Down as Up.
pub const DPAD_ATTENUATION_DB: u8 = 11;
/// The pins of A, B, Select and Menu, which need their internal pull-ups turned on.
pub const PULL_UPS: [u8; 4] = [32, 33, 27, 13];
/// The volume button, which is no game control. It reads low when pressed.
pub const VOLUME: u8 = 0;

/// The pin of each other button. They read low when pressed.
#[cfg(feature = "engine")]
pub const BUTTONS: [(u8, Button); 5] = [
    (32, Button::A),
    (33, Button::B),
    (27, Button::Select),
    (39, Button::Start),
    (13, Button::Menu),
];

/// What is held, from 12-bit readings of the d-pad's channels and the level of each pin.
///
/// Each axis is a resistor ladder: at [`DPAD_ATTENUATION_DB`] it reads full scale one way, half the
/// other, and nothing at rest.
#[cfg(feature = "engine")]
pub fn buttons(dpad_x: u16, dpad_y: u16, mut is_low: impl FnMut(u8) -> bool) -> Buttons {
    let mut held = Buttons::default();
    for (level, full, half) in
        [(dpad_x, Button::Left, Button::Right), (dpad_y, Button::Up, Button::Down)]
    {
        held.set(full, level > 3072);
        held.set(half, (1025..=3072).contains(&level));
    }
    for (pin, button) in BUTTONS {
        held.set(button, is_low(pin));
    }
    held
}

#[cfg(all(test, feature = "engine"))]
mod tests {
    use super::*;

    #[test]
    fn the_dpad_changes_at_a_quarter_and_three_quarters_of_full_scale() {
        let dpad = |x, y| buttons(x, y, |_| false);
        assert_eq!(dpad(0, 1024), Buttons::default());
        assert_eq!(dpad(1025, 3072), Button::Right | Button::Down);
        assert_eq!(dpad(3073, 4095), Button::Left | Button::Up);
    }

    #[test]
    fn a_low_pin_is_a_held_button() {
        assert_eq!(buttons(0, 0, |pin| pin == 32 || pin == 39), Button::A | Button::Start);
        assert_eq!(buttons(0, 0, |pin| pin == VOLUME), Buttons::default());
    }
}
