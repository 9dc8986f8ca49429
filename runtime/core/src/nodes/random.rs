//! Random numbers. All come from the world's generator, so a seed decides a whole run.

use std::f64::consts::TAU;

use pulsar_macros::blueprint;

use crate::Context;

/// Lets `rand` draw from the world's generator.
#[cfg(feature = "rand")]
struct Source<'a>(&'a mut Context);

#[cfg(feature = "rand")]
impl rand::TryRng for Source<'_> {
    type Error = std::convert::Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Self::Error> {
        Ok((self.0.random_u64() >> 32) as u32)
    }

    fn try_next_u64(&mut self) -> Result<u64, Self::Error> {
        Ok(self.0.random_u64())
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Self::Error> {
        bytes.fill_with(|| self.0.random_u64() as u8);
        Ok(())
    }
}

/// Any int, all equally likely.
#[blueprint(type: NodeTypes::pure, category: "Random", effects: "random")]
#[inline]
pub fn random_int(cx: &mut Context) -> i64 {
    cx.random_u64() as i64
}

/// An int from `min` up to, but without, `max`. Gives `min` if there is none.
#[cfg(feature = "rand")]
#[blueprint(type: NodeTypes::pure, category: "Random", effects: "random")]
#[inline]
pub fn random_int_range(cx: &mut Context, min: i64, max: i64) -> i64 {
    if min < max { rand::RngExt::random_range(&mut Source(cx), min..max) } else { min }
}

/// A float from 0 up to, but without, 1.
#[blueprint(type: NodeTypes::pure, category: "Random", effects: "random")]
#[inline]
pub fn random_float(cx: &mut Context) -> f64 {
    cx.random_f64()
}

/// A float from `min` to `max`. Gives `min` if `max` is not above it.
#[blueprint(type: NodeTypes::pure, category: "Random", effects: "random")]
pub fn random_float_range(cx: &mut Context, min: f64, max: f64) -> f64 {
    if max <= min {
        return min;
    }
    // Weighing the ends, unlike scaling their difference, cannot overflow.
    let t = cx.random_f64();
    (min * (1.0 - t) + max * t).max(min).min(max)
}

/// True half of the time.
#[blueprint(type: NodeTypes::pure, category: "Random", effects: "random")]
#[inline]
pub fn random_bool(cx: &mut Context) -> bool {
    random_bool_probability(cx, 0.5)
}

/// The same as `random_bool`.
#[blueprint(type: NodeTypes::pure, category: "Random", effects: "random")]
#[inline]
pub fn coin_flip(cx: &mut Context) -> bool {
    random_bool(cx)
}

/// True with this probability: never for 0 or less, or NaN, and always for 1 or more.
#[blueprint(type: NodeTypes::pure, category: "Random", effects: "random")]
#[inline]
pub fn random_bool_probability(cx: &mut Context, probability: f64) -> bool {
    cx.random_f64() < probability
}

/// An angle from 0 to 360.
#[blueprint(type: NodeTypes::pure, category: "Random", effects: "random")]
#[inline]
pub fn random_angle_degrees(cx: &mut Context) -> f64 {
    cx.random_f64() * 360.0
}

/// An angle from 0 to 2π.
#[blueprint(type: NodeTypes::pure, category: "Random", effects: "random")]
#[inline]
pub fn random_angle_radians(cx: &mut Context) -> f64 {
    cx.random_f64() * TAU
}

/// 1 half of the time, and otherwise -1.
#[blueprint(type: NodeTypes::pure, category: "Random", effects: "random")]
#[inline]
pub fn random_sign(cx: &mut Context) -> i64 {
    if random_bool(cx) { 1 } else { -1 }
}

/// A float from the normal distribution with this mean and standard deviation.
#[cfg(feature = "rand-distr")]
#[blueprint(type: NodeTypes::pure, category: "Random", effects: "random")]
#[inline]
pub fn random_normal(cx: &mut Context, mean: f64, std_dev: f64) -> f64 {
    let sample: f64 = rand::RngExt::sample(&mut Source(cx), rand_distr::StandardNormal);
    mean + std_dev * sample
}

/// An int from 0 to 255.
#[cfg(feature = "rand")]
#[blueprint(type: NodeTypes::pure, category: "Random", effects: "random")]
#[inline]
pub fn random_color_component(cx: &mut Context) -> i64 {
    random_int_range(cx, 0, 256)
}

