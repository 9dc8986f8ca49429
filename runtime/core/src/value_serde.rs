//! A `Value` in saves and in bytecode. It can be read without its type, from any format that describes itself.

use std::fmt;

use serde_core::de::{Deserialize, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_core::ser::{Serialize, SerializeMap, SerializeSeq, Serializer};

use crate::{Component, Entity, Value};

/// Writes `{ tag: inner }`.
pub(crate) fn tagged<S: Serializer>(out: S, tag: &str, inner: &(impl Serialize + ?Sized)) -> Result<S::Ok, S::Error> {
    let mut map = out.serialize_map(Some(1))?;
    map.serialize_entry(tag, inner)?;
    map.end()
}

impl Serialize for Entity {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_u64(self.to_bits())
    }
}

impl<'de> Deserialize<'de> for Entity {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        u64::deserialize(input).map(Entity::from_bits)
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self {
            Value::Unit => out.serialize_unit(),
            Value::Bool(value) => out.serialize_bool(*value),
            Value::Int(value) => out.serialize_i64(*value),
            Value::Float(value) if value.is_finite() => out.serialize_f64(*value),
            Value::Float(value) => tagged(out, "float", &value.to_string()),
            Value::String(text) => out.serialize_str(text),
            Value::Entity(entity) => tagged(out, "entity", entity),
            Value::Component(Component { entity, index }) => tagged(out, "component", &(entity, index)),
            Value::List(items) => items.serialize(out),
            Value::Set(items) => tagged(out, "set", items),
            Value::Map(entries) => tagged(out, "map", entries),
            Value::Option(None) => tagged(out, "none", &()),
            Value::Option(Some(inner)) => tagged(out, "some", inner),
            Value::Result(Ok(inner)) => tagged(out, "ok", inner),
            Value::Result(Err(error)) => tagged(out, "err", error),
            Value::Data(variant, fields) => tagged(out, "data", &Variant(*variant, fields)),
        }
    }
}

/// A variant's place, followed in the same list by its fields.
struct Variant<'a>(usize, &'a [Value]);

impl Serialize for Variant<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let mut list = out.serialize_seq(Some(self.1.len() + 1))?;
        list.serialize_element(&self.0)?;
        self.1.iter().try_for_each(|field| list.serialize_element(field))?;
        list.end()
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_any(ValueVisitor)
    }
}

struct ValueVisitor;

impl<'de> Visitor<'de> for ValueVisitor {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Unit)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Value, E> {
        Ok(Value::Bool(value))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Value, E> {
        Ok(Value::Int(value))
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<Value, E> {
        value.try_into().map(Value::Int).map_err(|_| E::custom(format!("{value} is too large for an int")))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Value, E> {
        Ok(Value::Float(value))
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(text.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Value, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = list.next_element()? {
            items.push(item);
        }
        Ok(Value::List(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Value, A::Error> {
        const TAGS: &[&str] = &["float", "entity", "component", "set", "map", "none", "some", "ok", "err", "data"];
        let value = match map.next_key_seed(Key(TAGS))?.flatten() {
            Some("float") => Value::Float(map.next_value::<String>()?.parse().map_err(Error::custom)?),
            Some("entity") => Value::Entity(map.next_value::<Option<_>>()?.unwrap_or_default()),
            Some("component") => {
                let (entity, index) = map.next_value::<Option<_>>()?.unwrap_or_default();
                Value::Component(Component::new(entity, index))
            }
            Some("set") => Value::Set(map.next_value()?),
            Some("map") => Value::Map(map.next_value()?),
            Some("none") => map.next_value().map(|()| Value::Option(None))?,
            Some("some") => Value::Option(Some(map.next_value()?)),
            Some("ok") => Value::Result(Ok(map.next_value()?)),
            Some("err") => Value::Result(Err(map.next_value()?)),
            Some("data") => {
                let mut items = map.next_value::<Vec<Value>>()?.into_iter();
                match items.next() {
                    Some(Value::Int(variant @ 0..)) => Value::Data(variant as usize, items.collect()),
                    _ => return Err(Error::custom("`data` does not start with a variant")),
                }
            }
            _ => return Err(Error::custom(format!("an object's key is not one of {}", TAGS.join(", ")))),
        };
        match map.next_key::<IgnoredAny>()? {
            None => Ok(value),
            Some(_) => Err(Error::custom("a value has more than one key")),
        }
    }
}

/// Reads a key without allocating: gives the one of these names that it equals, if any.
pub(crate) struct Key(pub &'static [&'static str]);

impl<'de> serde_core::de::DeserializeSeed<'de> for Key {
    type Value = Option<&'static str>;

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<Self::Value, D::Error> {
        input.deserialize_identifier(self)
    }
}

impl Visitor<'_> for Key {
    type Value = Option<&'static str>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a key")
    }

    fn visit_str<E>(self, key: &str) -> Result<Self::Value, E> {
        Ok(self.0.iter().copied().find(|name| *name == key))
    }
}
