/// A number that several pins can share.
/// @node Utility
fn constant_f32(value: f32) -> f32 {
    return value;
}

/// A vector of two numbers that several pins can share.
/// @node Utility
fn constant_vec2(x: f32, y: f32) -> vec2<f32> {
    return vec2(x, y);
}

/// A vector of three numbers that several pins can share.
/// @node Utility
fn constant_vec3(x: f32, y: f32, z: f32) -> vec3<f32> {
    return vec3(x, y, z);
}

/// A vector of four numbers that several pins can share.
/// @node Utility
fn constant_vec4(x: f32, y: f32, z: f32, w: f32) -> vec4<f32> {
    return vec4(x, y, z, w);
}

/// The red of a colour.
/// @node Utility
fn component_r(vec: vec4<f32>) -> f32 {
    return vec.r;
}

/// The green of a colour.
/// @node Utility
fn component_g(vec: vec4<f32>) -> f32 {
    return vec.g;
}

/// The blue of a colour.
/// @node Utility
fn component_b(vec: vec4<f32>) -> f32 {
    return vec.b;
}

/// The alpha of a colour.
/// @node Utility
fn component_a(vec: vec4<f32>) -> f32 {
    return vec.a;
}

/// Chooses one of two numbers. Both are computed.
/// @node Utility
fn if_ternary(condition: bool, true_val: f32, false_val: f32) -> f32 {
    return select(false_val, true_val, condition);
}
