//! A save through serde, and as JSON.

use std::fmt;

use serde_core::de::{Deserialize, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_core::ser::{Serialize, SerializeStruct, Serializer};

use super::records::*;
use crate::layout::{DataType, Variant};
use crate::value_serde::Key;
use crate::{Fallible, Fault, Value};

const FORMAT: u64 = 1;

impl Save {
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("every key is a string")
    }

    /// Fails for a file that is damaged, or that a newer release wrote.
    pub fn from_json(text: impl AsRef<[u8]>) -> Fallible<Self> {
        let bytes = text.as_ref();
        let unmarked = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        serde_json::from_slice(unmarked).map_err(|error| Fault::new(format!("cannot read the save: {error}")))
    }
}

impl Serialize for Format {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_u64(FORMAT)
    }
}

impl<'de> Deserialize<'de> for Format {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        match u64::deserialize(input)? {
            FORMAT => Ok(Format),
            other => Err(Error::custom(format!("it is in format {other}, and this game reads format {FORMAT}"))),
        }
    }
}

impl Serialize for Seconds {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        Value::Float(self.0).serialize(out)
    }
}

impl<'de> Deserialize<'de> for Seconds {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Seconds::of(&Value::deserialize(input)?).ok_or_else(|| Error::custom("expected a time"))
    }
}

/// Implements both traits for a struct, as serde's derive macros would with `deny_unknown_fields`.
macro_rules! records {
    ($($record:ident { $($field:ident),* })*) => {$(
        impl Serialize for $record {
            fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                let mut record = out.serialize_struct(stringify!($record), [$(stringify!($field)),*].len())?;
                $(record.serialize_field(stringify!($field), &self.$field)?;)*
                record.end()
            }
        }

        impl<'de> Deserialize<'de> for $record {
            fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                const FIELDS: &[&str] = &[$(stringify!($field)),*];
                struct Fields;

                impl<'de> Visitor<'de> for Fields {
                    type Value = $record;

                    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                        write!(f, "an object with the keys {}", FIELDS.join(", "))
                    }

                    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<$record, A::Error> {
                        Ok($record { $($field: required(list.next_element()?, stringify!($field))?),* })
                    }

                    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<$record, A::Error> {
                        $(let mut $field = None;)*
                        while let Some(key) = map.next_key_seed(Key(FIELDS))? {
                            match key {
                                $(Some(stringify!($field)) => $field = Some(map.next_value()?),)*
                                _ => return Err(Error::custom(format!("a key is not one of {}", FIELDS.join(", ")))),
                            }
                        }
                        Ok($record { $($field: required($field, stringify!($field))?),* })
                    }
                }

                input.deserialize_struct(stringify!($record), FIELDS, Fields)
            }
        }
    )*};
}

fn required<T, E: Error>(value: Option<T>, field: &'static str) -> Result<T, E> {
    value.ok_or_else(|| E::missing_field(field))
}

// `format` comes first, so that a newer file is refused for that reason and not for a key that it has added.
records! {
    Save {
        format, time, frame, random, spawned, started, waits_begun, classes, ending, spawns, destroys, presets,
        events, last_timer, timers, last_scheduled, scheduled, level, systems, attachments
    }
    SavedClass { name, aliases, types, unused, entities, order, variables, waits }
    DataType { name, default_variant, variants }
    Variant { name, fields }
    SavedVariable { id, name, type_name, values }
    SavedWaits { calls, kind, waiting }
    SavedCall { handler, through, node, values }
    Waiting { entity, until, order, then_main, values }
    SavedEvent { name, to, fields }
    SavedTimer { id, owner, deadline, interval }
    SavedSchedule { handle, owner, function, key, deadline, interval }
}
