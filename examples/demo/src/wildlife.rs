//! Kelp, jellyfish, a crab and bubbles. Each is small enough to be a closure.

use bblit::prelude::*;

use crate::reef::Reef;
use crate::{assets, depth};

/// The event in the jellyfish's script.
const SQUEEZE: u8 = 0;

pub fn populate(cx: &mut Cx<Reef>) {
    for (x, y) in [(78.0, 214.0), (94.0, 222.0), (226.0, 216.0), (242.0, 224.0)] {
        plant_kelp(cx, vec2(x, y), depth::SEABED);
    }
    plant_kelp(cx, vec2(52.0, 262.0), depth::NEAR);
    plant_kelp(cx, vec2(280.0, 270.0), depth::NEAR);
    for (x, y) in [(44.0, 52.0), (250.0, 64.0), (278.0, 44.0)] {
        add_jellyfish(cx, vec2(x, y));
    }
    add_crab(cx);
    cx.every(14, |cx| {
        let vent = cx.rng.pick([vec2(24.0, 192.0), vec2(124.0, 185.0), vec2(306.0, 156.0)]);
        blow_bubble(cx, vent);
    });
}

pub fn blow_bubble(cx: &mut Cx<Reef>, at: Vec2) {
    let drift = vec2(cx.rng.range(-0.15..0.15), cx.rng.range(-0.8..-0.4));
    let bubble = Sprite::new(assets::BUBBLE).centered().with_position(at).with_velocity(drift);
    cx.spawn_detached(bubble.with_priority(depth::FISH).playing_once(assets::BUBBLE_RISE));
}

/// Spawns a sprite some way into its script, so that a crowd does not move as one.
pub fn spawn_out_of_step(cx: &mut Cx<Reef>, sprite: Sprite) -> SpriteId {
    let id = cx.spawn(sprite);
    for _ in 0..cx.rng.range(0..144) {
        cx.sprites[id].animate(cx.assets);
    }
    id
}

fn plant_kelp(cx: &mut Cx<Reef>, root: Vec2, depth: i16) {
    let kelp = Sprite::new(assets::KELP).centered().with_flags(Flags::ANCHOR).with_position(root);
    spawn_out_of_step(cx, kelp.with_priority(depth).playing(assets::KELP_SWAY));
}

fn add_jellyfish(cx: &mut Cx<Reef>, home: Vec2) {
    let jelly = Sprite::new(assets::JELLY).centered().with_position(home);
    let jelly =
        spawn_out_of_step(cx, jelly.with_priority(depth::SEABED).playing(assets::JELLY_PULSE));
    cx.each_tick(move |cx| {
        let jelly = &mut cx.sprites[jelly];
        jelly.velocity = jelly.velocity.lerp(vec2(0.0, 0.2), 0.04);
        if jelly.take_event(SQUEEZE) {
            jelly.velocity = (home - jelly.position) * 0.01 + vec2(cx.rng.range(-0.2..0.2), -0.5);
        }
    });
}

fn add_crab(cx: &mut Cx<Reef>) {
    let crab = Sprite::new(assets::CRAB).at(100.0, 218.0).with_priority(depth::FISH);
    let crab = cx.spawn(crab.playing(assets::CRAB_SCUTTLE));
    cx.every(60, move |cx| {
        let crab = &mut cx.sprites[crab];
        let errand = cx.rng.range(70.0..240.0) - crab.position.x;
        let resting = cx.rng.chance(0.3);
        crab.velocity.x = if resting { 0.0 } else { 0.4 * errand.signum() };
        crab.flags.set(Flags::ANIMATE, !resting);
    });
}
