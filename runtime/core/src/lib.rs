//! The runtime of Blueprint classes: the world that they live in, the standard nodes, and the bytecode VM.

#![forbid(unsafe_code)]

mod actor;
mod boundary;
mod context;
mod definition;
mod entity;
mod events;
mod fault;
mod frames;
mod hashing;
#[cfg(feature = "headless")]
pub mod headless;
mod host;
pub mod instances;
#[cfg(feature = "save")]
pub mod json;
mod layout;
#[cfg(feature = "levels")]
mod levels;
mod limits;
pub mod math;
pub mod nodes;
pub mod prelude;
mod profiler;
mod save;
#[cfg(feature = "systems")]
pub mod systems;
mod task;
pub mod text;
mod timers;
mod types;
mod value;
#[cfg(feature = "save")]
mod value_serde;
pub mod vm;
mod world;

pub use actor::{Actor, Class, ClassInfo, Flow, HandlerInfo, Scope, Subscription, VariableInfo, VariableKind, Wait};
pub use boundary::Boundary;
pub use context::Context;
pub use definition::Definition;
pub use entity::{Component, Entity};
pub use fault::{At, Fallible, Fault, guard};
pub use frames::Frames;
pub use host::{Host, LogLevel, Phase, Pose, Request, TraceRecord};
pub use layout::{CallState, Layout};
pub use limits::{DEFAULT_BUDGET, Limits, MAX_DISPATCH_DEPTH, MAX_ITEMS, MAX_TEXT_BYTES};
#[cfg(feature = "save")]
pub use save::{Loss, Lost, Save};
pub use task::{Pending, start_task, task_result, wire_value};
pub use text::ToText;
pub use value::{Dynamic, Value, argument};
pub use world::World;
