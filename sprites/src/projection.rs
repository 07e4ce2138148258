//! How positions reach the screen. Sprites, map layers and particles all go through this.

use bblit_bitmap::Point;
use glam::Vec2;

use crate::fixed;
use crate::pixel::{WORLD_LIMIT, ceil, floor, is_zero};

/// A camera and its place on the screen, made ready for many positions.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Projection {
    x: Axis,
    y: Axis,
}

/// A coordinate lands on floor(coordinate - `camera`) + `shift`.
#[derive(Clone, Copy, Debug, Default)]
struct Axis {
    /// A camera on a whole pixel is part of `shift`, and leaves 0 here. That spares a subtraction
    /// of floats.
    camera: f32,
    shift: i32,
}

impl Projection {
    /// Shows the point `camera` of the world at the pixel `corner` of the screen.
    pub fn new(camera: Vec2, corner: Point) -> Self {
        Self { x: Axis::new(camera.x, corner.x), y: Axis::new(camera.y, corner.y) }
    }

    /// The pixel of the screen that shows `position`. It is within ±2³⁰.
    #[inline(always)]
    pub fn pixel(&self, position: Vec2) -> Point {
        Point::new(self.x.pixel(position.x), self.y.pixel(position.y))
    }

    /// Where the world's origin is on the screen, in [fixed point](fixed).
    pub fn fixed_origin(&self) -> [i64; 2] {
        [self.x.fixed_origin(), self.y.fixed_origin()]
    }
}

impl Axis {
    fn new(camera: f32, corner: i32) -> Self {
        // Short shifts cannot bring the edge of the world, where NaN goes too, onto a screen.
        const LONGEST_SHIFT: i32 = WORLD_LIMIT / 4;

        let (pixel, corner) = (floor(camera), corner.clamp(-LONGEST_SHIFT, LONGEST_SHIFT));
        if pixel == ceil(camera) && pixel.abs() < LONGEST_SHIFT {
            Self { camera: 0.0, shift: corner - pixel }
        } else {
            Self { camera, shift: corner }
        }
    }

    #[inline(always)]
    fn pixel(self, coordinate: f32) -> i32 {
        floor(if is_zero(self.camera) { coordinate } else { coordinate - self.camera }) + self.shift
    }

    fn fixed_origin(self) -> i64 {
        (i64::from(self.shift) << fixed::FRACTION_BITS) - fixed::from_f32(self.camera)
    }
}
