//! Checks each instruction's operands, types and callee, and hands it to the assembler.

mod values;

use std::collections::HashMap;
use std::rc::Rc;

use super::assemble::{Assembler, Input, operands};
use super::code::{CallSite, Channel, Code, Dispatch, Exit, Op, Pc, Site, Typed, ValueOp, append};
use super::header::{Role, Slots, each, word_from_bytes};
use super::library::{Function, Symbols, Type};
use super::operand::{Mode, Operand, Word};
use super::table_nodes::on_tables;
use crate::json::{Expect, Json};
use crate::types::Kind;
use crate::{Fallible, Fault, Phase, instances};

/// One of `event_programs`, or the routine at a place in `routines`.
#[derive(Clone, Copy)]
pub enum Body {
    Handler,
    Routine(usize),
}

pub struct Decoder<'a> {
    symbols: &'a Symbols,
    slots: &'a Slots,
    handlers: &'a HashMap<&'a str, usize>,
    routines: usize,
    out: Assembler,
    signatures: HashMap<&'static str, Rc<Type>>,
    /// By slot: where the value of a temporary is, from its write to its read.
    pending: Vec<Option<Operand>>,
    unread: usize,
    open_busy: Vec<(Pc, Word)>,
}

fn fail<T>(message: String) -> Fallible<T> {
    Err(Fault::new(message))
}

fn expect(value: &Typed, kind: Kind, expected: &str) -> Fallible<Operand> {
    match value.of.kind == kind {
        true => Ok(value.operand),
        false => fail(format!("expected a slot of type {expected}, but it is {}", value.of)),
    }
}

fn expect_same(given: &Type, expected: &Type) -> Fallible<()> {
    match given == expected {
        true => Ok(()),
        false => fail(format!("expected a slot of type {expected}, but it is {given}")),
    }
}

fn list_types<'t>(types: impl Iterator<Item = &'t Type>) -> String {
    types.map(Type::to_string).collect::<Vec<_>>().join(", ")
}

/// An instruction's name and its body.
fn split(instruction: &Json) -> Fallible<(&str, &Json)> {
    match instruction {
        Json::String(tag) => Ok((tag, &Json::Null)),
        _ => instruction.tagged().ok_or_else(|| instruction.mismatch("a name, or an object with one key")),
    }
}

impl<'a> Decoder<'a> {
    /// `code` holds every handler's parameters already.
    pub fn new(
        symbols: &'a Symbols,
        slots: &'a Slots,
        handlers: &'a HashMap<&'a str, usize>,
        routines: usize,
        code: Code,
    ) -> Self {
        let (out, pending) = (Assembler::new(code), vec![None; slots.len()]);
        let (signatures, open_busy) = Default::default();
        Self { symbols, slots, handlers, routines, out, signatures, pending, unread: 0, open_busy }
    }

    /// Gives where the program starts. Its `Gosub`s still hold places in `routines`.
    pub fn program(&mut self, body: Body, instructions: &[Json]) -> Fallible<Pc> {
        let start = self.out.pc();
        for (index, instruction) in instructions.iter().enumerate() {
            let next = instructions.get(index + 1).and_then(|next| next.get("Label")?.natural().ok());
            let (tag, json) = split(instruction).map_err(|fault| fault.within(format_args!("instruction {index}")))?;
            self.instruction(body, tag, json, next)
                .map_err(|fault| fault.within(format_args!("instruction {index} ({})", tag.escape_debug())))?;
        }
        self.instruction(body, "Return", &Json::Null, None)?;
        if !self.open_busy.is_empty() {
            return fail("a `BeginBusy` has no `EndBusy`".to_owned());
        }
        self.out.finish(start)?;
        Ok(start)
    }

    pub fn into_code(self) -> Code {
        self.out.code
    }

