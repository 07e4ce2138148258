//! What a frame would cost on an LCD.

use bblit::bitmap::{Canvas, Rgb, Size};
use bblit_headless::{Options, Screenshot};
use bblit_lcd::{Cost, Meter, Picture};

use super::{FAINT, INK, LEFT};
use crate::layout::Layout;
use crate::pixels::Pixels;

const WINDOW: Rgb = Rgb::hex(0x73eff7);

pub(super) struct LcdCost {
    /// `None` if the screen is larger than the LCD.
    meter: Option<Meter>,
    cost: Cost,
}

impl LcdCost {
    pub fn new(screen: Size, options: &Options) -> Self {
        let meter = Meter::new(options.lcd.unwrap_or_default(), screen).ok();
        Self { meter, cost: Cost::default() }
    }

    pub fn measure(&mut self, shot: &Screenshot) {
        if let Some(meter) = &mut self.meter {
            self.cost = meter.measure(&Picture::new(&shot.bitmap, &shot.palette));
        }
    }

    /// Outlines what would be sent.
    pub fn draw_windows(&self, pixels: &mut Pixels, layout: Layout) {
        for &sent in self.meter.iter().flat_map(Meter::windows) {
            let outer = layout.to_window(sent);
            pixels.surround(outer.inset(1), outer, WINDOW);
        }
    }

    pub fn draw_figures(&self, canvas: &mut Canvas) {
        let (at, Cost { bytes, windows }) = ((LEFT, 94), self.cost);
        match self.meter.as_ref().map(Meter::setup) {
            None => canvas.text("LCD: the screen is\nlarger than the panel", at, FAINT),
            Some(_) if bytes == 0 => canvas.text("LCD: nothing to send", at, INK),
            Some(lcd) => {
                let ms = lcd.board.bus_time(bytes).as_secs_f32() * 1e3;
                canvas.text(
                    format_args!(
                        "LCD: {bytes} bytes, windows: {windows}\n{ms:.1} ms on the bus alone"
                    ),
                    at,
                    INK,
                );
            }
        }
    }
}
