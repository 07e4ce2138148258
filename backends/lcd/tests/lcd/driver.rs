//! What the drivers send, case by case.

use std::cell::{Cell, RefCell};
use std::pin::pin;

use bblit_bitmap::{Bitmap, Canvas, Palette, Point, Rect, Rgb, Size};
use bblit_lcd::model::Model;
use bblit_lcd::{
    AsyncLcd, Controller, Error, Lcd, Mode, Panel, Picture, REFRESH_FRAMES, Rotation, Source,
};
use embassy_futures::{block_on, poll_once};
use embedded_hal::digital::{self, OutputPin, PinState};
use embedded_hal::spi::{ErrorType, Operation};

use crate::rig::{self, Interface, Rig};

const WHOLE_FRAME: u32 = 153_700;

/// A 320x240 panel that already shows a blank picture.
fn started(mode: Mode) -> (Rig, Bitmap, Palette) {
    let mut rig = Rig::new(Panel::ILI9341, mode, Interface::Blocking);
    let (bitmap, palette) = rig::blank(Panel::ILI9341.size());
    assert_eq!(rig.show(&bitmap, &palette), WHOLE_FRAME);
    (rig, bitmap, palette)
}

#[test]
fn each_preset_sets_its_panel_up() {
    for (panel, size, address_mode, inverted) in [
        (Panel::ILI9341, (320, 240), 0x28, false),
        (Panel::ST7789, (320, 240), 0x60, true),
        (Panel::ST7789_240X240, (240, 240), 0x00, true),
        (Panel::ST7789_240X135, (240, 135), 0x60, true),
        (Panel::ST7735, (160, 128), 0x60, false),
        (Panel::ST7735_NARROW, (160, 128), 0x60, false),
        (bblit_lcd::odroid_go::PANEL, (320, 240), 0xa8, false),
    ] {
        let Rig { model, .. } = Rig::new(panel, Mode::LowRam, Interface::Blocking);
        assert_eq!(panel.size(), Size::new(size.0, size.1));
        assert_eq!((model.address_mode(), model.is_inverted()), (address_mode, inverted));
        assert!(model.is_showing());
    }
}

#[test]
fn the_odroid_go_shows_an_ordinary_modules_picture_turned_round() {
    let ordinary = Panel { rotation: Rotation::Deg270, ..Panel::ILI9341 };
    let corner_on_glass = |panel: Panel| {
        let mut rig = Rig::new(panel, Mode::LowRam, Interface::Blocking);
        let (mut bitmap, palette) = rig::blank(panel.size());
        bitmap.canvas().fill_rect(Rect::new(0, 0, 1, 1), 7);
        rig.show(&bitmap, &palette);
        let mut corners = [(0, 0), (239, 0), (0, 319), (239, 319)].into_iter();
        let (column, row) =
            corners.find(|&(x, y)| rig.model.pixel(x, y) == palette[7].to_rgb565()).unwrap();
        (if rig.model.is_scan_reversed() { 239 - column } else { column }, row)
    };
    assert_eq!(corner_on_glass(bblit_lcd::odroid_go::PANEL), corner_on_glass(ordinary));
}

#[test]
fn another_controller_gets_only_its_extra_commands_and_pixels() {
    let panel = Panel {
        controller: Controller::Other { memory: Size::new(320, 480) },
        glass: Size::new(320, 480),
        extra_commands: &[(0x36, &[0x28]), (0x3a, &[0x55])],
        ..Panel::ILI9341
    };
    for mode in Mode::ALL {
        let mut rig = Rig::new(panel, mode, Interface::Blocking);
        let (mut bitmap, palette) = rig::blank(panel.size());
        rig.show(&bitmap, &palette);
        bitmap.canvas().fill_rect(Rect::new(470, 310, 10, 10), 7);
        assert!(rig.show(&bitmap, &palette) < 2000);
        assert!(!rig.model.is_showing(), "waking it is the caller's job");
    }
}

