//! Bramble Run: take a fox home, with as many berries as it can find.
//!
//! Left and right run, A jumps, down drops through planks, and Start pauses. Open
//! `assets/meadow.tmx` in Tiled to change the level.

#![no_std]

mod critters;
mod effects;
mod fox;
mod level;
mod screens;

use core::fmt;

use bblit::prelude::*;

bblit::include_assets!();

const GRAVITY: f32 = 0.28;

/// How a run through the level is going.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    /// The berries that the fox has picked.
    pub berries: usize,
    /// The berries in the level, counting those in crates.
    pub all_berries: usize,
    /// How often it has been sent back to a flag.
    pub tumbles: u32,
    /// How long it has been on its way.
    pub ticks: u32,
    /// Whether it has arrived.
    pub is_home: bool,
}

impl Score {
    fn time(&self) -> impl fmt::Display {
        let seconds = self.ticks / 60;
        fmt::from_fn(move |f| write!(f, "{}:{:02}", seconds / 60, seconds % 60))
    }
}

/// The game, at its title screen.
///
/// # Errors
/// The pack is damaged.
pub fn game() -> Result<Game<Score>, Error> {
    let config = Config { title: "Bramble Run", ..Config::default() };
    let mut game = Game::with(assets::PACK, config, Score::default())?;
    game.open(level::Level::new)?;
    Ok(game)
}
