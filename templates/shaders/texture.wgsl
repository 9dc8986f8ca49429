/// The colour of a texture at `uv`. The GPU picks the mip level.
/// @node Texture
fn sample_texture(texture: texture_2d<f32>, uv: vec2<f32>) -> vec4<f32> {
    return textureSample(texture, texture_sampler, uv);
}

/// The colour of a texture at `uv`, from the mip level given.
/// @node Texture
fn sample_texture_level(texture: texture_2d<f32>, uv: vec2<f32>, level: f32) -> vec4<f32> {
    return textureSampleLevel(texture, texture_sampler, uv, level);
}

/// The colour of a texture at `uv`, which moves by `ddx` and `ddy` from one pixel to the next.
/// @node Texture
fn sample_texture_grad(texture: texture_2d<f32>, uv: vec2<f32>, ddx: vec2<f32>, ddy: vec2<f32>) -> vec4<f32> {
    return textureSampleGrad(texture, texture_sampler, uv, ddx, ddy);
}

/// The unit world normal that a texel of a tangent-space normal map stands for. The mesh needs no tangents: red leans
/// the way that `uv.x` grows over `position`, and green the way that `uv.y` does.
/// @node Texture
fn normal_map(texel: vec4<f32>, uv: vec2<f32>, normal: vec3<f32>, position: vec3<f32>) -> vec3<f32> {
    let up = normalize(normal);
    let across_x = cross(up, dpdx(position));
    let across_y = cross(dpdy(position), up);
    // The screen's y may run either way over the surface.
    let handedness = sign(dot(dpdx(position), across_y));
    let tangent = across_y * dpdx(uv).x + across_x * dpdy(uv).x;
    let bitangent = across_y * dpdx(uv).y + across_x * dpdy(uv).y;
    let scale = handedness * inverseSqrt(max(max(dot(tangent, tangent), dot(bitangent, bitangent)), 1e-30));
    return normalize(mat3x3(tangent * scale, bitangent * scale, up) * (texel.rgb * 2.0 - 1.0));
}

/// Slides `uv` at `speed`. The result does not wrap.
/// @node Texture
fn panner(uv: vec2<f32>, speed: vec2<f32>, time: f32) -> vec2<f32> {
    return uv + speed * time;
}

/// Turns `uv` around `center`. A positive `angle`, in radians, takes +x towards +y.
/// @node Texture
/// @differs_in_engine
fn rotator(uv: vec2<f32>, center: vec2<f32>, angle: f32) -> vec2<f32> {
    return center + mat2x2(cos(angle), sin(angle), -sin(angle), cos(angle)) * (uv - center);
}
