/// The vertex's position in the mesh: attribute 0.
/// @node Input
/// @differs_in_engine
fn vertex_position() -> vec3<f32> {
    return in_position_attribute;
}

/// The vertex's normal in the mesh: attribute 1.
/// @node Input
/// @differs_in_engine
fn vertex_normal() -> vec3<f32> {
    return in_normal_attribute;
}

/// The vertex's texture coordinate: attribute 2.
/// @node Input
/// @differs_in_engine
fn vertex_uv() -> vec2<f32> {
    return in_uv_attribute;
}

/// The vertex's colour: attribute 3.
/// @node Input
/// @differs_in_engine
fn vertex_color() -> vec4<f32> {
    return in_color_attribute;
}

/// The pixel's place in the target, in pixels, then its depth and 1 / w.
/// @node Input
fn frag_position() -> vec4<f32> {
    return in_frag_coord;
}

/// The texture coordinate at this pixel.
/// @node Input
fn frag_uv() -> vec2<f32> {
    return in_uv;
}

/// The normal at this pixel as it was interpolated, so its length may be under 1.
/// @node Input
fn frag_normal() -> vec3<f32> {
    return in_normal;
}

/// The time in seconds, from the uniforms.
/// @node Input
fn time() -> f32 {
    return uniforms.time;
}

/// The texture coordinate in a set. A mesh has only set 0, so any other gives zero.
/// @node Coordinates
fn texture_coordinate(index: i32) -> vec2<f32> {
    return select(vec2(0.0), in_uv, index == 0);
}

/// Where this pixel of the surface is in the world.
/// @node Coordinates
fn world_position() -> vec3<f32> {
    return in_world_pos;
}

/// Where the object's origin is in the world.
/// @node Coordinates
fn object_position() -> vec3<f32> {
    return uniforms.model[3].xyz;
}

/// The unit vector from the surface to the camera, which is found from `view_proj`. Under an orthographic projection it
/// points towards lesser depth.
/// @node Coordinates
/// @differs_in_engine
fn camera_vector() -> vec3<f32> {
    // The camera is where clip x, y and w are all zero: the point that three planes share.
    let rows = transpose(uniforms.view_proj);
    let x = rows[0];
    let y = rows[1];
    let w = rows[3];
    let axis = cross(x.xyz, y.xyz);
    let volume = dot(axis, w.xyz);
    if volume == 0.0 {
        return normalize(axis) * -sign(dot(axis, rows[2].xyz));
    }
    let camera = -(x.w * cross(y.xyz, w.xyz) + y.w * cross(w.xyz, x.xyz) + w.w * axis) / volume;
    return normalize(camera - in_world_pos);
}

/// The same as `frag_position`: pixels, not 0 to 1.
/// @node Coordinates
fn screen_position() -> vec4<f32> {
    return in_frag_coord;
}

/// The world normal at this pixel, with a length of 1.
/// @node Coordinates
fn pixel_normal_ws() -> vec3<f32> {
    return normalize(in_normal);
}
