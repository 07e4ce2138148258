//! A driver of either kind wired to a model, and the check that the model shows a picture.

use bblit_bitmap::{Bitmap, Palette, Rgb, Size};
use bblit_lcd::model::{Fault, Model};
use bblit_lcd::{AsyncLcd, Board, Lcd, Mode, Panel, Picture, Rotation, Source};
use embassy_futures::block_on;

pub type Error = bblit_lcd::Error<Fault, std::convert::Infallible>;
type Wire = &'static Model<'static>;

#[derive(Clone, Copy, Debug)]
pub enum Interface {
    Blocking,
    Async,
}

enum Driver {
    Blocking(Lcd<'static, Wire, Wire>),
    Async(AsyncLcd<'static, Wire, Wire>),
}

pub struct Rig {
    pub model: Wire,
    panel: Panel,
    driver: Driver,
}

pub fn model(panel: Panel) -> Wire {
    let Size { w, h } = panel.controller.memory();
    Box::leak(Box::new(Model::new(panel.controller, vec![0xdead; (w * h) as usize].leak())))
}

/// Memory that is not zeroed, since a caller's need not be.
pub fn memory(panel: Panel, mode: Mode) -> &'static mut [u32] {
    vec![0x0102_0304; mode.memory_words(panel.size())].leak()
}

/// A blank bitmap, and a palette whose entries all differ in RGB565.
pub fn blank(size: Size) -> (Bitmap, Palette) {
    let mut palette = Palette::default();
    for index in 0..=255 {
        palette[index] = Rgb::new(index << 3, index & 0xe0, !index);
    }
    (Bitmap::new(size).unwrap(), palette)
}

impl Rig {
    pub fn new(panel: Panel, mode: Mode, interface: Interface) -> Self {
        let (model, memory) = (model(panel), memory(panel, mode));
        let delay = &mut { model };
        let driver = match interface {
            Interface::Blocking => {
                Driver::Blocking(Lcd::new(model, model, delay, panel, mode, memory).unwrap())
            }
            Interface::Async => Driver::Async(
                block_on(AsyncLcd::new(model, model, delay, panel, mode, memory)).unwrap(),
            ),
        };
        let mut rig = Self { model, panel, driver };
        // The model counts windows at this price.
        rig.set_board(Board::GENERIC);
        rig
    }

    pub fn set_board(&mut self, board: Board) {
        match &mut self.driver {
            Driver::Blocking(lcd) => lcd.set_board(board),
            Driver::Async(lcd) => lcd.set_board(board),
        }
    }

    pub fn present(&mut self, source: &impl Source) -> Result<(), Error> {
        match &mut self.driver {
            Driver::Blocking(lcd) => lcd.present(source),
            Driver::Async(lcd) => block_on(lcd.present(source)),
        }
    }

    /// Presents a picture, checks that it arrived, and returns its cost in bytes.
    #[track_caller]
    pub fn show(&mut self, bitmap: &Bitmap, palette: &Palette) -> u32 {
        self.present(&Picture::new(bitmap, palette)).unwrap();
        assert_shows(self.model, self.panel, bitmap, palette);
        self.model.take_cost().bytes
    }
}

/// Checks every pixel of the glass, turning the picture by geometry alone.
#[track_caller]
pub fn assert_shows(model: &Model, panel: Panel, bitmap: &Bitmap, palette: &Palette) {
    let Size { w, h } = panel.size();
    for (y, indices) in (0..h).zip(bitmap.view().rows()) {
        for (x, &index) in (0..w).zip(indices) {
            let (column, row) = match panel.rotation {
                Rotation::Deg0 => (x, y),
                Rotation::Deg90 => (h - 1 - y, x),
                Rotation::Deg180 => (w - 1 - x, h - 1 - y),
                Rotation::Deg270 => (y, w - 1 - x),
            };
            let column = if panel.mirrored { panel.glass.w - 1 - column } else { column };
            let shown =
                model.pixel((panel.offset.x + column) as usize, (panel.offset.y + row) as usize);
            assert_eq!(shown, palette[index].to_rgb565(), "at {x},{y} on {panel:?}");
        }
    }
}
