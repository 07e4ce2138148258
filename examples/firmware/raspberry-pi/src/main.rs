//! Breakout on a Raspberry Pi, with an ILI9341 on SPI0. `docs/lcd.md` has the wiring.

use std::time::Instant;

use anyhow::{Context, Result};
use bblit::Button;
use bblit_lcd::{Lcd, Mode, Panel, read_buttons};
use linux_embedded_hal::gpio_cdev::{Chip, LineRequestFlags};
use linux_embedded_hal::spidev::{SpiModeFlags, SpidevOptions};
use linux_embedded_hal::{CdevPin, Delay, SpidevDevice};

const PANEL: Panel = Panel::ILI9341;
const MODE: Mode = Mode::Exact;
const SPI: &str = "/dev/spidev0.0";
const GPIO: &str = "/dev/gpiochip0";
const DATA_COMMAND: u32 = 25;
/// GPIO 0 to 8 are pulled up from reset, so these need no resistors.
const BUTTONS: [(u32, Button); 4] =
    [(5, Button::Left), (6, Button::Right), (3, Button::A), (4, Button::Start)];

fn main() -> Result<()> {
    let mut spi = SpidevDevice::open(SPI)
        .with_context(|| format!("cannot open {SPI}; turn SPI on with raspi-config"))?;
    let mode = SpiModeFlags::SPI_MODE_0;
    spi.configure(&SpidevOptions::new().max_speed_hz(40_000_000).mode(mode).build())?;

    let mut gpio = Chip::new(GPIO).with_context(|| format!("cannot open {GPIO}"))?;
    let mut pin = |line, direction| {
        let handle = gpio.get_line(line).and_then(|pin| pin.request(direction, 1, "breakout"));
        handle.and_then(CdevPin::new).with_context(|| format!("cannot claim GPIO {line}"))
    };
    let dc = pin(DATA_COMMAND, LineRequestFlags::OUTPUT)?;
    let mut buttons = Vec::new();
    for (line, button) in BUTTONS {
        buttons.push((pin(line, LineRequestFlags::INPUT)?, button));
    }

    let mut memory = vec![0; MODE.memory_words(PANEL.size())];
    let mut lcd = Lcd::new(spi, dc, &mut Delay, PANEL, MODE, &mut memory)?;
    let mut game = breakout::game()?;
    let mut last = Instant::now();
    while game.is_running() {
        std::thread::sleep(game.until_next_tick().saturating_sub(last.elapsed()));
        let now = Instant::now();
        game.advance(now - std::mem::replace(&mut last, now), read_buttons(&mut buttons)?.into())?;
        if let Err(error) = lcd.present(&game.frame()) {
            eprintln!("{error}");
        }
    }
    Ok(())
}
