//! A software panel, for tests.
//!
//! It follows the ILI9341's and the ST7789's datasheets, and shares no code with the driver. A real
//! panel cannot complain, and shows rubbish instead; the model returns a [`Fault`] from the write.

mod chip;

use core::cell::{Cell, RefCell};
use core::convert::Infallible;

use embedded_hal::spi::{self, Operation};
use embedded_hal::{delay, digital};

use self::chip::Chip;
use crate::{Board, Controller, Cost};

/// Why the model refused a write.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    /// The failure that [`Model::fail_after`] asked for.
    #[error("the bus failed, as the test asked")]
    Injected,
    /// A command that this controller lacks, or that the model does not follow.
    #[error("command {0:02X}h is unknown")]
    UnknownCommand(u8),
    /// A new command came before this one had all its parameters.
    #[error("command {0:02X}h has too few parameters")]
    TooFewParameters(u8),
    /// Data came that no command was waiting for.
    #[error("data came with no command to take it")]
    StrayData,
    /// This command came within 5 ms of a reset or a change of sleep. The wait is 120 ms after a
    /// reset of a panel that was awake, and before a change of sleep.
    #[error("command {0:02X}h came too soon after a reset or a change of sleep")]
    TooSoon(u8),
    /// A window ends before it starts, or lies outside the memory.
    #[error("the address window is backwards or outside the memory")]
    BadWindow,
    /// Pixels came while the pixel format was not 16 bits.
    #[error("pixels came while the format was not RGB565")]
    NotRgb565,
    /// More pixels came than the window holds, or the last was half of one.
    #[error("the pixels overran their window, or ended on half of one")]
    BadPixelCount,
    /// The host tried to read, which needs a line that most modules lack.
    #[error("the panel cannot be read")]
    Read,
}

impl spi::Error for Fault {
    fn kind(&self) -> spi::ErrorKind {
        spi::ErrorKind::Other
    }
}

/// A controller and its memory. `&Model` is its SPI device, its data/command pin and the delay that
/// it tells the time by, both blocking and async.
#[derive(Debug)]
pub struct Model<'m> {
    chip: RefCell<Chip<'m>>,
    is_data: Cell<bool>,
    bytes_until_failure: Cell<Option<usize>>,
}

impl<'m> Model<'m> {
    /// A controller just after power-on.
    ///
    /// # Panics
    /// If `memory` is not one word for each pixel of [`Controller::memory`].
    pub fn new(controller: Controller, memory: &'m mut [u16]) -> Self {
        let chip = RefCell::new(Chip::new(controller, memory));
        Self { chip, is_data: Cell::new(false), bytes_until_failure: Cell::new(None) }
    }

    /// The RGB565 value at a column and row of the memory, which no rotation affects.
    pub fn pixel(&self, column: usize, row: usize) -> u16 {
        self.chip.borrow().pixel(column, row)
    }

    /// Whether it is awake, with the display on.
    pub fn is_showing(&self) -> bool {
        let registers = self.chip.borrow().registers;
        registers.is_awake && registers.is_on
    }

    /// Whether it inverts colours.
    pub fn is_inverted(&self) -> bool {
        self.chip.borrow().registers.is_inverted
    }

    /// Whether an ILI9341 has been told to show its memory's columns in reverse.
    pub fn is_scan_reversed(&self) -> bool {
        self.chip.borrow().registers.is_scan_reversed
    }

    /// The memory access control register, MADCTL.
    pub fn address_mode(&self) -> u8 {
        self.chip.borrow().registers.address_mode
    }

    /// What has been sent since the last call, at [`WINDOW_BYTES`](crate::WINDOW_BYTES) a window.
    pub fn take_cost(&self) -> Cost {
        let (pixels, windows) = self.chip.borrow_mut().take_counts();
        Cost::new(pixels.saturating_mul(2), windows, Board::GENERIC)
    }

    /// Lets `bytes` more through, then fails one write part-way with [`Fault::Injected`].
    pub fn fail_after(&self, bytes: usize) {
        self.bytes_until_failure.set(Some(bytes));
    }

    fn receive(&self, bytes: &[u8]) -> Result<(), Fault> {
        let allowed = self.bytes_until_failure.get();
        self.bytes_until_failure.set(allowed.and_then(|allowed| allowed.checked_sub(bytes.len())));
        let (delivered, lost) = bytes.split_at(allowed.unwrap_or(usize::MAX).min(bytes.len()));

        let mut chip = self.chip.borrow_mut();
        let take = if self.is_data.get() { Chip::data } else { Chip::command };
        delivered.iter().try_for_each(|&byte| take(&mut chip, byte))?;
        if !lost.is_empty() {
            chip.break_off();
            return Err(Fault::Injected);
        }
        Ok(())
    }
}

impl spi::ErrorType for &Model<'_> {
    type Error = Fault;
}

impl spi::SpiDevice for &Model<'_> {
    fn transaction(&mut self, operations: &mut [Operation<'_, u8>]) -> Result<(), Fault> {
        operations.iter().try_for_each(|operation| match *operation {
            Operation::Write(bytes) => self.receive(bytes),
            Operation::DelayNs(ns) => {
                self.chip.borrow_mut().wait(ns);
                Ok(())
            }
            _ => Err(Fault::Read),
        })
    }
}

impl embedded_hal_async::spi::SpiDevice for &Model<'_> {
    /// Yields once first, as a transfer by DMA would.
    async fn transaction(&mut self, operations: &mut [Operation<'_, u8>]) -> Result<(), Fault> {
        embassy_futures::yield_now().await;
        spi::SpiDevice::transaction(self, operations)
    }
}

impl digital::ErrorType for &Model<'_> {
    type Error = Infallible;
}

impl digital::OutputPin for &Model<'_> {
    fn set_low(&mut self) -> Result<(), Infallible> {
        self.is_data.set(false);
        Ok(())
    }

    fn set_high(&mut self) -> Result<(), Infallible> {
        self.is_data.set(true);
        Ok(())
    }
}

impl delay::DelayNs for &Model<'_> {
    fn delay_ns(&mut self, ns: u32) {
        self.chip.borrow_mut().wait(ns);
    }
}

impl embedded_hal_async::delay::DelayNs for &Model<'_> {
    async fn delay_ns(&mut self, ns: u32) {
        self.chip.borrow_mut().wait(ns);
    }
}
