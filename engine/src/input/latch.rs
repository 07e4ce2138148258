//! From input that changes at any moment to one [`Input`] a tick.

use super::{Button, Input, PLAYERS};

/// A chattering switch must not leave the game working through old presses for long.
const MAX_WAITING_CHANGES: u8 = 16;

/// Deals out changes of input, one for each button on each tick, so that no press is lost.
///
/// A tap shorter than a tick becomes one tick down and one up. Ticks therefore need levels alone,
/// and a recording of them replays exactly.
#[derive(Clone, Debug, Default)]
pub(crate) struct InputLatch {
    latest: Input,
    waiting_changes: [[u8; Button::ALL.len()]; PLAYERS],
}

impl InputLatch {
    /// Notes what is held now. Call it as often as that changes.
    pub fn note(&mut self, input: Input) {
        self.latest.pointer = input.pointer;
        if input == self.latest {
            return;
        }
        for (player, waiting) in self.waiting_changes.iter_mut().enumerate() {
            let (before, now) = (self.latest.buttons[player], input.buttons[player]);
            for button in (before.without(now) | now.without(before)).iter() {
                let changes = &mut waiting[button as usize];
                // Dropping a press together with its release keeps the final level right.
                *changes = if *changes < MAX_WAITING_CHANGES { *changes + 1 } else { *changes - 1 };
            }
        }
        self.latest = input;
    }

    /// The input for the next tick.
    pub fn take(&mut self) -> Input {
        let mut input = self.latest;
        if self.waiting_changes.as_flattened().iter().all(|&changes| changes == 0) {
            return input;
        }
        for (held, waiting) in input.buttons.iter_mut().zip(&mut self.waiting_changes) {
            for (button, changes) in Button::ALL.into_iter().zip(waiting) {
                *changes = changes.saturating_sub(1);
                if *changes % 2 == 1 {
                    held.set(button, !held.has(button));
                }
            }
        }
        input
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tap(latch: &mut InputLatch) {
        latch.note(Button::A.into());
        latch.note(Input::NONE);
    }

    fn levels<const N: usize>(latch: &mut InputLatch) -> [u8; N] {
        core::array::from_fn(|_| latch.take().buttons[0].has(Button::A).into())
    }

    #[test]
    fn two_taps_inside_one_tick_are_two_presses() {
        let mut latch = InputLatch::default();
        tap(&mut latch);
        tap(&mut latch);
        assert_eq!(levels(&mut latch), [1, 0, 1, 0, 0]);
    }

    #[test]
    fn chatter_is_cut_short_and_ends_at_the_true_level() {
        let mut latch = InputLatch::default();
        (0..1000).for_each(|_| tap(&mut latch));
        latch.note(Button::A.into());
        assert_eq!(levels::<20>(&mut latch)[13..], [0, 1, 1, 1, 1, 1, 1]);
    }
}
