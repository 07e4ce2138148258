//! The player's paddle.

use bblit::prelude::*;

use crate::level::Level;
use crate::{COURT, assets};

const TOP_SPEED: f32 = 5.0;
/// Gentle enough that a tap is a nudge.
const ACCELERATION: f32 = 0.9;
const BRAKING: f32 = 2.0;

pub struct Paddle {
    speed: f32,
}

impl Paddle {
    pub fn new(_: &mut Cx<Level>) -> Self {
        Self { speed: 0.0 }
    }

    pub fn sprite() -> Sprite {
        let sprite = Sprite::new(assets::PADDLE).centered().at(160.0, 226.0);
        sprite.playing(assets::PADDLE_NARROW).colliding(kind::PLAYER, 0)
    }

    /// Blinks, and takes the width that it should have.
    pub fn flash(cx: &mut Cx<Level>) {
        let wide = cx.scene.wide.is_running();
        cx.play(cx.scene.paddle, if wide { assets::PADDLE_WIDE } else { assets::PADDLE_NARROW });
    }
}

impl Process<Level> for Paddle {
    fn before(&mut self, cx: &mut Cx<Level>) -> Flow {
        if cx.scene.wide.tick() {
            Self::flash(cx);
        }
        let wanted = cx.controls.direction().x * TOP_SPEED;
        let speeding_up = wanted != 0.0 && wanted * self.speed >= 0.0;
        self.speed = approach(self.speed, wanted, if speeding_up { ACCELERATION } else { BRAKING });

        let paddle = &mut cx.sprites[cx.scene.paddle];
        let x = match cx.controls.moved_pointer() {
            Some(pointer) => pointer.x as f32,
            None => paddle.position.x + self.speed,
        };
        let reach = paddle.local_hitbox().w / 2;
        paddle.position.x = x.clamp((COURT.x + reach) as f32, (COURT.right() - reach) as f32);
        Flow::Continue
    }
}
