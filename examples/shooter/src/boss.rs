//! The boss, whose patterns thicken as it weakens.

use bblit::prelude::*;

use crate::bullets::Volley;
use crate::enemy::{Breed, Status};
use crate::mission::{self, Mission};
use crate::{Outcome, assets, shockwave};

const STATION: Vec2 = vec2(244.0, 120.0);
const ARRIVAL_TICKS: u32 = 100;

pub const BOSS: Breed =
    Breed { sheet: assets::BOSS, script: assets::BOSS_FLEX, reach: 26, health: 1500, pilot, wreck };

fn pilot(cx: &mut Cx<Mission>, boss: Status) -> Vec2 {
    cx.scene.boss_health = Some(boss.health);
    let (pattern, sway): (fn(&mut Cx<Mission>, Status), f32) = match boss.health {
        0.72.. => (pincers, 56.0),
        0.44.. => (spirals, 20.0),
        _ => (bloom, 0.0),
    };
    if boss.age > ARRIVAL_TICKS {
        pattern(cx, boss);
    }
    let station = STATION + vec2(0.0, sway * sin(boss.age as f32 / 70.0));
    (station - boss.at) * 0.025
}

/// Each claw in turn fires at the player, between rings from the eye.
fn pincers(cx: &mut Cx<Mission>, boss: Status) {
    if boss.every(45) {
        let claw = vec2(-40.0, if boss.every(90) { -13.0 } else { 13.0 });
        for speed in [1.5, 1.65, 1.8] {
            Volley::amber(boss.at + claw, speed).fan(cx, 5, 0.32);
        }
    }
    if boss.every(60) {
        Volley::pink(boss.at, 1.0).ring(cx, 40, boss.age as f32);
    }
}

/// Two spirals that wind against each other.
fn spirals(cx: &mut Cx<Mission>, boss: Status) {
    let turn = boss.age as f32 * 0.017;
    if boss.every(7) {
        Volley::green(boss.at, 1.15).ring(cx, 9, turn);
        Volley::pink(boss.at, 0.9).ring(cx, 9, -turn);
    }
}

/// Slow flowers, one inside another. These are the thousand bullets.
fn bloom(cx: &mut Cx<Mission>, boss: Status) {
    const PETALS: u32 = 26;
    let turn = boss.age as f32 * 0.0004;
    if boss.every(80) {
        Volley::pink(boss.at, 0.72).flower(cx, PETALS, turn, 0.012);
    } else if boss.every(40) {
        Volley::amber(boss.at, 0.72).flower(cx, PETALS, turn + PI / PETALS as f32, -0.012);
    }
}

fn wreck(cx: &mut Cx<Mission>, at: Vec2) {
    cx.scene.boss_health = None;
    cx.game.score += 5000 * u32::from(cx.scene.ships);
    mission::explode(cx, at, 36);
    shockwave::set_off(cx, at, Rgb::WHITE);
    mission::finish(cx, Outcome::Victory);
}
