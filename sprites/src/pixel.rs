//! From positions to whole pixels.

use bblit_bitmap::Point;
use glam::Vec2;

/// How far the world reaches from its origin. Sums of a few such coordinates still fit an `i32`.
pub(crate) const WORLD_LIMIT: i32 = 1 << 29;

/// The pixel that holds `position`.
///
/// Coordinates beyond ±2²⁹ come out as that limit, and NaN as the negative one: far from any screen.
#[inline(always)]
pub fn pixel_at(position: Vec2) -> Point {
    Point::new(floor(position.x), floor(position.y))
}

// `f32::floor` needs `std`, and is a library call on both baseline x86-64 and the Cortex-M4.
#[inline(always)]
fn floor(value: f32) -> i32 {
    /// Adding this rounds anything within ±2²² to a whole number, which lands in the low bits.
    const ROUNDER: f32 = (3 << 22) as f32;
    let sum = value + ROUNDER;
    if sum.to_bits() >> 23 != ROUNDER.to_bits() >> 23 {
        return floor_far(value);
    }
    sum.to_bits() as i32 - ROUNDER.to_bits() as i32 - i32::from(sum - ROUNDER > value)
}

#[cold]
fn floor_far(value: f32) -> i32 {
    if value.is_nan() {
        -WORLD_LIMIT
    } else {
        (libm::floorf(value) as i32).clamp(-WORLD_LIMIT, WORLD_LIMIT)
    }
}

/// The position of a pixel's top left corner.
#[inline]
pub(crate) fn position_of(x: i32, y: i32) -> Vec2 {
    Vec2::new(x as f32, y as f32)
}

/// Where something that went from `previous` to `current` in one tick was after `fraction` of it.
#[inline]
pub(crate) fn between(previous: Vec2, current: Vec2, fraction: f32) -> Vec2 {
    // Measured back from the end, so that whatever stands still does not tremble with rounding.
    current + (previous - current) * (1.0 - fraction)
}
