//! The player's ship.

use bblit::prelude::*;

use crate::mission::{self, Mission};
use crate::{Outcome, assets, depth, loot, shockwave, sprite};

const SPEED: f32 = 2.2;
/// Firing slows the ship, for threading between bullets.
const FIRING_SPEED: f32 = 1.5;
const TOP_LEFT: Vec2 = vec2(14.0, 16.0);
const BOTTOM_RIGHT: Vec2 = vec2(304.0, 230.0);
/// The middle one of the sheet's five cells.
const LEVEL_FLIGHT: f32 = 2.0;

pub struct Ship {
    hull: SpriteId,
    exhaust: SpriteId,
    bank: f32,
    reload: Timer,
    /// While this runs, nothing hurts the ship.
    shield: Timer,
}

impl Ship {
    pub fn new(cx: &mut Cx<Mission>) -> Self {
        let at = vec2(48.0, 120.0);
        let exhaust = sprite(assets::EXHAUST, at, depth::SHIP).playing(assets::EXHAUST_BURN);
        // Only the cockpit can be hit.
        let hull = sprite(assets::SHIP, at, depth::SHIP).with_hitbox(0, -1, 3, 2);
        cx.scene.bombs = cx.scene.bombs.max(2);
        Self {
            exhaust: cx.spawn(exhaust),
            hull: cx.spawn(hull.colliding(kind::PLAYER, kind::ENEMY | kind::ENEMY_BULLET)),
            bank: LEVEL_FLIGHT,
            reload: Timer::default(),
            shield: Timer::once(150),
        }
    }

    fn fly(&mut self, cx: &mut Cx<Mission>) {
        let steering = cx.controls.direction();
        let speed = if cx.controls.is_pressed(Button::A) { FIRING_SPEED } else { SPEED };
        self.bank = approach(self.bank, LEVEL_FLIGHT + 2.0 * steering.y, 0.3);

        let hull = &mut cx.sprites[self.hull];
        let at = hull.position + steering.normalize_or_zero() * speed;
        hull.position = at.clamp(TOP_LEFT, BOTTOM_RIGHT);
        hull.image = round(self.bank) as u16;
        hull.fill = (self.shield.left() % 12 >= 8).then_some(Fill::Screen(cx.scene.ink.light));
        cx.scene.target = hull.position;
        cx.sprites[self.exhaust].position = cx.scene.target - vec2(17.0, 0.0);
    }

    fn fire(&mut self, cx: &mut Cx<Mission>) {
        self.reload.start_for(6);
        cx.sound.play(Effect::new(assets::sound::SHOT).priority(-1));
        let guns = cx.scene.guns;
        for gun in 0..guns {
            let side = f32::from(gun) - f32::from(guns - 1) / 2.0;
            let muzzle = cx.scene.target + vec2(10.0 - 3.0 * side.abs(), 5.0 * side);
            let laser = sprite(assets::LASER, muzzle, depth::LASER).moving(8.0, 0.35 * side);
            cx.spawn_detached(laser.colliding(kind::PLAYER_BULLET, 0).until_clipped());
        }
    }

    fn bomb(&mut self, cx: &mut Cx<Mission>) {
        cx.scene.bombs -= 1;
        self.shield.start_for(self.shield.left().max(70));
        shockwave::set_off(cx, cx.scene.target, Rgb::hex(0xd2f0ff));
    }
}

impl Process<Mission> for Ship {
    fn before(&mut self, cx: &mut Cx<Mission>) -> Flow {
        self.reload.tick();
        self.shield.tick();
        self.fly(cx);
        loot::collect(cx);
        if cx.controls.is_pressed(Button::A) && !self.reload.is_running() {
            self.fire(cx);
        }
        if cx.controls.was_pressed(Button::B) && cx.scene.bombs > 0 {
            self.bomb(cx);
        }
        let struck = cx.sprites[self.hull].take_hits() != 0;
        if struck && !self.shield.is_running() && !cx.scene.is_over {
            crash(cx);
            return Flow::Done;
        }
        Flow::Continue
    }
}

fn crash(cx: &mut Cx<Mission>) {
    mission::explode(cx, cx.scene.target, 6);
    shockwave::set_off(cx, cx.scene.target, Rgb::hex(0xdc4538));
    cx.scene.ships -= 1;
    if cx.scene.ships == 0 {
        mission::finish(cx, Outcome::Defeat);
    } else {
        cx.after(60, |cx| cx.start(Ship::new));
    }
}
