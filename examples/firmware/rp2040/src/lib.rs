//! Runs a game on a Raspberry Pi Pico, with a panel fed by DMA. `docs/lcd.md` has the wiring.

#![no_std]

extern crate alloc;

mod bus;
mod clock;
mod runtime;
mod speaker;

use bblit::{Button, Error, Game};
use bblit_lcd::{AsyncLcd, Board, Debouncer, Mode, Panel, read_buttons};
use embassy_futures::block_on;
use embassy_rp::gpio::{Input, Level, Output, Pull};
use embassy_rp::peripherals::DMA_CH0;
use embassy_rp::{bind_interrupts, dma, spi};

use self::bus::PanelBus;
use self::clock::{Spin, Stopwatch};

use self::speaker::Speaker;

const PANEL: Panel = if cfg!(feature = "st7789") { Panel::ST7789 } else { Panel::ILI9341 };
const BOARD: Board = Board::RP2040;

bind_interrupts!(struct Interrupts {
    DMA_IRQ_0 => dma::InterruptHandler<DMA_CH0>;
});

/// Sets the board up and plays the game that `start` makes, and again whenever it ends.
///
/// The LCD uses `mode`, or `LowRam` if GP9 is grounded. Without `SOUND`, the mixer takes no flash
/// and no RAM.
///
/// # Panics
/// If it is called twice, or the game fails.
pub fn run<const SOUND: bool, G: 'static>(
    mode: Mode,
    start: impl Fn() -> Result<Game<G>, Error>,
) -> ! {
    let chip = embassy_rp::init(Default::default());
    // SAFETY: `init` has just proved that this is the first call, and nothing has allocated.
    unsafe { runtime::start_heap() };

    let mut config = spi::Config::default();
    config.frequency = BOARD.bus_hz;
    let spi =
        spi::Spi::new_txonly(chip.SPI0, chip.PIN_18, chip.PIN_19, chip.DMA_CH0, Interrupts, config);
    let bus = PanelBus { spi, chip_select: Output::new(chip.PIN_17, Level::High) };
    let data_command = Output::new(chip.PIN_20, Level::High);
    let mut reset = Output::new(chip.PIN_21, Level::High);
    // The Pico's LED is lit during a frame, so its brightness shows the load.
    let mut busy = Output::new(chip.PIN_25, Level::Low);
    let mode_jumper = Input::new(chip.PIN_9, Pull::Up);
    let mut buttons = [
        (Input::new(chip.PIN_2, Pull::Up), Button::Left),
        (Input::new(chip.PIN_3, Pull::Up), Button::Right),
        (Input::new(chip.PIN_4, Pull::Up), Button::Up),
        (Input::new(chip.PIN_5, Pull::Up), Button::Down),
        (Input::new(chip.PIN_6, Pull::Up), Button::A),
        (Input::new(chip.PIN_7, Pull::Up), Button::B),
        (Input::new(chip.PIN_8, Pull::Up), Button::Start),
    ];

    let Ok(()) = bblit_lcd::reset(&mut reset, &mut Spin);
    let mode = if mode_jumper.is_low() { Mode::LowRam } else { mode };
    let mut memory = alloc::vec![0; mode.memory_words(PANEL.size())];
    // The transfers run by DMA while `present` draws, so no executor is needed to overlap them.
    let Ok(mut lcd) =
        block_on(AsyncLcd::new(bus, data_command, &mut Spin, PANEL, mode, &mut memory))
    else {
        panic!("the panel does not start");
    };
    lcd.set_board(BOARD);

    let mut speaker =
        SOUND.then(|| Speaker::new(chip.PWM_SLICE3, chip.PIN_22, (chip.DMA_CH1, chip.DMA_CH2)));
    let mut debouncer = Debouncer::default();
    loop {
        let Ok(mut game) = start() else { panic!("the game does not start") };
        if let Some(speaker) = &mut speaker {
            speaker.connect(&game);
        }
        let mut stopwatch = Stopwatch::start();
        while game.is_running() {
            let elapsed = stopwatch.lap_after(game.until_next_tick());
            busy.set_high();
            let Ok(read) = read_buttons(&mut buttons);
            let held = debouncer.update(elapsed, read);
            assert!(game.advance(elapsed, held.into()).is_ok(), "the game fails");
            if let Some(speaker) = &mut speaker {
                speaker.play(&mut game);
            }
            assert!(
                block_on(lcd.present(&game.frame())).is_ok(),
                "the game does not fit the panel"
            );
            busy.set_low();
        }
    }
}
