//! What can be wrong with a recording.

use alloc::string::String;
use core::fmt;

use crate::{Button, PLAYERS};

/// A mistake in a recording.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {mistake}")]
pub struct RecordingError {
    pub(super) line: usize,
    pub(super) mistake: Mistake,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Mistake {
    #[error("this is not an input recording; one starts with the line `bblit-input 2`")]
    Header,
    #[error("the recording is in format {0:?}, and this bblit reads formats 1 and 2")]
    Version(String),
    #[error("{0:?} is no number of ticks; start the line with a whole number, as in `30 right`")]
    Ticks(String),
    #[error("{0:?} is no button; use {ButtonNames}with spaces between them")]
    Button(String),
    #[error("{0:?} names no player; write `p1.` to `p{PLAYERS}.` before a button, as in `p2.left`")]
    Player(String),
    #[error("{0:?} is no pointer position; give one a line, with no spaces, as in `@160,120`")]
    Pointer(String),
    #[error("this is no seed; give one whole number, once, as in `seed 7`")]
    Seed,
    #[error("{0:?} is no part of a save; give pairs of hexadecimal digits, as in `save 01ff`")]
    Save(String),
    #[error("`{0}` is out of place; it goes after the line `bblit-input 2`, and before any ticks")]
    Misplaced(String),
}

struct ButtonNames;

impl fmt::Display for ButtonNames {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Button::ALL.iter().try_for_each(|button| write!(f, "{}, ", button.name()))
    }
}
