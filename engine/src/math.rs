//! Maths that gives the same bits on every target.
//!
//! The standard library's `sin` and its kin come from the platform, so a recorded game would go
//! its own way on another machine. These come from `libm`, as do those inside [`Vec2`].

pub use core::f32::consts::{PI, TAU};

pub use glam::{Vec2, vec2};
pub use libm::{
    acosf as acos, asinf as asin, atan2f as atan2, ceilf as ceil, cosf as cos, expf as exp,
    floorf as floor, hypotf as hypot, logf as ln, powf as pow, roundf as round, sinf as sin,
    sqrtf as sqrt, tanf as tan,
};

/// The value that is the fraction `t` of the way from `from` to `to`.
pub fn lerp(from: f32, to: f32, t: f32) -> f32 {
    from + (to - from) * t
}

/// `value` moved toward `target` by `step`, and never past it.
///
/// ```
/// assert_eq!(bblit::math::approach(3.0, 0.0, 2.0), 1.0);
/// assert_eq!(bblit::math::approach(-1.0, 0.0, 2.0), 0.0);
/// ```
pub fn approach(value: f32, target: f32, step: f32) -> f32 {
    if value < target { (value + step).min(target) } else { (value - step).max(target) }
}
