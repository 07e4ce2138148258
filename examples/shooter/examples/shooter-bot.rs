//! Flies one mission, and prints its input as a recording.
//!
//! After a change to the rules, this makes `tests/victory.input` again.

use bblit::prelude::*;
use bblit::{Recorder, sprites::Sprites};

/// How long the bot holds each move, which is about as fast as a person reacts.
const TICKS_PER_MOVE: u64 = 8;
const TICKS_FORESEEN: u8 = 16;
/// The ship's speed while it fires.
const SPEED: f32 = 1.5;
/// A move is this risky when it runs into something.
const DOOMED: f32 = 400.0;

fn main() -> Result<(), Error> {
    let mut game = shooter::game()?;
    let mut recorder = Recorder::default();
    let mut ticks_since_outcome = 0;
    // The last few ticks let the title fade in.
    while ticks_since_outcome < 32 {
        let is_over = game.state().outcome.is_some();
        let buttons = match fly(game.sprites()) {
            Some(buttons) => buttons,
            None if game.ticks() == 8 * TICKS_PER_MOVE => Button::A.into(),
            None => Buttons::NONE,
        };
        for _ in 0..TICKS_PER_MOVE {
            recorder.push(buttons.into());
            game.tick(buttons.into())?;
            ticks_since_outcome += u32::from(is_over);
        }
    }
    eprintln!("{:?} after {} ticks", game.state(), game.ticks());
    print!("{}", recorder.text());
    Ok(())
}

/// Makes the safest move that keeps an enemy in its sights. `None` if there is no ship.
fn fly(sprites: &Sprites) -> Option<Buttons> {
    let all = |kinds| sprites.iter().map(|(_, it)| it).filter(move |it| it.kind & kinds != 0);
    let ship = all(kind::PLAYER).next()?.position;
    let prey = all(kind::ENEMY).map(|it| it.position).find(|at| at.x > ship.x + 40.0);
    let station = vec2(56.0, prey.map_or(120.0, |at| at.y));
    let threats: Vec<_> = all(kind::ENEMY | kind::ENEMY_BULLET)
        .filter(|threat| threat.position.distance(ship) < 90.0)
        .collect();

    let (buttons, cost) = moves()
        .map(|(buttons, heading)| {
            let velocity = heading.normalize_or_zero() * SPEED;
            let risk: f32 = threats.iter().map(|threat| risk(ship, velocity, threat)).sum();
            (buttons, risk + 0.1 * (ship + velocity * TICKS_PER_MOVE as f32).distance(station))
        })
        .min_by(|(_, a), (_, b)| a.total_cmp(b))?;
    Some(buttons | if cost < DOOMED { Button::A } else { Button::B })
}

/// The nine positions of the d-pad.
fn moves() -> impl Iterator<Item = (Buttons, Vec2)> {
    let axis = |less, more| [(None, 0.0), (Some(less), -1.0), (Some(more), 1.0)];
    axis(Button::Left, Button::Right).into_iter().flat_map(move |(across, x)| {
        axis(Button::Up, Button::Down)
            .map(|(along, y)| (across.into_iter().chain(along).collect(), vec2(x, y)))
    })
}

/// Grows as the ship would pass nearer to `threat`, and sooner.
fn risk(ship: Vec2, velocity: Vec2, threat: &Sprite) -> f32 {
    let berth = threat.local_hitbox().w as f32 * 0.7 + 5.0;
    let risk_at = |tick: u8| {
        let ship = ship + velocity * f32::from(tick).min(TICKS_PER_MOVE as f32);
        let gap = ship.distance(threat.position + threat.velocity * f32::from(tick));
        (berth - gap).max(0.0) * DOOMED / f32::from(tick)
    };
    (1..=TICKS_FORESEEN).map(risk_at).fold(0.0, f32::max)
}