#[test]
fn exact_mode_sends_only_the_changed_pixels() {
    let (mut rig, mut bitmap, palette) = started(Mode::Exact);
    assert_eq!(rig.show(&bitmap, &palette), 0);
    bitmap.canvas().fill_rect(Rect::new(33, 13, 5, 9), 7);
    assert_eq!(rig.show(&bitmap, &palette), 100 + 2 * 5 * 9, "one window across two bands");
}

#[test]
fn a_palette_change_resends_only_what_it_affects() {
    for mode in Mode::ALL {
        let (mut rig, mut bitmap, mut palette) = started(mode);
        bitmap.canvas().fill_rect(Rect::new(80, 80, 8, 8), 7);
        rig.show(&bitmap, &palette);
        palette[7] = Rgb::new(255, 255, 255);
        assert_eq!(rig.show(&bitmap, &palette), 228);
        palette[7] = Rgb::new(255, 254, 255);
        palette[8] = Rgb::new(1, 200, 3);
        assert_eq!(rig.show(&bitmap, &palette), 0, "too fine to show, and unused");
    }
}

#[test]
fn low_ram_mode_heals_a_stale_panel() {
    let panel = Panel::ST7735;
    let (model, (bitmap, palette)) = (rig::model(panel), rig::blank(panel.size()));
    let start = || {
        let memory = rig::memory(panel, Mode::LowRam);
        Lcd::new(model, model, &mut { model }, panel, Mode::LowRam, memory).unwrap()
    };
    let mut lcd = start();
    embedded_hal::delay::DelayNs::delay_ms(&mut { model }, 200);
    lcd.present(&Picture::new(&bitmap, &palette)).unwrap();

    // A second driver paints over everything: to the first, every block has collided.
    start().present(&Picture::new(&bitmap, &Palette::default())).unwrap();
    assert_ne!(model.pixel(50, 50), palette[0].to_rgb565());
    for _ in 0..REFRESH_FRAMES {
        lcd.present(&Picture::new(&bitmap, &palette)).unwrap();
    }
    rig::assert_shows(model, panel, &bitmap, &palette);
}

#[test]
fn the_frame_after_a_dropped_future_is_whole() {
    let (panel, mode) = (Panel::ILI9341, Mode::Exact);
    let (model, memory) = (rig::model(panel), rig::memory(panel, mode));
    let mut lcd =
        block_on(AsyncLcd::new(model, model, &mut { model }, panel, mode, memory)).unwrap();
    let (mut bitmap, palette) = rig::blank(panel.size());
    block_on(lcd.present(&Picture::new(&bitmap, &palette))).unwrap();

    bitmap.canvas().fill_rect(Rect::new(0, 0, 9, 9), 7);
    let picture = Picture::new(&bitmap, &palette);
    assert!(poll_once(pin!(lcd.present(&picture))).is_pending());
    block_on(lcd.present(&picture)).unwrap();
    rig::assert_shows(model, panel, &bitmap, &palette);
}

/// A data/command pin that fails once, when its count runs out.
struct Flaky<'a>(&'a Model<'static>, &'a Cell<Option<u32>>);

impl digital::ErrorType for Flaky<'_> {
    type Error = digital::ErrorKind;
}

impl OutputPin for Flaky<'_> {
    fn set_low(&mut self) -> Result<(), Self::Error> {
        self.set_state(PinState::Low)
    }

    fn set_high(&mut self) -> Result<(), Self::Error> {
        self.set_state(PinState::High)
    }

    fn set_state(&mut self, state: PinState) -> Result<(), Self::Error> {
        let Self(model, count) = self;
        match count.replace(count.get().and_then(|left| left.checked_sub(1))) {
            Some(0) => Err(digital::ErrorKind::Other),
            _ => model.set_state(state).map_err(|never| match never {}),
        }
    }
}

