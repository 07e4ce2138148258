//! Input as data: a backend reports what is held, and each tick sees one [`Input`].

mod buttons;
mod controls;
mod latch;

use bblit_bitmap::Point;

pub use buttons::{Button, Buttons};
pub use controls::{Controls, Pad};
pub(crate) use latch::InputLatch;

/// How many players have a pad.
pub const PLAYERS: usize = 4;

/// What is held at one moment. A game gets one for each tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Input {
    /// Each player's buttons. The pointer's buttons count as the first player's.
    pub buttons: [Buttons; PLAYERS],
    /// The pointer in game pixels, if there is one over the screen.
    pub pointer: Option<Point>,
}

impl Input {
    /// Nothing held, and no pointer.
    pub const NONE: Self = Self { buttons: [Buttons::NONE; PLAYERS], pointer: None };
}

/// The first player holds these buttons.
impl<B: Into<Buttons>> From<B> for Input {
    fn from(buttons: B) -> Self {
        let mut input = Self::NONE;
        input.buttons[0] = buttons.into();
        input
    }
}
