fn noise_point_2d(p: vec2<f32>, scale: f32, seed: f32) -> vec2<f32> {
    return (p + seed * vec2(127.1, 311.7)) * scale;
}

// Two numbers from 0 to 1 for a cell, by pcg2d (Jarzynski and Olano, "Hash Functions for GPU Rendering").
fn noise_hash_2d(cell: vec2<f32>) -> vec2<f32> {
    var bits = bitcast<vec2<u32>>(vec2<i32>(cell)) * 1664525u + 1013904223u;
    for (var stir = 0; stir < 2; stir++) {
        bits.x += bits.y * 1664525u;
        bits.y += bits.x * 1664525u;
        bits ^= bits >> vec2(16u);
    }
    return vec2<f32>(bits) / 4294967296.0;
}

fn noise_gradient_2d(cell: vec2<f32>) -> vec2<f32> {
    let angle = FULL_TURN * noise_hash_2d(cell).x;
    return vec2(cos(angle), sin(angle));
}

fn noise_corner_2d(index: u32) -> vec2<f32> {
    return vec2<f32>(vec2(index, index >> 1u) & vec2(1u));
}

// A corner's share of a point inside the cell, by the quintic fade.
fn noise_weight_2d(corner: vec2<f32>, t: vec2<f32>) -> f32 {
    let fade = t * t * t * (t * (t * 6.0 - 15.0) + 10.0);
    let weights = mix(1.0 - fade, fade, corner);
    return weights.x * weights.y;
}

// From -1 to 1.
fn noise_perlin_2d(q: vec2<f32>) -> f32 {
    var sum = 0.0;
    for (var index = 0u; index < 4u; index++) {
        let corner = noise_corner_2d(index);
        sum += noise_weight_2d(corner, fract(q)) * dot(noise_gradient_2d(floor(q) + corner), fract(q) - corner);
    }
    return sum * sqrt(2.0);
}

// What one corner of a simplex adds at a point. The corner is in skewed space.
fn noise_simplex_corner_2d(corner: vec2<f32>, q: vec2<f32>) -> f32 {
    let offset = q - corner + (corner.x + corner.y) * (3.0 - sqrt(3.0)) / 6.0;
    let reach = max(0.5 - dot(offset, offset), 0.0);
    return reach * reach * reach * reach * dot(noise_gradient_2d(corner), offset);
}

// The weighted means over the octaves of Perlin noise n: of n, of |n|, and of (1 - |n|) squared.
fn noise_octaves_2d(q: vec2<f32>, octaves: f32, lacunarity: f32, gain: f32) -> vec3<f32> {
    var sums = vec3(0.0);
    var total = 0.0;
    var frequency = 1.0;
    var weight = 1.0;
    for (var octave = 0; octave < i32(clamp(octaves, 1.0, 10.0)); octave++) {
        let n = noise_perlin_2d(q * frequency);
        sums += weight * vec3(n, abs(n), (1.0 - abs(n)) * (1.0 - abs(n)));
        total += weight;
        frequency *= lacunarity;
        weight *= gain;
    }
    return sums / total;
}

/// A random number from 0 to 1 for each cell. There are `scale` cells to a unit, and `seed` moves to other ones.
/// @node Noise
fn white_noise_2d(p: vec2<f32>, scale: f32, seed: f32) -> f32 {
    return noise_hash_2d(floor(noise_point_2d(p, scale, seed))).x;
}

/// `white_noise_2d` in shades of grey.
/// @node Noise
fn white_noise_texture_2d(uv: vec2<f32>, scale: f32, seed: f32) -> vec4<f32> {
    return vec4(vec3(white_noise_2d(uv, scale, seed)), 1.0);
}

/// Eases between the cells of `white_noise_2d`, from 0 to 1.
/// @node Noise
fn value_noise_2d(p: vec2<f32>, scale: f32, seed: f32) -> f32 {
    let q = noise_point_2d(p, scale, seed);
    var sum = 0.0;
    for (var index = 0u; index < 4u; index++) {
        let corner = noise_corner_2d(index);
        sum += noise_weight_2d(corner, fract(q)) * noise_hash_2d(floor(q) + corner).x;
    }
    return sum;
}

/// `value_noise_2d` in shades of grey.
/// @node Noise
fn value_noise_texture_2d(uv: vec2<f32>, scale: f32, seed: f32) -> vec4<f32> {
    return vec4(vec3(value_noise_2d(uv, scale, seed)), 1.0);
}

/// Perlin's gradient noise, from 0 to 1.
/// @node Noise
fn perlin_2d(p: vec2<f32>, scale: f32, seed: f32) -> f32 {
    return saturate(0.5 + 0.5 * noise_perlin_2d(noise_point_2d(p, scale, seed)));
}

