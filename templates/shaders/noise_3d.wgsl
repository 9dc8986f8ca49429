fn noise_point_3d(p: vec3<f32>, scale: f32, seed: f32) -> vec3<f32> {
    return (p + seed * vec3(127.1, 311.7, 74.7)) * scale;
}

// Three numbers from 0 to 1 for a cell, by pcg3d (Jarzynski and Olano, "Hash Functions for GPU Rendering").
fn noise_hash_3d(cell: vec3<f32>) -> vec3<f32> {
    let stirred = noise_stir_3d(bitcast<vec3<u32>>(vec3<i32>(cell)) * 1664525u + 1013904223u);
    return vec3<f32>(noise_stir_3d(stirred ^ (stirred >> vec3(16u)))) / 4294967296.0;
}

fn noise_stir_3d(bits: vec3<u32>) -> vec3<u32> {
    let x = bits.x + bits.y * bits.z;
    let y = bits.y + bits.z * x;
    return vec3(x, y, bits.z + x * y);
}

// Spread evenly over the sphere.
fn noise_gradient_3d(cell: vec3<f32>) -> vec3<f32> {
    let random = noise_hash_3d(cell);
    let angle = FULL_TURN * random.x;
    let height = 2.0 * random.y - 1.0;
    return vec3(vec2(cos(angle), sin(angle)) * sqrt(max(1.0 - height * height, 0.0)), height);
}

fn noise_corner_3d(index: u32) -> vec3<f32> {
    return vec3<f32>(vec3(index, index >> 1u, index >> 2u) & vec3(1u));
}

// A corner's share of a point inside the cell, by the quintic fade.
fn noise_weight_3d(corner: vec3<f32>, t: vec3<f32>) -> f32 {
    let fade = t * t * t * (t * (t * 6.0 - 15.0) + 10.0);
    let weights = mix(1.0 - fade, fade, corner);
    return weights.x * weights.y * weights.z;
}

// From -1 to 1.
fn noise_perlin_3d(q: vec3<f32>) -> f32 {
    var sum = 0.0;
    for (var index = 0u; index < 8u; index++) {
        let corner = noise_corner_3d(index);
        sum += noise_weight_3d(corner, fract(q)) * dot(noise_gradient_3d(floor(q) + corner), fract(q) - corner);
    }
    return sum * 2.0 / sqrt(3.0);
}

// What one corner of a simplex adds at a point. The corner is in skewed space.
fn noise_simplex_corner_3d(corner: vec3<f32>, q: vec3<f32>) -> f32 {
    let offset = q - corner + (corner.x + corner.y + corner.z) / 6.0;
    let reach = max(0.6 - dot(offset, offset), 0.0);
    return reach * reach * reach * reach * dot(noise_gradient_3d(corner), offset);
}

// The weighted means over the octaves of Perlin noise n: of n, of |n|, and of (1 - |n|) squared.
fn noise_octaves_3d(q: vec3<f32>, octaves: f32, lacunarity: f32, gain: f32) -> vec3<f32> {
    var sums = vec3(0.0);
    var total = 0.0;
    var frequency = 1.0;
    var weight = 1.0;
    for (var octave = 0; octave < i32(clamp(octaves, 1.0, 10.0)); octave++) {
        let n = noise_perlin_3d(q * frequency);
        sums += weight * vec3(n, abs(n), (1.0 - abs(n)) * (1.0 - abs(n)));
        total += weight;
        frequency *= lacunarity;
        weight *= gain;
    }
    return sums / total;
}

/// A random number from 0 to 1 for each cell. There are `scale` cells to a unit, and `seed` moves to other ones.
/// @node Noise
fn white_noise_3d(p: vec3<f32>, scale: f32, seed: f32) -> f32 {
    return noise_hash_3d(floor(noise_point_3d(p, scale, seed))).x;
}

/// `white_noise_3d` in shades of grey.
/// @node Noise
fn white_noise_texture_3d(uv: vec3<f32>, scale: f32, seed: f32) -> vec4<f32> {
    return vec4(vec3(white_noise_3d(uv, scale, seed)), 1.0);
}

/// Eases between the cells of `white_noise_3d`, from 0 to 1.
/// @node Noise
fn value_noise_3d(p: vec3<f32>, scale: f32, seed: f32) -> f32 {
    let q = noise_point_3d(p, scale, seed);
    var sum = 0.0;
    for (var index = 0u; index < 8u; index++) {
        let corner = noise_corner_3d(index);
        sum += noise_weight_3d(corner, fract(q)) * noise_hash_3d(floor(q) + corner).x;
    }
    return sum;
}

/// `value_noise_3d` in shades of grey.
/// @node Noise
fn value_noise_texture_3d(uv: vec3<f32>, scale: f32, seed: f32) -> vec4<f32> {
    return vec4(vec3(value_noise_3d(uv, scale, seed)), 1.0);
}

/// Perlin's gradient noise, from 0 to 1.
/// @node Noise
fn perlin_3d(p: vec3<f32>, scale: f32, seed: f32) -> f32 {
    return saturate(0.5 + 0.5 * noise_perlin_3d(noise_point_3d(p, scale, seed)));
}

