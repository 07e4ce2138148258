//! The controller's command decoder, registers and memory.

use arrayvec::ArrayVec;

use super::Fault;
use crate::Controller;

const NOP: u8 = 0x00;
const SWRESET: u8 = 0x01;
const SLPIN: u8 = 0x10;
const SLPOUT: u8 = 0x11;
const NORON: u8 = 0x13;
const INVOFF: u8 = 0x20;
const INVON: u8 = 0x21;
const DISPOFF: u8 = 0x28;
const DISPON: u8 = 0x29;
const CASET: u8 = 0x2a;
const RASET: u8 = 0x2b;
const RAMWR: u8 = 0x2c;
const MADCTL: u8 = 0x36;
const COLMOD: u8 = 0x3a;
/// The ILI9341's Display Function Control.
const DISCTRL: u8 = 0xb6;

/// Bits of MADCTL: reverse the rows, reverse the columns, exchange the two addresses.
const MY: u8 = 0x80;
const MX: u8 = 0x40;
const MV: u8 = 0x20;
/// The bit of DISCTRL's second parameter that drives the glass's columns from the far side.
const SS: u8 = 0x20;

const MILLISECOND: u64 = 1_000_000;

/// The first and last address on one axis.
type Span = (usize, usize);

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Registers {
    pub is_awake: bool,
    pub is_on: bool,
    pub is_inverted: bool,
    pub is_scan_reversed: bool,
    pub address_mode: u8,
    is_rgb565: bool,
    columns: Span,
    pages: Span,
}

/// What the next data byte means.
#[derive(Debug)]
enum Expecting {
    Nothing,
    Parameters {
        command: u8,
        count: usize,
        received: ArrayVec<u8, 4>,
    },
    /// Up to this many parameters of a maker's register. Drivers often leave the last ones out.
    Settings(usize),
    Pixels {
        column: usize,
        page: usize,
        high_byte: Option<u8>,
    },
}

#[derive(Debug)]
pub(super) struct Chip<'m> {
    pub registers: Registers,
    controller: Controller,
    memory: &'m mut [u16],
    expecting: Expecting,
    /// Nanoseconds since the last reset or change of sleep.
    settled: u64,
    /// Whether that was a reset of a panel that was awake, which takes longer.
    was_reset_awake: bool,
    pixels: u32,
    windows: u32,
}

impl<'m> Chip<'m> {
    pub fn new(controller: Controller, memory: &'m mut [u16]) -> Self {
        let mut chip = Self {
            registers: Registers::default(),
            controller,
            memory,
            expecting: Expecting::Nothing,
            settled: u64::MAX,
            was_reset_awake: false,
            pixels: 0,
            windows: 0,
        };
        let (columns, rows) = chip.size();
        assert_eq!(chip.memory.len(), columns * rows, "the model needs a word for each pixel");
        chip.reset();
        chip
    }

    pub fn pixel(&self, column: usize, row: usize) -> u16 {
        let (columns, _) = self.size();
        self.memory[row * columns..][..columns][column]
    }

    /// The pixels written and the windows opened since the last call.
    pub fn take_counts(&mut self) -> (u32, u32) {
        (core::mem::take(&mut self.pixels), core::mem::take(&mut self.windows))
    }

    pub fn wait(&mut self, ns: u32) {
        self.settled = self.settled.saturating_add(ns.into());
    }

    /// After a break in transmission, the host may drop what it was sending for a new command.
    pub fn break_off(&mut self) {
        self.expecting = Expecting::Nothing;
    }

    pub fn command(&mut self, command: u8) -> Result<(), Fault> {
        match core::mem::replace(&mut self.expecting, Expecting::Nothing) {
            Expecting::Parameters { command, .. } => return Err(Fault::TooFewParameters(command)),
            Expecting::Pixels { high_byte: Some(_), .. } => return Err(Fault::BadPixelCount),
            _ => {}
        }
        let wait_ms =
            if self.was_reset_awake || matches!(command, SLPIN | SLPOUT) { 120 } else { 5 };
        if self.settled < wait_ms * MILLISECOND {
            return Err(Fault::TooSoon(command));
        }
        if let Some(count) = self.setting_count(command) {
            self.expecting = Expecting::Settings(count);
            return Ok(());
        }
        match self.parameter_count(command).ok_or(Fault::UnknownCommand(command))? {
            0 => self.run(command, &[]),
            count => {
                self.expecting =
                    Expecting::Parameters { command, count, received: ArrayVec::new() };
                Ok(())
            }
        }
    }

    pub fn data(&mut self, byte: u8) -> Result<(), Fault> {
        match &mut self.expecting {
            Expecting::Nothing | Expecting::Settings(0) => Err(Fault::StrayData),
            Expecting::Settings(count) => {
                *count -= 1;
                Ok(())
            }
            Expecting::Parameters { command, count, received } => {
                received.push(byte);
                if received.len() < *count {
                    return Ok(());
                }
                let (command, parameters) = (*command, received.take());
                self.expecting = Expecting::Settings(if command == DISCTRL { 2 } else { 0 });
                self.run(command, &parameters)
            }
            Expecting::Pixels { column, page, high_byte } => {
                let Some(high) = high_byte.take() else {
                    *high_byte = Some(byte);
                    return Ok(());
                };
                let address = (*column, *page);
                *column += 1;
                if *column > self.registers.columns.1 {
                    (*column, *page) = (self.registers.columns.0, *page + 1);
                }
                self.store(address, u16::from_be_bytes([high, byte]))
            }
        }
    }

