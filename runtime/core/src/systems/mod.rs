//! Input, physics and audio, each behind its cargo feature.
//!
//! A system holds its own components, by entity. It sees the rest of the world only through a `Stage`, once a frame,
//! before any script runs.

#[cfg(feature = "audio")]
pub mod audio;
mod components;
#[cfg(feature = "input")]
pub mod input;
pub(crate) mod node;
#[cfg(feature = "physics")]
pub mod physics;
mod saved;
#[cfg(test)]
mod test_stage;

use std::collections::HashMap;

use serde::Deserialize;

use crate::events::{Channel, Events};
use crate::{Entity, Fallible, Fault, Host, Value};
pub use components::ComponentData;
pub(crate) use components::Properties;

/// What `pulsar` has resolved from the project's prefabs and input maps.
#[derive(Deserialize)]
struct Assets {
    /// By class.
    prefabs: HashMap<String, Vec<ComponentData>>,
    #[cfg(feature = "input")]
    mappings: Vec<input::Mapping>,
}

#[derive(Default)]
pub(crate) struct Systems {
    prefabs: HashMap<String, Vec<ComponentData>>,
    /// The nodes that a scenario answers itself.
    #[cfg(feature = "headless")]
    pub stubbed: std::collections::HashSet<String>,
    #[cfg(feature = "input")]
    pub input: input::Input,
    #[cfg(feature = "physics")]
    pub physics: physics::Physics,
    #[cfg(feature = "audio")]
    pub audio: audio::Audio,
}

impl Systems {
    pub fn load_assets(&mut self, text: &str) -> Fallible<()> {
        let unreadable = |error| Fault::new(format!("cannot read the project's assets: {error}"));
        let assets: Assets = serde_json::from_str(text).map_err(unreadable)?;
        self.prefabs = assets.prefabs;
        #[cfg(feature = "input")]
        self.input.load_mappings(assets.mappings);
        Ok(())
    }

    pub fn attach_prefab(&mut self, entity: Entity, class: &str) {
        for component in self.prefabs.get(class).cloned().unwrap_or_default() {
            component.attach(self, entity);
        }
    }

    pub fn detach(&mut self, entity: Entity) {
        #[cfg(feature = "input")]
        self.input.detach(entity);
        #[cfg(feature = "physics")]
        self.physics.detach(entity);
        #[cfg(feature = "audio")]
        self.audio.detach(entity);
    }

    pub fn frame(&mut self, stage: &mut Stage<'_>, delta_time: f64) {
        #[cfg(feature = "input")]
        self.input.frame(stage, delta_time);
        #[cfg(feature = "physics")]
        self.physics.frame(stage, delta_time);
        #[cfg(feature = "audio")]
        self.audio.frame(stage, delta_time);
    }
}

/// All that a system may touch of the world.
pub(crate) struct Stage<'a> {
    pub host: &'a mut dyn Host,
    pub events: &'a mut Events,
}

impl Stage<'_> {
    /// The fields are made only for an event that some class handles.
    #[cfg(any(feature = "input", feature = "audio"))]
    fn publish(&mut self, event: &str, channel: Channel, fields: impl FnOnce() -> Vec<Value>) {
        if self.events.kind_named(event).is_some() {
            self.events.push(event, channel, fields());
        }
    }

    /// A component's event reaches its own object, and those that listen to the component.
    #[cfg(any(feature = "input", feature = "physics"))]
    fn publish_from(&mut self, event: &str, source: crate::Component, fields: impl Fn() -> Vec<Value>) {
        let Some(kind) = self.events.kind_named(event) else { return };
        for (scope, channel) in
            [(crate::Scope::Own, Channel::Entity(source.entity)), (crate::Scope::Component, Channel::Component(source))]
        {
            if self.events.has_listener(kind, scope) {
                self.events.push(event, channel, fields());
            }
        }
    }
}
