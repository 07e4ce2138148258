//! From positions to whole pixels.
//!
//! These functions read an `f32`'s bits. Without an FPU, a comparison or a conversion is a library
//! call of 30 to 100 cycles, and a tick makes several for each sprite.

use bblit_bitmap::Point;
use glam::Vec2;

/// How far the world reaches from its origin. Sums of a few such coordinates still fit an `i32`.
pub(crate) const WORLD_LIMIT: i32 = 1 << 29;

const SIGN: u32 = 1 << 31;

/// The pixel that holds `position`.
///
/// Coordinates beyond ±2²⁹ come out as that limit, and NaN as the negative one: far from any screen.
#[inline(always)]
pub fn pixel_at(position: Vec2) -> Point {
    Point::new(floor(position.x), floor(position.y))
}

/// One coordinate of [`pixel_at`].
#[cfg_attr(not(target_os = "none"), inline(always))]
pub(crate) fn floor(value: f32) -> i32 {
    /// With this exponent, the 24 digits that follow are a whole number as they stand.
    const WHOLE_EXPONENT: u32 = 127 + 31;
    const LIMIT_EXPONENT: u32 = 127 + WORLD_LIMIT.ilog2();

    let bits = value.to_bits();
    let exponent = bits << 1 >> 24;
    if exponent >= LIMIT_EXPONENT {
        return if bits <= f32::INFINITY.to_bits() { WORLD_LIMIT } else { -WORLD_LIMIT };
    }
    // Rounding a negative number down is -((magnitude - 1) rounded down) - 1, and `!n` is -n - 1.
    let digits = bits << 8 | SIGN;
    let shift = WHOLE_EXPONENT - exponent;
    let shifted = |digits: u32| digits.checked_shr(shift).unwrap_or(0) as i32;
    if bits > SIGN { !shifted(digits - 1) } else { shifted(digits) }
}

/// The least whole number that is not below `value`.
#[inline(always)]
pub(crate) fn ceil(value: f32) -> i32 {
    -floor(-value)
}

/// Whether a pixel that [`pixel_at`] gave is a real place, and not the limit.
#[inline(always)]
pub(crate) fn is_in_world(pixel: Point) -> bool {
    (1 - WORLD_LIMIT..WORLD_LIMIT).contains(&pixel.x)
        && (1 - WORLD_LIMIT..WORLD_LIMIT).contains(&pixel.y)
}

/// `value == 0.0`.
#[inline(always)]
pub(crate) fn is_zero(value: f32) -> bool {
    value.to_bits() << 1 == 0
}

/// `value == 1.0`.
#[inline(always)]
pub(crate) fn is_one(value: f32) -> bool {
    value.to_bits() == 1_f32.to_bits()
}

/// Whether two vectors have the same bits.
#[inline(always)]
pub(crate) fn is_same(a: Vec2, b: Vec2) -> bool {
    a.x.to_bits() == b.x.to_bits() && a.y.to_bits() == b.y.to_bits()
}

/// An integer that sorts as `value` does. Both zeros are equal, and NaN has no set place.
#[inline(always)]
pub(crate) fn ordered(value: f32) -> u32 {
    let bits = value.to_bits();
    if value.is_sign_negative() { bits.wrapping_neg() } else { bits | SIGN }
}

/// The position of a pixel's top left corner.
#[inline]
pub(crate) fn position_of(x: i32, y: i32) -> Vec2 {
    Vec2::new(x as f32, y as f32)
}

/// Where something that went from `previous` to `current` in one tick was after `fraction` of it.
#[inline]
pub(crate) fn between(previous: Vec2, current: Vec2, fraction: f32) -> Vec2 {
    if is_same(previous, current) || is_one(fraction) {
        return current;
    }
    // Measured back from the end, so that an axis which stands still does not tremble with rounding.
    current + (previous - current) * (1.0 - fraction)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every exponent and sign, with digits at and next to each whole number.
    fn samples() -> impl Iterator<Item = f32> + Clone {
        let digits = (0..24).flat_map(|bit| [1 << bit, (1 << bit) - 1, (1 << bit) + 1]);
        let with_exponent = |digits: u32| (0..512).map(move |top| top << 23 | (digits % (1 << 23)));
        digits.flat_map(with_exponent).map(f32::from_bits)
    }

    #[test]
    fn rounding_agrees_with_the_library() {
        for value in samples() {
            let expected = (libm::floorf(value) as i32).clamp(-WORLD_LIMIT, WORLD_LIMIT);
            assert_eq!(
                floor(value),
                if value.is_nan() { -WORLD_LIMIT } else { expected },
                "{value}"
            );
        }
    }

    #[test]
    fn ordering_agrees_with_comparing() {
        let numbers = samples().filter(|value| !value.is_nan());
        for (a, b) in numbers.clone().zip(numbers.skip(257)).chain([(0.0, -0.0)]) {
            assert_eq!(Some(ordered(a).cmp(&ordered(b))), a.partial_cmp(&b), "{a}, {b}");
        }
    }
}
