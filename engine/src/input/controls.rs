//! What game code asks of the input.

use core::ops::Deref;

use bblit_bitmap::Point;
use glam::Vec2;

use super::{Button, Buttons, Input, PLAYERS};

const REPEAT_DELAY_MS: u32 = 300;
const REPEAT_INTERVAL_MS: u32 = 100;

/// One player's buttons on this tick.
///
/// Each question takes a button or a set, and is true if it holds for any of the set.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pad {
    held: Buttons,
    pressed: Buttons,
    released: Buttons,
    /// Presses that came while the game stood still, and that its next tick will see.
    held_back: Buttons,
    repeated: Buttons,
    /// Only the latest press repeats, as on a keyboard.
    latest_press: Buttons,
    ticks_to_repeat: u32,
}

impl Pad {
    const IDLE: Self = Self {
        held: Buttons::NONE,
        pressed: Buttons::NONE,
        released: Buttons::NONE,
        held_back: Buttons::NONE,
        repeated: Buttons::NONE,
        latest_press: Buttons::NONE,
        ticks_to_repeat: 0,
    };

    /// Whether the button is down.
    #[doc(alias = "IsPressed")]
    pub fn is_pressed(&self, buttons: impl Into<Buttons>) -> bool {
        self.held.has(buttons)
    }

    /// Whether the button went down on this tick. True once for each press, however short.
    #[doc(alias = "WasPressed")]
    pub fn was_pressed(&self, buttons: impl Into<Buttons>) -> bool {
        self.pressed.has(buttons)
    }

    /// Whether the button came up on this tick.
    pub fn was_released(&self, buttons: impl Into<Buttons>) -> bool {
        self.released.has(buttons)
    }

    /// For menus: true on a press and, after 0.3 s, ten times a second while it is held.
    pub fn repeated(&self, buttons: impl Into<Buttons>) -> bool {
        self.repeated.has(buttons)
    }

    /// The d-pad as -1, 0 or 1 on each axis, with y pointing down.
    ///
    /// For the same speed on diagonals, follow it with [`Vec2::normalize_or_zero`].
    pub fn direction(&self) -> Vec2 {
        let push = |button| f32::from(self.is_pressed(button));
        Vec2::new(push(Button::Right) - push(Button::Left), push(Button::Down) - push(Button::Up))
    }

    fn update(&mut self, held: Buttons, tick_rate: u32) {
        let ticks = |ms: u32| (tick_rate * ms).div_ceil(1000);
        let held_back = core::mem::take(&mut self.held_back);
        let before = core::mem::replace(&mut self.held, held);
        self.pressed = held.without(before) | held_back;
        self.released = (before | held_back).without(held);
        self.repeated = self.pressed;
        if self.pressed != Buttons::NONE {
            (self.latest_press, self.ticks_to_repeat) = (self.pressed, ticks(REPEAT_DELAY_MS));
        }
        self.latest_press = self.latest_press.without(Buttons::ANY.without(held));
        if self.pressed == Buttons::NONE && self.latest_press != Buttons::NONE {
            self.ticks_to_repeat -= 1;
            if self.ticks_to_repeat == 0 {
                (self.repeated, self.ticks_to_repeat) =
                    (self.latest_press, ticks(REPEAT_INTERVAL_MS));
            }
        }
    }

    fn hold_back(&mut self, held: Buttons) {
        self.held_back |= held.without(core::mem::replace(&mut self.held, held));
        (self.pressed, self.released, self.repeated) = Default::default();
    }
}

/// Every player's [`Pad`], and the pointer. It answers for the first player itself.
#[doc(alias = "gControls")]
#[derive(Clone, Debug)]
pub struct Controls {
    pads: [Pad; PLAYERS],
    pointer: Option<Point>,
    pointer_before: Option<Point>,
}

impl Controls {
    /// What a scene sees while another covers it.
    pub(crate) const IDLE: Self =
        Self { pads: [Pad::IDLE; PLAYERS], pointer: None, pointer_before: None };

    /// A player's pad, counting from 0. Nothing is ever pressed for a player past the fourth.
    pub fn player(&self, index: usize) -> &Pad {
        self.pads.get(index).unwrap_or(&Pad::IDLE)
    }

    /// The pointer in screen pixels, if there is one over the screen.
    pub fn pointer(&self) -> Option<Point> {
        self.pointer
    }

    /// The pointer, on the ticks when it has moved. A mouse at rest then leaves the d-pad in charge.
    pub fn moved_pointer(&self) -> Option<Point> {
        self.pointer.filter(|_| self.pointer != self.pointer_before)
    }

    pub(crate) fn update(&mut self, input: Input, tick_rate: u32) {
        self.pointer_before = core::mem::replace(&mut self.pointer, input.pointer);
        for (pad, held) in self.pads.iter_mut().zip(input.buttons) {
            pad.update(held, tick_rate);
        }
    }

    /// Takes the input of a tick on which the game stands still, and keeps its presses for the next.
    pub(crate) fn hold_back(&mut self, input: Input) {
        for (pad, held) in self.pads.iter_mut().zip(input.buttons) {
            pad.hold_back(held);
        }
    }
}

impl Deref for Controls {
    type Target = Pad;

    fn deref(&self) -> &Pad {
        &self.pads[0]
    }
}

#[cfg(test)]
mod tests {
    use alloc::string::String;

    use super::*;

    /// Holds A on the ticks marked `#`, ten ticks to the second, and marks those when `ask` holds.
    fn trace(held: &str, ask: fn(&Pad, Button) -> bool) -> String {
        let mut controls = Controls::IDLE;
        let answer = |mark| {
            controls.update(if mark == '#' { Button::A.into() } else { Input::NONE }, 10);
            if ask(&controls, Button::A) { '#' } else { '.' }
        };
        held.chars().map(answer).collect()
    }

    #[test]
    fn edges_and_repeats_follow_the_level() {
        let held = ".######..#.....";
        assert_eq!(trace(held, Pad::is_pressed), held);
        assert_eq!(trace(held, Pad::was_pressed), ".#.......#.....");
        assert_eq!(trace(held, Pad::was_released), ".......#..#....");
        assert_eq!(trace(held, Pad::repeated), ".#..###..#.....");
    }

    #[test]
    fn a_pointer_at_rest_has_not_moved() {
        let mut controls = Controls::IDLE;
        let moved = [1, 1, 2].map(|x| {
            controls.update(Input { pointer: Some(Point::new(x, 0)), ..Input::NONE }, 60);
            controls.moved_pointer().map(|point| point.x)
        });
        assert_eq!(moved, [Some(1), None, Some(2)]);
    }

    #[test]
    fn players_are_apart_and_opposite_directions_cancel() {
        let mut input = Input::from(Button::Left | Button::Right | Button::Up);
        input.buttons[3] = Button::Right.into();
        let mut controls = Controls::IDLE;
        controls.update(input, 60);
        assert_eq!(controls.direction(), Vec2::NEG_Y);
        assert_eq!(controls.player(3).direction(), Vec2::X);
        assert!(!controls.player(4).is_pressed(Buttons::ANY));
    }
}
