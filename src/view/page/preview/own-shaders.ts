/** For a material that has no vertex stage, and for a node's value. */
export const PLAIN_VERTEX = `
struct Uniforms { view_proj: mat4x4<f32>, model: mat4x4<f32>, time: f32 }
@group(0) @binding(0) var<uniform> uniforms: Uniforms;

struct Varyings {
    @builtin(position) clip: vec4<f32>,
    @location(0) uv: vec2<f32>,
    @location(1) normal: vec3<f32>,
    @location(2) world: vec3<f32>,
}

@vertex
fn vertex_main(@location(0) position: vec3<f32>, @location(1) normal: vec3<f32>, @location(2) uv: vec2<f32>) -> Varyings {
    return Varyings(uniforms.view_proj * vec4(position, 1.0), uv, normal, position);
}`;

/** For a material that has no fragment stage: grey, shaded by its normal. */
export const PLAIN_FRAGMENT = `
@fragment
fn fragment_main(@location(1) normal: vec3<f32>) -> @location(0) vec4<f32> {
    return vec4(vec3(0.55 + 0.35 * dot(normal, vec3(-0.4, 0.5, 0.75))), 1.0);
}`;

/** The targets of a material's eight outputs. Together they stay within the 32 bytes for a pixel that every device allows. */
export const SURFACE_FORMATS: readonly GPUTextureFormat[] = [
  'rgba8unorm',
  'r8unorm',
  'r8unorm',
  'rgba16float',
  'rgba16float',
  'r8unorm',
  'r8unorm',
  'r8unorm',
];

/** Lights what a material wrote to its targets, with one lamp above the camera's left shoulder. */
export const LIGHTING = `
@group(0) @binding(0) var base_color: texture_2d<f32>;
@group(0) @binding(1) var metallic: texture_2d<f32>;
@group(0) @binding(2) var roughness: texture_2d<f32>;
@group(0) @binding(3) var emissive_color: texture_2d<f32>;
@group(0) @binding(4) var normal: texture_2d<f32>;
@group(0) @binding(5) var ambient_occlusion: texture_2d<f32>;
@group(0) @binding(7) var opacity_mask: texture_2d<f32>;

@vertex
fn vertex_main(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4<f32> {
    return vec4(f32(corner & 1u) * 4.0 - 1.0, f32(corner >> 1u) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn fragment_main(@builtin(position) position: vec4<f32>) -> @location(0) vec4<f32> {
    let at = vec2<i32>(position.xy);
    let base = textureLoad(base_color, at, 0);
    let metal = textureLoad(metallic, at, 0).r;
    let smoothness = 1.0 - textureLoad(roughness, at, 0).r;
    let raw_normal = textureLoad(normal, at, 0).xyz;
    let facing = raw_normal / max(length(raw_normal), 1e-4);

    let to_lamp = normalize(vec3(-0.35, 0.45, 0.85));
    let halfway = normalize(to_lamp + vec3(0.0, 0.0, 1.0));
    let ambient = 0.3 * textureLoad(ambient_occlusion, at, 0).r;
    let diffuse = 0.8 * saturate(dot(facing, to_lamp)) * (1.0 - 0.6 * metal);
    let gleam = pow(saturate(dot(facing, halfway)), exp2(2.0 + 7.0 * smoothness)) * smoothness;
    let lit = base.rgb * (ambient + diffuse) + gleam * mix(vec3(0.35), base.rgb * 1.5, metal);
    let is_kept = textureLoad(opacity_mask, at, 0).r >= 0.5;
    return vec4(lit + textureLoad(emissive_color, at, 0).rgb, select(0.0, base.a, is_kept));
}`;
