//! The blocking driver.

use embassy_futures::block_on;
use embedded_hal::delay::DelayNs;
use embedded_hal::digital::OutputPin;
use embedded_hal::spi::{ErrorType, Operation, SpiDevice};

use crate::{AsyncLcd, Board, Error, Mode, Panel, Source};

/// A panel on a blocking SPI device.
///
/// ```
/// use bblit_bitmap::{Bitmap, Palette};
/// use bblit_lcd::{Lcd, Mode, Panel, Picture};
///
/// # fn main() -> Result<(), Box<dyn std::error::Error>> {
/// # let mut pixels = vec![0; 240 * 320];
/// # let model = bblit_lcd::model::Model::new(Panel::ILI9341.controller, &mut pixels);
/// # let (spi, dc, mut delay) = (&model, &model, &model);
/// const PANEL: Panel = Panel::ILI9341;
/// let mut memory = [0; Mode::LowRam.memory_words(PANEL.size())];
/// let mut lcd = Lcd::new(spi, dc, &mut delay, PANEL, Mode::LowRam, &mut memory)?;
///
/// let (bitmap, palette) = (Bitmap::new(PANEL.size())?, Palette::default());
/// lcd.present(&Picture::new(&bitmap, &palette))?;
/// # Ok(())
/// # }
/// ```
#[derive(Debug)]
#[doc(alias = "OdroidDisplay")]
pub struct Lcd<'m, Spi, Dc>(AsyncLcd<'m, Blocking<Spi>, Dc>);

impl<'m, Spi: SpiDevice, Dc: OutputPin> Lcd<'m, Spi, Dc> {
    /// Sets the panel up. [`AsyncLcd::new`] explains the arguments.
    pub fn new(
        spi: Spi,
        dc: Dc,
        delay: &mut impl DelayNs,
        panel: Panel,
        mode: Mode,
        memory: &'m mut [u32],
    ) -> Result<Self, Error<Spi::Error, Dc::Error>> {
        let delay = &mut Blocking(delay);
        let mut lcd = block_on(AsyncLcd::new(Blocking(spi), dc, delay, panel, mode, memory))?;
        lcd.set_board(Board::GENERIC);
        Ok(Self(lcd))
    }

    /// Plans windows for `board`, in place of [`Board::GENERIC`]. The bus's clock is not changed.
    pub fn set_board(&mut self, board: Board) {
        self.0.set_board(board);
    }

    /// Draws and sends the parts of `source` that differ from the last frame.
    ///
    /// The first frame is sent whole, and so is the one after a bus error.
    pub fn present(&mut self, source: &impl Source) -> Result<(), Error<Spi::Error, Dc::Error>> {
        block_on(self.0.present(source))
    }

    /// Gives back the SPI device and the pin.
    pub fn release(self) -> (Spi, Dc) {
        let (Blocking(spi), dc) = self.0.release();
        (spi, dc)
    }
}

/// A blocking peripheral as an async one whose futures are ready at the first poll.
#[derive(Debug)]
struct Blocking<T>(T);

impl<Spi: ErrorType> ErrorType for Blocking<Spi> {
    type Error = Spi::Error;
}

impl<Spi: SpiDevice> embedded_hal_async::spi::SpiDevice for Blocking<Spi> {
    async fn transaction(
        &mut self,
        operations: &mut [Operation<'_, u8>],
    ) -> Result<(), Spi::Error> {
        self.0.transaction(operations)
    }

    async fn write(&mut self, bytes: &[u8]) -> Result<(), Spi::Error> {
        self.0.write(bytes)
    }
}

impl<Delay: DelayNs> embedded_hal_async::delay::DelayNs for Blocking<Delay> {
    async fn delay_ns(&mut self, ns: u32) {
        self.0.delay_ns(ns);
    }
}
