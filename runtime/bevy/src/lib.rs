//! Runs Blueprint classes on the entities of a Bevy app.
//!
//! A game declares its host with `host!`, adds `BlueprintPlugin`, and puts a `Blueprint` on each entity that has a class.

#![forbid(unsafe_code)]

mod components;
mod plugin;
#[doc(hidden)]
pub mod scene;

pub use components::{Blueprint, BlueprintError, FromBlueprint, ToBlueprint, from_bevy, to_bevy};
pub use plugin::{BlueprintPlugin, BlueprintSystems, Graphs};
pub use scene::BevyHost;
