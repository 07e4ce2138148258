//! Numbers in 65,536ths, for particles. They need no FPU, and no product is wider than 32 bits.

use crate::pixel::{ceil, floor};

pub(crate) const FRACTION_BITS: u32 = 16;
pub(crate) const ONE: i32 = 1 << FRACTION_BITS;

/// `value`, held within the world's limits as [`floor`] holds it.
pub(crate) fn from_f32(value: f32) -> i64 {
    let whole = floor(value);
    let fraction =
        if whole == ceil(value) { 0 } else { floor((value - whole as f32) * ONE as f32) };
    (i64::from(whole) << FRACTION_BITS) + i64::from(fraction.clamp(0, ONE - 1))
}

/// [`from_f32`] for a speed, which is held within ±16,384.
pub(crate) fn speed(value: f32) -> i32 {
    from_f32(value).clamp(-(1 << 30) + 1, (1 << 30) - 1) as i32
}

/// [`from_f32`] for a share, which is held from 0 to 1.
pub(crate) fn share(value: f32) -> i32 {
    speed(value).clamp(0, ONE)
}

/// `value` times a `share` from 0 to [`ONE`], rounded down.
#[inline(always)]
pub(crate) fn scaled(value: i32, share: i32) -> i32 {
    let low_part = (u32::from(value as u16) * share as u32) >> FRACTION_BITS;
    (value >> FRACTION_BITS) * share + low_part as i32
}

/// `length` times the sine of an angle, of which [`ONE`] is a whole turn.
pub(crate) fn times_sine(length: i32, angle: i32) -> i32 {
    // Ax - Bx³ + Cx⁵ has the value and slope of sin(xπ/2) at 0 and 1, and is within 0.0005 between.
    const A: i32 = 102_944;
    const B: i32 = 42_048;
    const C: i32 = ONE - A + B;

    let in_half_turn = angle & (ONE / 2 - 1);
    let x = 4 * in_half_turn.min(ONE / 2 - in_half_turn);
    let x_squared = scaled(x, x);
    let sine = scaled(A - scaled(B - scaled(C, x_squared), x_squared), x).min(ONE);
    if angle & (ONE / 2) == 0 { scaled(length, sine) } else { -scaled(length, sine) }
}

#[cfg(test)]
mod tests {
    use core::f32::consts::TAU;

    use super::*;

    #[test]
    fn the_sine_is_close_all_the_way_round() {
        for angle in (-ONE..2 * ONE).step_by(61) {
            let expected = libm::sinf(angle as f32 / ONE as f32 * TAU) * 100_000.0;
            assert!((times_sine(100_000, angle) as f32 - expected).abs() < 50.0, "{angle}");
        }
    }
}
