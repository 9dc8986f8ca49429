//! Reads a whole file: its header, its entry points, their code and its subscriptions.

use std::collections::HashMap;

use super::code::{Code, Handler, Op, Typed};
use super::decode::{Body, Decoder, component_index};
use super::header::{Header, Role, Slots, each, read_header};
use super::layout::read_layout;
use super::library::Symbols;
use crate::json::{Expect, Json};
use crate::types::Kind;
use crate::{ClassInfo, Fallible, Fault, HandlerInfo, Scope, Subscription};

/// Whose events a subscription with the `component` scope hears.
#[derive(Clone, Copy)]
pub enum Source {
    /// The component in this cell.
    Variable(usize),
    /// The instance's own component at this place.
    Own(u32),
}

pub struct Program {
    pub code: Code,
    pub variables: Vec<Typed>,
    /// One for each subscription.
    pub sources: Vec<Source>,
    pub tick: Option<usize>,
}

pub fn read_program(file: &Json, symbols: &Symbols) -> Fallible<(ClassInfo, Program)> {
    let Header { slots, variables, mut code } = read_header(file, symbols)?;
    let mut info = ClassInfo::new(file.field("source_class")?.text()?);
    let (variable_infos, variables): (_, Vec<_>) = variables.into_iter().unzip();
    info.variables = variable_infos;
    info.events = each(file, "events", |name| Ok(name.text()?.to_owned()))?;
    info.layout = read_layout(file)?;

    let programs = file.field("event_programs")?.members()?.iter();
    let programs: Vec<_> = programs.filter(|(_, program)| program.get("engine_only").is_none()).collect();
    let mut by_name = HashMap::new();
    for (key, program) in &programs {
        let in_program = |fault: Fault| fault.within(format_args!("program {key:?}"));
        let (name, event_name, handler) = read_handler(program, &slots, code.scopes.len()).map_err(in_program)?;
        if by_name.insert(name, code.handlers.len()).is_some() {
            return Err(Fault::new(format!("two programs are named {name:?}")));
        }
        info.handlers.push(HandlerInfo { name: name.to_owned(), event_name, arity: handler.params.len() });
        code.handlers.push(handler);
    }

    let mut decoder = Decoder::new(symbols, &slots, &by_name, file.field("routines")?.items()?.len(), code);
    let mut starts = Vec::new();
    for (key, program) in &programs {
        let start = program.field("instructions").and_then(|list| decoder.program(Body::Handler, list.items()?));
        starts.push(start.map_err(|fault| fault.within(format_args!("program {key:?}")))?);
    }
    let mut index = 0;
    let routines = each(file, "routines", |instructions| {
        index += 1;
        decoder.program(Body::Routine(index - 1), instructions.items()?)
    })?;
    let mut code = decoder.into_code();
    code.handlers.iter_mut().zip(starts).for_each(|(handler, start)| handler.start = start);
    for op in &mut code.ops {
        if let Op::Gosub(routine) = op {
            *routine = routines[*routine as usize];
        }
    }

    let subscriptions = each(file, "subscriptions", |json| read_subscription(json, &by_name, &variables))?;
    let sources;
    (info.subscriptions, sources) = subscriptions.into_iter().unzip();
    if file.get("traits").is_some() {
        info.traits = each(file, "traits", |name| Ok(name.text()?.to_owned()))?;
    }
    if file.get("watches").is_some() {
        let text = |json: &Json, key| json.field(key)?.text().map(str::to_owned);
        info.watches = each(file, "watches", |json| Ok((text(json, "className")?, text(json, "variable")?)))?;
    }
    let tick = by_name.get("tick").copied();
    if tick.is_some_and(|tick| !takes_delta_time(&code.handlers[tick].params)) {
        return Err(Fault::new("`tick` takes one f64, or nothing"));
    }
    Ok((info, Program { code, variables, sources, tick }))
}

fn takes_delta_time(params: &[Typed]) -> bool {
    params.len() <= 1 && params.iter().all(|param| param.of.kind == Kind::Float)
}

fn read_handler<'a>(json: &'a Json, slots: &Slots, scopes: usize) -> Fallible<(&'a str, Option<String>, Handler)> {
    let scope = json.field("scope")?.natural()?;
    if scope >= scopes {
        return Err(Fault::new(format!("there is no scope {scope}")));
    }
    let params = each(json, "params", |offset| match slots.find(offset)? {
        (_, slot) if slot.role == Role::Local(scope) => Ok(slot.value.clone()),
        _ => Err(Fault::new(format!("the slot at offset {offset} is not a local of scope {scope}"))),
    })?;
    let event_name = json.get("event_name").map(Json::text).transpose()?.map(str::to_owned);
    Ok((json.field("name")?.text()?, event_name, Handler { start: 0, scope, params: params.into() }))
}

fn read_subscription(
    json: &Json,
    handlers: &HashMap<&str, usize>,
    variables: &[Typed],
) -> Fallible<(Subscription, Source)> {
    let name = json.field("program")?.text()?;
    let handler = *handlers.get(name).ok_or_else(|| Fault::new(format!("there is no program {name:?}")))?;
    let scope = json.field("scope")?;
    let scope = match scope.text()? {
        "self" => Scope::Own,
        "global" => Scope::Global,
        "class" => Scope::Class,
        "component" => Scope::Component,
        _ => return Err(scope.mismatch("`self`, `global`, `class` or `component`")),
    };
    let source = match json.get("variable") {
        Some(index) => match variables.get(index.natural()?) {
            Some(variable) if variable.of.kind == Kind::Component => Source::Variable(variable.operand.index as usize),
            _ => return Err(Fault::new(format!("variable {index} is not a component"))),
        },
        None if scope == Scope::Component => Source::Own(component_index(json)?),
        None => Source::Own(0),
    };
    Ok((Subscription { event: json.field("event")?.text()?.to_owned(), scope, handler }, source))
}
