//! The operations that the interpreter's loop calls out for: those on cells, and those that use the world's services.

use std::mem::take;

use super::call::Registers;
use super::cell::Cell;
use super::code::{Channel, Typed, ValueOp};
use super::convert::{from_value, into_part, part, to_value, write_text};
use super::operand::Mode;
use super::wire::{Scalar, Wire};
use crate::limits::{limit_items, limit_text};
use crate::{Component, Context, Entity, Fallible, ToText, Value};

pub fn read_value(registers: &mut Registers<'_>, Typed { operand, of }: &Typed) -> Value {
    registers.inspect(*operand, |cell| to_value(cell, of))
}

#[inline(never)]
pub fn value_op(op: &ValueOp, registers: &mut Registers<'_>, cx: &mut Context) -> Fallible<()> {
    let (output, result) = match *op {
        ValueOp::Copy(from, to) => {
            registers.copy(from, to);
            return Ok(());
        }
        ValueOp::Apply(function, a, b, to) => (to, registers.inspect(b, |b| function(registers.cell(a), b))),
        ValueOp::Join { start, ref parts, reuses_output, output } => {
            let mut text = match start {
                Some(start) => registers.read(start),
                None if reuses_output => registers.spare_text(output),
                None => String::new(),
            };
            for Typed { operand, of } in parts {
                registers.inspect(*operand, |cell| match cell {
                    Cell::String(part) if of.args.is_empty() => text.push_str(part),
                    Cell::Int(number) if of.args.is_empty() => number.write_text(&mut text),
                    _ => write_text(cell, of, &mut text),
                });
            }
            (output, Cell::String(text))
        }
        ValueOp::TakePart(tuple, index, to) => match &mut registers.cells[tuple as usize] {
            Cell::List(parts) => (to, parts.get_mut(index).map(take).unwrap_or_default()),
            _ => (to, Cell::Unit),
        },
        ValueOp::Put(value, ref path) => {
            let value = registers.read(value);
            registers.change(path, |place| *place = value);
            return Ok(());
        }
        ValueOp::Push(item, ref path) => {
            let item = registers.read(item);
            let mut outcome = Ok(());
            registers.change(path, |list| {
                if let Cell::List(items) = list {
                    outcome = limit_items(items.len() + 1).map(|()| items.push(item));
                }
            });
            return outcome;
        }
        ValueOp::Take(ref path, to) => {
            let mut taken = None;
            registers.change(path, |place| taken = Some(take(place)));
            (to, taken.or_else(|| Some(path.steps.last()?.absent.clone())).unwrap_or_default())
        }
        ValueOp::Part(Typed { operand, ref of }, index, to) => match operand.mode {
            Mode::Moved => (to, into_part(registers.read(operand), of, index)),
            _ => (to, part(registers.cell(operand), of, index)),
        },
        ValueOp::FirstComponent(entity, to) => (to, Component::first(registers.read(entity)).into_cell()),
        ValueOp::EntityOf(component, to) => (to, registers.read::<Component>(component).entity.into_cell()),
        ValueOp::Time(to) => {
            registers.words[to as usize] = cx.now().into_word();
            return Ok(());
        }
        ValueOp::Dynamic(function, ref inputs, ref output) => {
            let args: Vec<_> = inputs.iter().map(|input| read_value(registers, input)).collect();
            let result = function(cx, &args)?;
            let Some(Typed { operand, of }) = output else { return Ok(()) };
            (*operand, from_value(&result, of)?)
        }
        ValueOp::Publish { ref event, channel, receiver, ref fields } => {
            let fields = fields.iter().map(|field| read_value(registers, field)).collect();
            match channel {
                Channel::Send => cx.send(event, registers.read::<Entity>(receiver), fields)?,
                Channel::ToClass => cx.send_to_class(event, registers.cell(receiver).text(), fields)?,
                Channel::Broadcast => cx.broadcast(event, fields)?,
            }
            return Ok(());
        }
        ValueOp::Limit { ref inputs, added, is_text } => {
            let size = inputs.iter().fold(added, |sum, &input| sum.saturating_add(registers.cell(input).size()));
            return if is_text { limit_text(size) } else { limit_items(size) };
        }
        ValueOp::Trace { ref node, phase, ref pins } => {
            let pins: Vec<_> = pins.iter().map(|(name, value)| (&**name, read_value(registers, value))).collect();
            cx.trace(node, phase, &pins);
            return Ok(());
        }
    };
    registers.write(output, result);
    Ok(())
}
