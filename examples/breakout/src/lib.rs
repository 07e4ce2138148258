//! Breakout, with no platform in it: a window and a microcontroller both run [`game`].
//!
//! Left and right (or the mouse) steer, Up or A serves, and Start pauses.

#![no_std]

mod ball;
mod ink;
mod lantern;
mod level;
mod menu;
mod paddle;
mod title;
mod wall;

use bblit::Controls;
use bblit::prelude::*;

bblit::include_assets!();

/// The space inside the gate, where the ball flies.
const COURT: Rect = Rect::new(16, 24, 288, 216);

/// What lasts from one scene to the next.
#[derive(Clone, Copy, Debug, Default)]
pub struct Progress {
    /// The level being played, from 1.
    pub level: usize,
    /// How many more balls can be lost.
    pub lives: u8,
    /// The points of this game.
    pub score: u32,
    /// The most points of any game.
    pub best: u32,
}

impl Progress {
    fn restart(&mut self) {
        *self = Self { level: 1, lives: 3, score: 0, best: self.best };
    }

    fn earn(&mut self, points: u32) {
        self.score += points;
        self.best = self.best.max(self.score);
    }
}

/// The game, at its title screen.
///
/// # Errors
/// The pack is damaged.
pub fn game() -> Result<Game<Progress>, Error> {
    let config = Config { title: "Breakout", ..Config::default() };
    let mut game = Game::with(assets::PACK, config, Progress::default())?;
    game.load(assets::BACKDROP)?;
    game.open(title::Title::new)?;
    Ok(game)
}

/// Up is among them because it has the same name on a keyboard as on a pad.
fn serve_pressed(controls: &Controls) -> bool {
    controls.was_pressed(Button::Up | Button::A | Button::Click)
}

fn firework(at: Vec2) -> Sprite {
    Sprite::new(assets::FIREWORK).centered().with_position(at).playing_once(assets::FIREWORK_BURST)
}

fn random_firework(rng: &Rng) -> Sprite {
    firework(vec2(rng.range(48.0..272.0), rng.range(52.0..130.0)))
}
