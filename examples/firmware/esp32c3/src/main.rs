//! Breakout on an ESP32-C3, with an ILI9341 fed by DMA. `docs/lcd.md` has the wiring.

#![no_std]
#![no_main]

use core::time::Duration;

use bblit::Button;
use bblit_lcd::{AsyncLcd, Board, Debouncer, Mode, Panel, read_buttons};
use embassy_futures::block_on;
use embedded_hal_bus::spi::ExclusiveDevice;
use esp_backtrace as _;
use esp_hal::clock::CpuClock;
use esp_hal::delay::Delay;
use esp_hal::gpio::{Input, InputConfig, Level, Output, OutputConfig, Pull};
use esp_hal::spi::master::{Config, Spi};
use esp_hal::time::{Instant, Rate};
use esp_println::println;
use static_cell::ConstStaticCell;

const PANEL: Panel = Panel::ILI9341;
const BOARD: Board = Board::ESP32_C3;
const MODE: Mode = Mode::Exact;
const WORDS: usize = MODE.memory_words(PANEL.size());

/// Statics are in internal RAM, which DMA reads in place.
static MEMORY: ConstStaticCell<[u32; WORDS]> = ConstStaticCell::new([0; WORDS]);

esp_bootloader_esp_idf::esp_app_desc!();

#[esp_hal::main]
fn main() -> ! {
    let chip = esp_hal::init(esp_hal::Config::default().with_cpu_clock(CpuClock::max()));
    esp_alloc::heap_allocator!(size: 64 * 1024);

    // What fits the FIFO skips DMA. That covers commands, which DMA could not read from flash.
    let config = Config::default()
        .with_frequency(Rate::from_hz(BOARD.bus_hz))
        .with_min_async_transfer_size(64);
    let bus = Spi::new(chip.SPI2, config).expect("40 MHz is a valid SPI clock");
    let bus = bus.with_sck(chip.GPIO6).with_mosi(chip.GPIO7).with_dma(chip.DMA_CH0).into_async();
    let chip_select = Output::new(chip.GPIO10, Level::High, OutputConfig::default());
    let dc = Output::new(chip.GPIO5, Level::High, OutputConfig::default());
    let mut reset = Output::new(chip.GPIO2, Level::High, OutputConfig::default());
    let Ok(spi) = ExclusiveDevice::new(bus, chip_select, Spin);

    let pull_up = InputConfig::default().with_pull(Pull::Up);
    let mut buttons = [
        (Input::new(chip.GPIO0, pull_up), Button::Left),
        (Input::new(chip.GPIO1, pull_up), Button::Right),
        (Input::new(chip.GPIO3, pull_up), Button::A),
        (Input::new(chip.GPIO4, pull_up), Button::Start),
    ];

    let Ok(()) = bblit_lcd::reset(&mut reset, &mut Delay::new());
    // The transfers run by DMA while `present` draws, so no executor is needed to overlap them.
    let lcd = block_on(AsyncLcd::new(spi, dc, &mut Spin, PANEL, MODE, MEMORY.take()));
    let mut lcd = lcd.expect("the panel should start");
    lcd.set_board(BOARD);
    let mut debouncer = Debouncer::default();
    loop {
        let mut game = breakout::game().expect("the game should start");
        let mut last = Instant::now();
        while game.is_running() {
            let now = Instant::now();
            let elapsed =
                Duration::from_micros((now - core::mem::replace(&mut last, now)).as_micros());
            let Ok(read) = read_buttons(&mut buttons);
            let held = debouncer.update(elapsed, read);
            if game.advance(elapsed, held.into()).expect("the game should run") > 0
                && let Err(error) = block_on(lcd.present(&game.frame()))
            {
                println!("{error}");
            }
        }
    }
}

/// A busy wait, for the panel's start-up.
struct Spin;

impl embedded_hal_async::delay::DelayNs for Spin {
    async fn delay_ns(&mut self, ns: u32) {
        Delay::new().delay_nanos(ns);
    }
}
