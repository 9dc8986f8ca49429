//! The engine's natives on floats, ints and strings.

use pulsar_macros::blueprint;

use crate::{Fallible, Fault};

/// The sine of an angle in radians.
#[blueprint(type: NodeTypes::pure, category: "Math", name: "native::math::sin")]
#[inline]
pub fn sin(x: f64) -> f64 {
    x.sin()
}

/// The cosine of an angle in radians.
#[blueprint(type: NodeTypes::pure, category: "Math", name: "native::math::cos")]
#[inline]
pub fn cos(x: f64) -> f64 {
    x.cos()
}

/// The tangent of an angle in radians.
#[blueprint(type: NodeTypes::pure, category: "Math", name: "native::math::tan")]
#[inline]
pub fn tan(x: f64) -> f64 {
    x.tan()
}

/// The angle, in radians, that has this sine. Gives NaN outside -1 to 1.
#[blueprint(type: NodeTypes::pure, category: "Math", name: "native::math::asin")]
#[inline]
pub fn asin(x: f64) -> f64 {
    x.asin()
}

/// The angle, in radians, that has this cosine. Gives NaN outside -1 to 1.
#[blueprint(type: NodeTypes::pure, category: "Math", name: "native::math::acos")]
#[inline]
pub fn acos(x: f64) -> f64 {
    x.acos()
}

/// The angle, in radians, that has this tangent.
#[blueprint(type: NodeTypes::pure, category: "Math", name: "native::math::atan")]
#[inline]
pub fn atan(x: f64) -> f64 {
    x.atan()
}

/// The angle of the point (`x`, `y`) from the x axis, in radians from -π to π.
#[blueprint(type: NodeTypes::pure, category: "Math", name: "native::math::atan2")]
#[inline]
pub fn atan2(y: f64, x: f64) -> f64 {
    y.atan2(x)
}

/// The square root. A negative value gives NaN.
#[blueprint(type: NodeTypes::pure, category: "Math", name: "native::math::sqrt")]
#[inline]
pub fn sqrt(x: f64) -> f64 {
    x.sqrt()
}

/// The float without its sign.
#[blueprint(type: NodeTypes::pure, category: "Math", name: "native::math::abs")]
#[inline]
pub fn abs(x: f64) -> f64 {
    x.abs()
}

/// Rounds down to a whole number.
#[blueprint(type: NodeTypes::pure, category: "Math", name: "native::math::floor")]
#[inline]
pub fn floor(x: f64) -> f64 {
    x.floor()
}

/// Rounds up to a whole number.
#[blueprint(type: NodeTypes::pure, category: "Math", name: "native::math::ceil")]
#[inline]
pub fn ceil(x: f64) -> f64 {
    x.ceil()
}

/// Rounds to the closest whole number. A half goes away from zero.
#[blueprint(type: NodeTypes::pure, category: "Math", name: "native::math::round")]
#[inline]
pub fn round(x: f64) -> f64 {
    x.round()
}

/// The constant e raised to `x`.
#[blueprint(type: NodeTypes::pure, category: "Math", name: "native::math::exp")]
#[inline]
pub fn exp(x: f64) -> f64 {
    x.exp()
}

/// The natural logarithm.
#[blueprint(type: NodeTypes::pure, category: "Math", name: "native::math::ln")]
#[inline]
pub fn ln(x: f64) -> f64 {
    x.ln()
}

/// 1 for a positive value or 0, and -1 for a negative value or -0. NaN stays NaN.
#[blueprint(type: NodeTypes::pure, category: "Math", name: "native::math::sign")]
#[inline]
pub fn sign(x: f64) -> f64 {
    x.signum()
}

/// An angle in degrees, as radians.
#[blueprint(type: NodeTypes::pure, category: "Math", name: "native::math::to_radians")]
#[inline]
pub fn to_radians(x: f64) -> f64 {
    x.to_radians()
}

/// An angle in radians, as degrees.
#[blueprint(type: NodeTypes::pure, category: "Math", name: "native::math::to_degrees")]
#[inline]
pub fn to_degrees(x: f64) -> f64 {
    x.to_degrees()
}

/// The base raised to `exp`.
#[blueprint(type: NodeTypes::pure, category: "Math", name: "native::math::pow")]
#[inline]
pub fn pow(base: f64, exp: f64) -> f64 {
    base.powf(exp)
}

