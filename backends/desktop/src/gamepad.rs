//! Gamepads, which take the lowest free player as they are plugged in.

use bblit::{Button, Buttons, PLAYERS};
use gilrs::{Axis, EventType, Gamepad, GamepadId, Gilrs};

/// Face buttons go by position, so the bottom one is A whatever is printed on it.
const BUTTONS: [(gilrs::Button, Button); 13] = [
    (gilrs::Button::DPadUp, Button::Up),
    (gilrs::Button::DPadDown, Button::Down),
    (gilrs::Button::DPadLeft, Button::Left),
    (gilrs::Button::DPadRight, Button::Right),
    (gilrs::Button::South, Button::A),
    (gilrs::Button::East, Button::B),
    (gilrs::Button::West, Button::X),
    (gilrs::Button::North, Button::Y),
    (gilrs::Button::LeftTrigger, Button::L),
    (gilrs::Button::RightTrigger, Button::R),
    (gilrs::Button::Start, Button::Start),
    (gilrs::Button::Select, Button::Select),
    (gilrs::Button::Mode, Button::Menu),
];

/// About sin 22.5°, which gives a fully tilted stick eight equal sectors.
const STICK_THRESHOLD: f32 = 0.38;

pub(crate) struct Gamepads {
    gilrs: Gilrs,
    seats: Seats<GamepadId>,
}

impl Gamepads {
    /// `None` where the system offers no gamepads; the game still has its keyboard.
    pub fn open() -> Option<Self> {
        let gilrs =
            Gilrs::new().inspect_err(|error| log::warn!("gamepads are off: {error}")).ok()?;
        let mut seats = Seats([None; PLAYERS]);
        gilrs.gamepads().for_each(|(id, _)| seats.join(id));
        Some(Self { gilrs, seats })
    }

    /// Takes one event and returns what each player then holds, so that no tap is lost between polls.
    pub fn next_change(&mut self) -> Option<[Buttons; PLAYERS]> {
        let event = self.gilrs.next_event()?;
        match event.event {
            EventType::Disconnected => self.seats.leave(event.id),
            // Any event will do: a fifth pad gets a seat once one is free.
            _ => self.seats.join(event.id),
        }
        Some(
            self.seats
                .0
                .map(|seat| seat.map(|id| held(self.gilrs.gamepad(id))).unwrap_or_default()),
        )
    }
}

fn held(pad: Gamepad) -> Buttons {
    let mut buttons = stick(pad.value(Axis::LeftStickX), pad.value(Axis::LeftStickY));
    for (_, button) in BUTTONS.into_iter().filter(|&(theirs, _)| pad.is_pressed(theirs)) {
        buttons.set(button, true);
    }
    buttons
}

/// A stick as a d-pad. Its y axis points up.
fn stick(x: f32, y: f32) -> Buttons {
    let mut buttons = Buttons::default();
    for (button, tilt) in
        [(Button::Left, -x), (Button::Right, x), (Button::Up, y), (Button::Down, -y)]
    {
        buttons.set(button, tilt > STICK_THRESHOLD);
    }
    buttons
}

/// Which pad each player holds. Unplugging one moves nobody else.
struct Seats<Id>([Option<Id>; PLAYERS]);

impl<Id: Copy + PartialEq> Seats<Id> {
    fn join(&mut self, id: Id) {
        if !self.0.contains(&Some(id))
            && let Some(free) = self.0.iter_mut().find(|seat| seat.is_none())
        {
            *free = Some(id);
        }
    }

    fn leave(&mut self, id: Id) {
        self.0 = self.0.map(|seat| seat.filter(|&seated| seated != id));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_pad_takes_the_seat_that_another_left() {
        let mut seats = Seats([None; PLAYERS]);
        "abacde".chars().for_each(|pad| seats.join(pad));
        assert_eq!(seats.0, ['a', 'b', 'c', 'd'].map(Some));
        seats.leave('b');
        assert_eq!(seats.0, [Some('a'), None, Some('c'), Some('d')]);
        seats.join('e');
        assert_eq!(seats.0, ['a', 'e', 'c', 'd'].map(Some));
    }

    #[test]
    fn a_stick_has_a_dead_zone_and_diagonals() {
        assert_eq!(stick(0.2, -0.3), Buttons::default());
        assert_eq!(stick(-0.95, 0.3), Button::Left.into());
        assert_eq!(stick(0.7, 0.7), Button::Right | Button::Up);
    }
}
