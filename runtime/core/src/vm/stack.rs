//! The state of one invocation, and its form in a save.

use std::mem::take;

use super::call::Registers;
use super::cell::Cell;
use super::code::{Code, Dispatch, Pc, Scope, Site};
use super::convert::{from_value, to_value};
use crate::{CallState, Context, Fallible, Fault, Value};

/// A call of a handler that a dispatch began.
#[derive(Clone, Copy)]
struct Activation {
    scope: usize,
    /// A caller was using the scope's registers, so their values are on the stack.
    saved: bool,
}

/// Locals live in the instance's registers. They move here only while another call of the same scope is running, or
/// during a wait.
#[derive(Default)]
pub struct Stack {
    /// The operation after the last one that ran.
    pub pc: Pc,
    /// That of the outermost call.
    pub scope: usize,
    /// Where each routine, dispatch and callback goes on from.
    pub returns: Vec<Pc>,
    dispatches: Vec<Activation>,
    words: Vec<i64>,
    cells: Vec<Cell>,
    arguments: Vec<Cell>,
}

#[inline]
pub fn reset_locals(scope: &Scope, registers: &mut Registers<'_>) {
    if !scope.defaulted_words.is_empty() {
        registers.words[scope.defaulted_words.clone()].fill(0);
    }
    for (index, default) in &scope.defaulted_cells {
        registers.cells[*index].clone_from(default);
    }
}

