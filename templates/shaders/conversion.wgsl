/// A vector with the number in each component.
/// @node Conversion
/// @conversion lossless
fn f32_to_vec2(input: f32) -> vec2<f32> {
    return vec2(input);
}

/// A vector with the number in each component.
/// @node Conversion
/// @conversion lossless
fn f32_to_vec3(input: f32) -> vec3<f32> {
    return vec3(input);
}

/// A vector with the number in each component.
/// @node Conversion
/// @conversion lossless
fn f32_to_vec4(input: f32) -> vec4<f32> {
    return vec4(input);
}

/// The vector with a `z` of 0.
/// @node Conversion
/// @conversion lossless
fn vec2_to_vec3(input: vec2<f32>) -> vec3<f32> {
    return vec3(input, 0.0);
}

/// The vector with a `z` of 0 and a `w` of 1.
/// @node Conversion
/// @conversion lossless
fn vec2_to_vec4(input: vec2<f32>) -> vec4<f32> {
    return vec4(input, 0.0, 1.0);
}

/// The vector with a `w` of 1, or the colour made opaque.
/// @node Conversion
/// @conversion lossless
fn vec3_to_vec4(input: vec3<f32>) -> vec4<f32> {
    return vec4(input, 1.0);
}

/// The first three components.
/// @node Conversion
/// @conversion lossy
fn vec4_to_vec3(input: vec4<f32>) -> vec3<f32> {
    return input.xyz;
}

/// The first two components.
/// @node Conversion
/// @conversion lossy
fn vec4_to_vec2(input: vec4<f32>) -> vec2<f32> {
    return input.xy;
}

/// The first two components.
/// @node Conversion
/// @conversion lossy
fn vec3_to_vec2(input: vec3<f32>) -> vec2<f32> {
    return input.xy;
}

/// The first component.
/// @node Conversion
/// @conversion lossy
fn vec2_to_f32(input: vec2<f32>) -> f32 {
    return input.x;
}

/// The first component.
/// @node Conversion
/// @conversion lossy
fn vec3_to_f32(input: vec3<f32>) -> f32 {
    return input.x;
}

/// The first component.
/// @node Conversion
/// @conversion lossy
fn vec4_to_f32(input: vec4<f32>) -> f32 {
    return input.x;
}