/// Grey marble: one band for each unit of `uv.x`, bent by `perlin_2d`.
/// @node Noise
fn perlin_texture_2d(uv: vec2<f32>, scale: f32, seed: f32) -> vec4<f32> {
    return vec4(vec3(0.5 + 0.5 * sin(FULL_TURN * uv.x + 3.0 * perlin_2d(uv, scale, seed))), 1.0);
}

/// Gradient noise on a grid of triangles, from 0 to 1.
/// @node Noise
fn simplex_2d(p: vec2<f32>, scale: f32, seed: f32) -> f32 {
    let q = noise_point_2d(p, scale, seed);
    let skewed = q + (q.x + q.y) * (sqrt(3.0) - 1.0) / 2.0;
    let first = floor(skewed);
    let inside = fract(skewed);
    let second = first + select(vec2(0.0, 1.0), vec2(1.0, 0.0), inside.x > inside.y);
    let sum = noise_simplex_corner_2d(first, q) + noise_simplex_corner_2d(second, q)
        + noise_simplex_corner_2d(first + 1.0, q);
    return saturate(0.5 + 0.5 * 70.0 * sum);
}

/// `simplex_2d` in shades of grey.
/// @node Noise
fn simplex_texture_2d(uv: vec2<f32>, scale: f32, seed: f32) -> vec4<f32> {
    return vec4(vec3(simplex_2d(uv, scale, seed)), 1.0);
}

/// Scatters a point in each cell. `x` is the distance to the closest, `y` to the next closest, and `z` is a random
/// number from 0 to 1 that belongs to the closest.
/// @node Noise
fn voronoi_2d(p: vec2<f32>, scale: f32, seed: f32) -> vec3<f32> {
    let q = noise_point_2d(p, scale, seed);
    var found = vec3(8.0, 8.0, 0.0);
    for (var index = 0; index < 9; index++) {
        let neighbour = vec2<f32>(vec2(index % 3, index / 3)) - 1.0;
        let random = noise_hash_2d(floor(q) + neighbour);
        let gap = distance(neighbour + random, fract(q));
        if gap < found.x {
            found = vec3(gap, found.x, random.x);
        } else {
            found.y = min(found.y, gap);
        }
    }
    return found;
}

/// `voronoi_2d` as red, green and blue.
/// @node Noise
fn voronoi_texture_2d(uv: vec2<f32>, scale: f32, seed: f32) -> vec4<f32> {
    return vec4(voronoi_2d(uv, scale, seed), 1.0);
}

/// Clouds, from 0 to 1: 1 to 10 `octaves` of Perlin noise, each `lacunarity` times as fine and `gain` times as strong
/// as the last.
/// @node Noise
fn fbm_2d(p: vec2<f32>, scale: f32, seed: f32, octaves: f32, lacunarity: f32, gain: f32) -> f32 {
    return saturate(0.5 + 0.5 * noise_octaves_2d(noise_point_2d(p, scale, seed), octaves, lacunarity, gain).x);
}

/// `fbm_2d` in shades of sand.
/// @node Noise
fn fbm_texture_2d(uv: vec2<f32>, scale: f32, seed: f32, octaves: f32, lacunarity: f32, gain: f32) -> vec4<f32> {
    return vec4(fbm_2d(uv, scale, seed, octaves, lacunarity, gain) * vec3(1.0, 0.8, 0.6), 1.0);
}

/// Billows with dark creases, from 0 to 1. The octaves are those of `fbm_2d`, without their signs.
/// @node Noise
fn turbulence_2d(p: vec2<f32>, scale: f32, seed: f32, octaves: f32, lacunarity: f32, gain: f32) -> f32 {
    return saturate(noise_octaves_2d(noise_point_2d(p, scale, seed), octaves, lacunarity, gain).y);
}

/// `turbulence_2d` in the colours of fire. Channels may pass 1.
/// @node Noise
fn turbulence_texture_2d(uv: vec2<f32>, scale: f32, seed: f32, octaves: f32, lacunarity: f32, gain: f32) -> vec4<f32> {
    return vec4(turbulence_2d(uv, scale, seed, octaves, lacunarity, gain) * vec3(2.0, 1.2, 0.4), 1.0);
}

/// Sharp, bright ridges, from 0 to 1, where the octaves of `fbm_2d` cross zero.
/// @node Noise
fn ridged_2d(p: vec2<f32>, scale: f32, seed: f32, octaves: f32, lacunarity: f32, gain: f32) -> f32 {
    return saturate(noise_octaves_2d(noise_point_2d(p, scale, seed), octaves, lacunarity, gain).z);
}

/// `ridged_2d` in shades of grey.
/// @node Noise
fn ridged_texture_2d(uv: vec2<f32>, scale: f32, seed: f32, octaves: f32, lacunarity: f32, gain: f32) -> vec4<f32> {
    return vec4(vec3(ridged_2d(uv, scale, seed, octaves, lacunarity, gain)), 1.0);
}
