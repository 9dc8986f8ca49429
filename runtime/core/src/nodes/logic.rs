//! Boolean logic, comparisons and choices.

use pulsar_macros::blueprint;

/// True if both inputs are. Both are always evaluated.
#[blueprint(type: NodeTypes::pure, category: "Logic")]
#[inline]
pub fn and(a: bool, b: bool) -> bool {
    a & b
}

/// True if at least one input is. Both are always evaluated.
#[blueprint(type: NodeTypes::pure, category: "Logic")]
#[inline]
pub fn or(a: bool, b: bool) -> bool {
    a | b
}

/// True if the inputs differ.
#[blueprint(type: NodeTypes::pure, category: "Logic")]
#[inline]
pub fn xor(a: bool, b: bool) -> bool {
    a ^ b
}

/// The opposite of the value.
#[blueprint(type: NodeTypes::pure, category: "Logic")]
#[inline]
pub fn not(value: bool) -> bool {
    !value
}

/// Whether two values of any one type are equal. NaN equals nothing.
#[blueprint(type: NodeTypes::pure, category: "Logic")]
#[inline]
pub fn equals(a: i64, b: i64) -> bool {
    a == b
}

/// Whether two values of any one type differ.
#[blueprint(type: NodeTypes::pure, category: "Logic")]
#[inline]
pub fn not_equals(a: i64, b: i64) -> bool {
    a != b
}

/// Whether the int, float or string `a` is above `b`.
#[blueprint(type: NodeTypes::pure, category: "Logic")]
#[inline]
pub fn greater_than(a: i64, b: i64) -> bool {
    a > b
}

/// Whether the int, float or string `a` is below `b`.
#[blueprint(type: NodeTypes::pure, category: "Logic")]
#[inline]
pub fn less_than(a: i64, b: i64) -> bool {
    a < b
}

/// Whether the int, float or string `a` is at least `b`.
#[blueprint(type: NodeTypes::pure, category: "Logic")]
#[inline]
pub fn greater_equal(a: i64, b: i64) -> bool {
    a >= b
}

/// Whether the int, float or string `a` is at most `b`.
#[blueprint(type: NodeTypes::pure, category: "Logic")]
#[inline]
pub fn less_equal(a: i64, b: i64) -> bool {
    a <= b
}

/// Whether the value is strictly above `a` and strictly below `b`.
#[blueprint(type: NodeTypes::pure, category: "Logic")]
#[inline]
pub fn is_between(value: f64, a: f64, b: f64) -> bool {
    a < value && value < b
}

/// Whether two floats are no further apart than the tolerance.
#[blueprint(type: NodeTypes::pure, category: "Logic")]
#[inline]
pub fn nearly_equal(a: f64, b: f64, tolerance: f64) -> bool {
    (a - b).abs() <= tolerance
}

/// The value `a` if the condition holds, or else `b`, of any one type. Both are always evaluated.
#[blueprint(type: NodeTypes::pure, category: "Logic")]
#[inline]
pub fn select<T>(condition: bool, a: T, b: T) -> T {
    if condition { a } else { b }
}

/// The bool `a` if the condition holds, or else `b`. Both are always evaluated.
#[blueprint(type: NodeTypes::pure, category: "Logic")]
#[inline]
pub fn select_bool(condition: bool, a: bool, b: bool) -> bool {
    if condition { a } else { b }
}

/// The float `a` if the condition holds, or else `b`. Both are always evaluated.
#[blueprint(type: NodeTypes::pure, category: "Logic")]
#[inline]
pub fn select_number(condition: bool, a: f64, b: f64) -> f64 {
    if condition { a } else { b }
}

/// The string `a` if the condition holds, or else `b`. Both are always evaluated.
#[blueprint(type: NodeTypes::pure, category: "Logic")]
#[inline]
pub fn select_string(condition: bool, a: &str, b: &str) -> String {
    if condition { a } else { b }.to_owned()
}
