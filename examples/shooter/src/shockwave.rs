//! A ring that bends the picture as it spreads, and turns the bullets inside it to gems.

use bblit::prelude::*;

use crate::mission::Mission;
use crate::{SCREEN, loot};

const SPEED: f32 = 6.0;
const THICKNESS: f32 = 36.0;
/// Far enough to cross the screen from any corner.
const LAST_RADIUS: f32 = 400.0 + THICKNESS;
/// An index of the field holds an offset, as two nibbles that each count from this.
const BIAS: i8 = 8;
const STILL: u8 = 0x88;

pub struct Shockwave {
    center: Vec2,
    radius: f32,
    /// For each pixel of the screen, where to read the world from.
    field: Bitmap,
    offsets: Displacements,
}

impl Shockwave {
    pub fn new() -> Result<Self, Error> {
        Ok(Self {
            center: Vec2::ZERO,
            radius: LAST_RADIUS,
            field: Bitmap::new(SCREEN.size())?.with_key(STILL),
            offsets: Displacements::from_fn(|index| {
                [index >> 4, index & 15].map(|nibble| nibble.cast_signed() - BIAS)
            }),
        })
    }

    pub fn is_spreading(&self) -> bool {
        self.radius < LAST_RADIUS
    }

    /// Whether the front crosses `point` on this tick.
    pub fn is_passing(&self, point: Vec2) -> bool {
        self.is_spreading() && (0.0..SPEED).contains(&self.depth_at(point))
    }

    /// Draws this frame's ring into the field.
    pub fn prepare(&mut self) {
        if !self.is_spreading() {
            return;
        }
        for (pixel, n) in self.field.pixels_mut().iter_mut().zip(0..) {
            let outward = vec2((n % SCREEN.w) as f32, (n / SCREEN.w) as f32) - self.center;
            let through = (self.radius - outward.length()) / THICKNESS;
            *pixel = STILL;
            if (0.0..1.0).contains(&through) {
                let offset = outward.normalize_or_zero() * sin(through * TAU) * -7.0;
                let [x, y] = offset.to_array().map(|axis| (axis as i8 + BIAS).cast_unsigned());
                *pixel = x << 4 | y;
            }
        }
    }

    pub fn draw(&self, world: &Bitmap, canvas: &mut Canvas, rim: u8) {
        canvas.blit(world, (0, 0), Style::PLAIN);
        canvas.blit_displaced(world, &self.field, (0, 0), &self.offsets);
        canvas.circle(pixel_at(self.center), self.radius as i32, rim);
    }

    /// How far behind the front `point` is.
    fn depth_at(&self, point: Vec2) -> f32 {
        self.radius - point.distance(self.center)
    }
}

pub fn set_off(cx: &mut Cx<Mission>, center: Vec2, flash: Rgb) {
    cx.scene.shockwave.center = center;
    cx.scene.shockwave.radius = 0.0;
    cx.scene.flash = (flash, 0.45);
}

/// Moves the ring on by a tick.
pub fn sweep(cx: &mut Cx<Mission>) {
    let wave = &mut cx.scene.shockwave;
    if !wave.is_spreading() {
        return;
    }
    wave.radius += SPEED;
    for (_, sprite) in cx.sprites.iter_mut() {
        if sprite.kind == kind::ENEMY_BULLET && wave.depth_at(sprite.position) > 0.0 {
            *sprite = loot::gem(sprite.position);
        }
    }
}
