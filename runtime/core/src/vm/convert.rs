//! What needs a cell's type as well as the cell: defaults, text, and the world's `Value`.

use serde_core::Deserialize;

use super::cell::Cell;
use super::library::Type;
use super::wire::Wire;
use crate::json::{self, Json};
use crate::math::{DVec3, Mat4, Quat, Vec2, Vec3, Vec4};
use crate::text::write_items;
use crate::types::Kind;
use crate::{Component, Dynamic, Entity, Fallible, Fault, ToText, Value};

/// Evaluates `$body` with `$leaf` as the Rust type of a kind that has no type arguments, or else takes the other arms.
macro_rules! match_kind {
    ($kind:expr, $leaf:ident => $body:expr, $($others:tt)*) => {
        match_kind!(@arms $kind, $leaf, $body, [
            Bool bool, Int i64, Float f64, String String, Entity Entity, Component Component,
            Vec2 Vec2, Vec3 Vec3, Vec4 Vec4, DVec3 DVec3, Quat Quat, Mat4 Mat4
        ], $($others)*)
    };
    (@arms $kind:expr, $leaf:ident, $body:expr, [$($variant:ident $type:ty),*], $($others:tt)*) => {
        match $kind {
            $(Kind::$variant => {
                type $leaf = $type;
                $body
            })*
            $($others)*
        }
    };
}

pub fn default_of(of: &Type) -> Cell {
    match_kind!(of.kind,
        Leaf => Leaf::default().into_cell(),
        Kind::Data => of.data.and_then(|data| constant(&json::parse(data.default).ok()?, of).ok()).unwrap_or_default(),
        Kind::List => Cell::List(Vec::new()),
        Kind::Set | Kind::Map => collection(of, Vec::new()),
        Kind::Tuple if !of.args.is_empty() => Cell::List(of.args.iter().map(default_of).collect()),
        Kind::Option => Cell::from_option(None),
        Kind::Result => (true, default_of(&of.args[1])).into_cell(),
        Kind::Tuple | Kind::Generic => Cell::Unit,
    )
}

fn collection(of: &Type, entries: Vec<Cell>) -> Cell {
    let entry = |item| if of.kind == Kind::Set { (item, Cell::Unit) } else { <(Cell, Cell)>::from_cell(item) };
    Cell::Table(Box::new(entries.into_iter().map(entry).collect()))
}

/// The type of a tuple's element, an Option's `present, value`, or a Result's `ok, value, error`. None is a bool.
pub fn part_type(whole: &Type, index: usize) -> Fallible<Option<&Type>> {
    let part = match (whole.kind, index) {
        (Kind::Option | Kind::Result, 0) => return Ok(None),
        (Kind::Option | Kind::Result, _) => whole.args.get(index - 1),
        (Kind::Tuple, _) => whole.args.get(index),
        _ => None,
    };
    part.map(Some).ok_or_else(|| Fault::new(format!("{whole} has no part {index}")))
}

/// Where a part lies in a tuple's or a Result's items, if it is present.
fn item_index(whole: &Cell, of: &Type, index: usize) -> Option<usize> {
    if of.kind == Kind::Tuple {
        return Some(index);
    }
    (is_ok(whole) == (index == 1)).then_some(1)
}

fn is_ok(result: &Cell) -> bool {
    matches!(result.items().first(), Some(Cell::Bool(false)))
}

/// A copy of one part. An absent part is its type's default.
pub fn part(whole: &Cell, of: &Type, index: usize) -> Cell {
    let found = match (of.kind, index) {
        (Kind::Option, 0) => Some(Cell::Bool(!matches!(whole, Cell::Absent(0)))),
        (Kind::Result, 0) => Some(Cell::Bool(is_ok(whole))),
        (Kind::Option, _) => whole.clone().into_option(),
        _ => item_index(whole, of, index).and_then(|at| whole.items().get(at)).cloned(),
    };
    found.unwrap_or_else(|| absent_part(of, index))
}

/// `part`, for a value that nothing else needs.
pub fn into_part(whole: Cell, of: &Type, index: usize) -> Cell {
    let found = match (of.kind, index) {
        (_, 0) if of.kind != Kind::Tuple => return part(&whole, of, index),
        (Kind::Option, _) => whole.into_option(),
        _ => item_index(&whole, of, index).and_then(|at| Vec::<Cell>::from_cell(whole).into_iter().nth(at)),
    };
    found.unwrap_or_else(|| absent_part(of, index))
}

fn absent_part(of: &Type, index: usize) -> Cell {
    part_type(of, index).ok().flatten().map_or(Cell::Bool(false), default_of)
}

