//! The model takes what a panel takes, and refuses the rest.

use bblit_lcd::Panel;
use bblit_lcd::model::{Fault, Model};
use embedded_hal::delay::DelayNs;
use embedded_hal::digital::OutputPin;
use embedded_hal::spi::SpiDevice;

use crate::rig;

const RGB565: &[u8] = &[0x3a, 0x55];

/// Sends each command: its first byte with the line low, and the rest with it high.
fn send(mut model: &Model, commands: &[&[u8]]) -> Result<(), Fault> {
    commands.iter().try_for_each(|command| {
        model.set_low().unwrap();
        model.write(&command[..1])?;
        model.set_high().unwrap();
        model.write(&command[1..])
    })
}

#[test]
fn pixels_fill_the_window_row_by_row() {
    let model = rig::model(Panel::ST7789);
    let window: [&[u8]; 2] = [&[0x2a, 0, 5, 0, 6], &[0x2b, 1, 0, 1, 1]];
    send(model, &[RGB565, window[0], window[1], &[0x2c, 0xf8, 0, 0, 2, 0, 3]]).unwrap();
    let pixels = [(5, 256), (6, 256), (5, 257), (6, 257)].map(|(x, y)| model.pixel(x, y));
    assert_eq!(pixels, [0xf800, 2, 3, 0xdead]);
    assert_eq!(model.take_cost().bytes, 106);
}

#[test]
fn the_address_mode_picks_the_first_corner_and_the_direction() {
    for (address_mode, first, second) in [
        (0x00, (0, 0), (1, 0)),
        (0x40, (239, 0), (238, 0)),
        (0x80, (0, 319), (1, 319)),
        (0x20, (0, 0), (0, 1)),
        (0x60, (239, 0), (239, 1)),
        (0xa0, (0, 319), (0, 318)),
    ] {
        let model = rig::model(Panel::ILI9341);
        let pages = &[0x2b, 0, 0, 0, 9];
        send(model, &[RGB565, &[0x36, address_mode], pages, &[0x2c, 0, 1, 0, 2]]).unwrap();
        assert_eq!([first, second].map(|(x, y)| model.pixel(x, y)), [1, 2], "{address_mode:#x}");
    }
}

#[test]
fn each_kind_of_misuse_is_refused() {
    let one_pixel: [&[u8]; 2] = [&[0x2a, 0, 0, 0, 0], &[0x2b, 0, 0, 0, 0]];
    let cases: [(&[&[u8]], Fault); 10] = [
        (&[&[0x77]], Fault::UnknownCommand(0x77)),
        (&[&[0x2a, 0, 0, 0], &[0x00]], Fault::TooFewParameters(0x2a)),
        (&[&[0x36, 0, 0]], Fault::StrayData),
        (&[&[0x01], &[0x29]], Fault::TooSoon(0x29)),
        (&[&[0x2c]], Fault::NotRgb565),
        (&[RGB565, &[0x2a, 0, 9, 0, 8], &[0x2c]], Fault::BadWindow),
        (&[RGB565, &[0x2a, 0, 0, 0, 240], &[0x2c]], Fault::BadWindow),
        (&[RGB565, &[0x36, 0x20], &[0x2b, 0, 0, 0, 240], &[0x2c]], Fault::BadWindow),
        (&[RGB565, one_pixel[0], one_pixel[1], &[0x2c, 0, 0, 0, 0]], Fault::BadPixelCount),
        (&[RGB565, &[0x2c, 0], &[0x00]], Fault::BadPixelCount),
    ];
    for (commands, fault) in cases {
        assert_eq!(send(rig::model(Panel::ILI9341), commands), Err(fault), "{commands:x?}");
    }
}

#[test]
fn waking_must_wait_120_ms_after_a_reset() {
    let mut model = rig::model(Panel::ST7789);
    send(model, &[&[0x01]]).unwrap();
    model.delay_ms(119);
    assert_eq!(send(model, &[&[0x11]]), Err(Fault::TooSoon(0x11)));
    model.delay_ms(1);
    assert_eq!(send(model, &[&[0x11]]), Ok(()));
}

#[test]
fn a_panel_that_was_awake_takes_nothing_for_120_ms_after_a_reset() {
    let mut model = rig::model(Panel::ILI9341);
    send(model, &[&[0x11]]).unwrap();
    model.delay_ms(120);
    send(model, &[&[0x01]]).unwrap();
    model.delay_ms(119);
    assert_eq!(send(model, &[RGB565]), Err(Fault::TooSoon(0x3a)));
}

#[test]
fn the_makers_power_and_gamma_commands_are_taken_up_to_their_length() {
    let mut gamma = [0; 17];
    gamma[0] = 0xe0;
    for (panel, power, curve) in [(Panel::ILI9341, 0xc5, 15), (Panel::ST7789, 0xd0, 14)] {
        let model = rig::model(panel);
        assert_eq!(send(model, &[&[power, 1, 2], &[power, 1], &gamma[..=curve], RGB565]), Ok(()));
        assert_eq!(send(model, &[&gamma[..=curve + 1]]), Err(Fault::StrayData));
    }
}

#[test]
fn a_reset_by_command_keeps_the_address_mode_and_opens_the_whole_memory() {
    let mut model = rig::model(Panel::ILI9341);
    send(model, &[RGB565, &[0x36, 0x20], &[0x2a, 0, 9, 0, 9], &[0x21], &[0x01]]).unwrap();
    model.delay_ms(5);
    send(model, &[&[0x2c, 0, 1, 0, 2]]).unwrap();
    assert_eq!((model.pixel(0, 0), model.pixel(0, 1), model.is_inverted()), (1, 2, false));
}
