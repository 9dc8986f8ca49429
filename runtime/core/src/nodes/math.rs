//! Arithmetic. Ints wrap on overflow, and floats follow IEEE 754. The operators are declared on ints: the compiler
//! gives them any other type that is wired in.

use std::f64::consts::{PI, TAU};
use std::fmt::Display;

use pulsar_macros::blueprint;

use crate::{Fallible, Fault};

/// The sum of two ints, floats or vectors, whichever is wired in. Ints wrap on overflow.
#[blueprint(type: NodeTypes::pure, category: "Math")]
#[inline]
pub fn add(a: i64, b: i64) -> i64 {
    a.wrapping_add(b)
}

/// The int, float or vector `a` less `b`. Ints wrap on overflow.
#[blueprint(type: NodeTypes::pure, category: "Math")]
#[inline]
pub fn subtract(a: i64, b: i64) -> i64 {
    a.wrapping_sub(b)
}

/// The product of two ints, floats or vectors, or of a vector and a float. Ints wrap on overflow.
#[blueprint(type: NodeTypes::pure, category: "Math")]
#[inline]
pub fn multiply(a: i64, b: i64) -> i64 {
    a.wrapping_mul(b)
}

/// The int, float or vector `a` over `b`. An int is cut toward zero, and an int over 0 gives 0. Fails for the smallest
/// int over -1.
#[blueprint(type: NodeTypes::pure, category: "Math")]
#[inline]
pub fn divide(a: i64, b: i64) -> Fallible<i64> {
    if b == 0 {
        return Ok(0);
    }
    a.checked_div(b).ok_or_else(|| Fault::new("the smallest int divided by -1 overflows"))
}

/// What is left of `a` after dividing by `b`, with the sign of `a`. If `b` is 0, ints give 0 and floats NaN.
#[blueprint(type: NodeTypes::pure, category: "Math")]
#[inline]
pub fn modulo(a: i64, b: i64) -> i64 {
    a.checked_rem(b).unwrap_or(0)
}

/// The int, float or vector with the opposite sign. The smallest int wraps to itself.
#[blueprint(type: NodeTypes::pure, category: "Math")]
#[inline]
pub fn negate(value: i64) -> i64 {
    value.wrapping_neg()
}

/// The value without its sign.
#[blueprint(type: NodeTypes::pure, category: "Math")]
#[inline]
pub fn abs(value: f64) -> f64 {
    value.abs()
}

/// 1 for a positive value or 0, and -1 for a negative value or -0. NaN stays NaN.
#[blueprint(type: NodeTypes::pure, category: "Math")]
#[inline]
pub fn sign(value: f64) -> f64 {
    value.signum()
}

/// Rounds up to a whole number.
#[blueprint(type: NodeTypes::pure, category: "Math")]
#[inline]
pub fn ceil(value: f64) -> f64 {
    value.ceil()
}

/// Rounds down to a whole number.
#[blueprint(type: NodeTypes::pure, category: "Math")]
#[inline]
pub fn floor(value: f64) -> f64 {
    value.floor()
}

/// Rounds to the closest whole number. A half goes away from zero.
#[blueprint(type: NodeTypes::pure, category: "Math")]
#[inline]
pub fn round(value: f64) -> f64 {
    value.round()
}

/// The float less its fraction, as an int. NaN gives 0, and a float past the range of an int gives the nearest int.
#[blueprint(type: NodeTypes::pure, category: "Math")]
#[inline]
pub fn truncate_to_int(value: f64) -> i64 {
    value as i64
}

/// Rounds down to an int. NaN gives 0, and a float past the range of an int gives the nearest int.
#[blueprint(type: NodeTypes::pure, category: "Math")]
#[inline]
pub fn floor_to_int(value: f64) -> i64 {
    value.floor() as i64
}

/// Rounds up to an int. NaN gives 0, and a float past the range of an int gives the nearest int.
#[blueprint(type: NodeTypes::pure, category: "Math")]
#[inline]
pub fn ceil_to_int(value: f64) -> i64 {
    value.ceil() as i64
}

/// Rounds to the closest int, and a half away from zero.
/// NaN gives 0, and a float past the range of an int gives the nearest int.
#[blueprint(type: NodeTypes::pure, category: "Math")]
#[inline]
pub fn round_to_int(value: f64) -> i64 {
    value.round() as i64
}

/// The base raised to the exponent.
#[blueprint(type: NodeTypes::pure, category: "Math")]
#[inline]
pub fn power(base: f64, exponent: f64) -> f64 {
    base.powf(exponent)
}

/// The square root. A negative value gives NaN.
#[blueprint(type: NodeTypes::pure, category: "Math")]
#[inline]
pub fn sqrt(value: f64) -> f64 {
    value.sqrt()
}

/// The sine of an angle in radians.
#[blueprint(type: NodeTypes::pure, category: "Math")]
#[inline]
pub fn sin(angle: f64) -> f64 {
    angle.sin()
}

/// The cosine of an angle in radians.
#[blueprint(type: NodeTypes::pure, category: "Math")]
#[inline]
pub fn cos(angle: f64) -> f64 {
    angle.cos()
}

