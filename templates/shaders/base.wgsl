const FULL_TURN = 6.283185307179586;

struct Uniforms {
    view_proj: mat4x4<f32>,
    model: mat4x4<f32>,
    time: f32,
}

@group(0) @binding(0) var<uniform> uniforms: Uniforms;

@group(0) @binding(1) var texture_sampler: sampler;

// An entry point copies its parameter `x` to `in_x`, so that any function can read it.

var<private> in_frag_coord: vec4<f32>;
var<private> in_uv: vec2<f32>;
var<private> in_normal: vec3<f32>;
var<private> in_world_pos: vec3<f32>;

var<private> in_vertex_index: u32;
var<private> in_position_attribute: vec3<f32>;
var<private> in_normal_attribute: vec3<f32>;
var<private> in_uv_attribute: vec2<f32>;
var<private> in_color_attribute: vec4<f32>;

// A render target takes an output only if that has at least as many components as the target has channels, and has no
// format of three. With four, each of these suits any float target.
struct FragmentOutput {
    @location(0) base_color: vec4<f32>,
    @location(1) metallic: vec4<f32>,
    @location(2) roughness: vec4<f32>,
    @location(3) emissive_color: vec4<f32>,
    @location(4) normal: vec4<f32>,
    @location(5) ambient_occlusion: vec4<f32>,
    @location(6) opacity: vec4<f32>,
    @location(7) opacity_mask: vec4<f32>,
}

/// Ends the fragment stage. `opacity` also scales the alpha of `base_color`.
/// @node Output
/// @default base_color vec4(1.0)
/// @default roughness 0.5
/// @default emissive_color vec4(0.0)
/// @default normal in_normal
/// @default ambient_occlusion 1.0
/// @default opacity 1.0
/// @default opacity_mask 1.0
fn fragment_output(
    base_color: vec4<f32>,
    metallic: f32,
    roughness: f32,
    emissive_color: vec4<f32>,
    normal: vec3<f32>,
    ambient_occlusion: f32,
    opacity: f32,
    opacity_mask: f32,
) -> FragmentOutput {
    return FragmentOutput(
        vec4(base_color.rgb, base_color.a * opacity),
        vec4(vec3(metallic), 1.0),
        vec4(vec3(roughness), 1.0),
        emissive_color,
        vec4(normal, 1.0),
        vec4(vec3(ambient_occlusion), 1.0),
        vec4(vec3(opacity), 1.0),
        vec4(vec3(opacity_mask), 1.0),
    );
}

struct VertexOutput {
    @builtin(position) position: vec4<f32>,
    @location(0) uv: vec2<f32>,
    @location(1) normal: vec3<f32>,
    @location(2) world_position: vec3<f32>,
}

/// Ends the vertex stage. `position` is in clip space, and the other pins are interpolated for the fragment stage.
/// @node Output
fn vertex_output(position: vec4<f32>, uv: vec2<f32>, normal: vec3<f32>, world_position: vec3<f32>) -> VertexOutput {
    return VertexOutput(position, uv, normal, world_position);
}
