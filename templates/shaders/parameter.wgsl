// The tag `@parameter` adds the pins that describe a parameter. `value` then comes from the material's uniform block.

/// A number that the game sets by `name`. `value` is its default, and `min` and `max` bound its slider: 0 and 1 if unset.
/// @node Parameter
/// @parameter float
fn float_parameter(value: f32) -> f32 {
    return value;
}

/// A vector that the game sets by `name`. `value` is its default, and `min` and `max` bound its sliders: -1 and 1 if unset.
/// @node Parameter
/// @parameter vector
/// @outputs x, y, z
fn vector_parameter(value: vec3<f32>) -> vec3<f32> {
    return value;
}

/// A colour with alpha that the game sets by `name`. `value` is its default: opaque white if unset.
/// @node Parameter
/// @parameter color
/// @outputs r, g, b, a
fn color_parameter(value: vec4<f32>) -> vec4<f32> {
    return value;
}
