//! Plays up to a given level, by default the second, and prints its input as a recording.
//!
//! After a change to the rules, this makes `tests/clear.input` again.

use bblit::prelude::*;
use bblit::{Recorder, sprites::Sprites};
use breakout::assets;

/// Where the ball's middle turns round at the gate's posts.
const LEFT: f32 = 19.0;
const RIGHT: f32 = 301.0;
/// How near the paddle must be to its mark before the bot lets go.
const SLACK: f32 = 8.0;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let goal = std::env::args().nth(1).map_or(Ok(2), |level| level.parse())?;
    let mut game = breakout::game()?;
    let mut recorder = Recorder::default();
    let mut ticks_at_goal = 0;
    // The last few ticks let the new level fade in.
    while ticks_at_goal < 30 {
        let state = *game.state();
        if state.level > 0 && state.lives == 0 {
            return Err(format!("the bot lost at tick {}: {state:?}", game.ticks()).into());
        }
        let is_there = state.level == goal;
        ticks_at_goal += u32::from(is_there);
        let buttons = match steer(game.sprites()) {
            Some(buttons) => buttons,
            None if game.ticks() % 40 == 39 && !is_there => Button::Up.into(),
            None => Buttons::NONE,
        };
        recorder.push(buttons.into());
        game.tick(buttons.into())?;
    }
    eprintln!("{:?} after {} ticks", game.state(), game.ticks());
    print!("{}", recorder.text());
    Ok(())
}

/// Goes for the next ball to land, or else for a lantern. `None` if no ball is in flight.
fn steer(sprites: &Sprites) -> Option<Buttons> {
    let all = |sheet: SheetId| {
        sprites.iter().map(|(_, sprite)| sprite).filter(move |sprite| sprite.slot == sheet.into())
    };
    let paddle = all(assets::PADDLE).next()?.position;
    let ball = all(assets::BALL).find(|ball| ball.velocity != Vec2::ZERO)?;
    let ticks_to_land = |sprite: &Sprite| (paddle.y - sprite.position.y) / sprite.velocity.y;
    let next = |sheet| {
        let falling = all(sheet).filter(|it| it.velocity.y > 0.0 && it.position.y < paddle.y);
        falling.min_by(|a, b| ticks_to_land(a).total_cmp(&ticks_to_land(b)))
    };
    let mark = match next(assets::BALL).or_else(|| next(assets::LANTERNS)) {
        Some(it) => rebound(it.position.x + it.velocity.x * ticks_to_land(it)),
        None => ball.position.x,
    };
    Some(match mark - paddle.x {
        gap if gap < -SLACK => Button::Left.into(),
        gap if gap > SLACK => Button::Right.into(),
        _ => Buttons::NONE,
    })
}

/// Folds `x` back into the court, as the posts would.
fn rebound(x: f32) -> f32 {
    let width = RIGHT - LEFT;
    RIGHT - ((x - LEFT).rem_euclid(2.0 * width) - width).abs()
}
