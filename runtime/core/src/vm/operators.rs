//! The operators that have operations of their own, and those on other types than ints, which no node provides.

use super::cell::Cell;
use super::code::{CellFunction, Op};
use super::operand::Word;
use super::wire::Wire;
use crate::math::{DVec3, Vec2, Vec3, Vec4};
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

/// The operation for an operator on floats. `negate` ignores `b`.
pub fn on_floats(operator: &str, a: Word, b: Word, output: Word) -> Option<Op> {
    Some(match operator {
        "add" => Op::AddFloats(a, b, output),
        "subtract" => Op::SubtractFloats(a, b, output),
        "multiply" => Op::MultiplyFloats(a, b, output),
        "divide" => Op::DivideFloats(a, b, output),
        "modulo" => Op::ModuloFloats(a, b, output),
        "negate" => Op::NegateFloat(a, output),
        "equals" | "not_equals" => Op::EqualFloats(a, b, operator == "equals", output),
        "less_than" => Op::LessFloats(a, b, output),
        "less_equal" => Op::LessEqualFloats(a, b, output),
        "greater_than" => Op::LessFloats(b, a, output),
        "greater_equal" => Op::LessEqualFloats(b, a, output),
        _ => return None,
    })
}

pub fn is_comparison(operator: &str) -> bool {
    !matches!(operator, "add" | "subtract" | "multiply" | "divide" | "modulo" | "negate")
}

/// An operator on values of any other kind. `by_float` says that the second operand is a float beside a vector.
pub fn on_cells(operator: &str, kind: Kind, by_float: bool) -> Option<CellFunction> {
    macro_rules! arithmetic {
        ($vector:ty, $number:ty) => {{
            fn number(cell: &Cell) -> $number {
                f64::from_ref(cell) as $number
            }
            match (operator, by_float) {
                ("add", false) => |a, b| (<$vector>::from_ref(a) + <$vector>::from_ref(b)).into_cell(),
                ("subtract", false) => |a, b| (<$vector>::from_ref(a) - <$vector>::from_ref(b)).into_cell(),
                ("multiply", false) => |a, b| (<$vector>::from_ref(a) * <$vector>::from_ref(b)).into_cell(),
                ("divide", false) => |a, b| (<$vector>::from_ref(a) / <$vector>::from_ref(b)).into_cell(),
                ("modulo", false) => |a, b| (<$vector>::from_ref(a) % <$vector>::from_ref(b)).into_cell(),
                ("multiply", true) => |a, b| (<$vector>::from_ref(a) * number(b)).into_cell(),
                ("divide", true) => |a, b| (<$vector>::from_ref(a) / number(b)).into_cell(),
                ("modulo", true) => |a, b| (<$vector>::from_ref(a) % number(b)).into_cell(),
                ("negate", _) => |a, _| (-<$vector>::from_ref(a)).into_cell(),
                _ => return None,
            }
        }};
    }
    Some(match (operator, kind) {
        ("equals", _) if !by_float => |a, b| Cell::Bool(a == b),
        ("not_equals", _) if !by_float => |a, b| Cell::Bool(a != b),
        ("less_than", Kind::String) => |a, b| Cell::Bool(a.text() < b.text()),
        ("less_equal", Kind::String) => |a, b| Cell::Bool(a.text() <= b.text()),
        ("greater_than", Kind::String) => |a, b| Cell::Bool(a.text() > b.text()),
        ("greater_equal", Kind::String) => |a, b| Cell::Bool(a.text() >= b.text()),
        (_, Kind::Vec2) => arithmetic!(Vec2, f32),
        (_, Kind::Vec3) => arithmetic!(Vec3, f32),
        (_, Kind::Vec4) => arithmetic!(Vec4, f32),
        (_, Kind::DVec3) => arithmetic!(DVec3, f64),
        _ => return None,
    })
}

/// How many components a vector has, and its conversions from a tuple of floats and to one.
pub fn vector_conversions(kind: Kind) -> Option<(usize, CellFunction, CellFunction)> {
    macro_rules! between {
        ($length:literal, $vector:ty, $tuple:ty) => {
            (
                $length,
                |tuple, _| <$vector>::from(<$tuple>::from_ref(tuple)).into_cell(),
                |vector, _| <$tuple>::from(<$vector>::from_ref(vector)).into_cell(),
            )
        };
    }
    Some(match kind {
        Kind::Vec2 => between!(2, Vec2, (f64, f64)),
        Kind::Vec3 => between!(3, Vec3, (f64, f64, f64)),
        Kind::Vec4 => between!(4, Vec4, (f64, f64, f64, f64)),
        Kind::DVec3 => between!(3, DVec3, (f64, f64, f64)),
        _ => return None,
    })
}
