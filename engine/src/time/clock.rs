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

/// Sleeps between the frames of a loop of your own, and measures them.
///
/// ```no_run
/// # fn play(mut game: bblit::Game) -> Result<(), bblit::Error> {
/// let mut limiter = bblit::Limiter::default();
/// while game.is_running() {
///     let elapsed = limiter.wait(game.until_next_tick());
///     game.advance(elapsed, bblit::Input::NONE)?;
///     // Draw `game.frame()` here.
/// }
/// # Ok(()) }
/// ```
#[cfg(feature = "std")]
#[derive(Clone, Debug, Default)]
pub struct Limiter {
    woke: Option<std::time::Instant>,
}

#[cfg(feature = "std")]
impl Limiter {
    /// Sleeps until `period` after the last call returned, and says how long it has really been.
    pub fn wait(&mut self, period: Duration) -> Duration {
        let woke = self.woke.get_or_insert_with(std::time::Instant::now);
        std::thread::sleep(period.saturating_sub(woke.elapsed()));
        let elapsed = woke.elapsed();
        *woke += elapsed;
        elapsed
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

    #[test]
    fn fps_is_frames_over_time() {
        let mut counter = FpsCounter::default();
        for _ in 0..50 {
            counter.count_frame();
            counter.advance(Duration::from_millis(25));
        }
        assert_eq!(counter.fps(), 40.0);
    }

    #[cfg(feature = "std")]
    #[test]
    fn the_limiter_sleeps_at_least_the_period() {
        let period = Duration::from_millis(2);
        assert!(Limiter::default().wait(period) >= period);
    }
}
