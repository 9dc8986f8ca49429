//! The runtime of Blueprint classes: the world that they live in, the standard nodes, and the bytecode VM.

#![forbid(unsafe_code)]

mod actor;
mod boundary;
mod context;
mod definition;
mod entity;
mod events;
mod fault;
#[cfg(feature = "headless")]
pub mod headless;
mod host;
pub mod json;
pub mod math;
pub mod nodes;
pub mod prelude;
pub mod text;
mod timers;
mod value;
pub mod vm;
mod world;

pub use actor::{Actor, Class, ClassInfo, Flow, HandlerInfo, Scope, Subscription, VariableInfo, VariableKind, Wait};
pub use boundary::Boundary;
pub use context::{Context, DEFAULT_BUDGET, MAX_DISPATCH_DEPTH};
pub use definition::Definition;
pub use entity::{Component, Entity};
pub use fault::{At, Fallible, Fault, guard};
pub use host::{Host, LogLevel, Phase, Pose, Request, TraceRecord};
pub use text::ToText;
pub use value::{Dynamic, Value, argument};
pub use world::World;
