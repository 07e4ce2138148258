//! Counting ticks down.

/// A countdown in ticks, kept by whoever [`tick`](Self::tick)s it. The default one is stopped.
///
/// To run a closure later, [`Cx::after`](crate::Cx::after) and [`Cx::every`](crate::Cx::every)
/// are shorter.
///
/// ```
/// let mut reload = bblit::Timer::looping(3);
/// let fired: Vec<bool> = (0..6).map(|_| reload.tick()).collect();
/// assert_eq!(fired, [false, false, true, false, false, true]);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Timer {
    wait: u32,
    left: u32,
    looping: bool,
    paused: bool,
}

impl Timer {
    /// A running timer that fires once, after `ticks`. A wait of 0 counts as 1.
    pub const fn once(ticks: u32) -> Self {
        let wait = if ticks == 0 { 1 } else { ticks };
        Self { wait, left: wait, looping: false, paused: false }
    }

    /// A running timer that fires every `ticks`.
    pub const fn looping(ticks: u32) -> Self {
        Self { looping: true, ..Self::once(ticks) }
    }

    /// Counts one tick, and says whether the timer fired on it.
    pub fn tick(&mut self) -> bool {
        if !self.is_running() {
            return false;
        }
        self.left -= 1;
        let fired = self.left == 0;
        if fired && self.looping {
            self.start();
        }
        fired
    }

    /// Starts again from the whole wait.
    pub fn start(&mut self) {
        self.start_for(self.wait);
    }

    /// Starts again with a new wait.
    pub fn start_for(&mut self, ticks: u32) {
        *self = Self { looping: self.looping, ..Self::once(ticks) };
    }

    /// Stops without firing.
    pub fn stop(&mut self) {
        self.left = 0;
    }

    /// Holds the count where it is.
    pub fn pause(&mut self) {
        self.paused = true;
    }

    /// Goes on from where [`pause`](Self::pause) held it.
    pub fn unpause(&mut self) {
        self.paused = false;
    }

    /// Whether it is counting: neither stopped, paused nor run out.
    pub fn is_running(&self) -> bool {
        self.left > 0 && !self.paused
    }

    /// The ticks from its start until it fires.
    pub fn wait(&self) -> u32 {
        self.wait
    }

    /// The ticks until it fires, or 0 if it has stopped.
    pub fn left(&self) -> u32 {
        self.left
    }

    /// From 0 at its start to 1 when it has stopped.
    pub fn progress(&self) -> f32 {
        1.0 - self.left as f32 / self.wait.max(1) as f32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_fires_once_and_can_start_again() {
        let mut timer = Timer::once(2);
        assert_eq!([(); 4].map(|()| timer.tick()), [false, true, false, false]);
        timer.start();
        assert_eq!([(); 2].map(|()| timer.tick()), [false, true]);
    }

    #[test]
    fn pausing_holds_the_count_and_stopping_drops_it() {
        let mut timer = Timer::looping(4);
        timer.tick();
        timer.pause();
        timer.tick();
        assert_eq!((timer.left(), timer.progress(), timer.is_running()), (3, 0.25, false));
        timer.unpause();
        assert_eq!([(); 3].map(|()| timer.tick()), [false, false, true]);
        timer.stop();
        assert!((0..9).all(|_| !timer.tick()));
    }
}