/// Grey marble: one band for each unit of `uv.x`, bent by `perlin_3d`.
/// @node Noise
fn perlin_texture_3d(uv: vec3<f32>, scale: f32, seed: f32) -> vec4<f32> {
    return vec4(vec3(0.5 + 0.5 * sin(FULL_TURN * uv.x + 3.0 * perlin_3d(uv, scale, seed))), 1.0);
}

/// Gradient noise on a grid of tetrahedra, from 0 to 1.
/// @node Noise
fn simplex_3d(p: vec3<f32>, scale: f32, seed: f32) -> f32 {
    let q = noise_point_3d(p, scale, seed);
    let skewed = q + (q.x + q.y + q.z) / 3.0;
    let first = floor(skewed);
    let inside = fract(skewed);
    // The corners are reached by a step along each axis, the greatest coordinate first. One strict test settles ties.
    let leads = vec3<f32>(vec3(inside.x >= inside.y, inside.y >= inside.z, inside.z > inside.x));
    let second = first + min(leads, 1.0 - leads.zxy);
    let third = first + max(leads, 1.0 - leads.zxy);
    let sum = noise_simplex_corner_3d(first, q) + noise_simplex_corner_3d(second, q)
        + noise_simplex_corner_3d(third, q) + noise_simplex_corner_3d(first + 1.0, q);
    return saturate(0.5 + 0.5 * 32.0 * sum);
}

/// `simplex_3d` in shades of grey.
/// @node Noise
fn simplex_texture_3d(uv: vec3<f32>, scale: f32, seed: f32) -> vec4<f32> {
    return vec4(vec3(simplex_3d(uv, scale, seed)), 1.0);
}

/// Scatters a point in each cell. `x` is the distance to the closest, `y` to the next closest, and `z` is a random
/// number from 0 to 1 that belongs to the closest.
/// @node Noise
fn voronoi_3d(p: vec3<f32>, scale: f32, seed: f32) -> vec3<f32> {
    let q = noise_point_3d(p, scale, seed);
    var found = vec3(8.0, 8.0, 0.0);
    for (var index = 0; index < 27; index++) {
        let neighbour = vec3<f32>(vec3(index % 3, index / 3 % 3, index / 9)) - 1.0;
        let random = noise_hash_3d(floor(q) + neighbour);
        let gap = distance(neighbour + random, fract(q));
        if gap < found.x {
            found = vec3(gap, found.x, random.x);
        } else {
            found.y = min(found.y, gap);
        }
    }
    return found;
}

/// `voronoi_3d` as red, green and blue.
/// @node Noise
fn voronoi_texture_3d(uv: vec3<f32>, scale: f32, seed: f32) -> vec4<f32> {
    return vec4(voronoi_3d(uv, scale, seed), 1.0);
}

/// Clouds, from 0 to 1: 1 to 10 `octaves` of Perlin noise, each `lacunarity` times as fine and `gain` times as strong
/// as the last.
/// @node Noise
fn fbm_3d(p: vec3<f32>, scale: f32, seed: f32, octaves: f32, lacunarity: f32, gain: f32) -> f32 {
    return saturate(0.5 + 0.5 * noise_octaves_3d(noise_point_3d(p, scale, seed), octaves, lacunarity, gain).x);
}

/// `fbm_3d` in shades of sand.
/// @node Noise
fn fbm_texture_3d(uv: vec3<f32>, scale: f32, seed: f32, octaves: f32, lacunarity: f32, gain: f32) -> vec4<f32> {
    return vec4(fbm_3d(uv, scale, seed, octaves, lacunarity, gain) * vec3(1.0, 0.8, 0.6), 1.0);
}

/// Billows with dark creases, from 0 to 1. The octaves are those of `fbm_3d`, without their signs.
/// @node Noise
fn turbulence_3d(p: vec3<f32>, scale: f32, seed: f32, octaves: f32, lacunarity: f32, gain: f32) -> f32 {
    return saturate(noise_octaves_3d(noise_point_3d(p, scale, seed), octaves, lacunarity, gain).y);
}

/// `turbulence_3d` in the colours of fire. Channels may pass 1.
/// @node Noise
fn turbulence_texture_3d(uv: vec3<f32>, scale: f32, seed: f32, octaves: f32, lacunarity: f32, gain: f32) -> vec4<f32> {
    return vec4(turbulence_3d(uv, scale, seed, octaves, lacunarity, gain) * vec3(2.0, 1.2, 0.4), 1.0);
}

/// Sharp, bright ridges, from 0 to 1, where the octaves of `fbm_3d` cross zero.
/// @node Noise
fn ridged_3d(p: vec3<f32>, scale: f32, seed: f32, octaves: f32, lacunarity: f32, gain: f32) -> f32 {
    return saturate(noise_octaves_3d(noise_point_3d(p, scale, seed), octaves, lacunarity, gain).z);
}

/// `ridged_3d` in shades of grey.
/// @node Noise
fn ridged_texture_3d(uv: vec3<f32>, scale: f32, seed: f32, octaves: f32, lacunarity: f32, gain: f32) -> vec4<f32> {
    return vec4(vec3(ridged_3d(uv, scale, seed, octaves, lacunarity, gain)), 1.0);
}
