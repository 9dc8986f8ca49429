//! The operators that have operations of their own, and those on floats, which no standard node provides.

use super::code::Op;
use super::library::ScalarFunction;
use super::operand::Word;
use super::wire::Scalar;
use crate::types::Kind;

/// The single operation that a standard node of two scalars amounts to.
pub fn inline(node: &str, a: Word, b: Word, output: Word) -> Option<Op> {
    Some(match node {
        "add" => Op::Add(a, b, output),
        "subtract" => Op::Subtract(a, b, output),
        "multiply" => Op::Multiply(a, b, output),
        "divide" => Op::Divide(a, b, output),
        "modulo" => Op::Modulo(a, b, output),
        "and" | "bitwise_and" => Op::And(a, b, output),
        "or" | "bitwise_or" => Op::Or(a, b, output),
        "xor" | "bitwise_xor" => Op::Xor(a, b, output),
        "equals" => Op::Equal(a, b, output),
        "not_equals" => Op::NotEqual(a, b, output),
        "less_than" => Op::Less(a, b, output),
        "less_equal" => Op::LessEqual(a, b, output),
        "greater_than" => Op::Less(b, a, output),
        "greater_equal" => Op::LessEqual(b, a, output),
        _ => return None,
    })
}

/// An operator on two floats, with the kind of its result.
pub fn on_floats(operator: &str) -> Option<(ScalarFunction, Kind)> {
    macro_rules! apply {
        ($operator:tt, $result:ident) => {
            (|a, b, _, _| (f64::from_word(a) $operator f64::from_word(b)).into_word(), Kind::$result)
        };
    }
    Some(match operator {
        "add" => apply!(+, Float),
        "subtract" => apply!(-, Float),
        "multiply" => apply!(*, Float),
        "divide" => apply!(/, Float),
        "modulo" => apply!(%, Float),
        "equals" => apply!(==, Bool),
        "not_equals" => apply!(!=, Bool),
        "less_than" => apply!(<, Bool),
        "less_equal" => apply!(<=, Bool),
        "greater_than" => apply!(>, Bool),
        "greater_equal" => apply!(>=, Bool),
        _ => return None,
    })
}
