//! From elapsed time to fixed ticks.

use core::time::Duration;

const NANOS_PER_SECOND: u64 = 1_000_000_000;

/// The fixed step: it says how many ticks are due, and never drifts.
#[derive(Clone, Debug)]
pub struct Clock {
    tick_rate: u64,
    max_ticks: u32,
    /// In billionths of a tick, so that a rate such as 60 leaves no remainder to lose.
    phase: u64,
}

impl Clock {
    /// A clock of `tick_rate` ticks a second that skips at most `max_frame_skip` frames in a row.
    pub fn new(tick_rate: u32, max_frame_skip: u32) -> Self {
        let max_ticks = max_frame_skip.saturating_add(1);
        Self { tick_rate: tick_rate.max(1).into(), max_ticks, phase: 0 }
    }

    /// Lets time pass, and returns how many ticks to run.
    ///
    /// Ticks beyond the cap are forgotten, so a game does not race after a stall.
    pub fn advance(&mut self, elapsed: Duration) -> u32 {
        let nanos = u64::try_from(elapsed.as_nanos()).unwrap_or(u64::MAX);
        let owed = nanos.saturating_mul(self.tick_rate).saturating_add(self.phase);
        self.phase = owed % NANOS_PER_SECOND;
        (owed / NANOS_PER_SECOND).min(self.max_ticks.into()) as u32
    }

    /// How much of the time to the next tick has passed, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        self.phase as u32 as f32 / NANOS_PER_SECOND as f32
    }

    /// How long a loop can sleep.
    pub fn until_next_tick(&self) -> Duration {
        Duration::from_nanos((NANOS_PER_SECOND - self.phase).div_ceil(self.tick_rate))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn uneven_frames_do_not_drift() {
        let mut rng = fastrand::Rng::with_seed(2);
        let mut clock = Clock::new(60, 4);
        let (mut left, mut ticks) = (Duration::from_secs(600), 0);
        while !left.is_zero() {
            let frame = Duration::from_nanos(rng.u64(..50_000_000)).min(left);
            ticks += clock.advance(frame);
            left -= frame;
        }
        assert_eq!((ticks, clock.fraction()), (36_000, 0.0));
    }

    #[test]
    fn a_stall_is_forgotten() {
        for stall in [Duration::from_secs(10), Duration::MAX] {
            let mut clock = Clock::new(60, 2);
            assert_eq!(clock.advance(stall), 3);
            assert_eq!(clock.advance(Duration::ZERO), 0);
        }
    }

    #[test]
    fn sleeping_as_long_as_it_says_gives_one_tick() {
        let mut clock = Clock::new(60, 4);
        assert!((0..1000).all(|_| clock.advance(clock.until_next_tick()) == 1));
    }
}
