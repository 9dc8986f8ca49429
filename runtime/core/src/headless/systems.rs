//! The runner's commands for input, physics and audio.

use serde_json::Value as Json;

use super::HeadlessHost;
use super::encoding::{decode, decode_entity};
use crate::json::Expect;
use crate::{Component, Fallible, Fault, Value, World};

pub fn obey(world: &mut World<HeadlessHost>, verb: &str, command: &Json) -> Fallible<Value> {
    let text = |key| command.field(key)?.text();
    match verb {
        "assets" => {
            #[cfg(feature = "audio")]
            world.audio().set_folder(text("root")?);
            world.load_assets(text("text")?)?;
        }
        "get_property" => return Ok(to_value(property_of(&mut component(world, command)?.1, command)?)),
        "set_property" => {
            let (at, mut data) = component(world, command)?;
            *property_of(&mut data, command)? = to_json(&decode(command.field("value")?)?);
            world.set_component(at, serde_json::from_value(data).map_err(refusal)?)?;
        }
        #[cfg(feature = "input")]
        "input" => {
            world.input().set_axes(text("key")?, command.field("x")?.number()?, command.field("y")?.number()?)?
        }
        #[cfg(feature = "audio")]
        "playing" => return Ok(Value::List(world.sounds().map(|(path, _)| path.into()).collect())),
        #[cfg(feature = "audio")]
        "gains" => {
            let mut gains = std::collections::BTreeMap::<String, f64>::new();
            world.sounds().for_each(|(path, gain)| *gains.entry(path.to_owned()).or_default() += gain);
            return Ok(crate::Dynamic::to_value(&gains));
        }
        #[cfg(feature = "audio")]
        "loudness" => {
            let samples = world.audio().samples();
            let peak = |channel| samples.iter().skip(channel).step_by(2).fold(0.0, |peak, it| it.abs().max(peak));
            return Ok(Value::List([0, 1].map(|channel| Value::Float(peak(channel).into())).into()));
        }
        other => return Err(Fault::new(format!("there is no command `{other}`"))),
    }
    Ok(Value::Unit)
}

/// Through text, so that a 32-bit 0.35 reads as 0.35.
fn component(world: &World<HeadlessHost>, command: &Json) -> Fallible<(Component, Json)> {
    let at = Component::first(decode_entity(command.field("entity")?)?);
    let data = world.component(command.field("component")?.text()?, at)?;
    Ok((at, serde_json::to_string(&data).and_then(|text| serde_json::from_str(&text)).map_err(refusal)?))
}

fn property_of<'a>(data: &'a mut Json, command: &Json) -> Fallible<&'a mut Json> {
    let (component, name) = (command.field("component")?.text()?, command.field("name")?.text()?);
    data[component].get_mut(name).ok_or_else(|| Fault::new(format!("a {component} has no `{name}`")))
}

fn to_value(json: &Json) -> Value {
    match json {
        Json::Bool(value) => Value::Bool(*value),
        Json::Number(number) => number.as_i64().map_or(Value::Float(number.as_f64().unwrap_or(f64::NAN)), Value::Int),
        Json::String(text) => text.as_str().into(),
        Json::Array(items) => Value::List(items.iter().map(to_value).collect()),
        Json::Null | Json::Object(_) => Value::Unit,
    }
}

fn to_json(value: &Value) -> Json {
    match value {
        Value::Bool(value) => (*value).into(),
        Value::Int(value) => (*value).into(),
        Value::Float(value) => (*value).into(),
        Value::String(text) => text.as_str().into(),
        Value::List(items) => items.iter().map(to_json).collect(),
        _ => Json::Null,
    }
}

fn refusal(error: serde_json::Error) -> Fault {
    Fault::new(error.to_string())
}
