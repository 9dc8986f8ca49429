//! One step of the solver, and the collision and trigger events that come of it.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use rapier3d::prelude::{
    ColliderHandle, ColliderSet, CollisionEvent, ContactPair, EventHandler, PhysicsWorld, RigidBodySet, SoftBodySet,
    SoftBodyTearEvent,
};
use serde::{Deserialize, Serialize};

use super::publish;
use super::solver::Solver;
use crate::systems::Stage;
use crate::{Component, Entity};

/// What an event needs to know of a collider.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Owner {
    /// As `pack` gives it.
    pub packed: u128,
    is_trigger: bool,
    is_fixed: bool,
}

impl Owner {
    /// A collider's `user_data`.
    pub fn pack(Component { entity, index }: Component) -> u128 {
        u128::from(index) << 64 | u128::from(entity.to_bits())
    }

    pub fn unpack(packed: u128) -> Component {
        Component::new(Entity::from_bits(packed as u64), (packed >> 64) as u32)
    }

    pub fn of(world: &PhysicsWorld, handle: ColliderHandle) -> Option<Self> {
        let collider = world.colliders.get(handle)?;
        let is_fixed = world.bodies.get(collider.parent()?)?.is_fixed();
        Some(Self { packed: collider.user_data, is_trigger: collider.is_sensor(), is_fixed })
    }
}

impl Solver {
    pub fn step(&mut self, stage: &mut Stage<'_>) {
        let collector = Collector::default();
        self.world.step_with_events(&(), &collector);
        let departed: HashMap<_, _> = self.departed.drain(..).collect();
        let owner_of = |handle| Owner::of(&self.world, handle).or_else(|| departed.get(&handle).copied());
        for event in collector.0.into_inner().unwrap_or_else(PoisonError::into_inner) {
            let (Some(first), Some(second)) = (owner_of(event.collider1()), owner_of(event.collider2())) else {
                continue;
            };
            for (own, other) in [(first, second), (second, first)] {
                let name = match (event.sensor(), event.started()) {
                    (true, _) if !own.is_trigger || other.is_fixed => continue,
                    (true, true) => "physics::ColliderComponent.trigger_enter",
                    (true, false) => "physics::ColliderComponent.trigger_exit",
                    (false, true) => "physics::ColliderComponent.collision_enter",
                    (false, false) => "physics::ColliderComponent.collision_exit",
                };
                publish(stage, name, Owner::unpack(own.packed), Owner::unpack(other.packed).entity);
            }
        }
    }
}

#[derive(Default)]
struct Collector(Mutex<Vec<CollisionEvent>>);

impl EventHandler for Collector {
    fn handle_collision_event(
        &self,
        _: &RigidBodySet,
        _: &ColliderSet,
        event: CollisionEvent,
        _: Option<&ContactPair>,
    ) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push(event);
    }

    fn handle_contact_force_event(&self, _: f32, _: &RigidBodySet, _: &ColliderSet, _: &ContactPair, _: f32) {}

    fn handle_soft_body_tear_event(&self, _: &SoftBodySet, _: &SoftBodyTearEvent) {}
}
