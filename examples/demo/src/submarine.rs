//! The player's submarine.

use bblit::prelude::*;

use crate::reef::Reef;
use crate::{assets, depth, wildlife};

const THRUST: f32 = 0.11;
/// The share of its speed that the water leaves it on each tick.
const GLIDE: f32 = 0.95;
const TOP_LEFT: Vec2 = vec2(24.0, 26.0);
const BOTTOM_RIGHT: Vec2 = vec2(296.0, 200.0);

pub struct Submarine {
    /// 1 when it faces right, and -1 when it faces left.
    facing: f32,
    exhaust: Timer,
}

impl Submarine {
    pub fn new(_: &mut Cx<Reef>) -> Self {
        Self { facing: 1.0, exhaust: Timer::looping(5) }
    }

    pub fn sprite() -> Sprite {
        let sprite = Sprite::new(assets::SUB).centered().at(120.0, 90.0);
        sprite
            .with_priority(depth::SUBMARINE)
            .with_hitbox(-16, -8, 34, 20)
            .colliding(kind::PLAYER, 0)
    }
}

impl Process<Reef> for Submarine {
    fn before(&mut self, cx: &mut Cx<Reef>) -> Flow {
        let heading = heading(cx);
        let under_way = heading != Vec2::ZERO;
        let swell = vec2(0.0, sin(cx.ticks() as f32 / 20.0) * 0.008);

        let sub = &mut cx.sprites[cx.scene.submarine];
        sub.velocity = (sub.velocity + heading * THRUST + swell) * GLIDE;
        sub.position = sub.position.clamp(TOP_LEFT, BOTTOM_RIGHT);

        if heading.x * self.facing < -0.2 {
            self.facing = -self.facing;
            sub.face(self.facing);
            sub.play(assets::SUB_TURN, cx.assets);
        } else if !sub.is_playing(assets::SUB_TURN) {
            let propeller = if under_way { assets::SUB_CRUISE } else { assets::SUB_IDLE };
            sub.keep_playing(propeller, cx.assets);
        }

        let stern = sub.position + vec2(-22.0 * self.facing, 3.0);
        if under_way && self.exhaust.tick() {
            wildlife::blow_bubble(cx, stern);
        }
        Flow::Continue
    }
}

fn heading(cx: &mut Cx<Reef>) -> Vec2 {
    let steering = cx.controls.direction();
    cx.scene.on_autopilot &= steering == Vec2::ZERO;
    if cx.scene.on_autopilot {
        ((cx.scene.goal - cx.sprites[cx.scene.submarine].position) / 12.0).clamp_length_max(1.0)
    } else {
        steering.normalize_or_zero()
    }
}
