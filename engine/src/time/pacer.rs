//! From real time and changing input to ticks.

use core::time::Duration;

use super::{Clock, FpsCounter};
use crate::Input;
use crate::input::InputLatch;

/// Says which ticks are due, and with what input.
pub(crate) struct Pacer {
    clock: Clock,
    latch: InputLatch,
    due: u32,
    fps: FpsCounter,
    /// The next picture counts toward the frame rate. A screenshot of the same moment does not.
    has_new_frame: bool,
}

impl Pacer {
    pub fn new(tick_rate: u32, max_frame_skip: u32) -> Self {
        let (latch, due, fps, has_new_frame) = Default::default();
        Self { clock: Clock::new(tick_rate, max_frame_skip), latch, due, fps, has_new_frame }
    }

    pub fn note(&mut self, input: Input) {
        self.latch.note(input);
    }

    /// Lets time pass. Ticks that were due and have not been taken are forgotten.
    pub fn pass(&mut self, elapsed: Duration, input: Input) {
        self.note(input);
        self.fps.advance(elapsed);
        self.due = self.clock.advance(elapsed);
        self.has_new_frame = true;
    }

    pub fn next_due(&mut self) -> Option<Input> {
        self.due = self.due.checked_sub(1)?;
        Some(self.latch.take())
    }

    pub fn count_frame(&mut self) {
        if core::mem::take(&mut self.has_new_frame) {
            self.fps.count_frame();
        }
    }

    pub fn fps(&self) -> f32 {
        self.fps.fps()
    }

    pub fn fraction(&self) -> f32 {
        self.clock.fraction()
    }

    pub fn until_next_tick(&self) -> Duration {
        self.clock.until_next_tick()
    }
}
