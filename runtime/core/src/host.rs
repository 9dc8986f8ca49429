//! What the game gives the world.

use std::path::Path;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use crate::{ClassInfo, Entity, Fallible, Fault, Value};

/// The game's side of a world: its scene, its output and its errors. Only the entities are required.
pub trait Host: 'static {
    /// Makes an entity with nothing on it.
    fn spawn_entity(&mut self) -> Entity;

    /// Makes the entity for an instance that a graph spawns, so that the game can give it the class's components.
    fn spawn_class(&mut self, _class: &ClassInfo) -> Entity {
        self.spawn_entity()
    }

    fn despawn_entity(&mut self, entity: Entity);

    fn is_alive(&self, entity: Entity) -> bool;

    /// The entity's Transform, if it has one.
    fn pose(&self, entity: Entity) -> Option<Pose>;

    /// Fails for an entity that may not move. A newly spawned class's entity gets its Transform this way.
    fn set_pose(&mut self, entity: Entity, pose: Pose) -> Fallible<()>;

    fn set_parent(&mut self, _child: Entity, _parent: Entity) {}

    /// They are despawned with their parent.
    fn children(&self, _parent: Entity) -> Vec<Entity> {
        Vec::new()
    }

    /// A level names each of its objects and roles. The id is unique in the level, and the name need not be.
    fn set_name(&mut self, _entity: Entity, _name: &str, _stable_id: &str) {}

    /// A level's object has a component that no system implements, such as a mesh. Its data is JSON.
    fn add_component(&mut self, _entity: Entity, _component: &str, _data: &str) {}

    fn find_by_name(&self, _name: &str) -> Entity {
        Entity::NONE
    }

    fn find_by_stable_id(&self, _stable_id: &str) -> Entity {
        Entity::NONE
    }

    /// The object that stands for the whole game.
    fn game_instance(&self) -> Entity {
        Entity::NONE
    }

    /// A graph asks the game to do something that only the game can.
    fn request(&mut self, _request: Request<'_>) {}

    /// A graph has published an event, whether or not any class listens. `target` is none unless it was sent to one entity.
    fn published(&mut self, _event: &str, _sender: Entity, _target: Entity, _fields: &[Value]) {}

    /// One line from a print node, without its line end.
    fn print(&mut self, line: &str) {
        println!("{line}");
    }

    fn log(&mut self, level: LogLevel, message: &str) {
        eprintln!("[{}] {message}", level.name());
    }

    /// An invocation of the instance on `entity` has ended with an error. The game goes on.
    fn report(&mut self, _entity: Entity, fault: Fault) {
        self.log(LogLevel::Error, &fault.to_string());
    }

    /// After 100 errors in one frame, the rest are counted. This stands for `count` errors of one node.
    fn report_repeats(&mut self, entity: Entity, fault: Fault, count: u64) {
        self.report(entity, fault.repeated(count));
    }

    /// The time since 1970, for date nodes. `game_time` is there for a host that wants to be deterministic.
    /// A web page has no clock that Rust can read by itself, so there the default counts game time from 1970.
    fn wall_clock(&self, game_time: f64) -> Duration {
        if cfg!(all(target_family = "wasm", target_os = "unknown")) {
            return Duration::try_from_secs_f64(game_time).unwrap_or(Duration::MAX);
        }
        SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default()
    }

    /// The folder that file nodes stay inside. Without one they fail.
    fn file_root(&self) -> Option<&Path> {
        None
    }

    /// A folder that takes all that file nodes write, move or delete, so that the root is only read.
    fn file_scratch(&self) -> Option<&Path> {
        None
    }

    /// Calls a host function by its node type, for a host that does not implement them as typed methods.
    fn call_function(&mut self, name: &str, _args: &[Value]) -> Fallible<Value> {
        Err(Fault::new(format!("the host has no function `{name}`")))
    }

    /// Gives the result of an async node in place of running it, as a test may want to.
    fn stub_task(&mut self, _node: &str, _args: &[Value]) -> Option<Fallible<Value>> {
        None
    }

    /// Only classes compiled for tracing call it.
    fn trace(&mut self, _record: &TraceRecord<'_>) {}

    /// An instance's declared variables, by name. See `World::trace_variables`.
    fn trace_variables(&mut self, _entity: Entity, _class: &ClassInfo, _values: Vec<(String, Value)>) {}

    /// The running invocation enters a wait, or one is about to run on because it has left it. Each wait has its own
    /// number. It is called only after `World::trace_variables`.
    fn trace_wait(&mut self, _wait: u64, _phase: Phase) {}
}

/// The values of a Transform.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub position: [f32; 3],
    pub rotation_degrees: [f32; 3],
    pub scale: [f32; 3],
}

impl Default for Pose {
    fn default() -> Self {
        Self { position: [0.0; 3], rotation_degrees: [0.0; 3], scale: [1.0; 3] }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request<'a> {
    LoadLevel(&'a str),
    /// `Game` or `UI`.
    SetInputMode(&'a str),
    SetViewTarget(Entity),
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LogLevel {
    Info,
    Warn,
    Error,
}

impl LogLevel {
    pub fn name(self) -> &'static str {
        match self {
            Self::Info => "INFO",
            Self::Warn => "WARN",
            Self::Error => "ERROR",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Enter,
    Exit,
}

/// A node's inputs as it is entered, or its outputs as it is left.
#[derive(Debug)]
pub struct TraceRecord<'a> {
    pub entity: Entity,
    pub class: &'a ClassInfo,
    pub node: &'a str,
    pub phase: Phase,
    pub pins: &'a [(&'a str, Value)],
    /// How many dispatches are nested around the node.
    pub depth: u32,
}
