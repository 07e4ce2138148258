//! What joins the engine to a board.

use bblit::{Button, Buttons, Frame};
use bblit_bitmap::{Canvas, Palette, Size};
use embedded_hal::digital::InputPin;

use crate::Source;

impl<G> Source for Frame<'_, G> {
    fn size(&self) -> Size {
        Frame::size(self)
    }

    fn palette(&self) -> &Palette {
        Frame::palette(self)
    }

    fn draw(&self, canvas: &mut Canvas) {
        Frame::draw(self, canvas);
    }
}

/// Reads buttons that pull their pins low when pressed.
///
/// Reading once a frame is slower than switches bounce, so it needs no debouncing.
pub fn read_buttons<Pin: InputPin>(pins: &mut [(Pin, Button)]) -> Result<Buttons, Pin::Error> {
    let mut held = Buttons::default();
    for (pin, button) in pins {
        if pin.is_low()? {
            held.set(*button, true);
        }
    }
    Ok(held)
}