    /// `next` is the label that follows the instruction, if one does.
    fn instruction(&mut self, body: Body, tag: &str, json: &Json, next: Option<usize>) -> Fallible<()> {
        match tag {
            "InitBytes" => self.init_bytes(json),
            "InitTypeSlot" => fail("the VM takes types from slots, so `pulsar` writes no TypeSlot".to_owned()),
            "Call" => self.call(json),
            "LoadVar" => self.copy_bytes(json, "source_offset", "output_offset"),
            "StoreVar" => self.copy_bytes(json, "input_offset", "target_offset"),
            "Clone" | "Move" => self.copy_value(json, tag == "Move"),
            "Operate" => self.operate(json),
            "Convert" => self.convert(json),
            "Join" => self.join(json),
            "Element" => self.element(json),
            "Put" | "Push" | "Take" => self.change(tag, json),
            "Part" => self.part(json),
            "LoadSelf" | "LoadTime" | "LoadSlot" => self.ambient(tag, json),
            "Publish" => self.publish(json),
            "Limit" => self.limit(json),
            "Trace" => self.trace(json),
            "RequireVm" => Ok(()),
            _ => {
                self.control(body, tag, json, next)?;
                // Temporaries are shared by every call, so none may hold a value while other code can run.
                match self.unread {
                    0 => Ok(()),
                    _ => fail("a temporary still holds a value".to_owned()),
                }
            }
        }
    }

    fn control(&mut self, body: Body, tag: &str, json: &Json, next: Option<usize>) -> Fallible<()> {
        match tag {
            "Label" => self.out.label(json.natural()?)?,
            "Jump" => self.out.jump(json.natural()?, next),
            "JumpIf" => {
                let condition = self.read(json.field("condition_offset")?)?;
                expect(&condition.value, Kind::Bool, "bool")?;
                let labels = [json.field("true_label")?.natural()?, json.field("false_label")?.natural()?];
                self.out.branch(&condition, labels, json.get("spend").map(Json::text).transpose()?, next);
            }
            "Return" => self.out.push(if matches!(body, Body::Handler) { Op::Leave } else { Op::Return }),
            "Gosub" => {
                let first = if let Body::Routine(caller) = body { caller + 1 } else { 0 };
                match json.get("routine").unwrap_or(json).natural()? {
                    callee if callee >= self.routines => return fail(format!("there is no routine {callee}")),
                    callee if callee < first => return fail("a routine may only call those after it".to_owned()),
                    callee => self.out.push(Op::Gosub(callee as Pc)),
                }
                self.site(json, false)?;
            }
            "Dispatch" => self.dispatch(json)?,
            "Wait" => self.wait(json)?,
            "Callback" => self.callback(json)?,
            "EndOutput" => self.out.push(Op::EndOutput),
            "BeginBusy" => {
                let flag = expect(&self.slots.find(json.field("offset")?)?.1.value, Kind::Bool, "bool")?;
                self.open_busy.push((self.out.pc(), flag.index));
            }
            "EndBusy" => {
                let (start, flag) = self.open_busy.pop().ok_or_else(|| Fault::new("there is no `BeginBusy`"))?;
                self.out.code.busy.push((start..self.out.pc(), flag));
            }
            _ => return fail("there is no such instruction".to_owned()),
        }
        Ok(())
    }

    fn read(&mut self, offset: &Json) -> Fallible<Input> {
        let (index, slot) = self.slots.find(offset)?;
        let mut value = slot.value.clone();
        let fresh = slot.role == Role::Temporary;
        let own = value.operand;
        if fresh {
            let Some(operand) = self.pending[index].take() else {
                return fail(format!("the temporary at offset {offset} holds no value"));
            };
            value.operand = operand;
            self.unread -= 1;
        }
        let fleeting = fresh && (value.operand == own || value.operand.mode == Mode::Moved);
        Ok(Input { value, fresh, fleeting })
    }

    fn inputs(&mut self, json: &Json) -> Fallible<Vec<Input>> {
        json.field("input_offsets")?.items()?.iter().map(|offset| self.read(offset)).collect()
    }

    fn write(&mut self, offset: &Json) -> Fallible<Typed> {
        let (index, slot) = self.slots.find(offset)?;
        let operand = slot.value.operand;
        match slot.role {
            Role::Constant => return fail(format!("the slot at offset {offset} is a constant")),
            Role::Temporary => {
                let mode = if operand.is_word() { operand.mode } else { Mode::Moved };
                if self.pending[index].replace(Operand { mode, ..operand }).is_some() {
                    return fail(format!("the temporary at offset {offset} still holds a value"));
                }
                self.unread += 1;
            }
            Role::Variable | Role::Local(_) => {}
        }
        Ok(slot.value.clone())
    }

