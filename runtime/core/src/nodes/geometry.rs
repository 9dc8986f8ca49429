//! Vectors, colours, rectangles and transforms held as tuples of 32-bit floats.

// Pin types are read from the signatures, so they are spelled out there.
#![allow(clippy::type_complexity)]

use pulsar_macros::blueprint;

/// A 2D vector from its components.
#[blueprint(type: NodeTypes::pure, category: "Vector", outputs: "x: f32, y: f32")]
#[inline]
pub fn make_vector2(x: f32, y: f32) -> (f32, f32) {
    (x, y)
}

/// The same as `make_vector2`.
#[blueprint(type: NodeTypes::pure, category: "Vector", outputs: "x: f32, y: f32")]
#[inline]
pub fn vector2_new(x: f32, y: f32) -> (f32, f32) {
    (x, y)
}

/// A 3D vector from its components.
#[blueprint(type: NodeTypes::pure, category: "Vector", outputs: "x: f32, y: f32, z: f32")]
#[inline]
pub fn make_vector3(x: f32, y: f32, z: f32) -> (f32, f32, f32) {
    (x, y, z)
}

/// The same as `make_vector3`.
#[blueprint(type: NodeTypes::pure, category: "Vector", outputs: "x: f32, y: f32, z: f32")]
#[inline]
pub fn vector3_new(x: f32, y: f32, z: f32) -> (f32, f32, f32) {
    (x, y, z)
}

/// The components of a 2D vector.
#[blueprint(type: NodeTypes::pure, category: "Vector", outputs: "x: f32, y: f32")]
#[inline]
pub fn break_vector2(vector: (f32, f32)) -> (f32, f32) {
    vector
}

/// The components of a 3D vector.
#[blueprint(type: NodeTypes::pure, category: "Vector", outputs: "x: f32, y: f32, z: f32")]
#[inline]
pub fn break_vector3(vector: (f32, f32, f32)) -> (f32, f32, f32) {
    vector
}

/// The first component of a 2D vector.
#[blueprint(type: NodeTypes::pure, category: "Vector")]
#[inline]
pub fn get_vector_x(vector: (f32, f32)) -> f32 {
    vector.0
}

/// The second component of a 2D vector.
#[blueprint(type: NodeTypes::pure, category: "Vector")]
#[inline]
pub fn get_vector_y(vector: (f32, f32)) -> f32 {
    vector.1
}

/// The third component of a 3D vector.
#[blueprint(type: NodeTypes::pure, category: "Vector")]
#[inline]
pub fn get_vector_z(vector: (f32, f32, f32)) -> f32 {
    vector.2
}

/// A 2D vector with a new first component.
#[blueprint(type: NodeTypes::pure, category: "Vector")]
#[inline]
pub fn set_vector_x(vector: (f32, f32), new_x: f32) -> (f32, f32) {
    (new_x, vector.1)
}

/// A 2D vector with a new second component.
#[blueprint(type: NodeTypes::pure, category: "Vector")]
#[inline]
pub fn set_vector_y(vector: (f32, f32), new_y: f32) -> (f32, f32) {
    (vector.0, new_y)
}

/// The sum of two 2D vectors.
#[blueprint(type: NodeTypes::pure, category: "Vector")]
#[inline]
pub fn vector2_add(a: (f32, f32), b: (f32, f32)) -> (f32, f32) {
    (a.0 + b.0, a.1 + b.1)
}

/// The sum of two 3D vectors.
#[blueprint(type: NodeTypes::pure, category: "Vector")]
#[inline]
pub fn vector3_add(a: (f32, f32, f32), b: (f32, f32, f32)) -> (f32, f32, f32) {
    (a.0 + b.0, a.1 + b.1, a.2 + b.2)
}

/// The dot product of two 2D vectors.
#[blueprint(type: NodeTypes::pure, category: "Vector")]
#[inline]
pub fn vector2_dot(a: (f32, f32), b: (f32, f32)) -> f32 {
    a.0 * b.0 + a.1 * b.1
}

