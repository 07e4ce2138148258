//! The async driver. The blocking one is this, run to completion.

use embassy_futures::join::join;
use embedded_hal::digital::OutputPin;
use embedded_hal_async::delay::DelayNs;
use embedded_hal_async::spi::SpiDevice;
use lcd_async::dcs::{InterfaceExt, SetColumnAddress, SetPageAddress, WriteMemoryStart};
use lcd_async::interface::{Interface, InterfaceKind};

use crate::area::Area;
use crate::mode::{Layout, TRANSFER_BYTES};
use crate::update::Tracker;
use crate::{Error, Mode, Panel, Source};

/// A panel on an async SPI device. While one transfer is on the wire, it draws and prepares the
/// next.
///
/// For a blocking device there is [`Lcd`](crate::Lcd), which has an example.
#[derive(Debug)]
pub struct AsyncLcd<'m, Spi, Dc> {
    bus: Bus<Spi, Dc>,
    origin: (u16, u16),
    tracker: Tracker,
    memory: &'m mut [u32],
}

impl<'m, Spi: SpiDevice, Dc: OutputPin> AsyncLcd<'m, Spi, Dc> {
    /// Resets the panel and sets it up, which takes about a third of a second.
    ///
    /// `dc` is the data/command line. The reset is a command, so hold the reset line high. `memory`
    /// is at least [`Mode::memory_words`] long; pixels go to `spi` straight from it, at most 4,096
    /// bytes at a time, so put it where DMA can read it.
    pub async fn new(
        spi: Spi,
        dc: Dc,
        delay: &mut impl DelayNs,
        panel: Panel,
        mode: Mode,
        memory: &'m mut [u32],
    ) -> Result<Self, Error<Spi::Error, Dc::Error>> {
        if !panel.controller.holds(panel.glass, panel.offset) {
            return Err(Error::BadPanel);
        }
        let (needed, given) = (mode.memory_words(panel.size()), memory.len());
        let memory = memory.get_mut(..needed).ok_or(Error::TooLittleMemory { needed, given })?;
        // Nothing draws on the padding, so it keeps this value.
        memory.fill(0);
        let mut bus = Bus { spi, dc };
        panel.start(&mut bus, delay).await?;
        let tracker = Tracker::new(Layout::new(panel.size(), mode));
        Ok(Self { bus, origin: panel.origin(), tracker, memory })
    }

    /// Draws `source` band by band, and sends what differs from the last frame.
    ///
    /// The first frame is sent whole. So is the one after a bus error, or after this future is
    /// dropped unfinished.
    pub async fn present(
        &mut self,
        source: &impl Source,
    ) -> Result<(), Error<Spi::Error, Dc::Error>> {
        let layout = self.tracker.layout;
        if source.size() != layout.size() {
            return Err(Error::WrongSize { frame: source.size(), panel: layout.size() });
        }
        let (buffers, memory) = self.memory.split_at_mut(2 * TRANSFER_BYTES / 4);
        let (mut front, mut back) = bytemuck::cast_slice_mut(buffers).split_at_mut(TRANSFER_BYTES);

        let mut update = self.tracker.begin(source, memory);
        let mut next = update.fill(front);
        while let Some(part) = next {
            if part.opens_window {
                // It runs to the bottom of the screen, so that later parts can continue it.
                let window = Area { bottom: layout.height as u16, ..part.area };
                self.bus.open(window, self.origin).await?;
            }
            let sending = self.bus.send_data_slice(&front[..part.area.bytes() as usize]);
            let (sent, filled) = join(sending, async { update.fill(back) }).await;
            sent?;
            next = filled;
            core::mem::swap(&mut front, &mut back);
        }
        update.finish();
        Ok(())
    }

    /// Gives back the SPI device and the pin.
    pub fn release(self) -> (Spi, Dc) {
        (self.bus.spi, self.bus.dc)
    }
}

/// Four-line SPI. lcd-async's own makes an empty write after each command that has no parameters,
/// which wastes a transfer on every window and which some HALs refuse.
#[derive(Debug)]
struct Bus<Spi, Dc> {
    spi: Spi,
    dc: Dc,
}

impl<Spi: SpiDevice, Dc: OutputPin> Bus<Spi, Dc> {
    async fn open(
        &mut self,
        window: Area,
        (x, y): (u16, u16),
    ) -> Result<(), Error<Spi::Error, Dc::Error>> {
        self.write_command(SetColumnAddress::new(x + window.left, x + window.right - 1)).await?;
        self.write_command(SetPageAddress::new(y + window.top, y + window.bottom - 1)).await?;
        self.write_command(WriteMemoryStart).await
    }
}

impl<Spi: SpiDevice, Dc: OutputPin> Interface for Bus<Spi, Dc> {
    type Word = u8;
    type Error = Error<Spi::Error, Dc::Error>;

    const KIND: InterfaceKind = InterfaceKind::Serial4Line;

    async fn send_command(&mut self, command: u8, parameters: &[u8]) -> Result<(), Self::Error> {
        self.dc.set_low().map_err(Error::Pin)?;
        self.send_data_slice(&[command]).await?;
        self.dc.set_high().map_err(Error::Pin)?;
        if parameters.is_empty() { Ok(()) } else { self.send_data_slice(parameters).await }
    }

    async fn send_data_slice(&mut self, data: &[u8]) -> Result<(), Self::Error> {
        self.spi.write(data).await.map_err(Error::Bus)
    }
}
