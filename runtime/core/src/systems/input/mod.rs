//! Keys, and the mappings that turn them into actions.

mod action;
#[cfg(feature = "gamepad")]
mod gamepads;
mod keys;
mod layer;
mod modifier;
#[cfg(test)]
mod tests;
mod trigger;

use std::cmp::Reverse;
use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::Stage;
use crate::{Entity, Fallible, Fault, Value};
use action::{Action, Frame};
#[cfg(feature = "gamepad")]
pub use gamepads::Gamepads;
use keys::Keys;
use layer::Layer;
pub use layer::PlayerInput;
use trigger::State;

/// Right and up are positive.
type Axes = [f64; 3];

fn length([x, y, z]: Axes) -> f64 {
    (x * x + y * y + z * z).sqrt()
}

#[derive(Deserialize)]
pub(super) struct Mapping {
    id: String,
    path: String,
    priority: i64,
    /// In the order in which they run.
    actions: Vec<Action>,
}

#[derive(Default)]
struct Mappings {
    all: Vec<Mapping>,
    /// By path, and by id.
    places: HashMap<String, usize>,
}

impl Mappings {
    fn get(&self, name: &str) -> Option<&Mapping> {
        let place = self.places.get(name).or_else(|| self.places.get(&name.replace('\\', "/")))?;
        self.all.get(*place)
    }
}

/// All that a save holds of input.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct InputState {
    pub keys: Keys,
    /// In the order added.
    layers: Vec<Layer>,
}

impl InputState {
    pub fn map_entities(&mut self, map: &mut dyn FnMut(Entity) -> Entity) {
        self.layers.retain_mut(|layer| {
            let was_global = layer.entity.is_none();
            layer.entity = map(layer.entity);
            was_global || !layer.entity.is_none()
        });
    }
}

/// What the game feeds from its window. Scripts see it in the next frame.
#[derive(Default)]
pub struct Input {
    mappings: Mappings,
    pub(crate) state: InputState,
}

impl Input {
    /// Presses or releases a button, such as `Keyboard.KeyW` or `Mouse.Left`. Fails for a name that no key has.
    pub fn set_button(&mut self, key: &str, is_down: bool) -> Fallible<()> {
        self.set_axes(key, f64::from(is_down), 0.0)
    }

    /// Gives a key a value, which it keeps. Only a key with two axes takes `y`.
    pub fn set_axes(&mut self, key: &str, x: f64, y: f64) -> Fallible<()> {
        self.state.keys.set(key, [x, y])
    }

    /// Adds to the next frame's mouse motion, in pixels to the right and up.
    pub fn move_mouse(&mut self, right: f64, up: f64) {
        self.state.keys.add_motion("Mouse.X", right);
        self.state.keys.add_motion("Mouse.Y", up);
    }

    /// Adds to the next frame's turn of the wheel, in notches to the right and up.
    pub fn scroll(&mut self, right: f64, up: f64) {
        self.state.keys.add_motion("Mouse.WheelX", right);
        self.state.keys.add_motion("Mouse.Wheel", up);
    }

    /// Says where the pointer is in the window.
    pub fn set_cursor(&mut self, x: f32, y: f32) {
        if x.is_finite() && y.is_finite() {
            self.state.keys.cursor = [x, y];
        }
    }

    /// For when the window loses the focus, and so will not hear of releases.
    pub fn release_all(&mut self) {
        self.state.keys.release_all();
    }

    /// Puts an input map, by path or id, on an entity, or on the whole game with the none entity. One that is there
    /// already takes the new priority.
    pub fn add_mapping(&mut self, mapping: &str, priority: i64, entity: Entity) -> Fallible<()> {
        let data = PlayerInput { enabled: true, priority, mapping: mapping.to_owned() };
        match self.layers_of(mapping, entity)?.pop() {
            Some(layer) => layer.data = data,
            None => self.state.layers.push(Layer::new(entity, None, data)),
        }
        Ok(())
    }

    pub fn remove_mapping(&mut self, mapping: &str, entity: Entity) -> Fallible<()> {
        self.layers_of(mapping, entity)?.into_iter().for_each(|layer| layer.data.mapping.clear());
        Ok(())
    }