/// The dot product of two 3D vectors.
#[blueprint(type: NodeTypes::pure, category: "Vector")]
#[inline]
pub fn vector3_dot(a: (f32, f32, f32), b: (f32, f32, f32)) -> f32 {
    a.0 * b.0 + a.1 * b.1 + a.2 * b.2
}

/// The cross product of two 3D vectors, by the right-hand rule.
#[blueprint(type: NodeTypes::pure, category: "Vector")]
#[inline]
pub fn vector3_cross(a: (f32, f32, f32), b: (f32, f32, f32)) -> (f32, f32, f32) {
    (a.1 * b.2 - a.2 * b.1, a.2 * b.0 - a.0 * b.2, a.0 * b.1 - a.1 * b.0)
}

/// The length of a 2D vector.
#[blueprint(type: NodeTypes::pure, category: "Vector")]
#[inline]
pub fn vector2_magnitude(vector: (f32, f32)) -> f32 {
    vector2_dot(vector, vector).sqrt()
}

/// The length of a 3D vector.
#[blueprint(type: NodeTypes::pure, category: "Vector")]
#[inline]
pub fn vector3_magnitude(vector: (f32, f32, f32)) -> f32 {
    vector3_dot(vector, vector).sqrt()
}

/// A 2D vector scaled to length 1. One with no length gives zero.
#[blueprint(type: NodeTypes::pure, category: "Vector")]
#[inline]
pub fn vector2_normalize(vector: (f32, f32)) -> (f32, f32) {
    let length = vector2_magnitude(vector);
    if length > 0.0 { (vector.0 / length, vector.1 / length) } else { (0.0, 0.0) }
}

/// A 3D vector scaled to length 1. One with no length gives zero.
#[blueprint(type: NodeTypes::pure, category: "Vector")]
#[inline]
pub fn vector3_normalize(vector: (f32, f32, f32)) -> (f32, f32, f32) {
    let length = vector3_magnitude(vector);
    if length > 0.0 { (vector.0 / length, vector.1 / length, vector.2 / length) } else { (0.0, 0.0, 0.0) }
}

/// How far apart two 2D points are.
#[blueprint(type: NodeTypes::pure, category: "Math")]
#[inline]
pub fn distance2d(a: (f32, f32), b: (f32, f32)) -> f32 {
    vector2_magnitude((b.0 - a.0, b.1 - a.1))
}

/// How far apart two 3D points are.
#[blueprint(type: NodeTypes::pure, category: "Math")]
#[inline]
pub fn distance3d(a: (f32, f32, f32), b: (f32, f32, f32)) -> f32 {
    vector3_magnitude((b.0 - a.0, b.1 - a.1, b.2 - a.2))
}

/// A colour from its channels, which may lie outside 0 to 1.
#[blueprint(type: NodeTypes::pure, category: "Color", outputs: "r: f32, g: f32, b: f32, a: f32")]
#[inline]
pub fn make_color(r: f32, g: f32, b: f32, a: f32) -> (f32, f32, f32, f32) {
    (r, g, b, a)
}

/// The same as `make_color`.
#[blueprint(type: NodeTypes::pure, category: "Color", outputs: "r: f32, g: f32, b: f32, a: f32")]
#[inline]
pub fn color_new(r: f32, g: f32, b: f32, a: f32) -> (f32, f32, f32, f32) {
    (r, g, b, a)
}

/// The channels of a colour.
#[blueprint(type: NodeTypes::pure, category: "Color", outputs: "r: f32, g: f32, b: f32, a: f32")]
#[inline]
pub fn break_color(color: (f32, f32, f32, f32)) -> (f32, f32, f32, f32) {
    color
}

