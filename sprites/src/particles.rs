//! Sparks and debris.

use alloc::vec::Vec;
use core::f32::consts::TAU;
use core::ops::RangeInclusive;

use bblit_bitmap::{Canvas, Point, Rect, Size};
use glam::Vec2;

use crate::fixed::{self, FRACTION_BITS, ONE, scaled};
use crate::pixel::{is_in_world, pixel_at};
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

/// A pool of particles of one look. They fly, fade and go, and collide with nothing.
///
/// A particle takes 24 bytes, and the pool never grows: a full one drops new particles.
///
/// ```
/// use bblit_sprites::{Emitter, ParticleLook, Vec2};
///
/// let mut sparks = Emitter::new(200, ParticleLook::Dots { colors: [1, 2, 3, 4], size: 1 }, 7);
/// sparks.life = 10..=20;
/// sparks.burst(Vec2::new(160.0, 120.0), 30);
/// (0..20).for_each(|_| sparks.step());
/// assert!(sparks.is_empty());
/// ```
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
    chance: Chance,
}

impl Emitter {
    /// An empty pool, whose bursts go in all directions and last about half a second.
    ///
    /// The same `seed` and the same calls give the same particles on every machine. The engine's
    /// `cx.emitter` takes the seed from the game's.
    pub fn new(capacity: usize, look: ParticleLook, seed: u64) -> Self {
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
            chance: Chance::new(seed),
        }
    }

    /// Throws out `count` particles from a point of the world.
    pub fn burst(&mut self, at: Vec2, count: usize) {
        let [direction, spread] =
            [self.direction, self.spread].map(|radians| fixed::speed(radians * (1.0 / TAU)));
        let [slowest, fastest] = [*self.speed.start(), *self.speed.end()].map(fixed::speed);
        let [shortest, longest] = [*self.life.start(), *self.life.end()].map(i32::from);
        let Some(at) = fixed_position(at) else { return };
        for _ in 0..count.min(self.capacity - self.len()) {
            let angle = direction + self.chance.within(-spread / 2, spread / 2);
            let speed = self.chance.within(slowest, fastest);
            let life = self.chance.within(shortest, longest + 1);
            let velocity = [angle + ONE / 4, angle].map(|angle| fixed::times_sine(speed, angle));
            self.add(at, velocity, life as u16);
        }
    }

    /// Adds one particle that lasts `life` ticks.
    pub fn emit(&mut self, position: Vec2, velocity: Vec2, life: u16) {
        if let Some(position) = fixed_position(position) {
            self.add(position, velocity.to_array().map(fixed::speed), life);
        }
    }

    /// Moves and ages every particle by one tick.
    pub fn step(&mut self) {
        if self.is_empty() {
            return;
        }
        let gravity = self.gravity.to_array().map(fixed::speed);
        let kept = ONE - fixed::share(self.drag);
        self.particles.retain_mut(|particle| {
            for (axis, gravity) in gravity.into_iter().enumerate() {
                let velocity = scaled(particle.velocity[axis].saturating_add(gravity), kept);
                particle.velocity[axis] = velocity;
                particle.set_position(axis, particle.position(axis) + i64::from(velocity));
            }
            particle.age += 1;
            particle.age < particle.life
        });
    }

    /// Draws the particles that `viewport` shows, on a canvas with the screen's coordinates.
    ///
    /// A viewport from [`Viewport::between`] shows them that far through their last step.
    pub fn draw(&self, canvas: &mut Canvas, slots: &Slots, viewport: &Viewport) {
        if self.is_empty() {
            // Asking for the sheet has the engine load it ahead of the first burst.
            if let ParticleLook::Cells { slot, .. } = self.look {
                slots.get(slot);
            }
            return;
        }
        let canvas = &mut canvas.clipped(viewport.rect);
        let band = canvas.visible();
        match self.look {
            ParticleLook::Dots { colors, size } => {
                let side = i32::from(size);
                self.each_near(band, viewport, side, |particle, at| {
                    let color = colors[usize::from(particle.stage(colors.len() as u16))];
                    match side {
                        1 => canvas.set_pixel(at, color),
                        _ => {
                            canvas.fill_rect((at.x - side / 2, at.y - side / 2, side, side), color)
                        }
                    }
                });
            }
            ParticleLook::Cells { slot, first, count } => {
                let Some(sheet) = slots.get(slot) else { return };
                let Size { w, h } = sheet.cell_size();
                self.each_near(band, viewport, w.max(h), |particle, at| {
                    let image = first.saturating_add(particle.stage(count));
                    let Some(cell) = sheet.cell(image) else { return };
                    let Size { w, h } = cell.size();
                    canvas.blit(cell, (at.x - w / 2, at.y - h / 2), sheet.paint());
                });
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

    fn add(&mut self, [x, y]: [i64; 2], velocity: [i32; 2], life: u16) {
        if life > 0 && self.len() < self.capacity {
            let mut particle = Particle { velocity, life, ..Particle::default() };
            particle.set_position(0, x);
            particle.set_position(1, y);
            self.particles.push(particle);
        }
    }

    /// Calls `visit` with each particle that could reach `band`, if none is over `side` pixels
    /// across, and with the pixel of the screen that it is on.
    fn each_near(
        &self,
        band: Rect,
        viewport: &Viewport,
        side: i32,
        mut visit: impl FnMut(&Particle, Point),
    ) {
        let (origin, lag) = (viewport.projection().fixed_origin(), viewport.lag());
        let near = band.inset(-side / 2 - 1);
        let (columns, rows) = (near.x..near.right(), near.y..near.bottom());
        for particle in &self.particles {
            let on_screen = |axis: usize| {
                let has_lag = lag != 0 && particle.age != 0;
                let behind = if has_lag { scaled(particle.velocity[axis], lag) } else { 0 };
                ((particle.position(axis) - i64::from(behind) + origin[axis]) >> FRACTION_BITS)
                    as i32
            };
            let y = on_screen(1);
            if rows.contains(&y)
                && let x = on_screen(0)
                && columns.contains(&x)
            {
                visit(particle, Point::new(x, y));
            }
        }
    }
}

/// `position` in fixed point, if it is in the world.
fn fixed_position(position: Vec2) -> Option<[i64; 2]> {
    is_in_world(pixel_at(position)).then(|| position.to_array().map(fixed::from_f32))
}

/// Its position is kept in two parts, which take 12 bytes where two `i64`s would take 16.
#[derive(Clone, Copy, Debug, Default)]
struct Particle {
    pixel: [i32; 2],
    fraction: [u16; 2],
    velocity: [i32; 2],
    age: u16,
    life: u16,
}

impl Particle {
    #[inline(always)]
    fn position(&self, axis: usize) -> i64 {
        i64::from(self.pixel[axis]) << FRACTION_BITS | i64::from(self.fraction[axis])
    }

    #[inline(always)]
    fn set_position(&mut self, axis: usize, position: i64) {
        self.pixel[axis] = (position >> FRACTION_BITS) as i32;
        self.fraction[axis] = position as u16;
    }

    /// Which of `stages` equal parts of its life it is in.
    fn stage(&self, stages: u16) -> u16 {
        (u32::from(self.age) * u32::from(stages) / u32::from(self.life)) as u16
    }
}

/// An emitter's own stream of random numbers: a counter, scrambled.
///
/// It is written out here so that recordings show the same particles in every release.
#[derive(Clone, Debug)]
struct Chance(u32);

impl Chance {
    fn new(seed: u64) -> Self {
        Self(scrambled(scrambled((seed >> 32) as u32) ^ seed as u32))
    }

    /// A number from `low` up to, but not including, `high`.
    fn within(&mut self, low: i32, high: i32) -> i32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9);
        low + scaled(high - low, (scrambled(self.0) >> FRACTION_BITS) as i32)
    }
}

/// MurmurHash3's last step, in which each bit of `word` changes half of the result's.
fn scrambled(word: u32) -> u32 {
    let word = (word ^ word >> 16).wrapping_mul(0x85eb_ca6b);
    let word = (word ^ word >> 13).wrapping_mul(0xc2b2_ae35);
    word ^ word >> 16
}
