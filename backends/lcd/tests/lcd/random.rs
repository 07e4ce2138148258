//! Random panels, pictures, palette changes and bus errors, through both modes and both drivers.

use bblit_bitmap::{Bitmap, Palette, Point, Rect, Rgb, Size};
use bblit_lcd::model::Fault;
use bblit_lcd::{Error, Meter, Mode, Panel, Picture, Rotation, Setup, WINDOW_BYTES};
use fastrand::Rng;

use crate::rig::{self, Interface, Rig};

/// Each mode with each driver.
pub const VARIANTS: [(Mode, Interface); 4] = [
    (Mode::Exact, Interface::Blocking),
    (Mode::Exact, Interface::Async),
    (Mode::LowRam, Interface::Blocking),
    (Mode::LowRam, Interface::Async),
];

pub fn panel(rng: &mut Rng) -> Panel {
    use Rotation::{Deg0, Deg90, Deg180, Deg270};

    let preset =
        [Panel::ILI9341, Panel::ST7789, Panel::ST7735, Panel::ST7735_NARROW][rng.usize(..4)];
    let memory = preset.controller.memory();
    let mut side =
        |most: i32| [rng.i32(1..=20), rng.i32(1..=100), rng.i32(1..=most)][rng.usize(..3)];
    let glass = Size::new(side(memory.w), side(memory.h));
    Panel {
        glass,
        offset: Point::new(rng.i32(0..=memory.w - glass.w), rng.i32(0..=memory.h - glass.h)),
        rotation: [Deg0, Deg90, Deg180, Deg270][rng.usize(..4)],
        mirrored: rng.bool(),
        ..preset
    }
}

/// Makes one of the changes that stress the planner, from nothing at all to noise everywhere.
fn change(rng: &mut Rng, bitmap: &mut Bitmap, palette: &mut Palette) {
    let Size { w, h } = bitmap.size();
    let mut scatter = |rng: &mut Rng, count, Size { w: widest, h: tallest }| {
        for _ in 0..count {
            let (x, y) = (rng.i32(-4..w), rng.i32(-4..h));
            let rect = Rect::new(x, y, rng.i32(1..=widest), rng.i32(1..=tallest));
            bitmap.canvas().fill_rect(rect, rng.u8(..16));
        }
    };
    match rng.u8(..8) {
        0 => {}
        1 => scatter(rng, 2, Size::new(w, h)),
        2 => scatter(rng, 20, Size::new(16, 16)),
        3 => scatter(rng, w / 4, Size::new(1, h)),
        4 => scatter(rng, h / 4, Size::new(w, 1)),
        5 => scatter(rng, w * h / rng.clone().i32(4..200), Size::new(1, 1)),
        6 => palette.cycle(2..=5, 1),
        _ => palette[rng.u8(..20)] = Rgb::hex(rng.u32(..1 << 24)),
    }
}

#[test]
fn the_panel_shows_every_good_frame_at_no_more_than_the_price_of_a_whole_one() {
    let rng = &mut Rng::with_seed(7);
    let mut errors = 0;
    for round in 0..120 {
        let (mode, interface) = VARIANTS[round % 4];
        let panel = if round < 4 { Panel::ILI9341 } else { panel(rng) };
        let whole_frame = 2 * (panel.glass.w * panel.glass.h) as u32 + WINDOW_BYTES;
        let mut rig = Rig::new(panel, mode, interface);
        let (mut bitmap, mut palette) = rig::blank(panel.size());
        for _ in 0..30 {
            for _ in 0..rng.u8(1..=2) {
                change(rng, &mut bitmap, &mut palette);
            }
            if rng.u8(..6) == 0 {
                errors += u32::from(fails(rng, &mut rig, &Picture::new(&bitmap, &palette)));
            } else {
                let bytes = rig.show(&bitmap, &palette);
                assert!(bytes <= whole_frame, "{bytes} bytes on {panel:?}");
            }
        }
    }
    assert!(errors > 100, "only {errors} frames met a bus error");
}

/// Presents a frame over a bus that breaks after a random number of bytes, if it sends that many.
pub fn fails(rng: &mut Rng, rig: &mut Rig, source: &impl bblit_lcd::Source) -> bool {
    let most = [12, 200, 20_000][rng.usize(..3)];
    rig.model.fail_after(rng.usize(..most));
    let result = rig.present(source);
    rig.model.fail_after(usize::MAX);
    rig.model.take_cost();
    result.inspect_err(|error| assert_eq!(*error, Error::Bus(Fault::Injected))).is_err()
}

#[test]
fn the_meter_counts_what_the_bus_carries() {
    let rng = &mut Rng::with_seed(8);
    for round in 0..24 {
        let ((mode, interface), panel) = (VARIANTS[round % 4], panel(rng));
        let mut rig = Rig::new(panel, mode, interface);
        let mut meter = Meter::new(Setup { mode, ..Setup::default() }, panel.size()).unwrap();
        let (mut bitmap, mut palette) = rig::blank(panel.size());
        for _ in 0..20 {
            change(rng, &mut bitmap, &mut palette);
            let picture = Picture::new(&bitmap, &palette);
            rig.present(&picture).unwrap();
            assert_eq!(meter.measure(&picture), rig.model.take_cost(), "{panel:?}");
        }
    }
}
