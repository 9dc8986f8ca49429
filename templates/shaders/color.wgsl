/// A colour without alpha. Channels may lie outside 0 to 1.
/// @node Color
fn rgb(r: f32, g: f32, b: f32) -> vec3<f32> {
    return vec3(r, g, b);
}

/// A colour with alpha. Channels may lie outside 0 to 1.
/// @node Color
fn rgba(r: f32, g: f32, b: f32, a: f32) -> vec4<f32> {
    return vec4(r, g, b, a);
}

/// `lerp` on each channel, alpha too.
/// @node Color
fn color_lerp(a: vec4<f32>, b: vec4<f32>, t: f32) -> vec4<f32> {
    return mix(a, b, t);
}

/// Each channel times `factor`, alpha too.
/// @node Color
fn color_multiply(color: vec4<f32>, factor: f32) -> vec4<f32> {
    return color * factor;
}

/// The sum of each channel, alpha too.
/// @node Color
fn color_add(a: vec4<f32>, b: vec4<f32>) -> vec4<f32> {
    return a + b;
}

/// Fades a colour to its Rec. 601 luma: untouched when `amount` is 0, grey when it is 1.
/// @node Color
fn desaturate(color: vec3<f32>, amount: f32) -> vec3<f32> {
    return mix(color, vec3(dot(color, vec3(0.299, 0.587, 0.114))), amount);
}

/// Runs through the hues once for each unit of `uv.x + shift`.
/// @node Color
fn rainbow(uv: vec2<f32>, shift: f32) -> vec4<f32> {
    let phases = uv.x + shift + vec3(0.0, 1.0, 2.0) / 3.0;
    return vec4(0.5 + 0.5 * cos(FULL_TURN * phases), 1.0);
}
