//! Keys, pointers and gamepads, merged into one [`Input`].

use alloc::vec::Vec;

use bblit_bitmap::Point;

use crate::{Button, Buttons, Input, PLAYERS};

/// About sin 22.5°, which gives a fully tilted stick eight equal sectors.
const STICK_THRESHOLD: f32 = 0.38;

/// What is held now on all of a host's devices.
///
/// A `Key` is whatever the host uses to tell apart the things that can be pressed: keys, mouse
/// buttons or fingers. A button stays held until the last of its keys is up.
///
/// ```
/// use bblit::host::Devices;
/// use bblit::{Button, Input};
///
/// let mut devices = Devices::default();
/// devices.press("space", 0, Button::A);
/// devices.set_pad(17, Button::Left.into());
/// assert_eq!(devices.input(), Input::from(Button::A | Button::Left));
/// ```
#[derive(Clone, Debug)]
pub struct Devices<Key> {
    /// The pointer in game pixels, if there is one over the screen.
    pub pointer: Option<Point>,
    /// Each key that is down, with its player and button.
    keys: Vec<(Key, usize, Button)>,
    /// Each player's gamepad, by the host's number for it, and what is held on it.
    pads: [Option<(usize, Buttons)>; PLAYERS],
}

impl<Key> Default for Devices<Key> {
    fn default() -> Self {
        Self { pointer: None, keys: Vec::new(), pads: [None; PLAYERS] }
    }
}

impl<Key: PartialEq> Devices<Key> {
    /// Notes that `key` is down, and holds `button` for `player`, counting from 0.
    pub fn press(&mut self, key: Key, player: usize, button: Button) {
        self.release(&key);
        self.keys.push((key, player, button));
    }

    /// Notes that `key` is up.
    pub fn release(&mut self, key: &Key) {
        self.keys.retain(|(held, ..)| held != key);
    }

    /// Lets go of every key, as a host must when it will no longer hear of their release.
    pub fn release_keys(&mut self) {
        self.keys.clear();
    }

    /// Notes what a gamepad holds. A new one takes the lowest player that has none, if any.
    pub fn set_pad(&mut self, pad: usize, held: Buttons) {
        let free = || self.pads.iter().position(Option::is_none);
        if let Some(player) = self.player_of(pad).or_else(free) {
            self.pads[player] = Some((pad, held));
        }
    }

    /// Forgets a gamepad. The other pads keep their players.
    pub fn unplug(&mut self, pad: usize) {
        if let Some(player) = self.player_of(pad) {
            self.pads[player] = None;
        }
    }

    /// All that is held.
    pub fn input(&self) -> Input {
        let mut buttons = self.pads.map(|pad| pad.map_or(Buttons::NONE, |(_, held)| held));
        for &(_, player, button) in self.keys.iter().filter(|&&(_, player, _)| player < PLAYERS) {
            buttons[player] |= button;
        }
        Input { buttons, pointer: self.pointer }
    }

    fn player_of(&self, pad: usize) -> Option<usize> {
        self.pads.iter().position(|known| known.is_some_and(|(known, _)| known == pad))
    }
}

/// An analogue stick as a d-pad. Each axis goes from -1 to 1, with y pointing down.
pub fn stick_buttons(x: f32, y: f32) -> Buttons {
    let tilts = [(Button::Left, -x), (Button::Right, x), (Button::Up, -y), (Button::Down, y)];
    let pushed = tilts.into_iter().filter(|&(_, tilt)| tilt > STICK_THRESHOLD);
    pushed.map(|(button, _)| button).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_button_is_held_until_its_last_key_is_up() {
        let mut devices = Devices::default();
        devices.press('d', 0, Button::Right);
        devices.press('>', 0, Button::Right);
        devices.release(&'d');
        assert_eq!(devices.input(), Input::from(Button::Right));
        devices.release(&'>');
        assert_eq!(devices.input(), Input::NONE);
    }

    #[test]
    fn a_new_pad_takes_the_player_that_another_left() {
        let mut devices = Devices::<()>::default();
        let hold = |devices: &mut Devices<()>, pad| devices.set_pad(pad, Button::ALL[pad].into());
        [0, 1, 0, 2, 3, 4].into_iter().for_each(|pad| hold(&mut devices, pad));
        assert_eq!(devices.input().buttons, [0, 1, 2, 3].map(|pad| Button::ALL[pad].into()));
        devices.unplug(1);
        assert_eq!(devices.input().buttons[1], Buttons::NONE);
        hold(&mut devices, 4);
        assert_eq!(devices.input().buttons, [0, 4, 2, 3].map(|pad| Button::ALL[pad].into()));
    }

    #[test]
    fn a_stick_has_a_dead_zone_and_diagonals() {
        assert_eq!(stick_buttons(0.2, -0.3), Buttons::NONE);
        assert_eq!(stick_buttons(-0.95, 0.3), Button::Left.into());
        assert_eq!(stick_buttons(0.7, -0.7), Button::Right | Button::Up);
    }
}
