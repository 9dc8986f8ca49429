//! Chooses operations for instructions that `decode` has checked: it hoists constants, fuses neighbours and resolves
//! labels.

use std::collections::HashMap;

use super::cell::Cell;
use super::code::{CallSite, Code, Exit, Op, Pc, ScalarCall, Typed, ValueOp, append};
use super::divisor::Divisor;
use super::library::{NodeFunction, ScalarFunction};
use super::operand::{Mode, Operand, Path, Word};
use super::operators::inline;
use crate::types::Kind;
use crate::{Fallible, Fault};

/// A jump to a jump is followed this far.
const MAX_HOPS: usize = 8;

/// An instruction's input.
#[derive(Clone)]
pub struct Input {
    pub value: Typed,
    /// It is a temporary's only read, so whatever computed it may be fused with the reader.
    pub fresh: bool,
    /// It lies in a temporary's own register, which the next instruction may overwrite.
    pub fleeting: bool,
}

impl Input {
    pub fn operand(&self) -> Operand {
        self.value.operand
    }

    pub fn word(&self) -> Word {
        self.value.operand.index
    }
}

pub fn operands(inputs: &[Input]) -> Box<[Operand]> {
    inputs.iter().map(Input::operand).collect()
}

pub fn in_cell(input: &Input) -> bool {
    matches!(input.operand().mode, Mode::Shared | Mode::Moved)
}

/// The comparison of a string with a constant, if that is what these are.
pub fn is_text(a: &Input, b: &Input, output: Word) -> Option<Op> {
    let fits = a.value.of.kind == Kind::String && in_cell(a) && b.operand().mode == Mode::Constant;
    fits.then_some(Op::IsText(a.operand().index, b.operand().index, output))
}

pub struct Assembler {
    pub code: Code,
    /// Each scalar constant's register, by its bits, and the other way round.
    registers: HashMap<i64, Word>,
    values: HashMap<Word, i64>,
    own: HashMap<Option<u32>, u32>,
    /// Of the program in hand. Until it ends, jumps hold places in `places` rather than targets.
    labels: HashMap<usize, Pc>,
    places: Vec<(usize, Option<Pc>)>,
    /// Nothing before this may be fused with what follows, since a jump can land here.
    barrier: usize,
}

impl Assembler {
    pub fn new(code: Code) -> Self {
        let (registers, values, own, labels) = Default::default();
        Self { code, registers, values, own, labels, places: Vec::new(), barrier: 0 }
    }

    pub fn pc(&self) -> Pc {
        self.code.ops.len() as Pc
    }

    pub fn push(&mut self, op: Op) {
        self.code.ops.push(op);
    }

    /// Names the node that the next operation fails as.
    pub fn blame(&mut self, node: &str) {
        let pc = self.pc();
        if self.code.nodes.last().is_some_and(|(last, _)| *last == pc) {
            self.code.nodes.pop();
        }
        self.code.nodes.push((pc, node.into()));
    }

    pub fn value_op(&mut self, op: ValueOp) {
        let index = append(&mut self.code.value_ops, op);
        self.push(Op::Value(index));
    }

    pub fn exit(&mut self, exit: Exit) {
        let index = append(&mut self.code.exits, exit);
        self.push(Op::Exit(index));
    }

    /// A register that always holds these bits.
    pub fn constant(&mut self, bits: i64) -> Word {
        *self.registers.entry(bits).or_insert_with(|| {
            let word = append(&mut self.code.words, bits);
            self.values.insert(word, bits);
            word
        })
    }

    /// The cell that holds the instance's entity, or its component at this place.
    pub fn own(&mut self, component: Option<u32>) -> Operand {
        let index = *self.own.entry(component).or_insert_with(|| {
            let cell = append(&mut self.code.cells, Cell::Unit);
            self.code.own.push((component, cell));
            cell
        });
        Operand { index, mode: Mode::Shared }
    }

    pub fn is_own_entity(&self, operand: Operand) -> bool {
        operand.mode == Mode::Shared && self.own.get(&None) == Some(&operand.index)
    }

    fn previous(&self) -> Option<Op> {
        self.code.ops[self.barrier..].last().copied()
    }

    /// Takes the place of a call of a standard node, if there is an operation for it.
    pub fn inline_call(&mut self, node: &str, inputs: &[Input], output: Operand) -> bool {
        let op = match (node, inputs) {
            _ if output.mode == Mode::Discarded => None,
            ("not", [value]) => Some(Op::Equal(value.word(), self.constant(0), output.index)),
            ("divide" | "modulo", [a, b]) => match self.values.get(&b.word()).copied().and_then(Divisor::new) {
                Some(divisor) => {
                    let make = if node == "divide" { Op::DivideBy } else { Op::ModuloBy };
                    Some(make(a.word(), append(&mut self.code.divisors, divisor), output.index))
                }
                None => inline(node, a.word(), b.word(), output.index),
            },
            ("array_length", [list]) if in_cell(list) => Some(Op::Length(list.operand().index, output.index)),
            ("add", [a, b]) => self.product(a, b, output).or_else(|| inline(node, a.word(), b.word(), output.index)),
            (_, [a, b]) => inline(node, a.word(), b.word(), output.index),
            _ => None,
        };
        self.code.ops.extend(op);
        op.is_some()
    }

