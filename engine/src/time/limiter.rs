//! Sleeping between frames.

use std::time::{Duration, Instant};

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
#[derive(Clone, Debug, Default)]
pub struct Limiter {
    woke: Option<Instant>,
}

impl Limiter {
    /// Sleeps until `period` after the last call returned, and says how long it has really been.
    pub fn wait(&mut self, period: Duration) -> Duration {
        let woke = self.woke.get_or_insert_with(Instant::now);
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
    fn the_limiter_sleeps_at_least_the_period() {
        let period = Duration::from_millis(2);
        assert!(Limiter::default().wait(period) >= period);
    }
}
