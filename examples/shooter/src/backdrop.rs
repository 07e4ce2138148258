//! The parallax scenery, which the title and the mission share.

use bblit::prelude::*;

use crate::SCREEN;
use crate::assets::{self, ridge};

/// From the back: the image, its height, and its speed in pixels a tick.
const RIDGES: [(SheetId, i32, f32); 3] =
    [(ridge::FAR, 64, 0.25), (ridge::MIDDLE, 48, 0.75), (ridge::NEAR, 32, 2.0)];

struct Star {
    start: Point,
    /// Nearer stars are longer and faster.
    nearness: u16,
}

pub struct Backdrop {
    stars: [Star; 36],
    /// How long it has scrolled for.
    ticks: u32,
}

impl Backdrop {
    pub fn add_to<S: Scene>(cx: &mut Setup<S>) -> Result<(), Error> {
        cx.load([assets::SKY, assets::STARS, ridge::FAR, ridge::MIDDLE, ridge::NEAR])?;
        cx.set_cycle_ticks(5);
        let stars = std::array::from_fn(|_| Star {
            start: Point::new(cx.rng.range(0..SCREEN.w), cx.rng.range(0..190)),
            nearness: cx.rng.pick([0, 0, 0, 1, 1, 2]),
        });
        cx.add_playfield(Self { stars, ticks: 0 });
        Ok(())
    }
}

impl<S: Scene> Playfield<S> for Backdrop {
    fn animate(&mut self, cx: &mut Cx<S>) {
        if !cx.is_paused() {
            self.ticks += 1;
        }
    }

    fn draw(&self, canvas: &mut Canvas, view: &View<S>) {
        let scrolled = |speed: f32| (self.ticks as f32 * speed) as i32;
        view.image(canvas, assets::SKY, (0, 0));
        for &Star { start, nearness } in &self.stars {
            let x = start.x - scrolled(0.5 + 1.5 * f32::from(nearness));
            view.cell(canvas, assets::STARS, nearness, (x.rem_euclid(SCREEN.w), start.y));
        }
        for (ridge, height, speed) in RIDGES {
            let x = -(scrolled(speed) % SCREEN.w);
            view.image(canvas, ridge, (x, SCREEN.h - height));
            view.image(canvas, ridge, (x + SCREEN.w, SCREEN.h - height));
        }
    }
}
