//! Ringfall: a minute of raiders, and then a boss that fills the sky with a thousand bullets.
//!
//! The arrows fly, Z fires, X sets off a shockwave, and Enter pauses.

mod backdrop;
mod boss;
mod bullets;
mod enemy;
mod hud;
mod loading;
mod loot;
mod mission;
mod ship;
mod shockwave;
mod title;
mod waves;

use bblit::prelude::*;

bblit::include_assets!();

const SCREEN: Rect = Rect::new(0, 0, 320, 240);

/// Sprite priorities, from the back. Nothing may hide a bullet.
mod depth {
    pub const LOOT: i16 = 0;
    pub const ENEMY: i16 = 1;
    pub const LASER: i16 = 2;
    pub const BLAST: i16 = 3;
    pub const SHIP: i16 = 4;
    pub const BULLET: i16 = 5;
}

/// How a mission ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The boss was destroyed.
    Victory,
    /// The last ship was.
    Defeat,
}

/// What lasts from one mission to the next.
#[derive(Clone, Copy, Debug, Default)]
pub struct Record {
    /// The points of the present or the last mission.
    pub score: u32,
    /// The most points of any mission.
    pub best: u32,
    /// How the last mission ended.
    pub outcome: Option<Outcome>,
    /// The most enemy bullets that have been in flight at once.
    pub most_bullets: usize,
}

/// The game, at its load screen.
///
/// # Errors
/// The pack is damaged.
pub fn game() -> Result<Game<Record>, Error> {
    let config = Config { title: "Ringfall", ..Config::default() };
    let mut game = Game::with(assets::PACK, config, Record::default())?;
    game.open(loading::Loading::new)?;
    Ok(game)
}

/// Every sprite here is placed by its middle.
fn sprite(sheet: SheetId, at: Vec2, depth: i16) -> Sprite {
    Sprite::new(sheet).centered().with_position(at).with_priority(depth)
}
