//! A ring that bends the picture as it spreads, and turns the bullets inside it to gems.

use bblit::prelude::*;

use crate::mission::Mission;
use crate::{SCREEN, loot};

const SPEED: f32 = 6.0;
const THICKNESS: f32 = 36.0;
/// The furthest that a pixel is moved. It must be less than `BIAS`.
const STRENGTH: f32 = 7.0;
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
        let Self { center, radius, .. } = *self;
        let rows = self.field.pixels_mut().chunks_mut(SCREEN.w as usize);
        for (row, y) in rows.zip(0..) {
            row.fill(STILL);
            for x in ring_columns(center, radius, y as f32) {
                let outward = vec2(x as f32, y as f32) - center;
                let through = ((radius - outward.length()) / THICKNESS).clamp(0.0, 1.0);
                row[x] = encode(outward.normalize_or_zero() * sin(through * TAU) * -STRENGTH);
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

/// The columns of the screen at which the ring crosses row `y`.
fn ring_columns(center: Vec2, radius: f32, y: f32) -> impl Iterator<Item = usize> {
    let height = y - center.y;
    let half_chord = |radius: f32| sqrt((radius * radius - height * height).max(0.0));
    let (outer, inner) = (half_chord(radius), half_chord((radius - THICKNESS).max(0.0)));
    let column = |offset: f32| (center.x + offset).clamp(0.0, SCREEN.w as f32) as usize;
    (column(-outer)..column(-inner)).chain(column(inner)..column(outer))
}

/// The index of the field that stands for `offset`.
fn encode(offset: Vec2) -> u8 {
    let [x, y] = offset.to_array().map(|axis| (axis as i8 + BIAS).cast_unsigned());
    x << 4 | y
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
