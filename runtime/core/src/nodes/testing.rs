//! Assertions. One that does not hold is a run-time error, with the engine's message.

use std::fmt::Arguments;

use pulsar_macros::blueprint;

use crate::{Boundary, Fallible, Fault};

#[inline]
fn fail_if(failed: bool, message: Arguments) -> Fallible<()> {
    if failed { Err(Fault::new(message.to_string())) } else { Ok(()) }
}

#[inline]
fn fail_node_if(failed: bool, node: &str, detail: Arguments) -> Fallible<()> {
    fail_if(failed, format_args!("Blueprint {node} failed: {detail}"))
}

/// Fails with the message unless the condition holds.
#[blueprint(type: NodeTypes::fn_, category: "Debug")]
#[inline]
pub fn assert_true_msg(condition: bool, message: &str) -> Fallible<()> {
    fail_if(!condition, format_args!("Assertion failed: {message}"))
}

/// Fails with both strings and the message unless the strings are the same.
#[blueprint(type: NodeTypes::fn_, category: "Debug")]
#[inline]
pub fn assert_equals(a: &str, b: &str, message: &str) -> Fallible<()> {
    fail_if(a != b, format_args!("Assertion failed: '{a}' != '{b}'. {message}"))
}

/// Fails unless the condition holds.
#[blueprint(type: NodeTypes::fn_, category: "Testing")]
#[inline]
pub fn assert_true(condition: bool) -> Fallible<()> {
    fail_node_if(!condition, "assert_true", format_args!("condition was false"))
}

/// Fails if the condition holds.
#[blueprint(type: NodeTypes::fn_, category: "Testing")]
#[inline]
pub fn assert_false(condition: bool) -> Fallible<()> {
    fail_node_if(condition, "assert_false", format_args!("condition was true"))
}

/// Fails unless the ints are equal.
#[blueprint(type: NodeTypes::fn_, category: "Testing")]
#[inline]
pub fn assert_eq_int(actual: i64, expected: i64) -> Fallible<()> {
    fail_node_if(actual != expected, "assert_eq_int", format_args!("actual={actual} expected={expected}"))
}

/// Fails if the ints are equal.
#[blueprint(type: NodeTypes::fn_, category: "Testing")]
#[inline]
pub fn assert_ne_int(actual: i64, expected: i64) -> Fallible<()> {
    fail_node_if(actual == expected, "assert_ne_int", format_args!("both values were {actual}"))
}

/// `assert_eq_float` in 32 bits.
#[blueprint(type: NodeTypes::fn_, category: "Testing")]
#[inline]
pub fn assert_eq_f32(actual: f32, expected: f32, epsilon: f32) -> Fallible<()> {
    let diff = (actual - expected).abs();
    fail_node_if(
        diff >= epsilon,
        "assert_eq_f32",
        format_args!("actual={actual} expected={expected} diff={diff} epsilon={epsilon}"),
    )
}

/// Fails if the floats are `epsilon` or more apart. So it always fails for an epsilon of 0, and never for NaN.
#[blueprint(type: NodeTypes::fn_, category: "Testing")]
#[inline]
pub fn assert_eq_float(actual: f64, expected: f64, epsilon: f64) -> Fallible<()> {
    let diff = (actual - expected).abs();
    fail_node_if(
        diff >= epsilon,
        "assert_eq_float",
        format_args!("actual={actual} expected={expected} diff={diff} epsilon={epsilon}"),
    )
}

/// Fails unless the int is above the threshold.
#[blueprint(type: NodeTypes::fn_, category: "Testing")]
#[inline]
pub fn assert_gt_int(actual: i64, threshold: i64) -> Fallible<()> {
    fail_node_if(actual <= threshold, "assert_gt_int", format_args!("{actual} is not > {threshold}"))
}

/// Fails unless the int is below the threshold.
#[blueprint(type: NodeTypes::fn_, category: "Testing")]
#[inline]
pub fn assert_lt_int(actual: i64, threshold: i64) -> Fallible<()> {
    fail_node_if(actual >= threshold, "assert_lt_int", format_args!("{actual} is not < {threshold}"))
}

/// Fails unless the int is from `lo` to `hi`, both included.
#[blueprint(type: NodeTypes::fn_, category: "Testing")]
#[inline]
pub fn assert_in_range_int(actual: i64, lo: i64, hi: i64) -> Fallible<()> {
    fail_node_if(!(lo..=hi).contains(&actual), "assert_in_range_int", format_args!("{actual} not in [{lo}, {hi}]"))
}

/// A fixed list of three tuples, for testing values of mixed sizes. Its first number is the largest 128-bit int, which
/// a wire carries as the largest 64-bit one.
#[blueprint(type: NodeTypes::pure, category: "Testing")]
#[inline]
pub fn make_mixed_vec() -> Vec<(i128, i64, bool)> {
    vec![(i128::MAX, -1, true), (0, 0, false), (42, 999, true)]
}

/// Whether the list is the one from `make_mixed_vec`, as a wire carries it.
#[blueprint(type: NodeTypes::pure, category: "Testing", differs_in_engine: true)]
#[inline]
pub fn mixed_vec_check(v: Vec<(i128, i64, bool)>) -> bool {
    v.into_wire() == make_mixed_vec().into_wire()
}

/// How many tuples the list has.
#[blueprint(type: NodeTypes::pure, category: "Testing")]
#[inline]
pub fn mixed_vec_len(v: Vec<(i128, i64, bool)>) -> i64 {
    v.len() as i64
}

/// Adds up every field of every tuple in 64 bits, wrapping on overflow. True counts as 1.
#[blueprint(type: NodeTypes::pure, category: "Testing")]
#[inline]
pub fn mixed_vec_sum(v: Vec<(i128, i64, bool)>) -> i64 {
    v.into_iter().flat_map(|(wide, int, flag)| [wide as i64, int, flag.into()]).fold(0, i64::wrapping_add)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mixed_lists_keep_ints_too_wide_for_a_wire() {
        let mut list = make_mixed_vec();
        assert_eq!(list[0].0, i128::MAX);
        assert!(mixed_vec_check(list.clone()));
        assert_eq!(mixed_vec_len(list.clone()), 3);
        assert_eq!(mixed_vec_sum(list.clone()), 1041);

        list.pop();
        assert!(!mixed_vec_check(list.clone()));
        assert_eq!(mixed_vec_len(list.clone()), 2);
        assert_eq!(mixed_vec_sum(list), -1);

        let wide = vec![((1 << 64) + 5, -2, true)];
        assert!(!mixed_vec_check(wide.clone()));
        assert_eq!(mixed_vec_len(wide.clone()), 1);
        assert_eq!(mixed_vec_sum(wide), 4);
    }
}
