//! The engine's natives on `Vec3`.

use pulsar_macros::blueprint;

use crate::math::Vec3;

/// A vector from its components, each of 32 bits.
#[blueprint(type: NodeTypes::pure, category: "Vec3", name: "native::Vec3::new")]
#[inline]
pub fn new(x: f32, y: f32, z: f32) -> Vec3 {
    Vec3::new(x, y, z)
}

/// The x component.
#[blueprint(type: NodeTypes::pure, category: "Vec3", name: "native::Vec3::x")]
#[inline]
pub fn x(v: Vec3) -> f32 {
    v.x
}

/// The y component.
#[blueprint(type: NodeTypes::pure, category: "Vec3", name: "native::Vec3::y")]
#[inline]
pub fn y(v: Vec3) -> f32 {
    v.y
}

/// The z component.
#[blueprint(type: NodeTypes::pure, category: "Vec3", name: "native::Vec3::z")]
#[inline]
pub fn z(v: Vec3) -> f32 {
    v.z
}

/// The vector with a new x component.
#[blueprint(type: NodeTypes::pure, category: "Vec3", name: "native::Vec3::with_x")]
#[inline]
pub fn with_x(v: Vec3, value: f32) -> Vec3 {
    Vec3 { x: value, ..v }
}

/// The vector with a new y component.
#[blueprint(type: NodeTypes::pure, category: "Vec3", name: "native::Vec3::with_y")]
#[inline]
pub fn with_y(v: Vec3, value: f32) -> Vec3 {
    Vec3 { y: value, ..v }
}

/// The vector with a new z component.
#[blueprint(type: NodeTypes::pure, category: "Vec3", name: "native::Vec3::with_z")]
#[inline]
pub fn with_z(v: Vec3, value: f32) -> Vec3 {
    Vec3 { z: value, ..v }
}

/// The sum of two vectors.
#[blueprint(type: NodeTypes::pure, category: "Vec3", name: "native::Vec3::add")]
#[inline]
pub fn add(a: Vec3, b: Vec3) -> Vec3 {
    a + b
}

/// The vector `a` less `b`.
#[blueprint(type: NodeTypes::pure, category: "Vec3", name: "native::Vec3::sub")]
#[inline]
pub fn sub(a: Vec3, b: Vec3) -> Vec3 {
    a - b
}

/// The vector with each component multiplied by `k`.
#[blueprint(type: NodeTypes::pure, category: "Vec3", name: "native::Vec3::scale")]
#[inline]
pub fn scale(v: Vec3, k: f32) -> Vec3 {
    v * k
}

/// The dot product.
#[cfg(feature = "glam")]
#[blueprint(type: NodeTypes::pure, category: "Vec3", name: "native::Vec3::dot")]
#[inline]
pub fn dot(a: Vec3, b: Vec3) -> f32 {
    glam::Vec3::from(a).dot(b.into())
}

/// The cross product, by the right-hand rule.
#[cfg(feature = "glam")]
#[blueprint(type: NodeTypes::pure, category: "Vec3", name: "native::Vec3::cross")]
#[inline]
pub fn cross(a: Vec3, b: Vec3) -> Vec3 {
    glam::Vec3::from(a).cross(b.into()).into()
}

/// How long the vector is.
#[cfg(feature = "glam")]
#[blueprint(type: NodeTypes::pure, category: "Vec3", name: "native::Vec3::length")]
#[inline]
pub fn length(v: Vec3) -> f32 {
    glam::Vec3::from(v).length()
}

/// How far apart two points are.
#[cfg(feature = "glam")]
#[blueprint(type: NodeTypes::pure, category: "Vec3", name: "native::Vec3::distance")]
#[inline]
pub fn distance(a: Vec3, b: Vec3) -> f32 {
    glam::Vec3::from(a).distance(b.into())
}

/// The vector scaled to length 1. One with no length gives zero.
#[cfg(feature = "glam")]
#[blueprint(type: NodeTypes::pure, category: "Vec3", name: "native::Vec3::normalize")]
#[inline]
pub fn normalize(v: Vec3) -> Vec3 {
    glam::Vec3::from(v).normalize_or_zero().into()
}

/// The point a fraction `t` of the way from `a` to `b`. A `t` outside 0 to 1 goes past them.
#[cfg(feature = "glam")]
#[blueprint(type: NodeTypes::pure, category: "Vec3", name: "native::Vec3::lerp")]
#[inline]
pub fn lerp(a: Vec3, b: Vec3, t: f32) -> Vec3 {
    glam::Vec3::from(a).lerp(b.into(), t).into()
}

/// Whether all the components are equal.
#[blueprint(type: NodeTypes::pure, category: "Vec3", name: "native::Vec3::eq")]
#[inline]
pub fn eq(a: Vec3, b: Vec3) -> bool {
    a == b
}

/// Whether each component of `a` is within `epsilon` of that of `b`.
#[cfg(feature = "glam")]
#[blueprint(type: NodeTypes::pure, category: "Vec3", name: "native::Vec3::approx_eq")]
#[inline]
pub fn approx_eq(a: Vec3, b: Vec3, epsilon: f32) -> bool {
    glam::Vec3::from(a).abs_diff_eq(b.into(), epsilon)
}

/// The components as text: `(1, 2.5, 3)`.
#[blueprint(type: NodeTypes::pure, category: "Vec3", name: "native::Vec3::to_string")]
#[inline]
pub fn to_string(v: Vec3) -> String {
    v.to_string()
}