    /// A sum with the product that has just been computed, which is taken back.
    pub fn product(&mut self, a: &Input, b: &Input, output: Operand) -> Option<Op> {
        let (Op::Multiply(x, y, to) | Op::MultiplyFloats(x, y, to)) = self.previous()? else { return None };
        let (_, other) = [(a, b), (b, a)].into_iter().find(|(input, _)| input.fresh && input.word() == to)?;
        self.code.ops.pop();
        let make = if output.mode == Mode::Float { Op::MultiplyAddFloats } else { Op::MultiplyAdd };
        Some(make(x, y, other.word(), output.index))
    }

    /// The single operation for arithmetic on 32-bit vectors, if there is one.
    pub fn vector_op(operator: &str, a: &Input, b: &Input, output: Operand) -> Option<Op> {
        let length = [Kind::Vec2, Kind::Vec3, Kind::Vec4].iter().position(|&kind| kind == a.value.of.kind)? as u8 + 2;
        match operator {
            _ if !in_cell(a) => None,
            "add" if in_cell(b) => Some(Op::AddVectors(a.word(), b.word(), output.index)),
            "subtract" if in_cell(b) => Some(Op::SubtractVectors(a.word(), b.word(), output.index)),
            "multiply" if b.operand().is_word() => Some(Op::ScaleVector(a.word(), b.word(), length, output.index)),
            _ => None,
        }
    }

    /// An operand that reads what the path leads to, where it lies.
    pub fn inside(&mut self, path: Path) -> Operand {
        Operand { index: append(&mut self.code.paths, path), mode: Mode::Inside }
    }

    /// The path that an operand stands for, which is empty unless it is inside a collection.
    pub fn path_of(&self, operand: Operand) -> Path {
        match operand.mode {
            Mode::Inside => self.code.paths[operand.index as usize].clone(),
            _ => Path { root: operand, steps: Vec::new() },
        }
    }

    /// Whether reading the operand reads this cell.
    pub fn touches(&self, operand: Operand, cell: Operand) -> bool {
        let Path { root, steps } = self.path_of(operand);
        let is_root = matches!(root.mode, Mode::Shared | Mode::Moved) && root.index == cell.index;
        is_root || steps.iter().any(|step| self.touches(step.key, cell))
    }

    /// Copies what a path leads to.
    pub fn read_path(&mut self, path: Path, output: Operand) {
        let is_plain = matches!(path.root.mode, Mode::Shared | Mode::Moved) && output.is_word();
        let (root, to) = (path.root.index, output.index);
        let op = match &path.steps[..] {
            [step] if is_plain && step.into_list => Op::Element(root, step.key.index, to),
            [step] if is_plain => Op::Entry(root, step.key, to),
            [outer, inner] if is_plain && outer.into_list && inner.into_list => {
                Op::InnerElement(root, outer.key.index, inner.key.index, to)
            }
            _ => {
                let source = self.inside(path);
                return self.value_op(ValueOp::Copy(source, output));
            }
        };
        self.push(op);
    }

    pub fn put(&mut self, value: Operand, path: Path) {
        let root = path.root.index;
        let op = match &path.steps[..] {
            _ if !value.is_word() => None,
            [step] if step.into_list => Some(Op::Replace(value.index, step.key.index, root)),
            [step] if !matches!(step.key.mode, Mode::Bool | Mode::Float | Mode::Inside) => {
                Some(Op::SetEntry(value.mode, value.index, step.key, root))
            }
            [outer, inner] if outer.into_list && inner.into_list => {
                Some(Op::InnerReplace(value.index, outer.key.index, inner.key.index, root))
            }
            _ => None,
        };
        match op {
            Some(op) => self.push(op),
            None => self.value_op(ValueOp::Put(value, path)),
        }
    }

    pub fn scalar_call(&mut self, function: ScalarFunction, inputs: &[Input], output: Operand) {
        if output.mode != Mode::Discarded {
            let inputs = std::array::from_fn(|index| inputs.get(index).map_or(output.index, Input::word));
            let index = append(&mut self.code.scalar_calls, ScalarCall { function, inputs });
            self.push(Op::CallScalar(index, output.index));
        }
    }

    pub fn call(&mut self, site: CallSite<NodeFunction>) {
        let index = append(&mut self.code.calls, site);
        self.push(Op::Call(index));
    }

    pub fn part(&mut self, whole: Input, index: usize, output: Operand) {
        let of = &whole.value.of;
        if of.kind == Kind::Option && of.args[0].is_scalar() && in_cell(&whole) {
            let make = if index == 0 { Op::Present } else { Op::Unwrap };
            return self.push(make(whole.operand().index, output.index));
        }
        self.value_op(ValueOp::Part(whole.value, index, output));
    }

