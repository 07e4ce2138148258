//! The async driver. The blocking one is this, run to completion.

use core::future::poll_fn;
use core::pin::pin;
use core::task::Poll;

use embedded_hal::digital::OutputPin;
use embedded_hal_async::delay::DelayNs;
use embedded_hal_async::spi::SpiDevice;

use crate::area::Area;
use crate::bus::{Bus, Window};
use crate::mode::Layout;
use crate::start::start;
use crate::update::Tracker;
use crate::{Board, Error, Mode, Panel, Source};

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
    /// Sets the panel up, which takes about a third of a second. After power-on, call
    /// [`reset`](crate::reset) first.
    ///
    /// `dc` is the data/command line. `memory` is at least [`Mode::memory_words`] long; pixels go
    /// to `spi` straight from it, at most 4,096 bytes at a time, so put it where DMA can read it.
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
        let mut bus = Bus { spi, dc };
        start(&panel, &mut bus, delay).await?;
        let tracker = Tracker::new(Layout::new(panel.size(), mode), Board::RP2040);
        Ok(Self { bus, origin: panel.origin(), tracker, memory })
    }

    /// Plans windows for `board`, in place of [`Board::RP2040`], whose price is usual for DMA.
    /// The bus's clock is not changed.
    pub fn set_board(&mut self, board: Board) {
        self.tracker.set_board(board);
    }

    /// Draws and sends the parts of `source` that differ from the last frame.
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
        let (buffers, memory) = self.memory.split_at_mut(2 * layout.transfer_bytes() / 4);
        let (mut front, mut back) =
            bytemuck::cast_slice_mut::<u32, u16>(buffers).split_at_mut(layout.transfer_bytes() / 2);

        let mut update = self.tracker.begin(source, memory);
        let (mut window, mut next) = (Window::default(), None);
        while let Some(part) = next.take().or_else(|| update.fill(back)) {
            core::mem::swap(&mut front, &mut back);
            if part.opens_window {
                // It runs to the bottom of the screen, so that later parts can continue it.
                let area = Area { bottom: layout.height as u16, ..part.area };
                self.bus.send(&window.open(area, self.origin)).await?;
            }
            let mut sending =
                pin!(self.bus.spi.write(bytemuck::must_cast_slice(&front[..part.area.pixels()])));
            let sending_while_working = poll_fn(|cx| {
                loop {
                    if let Poll::Ready(sent) = sending.as_mut().poll(cx) {
                        return Poll::Ready(sent);
                    }
                    match update.has_part() {
                        true if next.is_none() => next = update.fill(back),
                        false if update.work() => {}
                        _ => return Poll::Pending,
                    }
                }
            });
            sending_while_working.await.map_err(Error::Bus)?;
        }
        update.finish();
        Ok(())
    }

    /// Gives back the SPI device and the pin.
    pub fn release(self) -> (Spi, Dc) {
        (self.bus.spi, self.bus.dc)
    }
}
