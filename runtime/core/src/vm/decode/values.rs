//! The instructions that compute values without a node: operators, conversions, and the way into collections.

use super::super::assemble::{Assembler, Input, in_cell, is_text};
use super::super::cell::Cell;
use super::super::code::{CellFunction, Op, Typed, ValueOp};
use super::super::convert::{default_of, part_type};
use super::super::library::Type;
use super::super::operand::{Mode, Operand, Path, Step};
use super::super::operators::{inline, is_comparison, on_cells, on_floats, vector_conversions};
use super::{Decoder, expect, expect_same, fail};
use crate::json::{Expect, Json};
use crate::types::Kind;
use crate::{Fallible, Fault};

/// The step into a list or a map, and the type that it leads to.
fn step_into<'t>(whole: &'t Type, key: &Input) -> Fallible<(Step, &'t Type)> {
    let element = match (whole.kind, &whole.args[..]) {
        (Kind::List, [element]) => expect(&key.value, Kind::Int, "i64").map(|_| element)?,
        (Kind::Map, [wanted, value]) => expect_same(&key.value.of, wanted).map(|()| value)?,
        _ => return fail(format!("expected a list or a map, but it is {whole}")),
    };
    Ok((Step { into_list: whole.kind == Kind::List, key: key.operand(), absent: default_of(element) }, element))
}

fn between_vectors(from: &Type, to: &Type) -> Option<CellFunction> {
    let (tuple, vector) = if from.kind == Kind::Tuple { (from, to) } else { (to, from) };
    let (length, from_tuple, to_tuple) = vector_conversions(vector.kind)?;
    let fits = tuple.kind == Kind::Tuple && tuple.args.iter().map(|part| part.kind).eq(vec![Kind::Float; length]);
    fits.then_some(if from.kind == Kind::Tuple { from_tuple } else { to_tuple })
}

