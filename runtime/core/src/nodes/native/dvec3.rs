//! The engine's natives on `DVec3`.

use pulsar_macros::blueprint;

use crate::math::DVec3;

/// A vector from its components, each of 64 bits.
#[blueprint(type: NodeTypes::pure, category: "DVec3", name: "native::DVec3::new")]
#[inline]
pub fn new(x: f64, y: f64, z: f64) -> DVec3 {
    DVec3::new(x, y, z)
}

/// The x component.
#[blueprint(type: NodeTypes::pure, category: "DVec3", name: "native::DVec3::x")]
#[inline]
pub fn x(v: DVec3) -> f64 {
    v.x
}

/// The y component.
#[blueprint(type: NodeTypes::pure, category: "DVec3", name: "native::DVec3::y")]
#[inline]
pub fn y(v: DVec3) -> f64 {
    v.y
}

/// The z component.
#[blueprint(type: NodeTypes::pure, category: "DVec3", name: "native::DVec3::z")]
#[inline]
pub fn z(v: DVec3) -> f64 {
    v.z
}

/// The vector with a new x component.
#[blueprint(type: NodeTypes::pure, category: "DVec3", name: "native::DVec3::with_x")]
#[inline]
pub fn with_x(v: DVec3, value: f64) -> DVec3 {
    DVec3 { x: value, ..v }
}

/// The vector with a new y component.
#[blueprint(type: NodeTypes::pure, category: "DVec3", name: "native::DVec3::with_y")]
#[inline]
pub fn with_y(v: DVec3, value: f64) -> DVec3 {
    DVec3 { y: value, ..v }
}

/// The vector with a new z component.
#[blueprint(type: NodeTypes::pure, category: "DVec3", name: "native::DVec3::with_z")]
#[inline]
pub fn with_z(v: DVec3, value: f64) -> DVec3 {
    DVec3 { z: value, ..v }
}

/// The sum of two vectors.
#[blueprint(type: NodeTypes::pure, category: "DVec3", name: "native::DVec3::add")]
#[inline]
pub fn add(a: DVec3, b: DVec3) -> DVec3 {
    a + b
}

/// The vector `a` less `b`.
#[blueprint(type: NodeTypes::pure, category: "DVec3", name: "native::DVec3::sub")]
#[inline]
pub fn sub(a: DVec3, b: DVec3) -> DVec3 {
    a - b
}

/// The vector with each component multiplied by `k`.
#[blueprint(type: NodeTypes::pure, category: "DVec3", name: "native::DVec3::scale")]
#[inline]
pub fn scale(v: DVec3, k: f64) -> DVec3 {
    v * k
}

/// The dot product.
#[cfg(feature = "glam")]
#[blueprint(type: NodeTypes::pure, category: "DVec3", name: "native::DVec3::dot")]
#[inline]
pub fn dot(a: DVec3, b: DVec3) -> f64 {
    glam::DVec3::from(a).dot(b.into())
}

/// How long the vector is.
#[cfg(feature = "glam")]
#[blueprint(type: NodeTypes::pure, category: "DVec3", name: "native::DVec3::length")]
#[inline]
pub fn length(v: DVec3) -> f64 {
    glam::DVec3::from(v).length()
}

/// How far apart two points are.
#[cfg(feature = "glam")]
#[blueprint(type: NodeTypes::pure, category: "DVec3", name: "native::DVec3::distance")]
#[inline]
pub fn distance(a: DVec3, b: DVec3) -> f64 {
    glam::DVec3::from(a).distance(b.into())
}

/// The vector scaled to length 1. One with no length gives zero.
#[cfg(feature = "glam")]
#[blueprint(type: NodeTypes::pure, category: "DVec3", name: "native::DVec3::normalize")]
#[inline]
pub fn normalize(v: DVec3) -> DVec3 {
    glam::DVec3::from(v).normalize_or_zero().into()
}

/// The point a fraction `t` of the way from `a` to `b`. A `t` outside 0 to 1 goes past them.
#[cfg(feature = "glam")]
#[blueprint(type: NodeTypes::pure, category: "DVec3", name: "native::DVec3::lerp")]
#[inline]
pub fn lerp(a: DVec3, b: DVec3, t: f64) -> DVec3 {
    glam::DVec3::from(a).lerp(b.into(), t).into()
}

/// Whether all the components are equal.
#[blueprint(type: NodeTypes::pure, category: "DVec3", name: "native::DVec3::eq")]
#[inline]
pub fn eq(a: DVec3, b: DVec3) -> bool {
    a == b
}

/// Whether each component of `a` is within `epsilon` of that of `b`.
#[cfg(feature = "glam")]
#[blueprint(type: NodeTypes::pure, category: "DVec3", name: "native::DVec3::approx_eq")]
#[inline]
pub fn approx_eq(a: DVec3, b: DVec3, epsilon: f64) -> bool {
    glam::DVec3::from(a).abs_diff_eq(b.into(), epsilon)
}

/// The components as text: `(1, 2.5, 3)`.
#[blueprint(type: NodeTypes::pure, category: "DVec3", name: "native::DVec3::to_string")]
#[inline]
pub fn to_string(v: DVec3) -> String {
    v.to_string()
}
