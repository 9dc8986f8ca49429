//! The engine's natives on `Vec2`.

use pulsar_macros::blueprint;

use crate::math::Vec2;

/// A vector from its components, each of 32 bits.
#[blueprint(type: NodeTypes::pure, category: "Vec2", name: "native::Vec2::new")]
#[inline]
pub fn new(x: f32, y: f32) -> Vec2 {
    Vec2::new(x, y)
}

/// The x component.
#[blueprint(type: NodeTypes::pure, category: "Vec2", name: "native::Vec2::x")]
#[inline]
pub fn x(v: Vec2) -> f32 {
    v.x
}

/// The y component.
#[blueprint(type: NodeTypes::pure, category: "Vec2", name: "native::Vec2::y")]
#[inline]
pub fn y(v: Vec2) -> f32 {
    v.y
}

/// The vector with a new x component.
#[blueprint(type: NodeTypes::pure, category: "Vec2", name: "native::Vec2::with_x")]
#[inline]
pub fn with_x(v: Vec2, value: f32) -> Vec2 {
    Vec2 { x: value, ..v }
}

/// The vector with a new y component.
#[blueprint(type: NodeTypes::pure, category: "Vec2", name: "native::Vec2::with_y")]
#[inline]
pub fn with_y(v: Vec2, value: f32) -> Vec2 {
    Vec2 { y: value, ..v }
}

/// The sum of two vectors.
#[blueprint(type: NodeTypes::pure, category: "Vec2", name: "native::Vec2::add")]
#[inline]
pub fn add(a: Vec2, b: Vec2) -> Vec2 {
    a + b
}

/// The vector `a` less `b`.
#[blueprint(type: NodeTypes::pure, category: "Vec2", name: "native::Vec2::sub")]
#[inline]
pub fn sub(a: Vec2, b: Vec2) -> Vec2 {
    a - b
}

/// The vector with each component multiplied by `k`.
#[blueprint(type: NodeTypes::pure, category: "Vec2", name: "native::Vec2::scale")]
#[inline]
pub fn scale(v: Vec2, k: f32) -> Vec2 {
    v * k
}

/// The dot product.
#[cfg(feature = "glam")]
#[blueprint(type: NodeTypes::pure, category: "Vec2", name: "native::Vec2::dot")]
#[inline]
pub fn dot(a: Vec2, b: Vec2) -> f32 {
    glam::Vec2::from(a).dot(b.into())
}

/// How long the vector is.
#[cfg(feature = "glam")]
#[blueprint(type: NodeTypes::pure, category: "Vec2", name: "native::Vec2::length")]
#[inline]
pub fn length(v: Vec2) -> f32 {
    glam::Vec2::from(v).length()
}

/// How far apart two points are.
#[cfg(feature = "glam")]
#[blueprint(type: NodeTypes::pure, category: "Vec2", name: "native::Vec2::distance")]
#[inline]
pub fn distance(a: Vec2, b: Vec2) -> f32 {
    glam::Vec2::from(a).distance(b.into())
}

/// The vector scaled to length 1. One with no length gives zero.
#[cfg(feature = "glam")]
#[blueprint(type: NodeTypes::pure, category: "Vec2", name: "native::Vec2::normalize")]
#[inline]
pub fn normalize(v: Vec2) -> Vec2 {
    glam::Vec2::from(v).normalize_or_zero().into()
}

/// The point a fraction `t` of the way from `a` to `b`. A `t` outside 0 to 1 goes past them.
#[cfg(feature = "glam")]
#[blueprint(type: NodeTypes::pure, category: "Vec2", name: "native::Vec2::lerp")]
#[inline]
pub fn lerp(a: Vec2, b: Vec2, t: f32) -> Vec2 {
    glam::Vec2::from(a).lerp(b.into(), t).into()
}

/// Whether all the components are equal.
#[blueprint(type: NodeTypes::pure, category: "Vec2", name: "native::Vec2::eq")]
#[inline]
pub fn eq(a: Vec2, b: Vec2) -> bool {
    a == b
}

/// Whether each component of `a` is within `epsilon` of that of `b`.
#[cfg(feature = "glam")]
#[blueprint(type: NodeTypes::pure, category: "Vec2", name: "native::Vec2::approx_eq")]
#[inline]
pub fn approx_eq(a: Vec2, b: Vec2, epsilon: f32) -> bool {
    glam::Vec2::from(a).abs_diff_eq(b.into(), epsilon)
}

/// The components as text: `(1, 2.5)`.
#[blueprint(type: NodeTypes::pure, category: "Vec2", name: "native::Vec2::to_string")]
#[inline]
pub fn to_string(v: Vec2) -> String {
    v.to_string()
}
