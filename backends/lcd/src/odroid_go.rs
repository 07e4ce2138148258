//! The Odroid-Go's panel, pins and controls. Pins are ESP32 GPIO numbers.

#[cfg(feature = "engine")]
use bblit::{Button, Buttons};
use embedded_hal::spi;

use crate::{Panel, Rotation};

/// Its ILI9341, as 320x240.
///
/// As in the maker's firmware, the columns are reversed by the SS bit of Display Function Control
/// (B6h), and not by the address mode. Without that command the picture would be a mirror image.
pub const PANEL: Panel = Panel {
    rotation: Rotation::Deg270,
    mirrored: false,
    extra_commands: &[(0xb6, &[0x0a, 0xa2, 0x27])],
    ..Panel::ILI9341
};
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
/// Each axis is a resistor ladder: full scale one way, half the other, and nothing at rest.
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
