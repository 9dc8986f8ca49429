//! Where an operation finds its inputs and leaves its output.

use super::cell::Cell;
use crate::Value;

/// A place in an instance's words.
pub type Word = u32;

/// Where an operand is, and what reading it does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Bool,
    Int,
    Float,
    /// A cell that is cloned or borrowed.
    Shared,
    /// A cell that nothing reads afterwards.
    Moved,
    /// One of the class's constant cells.
    Constant,
    /// An element of a collection, read where it lies. The index is a place among the class's paths.
    Inside,
    /// A result that is not wanted.
    Discarded,
}

impl Mode {
    /// The value that a word of this mode holds.
    pub fn value(self, word: i64) -> Value {
        match self {
            Mode::Bool => Value::Bool(word != 0),
            Mode::Float => Value::Float(f64::from_bits(word as u64)),
            _ => Value::Int(word),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Operand {
    pub index: u32,
    pub mode: Mode,
}

impl Operand {
    pub const DISCARDED: Self = Self { index: 0, mode: Mode::Discarded };

    pub fn is_word(self) -> bool {
        matches!(self.mode, Mode::Bool | Mode::Int | Mode::Float)
    }
}

/// The way from a cell to something inside it.
#[derive(Clone)]
pub struct Path {
    pub root: Operand,
    pub steps: Vec<Step>,
}

/// Goes into a list by an index, or into a map by a key.
#[derive(Clone)]
pub struct Step {
    pub into_list: bool,
    pub key: Operand,
    /// What stands for the element if there is none.
    pub absent: Cell,
}
