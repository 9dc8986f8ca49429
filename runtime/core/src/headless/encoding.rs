//! Values as the runner and `pulsar` exchange them. Numbers are tagged strings, so none loses a digit or its type.

use std::str::FromStr;

use serde_core::{Serialize, Serializer};

use crate::json::{Expect, Json};
use crate::value_serde::tagged;
use crate::{Component, Entity, Fallible, Value};

/// It is written straight to the output, since a tree of JSON for a long list would take many times the list's memory.
pub struct Encoded<'a>(pub &'a Value);

pub struct EncodedList<'a>(pub &'a [Value]);

/// An object of pins or variables.
pub struct EncodedByName<'a, Name>(pub &'a [(Name, Value)]);

impl Serialize for Encoded<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Value::Unit | Value::Bool(_) | Value::String(_) | Value::Entity(_) => self.0.serialize(out),
            Value::Int(value) => tagged(out, "int", &value.to_string()),
            Value::Float(value) => tagged(out, "float", &format!("{value:?}")),
            Value::Component(Component { entity, index }) => tagged(out, "component", &(Value::Entity(*entity), index)),
            Value::List(items) => EncodedList(items).serialize(out),
            Value::Set(items) => tagged(out, "set", &EncodedList(items)),
            Value::Map(entries) => {
                let pairs: Vec<_> = entries.iter().map(|(key, value)| (Encoded(key), Encoded(value))).collect();
                tagged(out, "map", &pairs)
            }
            Value::Option(None) => tagged(out, "none", &true),
            Value::Option(Some(inner)) => tagged(out, "some", &Encoded(inner)),
            Value::Result(Ok(inner)) => tagged(out, "ok", &Encoded(inner)),
            Value::Result(Err(error)) => tagged(out, "err", &Encoded(error)),
            Value::Data(variant, fields) => tagged(out, "data", &(variant, EncodedList(fields))),
        }
    }
}

impl Serialize for EncodedList<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(self.0.iter().map(Encoded))
    }
}

impl<Name: Serialize> Serialize for EncodedByName<'_, Name> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_map(self.0.iter().map(|(name, value)| (name, Encoded(value))))
    }
}

pub fn to_text(value: &(impl Serialize + ?Sized)) -> String {
    serde_json::to_string(value).expect("every key is a string")
}

pub fn decode(json: &Json) -> Fallible<Value> {
    let (tag, inner) = match json {
        Json::Null => return Ok(Value::Unit),
        Json::Bool(value) => return Ok(Value::Bool(*value)),
        Json::String(text) => return Ok(Value::String(text.clone())),
        Json::Array(_) => return decode_all(json).map(Value::List),
        _ => json.tagged().ok_or_else(|| json.mismatch("a value"))?,
    };
    let boxed = || decode(inner).map(Box::new);
    Ok(match tag {
        "int" => Value::Int(number(inner)?),
        "float" => Value::Float(number(inner)?),
        "entity" => Value::Entity(decode_entity(inner)?),
        "component" => {
            let (entity, index) = pair(inner)?;
            Value::Component(Component::new(decode(entity)?.to()?, index.natural()? as u32))
        }
        "set" => Value::Set(decode_all(inner)?),
        "map" => Value::Map(inner.items()?.iter().map(decode_entry).collect::<Fallible<_>>()?),
        "none" => Value::Option(None),
        "some" => Value::Option(Some(boxed()?)),
        "ok" => Value::Result(Ok(boxed()?)),
        "err" => Value::Result(Err(boxed()?)),
        "data" => {
            let (variant, fields) = pair(inner)?;
            Value::Data(variant.natural()?, decode_all(fields)?)
        }
        _ => return Err(json.mismatch("a value")),
    })
}

pub fn decode_all(json: &Json) -> Fallible<Vec<Value>> {
    json.items()?.iter().map(decode).collect()
}

pub fn decode_entity(json: &Json) -> Fallible<Entity> {
    Ok(Entity::from_bits(json.natural()? as u64))
}

pub fn number<T: FromStr>(json: &Json) -> Fallible<T> {
    json.text()?.parse().map_err(|_| json.mismatch("a number's digits"))
}

fn decode_entry(json: &Json) -> Fallible<(Value, Value)> {
    let (key, value) = pair(json)?;
    Ok((decode(key)?, decode(value)?))
}

fn pair(json: &Json) -> Fallible<(&Json, &Json)> {
    match json.items()? {
        [first, second] => Ok((first, second)),
        _ => Err(json.mismatch("a pair")),
    }
}
