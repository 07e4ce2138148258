//! Buttons and sets of them.

use core::fmt;
use core::ops::{BitOr, BitOrAssign};

/// A button of a pad or of the pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Button {
    /// The d-pad's top.
    #[doc(alias = "JOYUP")]
    Up,
    /// The d-pad's bottom.
    #[doc(alias = "JOYDOWN")]
    Down,
    /// The d-pad's left.
    #[doc(alias = "JOYLEFT")]
    Left,
    /// The d-pad's right.
    #[doc(alias = "JOYRIGHT")]
    Right,
    /// The first face button.
    #[doc(alias = "BUTTONA")]
    A,
    /// The second face button.
    #[doc(alias = "BUTTONB")]
    B,
    /// The third face button.
    X,
    /// The fourth face button.
    Y,
    /// The left shoulder button.
    L,
    /// The right shoulder button.
    R,
    /// Start.
    #[doc(alias = "BUTTON_START")]
    Start,
    /// Select.
    #[doc(alias = "BUTTON_SELECT")]
    Select,
    /// Menu.
    #[doc(alias = "BUTTON_MENU")]
    Menu,
    /// The pointer's main button, or a touch.
    Click,
    /// The pointer's second button.
    RightClick,
}

impl Button {
    /// Every button.
    pub const ALL: [Self; 15] = {
        use Button::*;
        [Up, Down, Left, Right, A, B, X, Y, L, R, Start, Select, Menu, Click, RightClick]
    };

    /// The button's name in a [`Recording`](crate::Recording).
    pub const fn name(self) -> &'static str {
        match self {
            Self::Up => "up",
            Self::Down => "down",
            Self::Left => "left",
            Self::Right => "right",
            Self::A => "a",
            Self::B => "b",
            Self::X => "x",
            Self::Y => "y",
            Self::L => "l",
            Self::R => "r",
            Self::Start => "start",
            Self::Select => "select",
            Self::Menu => "menu",
            Self::Click => "click",
            Self::RightClick => "right-click",
        }
    }

    /// The button with this [`name`](Self::name), in any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|button| button.name().eq_ignore_ascii_case(name))
    }
}

/// A set of buttons, written `Button::A | Button::Start`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Buttons(u16);

impl Buttons {
    /// The empty set.
    pub const NONE: Self = Self(0);
    /// Every button, for "press any key".
    #[doc(alias = "BUTTON_JOY_ANY")]
    pub const ANY: Self = Self((1 << Button::ALL.len()) - 1);

    /// Whether the set has any of `buttons`.
    pub fn has(self, buttons: impl Into<Self>) -> bool {
        self.0 & buttons.into().0 != 0
    }

    /// This set less `buttons`.
    #[must_use]
    pub fn without(self, buttons: impl Into<Self>) -> Self {
        Self(self.0 & !buttons.into().0)
    }

    /// Adds `buttons` if `held`, and removes them if not.
    pub fn set(&mut self, buttons: impl Into<Self>, held: bool) {
        *self = if held { *self | buttons } else { self.without(buttons) };
    }

    /// The buttons in the set, in the order of [`Button::ALL`].
    pub fn iter(self) -> impl Iterator<Item = Button> {
        Button::ALL.into_iter().filter(move |&button| self.has(button))
    }
}

impl From<Button> for Buttons {
    fn from(button: Button) -> Self {
        Self(1 << button as u16)
    }
}

impl FromIterator<Button> for Buttons {
    fn from_iter<I: IntoIterator<Item = Button>>(buttons: I) -> Self {
        buttons.into_iter().fold(Self::NONE, Self::bitor)
    }
}

impl<B: Into<Buttons>> BitOr<B> for Buttons {
    type Output = Self;

    fn bitor(self, other: B) -> Self {
        Self(self.0 | other.into().0)
    }
}

impl<B: Into<Buttons>> BitOr<B> for Button {
    type Output = Buttons;

    fn bitor(self, other: B) -> Buttons {
        Buttons::from(self) | other
    }
}

impl<B: Into<Buttons>> BitOrAssign<B> for Buttons {
    fn bitor_assign(&mut self, other: B) {
        *self = *self | other;
    }
}

impl fmt::Debug for Buttons {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_button_has_a_name_and_a_bit_of_its_own() {
        for button in Button::ALL {
            assert_eq!(Button::from_name(button.name()), Some(button));
            assert!(Buttons::from(button).iter().eq([button]));
        }
        assert_eq!(Buttons::from_iter(Button::ALL), Buttons::ANY);
    }
}
