//! The keyboard, mouse and gamepads, merged into the engine's [`Input`].

use bblit::bitmap::Point;
use bblit::{Button, Buttons, Input, PLAYERS};
use winit::event::MouseButton;
use winit::keyboard::{KeyCode, ModifiersState};

use crate::keys::{Action, Keys};

/// What is held now.
pub(crate) struct Devices {
    keys: Keys,
    /// Keys rather than buttons, so that letting go of one of two keys for a button leaves it held.
    held: Vec<KeyCode>,
    clicks: Buttons,
    pub modifiers: ModifiersState,
    pub pointer: Option<Point>,
    pub pads: [Buttons; PLAYERS],
}

impl Devices {
    pub fn new(keys: Keys) -> Self {
        Self {
            keys,
            held: Vec::new(),
            clicks: Buttons::default(),
            modifiers: ModifiersState::empty(),
            pointer: None,
            pads: Default::default(),
        }
    }

    /// Notes a key going down, and returns what it does.
    pub fn press(&mut self, key: KeyCode) -> Option<Action> {
        // Alt+Tab and its like are meant for the desktop, and macOS keeps F11 for itself.
        if self.modifiers.intersects(ModifiersState::ALT | ModifiersState::SUPER) {
            match key {
                KeyCode::Enter => return Some(Action::Fullscreen),
                KeyCode::Tab => return None,
                _ => {}
            }
        }
        self.release(key);
        self.held.push(key);
        self.keys.action(key)
    }

    pub fn release(&mut self, key: KeyCode) {
        self.held.retain(|&held| held != key);
    }

    pub fn click(&mut self, button: MouseButton, down: bool) {
        match button {
            MouseButton::Left => self.clicks.set(Button::Click, down),
            MouseButton::Right => self.clicks.set(Button::RightClick, down),
            _ => {}
        }
    }

    /// Lets go of the keyboard and mouse, whose releases an unfocused window never hears.
    pub fn release_all(&mut self) {
        self.held.clear();
        self.clicks = Buttons::default();
        self.modifiers = ModifiersState::empty();
    }

    pub fn input(&self) -> Input {
        let mut buttons = self.pads;
        buttons[0] |= self.clicks;
        for &key in &self.held {
            if let Some(Action::Player(player, button)) = self.keys.action(key) {
                buttons[player].set(button, true);
            }
        }
        Input { buttons, pointer: self.pointer }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_button_is_held_until_its_last_key_is_up() {
        let mut devices = Devices::new(Keys::default());
        devices.press(KeyCode::KeyD);
        devices.press(KeyCode::ArrowRight);
        devices.release(KeyCode::KeyD);
        assert_eq!(devices.input(), Input::from(Button::Right));
        devices.release(KeyCode::ArrowRight);
        assert_eq!(devices.input(), Input::default());
    }

    #[test]
    fn a_rebound_key_reaches_only_its_new_player() {
        let mut devices =
            Devices::new(Keys::default().bind(KeyCode::KeyW, Action::Player(2, Button::A)));
        devices.press(KeyCode::KeyW);
        let mut expected = Input::default();
        expected.buttons[2].set(Button::A, true);
        assert_eq!(devices.input(), expected);
    }

    #[test]
    fn keyboard_mouse_and_gamepad_add_up() {
        let mut devices = Devices::new(Keys::default());
        devices.press(KeyCode::Space);
        devices.click(MouseButton::Left, true);
        devices.pads[0] = Button::Left.into();
        assert_eq!(devices.input(), Input::from(Button::A | Button::Click | Button::Left));
        devices.release_all();
        assert_eq!(devices.input(), Input::from(Button::Left));
    }

    #[test]
    fn desktop_shortcuts_press_no_button() {
        let mut devices = Devices::new(Keys::default());
        devices.modifiers = ModifiersState::ALT;
        assert_eq!(devices.press(KeyCode::Enter), Some(Action::Fullscreen));
        assert_eq!(devices.press(KeyCode::Tab), None);
        assert_eq!(devices.input(), Input::default());
    }
}
