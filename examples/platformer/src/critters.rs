//! Beetles, which can be jumped on, and bees, which cannot.

use bblit::prelude::*;

use crate::level::Level;
use crate::{GRAVITY, assets};

/// The kind of an enemy that the fox can land on.
pub const SQUASHABLE: u32 = kind::user(1);

/// Walks to and fro, turning at walls, edges and thorns.
pub struct Beetle {
    sprite: SpriteId,
    direction: f32,
}

impl Beetle {
    pub fn new(cx: &mut Cx<Level>, feet: Vec2) -> Self {
        let beetle = Sprite::new(assets::BEETLE).with_position(feet - vec2(8.0, 15.0));
        let beetle = beetle.with_hitbox(2, 7, 12, 8).colliding(kind::ENEMY | SQUASHABLE, 0);
        Self { sprite: cx.spawn(beetle.playing(assets::BEETLE_WALK)), direction: -1.0 }
    }
}

impl Process<Level> for Beetle {
    fn before(&mut self, cx: &mut Cx<Level>) -> Flow {
        let beetle = &mut cx.sprites[self.sprite];
        if !beetle.is_playing(assets::BEETLE_WALK) {
            return Flow::done_if(beetle.is_done());
        }
        beetle.velocity = vec2(self.direction * 0.5, beetle.velocity.y + GRAVITY);
        beetle.face(self.direction);
        let slide = cx.map.move_sprite(beetle);

        let nose = beetle.center() + vec2(self.direction * 7.0, 0.0);
        let in_the_way = cx.map.attributes_at(pixel_at(nose));
        let floor = cx.map.attributes_at(pixel_at(nose + vec2(0.0, 8.0)));
        if slide.on_wall() || !in_the_way.is_empty() || slide.on_floor() && floor.is_empty() {
            self.direction = -self.direction;
        }
        Flow::Continue
    }
}

/// Swings from one end of its path to the other.
pub struct Bee {
    sprite: SpriteId,
    start: Vec2,
    path: Vec2,
}

impl Bee {
    pub fn new(cx: &mut Cx<Level>, start: Vec2, path: Vec2) -> Self {
        let bee =
            Sprite::new(assets::BEE).with_position(start).centered().with_hitbox(-4, -2, 8, 6);
        Self {
            sprite: cx.spawn(bee.colliding(kind::ENEMY, 0).playing(assets::BEE_FLY)),
            start,
            path,
        }
    }
}

impl Process<Level> for Bee {
    fn before(&mut self, cx: &mut Cx<Level>) -> Flow {
        let phase = cx.ticks() as f32 * TAU / 220.0;
        let to_fox = cx.sprites[cx.scene.fox].center() - self.start;
        let bee = &mut cx.sprites[self.sprite];
        bee.position = self.start + self.path * (0.5 - 0.5 * cos(phase));
        bee.face(if self.path.x == 0.0 { to_fox.x } else { self.path.x * sin(phase) });
        Flow::Continue
    }
}