fn pair(entry: &Cell) -> (&Cell, &Cell) {
    match entry.items() {
        [first, second] => (first, second),
        _ => (&Cell::Unit, &Cell::Unit),
    }
}

pub fn write_text(cell: &Cell, of: &Type, out: &mut String) {
    let write_element = |element: &Cell, out: &mut String| write_text(element, &of.args[0], out);
    match_kind!(of.kind,
        Leaf => Leaf::from_ref(cell).write_text(out),
        Kind::Data | Kind::Generic => {
            if let Cell::Object(object) = cell {
                object.text(out);
            }
        }
        Kind::List => write_items(out, ['[', ']'], cell.items(), write_element),
        Kind::Set => write_items(out, ['[', ']'], cell.keys(), write_element),
        Kind::Map => write_items(out, ['{', '}'], cell.entries(), |(key, value), out| {
            write_element(key, out);
            out.push_str(": ");
            write_text(value, &of.args[1], out);
        }),
        Kind::Tuple | Kind::Option | Kind::Result => {
            let types = (0..).map_while(|index| Some((index, part_type(of, index).ok()?)));
            write_items(out, ['(', ')'], types, |(index, part_type), out| match part_type {
                Some(part_type) => write_text(&part(cell, of, index), part_type, out),
                None => bool::from_cell(part(cell, of, index)).write_text(out),
            });
        }
    )
}

pub fn to_value(cell: &Cell, of: &Type) -> Value {
    let element = |element: &Cell| to_value(element, &of.args[0]);
    match_kind!(of.kind,
        Leaf => Leaf::from_ref(cell).to_value(),
        Kind::Data | Kind::Generic => match cell {
            Cell::Object(object) => object.value(),
            _ => Value::Unit,
        },
        Kind::List => Value::List(cell.items().iter().map(element).collect()),
        Kind::Set => Value::Set(cell.keys().iter().map(element).collect()),
        Kind::Map => {
            let entry = |(key, value)| (to_value(key, &of.args[0]), to_value(value, &of.args[1]));
            Value::Map(cell.entries().map(entry).collect())
        }
        Kind::Tuple if of.args.is_empty() => Value::Unit,
        Kind::Tuple => Value::List(cell.items().iter().zip(&of.args).map(|(item, of)| to_value(item, of)).collect()),
        Kind::Option => Value::Option(cell.clone().into_option().map(|inner| Box::new(element(&inner)))),
        Kind::Result => Value::Result(match pair(cell) {
            (Cell::Bool(false), value) => Ok(Box::new(element(value))),
            (_, error) => Err(Box::new(to_value(error, &of.args[1]))),
        }),
    )
}

/// Fails if the value is not of that type.
pub fn from_value(value: &Value, of: &Type) -> Fallible<Cell> {
    let elements = |items: &[Value]| items.iter().map(|item| from_value(item, &of.args[0])).collect::<Fallible<_>>();
    let mismatch = || value.mismatch(&of.to_string());
    Ok(match_kind!(of.kind,
        Leaf => Leaf::from_value(value)?.into_cell(),
        Kind::Data => (of.data.ok_or_else(mismatch)?.from_value)(value)?,
        kind => match (kind, value) {
            (Kind::List, Value::List(items)) => Cell::List(elements(items)?),
            (Kind::Set, Value::Set(items)) => collection(of, elements(items)?),
            (Kind::Map, Value::Map(entries)) => {
                let entry = |(key, value): &(Value, Value)| {
                    Ok((from_value(key, &of.args[0])?, from_value(value, &of.args[1])?).into_cell())
                };
                collection(of, entries.iter().map(entry).collect::<Fallible<_>>()?)
            }
            (Kind::Tuple, Value::Unit) if of.args.is_empty() => Cell::Unit,
            (Kind::Tuple, Value::List(items)) if items.len() == of.args.len() => {
                Cell::List(items.iter().zip(&of.args).map(|(item, of)| from_value(item, of)).collect::<Fallible<_>>()?)
            }
            (Kind::Option, Value::Option(inner)) => {
                Cell::from_option(inner.as_ref().map(|inner| from_value(inner, &of.args[0])).transpose()?)
            }
            (Kind::Result, Value::Result(Ok(inner))) => (false, from_value(inner, &of.args[0])?).into_cell(),
            (Kind::Result, Value::Result(Err(error))) => (true, from_value(error, &of.args[1])?).into_cell(),
            _ => return Err(mismatch()),
        },
    ))
}

/// Reads one of the file's constants.
pub fn constant(json: &Json, of: &Type) -> Fallible<Cell> {
    from_value(&Value::deserialize(json).map_err(|error| Fault::new(error.to_string()))?, of)
}
