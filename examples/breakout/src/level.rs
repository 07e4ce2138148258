//! One level, and the rules that tie its actors together.

use bblit::prelude::*;

use crate::assets::{self, FONT, sound};
use crate::ball::Ball;
use crate::ink::Ink;
use crate::menu::{Choice, Menu};
use crate::paddle::Paddle;
use crate::title::Title;
use crate::wall::{Brick, Place, Wall};
use crate::{Progress, lantern, random_firework};

const SCOREBOARD: Rect = Rect::new(0, 5, 320, 8);
/// The pitches of the bricks in a streak: a pentatonic scale, as the music's is.
const SCALE: [f32; 8] = [0.75, 0.8409, 1.0, 1.1225, 1.26, 1.5, 1.6818, 2.0];
const FUSE_TICKS: u32 = 7;
/// Hunting the last few bricks is dull, so they go off by themselves.
const STRAGGLERS: usize = 4;

#[derive(Clone, Copy, PartialEq)]
pub enum Phase {
    Serving,
    Playing,
    Cleared,
}

pub struct Level {
    pub phase: Phase,
    pub wall: Wall,
    pub paddle: SpriteId,
    /// How many balls are in play.
    pub balls: u8,
    /// Bricks struck since the paddle last was. Each is worth more than the one before.
    pub streak: u32,
    /// While this runs, the paddle is wide.
    pub wide: Timer,
    /// While this runs, balls burn through bricks.
    pub fire: Timer,
    ink: Ink,
}

impl Level {
    pub fn new(cx: &mut Setup<Self>) -> Result<Self, Error> {
        // Loading these now keeps the palette still during play, which an LCD is glad of.
        cx.load([assets::BRICKS, assets::SHATTER, assets::FIREWORK, assets::HEART])?;
        cx.load([assets::LANTERNS, assets::EMBER])?;
        cx.start(Paddle::new);
        cx.start(Ball::on_paddle);
        cx.every(100, clear_a_straggler);
        Ok(Self {
            phase: Phase::Serving,
            wall: Wall::of_level(cx.game.level),
            paddle: cx.spawn(Paddle::sprite()),
            balls: 0,
            streak: 0,
            wide: Timer::default(),
            fire: Timer::default(),
            ink: Ink::claim(cx)?,
        })
    }

    fn draw_scoreboard(&self, canvas: &mut Canvas, view: &View<Self>) {
        let Ink { plain, gold, faint } = self.ink;
        let Progress { level, lives, score, .. } = *view.game;
        let y = SCOREBOARD.y;
        view.text(canvas, FONT, format_args!("{score:06}"), (16, y), plain);
        if self.streak > 1 {
            view.text(canvas, FONT, format_args!("*{}", self.streak), (62, y), gold);
        }
        view.text(canvas, FONT, format_args!("LEVEL {level}"), (160, y), faint.centered());
        for life in 0..i32::from(lives) {
            view.image(canvas, assets::HEART, (297 - 10 * life, y + 1));
        }
    }
}

impl Scene for Level {
    type Game = Progress;
    type Output = ();
    const OPAQUE_BACKDROP: bool = true;

    fn update(cx: &mut Cx<Self>) {
        cx.scene.fire.tick();
        if cx.controls.was_pressed(Button::Start | Button::Menu) && cx.game.lives > 0 {
            cx.push(Menu::pause, obey);
        }
    }

    fn draw_backdrop(&self, canvas: &mut Canvas, view: &View<Self>) {
        view.image(canvas, assets::BACKDROP, (0, 0));
        self.wall.draw(canvas, view);
    }

    fn draw_overlay(&self, canvas: &mut Canvas, view: &View<Self>) {
        if canvas.visible().overlaps(SCOREBOARD) {
            self.draw_scoreboard(canvas, view);
        }
        let banner = match self.phase {
            Phase::Serving => self.wall.name,
            Phase::Playing => return,
            Phase::Cleared => "CLEAR!",
        };
        view.text(canvas, FONT, banner, (160, 184), self.ink.gold.centered());
    }
}

/// Hits whatever brick is at `place`.
pub fn strike(cx: &mut Cx<Level>, place: Place) {
    let Some(brick) = cx.scene.wall.strike(place) else { return };
    cx.spawn_detached(brick.debris(place.center()));
    let pitch = SCALE[(cx.scene.streak as usize).min(SCALE.len() - 1)];
    let pan = place.center().x / 320.0 - 0.5;
    cx.sound.play(Effect::new(sound::BRICK).volume(0.5).pitch(pitch).pan(pan));
    cx.scene.streak += 1;
    cx.game.earn(10 * cx.scene.streak);
    if brick == Brick::Firework {
        cx.after(FUSE_TICKS, move |cx| place.surroundings().for_each(|near| strike(cx, near)));
    }
    lantern::maybe_drop(cx, place.center());
    if cx.scene.wall.standing().next().is_none() && cx.game.lives > 0 {
        celebrate(cx);
    }
}

/// Costs a life, if that was the last ball in play.
pub fn lose_ball(cx: &mut Cx<Level>) {
    cx.scene.balls -= 1;
    if cx.scene.balls > 0 {
        return;
    }
    cx.sound.play(sound::LOSE);
    cx.game.lives -= 1;
    cx.scene.streak = 0;
    cx.scene.fire.stop();
    if cx.game.lives == 0 {
        cx.push(Menu::game_over, obey);
    } else {
        cx.scene.phase = Phase::Serving;
        cx.start(Ball::on_paddle);
    }
}

fn clear_a_straggler(cx: &mut Cx<Level>) {
    let wall = &cx.scene.wall;
    let first = wall.standing().next().filter(|_| wall.standing().count() <= STRAGGLERS);
    if let (Some(place), Phase::Playing) = (first, cx.scene.phase) {
        strike(cx, place);
    }
}

fn celebrate(cx: &mut Cx<Level>) {
    cx.scene.phase = Phase::Cleared;
    cx.sound.play(Effect::new(sound::CLEAR).priority(1));
    cx.game.earn(500 * u32::from(cx.game.lives));
    cx.every(12, |cx| cx.spawn(random_firework(cx.rng)));
    cx.after(110, |cx| {
        cx.game.level += 1;
        cx.fade(12).replace(Level::new);
    });
}

fn obey(cx: &mut Cx<Level>, choice: Choice) {
    match choice {
        Choice::Resume => {}
        Choice::Restart => {
            cx.game.restart();
            cx.fade(12).replace(Level::new);
        }
        Choice::Quit => cx.fade(12).replace(Title::new),
    }
}