/// Blends all four channels a fraction `t` of the way from `a` to `b`. A `t` outside 0 to 1 goes past them.
#[blueprint(type: NodeTypes::pure, category: "Color")]
#[inline]
pub fn color_lerp(a: (f32, f32, f32, f32), b: (f32, f32, f32, f32), t: f32) -> (f32, f32, f32, f32) {
    let mix = |from: f32, to: f32| from + (to - from) * t;
    (mix(a.0, b.0), mix(a.1, b.1), mix(a.2, b.2), mix(a.3, b.3))
}

/// Whether each channel of `a` is within `epsilon` of that of `b`.
#[blueprint(type: NodeTypes::pure, category: "Color")]
#[inline]
pub fn color_eq_approx(a: (f32, f32, f32, f32), b: (f32, f32, f32, f32), epsilon: f32) -> bool {
    [a.0 - b.0, a.1 - b.1, a.2 - b.2, a.3 - b.3].iter().all(|difference| difference.abs() <= epsilon)
}

/// A rectangle from its least corner and its size.
#[blueprint(type: NodeTypes::pure, category: "Rect", outputs: "position: (f32, f32), size: (f32, f32)")]
#[inline]
pub fn make_rect(position: (f32, f32), size: (f32, f32)) -> ((f32, f32), (f32, f32)) {
    (position, size)
}

/// The same as `make_rect`.
#[blueprint(type: NodeTypes::pure, category: "Rect", outputs: "position: (f32, f32), size: (f32, f32)")]
#[inline]
pub fn rect_new(position: (f32, f32), size: (f32, f32)) -> ((f32, f32), (f32, f32)) {
    (position, size)
}

/// The least corner and the size of a rectangle.
#[blueprint(type: NodeTypes::pure, category: "Rect", outputs: "position: (f32, f32), size: (f32, f32)")]
#[inline]
pub fn break_rect(rect: ((f32, f32), (f32, f32))) -> ((f32, f32), (f32, f32)) {
    rect
}

/// Whether the point is inside the rectangle or on its edge. Nothing is inside one with a negative size.
#[blueprint(type: NodeTypes::pure, category: "Rect")]
#[inline]
pub fn rect_contains(rect: ((f32, f32), (f32, f32)), point: (f32, f32)) -> bool {
    let ((x, y), (width, height)) = rect;
    (x..=x + width).contains(&point.0) && (y..=y + height).contains(&point.1)
}

/// A transform, as a plain value, from three 3D vectors.
#[blueprint(
    type: NodeTypes::pure,
    category: "Transform",
    outputs: "position: (f32, f32, f32), rotation: (f32, f32, f32), scale: (f32, f32, f32)"
)]
#[inline]
pub fn make_transform(
    position: (f32, f32, f32),
    rotation: (f32, f32, f32),
    scale: (f32, f32, f32),
) -> ((f32, f32, f32), (f32, f32, f32), (f32, f32, f32)) {
    (position, rotation, scale)
}

/// The same as `make_transform`.
#[blueprint(
    type: NodeTypes::pure,
    category: "Transform",
    outputs: "position: (f32, f32, f32), rotation: (f32, f32, f32), scale: (f32, f32, f32)"
)]
#[inline]
pub fn transform_new(
    position: (f32, f32, f32),
    rotation: (f32, f32, f32),
    scale: (f32, f32, f32),
) -> ((f32, f32, f32), (f32, f32, f32), (f32, f32, f32)) {
    (position, rotation, scale)
}

/// The three vectors of a transform value.
#[blueprint(
    type: NodeTypes::pure,
    category: "Transform",
    outputs: "position: (f32, f32, f32), rotation: (f32, f32, f32), scale: (f32, f32, f32)"
)]
#[inline]
pub fn break_transform(
    transform: ((f32, f32, f32), (f32, f32, f32), (f32, f32, f32)),
) -> ((f32, f32, f32), (f32, f32, f32), (f32, f32, f32)) {
    transform
}
