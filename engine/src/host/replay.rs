//! Playing a recording in place of the player.

use alloc::collections::VecDeque;

use super::recording::Recording;
use crate::Input;

/// The input that is left of a [`Recording`]. It borrows nothing, so a host can drop the text.
#[derive(Clone, Debug, Default)]
pub struct Replay {
    /// Each input, and how many more ticks it lasts. None lasts 0.
    stretches: VecDeque<(Input, u32)>,
}

impl Replay {
    /// A replay from the first tick.
    pub fn new(recording: &Recording) -> Self {
        Self { stretches: recording.stretches().filter(|&(_, ticks)| ticks > 0).collect() }
    }

    /// The next tick's input: the recorded one, or `live` once the recording has ended.
    pub fn input_or(&mut self, live: Input) -> Input {
        let Some((input, ticks)) = self.stretches.pop_front() else { return live };
        if ticks > 1 {
            self.stretches.push_front((input, ticks - 1));
        }
        input
    }
}
