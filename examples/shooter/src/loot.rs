//! Gems, which are points, and orbs, which are guns. Both fly to the ship.

use bblit::prelude::*;

use crate::mission::Mission;
use crate::{assets, depth, sprite};

// These sprites have no process, so their tags say what they are.
const GEM: u32 = 1;
const ORB: u32 = 2;

const MOST_GUNS: u8 = 5;
const REACH: f32 = 14.0;

pub fn gem(at: Vec2) -> Sprite {
    sprite(assets::GEM, at, depth::LOOT).playing(assets::GEM_SPIN).tagged(GEM)
}

pub fn orb(at: Vec2) -> Sprite {
    sprite(assets::POWER, at, depth::LOOT).playing(assets::POWER_PULSE).tagged(ORB)
}

pub fn attract(cx: &mut Cx<Mission>) {
    for (_, loot) in cx.sprites.iter_mut() {
        let speed = match loot.tag {
            GEM => 6.0,
            ORB => 1.6,
            _ => continue,
        };
        let toward_ship = (cx.scene.target - loot.position).normalize_or_zero();
        loot.velocity = loot.velocity.lerp(toward_ship * speed, 0.06);
    }
}

/// Takes whatever is within the ship's reach.
pub fn collect(cx: &mut Cx<Mission>) {
    cx.sprites.retain(|_, loot| {
        match loot.tag {
            _ if loot.position.distance(cx.scene.target) > REACH => return true,
            GEM => cx.game.score += 10,
            ORB if cx.scene.guns < MOST_GUNS => cx.scene.guns += 1,
            ORB => cx.scene.bombs += 1,
            _ => return true,
        }
        cx.sound.play(assets::sound::GEM);
        false
    });
}