    /// If the slot that has just been written is a temporary, has its reader use `source` instead, at no cost.
    fn forward(&mut self, offset: &Json, source: Operand) -> Fallible<bool> {
        Ok(self.pending[self.slots.find(offset)?.0].as_mut().map(|held| *held = source).is_some())
    }

    fn output(&mut self, json: &Json) -> Fallible<Typed> {
        self.write(json.field("output_offset")?)
    }

    fn blame(&mut self, json: &Json) -> Fallible<()> {
        if let Some(node) = json.get("node") {
            self.out.blame(node.text()?);
        }
        Ok(())
    }

    fn init_bytes(&mut self, json: &Json) -> Fallible<()> {
        let offset = json.field("offset")?;
        let Typed { operand, of } = self.write(offset)?;
        let index = self.out.constant(word_from_bytes(json.field("bytes")?, &of)?);
        if !self.forward(offset, Operand { index, ..operand })? {
            self.out.push(Op::Copy(index, operand.index));
        }
        if let Some(node) = json.get("spend") {
            self.out.spend(node.text()?);
        }
        Ok(())
    }

    fn copy_bytes(&mut self, json: &Json, from: &str, to: &str) -> Fallible<()> {
        let source = self.read(json.field(from)?)?;
        let target = self.write(json.field(to)?)?;
        expect_same(&source.value.of, &target.of)?;
        let size = json.field("size")?.natural()?;
        if !target.of.is_scalar() || size != target.of.size() {
            return fail(format!("{size} bytes are not a value of type {}", target.of));
        }
        self.out.push(Op::Copy(source.word(), target.operand.index));
        Ok(())
    }

    fn copy_value(&mut self, json: &Json, moves: bool) -> Fallible<()> {
        let input = self.read(json.field("input_offset")?)?;
        let target = self.output(json)?;
        expect_same(&input.value.of, &target.of)?;
        let mut source = input.operand();
        if moves && !input.fresh && source.mode == Mode::Shared {
            source.mode = Mode::Moved;
            return self.pass_on(json, source, target.operand);
        }
        match (source.mode, target.of.kind) {
            (Mode::Constant, Kind::String) => self.out.push(Op::SetText(source.index, target.operand.index)),
            _ => self.out.value_op(ValueOp::Copy(source, target.operand)),
        }
        Ok(())
    }

    /// The inputs and the result of a `Call` or a `Callback`.
    fn arguments(&mut self, json: &Json) -> Fallible<(Vec<Input>, Option<Typed>)> {
        let inputs = self.inputs(json)?;
        Ok((inputs, json.field("has_output")?.boolean()?.then(|| self.output(json)).transpose()?))
    }

    /// The first of the node's bindings whose signature fits.
    fn resolve(&mut self, name: &str, inputs: &[Input], output: Option<&Typed>) -> Fallible<Function> {
        let Some(bindings) = self.symbols.functions.get(name) else {
            return fail(format!("the game was built without the node {name:?}; rebuild the game"));
        };
        let given = || inputs.iter().map(|input| &input.value).chain(output).map(|value| &*value.of);
        let mut wanted = Vec::new();
        for binding in bindings {
            if !self.signatures.contains_key(binding.signature) {
                self.signatures.insert(binding.signature, Rc::new(self.symbols.parse_type(binding.signature)?));
            }
            let signature = Rc::clone(&self.signatures[binding.signature]);
            let mut generics = Vec::new();
            let mut pairs = signature.args.iter().zip(given());
            if signature.args.len() == inputs.len() + 1 && pairs.all(|(a, b)| a.accepts(b, &mut generics)) {
                return Ok(binding.function);
            }
            if let Some((result, params)) = signature.args.split_last() {
                wanted.push(format!("({}) -> {result}", list_types(params.iter())));
            }
        }
        let result = output.map_or(String::new(), |output| format!(" -> {}", output.of));
        let (wanted, given) = (wanted.join(" or "), list_types(given().take(inputs.len())));
        fail(format!("`{name}` is {wanted} in the game, but the class calls it as ({given}){result}"))
    }

