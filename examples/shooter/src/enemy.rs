//! The raiders. They differ only in their looks, their toughness and their pilots.

use bblit::prelude::*;

use crate::bullets::Volley;
use crate::mission::{self, Mission};
use crate::{SCREEN, assets, depth, loot, sprite};

const SHOCKWAVE_DAMAGE: i32 = 30;

/// A kind of enemy.
pub struct Breed {
    pub sheet: SheetId,
    pub script: ScriptId,
    /// Half the side of its hitbox.
    pub reach: i16,
    pub health: i32,
    /// Steers and shoots on each tick, and returns the velocity.
    pub pilot: fn(&mut Cx<Mission>, Status) -> Vec2,
    /// What happens where it is destroyed.
    pub wreck: fn(&mut Cx<Mission>, Vec2),
}

/// What a pilot knows of its craft.
#[derive(Clone, Copy)]
pub struct Status {
    pub at: Vec2,
    /// Ticks since it arrived.
    pub age: u32,
    /// From 1 down to 0.
    pub health: f32,
}

impl Status {
    /// True on one tick in each `ticks`.
    pub fn every(self, ticks: u32) -> bool {
        self.age.is_multiple_of(ticks)
    }
}

/// Weaves along, and takes a shot now and then.
pub const DRONE: Breed = Breed {
    sheet: assets::DRONE,
    script: assets::DRONE_SPIN,
    reach: 7,
    health: 3,
    pilot: |cx, craft| {
        if craft.every(70) && craft.at.x > cx.scene.target.x + 50.0 {
            Volley::amber(craft.at, 1.6).fan(cx, 1, 0.0);
        }
        vec2(-1.3, 1.5 * cos(craft.age as f32 / 22.0))
    },
    wreck: small_wreck,
};

/// Lines up with the player, fires, and charges.
pub const DART: Breed = Breed {
    sheet: assets::DART,
    script: assets::DART_ROLL,
    reach: 6,
    health: 4,
    pilot: |cx, craft| {
        if craft.age == 60 {
            Volley::green(craft.at, 1.8).fan(cx, 3, 0.3);
        }
        match craft.age {
            ..60 => vec2(-1.0, (cx.scene.target.y - craft.at.y) * 0.008),
            age => vec2(-0.07 * (age - 60) as f32, 0.0),
        }
    },
    wreck: small_wreck,
};

/// Holds its ground and lays down rings. It carries an orb.
pub const GUNSHIP: Breed = Breed {
    sheet: assets::GUNSHIP,
    script: assets::GUNSHIP_HOVER,
    reach: 13,
    health: 70,
    pilot: |cx, craft| {
        if craft.every(36) {
            Volley::pink(craft.at, 1.1).ring(cx, 26, craft.age as f32 / 100.0);
        }
        let speed = if (70..500).contains(&craft.age) { 0.0 } else { 1.0 };
        vec2(-speed, 0.3 * cos(craft.age as f32 / 40.0))
    },
    wreck: |cx, at| {
        mission::explode(cx, at, 6);
        cx.spawn_detached(loot::orb(at));
    },
};

fn small_wreck(cx: &mut Cx<Mission>, at: Vec2) {
    mission::explode(cx, at, 1);
    let toss = cx.rng.direction() * 3.0;
    cx.spawn_detached(loot::gem(at).with_velocity(toss));
}

pub struct Enemy {
    breed: &'static Breed,
    sprite: SpriteId,
    health: i32,
    age: u32,
}

impl Enemy {
    /// Sends one in from the right, at height `y`.
    pub fn launch(cx: &mut Cx<Mission>, breed: &'static Breed, y: f32) {
        let &Breed { sheet, script, reach, health, .. } = breed;
        let craft = sprite(sheet, vec2(SCREEN.w as f32 + 2.0 * f32::from(reach), y), depth::ENEMY)
            .with_hitbox(-reach, -reach, 2 * reach, 2 * reach)
            .colliding(kind::ENEMY, kind::PLAYER_BULLET);
        cx.start(|cx| Self { breed, sprite: cx.spawn(craft.playing(script)), health, age: 0 });
    }

    fn take_damage(&mut self, cx: &mut Cx<Mission>, at: Vec2) {
        let unhurt = self.health;
        for contact in cx.contacts.of(self.sprite) {
            if let Some(laser) = cx.sprites.remove(contact.other) {
                cx.scene.sparks.burst(laser.position, 2);
                self.health -= 1;
            }
        }
        if cx.scene.shockwave.is_passing(at) {
            self.health -= SHOCKWAVE_DAMAGE;
        }
        // Under steady fire, a flash for every hit would be a strobe.
        let flashes = self.health < unhurt && (self.health < 10 || self.health / 16 != unhurt / 16);
        cx.sprites[self.sprite].fill = flashes.then_some(Fill::Screen(cx.scene.ink.light));
    }
}

impl Process<Mission> for Enemy {
    fn before(&mut self, cx: &mut Cx<Mission>) -> Flow {
        let at = cx.sprites[self.sprite].position;
        self.take_damage(cx, at);
        if self.health <= 0 {
            cx.game.score += 20 * self.breed.health.unsigned_abs();
            (self.breed.wreck)(cx, at);
            return Flow::Done;
        }
        self.age += 1;
        let health = self.health as f32 / self.breed.health as f32;
        let velocity = (self.breed.pilot)(cx, Status { at, age: self.age, health });
        let craft = &mut cx.sprites[self.sprite];
        craft.velocity = velocity;
        Flow::done_if(craft.is_clipped() && at.x < 0.0)
    }
}