    fn parameter_count(&self, command: u8) -> Option<usize> {
        Some(match command {
            NOP | SWRESET | SLPIN | SLPOUT | NORON | INVOFF | INVON | DISPOFF | DISPON | RAMWR => 0,
            MADCTL | COLMOD => 1,
            CASET | RASET => 4,
            // Two more may follow.
            DISCTRL if self.controller == Controller::Ili9341 => 2,
            _ => return None,
        })
    }

    /// The size of each maker's register for voltages, timing or gamma. No pixel depends on them.
    fn setting_count(&self, command: u8) -> Option<usize> {
        use Controller::{Ili9341, St7735, St7735Narrow, St7789};

        let family = if self.controller == St7735Narrow { St7735 } else { self.controller };
        Some(match (family, command) {
            (_, 0x26) => 1,
            (Ili9341, 0xb4 | 0xb7 | 0xc0 | 0xc1 | 0xc7 | 0xf2 | 0xf7) => 1,
            (Ili9341, 0xb1..=0xb3 | 0xc5 | 0xea) => 2,
            // The datasheet leaves out EFh, which Adafruit's driver and its descendants send.
            (Ili9341, 0xcf | 0xe8 | 0xef | 0xf6) => 3,
            (Ili9341, 0xb5 | 0xed) => 4,
            (Ili9341, 0xcb) => 5,
            (Ili9341, 0xe0 | 0xe1) => 15,
            (St7789, 0xb7 | 0xba | 0xbb | 0xc0 | 0xc3..=0xc6) => 1,
            (St7789, 0xc2 | 0xd0) => 2,
            (St7789, 0xb2) => 5,
            (St7789, 0xe0 | 0xe1) => 14,
            (St7735, 0xb4 | 0xc1 | 0xc5 | 0xc7) => 1,
            (St7735, 0xc2..=0xc4) => 2,
            (St7735, 0xb1 | 0xb2 | 0xc0) => 3,
            (St7735, 0xb3) => 6,
            (St7735, 0xe0 | 0xe1) => 16,
            _ => return None,
        })
    }

    fn run(&mut self, command: u8, parameters: &[u8]) -> Result<(), Fault> {
        let address =
            |at: usize| usize::from(parameters[at]) << 8 | usize::from(parameters[at + 1]);
        let registers = &mut self.registers;
        self.was_reset_awake = command == SWRESET && registers.is_awake;
        match command {
            SWRESET => self.reset(),
            SLPIN | SLPOUT => registers.is_awake = command == SLPOUT,
            INVOFF | INVON => registers.is_inverted = command == INVON,
            DISPOFF | DISPON => registers.is_on = command == DISPON,
            CASET => registers.columns = (address(0), address(2)),
            RASET => registers.pages = (address(0), address(2)),
            MADCTL => registers.address_mode = parameters[0],
            COLMOD => registers.is_rgb565 = parameters[0] & 0b111 == 0b101,
            DISCTRL => registers.is_scan_reversed = parameters[1] & SS != 0,
            RAMWR => self.start_writing()?,
            _ => {}
        }
        if matches!(command, SWRESET | SLPIN | SLPOUT) {
            self.settled = 0;
        }
        Ok(())
    }

    /// A reset by command leaves the address mode, the pixel format and the memory as they were.
    fn reset(&mut self) {
        let Registers { address_mode, is_rgb565, .. } = self.registers;
        let (columns, pages) = self.exchanged(self.size());
        let (columns, pages) = ((0, columns - 1), (0, pages - 1));
        self.registers =
            Registers { address_mode, is_rgb565, columns, pages, ..Registers::default() };
    }

    fn start_writing(&mut self) -> Result<(), Fault> {
        let Registers { columns, pages, is_rgb565, .. } = self.registers;
        let limits = self.exchanged(self.size());
        let is_inside = |(first, last): Span, limit| first <= last && last < limit;
        if !is_inside(columns, limits.0) || !is_inside(pages, limits.1) {
            return Err(Fault::BadWindow);
        }
        if !is_rgb565 {
            return Err(Fault::NotRgb565);
        }
        self.windows = self.windows.saturating_add(1);
        self.expecting = Expecting::Pixels { column: columns.0, page: pages.0, high_byte: None };
        Ok(())
    }

    fn store(&mut self, (column, page): (usize, usize), color: u16) -> Result<(), Fault> {
        if page > self.registers.pages.1 {
            return Err(Fault::BadPixelCount);
        }
        let ((column, row), (columns, rows)) = (self.exchanged((column, page)), self.size());
        let column =
            if self.registers.address_mode & MX != 0 { columns - 1 - column } else { column };
        let row = if self.registers.address_mode & MY != 0 { rows - 1 - row } else { row };
        self.memory[row * columns + column] = color;
        self.pixels = self.pixels.saturating_add(1);
        Ok(())
    }

    fn exchanged(&self, (a, b): (usize, usize)) -> (usize, usize) {
        if self.registers.address_mode & MV != 0 { (b, a) } else { (a, b) }
    }

    fn size(&self) -> (usize, usize) {
        let size = self.controller.memory();
        (size.w as usize, size.h as usize)
    }
}