/// The tangent of an angle in radians.
#[blueprint(type: NodeTypes::pure, category: "Math")]
#[inline]
pub fn tan(angle: f64) -> f64 {
    angle.tan()
}

/// The same angle in radians.
#[blueprint(type: NodeTypes::pure, category: "Math")]
#[inline]
pub fn degrees_to_radians(degrees: f64) -> f64 {
    degrees.to_radians()
}

/// The same angle in degrees.
#[blueprint(type: NodeTypes::pure, category: "Math")]
#[inline]
pub fn radians_to_degrees(radians: f64) -> f64 {
    radians.to_degrees()
}

/// The shortest turn from `angle1` to `angle2`, in radians from -π up to π.
#[blueprint(type: NodeTypes::pure, category: "Math")]
#[inline]
pub fn angle_difference(angle1: f64, angle2: f64) -> f64 {
    (angle2 - angle1 + PI).rem_euclid(TAU) - PI
}

/// The lesser of two floats. If one is NaN, gives the other.
#[blueprint(type: NodeTypes::pure, category: "Math")]
#[inline]
pub fn min(a: f64, b: f64) -> f64 {
    a.min(b)
}

/// The greater of two floats. If one is NaN, gives the other.
#[blueprint(type: NodeTypes::pure, category: "Math")]
#[inline]
pub fn max(a: f64, b: f64) -> f64 {
    a.max(b)
}

#[cold]
fn empty_range(min: impl Display, max: impl Display) -> Fault {
    Fault::new(format!("cannot clamp: no number is between min {min} and max {max}"))
}

/// Keeps the value between `min` and `max`. Fails if `min` is above `max`, or either is NaN.
#[blueprint(type: NodeTypes::pure, category: "Math")]
#[inline]
pub fn clamp(value: f64, min: f64, max: f64) -> Fallible<f64> {
    if min <= max { Ok(value.clamp(min, max)) } else { Err(empty_range(min, max)) }
}

/// `clamp` in 32 bits. Fails if `min` is above `max`, or either is NaN.
#[blueprint(type: NodeTypes::pure, category: "Math")]
#[inline]
pub fn clamp_to_range(value: f32, min: f32, max: f32) -> Fallible<f32> {
    if min <= max { Ok(value.clamp(min, max)) } else { Err(empty_range(min, max)) }
}

/// Whether the value is from `min` to `max`, both included, compared in 32 bits.
#[blueprint(type: NodeTypes::pure, category: "Math")]
#[inline]
pub fn in_range(value: f32, min: f32, max: f32) -> bool {
    min <= value && value <= max
}

/// The point a fraction `t` of the way from `a` to `b`. A `t` outside 0 to 1 goes past them.
#[blueprint(type: NodeTypes::pure, category: "Math")]
#[inline]
pub fn lerp(a: f64, b: f64, t: f64) -> f64 {
    a + (b - a) * t
}

/// Carries a value from one range to the same place in another, without clamping. Gives `to_min` if the first range
/// has no width.
#[blueprint(type: NodeTypes::pure, category: "Math")]
#[inline]
pub fn map_range(value: f32, from_min: f32, from_max: f32, to_min: f32, to_max: f32) -> f32 {
    let width = from_max - from_min;
    if width == 0.0 { to_min } else { to_min + (value - from_min) * (to_max - to_min) / width }
}

/// An S-shaped curve that rises from 0 at `edge0` to 1 at `edge1`, and is flat outside them.
#[blueprint(type: NodeTypes::pure, category: "Math")]
#[inline]
pub fn smoothstep(edge0: f32, edge1: f32, x: f32) -> f32 {
    let t = ((x - edge0) / (edge1 - edge0)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// A bouncing height from 0 to 1: the sine of `time` times `frequency`, without its sign.
#[blueprint(type: NodeTypes::pure, category: "Math")]
#[inline]
pub fn bounce_value(time: f32, frequency: f32) -> f32 {
    (time * frequency).sin().abs()
}

/// Goes from 0 up to `length` and back, over and over, as `t` grows from 0. A negative `t` can leave that range, and a
/// length of 0 gives NaN.
#[blueprint(type: NodeTypes::pure, category: "Math")]
#[inline]
pub fn ping_pong(t: f32, length: f32) -> f32 {
    let along = t % length;
    if (t / length).floor() % 2.0 == 0.0 { along } else { length - along }
}

/// The same as `lerp`.
#[blueprint(type: NodeTypes::pure, category: "Easing")]
#[inline]
pub fn ease_lerp(a: f64, b: f64, t: f64) -> f64 {
    lerp(a, b, t)
}

/// A curve from 0 to 1 that starts slowly: `t * t`.
#[blueprint(type: NodeTypes::pure, category: "Easing")]
#[inline]
pub fn ease_in(t: f64) -> f64 {
    t * t
}

/// A curve from 0 to 1 that ends slowly: `t * (2 - t)`.
#[blueprint(type: NodeTypes::pure, category: "Easing")]
#[inline]
pub fn ease_out(t: f64) -> f64 {
    t * (2.0 - t)
}
