//! A mapping in use, on an object or for the whole game.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::action::{Frame, Phase, Progress};
use super::trigger::State;
use super::{Mapping, length};
use crate::events::Channel;
use crate::systems::{Properties, Stage, Systems};
use crate::{Component, Entity, Value};

/// The data of a `PlayerInputComponent`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PlayerInput {
    pub enabled: bool,
    /// Added to the mapping's own.
    pub priority: i64,
    /// The path or the id of an input map.
    pub mapping: String,
}

impl Default for PlayerInput {
    fn default() -> Self {
        Self { enabled: true, priority: 0, mapping: String::new() }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Layer {
    /// The none entity for a global mapping.
    pub entity: Entity,
    /// Its index as a component. A mapping that was added while the game ran has none.
    pub index: Option<u32>,
    pub data: PlayerInput,
    /// The path of the mapping that `actions` belong to.
    running: String,
    /// By id.
    pub actions: BTreeMap<String, Progress>,
}

impl Layer {
    pub fn new(entity: Entity, index: Option<u32>, data: PlayerInput) -> Self {
        Self { entity, index, data, running: String::new(), actions: BTreeMap::new() }
    }

    /// Without a mapping, or with another than before, the actions that were under way end.
    pub fn advance<'a>(&mut self, mapping: Option<&'a Mapping>, frame: &mut Frame<'a>, stage: &mut Stage<'_>) {
        let path = mapping.map_or("", |mapping| &mapping.path);
        if self.running != path {
            for (id, mut progress) in std::mem::take(&mut self.actions) {
                let phases = progress.interrupt();
                self.publish(&id, &progress, phases, stage);
            }
            path.clone_into(&mut self.running);
        }
        for action in mapping.iter().flat_map(|mapping| &mapping.actions) {
            let (id, mut progress) =
                self.actions.remove_entry(&action.id).unwrap_or_else(|| (action.id.clone(), Progress::default()));
            let is_triggered = |id: &str| self.actions.get(id).is_some_and(|other| other.state == State::Triggered);
            let phases = action.advance(&mut progress, frame, is_triggered);
            self.publish(&id, &progress, phases, stage);
            self.actions.insert(id, progress);
        }
    }

    fn publish(&self, id: &str, progress: &Progress, phases: &[Phase], stage: &mut Stage<'_>) {
        let Progress { ref name, value: [x, y, z], elapsed, triggered_for, .. } = *progress;
        let numbers = [length(progress.value), x, y, z, elapsed, triggered_for].map(Value::Float);
        let fields = || [Value::Entity(self.entity)].into_iter().chain(numbers.clone()).collect::<Vec<_>>();
        for phase in phases {
            let (suffix, summary) = match phase {
                Phase::Started => ("started", "input::ActionStarted"),
                Phase::Ongoing => ("ongoing", "input::ActionOngoing"),
                Phase::Triggered => ("triggered", "input::ActionTriggered"),
                Phase::Completed => ("completed", "input::ActionCompleted"),
                Phase::Canceled => ("canceled", "input::ActionCanceled"),
            };
            let event = format!("input::{name}.{suffix}");
            if self.entity.is_none() {
                stage.publish(&event, Channel::Global, fields);
            } else {
                stage.publish_from(&event, Component::new(self.entity, self.index.unwrap_or(0)), fields);
            }
            let names = [name, id, &self.running];
            stage.publish(summary, Channel::Global, || names.into_iter().map(Value::from).chain(fields()).collect());
        }
    }

    fn is(&self, at: Component) -> bool {
        self.entity == at.entity && self.index == Some(at.index)
    }
}

impl Properties for PlayerInput {
    const NAME: &str = "PlayerInputComponent";

    fn attach(self, systems: &mut Systems, entity: Entity) {
        let layers = &mut systems.input.state.layers;
        let index = layers.iter().filter(|layer| layer.entity == entity && layer.index.is_some()).count();
        layers.push(Layer::new(entity, Some(index as u32), self));
    }

    fn find(systems: &Systems, at: Component) -> Option<Self> {
        systems.input.state.layers.iter().find(|layer| layer.is(at)).map(|layer| layer.data.clone())
    }

    fn store(self, systems: &mut Systems, at: Component) {
        if let Some(layer) = systems.input.state.layers.iter_mut().find(|layer| layer.is(at)) {
            layer.data = self;
        }
    }
}
