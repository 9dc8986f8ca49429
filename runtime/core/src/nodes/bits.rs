//! The 64 bits of an int, in two's complement. Bit 0 is the lowest.

use pulsar_macros::blueprint;

/// No bit is set for an index that an int does not have.
#[inline]
fn mask(bit_index: i64) -> i64 {
    if (0..64).contains(&bit_index) { 1 << bit_index } else { 0 }
}

/// The bits that are set in both ints.
#[blueprint(type: NodeTypes::pure, category: "Math")]
#[inline]
pub fn bitwise_and(a: i64, b: i64) -> i64 {
    a & b
}

/// The bits that are set in either int.
#[blueprint(type: NodeTypes::pure, category: "Math")]
#[inline]
pub fn bitwise_or(a: i64, b: i64) -> i64 {
    a | b
}

/// The bits that are set in just one of the ints.
#[blueprint(type: NodeTypes::pure, category: "Math")]
#[inline]
pub fn bitwise_xor(a: i64, b: i64) -> i64 {
    a ^ b
}

/// Flips every bit.
#[blueprint(type: NodeTypes::pure, category: "Math")]
#[inline]
pub fn bitwise_not(value: i64) -> i64 {
    !value
}

/// Moves the bits up, losing those that pass the top. `bits` is clamped to 0 to 63.
#[blueprint(type: NodeTypes::pure, category: "Math")]
#[inline]
pub fn bit_shift_left(value: i64, bits: i64) -> i64 {
    value << bits.clamp(0, 63)
}

/// Moves the bits down, keeping the sign. `bits` is clamped to 0 to 63.
#[blueprint(type: NodeTypes::pure, category: "Math")]
#[inline]
pub fn bit_shift_right(value: i64, bits: i64) -> i64 {
    value >> bits.clamp(0, 63)
}

/// How many of the 64 bits are set.
#[blueprint(type: NodeTypes::pure, category: "Math")]
#[inline]
pub fn count_bits(value: i64) -> i64 {
    value.count_ones().into()
}

/// 1 if the bit is set, or else 0. Bit 0 is the lowest; an index outside 0 to 63 gives 0.
#[blueprint(type: NodeTypes::pure, category: "Math")]
#[inline]
pub fn get_bit(value: i64, bit_index: i64) -> i64 {
    (value & mask(bit_index) != 0).into()
}

/// Turns one bit on. An index outside 0 to 63 changes nothing.
#[blueprint(type: NodeTypes::pure, category: "Math")]
#[inline]
pub fn set_bit(value: i64, bit_index: i64) -> i64 {
    value | mask(bit_index)
}

/// Turns one bit off. An index outside 0 to 63 changes nothing.
#[blueprint(type: NodeTypes::pure, category: "Math")]
#[inline]
pub fn clear_bit(value: i64, bit_index: i64) -> i64 {
    value & !mask(bit_index)
}

/// Flips one bit. An index outside 0 to 63 changes nothing.
#[blueprint(type: NodeTypes::pure, category: "Math")]
#[inline]
pub fn toggle_bit(value: i64, bit_index: i64) -> i64 {
    value ^ mask(bit_index)
}
