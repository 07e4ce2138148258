//! The hardware that QEMU lacks, in software: a panel and buttons. And a count of instructions.

use core::cell::Cell;
use core::convert::Infallible;

use bblit::Button;
use bblit_lcd::model::{Fault, Model};
use cortex_m::peripheral::SYST;
use cortex_m::peripheral::syst::SystClkSource;
use embedded_hal::digital::{self, InputPin};
use embedded_hal::spi::{self, Operation, SpiDevice};

const SYSTICK_MAX: u32 = 0xff_ffff;
/// SysTick runs at 25 MHz, and QEMU is told to take a nanosecond over each instruction.
const INSTRUCTIONS_PER_TICK: u32 = 40;

pub fn start_counting(mut systick: SYST) {
    systick.set_clock_source(SystClkSource::Core);
    systick.set_reload(SYSTICK_MAX);
    systick.clear_current();
    systick.enable_counter();
}

/// Runs `work`, and also returns how many instructions it took.
pub fn count<T>(work: impl FnOnce() -> T) -> (T, u32) {
    let start = SYST::get_current();
    let result = work();
    (result, (start.wrapping_sub(SYST::get_current()) & SYSTICK_MAX) * INSTRUCTIONS_PER_TICK)
}

/// The bus to the panel model. It tallies the model's instructions, which are not the game's.
pub struct Bus<'a> {
    pub panel: &'a Model<'static>,
    pub instructions: &'a Cell<u32>,
}

impl spi::ErrorType for Bus<'_> {
    type Error = Fault;
}

impl SpiDevice for Bus<'_> {
    #[inline(never)]
    fn transaction(&mut self, operations: &mut [Operation<'_, u8>]) -> Result<(), Fault> {
        let (result, instructions) = count(|| self.panel.transaction(operations));
        self.instructions.update(|total| total + instructions);
        result
    }
}

/// A pin that a button pulls low.
pub struct Switch {
    is_closed: bool,
}

/// The board's buttons, with a recorded player's fingers on them.
pub fn switches(held: bblit::Buttons) -> [(Switch, Button); 7] {
    use Button::{A, B, Down, Left, Right, Start, Up};

    [Left, Right, Up, Down, A, B, Start]
        .map(|button| (Switch { is_closed: held.has(button) }, button))
}

impl digital::ErrorType for Switch {
    type Error = Infallible;
}

impl InputPin for Switch {
    fn is_low(&mut self) -> Result<bool, Infallible> {
        Ok(self.is_closed)
    }

    fn is_high(&mut self) -> Result<bool, Infallible> {
        Ok(!self.is_closed)
    }
}
