//! Merges changed patches into the address windows that are cheapest to send.
//!
//! Merging is greedy, in two rounds: a band's patches among themselves, then the resulting windows
//! with those that the band above left open.
//!
//! A region never costs more than it would as one window. A band goes whole unless its windows save
//! at least the price of a window, and a whole band continues the window of a whole band above it.
//! So each window that whole bands open, after the first, was paid for by the band before.

use arrayvec::ArrayVec;

use crate::Board;
use crate::area::{Area, Areas, MAX_AREAS, Merging};

/// How far apart two windows may be and still merge.
const REACH: usize = 16;
/// A window that ends within this many rows of its band's end may grow into the next band.
const OPEN_ROWS: u16 = 3;
/// A window this large is sent at once, to keep the bus busy; one more would add 2%.
const LARGE_BYTES: usize = 4096;

#[derive(Debug, Default)]
pub(crate) struct Planner {
    pub board: Board,
    /// The band being scanned, without any padding.
    band: Area,
    /// Its windows.
    fresh: Areas,
    /// Windows of finished bands that have not been sent.
    pending: ArrayVec<Area, { 2 * MAX_AREAS }>,
    /// Pending windows that end above this row will not grow.
    horizon: u16,
}

impl Planner {
    pub fn new(board: Board) -> Self {
        Self { board, ..Self::default() }
    }

    pub fn start_band(&mut self, band: Area) {
        self.band = band;
    }

    /// Notes a changed patch of the band, which may run on into its padding.
    #[inline(never)]
    pub fn add(&mut self, mut patch: Area) {
        if self.board.needs_whole_words {
            (patch.left, patch.right) = (patch.left & !1, patch.right.next_multiple_of(2));
        }
        patch.right = patch.right.min(self.band.right);
        patch.bottom = patch.bottom.min(self.band.bottom);
        if !patch.is_empty() {
            // Taking only clear gains leaves the second round better choices: 3% on sprites.
            Merging { waste: self.window_bytes() / 4, reach: REACH }
                .add_once(&mut self.fresh, patch);
        }
    }

    /// Ends the band. With `keep_open`, windows near its bottom wait for the band below, so the
    /// caller must still have their pixels then.
    pub fn end_band(&mut self, keep_open: bool) {
        let price = self.window_bytes();
        let cost: usize = self.fresh.iter().map(|window| price + window.bytes()).sum();
        if cost > 0 && cost + price > self.band.bytes() {
            return self.send_whole();
        }
        for window in self.fresh.drain(..) {
            Merging { waste: price / 2, reach: REACH }.add(&mut self.pending, window);
        }
        self.horizon =
            if keep_open { self.band.bottom.saturating_sub(OPEN_ROWS) } else { u16::MAX };
    }

    /// Ends the band by sending all of it.
    pub fn send_whole(&mut self) {
        self.fresh.clear();
        self.pending.push(self.band);
        self.horizon = u16::MAX;
    }

    /// Takes a window that is ready to send. Call it until `None` before the next band.
    ///
    /// The next band is drawn during the last transfer but one, and scanned during the last. So the
    /// two largest windows are kept for those, and a whole band goes last, for the next to continue.
    pub fn pop(&mut self) -> Option<Area> {
        let is_crowded = self.pending.len() > MAX_AREAS;
        let (mut ready, mut least) = (None, usize::MAX);
        for (index, window) in self.pending.iter().enumerate() {
            let bytes = window.bytes();
            if bytes < least && (window.bottom < self.horizon || bytes >= LARGE_BYTES || is_crowded)
            {
                (ready, least) = (Some(index), bytes);
            }
        }
        let mut index = ready?;
        if self.pending.len() == 2
            && let other = self.pending[1 - index]
            && other.bottom < self.horizon
            && other != self.band
        {
            index = 1 - index;
        }
        Some(self.pending.swap_remove(index))
    }

    /// Forgets a frame that was cut short.
    pub fn clear(&mut self) {
        self.fresh.clear();
        self.pending.clear();
    }

    pub fn window_bytes(&self) -> usize {
        self.board.window_bytes.into()
    }
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use super::*;

    /// Plans one band of a 320-pixel screen, and returns the windows that are ready.
    fn plan(planner: &mut Planner, top: usize, patches: &[Area], keep_open: bool) -> Vec<Area> {
        planner.start_band(Area::new(0..320, top..top + 16));
        patches.iter().for_each(|&patch| planner.add(patch));
        planner.end_band(keep_open);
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
