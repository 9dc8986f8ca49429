//! The engine's natives on `Vec4`.

use pulsar_macros::blueprint;

use crate::math::Vec4;

/// A vector from its components, each of 32 bits.
#[blueprint(type: NodeTypes::pure, category: "Vec4", name: "native::Vec4::new")]
#[inline]
pub fn new(x: f32, y: f32, z: f32, w: f32) -> Vec4 {
    Vec4::new(x, y, z, w)
}

/// The x component.
#[blueprint(type: NodeTypes::pure, category: "Vec4", name: "native::Vec4::x")]
#[inline]
pub fn x(v: Vec4) -> f32 {
    v.x
}

/// The y component.
#[blueprint(type: NodeTypes::pure, category: "Vec4", name: "native::Vec4::y")]
#[inline]
pub fn y(v: Vec4) -> f32 {
    v.y
}

/// The z component.
#[blueprint(type: NodeTypes::pure, category: "Vec4", name: "native::Vec4::z")]
#[inline]
pub fn z(v: Vec4) -> f32 {
    v.z
}

/// The w component.
#[blueprint(type: NodeTypes::pure, category: "Vec4", name: "native::Vec4::w")]
#[inline]
pub fn w(v: Vec4) -> f32 {
    v.w
}

/// The vector with a new x component.
#[blueprint(type: NodeTypes::pure, category: "Vec4", name: "native::Vec4::with_x")]
#[inline]
pub fn with_x(v: Vec4, value: f32) -> Vec4 {
    Vec4 { x: value, ..v }
}

/// The vector with a new y component.
#[blueprint(type: NodeTypes::pure, category: "Vec4", name: "native::Vec4::with_y")]
#[inline]
pub fn with_y(v: Vec4, value: f32) -> Vec4 {
    Vec4 { y: value, ..v }
}

/// The vector with a new z component.
#[blueprint(type: NodeTypes::pure, category: "Vec4", name: "native::Vec4::with_z")]
#[inline]
pub fn with_z(v: Vec4, value: f32) -> Vec4 {
    Vec4 { z: value, ..v }
}

/// The vector with a new w component.
#[blueprint(type: NodeTypes::pure, category: "Vec4", name: "native::Vec4::with_w")]
#[inline]
pub fn with_w(v: Vec4, value: f32) -> Vec4 {
    Vec4 { w: value, ..v }
}

/// The sum of two vectors.
#[blueprint(type: NodeTypes::pure, category: "Vec4", name: "native::Vec4::add")]
#[inline]
pub fn add(a: Vec4, b: Vec4) -> Vec4 {
    a + b
}

/// The vector `a` less `b`.
#[blueprint(type: NodeTypes::pure, category: "Vec4", name: "native::Vec4::sub")]
#[inline]
pub fn sub(a: Vec4, b: Vec4) -> Vec4 {
    a - b
}

/// The vector with each component multiplied by `k`.
#[blueprint(type: NodeTypes::pure, category: "Vec4", name: "native::Vec4::scale")]
#[inline]
pub fn scale(v: Vec4, k: f32) -> Vec4 {
    v * k
}

/// The dot product.
#[cfg(feature = "glam")]
#[blueprint(type: NodeTypes::pure, category: "Vec4", name: "native::Vec4::dot")]
#[inline]
pub fn dot(a: Vec4, b: Vec4) -> f32 {
    glam::Vec4::from(a).dot(b.into())
}

/// How long the vector is.
#[cfg(feature = "glam")]
#[blueprint(type: NodeTypes::pure, category: "Vec4", name: "native::Vec4::length")]
#[inline]
pub fn length(v: Vec4) -> f32 {
    glam::Vec4::from(v).length()
}

/// How far apart two points are.
#[cfg(feature = "glam")]
#[blueprint(type: NodeTypes::pure, category: "Vec4", name: "native::Vec4::distance")]
#[inline]
pub fn distance(a: Vec4, b: Vec4) -> f32 {
    glam::Vec4::from(a).distance(b.into())
}

/// The vector scaled to length 1. One with no length gives zero.
#[cfg(feature = "glam")]
#[blueprint(type: NodeTypes::pure, category: "Vec4", name: "native::Vec4::normalize")]
#[inline]
pub fn normalize(v: Vec4) -> Vec4 {
    glam::Vec4::from(v).normalize_or_zero().into()
}

/// The point a fraction `t` of the way from `a` to `b`. A `t` outside 0 to 1 goes past them.
#[cfg(feature = "glam")]
#[blueprint(type: NodeTypes::pure, category: "Vec4", name: "native::Vec4::lerp")]
#[inline]
pub fn lerp(a: Vec4, b: Vec4, t: f32) -> Vec4 {
    glam::Vec4::from(a).lerp(b.into(), t).into()
}

/// Whether all the components are equal.
#[blueprint(type: NodeTypes::pure, category: "Vec4", name: "native::Vec4::eq")]
#[inline]
pub fn eq(a: Vec4, b: Vec4) -> bool {
    a == b
}

/// Whether each component of `a` is within `epsilon` of that of `b`.
#[cfg(feature = "glam")]
#[blueprint(type: NodeTypes::pure, category: "Vec4", name: "native::Vec4::approx_eq")]
#[inline]
pub fn approx_eq(a: Vec4, b: Vec4, epsilon: f32) -> bool {
    glam::Vec4::from(a).abs_diff_eq(b.into(), epsilon)
}

/// The components as text: `(1, 2.5, 3, 4)`.
#[blueprint(type: NodeTypes::pure, category: "Vec4", name: "native::Vec4::to_string")]
#[inline]
pub fn to_string(v: Vec4) -> String {
    v.to_string()
}
