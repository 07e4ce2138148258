//! Merges changed patches into the address windows that are cheapest to send.
//!
//! Merging is greedy, in two rounds: a band's patches among themselves, then the resulting windows
//! with those that the bands above left open.
//!
//! A frame never costs more than a whole one. A band goes whole unless its windows save at least
//! the price of a window, and a whole band continues the window of a whole band above it. So each
//! window that whole bands open, after the first, was paid for by the band before.

use arrayvec::ArrayVec;

use crate::WINDOW_BYTES;
use crate::area::Area;

/// The most windows in one band, and the most left open below it.
const MAX_WINDOWS: usize = 40;
/// Windows further apart than this seldom merge, so they are not worth pricing.
const REACH: u16 = 16;
/// The first round takes only clear gains, which leaves the second better choices: 3% on sprites.
const FIRST_ROUND_MARGIN: i32 = WINDOW_BYTES as i32 / 2;
/// A window this large is sent at once, to keep the bus busy; one more would add 2%.
const LARGE_BYTES: u32 = 4096;

#[derive(Debug, Default)]
pub(crate) struct Planner {
    /// The windows of the band being scanned.
    fresh: ArrayVec<Area, MAX_WINDOWS>,
    /// Windows of finished bands that have not been sent, oldest first.
    pending: ArrayVec<Area, { 2 * MAX_WINDOWS }>,
    /// Pending windows that end above this row will not grow.
    horizon: u16,
}

impl Planner {
    /// Notes a changed patch of the band being scanned.
    pub fn add(&mut self, patch: Area) {
        merge_into(&mut self.fresh, patch, FIRST_ROUND_MARGIN);
    }

    /// Ends the band that covers `band`. With `keep_open`, windows near its bottom wait for the
    /// next band, so the caller must still have their pixels then.
    pub fn end_band(&mut self, band: Area, keep_open: bool) {
        let cost: u32 = self.fresh.iter().map(|window| window.cost()).sum();
        // An idle band of four columns or more is too small to pay only when it is the last.
        let is_idle = cost == 0 && band.width() >= 4;
        if !is_idle && cost + WINDOW_BYTES > band.bytes() {
            return self.send_whole(band);
        }
        for window in self.fresh.drain(..) {
            merge_into(&mut self.pending, window, 0);
        }
        self.horizon = if keep_open { band.bottom.saturating_sub(3) } else { u16::MAX };
    }

    /// Ends a band by sending all of it, after everything else.
    pub fn send_whole(&mut self, band: Area) {
        self.fresh.clear();
        self.pending.push(band);
        self.horizon = u16::MAX;
    }

    /// Takes a window that is ready to send. Call it until `None` before the next band.
    pub fn pop(&mut self) -> Option<Area> {
        let is_crowded = self.pending.len() > MAX_WINDOWS;
        let ready = self.pending.iter().position(|window| {
            window.bottom < self.horizon || window.bytes() >= LARGE_BYTES || is_crowded
        })?;
        Some(self.pending.remove(ready))
    }

    /// Forgets a frame that was cut short.
    pub fn clear(&mut self) {
        self.fresh.clear();
        self.pending.clear();
    }
}

/// Adds `window`, joining it with others while that saves `margin` bytes or the list is full.
fn merge_into<const N: usize>(windows: &mut ArrayVec<Area, N>, mut window: Area, margin: i32) {
    loop {
        let (reach, mut best_saving) =
            if windows.is_full() { (u16::MAX / 2, i32::MIN) } else { (REACH, margin - 1) };
        let (left, right) = (window.left.saturating_sub(reach), window.right + reach);
        let mut best = None;
        for (index, &other) in windows.iter().enumerate() {
            if other.right < left || other.left > right {
                continue;
            }
            let saving = (window.cost() + other.cost()) as i32 - window.union(other).cost() as i32;
            if saving > best_saving {
                (best, best_saving) = (Some(index), saving);
            }
        }
        match best {
            Some(index) => window = window.union(windows.swap_remove(index)),
            None => return windows.push(window),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use super::*;

    /// Plans one band of a 320-pixel screen, and returns the windows that are ready.
    fn plan(planner: &mut Planner, top: usize, patches: &[Area], keep_open: bool) -> Vec<Area> {
        patches.iter().for_each(|&patch| planner.add(patch));
        planner.end_band(Area::new(0..320, top..top + 16), keep_open);
        core::iter::from_fn(|| planner.pop()).collect()
    }

    #[test]
    fn neighbours_share_a_window_and_strangers_do_not() {
        let patches = [Area::new(0..8, 0..4), Area::new(10..14, 0..4), Area::new(90..94, 0..4)];
        let windows = plan(&mut Planner::default(), 0, &patches, false);
        assert_eq!(windows, [Area::new(0..14, 0..4), Area::new(90..94, 0..4)]);
    }

    #[test]
    fn an_open_window_grows_into_the_next_band() {
        let planner = &mut Planner::default();
        assert_eq!(plan(planner, 0, &[Area::new(5..15, 12..16)], true), []);
        let windows = plan(planner, 16, &[Area::new(6..16, 16..20)], true);
        assert_eq!(windows, [Area::new(5..16, 12..20)]);
    }

    #[test]
    fn a_band_goes_whole_when_its_windows_save_too_little() {
        let halves = [Area::new(0..158, 0..16), Area::new(162..320, 0..16)];
        assert_eq!(plan(&mut Planner::default(), 0, &halves, true), [Area::new(0..320, 0..16)]);
    }
}
