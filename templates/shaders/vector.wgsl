/// A vector of two numbers.
/// @node Vector
fn vec2_(x: f32, y: f32) -> vec2<f32> {
    return vec2(x, y);
}

/// A vector of three numbers.
/// @node Vector
fn vec3_(x: f32, y: f32, z: f32) -> vec3<f32> {
    return vec3(x, y, z);
}

/// A vector of four numbers.
/// @node Vector
fn vec4_(x: f32, y: f32, z: f32, w: f32) -> vec4<f32> {
    return vec4(x, y, z, w);
}

/// A vector of two numbers.
/// @node Vector
fn make_vec2(x: f32, y: f32) -> vec2<f32> {
    return vec2(x, y);
}

/// A vector of three numbers.
/// @node Vector
fn make_vec3(x: f32, y: f32, z: f32) -> vec3<f32> {
    return vec3(x, y, z);
}

/// A vector of four numbers.
/// @node Vector
fn make_vec4(x: f32, y: f32, z: f32, w: f32) -> vec4<f32> {
    return vec4(x, y, z, w);
}

/// The component at `index`, counted from 0. An index out of range gives `y`.
/// @node Vector
fn break_vec2(v: vec2<f32>, index: i32) -> f32 {
    return v[min(u32(index), 1u)];
}

/// The component at `index`, counted from 0. An index out of range gives `z`.
/// @node Vector
fn break_vec3(v: vec3<f32>, index: i32) -> f32 {
    return v[min(u32(index), 2u)];
}

/// The component at `index`, counted from 0. An index out of range gives `w`.
/// @node Vector
/// @differs_in_engine
fn break_vec4(v: vec4<f32>, index: i32) -> f32 {
    return v[min(u32(index), 3u)];
}

/// Gives each component on a pin of its own, and the whole vector on `result`.
/// @node Vector
/// @outputs x, y, z
/// @differs_in_engine
fn vec3_split(v: vec3<f32>) -> vec3<f32> {
    return v;
}

/// The `x` of a vector.
/// @node Vector
fn vec3_x(v: vec3<f32>) -> f32 {
    return v.x;
}

/// The `y` of a vector.
/// @node Vector
fn vec3_y(v: vec3<f32>) -> f32 {
    return v.y;
}

/// The `z` of a vector.
/// @node Vector
fn vec3_z(v: vec3<f32>) -> f32 {
    return v.z;
}

/// `v` scaled to a length of 1. The GPU decides what a zero vector gives.
/// @node Vector
fn normalize_(v: vec3<f32>) -> vec3<f32> {
    return normalize(v);
}

/// How long `v` is.
/// @node Vector
fn length_(v: vec3<f32>) -> f32 {
    return length(v);
}

/// How far apart two points are.
/// @node Vector
fn distance_(a: vec3<f32>, b: vec3<f32>) -> f32 {
    return distance(a, b);
}

/// The dot product of `a` and `b`.
/// @node Vector
fn dot_(a: vec3<f32>, b: vec3<f32>) -> f32 {
    return dot(a, b);
}

/// The cross product of `a` and `b`.
/// @node Vector
fn cross_(a: vec3<f32>, b: vec3<f32>) -> vec3<f32> {
    return cross(a, b);
}
