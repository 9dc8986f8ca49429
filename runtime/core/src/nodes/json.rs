//! JSON, held in strings.

use std::collections::BTreeMap;

use pulsar_macros::blueprint;
use serde_json::Value;

use crate::{Fallible, Fault};

fn read(json: &str) -> Fallible<Value> {
    serde_json::from_str(json).map_err(|error| Fault::new(format!("not valid JSON: {error}")))
}

fn into_text(mut value: Value) -> String {
    // A game that turns on serde_json's `preserve_order` must get the same text as one that does not.
    value.sort_all_objects();
    match value {
        Value::String(text) => text,
        other => other.to_string(),
    }
}

/// Reads JSON. A JSON string gives its text; any other value gives its JSON, without spaces and with keys sorted.
/// Fails if the input is not JSON.
#[blueprint(type: NodeTypes::pure, category: "JSON", differs_in_engine: true)]
pub fn json_parse(json_str: &str) -> Fallible<String> {
    read(json_str).map(into_text)
}

/// The text as a JSON string, quoted and escaped. `json_parse` undoes it.
#[blueprint(type: NodeTypes::pure, category: "JSON", differs_in_engine: true)]
pub fn json_stringify(value: &str) -> String {
    Value::from(value).to_string()
}

/// An object's member, or an array's element if the key is an index, in the form that `json_parse` gives. Gives an
/// empty string if there is none. Fails if the input is not JSON.
#[blueprint(type: NodeTypes::pure, category: "JSON", differs_in_engine: true)]
pub fn json_get(json_obj: &str, key: &str) -> Fallible<String> {
    let member = match read(json_obj)? {
        Value::Object(mut members) => members.remove(key),
        Value::Array(elements) => key.parse().ok().and_then(|index| elements.into_iter().nth(index)),
        _ => None,
    };
    Ok(member.map(into_text).unwrap_or_default())
}

/// The map as a valid JSON object, without spaces and with keys sorted.
#[blueprint(type: NodeTypes::pure, category: "Collections", differs_in_engine: true)]
pub fn hashmap_to_json(map: BTreeMap<String, String>) -> String {
    Value::from_iter(map).to_string()
}
