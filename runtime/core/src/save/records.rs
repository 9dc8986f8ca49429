//! The parts of a save. Their fields are the keys of the format, so a change here needs a new `FORMAT`.

#[cfg(feature = "save")]
use std::collections::BTreeMap;

use crate::layout::DataType;
use crate::{Entity, Value};

/// All that decides what a world does next. It holds no code, and none of the game's scene.
///
/// It implements serde's traits, for any format that describes itself.
#[cfg(feature = "save")]
#[derive(Clone, Debug, PartialEq)]
pub struct Save {
    pub(crate) format: Format,
    pub(crate) time: f64,
    pub(crate) frame: u64,
    pub(crate) random: u64,
    /// How many instances have been spawned, and how many of those have had their turn to start.
    pub(crate) spawned: u64,
    pub(crate) started: u64,
    pub(crate) waits_begun: u64,
    pub(crate) classes: Vec<SavedClass>,
    /// The despawned instances that still await `end_play`.
    pub(crate) ending: Vec<Entity>,
    /// What graphs have asked to spawn, by class, and to destroy at the end of the next frame.
    pub(crate) spawns: Vec<(Entity, String)>,
    pub(crate) destroys: Vec<Entity>,
    /// The variables that those spawns set, by name.
    pub(crate) presets: Vec<(Entity, String, Value)>,
    pub(crate) events: Vec<SavedEvent>,
    pub(crate) last_timer: i64,
    pub(crate) timers: Vec<SavedTimer>,
    pub(crate) last_scheduled: i64,
    pub(crate) scheduled: Vec<SavedSchedule>,
    /// The running level and its roles, or null.
    pub(crate) level: serde_json::Value,
    /// The state of input, physics and audio, or null in a game without them.
    pub(crate) systems: serde_json::Value,
    pub(crate) attachments: BTreeMap<String, Value>,
}

#[cfg(feature = "save")]
impl Save {
    /// Adds state that is not the world's, such as the game's scene, so that one file holds it all.
    pub fn attach(&mut self, name: &str, value: Value) {
        self.attachments.insert(name.to_owned(), value);
    }

    pub fn attachment(&self, name: &str) -> Option<&Value> {
        self.attachments.get(name)
    }

    /// The entity of each instance, with its class's name.
    pub fn instances(&self) -> impl Iterator<Item = (Entity, &str)> {
        self.classes.iter().flat_map(|class| class.entities.iter().map(|&entity| (entity, class.name.as_str())))
    }
}

/// The version of the format. Reading any other is an error.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Format;

/// A float that may be infinite, which JSON's numbers cannot be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Seconds(pub f64);

impl Seconds {
    /// Tools that rewrite JSON may turn `2.0` into `2`.
    pub fn of(value: &Value) -> Option<Self> {
        match *value {
            Value::Float(seconds) if !seconds.is_nan() => Some(Self(seconds)),
            Value::Int(seconds) => Some(Self(seconds as f64)),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SavedClass {
    pub name: String,
    pub aliases: Vec<String>,
    pub types: Vec<DataType>,
    /// The ids of values that no wait of this save holds, because nothing would have read them.
    pub unused: Vec<String>,
    pub entities: Vec<Entity>,
    /// For each entity, how many instances were spawned before it.
    pub order: Vec<u64>,
    pub variables: Vec<SavedVariable>,
    pub waits: Vec<SavedWaits>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SavedVariable {
    pub id: String,
    pub name: String,
    pub type_name: String,
    /// One for each of the class's entities.
    pub values: Vec<Value>,
}

/// The invocations that are suspended at the same place in the graph.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SavedWaits {
    /// The outermost comes first.
    pub calls: Vec<SavedCall>,
    /// `time`, `frame`, `event` or `task`.
    pub kind: String,
    pub waiting: Vec<Waiting>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SavedCall {
    pub handler: String,
    /// The merges that lead to `node`. They tell apart several ways to one node.
    pub through: Vec<String>,
    /// The node that waits, or that dispatched the next call.
    pub node: String,
    /// The id and the type of each value that the call holds.
    pub values: Vec<(String, String)>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Waiting {
    pub entity: Entity,
    /// The game time, the frame or the event's name. For an async node: its `Result`, or nothing if it is in flight.
    pub until: Value,
    pub order: u64,
    /// It is `begin_play`, so `main` follows it.
    pub then_main: bool,
    /// Those of all the calls, in order.
    pub values: Vec<Value>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SavedEvent {
    pub name: String,
    /// An entity, a component, a class's name, or nothing for a broadcast.
    pub to: Value,
    pub fields: Vec<Value>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SavedTimer {
    pub id: i64,
    pub owner: Entity,
    pub deadline: Seconds,
    pub interval: Option<f64>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SavedSchedule {
    pub handle: i64,
    pub owner: Entity,
    pub function: String,
    pub key: Option<String>,
    pub deadline: Seconds,
    pub interval: Option<f64>,
}
