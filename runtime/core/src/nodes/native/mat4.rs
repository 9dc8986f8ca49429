//! The engine's natives on `Mat4`.

use pulsar_macros::blueprint;

use crate::math::Mat4;
#[cfg(feature = "glam")]
use crate::math::{Quat, Vec3};
use crate::{Fallible, Fault};

/// The matrix that changes nothing.
#[blueprint(type: NodeTypes::pure, category: "Mat4", name: "native::Mat4::identity")]
#[inline]
pub fn identity() -> Mat4 {
    Mat4::IDENTITY
}

/// The matrix that moves points by the translation.
#[cfg(feature = "glam")]
#[blueprint(type: NodeTypes::pure, category: "Mat4", name: "native::Mat4::from_translation")]
#[inline]
pub fn from_translation(translation: Vec3) -> Mat4 {
    glam::Mat4::from_translation(translation.into()).into()
}

/// The matrix that scales points, then turns them, then moves them.
#[cfg(feature = "glam")]
#[blueprint(type: NodeTypes::pure, category: "Mat4", name: "native::Mat4::from_scale_rotation_translation")]
#[inline]
pub fn from_scale_rotation_translation(scale: Vec3, rotation: Quat, translation: Vec3) -> Mat4 {
    glam::Mat4::from_scale_rotation_translation(scale.into(), rotation.into(), translation.into()).into()
}

/// The matrix that applies `b` and then `a`.
#[cfg(feature = "glam")]
#[blueprint(type: NodeTypes::pure, category: "Mat4", name: "native::Mat4::mul")]
#[inline]
pub fn mul(a: Mat4, b: Mat4) -> Mat4 {
    (glam::Mat4::from(a) * glam::Mat4::from(b)).into()
}

/// The matrix that undoes this one. If none does, its elements are not finite.
#[cfg(feature = "glam")]
#[blueprint(type: NodeTypes::pure, category: "Mat4", name: "native::Mat4::inverse")]
#[inline]
pub fn inverse(m: Mat4) -> Mat4 {
    glam::Mat4::from(m).inverse().into()
}

/// Where the matrix takes a point. It does not divide for perspective.
#[cfg(feature = "glam")]
#[blueprint(type: NodeTypes::pure, category: "Mat4", name: "native::Mat4::transform_point")]
#[inline]
pub fn transform_point(m: Mat4, point: Vec3) -> Vec3 {
    glam::Mat4::from(m).transform_point3(point.into()).into()
}

/// One element. Fails unless the column and the row are from 0 to 3.
#[blueprint(type: NodeTypes::pure, category: "Mat4", name: "native::Mat4::element")]
#[inline]
pub fn element(m: Mat4, col: i64, row: i64) -> Fallible<f32> {
    match (col, row) {
        (0..=3, 0..=3) => Ok(m.to_array()[(col * 4 + row) as usize]),
        _ => Err(Fault::new(format!("a Mat4 has no element at column {col}, row {row}"))),
    }
}

/// Whether all 16 elements are equal.
#[blueprint(type: NodeTypes::pure, category: "Mat4", name: "native::Mat4::eq")]
#[inline]
pub fn eq(a: Mat4, b: Mat4) -> bool {
    a == b
}

/// Whether each element of `a` is within `epsilon` of that of `b`.
#[cfg(feature = "glam")]
#[blueprint(type: NodeTypes::pure, category: "Mat4", name: "native::Mat4::approx_eq")]
#[inline]
pub fn approx_eq(a: Mat4, b: Mat4, epsilon: f32) -> bool {
    glam::Mat4::from(a).abs_diff_eq(b.into(), epsilon)
}

/// The 16 elements as text, column by column, in one pair of parentheses.
#[blueprint(type: NodeTypes::pure, category: "Mat4", name: "native::Mat4::to_string")]
#[inline]
pub fn to_string(m: Mat4) -> String {
    m.to_string()
}
