//! Commands and pixels over four-line SPI.

use embedded_hal::digital::OutputPin;
use embedded_hal_async::spi::SpiDevice;

use crate::Error;
use crate::area::Area;

const COLUMN_ADDRESS_SET: u8 = 0x2a;
const PAGE_ADDRESS_SET: u8 = 0x2b;
const MEMORY_WRITE: u8 = 0x2c;

/// A command and its parameters.
pub(crate) type Command<'a> = (u8, &'a [u8]);

#[derive(Debug)]
pub(crate) struct Bus<Spi, Dc> {
    pub spi: Spi,
    pub dc: Dc,
}

impl<Spi: SpiDevice, Dc: OutputPin> Bus<Spi, Dc> {
    /// Sends `commands`, and leaves the data/command line at data.
    pub async fn send(
        &mut self,
        commands: &[Command<'_>],
    ) -> Result<(), Error<Spi::Error, Dc::Error>> {
        for (command, parameters) in commands {
            self.dc.set_low().map_err(Error::Pin)?;
            self.spi.write(core::slice::from_ref(command)).await.map_err(Error::Bus)?;
            self.dc.set_high().map_err(Error::Pin)?;
            // Some HALs refuse an empty write.
            if !parameters.is_empty() {
                self.spi.write(parameters).await.map_err(Error::Bus)?;
            }
        }
        Ok(())
    }
}

/// The address window that a frame last set. The controller keeps each axis until it is set again.
#[derive(Default)]
pub(crate) struct Window {
    columns: Option<[u8; 4]>,
    pages: Option<[u8; 4]>,
}

impl Window {
    /// The commands that move the window to `area` of a picture whose first pixel is at `origin`,
    /// and start a write there.
    pub fn open(&mut self, area: Area, (x, y): (u16, u16)) -> arrayvec::ArrayVec<Command<'_>, 3> {
        let mut commands = arrayvec::ArrayVec::new();
        for (command, known, start, end) in [
            (COLUMN_ADDRESS_SET, &mut self.columns, x + area.left, x + area.right),
            (PAGE_ADDRESS_SET, &mut self.pages, y + area.top, y + area.bottom),
        ] {
            let range = (u32::from(start) << 16 | u32::from(end - 1)).to_be_bytes();
            if known.map(u32::from_ne_bytes) != Some(u32::from_ne_bytes(range)) {
                commands.push((command, &known.insert(range)[..]));
            }
        }
        commands.push((MEMORY_WRITE, &[]));
        commands
    }
}
