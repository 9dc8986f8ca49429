// Shader nodes of the game's own. The materials in this folder use them as they do the standard ones.

struct Placed {
    clip: vec4<f32>,
    world: vec3<f32>,
}

/// Takes a point of the mesh into the world, and on to the screen.
/// @node Transform
fn to_clip(position: vec3<f32>) -> Placed {
    let world = uniforms.model * vec4(position, 1.0);
    return Placed(uniforms.view_proj * world, world.xyz);
}

/// Lights a colour from one direction.
/// @node Lighting
/// @default to_sun vec3(-0.6, 0.4, 0.7)
/// @default ambient 0.25
fn sunlight(color: vec4<f32>, to_sun: vec3<f32>, ambient: f32) -> vec4<f32> {
    let facing = saturate(dot(pixel_normal_ws(), normalize(to_sun)));
    return vec4(color.rgb * mix(ambient, 1.0, facing), color.a);
}
