//! A game's settings.

use bblit_bitmap::Size;

use crate::Error;

const MAX_SIDE: i32 = 8192;
const MAX_TICK_RATE: u32 = 1000;

/// What is fixed for the life of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Config {
    /// The game's name, for a window's title. If it is empty, the backend chooses.
    pub title: &'static str,
    /// The screen in pixels: 320x240 by default, and at most 8192 on a side.
    pub size: Size,
    /// Ticks a second: 60 by default, and at most 1000.
    pub tick_rate: u32,
    /// How many frames in a row may go undrawn to keep up: 4 by default. Past that the game slows.
    pub max_frame_skip: u32,
    /// Whether sprites and cameras are drawn between their last two ticks' places. Off by default.
    ///
    /// It smooths a game that ticks more slowly than the display, and shows it up to a tick late.
    pub interpolate: bool,
    /// Where `cx.rng` and particles start, unless a recording or `fresh_seed` says otherwise.
    pub seed: u64,
    /// Whether each run that a player starts gets a new seed, which a recording of it keeps.
    ///
    /// It is off by default. When it is on, the first scene is made on the first tick, by which time
    /// the seed is known. Headless runs still use `seed`.
    pub fresh_seed: bool,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            title: "",
            size: Size::new(320, 240),
            tick_rate: 60,
            max_frame_skip: 4,
            interpolate: false,
            seed: 0,
            fresh_seed: false,
        }
    }
}

impl Config {
    /// Whether the first scene depends on the host's [`Start`](crate::host::Start).
    pub(crate) fn waits_for_start(&self) -> bool {
        self.fresh_seed
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        if ![self.size.w, self.size.h].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
            return Err(Error::Config("`size` must be from 1 to 8192 on each side"));
        }
        if !(1..=MAX_TICK_RATE).contains(&self.tick_rate) {
            return Err(Error::Config("`tick_rate` must be from 1 to 1000"));
        }
        Ok(())
    }
}