impl Stack {
    /// The scope of each call, outermost first.
    fn scopes(&self) -> impl DoubleEndedIterator<Item = usize> + '_ {
        std::iter::once(self.scope).chain(self.dispatches.iter().map(|activation| activation.scope))
    }

    fn set_aside(&mut self, scope: &Scope, registers: &mut Registers<'_>) {
        self.words.extend_from_slice(&registers.words[scope.words.clone()]);
        self.cells.extend(registers.cells[scope.cells.clone()].iter_mut().map(take));
    }

    fn bring_back(&mut self, scope: &Scope, registers: &mut Registers<'_>) {
        let words = self.words.len() - scope.words.len();
        registers.words[scope.words.clone()].copy_from_slice(&self.words[words..]);
        self.words.truncate(words);
        let saved = self.cells.drain(self.cells.len() - scope.cells.len()..);
        registers.cells[scope.cells.clone()].iter_mut().zip(saved).for_each(|(register, cell)| *register = cell);
    }

    /// Frees the registers for the instance's other invocations.
    pub fn suspend(&mut self, code: &Code, registers: &mut Registers<'_>) {
        self.set_aside(&code.scopes[self.scope], registers);
        for index in 0..self.dispatches.len() {
            let Activation { scope, saved } = self.dispatches[index];
            if !saved {
                self.set_aside(&code.scopes[scope], registers);
            }
        }
    }

    pub fn resume(&mut self, code: &Code, registers: &mut Registers<'_>) {
        for index in (0..self.dispatches.len()).rev() {
            let Activation { scope, saved } = self.dispatches[index];
            if !saved {
                self.bring_back(&code.scopes[scope], registers);
            }
        }
        self.bring_back(&code.scopes[self.scope], registers);
    }

    /// Gives a dispatched handler its locals and arguments, and says where it starts.
    #[inline(never)]
    pub fn enter(&mut self, code: &Code, dispatch: &Dispatch, registers: &mut Registers<'_>) -> Pc {
        let handler = &code.handlers[dispatch.handler];
        if self.scopes().rev().any(|active| active == handler.scope) {
            // The arguments may lie in the very registers that are about to be set aside.
            self.arguments.extend(dispatch.inputs.iter().map(|&input| registers.read::<Cell>(input)));
            self.dispatches.push(Activation { scope: handler.scope, saved: true });
            self.set_aside(&code.scopes[handler.scope], registers);
            return self.pass_arguments(code, dispatch, registers);
        }
        self.dispatches.push(Activation { scope: handler.scope, saved: false });
        reset_locals(&code.scopes[handler.scope], registers);
        for (param, &input) in handler.params.iter().zip(&dispatch.inputs) {
            if input.is_word() {
                registers.words[param.operand.index as usize] = registers.words[input.index as usize];
            } else {
                registers.cells[param.operand.index as usize] = registers.read(input);
            }
        }
        handler.start
    }

    fn pass_arguments(&mut self, code: &Code, dispatch: &Dispatch, registers: &mut Registers<'_>) -> Pc {
        let handler = &code.handlers[dispatch.handler];
        reset_locals(&code.scopes[handler.scope], registers);
        for (param, argument) in handler.params.iter().zip(self.arguments.drain(..)) {
            registers.write(param.operand, argument);
        }
        handler.start
    }

    /// Ends the newest call, and gives whether it was a dispatched one.
    #[inline]
    pub fn leave(&mut self, code: &Code, registers: &mut Registers<'_>) -> bool {
        let Some(Activation { scope, saved }) = self.dispatches.pop() else { return false };
        if saved {
            self.bring_back(&code.scopes[scope], registers);
        }
        true
    }

    /// `enter`, for a handler that can wait. `pc` follows the dispatch. See `Frames::dispatch_last` for the rule.
    #[inline(never)]
    pub fn enter_waiting(
        &mut self,
        code: &Code,
        dispatch: &Dispatch,
        pc: Pc,
        registers: &mut Registers<'_>,
        cx: &mut Context,
    ) -> Fallible<Pc> {
        let start = if cx.has_waited() { self.start_of_finished_call(code, pc, self.returns.len()) } else { None };
        let Some(mut start) = start else {
            cx.enter_waiting_dispatch()?;
            self.returns.push(pc);
            return Ok(self.enter(code, dispatch, registers));
        };
        cx.spend()?;
        self.arguments.extend(dispatch.inputs.iter().map(|&input| registers.read::<Cell>(input)));
        while let Some(caller) = start.checked_sub(1)
            && let Some(outer) = self.start_of_finished_call(code, self.returns[caller], caller)
        {
            self.leave(code, registers);
            cx.leave_dispatch();
            start = outer;
        }
        self.returns.truncate(start);
        cx.replace_call();
        let scope = code.handlers[dispatch.handler].scope;
        if self.leave(code, registers) {
            let saved = self.scopes().any(|active| active == scope);
            self.dispatches.push(Activation { scope, saved });
            if saved {
                self.set_aside(&code.scopes[scope], registers);
            }
        } else {
            self.scope = scope;
        }
        Ok(self.pass_arguments(code, dispatch, registers))
    }

    /// If the dispatch before `pc` is the last thing that its call does, gives where that call's part of `returns`
    /// begins. `end` is where the part ends.
    fn start_of_finished_call(&self, code: &Code, pc: Pc, end: usize) -> Option<usize> {
        code.site_at(pc).filter(|site| site.is_last)?;
        for start in (1..=end).rev() {
            match code.site_at(self.returns[start - 1])? {
                Site { is_dispatch: true, .. } => return Some(start),
                Site { is_last: false, .. } => return None,
                _ => {}
            }
        }
        Some(0)
    }

    /// The calls whose locals a suspended stack holds, in the order in which they lie on it.
    fn stacking_order(&self) -> Vec<usize> {
        let scopes: Vec<_> = self.scopes().collect();
        let newest = |scope: usize, before: usize| scopes[..before].iter().rposition(|&other| other == scope);
        let dispatched = || self.dispatches.iter().zip(1..);
        let displaced = dispatched().filter(|(it, _)| it.saved).filter_map(|(it, call)| newest(it.scope, call));
        let in_registers =
            [self.scope].into_iter().chain(dispatched().filter(|(it, _)| !it.saved).map(|(it, _)| it.scope));
        displaced.chain(in_registers.filter_map(|scope| newest(scope, scopes.len()))).collect()
    }

    /// The calls of a suspended invocation. Empty if the bytecode does not name every point on its way.
    pub fn save<'a>(&self, code: &'a Code) -> Vec<CallState<'a>> {
        let sites = self.returns.iter().chain([&self.pc]).map(|&pc| code.site_at(pc)).collect::<Option<Vec<_>>>();
        let sites = sites.unwrap_or_default();
        let ways: Vec<_> = sites.split_inclusive(|site| site.is_dispatch).collect();
        let scopes: Vec<_> = self.scopes().map(|scope| &code.scopes[scope]).collect();
        if ways.len() != scopes.len() {
            return Vec::new();
        }
        let mut calls: Vec<_> = ways.iter().map(|_| CallState::default()).collect();
        let (mut words, mut cells) = (&self.words[..], &self.cells[..]);
        for index in self.stacking_order() {
            let (call, scope) = (&mut calls[index], scopes[index]);
            let (own_words, own_cells);
            ((own_words, words), (own_cells, cells)) =
                (words.split_at(scope.words.len()), cells.split_at(scope.cells.len()));
            call.points.extend(ways[index].iter().map(|site| &*site.id));
            for kept in scope.kept.iter().chain(ways[index].iter().flat_map(|site| &site.counters)) {
                let (operand, place) = (kept.value.operand, kept.value.operand.index as usize);
                let value = match operand.is_word() {
                    true => own_words.get(place.wrapping_sub(scope.words.start)).map(|&word| operand.mode.value(word)),
                    false => {
                        own_cells.get(place.wrapping_sub(scope.cells.start)).map(|it| to_value(it, &kept.value.of))
                    }
                };
                call.keep(&kept.id, value.unwrap_or(Value::Unit));
            }
        }
        calls
    }

    /// Makes an empty stack that of an invocation which is suspended in these calls.
    pub fn restore(&mut self, code: &Code, calls: &[CallState<'_>]) -> Fallible<()> {
        let site = |id: &str| code.site_named(id).ok_or_else(|| Fault::new(format!("the code has no point `{id}`")));
        for (index, call) in calls.iter().enumerate() {
            let scope = code.handlers[call.handler].scope;
            if index == 0 {
                self.scope = scope;
            } else {
                let saved = self.scopes().any(|active| active == scope);
                self.dispatches.push(Activation { scope, saved });
            }
            call.points.iter().try_for_each(|id| site(id).map(|site| self.returns.push(site.pc)))?;
        }
        self.pc = self.returns.pop().unwrap_or_default();
        for index in self.stacking_order() {
            let call = &calls[index];
            let scope = &code.scopes[code.handlers[call.handler].scope];
            let (words, cells) = (self.words.len(), self.cells.len());
            self.words.resize(words + scope.words.len(), 0);
            self.cells.resize(cells + scope.cells.len(), Cell::Unit);
            let (words, cells) = (&mut self.words[words..], &mut self.cells[cells..]);
            for (place, default) in &scope.defaulted_cells {
                cells[place - scope.cells.start].clone_from(default);
            }
            let counters = call.points.iter().filter_map(|id| code.site_named(id)).flat_map(|site| &site.counters);
            for kept in scope.kept.iter().chain(counters) {
                let Some(value) = call.value(&kept.id) else { continue };
                let (cell, place) = (from_value(value, &kept.value.of)?, kept.value.operand.index as usize);
                let placed = match kept.value.operand.is_word() {
                    true => words.get_mut(place.wrapping_sub(scope.words.start)).map(|word| *word = cell.word()),
                    false => cells.get_mut(place.wrapping_sub(scope.cells.start)).map(|held| *held = cell),
                };
                placed.ok_or_else(|| Fault::new(format!("`{}` is not a local of its handler", kept.id)))?;
            }
        }
        Ok(())
    }
}
