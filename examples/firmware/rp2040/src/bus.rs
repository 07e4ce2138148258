//! The SPI device that the panel is on.

use embassy_rp::gpio::Output;
use embassy_rp::peripherals::SPI0;
use embassy_rp::spi::{Async, Spi};
use embedded_hal_async::spi::{ErrorKind, ErrorType, Operation, SpiDevice};

/// Writes no longer than this are over before DMA would have started. That covers every command.
const LONGEST_WITHOUT_DMA: usize = 8;

/// A bus that only writes, by DMA where that pays.
pub struct PanelBus {
    pub spi: Spi<'static, SPI0, Async>,
    pub chip_select: Output<'static>,
}

impl ErrorType for PanelBus {
    type Error = ErrorKind;
}

impl SpiDevice for PanelBus {
    async fn write(&mut self, bytes: &[u8]) -> Result<(), ErrorKind> {
        self.chip_select.set_low();
        // Both return only when the last bit has gone.
        let sent = match bytes.len() {
            0..=LONGEST_WITHOUT_DMA => self.spi.blocking_write(bytes),
            _ => self.spi.write(bytes).await,
        };
        self.chip_select.set_high();
        sent.map_err(|_| ErrorKind::Other)
    }

    /// The panel's driver makes only single writes.
    async fn transaction(&mut self, operations: &mut [Operation<'_, u8>]) -> Result<(), ErrorKind> {
        match operations {
            [Operation::Write(bytes)] => self.write(bytes).await,
            _ => Err(ErrorKind::Other),
        }
    }
}
