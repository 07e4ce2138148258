//! What the keyboard and mouse mean to the game.

use bblit::{Button, host};
use winit::event::MouseButton;
use winit::keyboard::{KeyCode, ModifiersState};

use crate::keys::{Action, Keys};

/// Something that can be pressed.
#[derive(PartialEq)]
pub(crate) enum Switch {
    Key(KeyCode),
    Mouse(MouseButton),
}

/// The key bindings, and what is held now.
pub(crate) struct Devices {
    keys: Keys,
    pub modifiers: ModifiersState,
    pub held: host::Devices<Switch>,
}

impl Devices {
    pub fn new(keys: Keys) -> Self {
        Self { keys, modifiers: ModifiersState::empty(), held: host::Devices::default() }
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
        let action = self.keys.action(key);
        if let Some(Action::Player(player, button)) = action {
            self.held.press(Switch::Key(key), player, button);
        }
        action
    }

    pub fn release(&mut self, key: KeyCode) {
        self.held.release(&Switch::Key(key));
    }

    pub fn click(&mut self, button: MouseButton, down: bool) {
        let switch = Switch::Mouse(button);
        match (button, down) {
            (MouseButton::Left, true) => self.held.press(switch, 0, Button::Click),
            (MouseButton::Right, true) => self.held.press(switch, 0, Button::RightClick),
            _ => self.held.release(&switch),
        }
    }

    /// Lets go of the keyboard and mouse, whose releases an unfocused window never hears.
    pub fn release_all(&mut self) {
        self.held.release_keys();
        self.modifiers = ModifiersState::empty();
    }
}

#[cfg(test)]
mod tests {
    use bblit::Input;

    use super::*;

    #[test]
    fn a_rebound_key_reaches_only_its_new_player() {
        let mut devices =
            Devices::new(Keys::default().bind(KeyCode::KeyW, Action::Player(2, Button::A)));
        devices.press(KeyCode::KeyW);
        let mut expected = Input::default();
        expected.buttons[2].set(Button::A, true);
        assert_eq!(devices.held.input(), expected);
    }

    #[test]
    fn keyboard_mouse_and_gamepad_add_up() {
        let mut devices = Devices::new(Keys::default());
        devices.press(KeyCode::Space);
        devices.click(MouseButton::Left, true);
        devices.held.set_pad(0, Button::Left.into());
        assert_eq!(devices.held.input(), Input::from(Button::A | Button::Click | Button::Left));
        devices.release_all();
        assert_eq!(devices.held.input(), Input::from(Button::Left));
    }

    #[test]
    fn desktop_shortcuts_press_no_button() {
        let mut devices = Devices::new(Keys::default());
        devices.modifiers = ModifiersState::ALT;
        assert_eq!(devices.press(KeyCode::Enter), Some(Action::Fullscreen));
        assert_eq!(devices.press(KeyCode::Tab), None);
        assert_eq!(devices.held.input(), Input::default());
    }
}