#[test]
fn a_pin_error_is_returned_and_the_next_frame_repairs_the_panel() {
    let (panel, failed) = (Panel::ST7735, Some(Error::Pin(digital::ErrorKind::Other)));
    // Ahead of each of a window's three commands, and ahead of its pixels.
    for (mode, changes) in Mode::ALL.into_iter().flat_map(|mode| [0, 2, 4, 5].map(|n| (mode, n))) {
        let (model, count) = (rig::model(panel), Cell::new(Some(0)));
        let start = || {
            let (dc, memory) = (Flaky(model, &count), rig::memory(panel, mode));
            Lcd::new(model, dc, &mut { model }, panel, mode, memory)
        };
        assert_eq!(start().err(), failed);
        let mut lcd = start().unwrap();
        let (mut bitmap, palette) = rig::blank(panel.size());
        lcd.present(&Picture::new(&bitmap, &palette)).unwrap();

        bitmap.canvas().fill_rect(Rect::new(0, 0, 9, 9), 7);
        count.set(Some(changes));
        assert_eq!(lcd.present(&Picture::new(&bitmap, &palette)).err(), failed);
        lcd.present(&Picture::new(&bitmap, &palette)).unwrap();
        rig::assert_shows(model, panel, &bitmap, &palette);
    }
}

/// Both the bus and the frame, so that it can see what happens during what.
struct Spy<'a> {
    model: &'a Model<'static>,
    picture: Picture<'a>,
    is_sending: RefCell<bool>,
    bands_overlapped: RefCell<Vec<bool>>,
}

impl ErrorType for &Spy<'_> {
    type Error = bblit_lcd::model::Fault;
}

impl embedded_hal_async::spi::SpiDevice for &Spy<'_> {
    async fn transaction(&mut self, writes: &mut [Operation<'_, u8>]) -> Result<(), Self::Error> {
        self.is_sending.replace(true);
        let result = { self.model }.transaction(writes).await;
        self.is_sending.replace(false);
        result
    }
}

impl Source for Spy<'_> {
    fn size(&self) -> Size {
        self.picture.size()
    }

    fn palette(&self) -> &Palette {
        self.picture.palette()
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.bands_overlapped.borrow_mut().push(*self.is_sending.borrow());
        self.picture.draw(canvas);
    }
}

#[test]
fn the_async_driver_draws_each_later_band_during_a_transfer() {
    let (panel, mode) = (Panel::ILI9341, Mode::LowRam);
    let (model, memory) = (rig::model(panel), rig::memory(panel, mode));
    let (bitmap, palette) = rig::blank(panel.size());
    let picture = Picture::new(&bitmap, &palette);
    let spy = Spy { model, picture, is_sending: false.into(), bands_overlapped: vec![].into() };
    let mut lcd =
        block_on(AsyncLcd::new(&spy, model, &mut { model }, panel, mode, memory)).unwrap();
    block_on(lcd.present(&spy)).unwrap();
    // The notes and the first band come before there is anything to send.
    assert_eq!(spy.bands_overlapped.borrow()[2..], [true; 14]);
}

#[test]
fn mistakes_in_the_set_up_are_named() {
    let model = rig::model(Panel::ILI9341);
    let start = |panel, words| {
        Lcd::new(model, model, &mut { model }, panel, Mode::LowRam, &mut vec![0; words]).err()
    };
    let too_little = Error::TooLittleMemory { needed: 5318, given: 5317 };
    assert_eq!(start(Panel::ILI9341, 5317), Some(too_little));
    for (glass, offset) in [((320, 240), 0), ((0, 9), 0), ((-1, 9), 0), ((240, 9), 1), ((9, 9), -1)]
    {
        let (glass, offset) = (Size::new(glass.0, glass.1), Point::new(offset, 0));
        assert_eq!(start(Panel { glass, offset, ..Panel::ILI9341 }, 9999), Some(Error::BadPanel));
    }

    let (mut rig, _, palette) = started(Mode::Exact);
    let (upright, _) = rig::blank(Size::new(240, 320));
    let error = rig.present(&Picture::new(&upright, &palette)).unwrap_err();
    assert!(error.to_string().starts_with("the frame is 240x320 but the panel is 320x240"));
}