impl Decoder<'_> {
    pub(super) fn operate(&mut self, json: &Json) -> Fallible<()> {
        let operator = json.field("operator")?.text()?;
        let (inputs, result) = (self.inputs(json)?, self.output(json)?);
        let (left, right) = match (&inputs[..], operator == "negate") {
            ([only], true) => (only, only),
            ([left, right], false) => (left, right),
            _ => return fail("an operator takes two inputs, and `negate` one".to_owned()),
        };
        let (of, output) = (&left.value.of, result.operand);
        let by_float = right.value.of.kind == Kind::Float && vector_conversions(of.kind).is_some();
        if !by_float {
            expect_same(&right.value.of, of)?;
        }
        let unknown = || Fault::new(format!("there is no operator {operator:?} on {of}"));
        let (a, b) = (left.word(), right.word());
        let function = on_cells(operator, of.kind, by_float);
        let op = match of.kind {
            Kind::Float => Some(on_floats(operator, a, b, output.index).ok_or_else(unknown)?),
            _ if function.is_none() => return Err(unknown()),
            Kind::Int | Kind::Bool => inline(operator, a, b, output.index),
            Kind::String => is_text(left, right, output.index).filter(|_| operator == "equals"),
            _ => Assembler::vector_op(operator, left, right, output),
        };
        match is_comparison(operator) {
            true => drop(expect(&result, Kind::Bool, "bool")?),
            false => expect_same(&result.of, of)?,
        }
        let fused = matches!(op, Some(Op::AddFloats(..))).then(|| self.out.product(left, right, output)).flatten();
        match (fused.or(op), function) {
            (Some(op), _) => self.out.push(op),
            (None, Some(function)) => {
                self.out.value_op(ValueOp::Apply(function, left.operand(), right.operand(), output))
            }
            (None, None) => return Err(unknown()),
        }
        Ok(())
    }

    pub(super) fn convert(&mut self, json: &Json) -> Fallible<()> {
        let input = self.read(json.field("input_offset")?)?.value;
        let Typed { operand: to, of } = self.output(json)?;
        let from = input.operand;
        let op = match (input.of.kind, of.kind) {
            (Kind::Int, Kind::Float) => {
                self.out.push(Op::ToFloat(from.index, to.index));
                return Ok(());
            }
            (_, Kind::String) => self.joining(vec![input], to),
            (Kind::Set, Kind::List) if input.of.args == of.args => {
                ValueOp::Apply(|set, _| Cell::List(set.keys().to_vec()), from, from, to)
            }
            (Kind::Entity, Kind::Component) if self.out.is_own_entity(from) => {
                let own = self.out.own(Some(0));
                return self.pass_on(json, own, to);
            }
            (Kind::Entity, Kind::Component) => ValueOp::FirstComponent(from, to),
            (Kind::Component, Kind::Entity) => ValueOp::EntityOf(from, to),
            _ => match between_vectors(&input.of, &of) {
                Some(function) => ValueOp::Apply(function, from, from, to),
                None => return fail(format!("there is no conversion from {} to {of}", input.of)),
            },
        };
        self.out.value_op(op);
        Ok(())
    }

    pub(super) fn part(&mut self, json: &Json) -> Fallible<()> {
        let whole = self.read(json.field("input_offset")?)?;
        let (index, output) = (json.field("index")?.natural()?, self.output(json)?);
        match part_type(&whole.value.of, index)? {
            Some(part) => expect_same(&output.of, part)?,
            None => drop(expect(&output, Kind::Bool, "bool")?),
        }
        match json.get("takes").is_some() && whole.value.of.kind == Kind::Tuple && in_cell(&whole) {
            true => self.out.value_op(ValueOp::TakePart(whole.word(), index, output.operand)),
            false => self.out.part(whole, index, output.operand),
        }
        Ok(())
    }

    pub(super) fn join(&mut self, json: &Json) -> Fallible<()> {
        let parts = self.inputs(json)?.into_iter().map(|input| input.value).collect();
        let output = expect(&self.output(json)?, Kind::String, "String")?;
        let op = self.joining(parts, output);
        self.out.value_op(op);
        Ok(())
    }

    /// A first string that nothing else needs is appended to. Otherwise the output's own memory is used again.
    fn joining(&self, mut parts: Vec<Typed>, output: Operand) -> ValueOp {
        let is_spare = |first: &Typed| first.of.kind == Kind::String && first.operand.mode == Mode::Moved;
        let start = parts.first().is_some_and(is_spare).then(|| parts.remove(0).operand);
        let reuses_output = !parts.iter().any(|part| self.out.touches(part.operand, output));
        ValueOp::Join { start, parts: parts.into(), reuses_output, output }
    }

    /// An element that goes to a temporary is not copied, if it will still be there when the temporary is read.
    pub(super) fn element(&mut self, json: &Json) -> Fallible<()> {
        let (inputs, output) = (self.inputs(json)?, self.output(json)?);
        let [whole, key] = &inputs[..] else { return fail("an element takes a collection and a key".to_owned()) };
        let (step, element) = step_into(&whole.value.of, key)?;
        expect_same(&output.of, element)?;
        let mut path = self.out.path_of(whole.operand());
        path.steps.push(step);
        if !output.operand.is_word() && !whole.fleeting && !key.fleeting && key.operand().mode != Mode::Inside {
            let source = self.out.inside(path);
            return self.pass_on(json, source, output.operand);
        }
        self.out.read_path(path, output.operand);
        Ok(())
    }

    /// `Put`, `Push` or `Take`, at the place that the keys lead to inside a variable or a local.
    pub(super) fn change(&mut self, tag: &str, json: &Json) -> Fallible<()> {
        let root = self.read(json.field("offset")?)?;
        if root.fresh || root.operand().mode != Mode::Shared {
            return fail("only a variable or a local that is no scalar can be changed in place".to_owned());
        }
        let (mut place, mut path) = (&*root.value.of, Path { root: root.operand(), steps: Vec::new() });
        for key in json.field("key_offsets")?.items()? {
            let (step, element) = step_into(place, &self.read(key)?)?;
            path.steps.push(step);
            place = element;
        }
        if tag == "Take" {
            let output = self.output(json)?;
            expect_same(&output.of, place)?;
            self.out.value_op(ValueOp::Take(path, output.operand));
            return Ok(());
        }
        let value = self.read(json.field("input_offset")?)?;
        match (tag, place.kind, &place.args[..]) {
            ("Put", ..) => expect_same(&value.value.of, place).map(|()| self.out.put(value.operand(), path)),
            (_, Kind::List, [item]) => {
                expect_same(&value.value.of, item)?;
                self.blame(json)?;
                match path.steps.is_empty() && value.operand().is_word() {
                    true => self.out.push(Op::Push(value.operand().mode, value.word(), path.root.index)),
                    false => self.out.value_op(ValueOp::Push(value.operand(), path)),
                }
                Ok(())
            }
            _ => fail(format!("expected a list, but it is {place}")),
        }
    }
}
