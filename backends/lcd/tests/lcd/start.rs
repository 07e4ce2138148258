//! Resetting a panel, and the commands that a window leaves out.

use std::cell::RefCell;
use std::convert::Infallible;

use bblit_lcd::{Lcd, Mode, Panel, Picture};
use embedded_hal::delay::DelayNs;
use embedded_hal::digital::{self, OutputPin};
use embedded_hal::spi::{self, Operation, SpiDevice};

use crate::rig;

#[derive(Clone, Debug, PartialEq)]
enum Event {
    Low,
    High,
    Wait(u32),
    Write(Vec<u8>),
}

/// A pin, a bus and a delay that list what they are asked to do.
#[derive(Default)]
struct Log(RefCell<Vec<Event>>);

impl digital::ErrorType for &Log {
    type Error = Infallible;
}

impl OutputPin for &Log {
    fn set_low(&mut self) -> Result<(), Infallible> {
        self.0.borrow_mut().push(Event::Low);
        Ok(())
    }

    fn set_high(&mut self) -> Result<(), Infallible> {
        self.0.borrow_mut().push(Event::High);
        Ok(())
    }
}

impl DelayNs for &Log {
    fn delay_ns(&mut self, ns: u32) {
        self.0.borrow_mut().push(Event::Wait(ns));
    }
}

impl spi::ErrorType for &Log {
    type Error = Infallible;
}

impl SpiDevice for &Log {
    fn transaction(&mut self, operations: &mut [Operation<'_, u8>]) -> Result<(), Infallible> {
        let [Operation::Write(bytes)] = operations else {
            panic!("only single writes are expected")
        };
        self.0.borrow_mut().push(Event::Write(bytes.to_vec()));
        Ok(())
    }
}

#[test]
fn a_hardware_reset_is_a_pulse_of_10_us_and_a_wait_of_120_ms_at_least() {
    let log = &Log::default();
    let Ok(()) = bblit_lcd::reset(&mut { log }, &mut { log });
    let events = log.0.take();
    let [Event::Low, Event::Wait(10_000..), Event::High, Event::Wait(120_000_000..)] = events[..]
    else {
        panic!("{events:?}");
    };
}

#[test]
fn a_panel_that_is_already_awake_can_be_started_again() {
    for panel in [Panel::ILI9341, Panel::ST7789, Panel::ST7735] {
        let model = rig::model(panel);
        for _ in 0..2 {
            let memory = rig::memory(panel, Mode::LowRam);
            Lcd::new(model, model, &mut { model }, panel, Mode::LowRam, memory).unwrap();
            assert!(model.is_showing());
        }
    }
}

#[test]
fn a_window_sets_only_the_axes_that_change() {
    let (log, panel) = (&Log::default(), Panel::ILI9341);
    let memory = rig::memory(panel, Mode::Exact);
    let mut lcd = Lcd::new(log, log, &mut { log }, panel, Mode::Exact, memory).unwrap();
    let (mut bitmap, palette) = rig::blank(panel.size());
    lcd.present(&Picture::new(&bitmap, &palette)).unwrap();
    log.0.take();

    let mut commands_for = |corners: [(i32, i32); 2], color| {
        for (x, y) in corners {
            bitmap.canvas().fill_rect((x, y, 4, 4), color);
        }
        lcd.present(&Picture::new(&bitmap, &palette)).unwrap();
        let events = log.0.take();
        let commands = events.windows(2).filter_map(|pair| match pair {
            [Event::Low, Event::Write(command)] => Some(command[0]),
            _ => None,
        });
        commands.collect::<Vec<_>>()
    };
    assert_eq!(commands_for([(0, 0), (200, 0)], 1), [0x2a, 0x2b, 0x2c, 0x2a, 0x2c]);
    assert_eq!(commands_for([(0, 0), (0, 100)], 2), [0x2a, 0x2b, 0x2c, 0x2b, 0x2c]);
}
