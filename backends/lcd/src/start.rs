//! Resetting a controller, and setting it up for a panel.

use embedded_hal::digital::OutputPin;
use embedded_hal_async::delay::DelayNs;
use embedded_hal_async::spi::SpiDevice;

use crate::bus::{Bus, Command};
use crate::{Controller, Error, Panel};

const SOFT_RESET: u8 = 0x01;
const SLEEP_OUT: u8 = 0x11;
const NORMAL_MODE: u8 = 0x13;
const INVERSION_OFF: u8 = 0x20;
const INVERSION_ON: u8 = 0x21;
const DISPLAY_ON: u8 = 0x29;
const ADDRESS_MODE: u8 = 0x36;
const PIXEL_FORMAT: u8 = 0x3a;
const RGB565: u8 = 0x55;

/// The datasheets ask for 120 ms after a reset of a panel that was awake, and after waking it.
const SETTLE_MS: u32 = 150;

/// Frame rates, drive voltages and gamma curves for the common ST7735 glass, as mipidsi sets them.
const ST7735_SETTINGS: &[Command] = &[
    (0xb1, &[0x05, 0x3a, 0x3a]),
    (0xb2, &[0x05, 0x3a, 0x3a]),
    (0xb3, &[0x05, 0x3a, 0x3a, 0x05, 0x3a, 0x3a]),
    (0xb4, &[0x03]),
    (0xc0, &[0x62, 0x02, 0x04]),
    (0xc1, &[0xc0]),
    (0xc2, &[0x0d, 0x00]),
    (0xc3, &[0x8d, 0x6a]),
    (0xc4, &[0x8d, 0xee]),
    (0xc5, &[0x0e]),
    (0xe0, b"\x10\x0e\x02\x03\x0e\x07\x02\x07\x0a\x12\x27\x37\x00\x0d\x0e\x10"),
    (0xe1, b"\x10\x0e\x03\x03\x0f\x06\x02\x08\x0a\x13\x26\x36\x00\x0d\x0e\x10"),
];

/// Pulses a panel's RESET line, and waits until the controller takes commands: about 150 ms.
///
/// The datasheets require this once after power-on, so call it before [`Lcd::new`](crate::Lcd::new)
/// unless the module has a reset circuit of its own. The line must stay high afterwards, so keep
/// `pin` for as long as the panel is in use.
pub fn reset<Pin: OutputPin>(
    pin: &mut Pin,
    delay: &mut impl embedded_hal::delay::DelayNs,
) -> Result<(), Pin::Error> {
    pin.set_low()?;
    // Twice the 10 µs below which the controller may take a pulse for noise.
    delay.delay_us(20);
    pin.set_high()?;
    delay.delay_ms(SETTLE_MS);
    Ok(())
}

/// Resets the controller by command, wakes it, and sets it up for `panel`.
pub(crate) async fn start<Spi: SpiDevice, Dc: OutputPin>(
    panel: &Panel,
    bus: &mut Bus<Spi, Dc>,
    delay: &mut impl DelayNs,
) -> Result<(), Error<Spi::Error, Dc::Error>> {
    let settings = match panel.controller {
        Controller::St7735 | Controller::St7735Narrow => ST7735_SETTINGS,
        _ => &[],
    };
    let format = [
        (ADDRESS_MODE, &[panel.address_mode()][..]),
        (PIXEL_FORMAT, &[RGB565]),
        (if panel.inverted { INVERSION_ON } else { INVERSION_OFF }, &[]),
        (NORMAL_MODE, &[]),
        (DISPLAY_ON, &[]),
    ];
    let steps: [(&[Command], u32); _] = [
        (&[(SOFT_RESET, &[])], SETTLE_MS),
        (&[(SLEEP_OUT, &[])], SETTLE_MS),
        (settings, 0),
        (&format, 0),
        (panel.extra_commands, 0),
    ];
    let is_set_up = matches!(panel.controller, Controller::Other { .. });
    for &(commands, wait_ms) in &steps[if is_set_up { steps.len() - 1 } else { 0 }..] {
        bus.send(commands).await?;
        if wait_ms > 0 {
            delay.delay_ns(wait_ms * 1_000_000).await;
        }
    }
    Ok(())
}
