//! Measuring the frame rate.

use core::time::Duration;

/// Frames a second, measured afresh about once a second.
#[derive(Clone, Debug, Default)]
pub struct FpsCounter {
    frames: u32,
    elapsed: Duration,
    fps: f32,
}

impl FpsCounter {
    /// Counts one shown frame.
    pub fn count_frame(&mut self) {
        self.frames = self.frames.saturating_add(1);
    }

    /// Lets time pass.
    pub fn advance(&mut self, elapsed: Duration) {
        self.elapsed = self.elapsed.saturating_add(elapsed);
        if self.elapsed >= Duration::from_secs(1) {
            *self =
                Self { fps: self.frames as f32 / self.elapsed.as_secs_f32(), ..Self::default() };
        }
    }

    /// The latest measurement, which is 0 in the first second.
    pub fn fps(&self) -> f32 {
        self.fps
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fps_is_frames_over_time() {
        let mut counter = FpsCounter::default();
        for _ in 0..50 {
            counter.count_frame();
            counter.advance(Duration::from_millis(25));
        }
        assert_eq!(counter.fps(), 40.0);
    }
}
