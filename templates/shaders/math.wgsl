/// The sum of `a` and `b`.
/// @node Math
fn add(a: f32, b: f32) -> f32 {
    return a + b;
}

/// `a` less `b`.
/// @node Math
fn subtract(a: f32, b: f32) -> f32 {
    return a - b;
}

/// `a` times `b`.
/// @node Math
fn multiply(a: f32, b: f32) -> f32 {
    return a * b;
}

/// `a` divided by `b`. The GPU decides what dividing by zero gives.
/// @node Math
fn divide(a: f32, b: f32) -> f32 {
    return a / b;
}

/// What is left of `a` after a floored division, so it has the sign of `b`.
/// @node Math
fn modulo(a: f32, b: f32) -> f32 {
    return a - b * floor(a / b);
}

/// `x` with the opposite sign.
/// @node Math
fn negate(x: f32) -> f32 {
    return -x;
}

/// `x` squared.
/// @node Math
fn square(x: f32) -> f32 {
    return x * x;
}

/// The square root. The GPU decides what a negative `x` gives.
/// @node Math
fn sqrt_(x: f32) -> f32 {
    return sqrt(x);
}

/// `base` raised to `exponent`. The GPU decides what a negative `base` gives.
/// @node Math
fn pow_(base: f32, exponent: f32) -> f32 {
    return pow(base, exponent);
}

/// The sine of an angle in radians.
/// @node Math
fn sin_(x: f32) -> f32 {
    return sin(x);
}

/// The cosine of an angle in radians.
/// @node Math
fn cos_(x: f32) -> f32 {
    return cos(x);
}

/// The tangent of an angle in radians.
/// @node Math
fn tan_(x: f32) -> f32 {
    return tan(x);
}

/// `x` without its sign.
/// @node Math
fn abs_(x: f32) -> f32 {
    return abs(x);
}

/// -1 below zero, 1 above it, and 0 at zero.
/// @node Math
fn sign_(x: f32) -> f32 {
    return sign(x);
}

/// The greatest whole number that is not above `x`.
/// @node Math
fn floor_(x: f32) -> f32 {
    return floor(x);
}

/// The least whole number that is not below `x`.
/// @node Math
fn ceil_(x: f32) -> f32 {
    return ceil(x);
}

/// The closest whole number. A half goes to the even one.
/// @node Math
fn round_(x: f32) -> f32 {
    return round(x);
}

/// How far `x` is above its floor.
/// @node Math
fn fract_(x: f32) -> f32 {
    return fract(x);
}

/// The lesser of the two.
/// @node Math
fn min_(a: f32, b: f32) -> f32 {
    return min(a, b);
}

/// The greater of the two.
/// @node Math
fn max_(a: f32, b: f32) -> f32 {
    return max(a, b);
}

/// `value`, kept between `min` and `max`.
/// @node Math
fn clamp_(value: f32, min: f32, max: f32) -> f32 {
    return clamp(value, min, max);
}

/// `x`, kept between 0 and 1.
/// @node Math
fn saturate_(x: f32) -> f32 {
    return saturate(x);
}

/// `a` when `t` is 0 and `b` when it is 1, on a line that goes on past both.
/// @node Math
fn lerp(a: f32, b: f32, t: f32) -> f32 {
    return mix(a, b, t);
}

/// 0 below `edge`, and 1 from there on.
/// @node Math
fn step_(edge: f32, x: f32) -> f32 {
    return step(edge, x);
}

/// Eases from 0 to 1 as `x` goes from `edge0` to `edge1`.
/// @node Math
fn smoothstep_(edge0: f32, edge1: f32, x: f32) -> f32 {
    return smoothstep(edge0, edge1, x);
}
