//! Breakout on a Raspberry Pi, with an ILI9341 on SPI0. `docs/lcd.md` has the wiring.

use std::time::Instant;

use anyhow::{Context, Result};
use bblit::Button;
use bblit_lcd::{Board, Debouncer, Lcd, Mode, Panel, read_buttons};
use embedded_hal::digital::OutputPin;
use embedded_hal::spi::SpiDevice;
use linux_embedded_hal::gpio_cdev::{Chip, LineRequestFlags};
use linux_embedded_hal::spidev::{SpiModeFlags, SpidevOptions};
use linux_embedded_hal::{CdevPin, Delay, SpidevDevice};

const PANEL: Panel = Panel::ILI9341;
const MODE: Mode = Mode::Exact;
const SPI: &str = "/dev/spidev0.0";
const GPIO: &str = "/dev/gpiochip0";
/// The Pi divides its core clock by an even number, and rounds the bus down to suit. This is exact
/// for a core at 250 or 500 MHz, and gives 28.6 MHz at 400.
const BUS_HZ: u32 = 31_250_000;
const DATA_COMMAND: u32 = 25;
const RESET: u32 = 24;
/// GPIO 0 to 8 are pulled up from reset, so these need no resistors.
const BUTTONS: [(u32, Button); 4] =
    [(5, Button::Left), (6, Button::Right), (3, Button::A), (4, Button::Start)];

fn main() -> Result<()> {
    let mut spi = SpidevDevice::open(SPI)
        .with_context(|| format!("cannot open {SPI}; turn SPI on with raspi-config"))?;
    let mode = SpiModeFlags::SPI_MODE_0;
    spi.configure(&SpidevOptions::new().max_speed_hz(BUS_HZ).mode(mode).build())?;

    let mut gpio = Chip::new(GPIO).with_context(|| format!("cannot open {GPIO}"))?;
    let mut pin = |line, direction| {
        let handle = gpio.get_line(line).and_then(|pin| pin.request(direction, 1, "breakout"));
        handle.and_then(CdevPin::new).with_context(|| format!("cannot claim GPIO {line}"))
    };
    let mut dc = pin(DATA_COMMAND, LineRequestFlags::OUTPUT)?;
    let mut reset = pin(RESET, LineRequestFlags::OUTPUT)?;
    let mut buttons = Vec::new();
    for (line, button) in BUTTONS {
        buttons.push((pin(line, LineRequestFlags::INPUT)?, button));
    }

    bblit_lcd::reset(&mut reset, &mut Delay)?;
    let board = measure_board(&mut spi, &mut dc)?;
    let mut memory = vec![0; MODE.memory_words(PANEL.size())];
    let mut lcd = Lcd::new(spi, dc, &mut Delay, PANEL, MODE, &mut memory)?;
    lcd.set_board(board);
    let mut debouncer = Debouncer::default();
    let mut game = breakout::game()?;
    let mut last = Instant::now();
    while game.is_running() {
        std::thread::sleep(game.until_next_tick().saturating_sub(last.elapsed()));
        let now = Instant::now();
        let elapsed = now - std::mem::replace(&mut last, now);
        game.advance(elapsed, debouncer.update(elapsed, read_buttons(&mut buttons)?).into())?;
        if let Err(error) = lcd.present(&game.frame()) {
            eprintln!("{error}");
        }
    }
    Ok(())
}

/// Times the 12 system calls that a window takes, since that varies from one model to the next.
fn measure_board(spi: &mut SpidevDevice, dc: &mut CdevPin) -> Result<Board> {
    const NO_OPERATION: u8 = 0x00;
    const WINDOWS: u32 = 50;

    let start = Instant::now();
    for _ in 0..6 * WINDOWS {
        dc.set_low()?;
        spi.write(&[NO_OPERATION])?;
    }
    let bytes = (start.elapsed() / WINDOWS).as_secs_f64() * f64::from(BUS_HZ / 8);
    Ok(Board { bus_hz: BUS_HZ, window_bytes: bytes as u16, ..Board::GENERIC })
}
