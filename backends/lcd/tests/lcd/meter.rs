//! The meter's options and report. `random` checks its figures against the bus.

use bblit_bitmap::{Rect, Size};
use bblit_lcd::{Meter, Picture, Setup, SetupError};

use crate::rig;

#[test]
fn a_setup_takes_its_parts_in_any_order_and_case() {
    for (text, meaning) in [
        ("ili9341", "ili9341,40mhz,exact"),
        ("low-ram", "ili9341,40mhz,low-ram"),
        ("62.5 MHz, ST7789", "st7789,62.5mhz,exact"),
        ("st7735", "st7735,15mhz,exact"),
        ("esp32c3,st7735-narrow,27mhz", "st7735-narrow,27mhz,400bytes,exact"),
        ("st7789-240x135,250 bytes,rp2040", "st7789-240x135,62.5mhz,250bytes,exact"),
    ] {
        assert_eq!(text.parse::<Setup>().unwrap().to_string(), meaning);
    }
}

#[test]
fn a_bad_setup_names_the_part() {
    for part in ["ili9431", "40", "0mhz", "-1mhz", "nanmhz", "infmhz", "70000bytes", ""] {
        assert_eq!(format!("exact,{part}").parse::<Setup>(), Err(SetupError::Unknown(part.into())));
    }
    assert_eq!("1mhz,2mhz".parse::<Setup>(), Err(SetupError::Repeated("2mhz".into())));
    let error = Meter::new("st7735".parse().unwrap(), Size::new(320, 240)).unwrap_err();
    assert!(error.to_string().starts_with("a 320x240 screen does not fit a 160x128 panel"));
    let square = "st7789-240x240".parse().unwrap();
    assert!(Meter::new(square, Size::new(320, 240)).is_err());
    assert!(Meter::new(square, Size::new(240, 240)).is_ok());
}

#[test]
fn a_dearer_window_is_worth_more_unchanged_pixels() {
    let windows = |setup: &str| {
        let (mut bitmap, palette) = rig::blank(Size::new(320, 240));
        let mut meter = Meter::new(setup.parse().unwrap(), bitmap.size()).unwrap();
        meter.measure(&Picture::new(&bitmap, &palette));
        bitmap.canvas().fill_rect(Rect::new(11, 0, 5, 12), 1);
        bitmap.canvas().fill_rect(Rect::new(28, 0, 5, 12), 1);
        let bytes = meter.measure(&Picture::new(&bitmap, &palette)).bytes;
        let mut windows = meter.windows().to_vec();
        windows.sort_by_key(|window| window.x);
        (bytes, windows)
    };
    assert_eq!(windows("100bytes"), (440, vec![Rect::new(11, 0, 5, 12), Rect::new(28, 0, 5, 12)]));
    assert_eq!(windows("esp32c3"), (928, vec![Rect::new(11, 0, 22, 12)]));
    assert_eq!(windows("odroid-go").1, [Rect::new(10, 0, 24, 12)], "rows of whole words");
}

#[test]
fn the_summary_leaves_out_the_first_frame() {
    let (mut bitmap, palette) = rig::blank(Size::new(320, 240));
    let mut meter = Meter::new(Setup::default(), bitmap.size()).unwrap();
    meter.measure(&Picture::new(&bitmap, &palette));
    assert_eq!(meter.windows(), [Rect::new(0, 0, 320, 240)]);
    meter.measure(&Picture::new(&bitmap, &palette));
    bitmap.canvas().fill_rect(Rect::new(10, 20, 30, 15), 1);
    meter.measure(&Picture::new(&bitmap, &palette));
    assert_eq!(meter.windows(), [Rect::new(10, 20, 30, 15)]);
    assert_eq!(
        meter.summary().to_string().lines().collect::<Vec<_>>(),
        [
            "LCD ili9341,40mhz,exact, 2 frames after the first:",
            "  mean     500 bytes in 0.5 windows; 0.1 ms on the bus",
            "  worst   1000 bytes; 0.2 ms on the bus",
            "  The processor's time is not counted, and is often the longer.",
        ]
    );
}