    pub fn set_mapping_enabled(&mut self, mapping: &str, entity: Entity, enabled: bool) -> Fallible<()> {
        self.layers_of(mapping, entity)?.into_iter().for_each(|layer| layer.data.enabled = enabled);
        Ok(())
    }

    /// Fails for a name that is neither the path nor the id of an input map.
    pub(crate) fn check_mapping(&self, name: &str) -> Fallible<&str> {
        let unknown = || Fault::new(format!("there is no input map `{name}`"));
        self.mappings.get(name).map(|mapping| mapping.path.as_str()).ok_or_else(unknown)
    }

    fn layers_of(&mut self, mapping: &str, entity: Entity) -> Fallible<Vec<&mut Layer>> {
        let path = self.check_mapping(mapping)?.to_owned();
        let runs_it = |layer: &Layer| self.mappings.get(&layer.data.mapping).is_some_and(|it| it.path == path);
        Ok(self.state.layers.iter_mut().filter(|layer| layer.entity == entity && runs_it(layer)).collect())
    }

    /// The engine changes mappings through three broadcast events.
    pub(crate) fn hear(&mut self, event: &str, fields: &[Value]) -> Fallible<()> {
        use Value::{Bool, Entity, Int, String};
        match (event, fields) {
            ("input::AddMapping", [String(name), Int(priority), Entity(on)]) => self.add_mapping(name, *priority, *on),
            ("input::RemoveMapping", [String(name), Entity(on)]) => self.remove_mapping(name, *on),
            ("input::SetMappingEnabled", [String(name), Entity(on), Bool(enabled)]) => {
                self.set_mapping_enabled(name, *on, *enabled)
            }
            _ => Ok(()),
        }
    }

    /// Whether the action is triggered, and its value, under the mapping in use that drives it furthest.
    pub(crate) fn action(&self, name: &str) -> Fallible<(bool, Axes)> {
        let uses = self.state.layers.iter().flat_map(|layer| layer.actions.values()).filter(|it| it.name == name);
        let strongest = uses.max_by(|a, b| a.state.cmp(&b.state).then(length(a.value).total_cmp(&length(b.value))));
        let mut mapped = self.mappings.all.iter().flat_map(|mapping| &mapping.actions);
        match strongest {
            Some(progress) => Ok((progress.state == State::Triggered, progress.value)),
            None if mapped.any(|action| action.name == name) => Ok((false, [0.0; 3])),
            None => Err(Fault::new(format!("no input map has an action `{name}`"))),
        }
    }

    pub(super) fn load_mappings(&mut self, all: Vec<Mapping>) {
        let names = all.iter().enumerate().flat_map(|(place, it)| [(it.id.clone(), place), (it.path.clone(), place)]);
        self.mappings = Mappings { places: names.filter(|(name, _)| !name.is_empty()).collect(), all };
    }

    pub(super) fn detach(&mut self, entity: Entity) {
        self.state.layers.retain(|layer| layer.entity != entity);
    }

    pub(super) fn frame(&mut self, stage: &mut Stage<'_>, delta_time: f64) {
        let InputState { keys, layers } = &mut self.state;
        keys.next_frame();
        for layer in layers.iter_mut().filter(|layer| !layer.entity.is_none() && !stage.host.is_alive(layer.entity)) {
            layer.index = None;
            layer.data.mapping.clear();
        }
        let mapping_of = |data: &PlayerInput| self.mappings.get(&data.mapping).filter(|_| data.enabled);
        let mut order: Vec<_> = layers.iter_mut().map(|layer| (mapping_of(&layer.data), layer)).collect();
        order
            .sort_by_key(|(mapping, layer)| Reverse(mapping.map(|it| it.priority.saturating_add(layer.data.priority))));
        let mut frame = Frame { readings: &keys.now, consumed: Vec::new(), delta_time };
        for (mapping, layer) in order {
            layer.advance(mapping, &mut frame, stage);
        }
        layers.retain(|layer| layer.index.is_some() || !layer.data.mapping.is_empty());
    }
}
