//! A loaded class, as the world runs it, and the steps that the interpreter's loop leaves to it.

use super::call::{Call, Registers};
use super::cell::Cell;
use super::code::{CallSite, Exit, Pc};
use super::convert::{from_value, to_value};
use super::library::{CallbackFunction, HostFunction, Library};
use super::operand::{Mode, Operand};
use super::program::{Program, Source, read_program};
use super::run::{Stop, run, unbalanced};
use super::stack::{Stack, reset_locals};
use super::value_ops::read_value;
use super::wire::{Scalar, Wire};
use crate::{
    CallState, Class, Component, Context, Definition, Entity, Fallible, Fault, Flow, Host, Value, Wait, guard, json,
};

/// A callback template runs its outputs on the thread's own stack, so their nesting has a limit.
const MAX_CALLBACK_DEPTH: usize = 1024;

pub struct Instance {
    words: Box<[i64]>,
    cells: Box<[Cell]>,
    /// The cells of `Code::own` are still empty.
    is_new: bool,
}

pub struct LoadedClass<H> {
    pub program: Program,
    pub host_functions: Vec<HostFunction<H>>,
}

/// Verifies and decodes the text of a `bytecode.json`. Registering the result under a name that the world already
/// knows replaces that class's code.
pub fn load<H: Host>(text: &str, library: &Library<H>) -> Fallible<Definition<H>> {
    let file = json::parse(text).map_err(|fault| fault.within("the file is not JSON"))?;
    let (info, program) = read_program(&file, &library.symbols)?;
    Ok(Definition::new(info, LoadedClass { program, host_functions: library.host_functions.clone() }))
}

/// How a run of the code ended, if not with a fault.
enum End {
    Done,
    Output,
    Wait(Wait),
}

impl Program {
    #[inline]
    fn registers<'a>(&'a self, instance: &'a mut Instance) -> Registers<'a> {
        Registers {
            words: &mut instance.words,
            cells: &mut instance.cells,
            constants: &self.code.constants,
            paths: &self.code.paths,
        }
    }

    #[inline]
    fn begin(&self, instance: &mut Instance, entity: Entity, stack: &mut Stack, handler: usize) {
        if instance.is_new {
            self.introduce(instance, entity);
        }
        let handler = &self.code.handlers[handler];
        (stack.pc, stack.scope) = (handler.start, handler.scope);
        reset_locals(&self.code.scopes[handler.scope], &mut self.registers(instance));
    }

    #[cold]
    fn introduce(&self, instance: &mut Instance, entity: Entity) {
        instance.is_new = false;
        for &(component, cell) in &self.code.own {
            let own = component.map(|index| Cell::Component(Component::new(entity, index)));
            instance.cells[cell as usize] = own.unwrap_or(Cell::Entity(entity));
        }
    }

    fn pass_arguments(&self, instance: &mut Instance, handler: usize, args: &[Value]) -> Fallible<()> {
        for (index, param) in self.code.handlers[handler].params.iter().enumerate() {
            let value = args.get(index).ok_or_else(|| Fault::new(format!("value {} is missing", index + 1)))?;
            self.registers(instance).write(param.operand, from_value(value, &param.of)?);
        }
        Ok(())
    }

    /// Names the node of the operation before `pc`.
    #[cold]
    fn blame(&self, fault: Fault, pc: Pc) -> Fault {
        match self.code.nodes.binary_search_by_key(&pc, |(at, _)| at + 1) {
            Ok(index) => fault.at(&self.code.nodes[index].1),
            Err(_) => fault,
        }
    }

    /// Makes the loops and delays of a failed invocation idle.
    #[cold]
    fn abandon(&self, instance: &mut Instance, stack: &mut Stack) {
        let places = &mut stack.returns;
        places.push(stack.pc);
        places.sort_unstable();
        for (range, flag) in &self.code.busy {
            // Each place is one past the operation that was running.
            let first = places.partition_point(|&place| place <= range.start);
            if places.get(first).is_some_and(|&place| place <= range.end) {
                instance.words[*flag as usize] = 0;
            }
        }
    }
}