    /// What a jump to the label holds until `finish`.
    pub fn target(&mut self, label: usize) -> Pc {
        *self.labels.entry(label).or_insert_with(|| append(&mut self.places, (label, None)))
    }

    pub fn label(&mut self, label: usize) -> Fallible<()> {
        let (place, pc) = (self.target(label) as usize, self.pc());
        self.barrier = pc as usize;
        match self.places[place].1.replace(pc) {
            None => Ok(()),
            Some(_) => Err(Fault::new(format!("label {label} is defined twice"))),
        }
    }

    /// Jumps, unless the label comes `next`.
    pub fn jump(&mut self, label: usize, next: Option<usize>) {
        if next != Some(label) {
            let target = self.target(label);
            self.push(Op::Jump(target));
        }
    }

    /// `spender` is the node that pays a unit of the budget if the condition holds.
    pub fn branch(&mut self, condition: &Input, labels: [usize; 2], spender: Option<&str>, next: Option<usize>) {
        let [when_true, when_false] = labels;
        let test = self.test(condition);
        if let (Some(node), Op::Less(counter, limit, _), Some(Op::Add(from, step, to))) =
            (spender, test, self.previous())
            && from == counter
            && to == counter
            && self.values.get(&step) == Some(&1)
        {
            self.code.ops.pop();
            self.blame(node);
            let target = self.target(when_true);
            self.push(Op::Loop(counter, limit, target, self.pc() + 1));
            return self.jump(when_false, next);
        }
        let inverted = spender.is_some() || next == Some(when_true);
        let target = self.target(if inverted { when_false } else { when_true });
        self.push(match (test, inverted) {
            (Op::Equal(a, b, _), false) | (Op::NotEqual(a, b, _), true) => Op::JumpEqual(a, b, target),
            (Op::Less(a, b, _), false) | (Op::LessEqual(b, a, _), true) => Op::JumpLess(a, b, target),
            (Op::LessEqual(a, b, _), false) | (Op::Less(b, a, _), true) => Op::JumpLessEqual(a, b, target),
            (Op::LessFloats(a, b, _), _) => Op::JumpLessFloats(a, b, !inverted, target),
            (Op::LessEqualFloats(a, b, _), _) => Op::JumpLessEqualFloats(a, b, !inverted, target),
            (Op::Equal(a, b, _) | Op::NotEqual(a, b, _), _) => Op::JumpNotEqual(a, b, target),
            _ => unreachable!("`test` gives a comparison"),
        });
        if let Some(node) = spender {
            self.spend(node);
        }
        self.jump(if inverted { when_true } else { when_false }, next);
    }

    /// The condition as a comparison: the one that has just computed it, taken back, or else one with zero.
    fn test(&mut self, condition: &Input) -> Op {
        if let Some(
            op @ (Op::Equal(.., to)
            | Op::NotEqual(.., to)
            | Op::Less(.., to)
            | Op::LessEqual(.., to)
            | Op::LessFloats(.., to)
            | Op::LessEqualFloats(.., to)),
        ) = self.previous()
            && condition.fresh
            && to == condition.word()
        {
            self.code.ops.pop();
            return op;
        }
        Op::NotEqual(condition.word(), self.constant(0), 0)
    }

    pub fn spend(&mut self, node: &str) {
        self.blame(node);
        self.push(Op::Spend);
    }

    /// Resolves the labels of the program that began at `start`.
    pub fn finish(&mut self, start: Pc) -> Fallible<()> {
        let undefined = |label| Fault::new(format!("label {label} is not defined"));
        let places = self.places.drain(..).map(|(label, pc)| pc.ok_or_else(|| undefined(label)));
        let places = places.collect::<Fallible<Vec<Pc>>>()?;
        self.labels.clear();
        let Code { ops, exits, .. } = &mut self.code;
        self.barrier = ops.len();
        for op in &mut ops[start as usize..] {
            if let Some(target) = op.target_mut() {
                *target = places[*target as usize];
            } else if let Op::Exit(exit) = *op
                && let Exit::Callback(_, outputs) = &mut exits[exit as usize]
            {
                outputs.iter_mut().for_each(|output| *output = places[*output as usize]);
            }
        }
        for pc in start as usize..ops.len() {
            ops[pc] = shortcut(ops, ops[pc]);
        }
        Ok(())
    }
}

/// Skips the jumps that an operation would land on.
fn shortcut(ops: &[Op], mut op: Op) -> Op {
    for _ in 0..MAX_HOPS {
        let is_plain = matches!(op, Op::Jump(_));
        let Some(target) = op.target_mut() else { break };
        match ops[*target as usize] {
            Op::Jump(further) => *target = further,
            end @ (Op::Leave | Op::Return | Op::EndOutput | Op::Loop(..)) if is_plain => return end,
            _ => break,
        }
    }
    op
}
