//! The component and the messages by which a Bevy game talks to its graphs.

use bevy_ecs::prelude::*;
use pulsar_runtime::{Fault, Value};

/// Puts an instance of a class on its entity. Removing it, or despawning the entity, ends the instance.
///
/// An entity that a graph spawns gets one too, so `Added<Blueprint>` is the place to give it a mesh.
#[derive(Component, Clone, Debug, PartialEq, Eq)]
#[component(immutable)]
#[require(bevy_transform::components::Transform)]
pub struct Blueprint {
    pub class: String,
}

impl Blueprint {
    pub fn new(class: impl Into<String>) -> Self {
        Self { class: class.into() }
    }
}

/// An event for the graphs, such as `Hit` or `Player.heal`.
#[derive(Message, Clone, Debug, PartialEq)]
pub struct ToBlueprint {
    pub event: String,
    /// None is a broadcast.
    pub target: Option<Entity>,
    pub fields: Vec<Value>,
}

/// An event that a graph has published, whether or not another graph listens.
#[derive(Message, Clone, Debug, PartialEq)]
pub struct FromBlueprint {
    pub event: String,
    pub sender: Entity,
    /// None for a broadcast, or an event for a whole class.
    pub target: Option<Entity>,
    pub fields: Vec<Value>,
}

/// A run-time error, a class that could not be spawned or reloaded, or an unknown event. It is also printed.
#[derive(Message, Clone, Debug, PartialEq)]
pub struct BlueprintError {
    pub entity: Option<Entity>,
    pub fault: Fault,
}

/// The same entity as graphs know it. Bevy's bits are never 0, which is the graphs' none entity.
pub fn from_bevy(entity: Entity) -> pulsar_runtime::Entity {
    pulsar_runtime::Entity::from_bits(entity.to_bits())
}

/// None for the none entity.
pub fn to_bevy(entity: pulsar_runtime::Entity) -> Option<Entity> {
    Entity::try_from_bits(entity.to_bits())
}
