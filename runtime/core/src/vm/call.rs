//! An instance's registers, and a node's view of them.

use std::borrow::Cow;
use std::mem::take;

use super::cell::Cell;
use super::operand::{Mode, Operand};
use super::wire::{Scalar, Wire};

/// Bools, ints and floats are words; all else is a cell. Only `constants` is shared between instances.
pub struct Registers<'a> {
    pub words: &'a mut [i64],
    pub cells: &'a mut [Cell],
    pub constants: &'a [Cell],
}

impl Registers<'_> {
    /// The cell of an operand that is not a word.
    #[inline]
    pub fn cell(&self, operand: Operand) -> &Cell {
        match operand.mode {
            Mode::Shared | Mode::Moved => &self.cells[operand.index as usize],
            Mode::Constant => &self.constants[operand.index as usize],
            _ => &Cell::Unit,
        }
    }

    #[inline]
    pub fn read<T: Wire>(&mut self, operand: Operand) -> T {
        let index = operand.index as usize;
        match operand.mode {
            Mode::Bool => T::from_cell(Cell::Bool(self.words[index] != 0)),
            Mode::Int => T::from_cell(Cell::Int(self.words[index])),
            Mode::Float => T::from_cell(Cell::Float(f64::from_word(self.words[index]))),
            Mode::Moved if std::mem::needs_drop::<T>() => T::from_cell(take(&mut self.cells[index])),
            _ => T::from_ref(self.cell(operand)),
        }
    }

    /// Reads without copying.
    pub fn inspect<R>(&mut self, operand: Operand, look: impl FnOnce(&Cell) -> R) -> R {
        match operand.mode {
            Mode::Shared | Mode::Constant => look(self.cell(operand)),
            _ => look(&self.read(operand)),
        }
    }

    #[inline]
    pub fn write(&mut self, operand: Operand, cell: Cell) {
        match operand.mode {
            Mode::Bool | Mode::Int | Mode::Float => self.words[operand.index as usize] = cell.word(),
            Mode::Shared | Mode::Moved => self.cells[operand.index as usize] = cell,
            Mode::Constant | Mode::Discarded => {}
        }
    }
}

/// One call of a node, as its generated binding sees it. Inputs go by position; take before you borrow.
pub struct Call<'a> {
    pub(super) registers: Registers<'a>,
    pub(super) inputs: &'a [Operand],
    pub(super) output: Operand,
    pub(super) fired: Operand,
}

impl Call<'_> {
    /// An input that is declared as a bool, an int or a float.
    #[inline]
    pub fn scalar<T: Scalar>(&self, input: usize) -> T {
        T::from_word(self.registers.words[self.inputs[input].index as usize])
    }

    /// Moves the input if nothing else needs it, and clones it otherwise.
    #[inline]
    pub fn take<T: Wire>(&mut self, input: usize) -> T {
        self.registers.read(self.inputs[input])
    }

    #[inline]
    pub fn text(&self, input: usize) -> &str {
        self.registers.cell(self.inputs[input]).text()
    }

    #[inline]
    pub fn items(&self, input: usize) -> &[Cell] {
        self.registers.cell(self.inputs[input]).items()
    }

    /// A map, a set or one of the game's types, converted only if it is held as another Rust type.
    pub fn view<T: Wire>(&self, input: usize) -> Cow<'_, T> {
        let cell = self.registers.cell(self.inputs[input]);
        cell.downcast().map_or_else(|| Cow::Owned(T::from_ref(cell)), Cow::Borrowed)
    }

    pub fn give<T: Wire>(&mut self, result: T) {
        self.registers.write(self.output, result.into_cell());
    }

    /// `give`, for a result that is declared as a bool, an int or a float.
    #[inline]
    pub fn give_scalar<T: Scalar>(&mut self, result: T) {
        if self.output.mode != Mode::Discarded {
            self.registers.words[self.output.index as usize] = result.into_word();
        }
    }

    /// Records which exec output a selector chose.
    pub fn fire(&mut self, output: Option<usize>) {
        self.registers.write(self.fired, Cell::Int(output.map_or(-1, |position| position as i64)));
    }
}