    fn call(&mut self, json: &Json) -> Fallible<()> {
        let name = json.field("node_type")?.text()?;
        let (inputs, result) = self.arguments(json)?;
        let fired = match json.get("fired_offset") {
            Some(offset) => expect(&self.write(offset)?, Kind::Int, "i64")?,
            None => Operand::DISCARDED,
        };
        self.blame(json)?;
        if let Some(function) = instances::function_named(name) {
            let inputs = inputs.into_iter().map(|input| input.value).collect();
            self.out.value_op(ValueOp::Dynamic(function, inputs, result));
            return Ok(());
        }
        if json.get("host").is_some() && !self.symbols.functions.contains_key(name) {
            let inputs = inputs.into_iter().map(|input| input.value).collect();
            self.out.exit(Exit::UnboundHost { name: name.into(), inputs, output: result });
            return Ok(());
        }
        let function = self.resolve(name, &inputs, result.as_ref())?;
        let output = result.map_or(Operand::DISCARDED, |result| result.operand);
        if self.out.inline_call(name, &inputs, output) {
            return Ok(());
        }
        match function {
            Function::Scalar(function) => self.out.scalar_call(function, &inputs, output),
            Function::Node(bound) => {
                let function = on_tables(name).unwrap_or(bound);
                self.out.call(CallSite { function, inputs: operands(&inputs), output, fired });
            }
            Function::Host(function) => {
                self.out.exit(Exit::Host(CallSite { function, inputs: operands(&inputs), output, fired }));
            }
            Function::Callback(..) => return fail(format!("`{name}` runs its outputs itself, and needs `Callback`")),
        }
        Ok(())
    }

    fn callback(&mut self, json: &Json) -> Fallible<()> {
        let name = json.field("node_type")?.text()?;
        let (inputs, result) = self.arguments(json)?;
        let labels = json.field("labels")?.items()?;
        let function = match self.resolve(name, &inputs, result.as_ref())? {
            Function::Callback(function, outputs) if outputs == labels.len() => function,
            _ => return fail(format!("`{name}` does not run {} outputs in the game; rebuild it", labels.len())),
        };
        let outputs = labels.iter().map(|label| Ok(self.out.target(label.natural()?))).collect::<Fallible<_>>()?;
        let output = result.map_or(Operand::DISCARDED, |result| result.operand);
        self.blame(json)?;
        let site = CallSite { function, inputs: operands(&inputs), output, fired: Operand::DISCARDED };
        self.out.exit(Exit::Callback(site, outputs));
        Ok(())
    }

    fn ambient(&mut self, tag: &str, json: &Json) -> Fallible<()> {
        let output = self.output(json)?;
        let component = match tag {
            "LoadTime" => {
                self.out.value_op(ValueOp::Time(expect(&output, Kind::Float, "f64")?.index));
                return Ok(());
            }
            "LoadSelf" => expect(&output, Kind::Entity, "Entity").map(|_| None)?,
            _ => expect(&output, Kind::Component, "component").and(component_index(json).map(Some))?,
        };
        let own = self.out.own(component);
        self.pass_on(json, own, output.operand)
    }

    /// Gives an instruction's output the value of a cell that does not change before the output is read.
    fn pass_on(&mut self, json: &Json, source: Operand, output: Operand) -> Fallible<()> {
        if !self.forward(json.field("output_offset")?, source)? {
            self.out.value_op(ValueOp::Copy(source, output));
        }
        Ok(())
    }

    fn dispatch(&mut self, json: &Json) -> Fallible<()> {
        let name = json.field("program")?.text()?;
        let handler = *self.handlers.get(name).ok_or_else(|| Fault::new(format!("there is no program {name:?}")))?;
        let inputs = self.inputs(json)?;
        let params = self.out.code.handlers[handler].params.iter().map(|param| &*param.of);
        let given = inputs.iter().map(|input| &*input.value.of);
        if !params.clone().eq(given.clone()) {
            return fail(format!("{name:?} takes ({}), but is given ({})", list_types(params), list_types(given)));
        }
        self.blame(json)?;
        let index = append(&mut self.out.code.dispatches, Dispatch { handler, inputs: operands(&inputs) });
        self.out.push(if json.get("point").is_some() { Op::DispatchWaiting(index) } else { Op::Dispatch(index) });
        self.site(json, true)
    }

