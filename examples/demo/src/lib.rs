//! A submarine on a reef, among a few hundred fish. Three pearls open the chest.
//!
//! The submarine steers itself until an arrow key is pressed.

#![no_std]

extern crate alloc;

mod fish;
mod reef;
mod submarine;
mod treasure;
mod wildlife;

use bblit::prelude::*;

bblit::include_assets!();

/// What the submarine has found.
#[derive(Clone, Copy, Debug, Default)]
pub struct Haul {
    /// Pearls collected.
    pub pearls: u32,
    /// Times that the chest has opened.
    pub chests: u32,
}

/// Sprite priorities, from the back.
mod depth {
    pub const FAR: i16 = 0;
    pub const SEABED: i16 = 1;
    pub const FISH: i16 = 2;
    pub const TREASURE: i16 = 3;
    pub const SUBMARINE: i16 = 4;
    pub const NEAR: i16 = 5;
}

/// The demo, ready for a backend to run.
///
/// # Errors
/// The pack is damaged.
pub fn game() -> Result<Game<Haul>, Error> {
    let config = Config { title: "bblit demo", ..Config::default() };
    let mut game = Game::with(assets::PACK, config, Haul::default())?;
    game.open(reef::Reef::new)?;
    Ok(game)
}
