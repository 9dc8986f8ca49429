//! An instance's registers, and a node's view of them.

use std::borrow::Cow;
use std::mem::{ManuallyDrop, take};

use super::cell::Cell;
use super::operand::{Mode, Operand, Path, Step};
use super::wire::{Scalar, Wire};

/// Bools, ints and floats are words; all else is a cell. Only `constants` and `paths` are shared between instances.
pub struct Registers<'a> {
    pub words: &'a mut [i64],
    pub cells: &'a mut [Cell],
    pub constants: &'a [Cell],
    pub paths: &'a [Path],
}

impl Registers<'_> {
    /// The cell of an operand that is not a word.
    #[inline]
    pub fn cell(&self, operand: Operand) -> &Cell {
        match operand.mode {
            Mode::Shared | Mode::Moved => &self.cells[operand.index as usize],
            Mode::Constant => &self.constants[operand.index as usize],
            Mode::Inside => self.follow(&self.paths[operand.index as usize]),
            _ => &Cell::Unit,
        }
    }

    #[inline(never)]
    fn follow<'r>(&'r self, path: &'r Path) -> &'r Cell {
        path.steps.iter().fold(self.cell(path.root), |whole, Step { key, absent, .. }| {
            let found = match whole {
                Cell::List(items) => items.get(self.words[key.index as usize] as usize),
                _ => whole.table().and_then(|table| self.inspect(*key, |key| table.get(key))),
            };
            found.unwrap_or(absent)
        })
    }

    /// Hands a function the place that a path leads to, unless an index on the way is outside its list. A key that a
    /// map lacks is added. Loading has checked that the root is one of the instance's cells.
    #[inline]
    pub fn change(&mut self, path: &Path, change: impl FnOnce(&mut Cell)) {
        let mut root = take(&mut self.cells[path.root.index as usize]);
        let place = path.steps.iter().try_fold(&mut root, |whole, Step { key, absent, .. }| match whole {
            Cell::List(items) => items.get_mut(self.words[key.index as usize] as usize),
            Cell::Table(table) => {
                let table = &mut **table;
                self.inspect(*key, move |key| match key {
                    // An int costs nothing to clone, so its entry is found or made in one look-up.
                    Cell::Int(key) => Some(table.entry(Cell::Int(*key), absent)),
                    _ if table.get(key).is_some() => table.get_mut(key),
                    _ => Some(table.add(key.clone(), absent.clone())),
                })
            }
            _ => None,
        });
        if let Some(place) = place {
            change(place);
        }
        self.cells[path.root.index as usize] = root;
    }

    /// Copies or moves a value. A string is copied into the memory that its target has already.
    pub fn copy(&mut self, from: Operand, to: Operand) {
        // A key on the way to the string might be the very string that is about to be overwritten.
        let is_apart = match from.mode {
            Mode::Inside => self.paths[from.index as usize].steps.iter().all(|step| step.into_list),
            mode => mode == Mode::Constant || (mode == Mode::Shared && from != to),
        };
        if is_apart && to.mode == Mode::Shared && matches!(self.cell(from), Cell::String(_)) {
            let mut text = self.spare_text(to);
            text.push_str(self.cell(from).text());
            return self.write(to, Cell::String(text));
        }
        let value = self.read(from);
        self.write(to, value);
    }

    /// An empty string that has the memory of the one in this cell, which is about to be overwritten.
    #[inline]
    pub fn spare_text(&mut self, cell: Operand) -> String {
        let mut text = String::from_cell(take(&mut self.cells[cell.index as usize]));
        text.clear();
        text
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
    #[inline]
    pub fn inspect<R>(&self, operand: Operand, look: impl FnOnce(&Cell) -> R) -> R {
        let word = || self.words[operand.index as usize];
        // A scalar owns nothing, and the compiler cannot see that its drop does nothing.
        let scalar = ManuallyDrop::new(match operand.mode {
            Mode::Int => Cell::Int(word()),
            Mode::Bool => Cell::Bool(word() != 0),
            Mode::Float => Cell::Float(f64::from_word(word())),
            _ => return look(self.cell(operand)),
        });
        look(&scalar)
    }

    #[inline]
    pub fn write(&mut self, operand: Operand, cell: Cell) {
        match operand.mode {
            Mode::Bool | Mode::Int | Mode::Float => self.words[operand.index as usize] = cell.word(),
            Mode::Shared | Mode::Moved => self.cells[operand.index as usize] = cell,
            Mode::Constant | Mode::Inside | Mode::Discarded => {}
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

    /// One of the game's types, which is borrowed, or a map or a set, which is converted.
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
