/// Squares of two colours, `scale` to a unit, with `color_b` at the origin. As in the engine, all squares whose column
/// and row add up to less than zero are `color_b`.
/// @node Procedural
fn checkerboard(uv: vec2<f32>, scale: f32, color_a: vec4<f32>, color_b: vec4<f32>) -> vec4<f32> {
    let cell = floor(uv * scale);
    return select(color_b, color_a, (cell.x + cell.y) % 2.0 == 1.0);
}

/// Goes from `color_a` at the origin to `color_b` one unit away, in the direction of `angle` radians.
/// @node Procedural
fn gradient_linear(uv: vec2<f32>, angle: f32, color_a: vec4<f32>, color_b: vec4<f32>) -> vec4<f32> {
    return mix(color_a, color_b, saturate(dot(uv, vec2(cos(angle), sin(angle)))));
}

/// Goes from `color_a` at `center` to `color_b` at `radius` and beyond.
/// @node Procedural
fn gradient_radial(uv: vec2<f32>, center: vec2<f32>, radius: f32, color_a: vec4<f32>, color_b: vec4<f32>) -> vec4<f32> {
    return mix(color_a, color_b, saturate(distance(uv, center) / radius));
}
