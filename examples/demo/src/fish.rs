//! Schools of fish: one process runs many sprites.

use alloc::vec::Vec;

use bblit::prelude::*;

use crate::depth;
use crate::reef::Reef;

/// Every species has the same four cells, so one script serves them all.
const SWIM: Script = script![Step(6, 0), Step(6, 1), Step(6, 2), Step(6, 3), Loop];

const MIDDLE: Vec2 = vec2(160.0, 108.0);
const RANGE: Vec2 = vec2(135.0, 68.0);
/// Fish dart away from a submarine that is nearer than this.
const WARINESS: f32 = 44.0;

struct Fish {
    sprite: SpriteId,
    /// How many ticks it swims behind the head of the school.
    lag: f32,
    /// How far it keeps to one side of the route.
    lane: Vec2,
}

/// A looping figure, made of a swing from side to side and another up and down.
struct Route {
    rate: Vec2,
    phase: Vec2,
}

impl Route {
    fn random(rng: &Rng) -> Self {
        Self {
            rate: vec2(rng.range(0.006..0.009), rng.range(0.009..0.016)),
            phase: vec2(rng.range(0.0..TAU), rng.range(0.0..TAU)),
        }
    }

    fn at(&self, tick: f32) -> Vec2 {
        let angle = self.phase + self.rate * tick;
        MIDDLE + RANGE * vec2(sin(angle.x), sin(angle.y))
    }
}

pub struct School {
    route: Route,
    fish: Vec<Fish>,
}

impl School {
    pub fn new(cx: &mut Cx<Reef>, species: Sprite, count: usize) -> Self {
        let route = Route::random(cx.rng);
        let hatch = |_| {
            let lag = cx.rng.range(0.0..50.0 + count as f32 * 1.5);
            let lane = cx.rng.direction() * cx.rng.range(4.0..20.0);
            let sprite = species.centered().with_position(route.at(-lag) + lane);
            Fish { sprite: crate::wildlife::spawn_out_of_step(cx, sprite.playing(SWIM)), lag, lane }
        };
        let fish = (0..count).map(hatch).collect();
        Self { route, fish }
    }
}

impl Process<Reef> for School {
    fn before(&mut self, cx: &mut Cx<Reef>) -> Flow {
        let now = cx.ticks() as f32;
        let submarine = cx.sprites[cx.scene.submarine].position;
        for &Fish { sprite, lag, lane } in &self.fish {
            let fish = &mut cx.sprites[sprite];
            let pull = (self.route.at(now - lag) + lane - fish.position).clamp_length_max(40.0);
            fish.velocity = fish.velocity * 0.92 + pull * 0.004;

            let away = fish.position - submarine;
            let fright = 1.0 - away.length() / WARINESS;
            if fright > 0.0 && fish.priority != depth::FAR {
                fish.velocity += away.normalize_or_zero() * fright * 0.9;
            }
            if fish.velocity.x.abs() > 0.1 {
                fish.face(fish.velocity.x);
            }
        }
        Flow::Continue
    }
}