/// An int from 0 to 100.
#[cfg(feature = "rand")]
#[blueprint(type: NodeTypes::pure, category: "Random", effects: "random")]
#[inline]
pub fn random_percentage(cx: &mut Context) -> i64 {
    random_int_range(cx, 0, 101)
}

/// A roll of a die: an int from 1 to 6.
#[cfg(feature = "rand")]
#[blueprint(type: NodeTypes::pure, category: "Random", effects: "random")]
#[inline]
pub fn random_dice(cx: &mut Context) -> i64 {
    random_dice_custom(cx, 6)
}

/// A roll of a die with this many sides, from 1. A die with no sides gives 1.
#[cfg(feature = "rand")]
#[blueprint(type: NodeTypes::pure, category: "Random", effects: "random")]
#[inline]
pub fn random_dice_custom(cx: &mut Context, sides: i64) -> i64 {
    random_int_range(cx, 0, sides) + 1
}

/// Takes one of five outputs at random. The result is its number, from 1 for `A` to 5 for `E`.
#[cfg(feature = "rand")]
#[blueprint(
    type: NodeTypes::control_flow,
    category: "Logic Execution ++ (Experimental)",
    effects: "random",
    exec: "A, B, C, D, E"
)]
#[inline]
pub fn randexec(cx: &mut Context) -> (Option<usize>, i32) {
    let output = random_int_range(cx, 0, 5);
    (Some(output as usize), output as i32 + 1)
}

/// Takes one of two outputs at random.
#[blueprint(
    type: NodeTypes::control_flow,
    category: "Logic Execution ++ (Experimental)",
    effects: "random",
    exec: "ONE, TWO"
)]
#[inline]
pub fn random_exec_switch(cx: &mut Context) -> Option<usize> {
    Some(random_bool(cx).into())
}

/// A version 4 UUID, in lower case. It comes from the world's generator, so it is neither secret nor unique between
/// runs with one seed.
#[cfg(feature = "uuid")]
#[blueprint(type: NodeTypes::pure, category: "Crypto", effects: "random", differs_in_engine: true)]
#[inline]
pub fn generate_uuid(cx: &mut Context) -> String {
    let bits = u128::from(cx.random_u64()) << 64 | u128::from(cx.random_u64());
    uuid::Builder::from_random_bytes(bits.to_be_bytes()).into_uuid().to_string()
}

/// Eight hexadecimal digits at random, in lower case.
#[blueprint(type: NodeTypes::pure, category: "Crypto", effects: "random")]
#[inline]
pub fn generate_short_id(cx: &mut Context) -> String {
    format!("{:08x}", cx.random_u64() >> 32)
}

/// SplitMix64's first output. The engine fixes these bits, so no crate's generator can stand in.
#[inline]
fn seeded_bits(seed: i64, index: i64) -> u64 {
    let state = seed as u64 ^ (index as u64).wrapping_mul(0xd1b5_4a32_d192_ed03);
    let mut bits = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

/// Scrambles an int with one step of SplitMix64. The same input always gives the same result, and no two inputs share
/// one.
#[blueprint(type: NodeTypes::pure, category: "Random", differs_in_engine: true)]
#[inline]
pub fn shuffle_seed(value: i64) -> i64 {
    seeded_bits(value, 0) as i64
}

/// The float numbered `index` in the fixed series of this seed, from 0 up to, but without, 1.
#[blueprint(type: NodeTypes::pure, category: "Random")]
#[inline]
pub fn seeded_random(seed: i64, index: i64) -> f64 {
    (seeded_bits(seed, index) >> 11) as f64 / (1u64 << 53) as f64
}

/// `seeded_random`, stretched to run from `min` to `max`.
#[blueprint(type: NodeTypes::pure, category: "Random")]
#[inline]
pub fn seeded_random_range(seed: i64, index: i64, min: f64, max: f64) -> f64 {
    min + (max - min) * seeded_random(seed, index)
}

/// The int numbered `index` in the fixed series of this seed, from `min` to `max`, both included. Gives `min` if `max`
/// is not above it.
#[blueprint(type: NodeTypes::pure, category: "Random")]
#[inline]
pub fn seeded_random_int(seed: i64, index: i64, min: i64, max: i64) -> i64 {
    if max <= min {
        return min;
    }
    let bits = seeded_bits(seed, index);
    min.wrapping_add_unsigned(max.abs_diff(min).checked_add(1).map_or(bits, |span| bits % span))
}
