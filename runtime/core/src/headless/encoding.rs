//! Values as the runner and `pulsar` exchange them. Numbers are tagged strings, so none loses a digit or its type.

use std::str::FromStr;

use crate::json::Json;
use crate::{Component, Entity, Fallible, Value};

pub fn encode(value: &Value) -> Json {
    let tagged = |tag, inner| Json::object([(tag, inner)]);
    match value {
        Value::Unit => Json::Null,
        Value::Bool(value) => Json::Bool(*value),
        Value::Int(value) => tagged("int", Json::String(value.to_string())),
        Value::Float(value) => tagged("float", Json::String(format!("{value:?}"))),
        Value::String(text) => Json::String(text.clone()),
        Value::Entity(entity) => tagged("entity", encode_entity(*entity)),
        Value::Component(Component { entity, index }) => {
            tagged("component", Json::Array(vec![encode(&Value::Entity(*entity)), Json::Int(i64::from(*index))]))
        }
        Value::List(items) => encode_all(items),
        Value::Set(items) => tagged("set", encode_all(items)),
        Value::Map(entries) => {
            let pairs = entries.iter().map(|(key, value)| Json::Array(vec![encode(key), encode(value)]));
            tagged("map", Json::Array(pairs.collect()))
        }
        Value::Option(None) => tagged("none", Json::Bool(true)),
        Value::Option(Some(inner)) => tagged("some", encode(inner)),
        Value::Result(Ok(inner)) => tagged("ok", encode(inner)),
        Value::Result(Err(error)) => tagged("err", encode(error)),
        Value::Data(variant, fields) => {
            tagged("data", Json::Array(vec![Json::Int(*variant as i64), encode_all(fields)]))
        }
    }
}

pub fn encode_all(values: &[Value]) -> Json {
    Json::Array(values.iter().map(encode).collect())
}

pub fn encode_entity(entity: Entity) -> Json {
    Json::Int(entity.to_bits() as i64)
}

pub fn decode(json: &Json) -> Fallible<Value> {
    let (tag, inner) = match json {
        Json::Null => return Ok(Value::Unit),
        Json::Bool(value) => return Ok(Value::Bool(*value)),
        Json::String(text) => return Ok(Value::String(text.clone())),
        Json::Array(_) => return decode_all(json).map(Value::List),
        Json::Object(members) if members.len() == 1 => &members[0],
        _ => return Err(json.mismatch("a value")),
    };
    let boxed = || decode(inner).map(Box::new);
    Ok(match tag.as_str() {
        "int" => Value::Int(number(inner)?),
        "float" => Value::Float(number(inner)?),
        "entity" => Value::Entity(decode_entity(inner)?),
        "component" => {
            let (entity, index) = pair(inner)?;
            Value::Component(Component::new(decode(entity)?.to()?, index.as_usize()? as u32))
        }
        "set" => Value::Set(decode_all(inner)?),
        "map" => Value::Map(inner.as_array()?.iter().map(decode_entry).collect::<Fallible<_>>()?),
        "none" => Value::Option(None),
        "some" => Value::Option(Some(boxed()?)),
        "ok" => Value::Result(Ok(boxed()?)),
        "err" => Value::Result(Err(boxed()?)),
        "data" => {
            let (variant, fields) = pair(inner)?;
            Value::Data(variant.as_usize()?, decode_all(fields)?)
        }
        _ => return Err(json.mismatch("a value")),
    })
}

pub fn decode_all(json: &Json) -> Fallible<Vec<Value>> {
    json.as_array()?.iter().map(decode).collect()
}

pub fn decode_entity(json: &Json) -> Fallible<Entity> {
    Ok(Entity::from_bits(json.as_i64()? as u64))
}

pub fn number<T: FromStr>(json: &Json) -> Fallible<T> {
    json.as_str()?.parse().map_err(|_| json.mismatch("a number's digits"))
}

fn decode_entry(json: &Json) -> Fallible<(Value, Value)> {
    let (key, value) = pair(json)?;
    Ok((decode(key)?, decode(value)?))
}

fn pair(json: &Json) -> Fallible<(&Json, &Json)> {
    match json.as_array()? {
        [first, second] => Ok((first, second)),
        _ => Err(json.mismatch("a pair")),
    }
}
