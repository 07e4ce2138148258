//! Patterns of enemy bullets. A bullet has no process: it flies until it leaves the screen.

use bblit::prelude::*;

use crate::mission::Mission;
use crate::{assets, depth, sprite};

/// One pull of an enemy's trigger. Angles are in radians, clockwise from the right.
#[derive(Clone, Copy)]
pub struct Volley {
    from: Vec2,
    color: ScriptId,
    speed: f32,
}

impl Volley {
    pub fn pink(from: Vec2, speed: f32) -> Self {
        Self { from, color: assets::BULLETS_PINK, speed }
    }

    pub fn amber(from: Vec2, speed: f32) -> Self {
        Self { from, color: assets::BULLETS_AMBER, speed }
    }

    pub fn green(from: Vec2, speed: f32) -> Self {
        Self { from, color: assets::BULLETS_GREEN, speed }
    }

    /// Fires `count` bullets, `gap` apart, with the player in their middle.
    pub fn fan(self, cx: &mut Cx<Mission>, count: u32, gap: f32) {
        let first = (cx.scene.target - self.from).to_angle() - gap * (count - 1) as f32 / 2.0;
        for n in 0..count {
            self.shoot(cx, first + gap * n as f32);
        }
    }

    /// Fires `count` bullets evenly all round, starting from `angle`.
    pub fn ring(self, cx: &mut Cx<Mission>, count: u32, angle: f32) {
        for n in 0..count {
            self.shoot(cx, angle + TAU * n as f32 / count as f32);
        }
    }

    /// Fires eight rings at once, each slower and further round, so that they open into petals.
    pub fn flower(self, cx: &mut Cx<Mission>, petals: u32, angle: f32, curl: f32) {
        for layer in (0..8).map(|layer| layer as f32) {
            let speed = self.speed * (1.0 - 0.025 * layer);
            Self { speed, ..self }.ring(cx, petals, angle + curl * layer);
        }
    }

    fn shoot(self, cx: &mut Cx<Mission>, angle: f32) {
        let bullet = sprite(assets::BULLETS, self.from, depth::BULLET)
            .with_velocity(Vec2::from_angle(angle) * self.speed)
            .with_hitbox(-1, -1, 3, 3)
            .colliding(kind::ENEMY_BULLET, 0);
        cx.spawn_detached(bullet.playing(self.color).until_clipped());
    }
}
