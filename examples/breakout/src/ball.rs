//! The ball, of which there can be several.

use bblit::prelude::*;

use crate::level::{self, Level, Phase};
use crate::paddle::Paddle;
use crate::{COURT, assets, serve_pressed};

const RADIUS: f32 = 3.0;
/// Well under a brick's height, so that the ball never skips one.
const TOP_SPEED: f32 = 4.6;
const SPEED_PER_BOUNCE: f32 = 0.05;
/// How far from straight up the paddle's very end sends the ball, in radians.
const WIDEST_ANGLE: f32 = 1.05;

pub struct Ball {
    sprite: SpriteId,
}

impl Ball {
    /// A ball that waits to be served.
    pub fn on_paddle(cx: &mut Cx<Level>) -> Self {
        cx.scene.balls += 1;
        let sprite = Sprite::new(assets::BALL).centered().with_position(serving_spot(cx));
        Self { sprite: cx.spawn(sprite.with_priority(1).colliding(0, kind::PLAYER)) }
    }

    /// A ball that leaves the paddle at once.
    pub fn served(cx: &mut Cx<Level>, angle: f32) -> Self {
        let ball = Self::on_paddle(cx);
        ball.serve(cx, angle);
        ball
    }

    fn serve(&self, cx: &mut Cx<Level>, angle: f32) {
        let speed = (2.85 + 0.15 * cx.game.level as f32).min(TOP_SPEED);
        cx.sprites[self.sprite].velocity = upward(angle) * speed;
        cx.scene.phase = Phase::Playing;
    }

    /// Tries each axis by itself, which tells the side of a brick from its top.
    fn bounce_off_bricks_and_gate(&self, cx: &mut Cx<Level>) {
        let Sprite { position, mut velocity, .. } = cx.sprites[self.sprite];
        let mut position = position - velocity;
        for axis in [Vec2::X, Vec2::Y] {
            let step = velocity * axis;
            let front = position + step + velocity.signum() * axis * RADIUS;
            let brick = cx.scene.wall.brick_at(front);
            let Point { x, y } = pixel_at(front);
            let at_gate = x < COURT.x || x >= COURT.right() || y < COURT.y;
            if at_gate || (brick.is_some() && !cx.scene.fire.is_running()) {
                velocity -= 2.0 * step;
            } else {
                position += step;
            }
            if let Some(place) = brick {
                level::strike(cx, place);
            }
        }
        let ball = &mut cx.sprites[self.sprite];
        (ball.position, ball.velocity) = (position, velocity);
    }

    /// The further from the paddle's middle, the flatter the ball leaves.
    fn bounce_off_paddle(&self, cx: &mut Cx<Level>) {
        let touching = cx.contacts.of(self.sprite).next().is_some();
        let Some((ball, paddle)) = cx.sprites.pair(self.sprite, cx.scene.paddle) else { return };
        if touching && ball.velocity.y > 0.0 {
            let reach = paddle.local_hitbox().w as f32 / 2.0;
            let off_center = ((ball.position.x - paddle.position.x) / reach).clamp(-1.0, 1.0);
            let speed = (ball.velocity.length() + SPEED_PER_BOUNCE).min(TOP_SPEED);
            ball.velocity = upward(off_center * WIDEST_ANGLE) * speed;
            cx.scene.streak = 0;
            cx.sound.play(assets::sound::BOUNCE);
            Paddle::flash(cx);
        }
    }

    fn burn(&self, cx: &mut Cx<Level>) {
        let burning = cx.scene.fire.is_running();
        let ball = &mut cx.sprites[self.sprite];
        ball.image = burning.into();
        let ember = Sprite::new(assets::EMBER).centered().with_position(ball.position);
        if burning && cx.ticks().is_multiple_of(3) {
            cx.spawn_detached(ember.playing_once(assets::EMBER_FADE));
        }
    }
}

impl Process<Level> for Ball {
    fn before(&mut self, cx: &mut Cx<Level>) -> Flow {
        match cx.scene.phase {
            Phase::Serving => {
                cx.sprites[self.sprite].position = serving_spot(cx);
                if serve_pressed(cx.controls) {
                    let angle = cx.rng.pick([-0.4, -0.25, 0.25, 0.4]);
                    self.serve(cx, angle);
                }
            }
            Phase::Playing if cx.sprites[self.sprite].is_clipped() => {
                level::lose_ball(cx);
                return Flow::Done;
            }
            Phase::Playing => {
                self.bounce_off_bricks_and_gate(cx);
                self.bounce_off_paddle(cx);
                self.burn(cx);
            }
            Phase::Cleared => {
                cx.spawn_detached(crate::firework(cx.sprites[self.sprite].position));
                return Flow::Done;
            }
        }
        Flow::Continue
    }
}

fn serving_spot(cx: &Cx<Level>) -> Vec2 {
    cx.sprites[cx.scene.paddle].position - vec2(0.0, 8.0)
}

/// The direction that is `angle` clockwise from straight up.
fn upward(angle: f32) -> Vec2 {
    vec2(sin(angle), -cos(angle))
}