    /// Records the point, if any, that the operation just pushed stands for.
    fn site(&mut self, json: &Json, is_dispatch: bool) -> Fallible<()> {
        let Some(point) = json.get("point") else { return Ok(()) };
        let (id, is_last): (Box<str>, _) = (point.field("id")?.text()?.into(), point.field("last")?.boolean()?);
        let counters = each(point, "counters", |pair| Ok(self.slots.kept(pair)?.1))?;
        let site = Site { pc: self.out.pc(), id: id.clone(), is_dispatch, is_last, counters };
        let index = append(&mut self.out.code.sites, site) as usize;
        self.out.code.site_by_id.insert(id, index);
        Ok(())
    }

    fn limit(&mut self, json: &Json) -> Fallible<()> {
        let (inputs, added) = (self.inputs(json)?, json.field("added")?.natural()?);
        let is_text = json.field("text")?.boolean()?;
        self.blame(json)?;
        match (&inputs[..], u32::try_from(added)) {
            ([Input { value: Typed { operand: Operand { index, mode: Mode::Shared }, of }, .. }], Ok(added))
                if of.kind == if is_text { Kind::String } else { Kind::List } =>
            {
                self.out.push(if is_text { Op::LimitText(*index, added) } else { Op::LimitList(*index, added) });
            }
            _ => self.out.value_op(ValueOp::Limit { inputs: operands(&inputs), added, is_text }),
        }
        Ok(())
    }

    fn wait(&mut self, json: &Json) -> Fallible<()> {
        let value = self.read(json.field("input_offset")?)?.value;
        let until = json.field("until")?;
        self.out.exit(match until.text()? {
            "seconds" => Exit::WaitSeconds(expect(&value, Kind::Float, "f64")?.index),
            "frames" => Exit::WaitFrames(expect(&value, Kind::Int, "i64")?.index),
            "event" => Exit::WaitEvent(expect(&value, Kind::String, "String")?),
            "task" => Exit::WaitTask,
            _ => return Err(until.mismatch("`seconds`, `frames`, `event` or `task`")),
        });
        self.site(json, false)
    }

    fn publish(&mut self, json: &Json) -> Fallible<()> {
        let mut inputs = self.inputs(json)?.into_iter().map(|input| input.value);
        let mut receiver = |kind, name| expect(&inputs.next().ok_or_else(|| Fault::new("no receiver"))?, kind, name);
        let channel = json.field("channel")?;
        let (channel, receiver) = match channel.text()? {
            "send" => (Channel::Send, receiver(Kind::Entity, "Entity")?),
            "to_class" => (Channel::ToClass, receiver(Kind::String, "String")?),
            "broadcast" => (Channel::Broadcast, Operand::DISCARDED),
            _ => return Err(channel.mismatch("`send`, `broadcast` or `to_class`")),
        };
        let event = json.field("event")?.text()?.into();
        self.blame(json)?;
        self.out.value_op(ValueOp::Publish { event, channel, receiver, fields: inputs.collect() });
        Ok(())
    }

    fn trace(&mut self, json: &Json) -> Fallible<()> {
        let (inputs, names) = (self.inputs(json)?, json.field("pins")?.items()?);
        if inputs.len() != names.len() {
            return fail(format!("there are {} pins for {} inputs", names.len(), inputs.len()));
        }
        let phase = json.field("phase")?;
        let phase = match phase.text()? {
            "enter" => Phase::Enter,
            "exit" => Phase::Exit,
            _ => return Err(phase.mismatch("`enter` or `exit`")),
        };
        let pins = names.iter().zip(inputs).map(|(name, input)| Ok((name.text()?.into(), input.value)));
        let (node, pins) = (json.field("node")?.text()?.into(), pins.collect::<Fallible<_>>()?);
        self.out.value_op(ValueOp::Trace { node, phase, pins });
        Ok(())
    }
}

/// A prefab slot's place among its entity's components of one type.
pub fn component_index(json: &Json) -> Fallible<u32> {
    let index = json.field("index")?;
    u32::try_from(index.natural()?).map_err(|_| index.mismatch("a component's index"))
}
