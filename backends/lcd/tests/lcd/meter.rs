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
    ] {
        assert_eq!(text.parse::<Setup>().unwrap().to_string(), meaning);
    }
}

#[test]
fn a_bad_setup_names_the_part() {
    for part in ["ili9431", "40", "0mhz", "-1mhz", "nanmhz", "infmhz", ""] {
        assert_eq!(format!("exact,{part}").parse::<Setup>(), Err(SetupError::Unknown(part.into())));
    }
    assert_eq!("1mhz,2mhz".parse::<Setup>(), Err(SetupError::Repeated("2mhz".into())));
    let error = Meter::new("st7735".parse().unwrap(), Size::new(320, 240)).unwrap_err();
    assert!(error.to_string().starts_with("a 320x240 screen does not fit a 132x162 panel"));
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
            "  mean     500 bytes in 0.5 windows; the bus allows 10000.0 fps",
            "  worst   1000 bytes; the bus allows 5000.0 fps",
        ]
    );
}
