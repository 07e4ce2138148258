//! What joins the engine to a board.

use core::time::Duration;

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
/// A switch bounces, and the engine keeps every press. So pass the result through a [`Debouncer`],
/// unless it is read no more than once a tick.
pub fn read_buttons<Pin: InputPin>(pins: &mut [(Pin, Button)]) -> Result<Buttons, Pin::Error> {
    let mut held = Buttons::default();
    for (pin, button) in pins {
        if pin.is_low()? {
            held.set(*button, true);
        }
    }
    Ok(held)
}

/// Hides the bouncing of switches, and adds no delay: a button's first change counts at once, and
/// the button is then left alone for 10 ms.
///
/// ```
/// use core::time::Duration;
///
/// use bblit::{Button, Buttons};
/// use bblit_lcd::Debouncer;
///
/// let (mut debouncer, a) = (Debouncer::default(), Buttons::from(Button::A));
/// assert_eq!(debouncer.update(Duration::from_millis(1), a), a);
/// assert_eq!(debouncer.update(Duration::from_millis(1), Buttons::default()), a);
/// assert_eq!(debouncer.update(Duration::from_millis(20), Buttons::default()), Buttons::default());
/// ```
#[derive(Clone, Debug, Default)]
pub struct Debouncer {
    held: Buttons,
    /// The buttons that are being left alone.
    settling: Buttons,
    /// How much longer they are. Buttons share it, so one that changes lengthens the others' wait.
    wait: Duration,
}

impl Debouncer {
    const SETTLING: Duration = Duration::from_millis(10);

    /// What is held, given what the pins `read` now and the time `elapsed` since the last call.
    pub fn update(&mut self, elapsed: Duration, read: Buttons) -> Buttons {
        self.wait = self.wait.saturating_sub(elapsed);
        if self.wait.is_zero() {
            self.settling = Buttons::default();
        }
        let changed = (read.without(self.held) | self.held.without(read)).without(self.settling);
        if changed != Buttons::default() {
            self.held = self.held.without(changed) | changed.without(self.held);
            (self.settling, self.wait) = (self.settling | changed, Self::SETTLING);
        }
        self.held
    }
}
