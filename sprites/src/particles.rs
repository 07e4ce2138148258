//! Sparks and debris.

use alloc::vec::Vec;
use core::f32::consts::TAU;
use core::ops::RangeInclusive;

use bblit_bitmap::{Canvas, Orientation, Point, Rect, Size};
use glam::Vec2;

use crate::{Slot, Slots, Viewport};

/// How an [`Emitter`]'s particles are drawn, centred on their positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParticleLook {
    /// Filled squares.
    Dots {
        /// The screen entries that each goes through in its life.
        colors: [u8; 4],
        /// The length of a side, in pixels.
        size: u8,
    },
    /// Cells of a sheet, which each goes through in its life.
    Cells {
        /// Where the sheet is loaded.
        slot: Slot,
        /// The first image.
        first: u16,
        /// How many images there are.
        count: u16,
    },
}

#[derive(Clone, Copy, Debug)]
struct Particle {
    position: Vec2,
    velocity: Vec2,
    age: u16,
    life: u16,
}

impl Particle {
    /// Which of `stages` equal parts of its life it is in.
    fn stage(&self, stages: u16) -> u16 {
        (u32::from(self.age) * u32::from(stages) / u32::from(self.life)) as u16
    }
}

/// A pool of particles of one look. They fly, fade and go, and collide with nothing.
///
/// A particle takes 20 bytes, and the pool never grows: a full one drops new particles. Its
/// randomness is seeded, so the same calls give the same frames.
#[derive(Clone, Debug)]
pub struct Emitter {
    /// How particles are drawn.
    pub look: ParticleLook,
    /// What is added to each velocity on each tick.
    pub gravity: Vec2,
    /// The share of its velocity that a particle loses on each tick, from 0 to 1.
    pub drag: f32,
    /// The speeds in a burst, in pixels a tick.
    pub speed: RangeInclusive<f32>,
    /// The lifetimes in a burst, in ticks.
    pub life: RangeInclusive<u16>,
    /// Where a burst is aimed, in radians clockwise from the right.
    pub direction: f32,
    /// The whole angle that a burst fans out over, in radians.
    pub spread: f32,
    particles: Vec<Particle>,
    capacity: usize,
    random: fastrand::Rng,
}

impl Emitter {
    /// An empty pool, whose bursts go in all directions and last about half a second.
    pub fn new(capacity: usize, look: ParticleLook) -> Self {
        Self {
            look,
            gravity: Vec2::ZERO,
            drag: 0.0,
            speed: 0.5..=2.0,
            life: 20..=40,
            direction: 0.0,
            spread: TAU,
            particles: Vec::with_capacity(capacity),
            capacity,
            random: fastrand::Rng::with_seed(0),
        }
    }

    /// Throws out `count` particles from a point of the world.
    pub fn burst(&mut self, at: Vec2, count: usize) {
        for _ in 0..count.min(self.capacity - self.len()) {
            let mut within = |low: f32, high: f32| low + (high - low) * self.random.f32();
            let angle = self.direction + self.spread * within(-0.5, 0.5);
            let speed = within(*self.speed.start(), *self.speed.end());
            let life = within((*self.life.start()).into(), f32::from(*self.life.end()) + 1.0);
            let (sin, cos) = libm::sincosf(angle);
            self.emit(at, Vec2::new(cos, sin) * speed, life as u16);
        }
    }

    /// Adds one particle that lasts `life` ticks.
    pub fn emit(&mut self, position: Vec2, velocity: Vec2, life: u16) {
        if life > 0 && self.len() < self.capacity {
            self.particles.push(Particle { position, velocity, age: 0, life });
        }
    }

    /// Moves and ages every particle by one tick.
    pub fn step(&mut self) {
        self.particles.retain_mut(|particle| {
            particle.velocity = (particle.velocity + self.gravity) * (1.0 - self.drag);
            particle.position += particle.velocity;
            particle.age += 1;
            particle.age < particle.life
        });
    }

    /// Draws the particles that `viewport` shows, on a canvas with the screen's coordinates.
    pub fn draw(&self, canvas: &mut Canvas, slots: &Slots, viewport: &Viewport) {
        let canvas = &mut canvas.clipped(viewport.rect);
        let band = canvas.visible();
        match self.look {
            ParticleLook::Dots { colors, size } => {
                for (particle, rect) in
                    self.placed(viewport, Size::new(size.into(), size.into()), band)
                {
                    let color = colors[usize::from(particle.stage(colors.len() as u16))];
                    match size {
                        1 => canvas.set_pixel(rect.top_left(), color),
                        _ => canvas.fill_rect(rect, color),
                    }
                }
            }
            ParticleLook::Cells { slot, first, count } => {
                let Some(sheet) = slots.get(slot) else { return };
                for (particle, rect) in self.placed(viewport, sheet.cell_size(), band) {
                    let image = first.saturating_add(particle.stage(count));
                    sheet.draw(canvas, image, rect.top_left(), Orientation::NORMAL);
                }
            }
        }
    }

    /// How many particles are alive.
    pub fn len(&self) -> usize {
        self.particles.len()
    }

    /// Whether none are.
    pub fn is_empty(&self) -> bool {
        self.particles.is_empty()
    }

    /// Removes every particle.
    pub fn clear(&mut self) {
        self.particles.clear();
    }

    /// The particles that reach `band`, and where each is on the screen.
    fn placed(
        &self,
        viewport: &Viewport,
        size: Size,
        band: Rect,
    ) -> impl Iterator<Item = (&Particle, Rect)> {
        // Most particles miss a band, and two comparisons settle that before any rounding.
        let (top, reach) = (viewport.to_world(band.top_left()).y, (size.h + 1) as f32);
        let rows = top - reach..top + band.h as f32 + reach;
        let near =
            self.particles.iter().filter(move |particle| rows.contains(&particle.position.y));
        near.map(move |particle| {
            let top_left =
                viewport.to_screen(particle.position) - Point::new(size.w / 2, size.h / 2);
            (particle, Rect::at(top_left, size))
        })
    }
}