/// The lesser of two floats. If one is NaN, gives the other.
#[blueprint(type: NodeTypes::pure, category: "Math", name: "native::math::min")]
#[inline]
pub fn min(a: f64, b: f64) -> f64 {
    a.min(b)
}

/// The greater of two floats. If one is NaN, gives the other.
#[blueprint(type: NodeTypes::pure, category: "Math", name: "native::math::max")]
#[inline]
pub fn max(a: f64, b: f64) -> f64 {
    a.max(b)
}

/// Raises the float to `min`, then lowers it to `max`. So `max` wins if they cross.
#[blueprint(type: NodeTypes::pure, category: "Math", name: "native::math::clamp")]
#[inline]
pub fn clamp(x: f64, min: f64, max: f64) -> f64 {
    x.max(min).min(max)
}

/// The point a fraction `t` of the way from `a` to `b`. A `t` outside 0 to 1 goes past them.
#[blueprint(type: NodeTypes::pure, category: "Math", name: "native::math::lerp")]
#[inline]
pub fn lerp(a: f64, b: f64, t: f64) -> f64 {
    crate::nodes::math::lerp(a, b, t)
}

/// The constant π.
#[blueprint(type: NodeTypes::pure, category: "Math", name: "native::math::pi")]
#[inline]
pub fn pi() -> f64 {
    std::f64::consts::PI
}

/// The int without its sign. The smallest int wraps to itself.
#[blueprint(type: NodeTypes::pure, category: "Math", name: "native::int::abs")]
#[inline]
pub fn int_abs(x: i64) -> i64 {
    x.wrapping_abs()
}

/// The lesser of two ints.
#[blueprint(type: NodeTypes::pure, category: "Math", name: "native::int::min")]
#[inline]
pub fn int_min(a: i64, b: i64) -> i64 {
    a.min(b)
}

/// The greater of two ints.
#[blueprint(type: NodeTypes::pure, category: "Math", name: "native::int::max")]
#[inline]
pub fn int_max(a: i64, b: i64) -> i64 {
    a.max(b)
}

/// Raises the int to `min`, then lowers it to `max`. So `max` wins if they cross.
#[blueprint(type: NodeTypes::pure, category: "Math", name: "native::int::clamp")]
#[inline]
pub fn int_clamp(x: i64, min: i64, max: i64) -> i64 {
    x.max(min).min(max)
}

/// How many code points the string has.
#[blueprint(type: NodeTypes::pure, category: "String", name: "native::string::len")]
#[inline]
pub fn len(s: &str) -> i64 {
    s.chars().count() as i64
}

/// Whether the pattern occurs in the string, in the same case.
#[blueprint(type: NodeTypes::pure, category: "String", name: "native::string::contains")]
#[inline]
pub fn contains(s: &str, pattern: &str) -> bool {
    s.contains(pattern)
}

/// The string in capitals.
#[blueprint(type: NodeTypes::pure, category: "String", name: "native::string::to_upper")]
#[inline]
pub fn to_upper(s: &str) -> String {
    s.to_uppercase()
}

/// The string in small letters.
#[blueprint(type: NodeTypes::pure, category: "String", name: "native::string::to_lower")]
#[inline]
pub fn to_lower(s: &str) -> String {
    s.to_lowercase()
}

/// The string without the white space at its start and end.
#[blueprint(type: NodeTypes::pure, category: "String", name: "native::string::trim")]
#[inline]
pub fn trim(s: &str) -> String {
    s.trim().to_owned()
}

/// Reads a decimal int, ignoring white space around it. Fails for any other text.
#[blueprint(type: NodeTypes::pure, category: "String", name: "native::string::parse_int")]
pub fn parse_int(s: &str) -> Fallible<i64> {
    s.trim().parse().map_err(|_| Fault::new(format!("{s:?} is not an int")))
}

/// Reads a float, ignoring white space around it. Fails for any other text.
#[blueprint(type: NodeTypes::pure, category: "String", name: "native::string::parse_float")]
pub fn parse_float(s: &str) -> Fallible<f64> {
    s.trim().parse().map_err(|_| Fault::new(format!("{s:?} is not a float")))
}
