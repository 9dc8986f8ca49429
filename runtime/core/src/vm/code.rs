//! A class as the VM runs it: one array of operations over typed registers.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use super::cell::Cell;
use super::divisor::Divisor;
use super::library::{CallbackFunction, NodeFunction, ScalarFunction, Type};
use super::operand::{Mode, Operand, Path, Word};
use crate::Phase;
use crate::instances::DynamicFunction;

/// A place in `Code::ops`.
pub type Pc = u32;

#[derive(Clone)]
pub struct Typed {
    pub operand: Operand,
    pub of: Arc<Type>,
}

/// Inputs come first, then the output or the target of a jump.
#[derive(Clone, Copy, Debug)]
pub enum Op {
    Copy(Word, Word),
    Add(Word, Word, Word),
    Subtract(Word, Word, Word),
    Multiply(Word, Word, Word),
    /// `a * b + c`.
    MultiplyAdd(Word, Word, Word, Word),
    Divide(Word, Word, Word),
    Modulo(Word, Word, Word),
    /// The second operand is a place in `Code::divisors`.
    DivideBy(Word, u32, Word),
    ModuloBy(Word, u32, Word),
    And(Word, Word, Word),
    Or(Word, Word, Word),
    Xor(Word, Word, Word),
    Equal(Word, Word, Word),
    NotEqual(Word, Word, Word),
    Less(Word, Word, Word),
    LessEqual(Word, Word, Word),
    ToFloat(Word, Word),
    AddFloats(Word, Word, Word),
    SubtractFloats(Word, Word, Word),
    MultiplyFloats(Word, Word, Word),
    /// `a * b + c`, rounded after each step.
    MultiplyAddFloats(Word, Word, Word, Word),
    DivideFloats(Word, Word, Word),
    ModuloFloats(Word, Word, Word),
    NegateFloat(Word, Word),
    /// With the answer for equal operands.
    EqualFloats(Word, Word, bool, Word),
    LessFloats(Word, Word, Word),
    LessEqualFloats(Word, Word, Word),
    /// On the 32-bit vectors in cells.
    AddVectors(u32, u32, u32),
    SubtractVectors(u32, u32, u32),
    /// With the vector's length, past which its components stay zero.
    ScaleVector(u32, Word, u8, u32),
    /// By its place in `Code::scalar_calls`.
    CallScalar(u32, Word),
    /// By its place in `Code::calls`.
    Call(u32),
    /// Appends a word to the list in a cell.
    Push(Mode, Word, u32),
    /// Puts a word at an index of the list in a cell.
    Replace(Word, Word, u32),
    /// Of the list in a cell.
    Length(u32, Word),
    /// A scalar element of the list in a cell, or zero.
    Element(u32, Word, Word),
    /// `Element` and `Replace`, by two indexes into a list of lists.
    InnerElement(u32, Word, Word, Word),
    InnerReplace(Word, Word, Word, u32),
    /// The scalar that the map in a cell has for a key, or zero.
    Entry(u32, Operand, Word),
    /// Gives a key a word as its value, in the map in a cell.
    SetEntry(Mode, Word, Operand, u32),
    /// The two parts of an Option of a scalar in a cell.
    Present(u32, Word),
    Unwrap(u32, Word),
    /// Compares the string in a cell with a constant, or assigns it one.
    IsText(u32, u32, Word),
    SetText(u32, u32),
    /// By its place in `Code::value_ops`.
    Value(u32),
    Jump(Pc),
    JumpEqual(Word, Word, Pc),
    JumpNotEqual(Word, Word, Pc),
    JumpLess(Word, Word, Pc),
    JumpLessEqual(Word, Word, Pc),
    /// These jump if the comparison gives the bool. NaN leaves a comparison of floats without an opposite.
    JumpLessFloats(Word, Word, bool, Pc),
    JumpLessEqualFloats(Word, Word, bool, Pc),
    /// Adds one to a counter. If it is still below the limit, spends a unit of the budget and jumps to the first
    /// target; else to the second, which follows the loop's own operation even where this one is a copy.
    Loop(Word, Word, Pc, Pc),
    Spend,
    /// Fails if the list or the string in a cell would pass its limit by growing this much.
    LimitList(u32, u32),
    LimitText(u32, u32),
    Gosub(Pc),
    /// From a routine.
    Return,
    /// By its place in `Code::dispatches`.
    Dispatch(u32),
    /// `Dispatch`, of a handler that can wait.
    DispatchWaiting(u32),
    /// From a handler.
    Leave,
    /// Leaves the loop for something that needs the host's type, or the stack: a place in `Code::exits`.
    Exit(u32),
    EndOutput,
}

impl Op {
    pub fn target_mut(&mut self) -> Option<&mut Pc> {
        match self {
            Op::Jump(target)
            | Op::JumpEqual(_, _, target)
            | Op::JumpNotEqual(_, _, target)
            | Op::JumpLess(_, _, target)
            | Op::JumpLessEqual(_, _, target)
            | Op::JumpLessFloats(.., target)
            | Op::JumpLessEqualFloats(.., target)
            | Op::Loop(_, _, target, _) => Some(target),
            _ => None,
        }
    }
}

pub struct ScalarCall {
    pub function: ScalarFunction,
    pub inputs: [Word; 4],
}

