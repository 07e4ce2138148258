//! Dust, sparks and splinters.

use bblit::prelude::*;

use crate::assets;
use crate::level::Level;

pub struct Effects {
    pub dust: Emitter,
    pub sparks: Emitter,
    pub chips: Emitter,
}

impl Effects {
    pub fn new(cx: &mut Setup<Level>) -> Self {
        let [mut dust, mut sparks, mut chips] = [0, 4, 8].map(|first| {
            cx.emitter(48, ParticleLook::Cells { slot: assets::BITS.into(), first, count: 4 })
        });
        (dust.direction, dust.spread) = (-PI / 2.0, PI * 1.1);
        (dust.speed, dust.life, dust.drag) = (0.5..=1.3, 12..=20, 0.1);
        (sparks.speed, sparks.life, sparks.drag) = (1.0..=2.4, 14..=26, 0.09);
        (chips.direction, chips.spread) = (-PI / 2.0, PI * 0.8);
        (chips.speed, chips.gravity) = (1.5..=3.5, vec2(0.0, 0.22));
        Self { dust, sparks, chips }
    }

    pub fn step(&mut self) {
        for emitter in [&mut self.dust, &mut self.sparks, &mut self.chips] {
            emitter.step();
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, view: &View<Level>) {
        for emitter in [&self.dust, &self.sparks, &self.chips] {
            emitter.draw(canvas, view.assets, &view.viewport);
        }
    }
}
