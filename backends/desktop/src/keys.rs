//! What each key does.

use bblit::{Button, PLAYERS};
use winit::keyboard::KeyCode;

/// What a key can be bound to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Holds a button of player 0 to 3. A plain [`Button`] converts to that of player 0.
    Player(usize, Button),
    /// Enters or leaves fullscreen.
    Fullscreen,
    /// Grows the window to the next whole-number scale.
    Larger,
    /// Shrinks the window to the previous whole-number scale.
    Smaller,
    /// Turns scanlines on or off.
    Scanlines,
    /// Shows or hides frame times, hitboxes, palette use and the LCD cost.
    Overlay,
    /// Saves the frame as a PNG in the working folder.
    Screenshot,
    /// Starts or stops recording a GIF in the working folder.
    Gif,
}

impl From<Button> for Action {
    fn from(button: Button) -> Self {
        Self::Player(0, button)
    }
}

/// Key bindings, by physical position: [`KeyCode::KeyW`] is the key above S on QWERTY and AZERTY alike.
///
/// ```
/// use bblit::Button;
/// use bblit_desktop::{Action, KeyCode, Keys};
///
/// let keys = Keys::default()
///     .bind(KeyCode::KeyW, Action::Player(1, Button::Up))
///     .bind(KeyCode::ControlLeft, Button::A)
///     .unbind(KeyCode::F3);
/// assert_eq!(keys.action(KeyCode::ControlLeft), Some(Button::A.into()));
/// assert_eq!(keys.action(KeyCode::F3), None);
/// ```
#[derive(Clone, Debug)]
pub struct Keys(Vec<(KeyCode, Action)>);

impl Keys {
    /// No bindings at all.
    pub fn none() -> Self {
        Self(Vec::new())
    }

    /// Gives `key` an action in place of any that it had. Several keys may share an action.
    ///
    /// # Panics
    /// If the action names a player above 3.
    #[must_use]
    #[track_caller]
    pub fn bind(self, key: KeyCode, action: impl Into<Action>) -> Self {
        let action = action.into();
        assert!(!matches!(action, Action::Player(PLAYERS.., _)), "players are numbered 0 to 3");
        let mut keys = self.unbind(key);
        keys.0.push((key, action));
        keys
    }

    /// Makes `key` do nothing.
    #[must_use]
    pub fn unbind(mut self, key: KeyCode) -> Self {
        self.0.retain(|&(bound, _)| bound != key);
        self
    }

    /// What `key` does.
    pub fn action(&self, key: KeyCode) -> Option<Action> {
        self.0.iter().find(|&&(bound, _)| bound == key).map(|&(_, action)| action)
    }
}

impl Default for Keys {
    fn default() -> Self {
        use KeyCode::*;
        Self(vec![
            (ArrowUp, Button::Up.into()),
            (ArrowDown, Button::Down.into()),
            (ArrowLeft, Button::Left.into()),
            (ArrowRight, Button::Right.into()),
            (KeyW, Button::Up.into()),
            (KeyS, Button::Down.into()),
            (KeyA, Button::Left.into()),
            (KeyD, Button::Right.into()),
            (KeyZ, Button::A.into()),
            (Space, Button::A.into()),
            (KeyX, Button::B.into()),
            (KeyC, Button::X.into()),
            (KeyV, Button::Y.into()),
            (KeyQ, Button::L.into()),
            (KeyE, Button::R.into()),
            (Enter, Button::Start.into()),
            (NumpadEnter, Button::Start.into()),
            (Tab, Button::Select.into()),
            (ShiftRight, Button::Select.into()),
            (Escape, Button::Menu.into()),
            (Equal, Action::Larger),
            (Minus, Action::Smaller),
            (F2, Action::Scanlines),
            (F3, Action::Overlay),
            (F9, Action::Gif),
            (F11, Action::Fullscreen),
            (F12, Action::Screenshot),
        ])
    }
}