impl<H: Host> LoadedClass<H> {
    #[inline]
    fn invoke(&self, instance: &mut Instance, cx: &mut Context<H>, stack: &mut Stack) -> Fallible<Flow> {
        match run(&self.program.code, &mut instance.words, &mut instance.cells, stack, cx) {
            Stop::Done => Ok(Flow::Done),
            stop => self.finish(stop, instance, cx, stack),
        }
    }

    #[inline(never)]
    fn finish(&self, stop: Stop, instance: &mut Instance, cx: &mut Context<H>, stack: &mut Stack) -> Fallible<Flow> {
        let fault = match self.drive(stop, instance, cx, stack, 0) {
            Ok(End::Done) => return Ok(Flow::Done),
            Ok(End::Wait(wait)) => {
                stack.suspend(&self.program.code, &mut self.program.registers(instance));
                return Ok(Flow::Wait(wait));
            }
            Ok(End::Output) => unbalanced(),
            Err(fault) => fault,
        };
        self.program.abandon(instance, stack);
        Err(fault)
    }

    /// Does what the loop has stopped for, and goes on. `depth` counts the callbacks around it.
    fn drive(
        &self,
        mut stop: Stop,
        instance: &mut Instance,
        cx: &mut Context<H>,
        stack: &mut Stack,
        depth: usize,
    ) -> Fallible<End> {
        let program = &self.program;
        loop {
            let pc = stack.pc;
            let exit = match stop {
                Stop::Done => return Ok(End::Done),
                Stop::EndOutput => return Ok(End::Output),
                Stop::Fault(fault) => return Err(program.blame(fault, pc)),
                Stop::Exit(exit) => &program.code.exits[exit],
            };
            let mut registers = program.registers(instance);
            let outcome = match exit {
                Exit::WaitSeconds(seconds) => {
                    return Ok(End::Wait(Wait::Seconds(f64::from_word(registers.words[*seconds as usize]))));
                }
                Exit::WaitFrames(count) => return Ok(End::Wait(Wait::Frames(registers.words[*count as usize]))),
                Exit::WaitEvent(name) => return Ok(End::Wait(Wait::Event(registers.read(*name)))),
                Exit::WaitTask => return Ok(End::Wait(Wait::Task)),
                Exit::Host(site) => self.host_functions[site.function](&mut site.on(registers), &mut cx.host),
                Exit::UnboundHost { name, inputs, output } => {
                    let args: Vec<_> = inputs.iter().map(|input| read_value(&mut registers, input)).collect();
                    guard(|| cx.host.call_function(name, &args)).and_then(|result| {
                        let result = result?;
                        output.iter().try_for_each(|output| {
                            from_value(&result, &output.of).map(|cell| registers.write(output.operand, cell))
                        })
                    })
                }
                Exit::Callback(site, outputs) => self.callback(site, outputs, instance, cx, stack, depth + 1),
            };
            outcome.map_err(|fault| program.blame(fault, pc))?;
            stop = run(&program.code, &mut instance.words, &mut instance.cells, stack, cx);
        }
    }

