//! Pearls, and the chest that they open.

use bblit::prelude::*;

use crate::reef::Reef;
use crate::{assets, depth};

const PEARLS_PER_CHEST: u32 = 3;
const CHEST: Vec2 = vec2(164.0, 204.0);
const TWINKLE: Script = script![Step(4, 1), Step(8, 2), Step(8, 1), Step(8, 0), End];

pub fn chest() -> Sprite {
    Sprite::new(assets::CHEST).centered().with_position(CHEST).with_priority(depth::SEABED)
}

pub struct Pearl {
    sprite: SpriteId,
}

impl Pearl {
    /// A pearl on the far side of the reef from the submarine.
    pub fn new(cx: &mut Cx<Reef>) -> Self {
        let side = (CHEST.x - cx.sprites[cx.scene.submarine].position.x).signum();
        let at = vec2(CHEST.x + side * cx.rng.range(50.0..100.0), cx.rng.range(40.0..170.0));
        cx.scene.goal = at;
        sparkle(cx, at);
        let pearl = Sprite::new(assets::PEARL).centered().with_position(at);
        let pearl = pearl.with_priority(depth::TREASURE).playing(assets::PEARL_GLINT);
        Self { sprite: cx.spawn(pearl.colliding(0, kind::PLAYER)) }
    }
}

impl Process<Reef> for Pearl {
    fn before(&mut self, cx: &mut Cx<Reef>) -> Flow {
        if cx.sprites[self.sprite].hits == 0 {
            return Flow::Continue;
        }
        sparkle(cx, cx.scene.goal);
        cx.sound.play(assets::sound::PEARL);
        cx.game.pearls += 1;
        if cx.game.pearls.is_multiple_of(PEARLS_PER_CHEST) {
            open_chest(cx);
        }
        cx.start(Self::new);
        Flow::Done
    }
}

fn sparkle(cx: &mut Cx<Reef>, at: Vec2) {
    let sparkle = Sprite::new(assets::SPARKLE).centered().with_priority(depth::NEAR);
    for ray in 0..8 {
        let velocity = Vec2::from_angle(ray as f32 * TAU / 8.0) * 0.7;
        cx.spawn_detached(sparkle.with_position(at).with_velocity(velocity).playing_once(TWINKLE));
    }
}

fn open_chest(cx: &mut Cx<Reef>) {
    cx.game.chests += 1;
    cx.sound.play(assets::sound::CHEST);
    cx.play(cx.scene.chest, assets::CHEST_OPEN);
    let fountain = cx.every(2, |cx| {
        let velocity = vec2(cx.rng.range(-0.8..0.8), cx.rng.range(-2.6..-1.4));
        let coin =
            Sprite::new(assets::COIN).centered().with_position(CHEST).with_velocity(velocity);
        let coin = coin.with_priority(depth::TREASURE).playing(assets::COIN_SPIN);
        cx.spawn_detached(coin.until_clipped());
    });
    cx.after(150, move |cx| {
        cx.stop(fountain);
        cx.play(cx.scene.chest, assets::CHEST_CLOSE);
    });
}
