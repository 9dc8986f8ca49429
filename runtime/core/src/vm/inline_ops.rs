//! The parts of the loop's own operations on vectors, lists and maps. They work on bare words and cells.

use std::mem::ManuallyDrop;

use super::call::Registers;
use super::cell::Cell;
use super::code::Code;
use super::operand::{Mode, Operand};
use super::wire::{Scalar, Wire};
use crate::math::Vec4;

#[inline(always)]
pub fn vector(cells: &[Cell], cell: u32) -> Vec4 {
    Vec4::from_ref(&cells[cell as usize])
}

#[inline(always)]
pub fn set_vector(cells: &mut [Cell], cell: u32, vector: Vec4) {
    match &mut cells[cell as usize] {
        Cell::Vector(held) => *held = vector.to_array(),
        other => overwrite(other, vector.into_cell()),
    }
}

#[cold]
fn overwrite(cell: &mut Cell, value: Cell) {
    *cell = value;
}

/// The padding is multiplied by zero, since an infinite factor would make it NaN.
#[inline(always)]
pub fn scaled(vector: Vec4, factor: f64, length: u8) -> Vec4 {
    vector * Vec4::from_array(std::array::from_fn(|axis| if axis < usize::from(length) { factor as f32 } else { 0.0 }))
}

#[inline(always)]
pub fn element_mut(list: &mut Cell, index: i64) -> Option<&mut Cell> {
    match list {
        Cell::List(items) => items.get_mut(index as usize),
        _ => None,
    }
}

#[inline(always)]
fn set_scalar(cell: &mut Cell, word: i64) {
    match cell {
        Cell::Int(held) => *held = word,
        Cell::Float(held) => *held = f64::from_word(word),
        Cell::Bool(held) => *held = word != 0,
        _ => {}
    }
}

#[inline(always)]
pub fn replace(list: &mut Cell, index: i64, word: i64) {
    if let Some(element) = element_mut(list, index) {
        set_scalar(element, word);
    }
}

#[inline(never)]
pub fn entry(words: &mut [i64], cells: &mut [Cell], code: &Code, map: u32, key: Operand) -> i64 {
    let registers = Registers { words, cells, constants: &code.constants, paths: &code.paths };
    let table = registers.cells[map as usize].table();
    table.and_then(|table| registers.inspect(key, |key| table.get(key))).map_or(0, Cell::word)
}

/// Loading has checked that the key is an int, a constant, or another cell than the map.
#[inline(never)]
pub fn set_entry(words: &mut [i64], cells: &mut [Cell], code: &Code, map: u32, key: Operand, value: Operand) {
    let int;
    let (map, key) = match key.mode {
        Mode::Int => {
            int = ManuallyDrop::new(Cell::Int(words[key.index as usize]));
            (&mut cells[map as usize], &*int)
        }
        Mode::Constant => (&mut cells[map as usize], &code.constants[key.index as usize]),
        _ => {
            let Ok([map, key]) = cells.get_disjoint_mut([map as usize, key.index as usize]) else { return };
            (map, &*key)
        }
    };
    let Cell::Table(table) = map else { return };
    match table.get_mut(key) {
        Some(held) => set_scalar(held, words[value.index as usize]),
        None => _ = table.add(key.clone(), Registers { words, cells: &mut [], constants: &[], paths: &[] }.read(value)),
    }
}
