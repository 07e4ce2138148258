//! Gamepads, through gilrs.

use bblit::host::{Devices, stick_buttons};
use bblit::{Button, Buttons};
use gilrs::{Axis, EventType, Gamepad, Gilrs};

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

pub(crate) struct Gamepads(Gilrs);

impl Gamepads {
    /// `None` where the system offers no gamepads; the game still has its keyboard.
    pub fn open<Key: PartialEq>(devices: &mut Devices<Key>) -> Option<Self> {
        let gilrs =
            Gilrs::new().inspect_err(|error| log::warn!("gamepads are off: {error}")).ok()?;
        gilrs.gamepads().for_each(|(id, pad)| devices.set_pad(id.into(), held(pad)));
        Some(Self(gilrs))
    }

    /// Takes one event, so that no tap is lost between polls. Returns false if there was none.
    pub fn read_event<Key: PartialEq>(&mut self, devices: &mut Devices<Key>) -> bool {
        let Some(event) = self.0.next_event() else { return false };
        match event.event {
            EventType::Disconnected => devices.unplug(event.id.into()),
            _ => devices.set_pad(event.id.into(), held(self.0.gamepad(event.id))),
        }
        true
    }
}

fn held(pad: Gamepad) -> Buttons {
    let stick = stick_buttons(pad.value(Axis::LeftStickX), -pad.value(Axis::LeftStickY));
    let pressed = BUTTONS.into_iter().filter(|&(theirs, _)| pad.is_pressed(theirs));
    pressed.fold(stick, |held, (_, button)| held | button)
}