pub struct CallSite<F> {
    pub function: F,
    pub inputs: Box<[Operand]>,
    pub output: Operand,
    pub fired: Operand,
}

pub struct Dispatch {
    pub handler: usize,
    pub inputs: Box<[Operand]>,
}

#[derive(Clone, Copy)]
pub enum Channel {
    Send,
    Broadcast,
    ToClass,
}

/// A function of one value ignores its second argument.
pub type CellFunction = fn(&Cell, &Cell) -> Cell;

/// The operations on cells, and those that use the world's services.
pub enum ValueOp {
    Copy(Operand, Operand),
    Apply(CellFunction, Operand, Operand, Operand),
    /// Joins the texts of values. With a `start`, they are appended to that string.
    Join {
        start: Option<Operand>,
        parts: Box<[Typed]>,
        reuses_output: bool,
        output: Operand,
    },
    /// Moves one part out of the tuple in a cell.
    TakePart(u32, usize, Operand),
    Put(Operand, Path),
    Push(Operand, Path),
    /// Moves out what the path leads to, which a `Put` is about to replace.
    Take(Path, Operand),
    Part(Typed, usize, Operand),
    FirstComponent(Operand, Operand),
    EntityOf(Operand, Operand),
    Time(Word),
    /// Calls one of the runtime's own functions that take values of any type.
    Dynamic(DynamicFunction, Box<[Typed]>, Option<Typed>),
    Publish {
        event: Box<str>,
        channel: Channel,
        receiver: Operand,
        fields: Box<[Typed]>,
    },
    /// Fails if the inputs' sizes and `added` come to more than the limit for text or for collections.
    Limit {
        inputs: Box<[Operand]>,
        added: usize,
        is_text: bool,
    },
    Trace {
        node: Box<str>,
        phase: Phase,
        pins: Box<[(Box<str>, Typed)]>,
    },
}

pub enum Exit {
    WaitSeconds(Word),
    WaitFrames(Word),
    WaitEvent(Operand),
    WaitTask,
    /// The function is a place among the library's host functions.
    Host(CallSite<usize>),
    /// A host function that the library lacks, which goes through `Host::call_function`.
    UnboundHost {
        name: Box<str>,
        inputs: Box<[Typed]>,
        output: Option<Typed>,
    },
    /// With where each exec output starts.
    Callback(CallSite<CallbackFunction>, Box<[Pc]>),
}

/// The registers that belong to one call of a handler.
#[derive(Default)]
pub struct Scope {
    pub words: Range<usize>,
    pub cells: Range<usize>,
    /// Those that may be read before they are written.
    pub defaulted_words: Range<usize>,
    pub defaulted_cells: Vec<(usize, Cell)>,
    /// Those that are read after a wait, and so belong in a save.
    pub kept: Vec<Kept>,
}

/// A local, with the id by which a save knows it.
pub struct Kept {
    pub id: Box<str>,
    pub value: Typed,
}

/// A wait, or a `Gosub` or a dispatch that can reach one.
pub struct Site {
    /// The operation after it.
    pub pc: Pc,
    pub id: Box<str>,
    pub is_dispatch: bool,
    /// Nothing follows it in its handler or routine.
    pub is_last: bool,
    /// The index and the limit of each loop around it.
    pub counters: Vec<Kept>,
}

pub struct Handler {
    pub start: Pc,
    pub scope: usize,
    pub params: Box<[Typed]>,
}

#[derive(Default)]
pub struct Code {
    pub ops: Vec<Op>,
    pub divisors: Vec<Divisor>,
    pub scalar_calls: Vec<ScalarCall>,
    pub calls: Vec<CallSite<NodeFunction>>,
    pub dispatches: Vec<Dispatch>,
    pub value_ops: Vec<ValueOp>,
    pub exits: Vec<Exit>,
    pub handlers: Vec<Handler>,
    pub scopes: Vec<Scope>,
    pub constants: Vec<Cell>,
    pub paths: Vec<Path>,
    /// A new instance's registers, which hold its variables' defaults and the scalar constants.
    pub words: Vec<i64>,
    pub cells: Vec<Cell>,
    /// Cells that hold the instance's entity, or the component at a place of it. Its first invocation fills them.
    pub own: Vec<(Option<u32>, u32)>,
    /// The id of each operation that can fail, in order.
    pub nodes: Vec<(Pc, Box<str>)>,
    /// Flags to clear when an invocation fails inside a range.
    pub busy: Vec<(Range<Pc>, Word)>,
    /// In the order of the operations.
    pub sites: Vec<Site>,
    pub site_by_id: HashMap<Box<str>, usize>,
}

impl Code {
    pub fn site_at(&self, pc: Pc) -> Option<&Site> {
        self.sites.binary_search_by_key(&pc, |site| site.pc).ok().map(|index| &self.sites[index])
    }

    pub fn site_named(&self, id: &str) -> Option<&Site> {
        self.site_by_id.get(id).map(|&index| &self.sites[index])
    }
}

/// Adds an item to one of `Code`'s tables, and gives its place.
pub fn append<T>(table: &mut Vec<T>, item: T) -> u32 {
    table.push(item);
    (table.len() - 1) as u32
}
