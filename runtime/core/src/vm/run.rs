//! The interpreter's loop. It does not depend on the host's type, so it is compiled once, with the runtime.

use std::iter::once_with;

use super::call::{Call, Registers};
use super::cell::Cell;
use super::code::{CallSite, Code, Op, Pc};
use super::inline_ops::{element_mut, entry, replace, scaled, set_entry, set_vector, vector};
use super::operand::{Mode, Operand};
use super::stack::Stack;
use super::value_ops::value_op;
use super::wire::Scalar;
use crate::limits::{limit_items, limit_text};
use crate::nodes::{array, math};
use crate::{Context, Fault};

/// Why the loop stopped. Every payload is a machine word, so that it is returned in registers.
pub enum Stop {
    Done,
    EndOutput,
    /// By its place in `Code::exits`.
    Exit(usize),
    Fault(Fault),
}

impl<F> CallSite<F> {
    #[inline]
    pub fn on<'a>(&'a self, registers: Registers<'a>) -> Call<'a> {
        Call { registers, inputs: &self.inputs, output: self.output, fired: self.fired }
    }
}

/// Runs from `stack.pc`. Loading has checked every register and target, so no index here is out of bounds.
pub fn run(code: &Code, words: &mut [i64], cells: &mut [Cell], stack: &mut Stack, cx: &mut Context) -> Stop {
    let ops = &code.ops[..];
    // Otherwise the optimiser loads every table up front, which costs a short handler more than its own work.
    let code = std::hint::black_box(code);
    let mut pc = stack.pc as usize;

    macro_rules! word {
        ($index:expr) => {
            words[$index as usize]
        };
    }
    macro_rules! float {
        ($index:expr) => {
            f64::from_word(word!($index))
        };
    }
    macro_rules! registers {
        () => {
            Registers { words, cells, constants: &code.constants, paths: &code.paths }
        };
    }
    macro_rules! jump_if {
        ($condition:expr, $target:expr) => {
            if $condition {
                pc = $target as usize;
                // Keeps this a branch. As a conditional move, the next fetch would wait for the comparison.
                std::hint::black_box(());
            }
        };
    }

    let stop = loop {
        macro_rules! attempt {
            ($result:expr) => {
                match $result {
                    Ok(value) => value,
                    Err(fault) => break Stop::Fault(fault),
                }
            };
        }
        let op = &ops[pc];
        pc += 1;
        match *op {
            Op::Copy(a, to) => word!(to) = word!(a),
            Op::Add(a, b, to) => word!(to) = math::add(word!(a), word!(b)),
            Op::Subtract(a, b, to) => word!(to) = math::subtract(word!(a), word!(b)),
            Op::Multiply(a, b, to) => word!(to) = math::multiply(word!(a), word!(b)),
            Op::MultiplyAdd(a, b, c, to) => word!(to) = math::add(math::multiply(word!(a), word!(b)), word!(c)),
            Op::Divide(a, b, to) => word!(to) = attempt!(math::divide(word!(a), word!(b))),
            Op::Modulo(a, b, to) => word!(to) = math::modulo(word!(a), word!(b)),
            Op::DivideBy(a, by, to) => word!(to) = code.divisors[by as usize].quotient(word!(a)),
            Op::ModuloBy(a, by, to) => word!(to) = code.divisors[by as usize].remainder(word!(a)),
            Op::And(a, b, to) => word!(to) = word!(a) & word!(b),
            Op::Or(a, b, to) => word!(to) = word!(a) | word!(b),
            Op::Xor(a, b, to) => word!(to) = word!(a) ^ word!(b),
            Op::Equal(a, b, to) => word!(to) = i64::from(word!(a) == word!(b)),
            Op::NotEqual(a, b, to) => word!(to) = i64::from(word!(a) != word!(b)),
            Op::Less(a, b, to) => word!(to) = i64::from(word!(a) < word!(b)),
            Op::LessEqual(a, b, to) => word!(to) = i64::from(word!(a) <= word!(b)),
            Op::ToFloat(a, to) => word!(to) = (word!(a) as f64).into_word(),
            Op::AddFloats(a, b, to) => word!(to) = (float!(a) + float!(b)).into_word(),
            Op::SubtractFloats(a, b, to) => word!(to) = (float!(a) - float!(b)).into_word(),
            Op::MultiplyFloats(a, b, to) => word!(to) = (float!(a) * float!(b)).into_word(),
            Op::MultiplyAddFloats(a, b, c, to) => word!(to) = (float!(a) * float!(b) + float!(c)).into_word(),
            Op::DivideFloats(a, b, to) => word!(to) = (float!(a) / float!(b)).into_word(),
            Op::ModuloFloats(a, b, to) => word!(to) = (float!(a) % float!(b)).into_word(),
            Op::NegateFloat(a, to) => word!(to) = (-float!(a)).into_word(),
            Op::EqualFloats(a, b, when_equal, to) => word!(to) = i64::from((float!(a) == float!(b)) == when_equal),
            Op::LessFloats(a, b, to) => word!(to) = i64::from(float!(a) < float!(b)),
            Op::LessEqualFloats(a, b, to) => word!(to) = i64::from(float!(a) <= float!(b)),
            Op::AddVectors(a, b, to) => set_vector(cells, to, vector(cells, a) + vector(cells, b)),
            Op::SubtractVectors(a, b, to) => set_vector(cells, to, vector(cells, a) - vector(cells, b)),
            Op::ScaleVector(a, by, length, to) => set_vector(cells, to, scaled(vector(cells, a), float!(by), length)),
            Op::CallScalar(call, to) => {
                let call = &code.scalar_calls[call as usize];
                let [a, b, c, d] = call.inputs;
                word!(to) = (call.function)(word!(a), word!(b), word!(c), word!(d));
            }
            Op::Call(call) => {
                let call = &code.calls[call as usize];
                attempt!((call.function)(&mut call.on(registers!()), cx));
            }
            Op::Push(mode, item, list) => {
                if let Cell::List(items) = &mut cells[list as usize] {
                    attempt!(limit_items(items.len() + 1));
                    // Unlike `push`, this makes room first and then builds the cell where it will lie.
                    let word = word!(item);
                    match mode {
                        Mode::Int => items.extend(once_with(|| Cell::Int(word))),
                        Mode::Float => items.extend(once_with(|| Cell::Float(f64::from_word(word)))),
                        _ => items.extend(once_with(|| Cell::Bool(word != 0))),
                    }
                }
            }
            Op::Replace(item, index, list) => replace(&mut cells[list as usize], word!(index), word!(item)),
            Op::InnerReplace(item, outer, inner, list) => {
                if let Some(row) = element_mut(&mut cells[list as usize], word!(outer)) {
                    replace(row, word!(inner), word!(item));
                }
            }
            Op::InnerElement(list, outer, inner, to) => {
                let row = cells[list as usize].items().get(word!(outer) as usize);
                word!(to) = row.and_then(|row| row.items().get(word!(inner) as usize)).map_or(0, Cell::word);
            }
            Op::Entry(map, key, to) => word!(to) = entry(words, cells, code, map, key),
            Op::SetEntry(mode, item, key, map) => {
                set_entry(words, cells, code, map, key, Operand { index: item, mode })
            }
            Op::Length(list, to) => word!(to) = array::array_length(cells[list as usize].items()),
            Op::Element(list, index, to) => {
                word!(to) = cells[list as usize].items().get(word!(index) as usize).map_or(0, Cell::word);
            }
            Op::Present(option, to) => word!(to) = i64::from(!matches!(cells[option as usize], Cell::Absent(_))),
            Op::Unwrap(option, to) => word!(to) = cells[option as usize].word(),
            Op::IsText(cell, constant, to) => {
                word!(to) = i64::from(cells[cell as usize].text() == code.constants[constant as usize].text());
            }
            Op::SetText(constant, cell) => match (&mut cells[cell as usize], &code.constants[constant as usize]) {
                (Cell::String(held), Cell::String(text)) => held.clone_from(text),
                (cell, constant) => cell.clone_from(constant),
            },
            Op::Value(op) => attempt!(value_op(&code.value_ops[op as usize], &mut registers!(), cx)),
            Op::Jump(target) => pc = target as usize,
            Op::JumpEqual(a, b, target) => jump_if!(word!(a) == word!(b), target),
            Op::JumpNotEqual(a, b, target) => jump_if!(word!(a) != word!(b), target),
            Op::JumpLess(a, b, target) => jump_if!(word!(a) < word!(b), target),
            Op::JumpLessEqual(a, b, target) => jump_if!(word!(a) <= word!(b), target),
            Op::JumpLessFloats(a, b, wanted, target) => jump_if!((float!(a) < float!(b)) == wanted, target),
            Op::JumpLessEqualFloats(a, b, wanted, target) => jump_if!((float!(a) <= float!(b)) == wanted, target),
            Op::Loop(counter, limit, target, after) => {
                pc = after as usize;
                let next = word!(counter).wrapping_add(1);
                word!(counter) = next;
                if next < word!(limit) {
                    attempt!(cx.spend());
                    pc = target as usize;
                }
            }
            Op::LimitList(list, added) => attempt!(limit_items(cells[list as usize].items().len() + added as usize)),
            Op::LimitText(text, added) => attempt!(limit_text(cells[text as usize].text().len() + added as usize)),
            Op::Spend => attempt!(cx.spend()),
            Op::Gosub(target) => {
                stack.returns.push(pc as Pc);
                pc = target as usize;
            }
            Op::Return => pc = attempt!(stack.returns.pop().ok_or_else(unbalanced)) as usize,
            Op::Dispatch(dispatch) => {
                attempt!(cx.enter_dispatch());
                stack.returns.push(pc as Pc);
                pc = stack.enter(code, &code.dispatches[dispatch as usize], &mut registers!()) as usize;
            }
            Op::DispatchWaiting(dispatch) => {
                let dispatch = &code.dispatches[dispatch as usize];
                pc = attempt!(stack.enter_waiting(code, dispatch, pc as Pc, &mut registers!(), cx)) as usize;
            }
            Op::Leave => {
                if !stack.leave(code, &mut registers!()) {
                    break Stop::Done;
                }
                cx.leave_dispatch();
                pc = attempt!(stack.returns.pop().ok_or_else(unbalanced)) as usize;
            }
            Op::Exit(exit) => break Stop::Exit(exit as usize),
            Op::EndOutput => break Stop::EndOutput,
        }
    };
    stack.pc = pc as Pc;
    stop
}

/// Only a file that `pulsar` did not write can cause it.
#[cold]
pub fn unbalanced() -> Fault {
    Fault::new("the bytecode leaves a callback's output by another way than its `EndOutput`")
}
