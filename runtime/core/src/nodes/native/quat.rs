//! The engine's natives on `Quat`.

use pulsar_macros::blueprint;

use crate::math::Quat;
#[cfg(feature = "glam")]
use crate::math::Vec3;

/// A quaternion from its components, as they are. To be a rotation it must have length 1.
#[blueprint(type: NodeTypes::pure, category: "Quat", name: "native::Quat::new")]
#[inline]
pub fn new(x: f32, y: f32, z: f32, w: f32) -> Quat {
    Quat::new(x, y, z, w)
}

/// The rotation that changes nothing.
#[blueprint(type: NodeTypes::pure, category: "Quat", name: "native::Quat::identity")]
#[inline]
pub fn identity() -> Quat {
    Quat::IDENTITY
}

/// A turn about an axis of any length, by the right-hand rule. An axis with no length gives no rotation.
#[cfg(feature = "glam")]
#[blueprint(type: NodeTypes::pure, category: "Quat", name: "native::Quat::from_axis_angle")]
#[inline]
pub fn from_axis_angle(axis: Vec3, radians: f32) -> Quat {
    glam::Vec3::from(axis)
        .try_normalize()
        .map_or(Quat::IDENTITY, |axis| glam::Quat::from_axis_angle(axis, radians).into())
}

/// The x component.
#[blueprint(type: NodeTypes::pure, category: "Quat", name: "native::Quat::x")]
#[inline]
pub fn x(q: Quat) -> f32 {
    q.x
}

/// The y component.
#[blueprint(type: NodeTypes::pure, category: "Quat", name: "native::Quat::y")]
#[inline]
pub fn y(q: Quat) -> f32 {
    q.y
}

/// The z component.
#[blueprint(type: NodeTypes::pure, category: "Quat", name: "native::Quat::z")]
#[inline]
pub fn z(q: Quat) -> f32 {
    q.z
}

/// The w component.
#[blueprint(type: NodeTypes::pure, category: "Quat", name: "native::Quat::w")]
#[inline]
pub fn w(q: Quat) -> f32 {
    q.w
}

/// The quaternion scaled to length 1. One with no length gives the identity.
#[cfg(feature = "glam")]
#[blueprint(type: NodeTypes::pure, category: "Quat", name: "native::Quat::normalize")]
#[inline]
pub fn normalize(q: Quat) -> Quat {
    glam::Vec4::from_array(q.to_array())
        .try_normalize()
        .map_or(Quat::IDENTITY, |unit| Quat::from_array(unit.to_array()))
}

/// The rotation that undoes this one.
#[cfg(feature = "glam")]
#[blueprint(type: NodeTypes::pure, category: "Quat", name: "native::Quat::inverse")]
#[inline]
pub fn inverse(q: Quat) -> Quat {
    glam::Quat::from(q).conjugate().into()
}

/// The rotation `b` followed by the rotation `a`.
#[cfg(feature = "glam")]
#[blueprint(type: NodeTypes::pure, category: "Quat", name: "native::Quat::mul")]
#[inline]
pub fn mul(a: Quat, b: Quat) -> Quat {
    (glam::Quat::from(a) * glam::Quat::from(b)).into()
}

/// The vector, turned by the rotation.
#[cfg(feature = "glam")]
#[blueprint(type: NodeTypes::pure, category: "Quat", name: "native::Quat::rotate")]
#[inline]
pub fn rotate(q: Quat, v: Vec3) -> Vec3 {
    (glam::Quat::from(q) * glam::Vec3::from(v)).into()
}

/// Whether all four components are equal. To compare rotations, use `native::Quat::same_rotation`.
#[blueprint(type: NodeTypes::pure, category: "Quat", name: "native::Quat::eq")]
#[inline]
pub fn eq(a: Quat, b: Quat) -> bool {
    a == b
}

/// Whether each component of `a` is within `epsilon` of that of `b`, or of the negation of `b`, which is the same
/// rotation.
#[cfg(feature = "glam")]
#[blueprint(type: NodeTypes::pure, category: "Quat", name: "native::Quat::same_rotation")]
#[inline]
pub fn same_rotation(a: Quat, b: Quat, epsilon: f32) -> bool {
    let (a, b) = (glam::Quat::from(a), glam::Quat::from(b));
    a.abs_diff_eq(b, epsilon) || a.abs_diff_eq(-b, epsilon)
}

/// The components as text: `(0, 0, 0, 1)`.
#[blueprint(type: NodeTypes::pure, category: "Quat", name: "native::Quat::to_string")]
#[inline]
pub fn to_string(q: Quat) -> String {
    q.to_string()
}