    #[inline(never)]
    fn callback(
        &self,
        site: &CallSite<CallbackFunction>,
        outputs: &[Pc],
        instance: &mut Instance,
        cx: &mut Context<H>,
        stack: &mut Stack,
        depth: usize,
    ) -> Fallible<()> {
        if depth > MAX_CALLBACK_DEPTH {
            return Err(Fault::new(format!("control-flow nodes are nested more than {MAX_CALLBACK_DEPTH} deep")));
        }
        // The outputs may change any register, so the function works on cells of its own. The last is its result.
        let mut registers = self.program.registers(instance);
        let mut cells: Vec<Cell> = site.inputs.iter().map(|&input| registers.read(input)).collect();
        cells.push(Cell::Unit);
        let own: Vec<_> = (0..cells.len() as u32).map(|index| Operand { index, mode: Mode::Moved }).collect();
        let (inputs, output) = (&own[..site.inputs.len()], own[site.inputs.len()]);
        let registers = Registers { words: &mut [], cells: &mut cells, constants: &[], paths: &[] };

        let (pc, returns) = (stack.pc, stack.returns.len());
        stack.returns.push(pc);
        (site.function)(&mut Call { registers, inputs, output, fired: Operand::DISCARDED }, &mut |fired| {
            cx.spend()?;
            stack.pc = *outputs.get(fired).ok_or_else(|| Fault::new(format!("there is no exec output {fired}")))?;
            let stop = run(&self.program.code, &mut instance.words, &mut instance.cells, stack, cx);
            match self.drive(stop, instance, cx, stack, depth)? {
                End::Output => Ok(()),
                End::Done | End::Wait(_) => Err(unbalanced()),
            }
        })?;
        stack.returns.truncate(returns);
        stack.pc = pc;
        self.program.registers(instance).write(site.output, cells.pop().unwrap_or_default());
        Ok(())
    }
}

impl<H: Host> Class<H> for LoadedClass<H> {
    type Instance = Instance;
    type Stack = Stack;

    fn create(&self) -> Instance {
        Instance { words: self.program.code.words[..].into(), cells: self.program.code.cells[..].into(), is_new: true }
    }

    fn start(
        &mut self,
        instance: &mut Instance,
        cx: &mut Context<H>,
        stack: &mut Stack,
        handler: usize,
        args: &[Value],
    ) -> Fallible<Flow> {
        self.program.begin(instance, cx.entity(), stack, handler);
        self.program.pass_arguments(instance, handler, args)?;
        self.invoke(instance, cx, stack)
    }

    fn resume(&mut self, instance: &mut Instance, cx: &mut Context<H>, stack: &mut Stack) -> Fallible<Flow> {
        // An instance that was restored in the middle of a wait has not run any code yet.
        if instance.is_new {
            self.program.introduce(instance, cx.entity());
        }
        stack.resume(&self.program.code, &mut self.program.registers(instance));
        self.invoke(instance, cx, stack)
    }

    #[inline]
    fn tick(&mut self, instance: &mut Instance, cx: &mut Context<H>, stack: &mut Stack, delta: f64) -> Fallible<Flow> {
        let Some(tick) = self.program.tick else { return Ok(Flow::Done) };
        self.program.begin(instance, cx.entity(), stack, tick);
        if let Some(param) = self.program.code.handlers[tick].params.first() {
            instance.words[param.operand.index as usize] = delta.into_word();
        }
        self.invoke(instance, cx, stack)
    }

    fn get(&self, instance: &Instance, variable: usize) -> Value {
        let variable = &self.program.variables[variable];
        let index = variable.operand.index as usize;
        match variable.operand.is_word() {
            true => variable.operand.mode.value(instance.words[index]),
            false => to_value(&instance.cells[index], &variable.of),
        }
    }

    fn set(&mut self, instance: &mut Instance, variable: usize, value: &Value) -> Fallible<()> {
        let variable = &self.program.variables[variable];
        self.program.registers(instance).write(variable.operand, from_value(value, &variable.of)?);
        Ok(())
    }

    fn component(&mut self, instance: &mut Instance, cx: &mut Context<H>, subscription: usize) -> Component {
        match self.program.sources[subscription] {
            Source::Variable(cell) => Component::from_ref(&instance.cells[cell]),
            Source::Own(index) => Component::new(cx.entity(), index),
        }
    }

    fn save_stack(&self, stack: &Stack) -> Vec<CallState<'_>> {
        stack.save(&self.program.code)
    }

    fn restore_stack(&self, stack: &mut Stack, calls: &[CallState<'_>]) -> Fallible<()> {
        stack.restore(&self.program.code, calls)
    }
}
