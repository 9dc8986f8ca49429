//! Bodies, colliders, characters, joints and force fields, on Rapier.
//!
//! The components' data is what scripts read and write, and the solver is kept in step with it. Transforms are taken
//! to be in the world's space.

mod character;
mod contacts;
mod controller;
mod data;
mod fields;
mod frame;
mod joints;
mod layers;
mod object;
mod properties;
mod queries;
mod range;
mod saved;
mod solver;
#[cfg(test)]
mod tests;

use indexmap::IndexMap;
pub use rapier3d;
use rapier3d::prelude::{self as rapier, RigidBodyBuilder, Vector};

use super::Stage;
use crate::{Component, Entity, Fallible, Fault, Value};
pub use data::{
    Axis, Body, BodyType, Character, Collider, Controller, Falloff, FieldKind, ForceField, Joint, JointKind, Shape,
};
use object::Object;
pub use queries::{Filter, Hit, Probe};
pub(super) use saved::SavedPhysics;
use solver::Solver;

/// The length of one step, in seconds.
pub const STEP: f64 = 1.0 / 60.0;

#[derive(Default)]
pub struct Physics {
    /// Their order depends on what the game has done, and not on the bits that the host gives its entities.
    objects: IndexMap<Entity, Object>,
    solver: Solver,
    unspent_time: f64,
    is_paused: bool,
}

impl Physics {
    pub fn gravity(&self) -> [f32; 3] {
        self.solver.world.gravity.into()
    }

    pub fn set_gravity(&mut self, gravity: [f32; 3]) {
        if gravity != self.gravity() {
            self.solver.world.gravity = gravity.into();
            self.solver.world.wake_up_all(true);
        }
    }

    /// While physics is off nothing moves, but queries still work.
    pub fn set_enabled(&mut self, enabled: bool) {
        self.is_paused = !enabled;
    }

    /// Says whether the colliders of two layers meet. All do at first.
    pub fn set_layers_collide(&mut self, first: &str, second: &str, collide: bool) -> Fallible<()> {
        self.solver.layers.set_collide(first, second, collide)?;
        let Solver { world, layers, .. } = &mut self.solver;
        for object in self.objects.values() {
            let colliders = object.colliders.iter().map(|part| (part.handle, part.data.layer.as_str()));
            let capsule = object.controller.iter().map(|part| (part.handle, layers::DEFAULT_LAYER));
            for (handle, layer) in colliders.chain(capsule).filter(|&(_, layer)| layer == first || layer == second) {
                if let Some(collider) = handle.and_then(|handle| world.colliders.get_mut(handle)) {
                    collider.set_collision_groups(layers.groups_of(layer));
                }
            }
        }
        Ok(())
    }

    /// Rapier's own world, for drawing it and for queries that the nodes lack.
    pub fn rapier(&self) -> &rapier::PhysicsWorld {
        &self.solver.world
    }

    /// Rapier's body for an entity that has a `RigidBodyComponent`.
    pub(crate) fn body(&self, entity: Entity) -> Fallible<&rapier::RigidBody> {
        let object = self.objects.get(&entity).filter(|object| object.body.is_some());
        let body = object.and_then(|object| self.solver.world.bodies.get(object.handle));
        body.ok_or_else(|| Fault::new(format!("{entity} has no RigidBodyComponent")))
    }

    /// Changes a body's motion. `pose` is its Transform, which a script may have written since the last step.
    pub(crate) fn act_on(
        &mut self,
        entity: Entity,
        pose: crate::Pose,
        act: impl FnOnce(&mut rapier::RigidBody),
    ) -> Fallible<()> {
        self.body(entity)?;
        let (object, solver) = self.object_for(entity);
        let placement = object::Placement::of(pose);
        if object.motion() == object::Motion::Dynamic
            && placement.is_in_range()
            && object.placed.replace(placement) != Some(placement)
        {
            solver.teleport(object.handle, object.solver_pose(placement));
        }
        let body = &mut solver.world.bodies[object.handle];
        act(body);
        object.note_velocity(body);
        Ok(())
    }

    /// Adds to the force and the torque that act on a body for the next frame.
    pub(crate) fn push(&mut self, entity: Entity, force: Vector, torque: Vector) -> Fallible<()> {
        self.body(entity)?;
        let push = &mut self.object_for(entity).0.push;
        let [forces, torques] = push.unwrap_or_default();
        *push = Some([forces + force, torques + torque].map(|sum| sum.clamp(Vector::MIN, Vector::MAX)));
        Ok(())
    }

    fn object_for(&mut self, entity: Entity) -> (&mut Object, &mut Solver) {
        let new = || Object::new(self.solver.world.insert_body(RigidBodyBuilder::fixed()));
        (self.objects.entry(entity).or_insert_with(new), &mut self.solver)
    }

    pub(super) fn detach(&mut self, entity: Entity) {
        if let Some(object) = self.objects.swap_remove(&entity) {
            self.solver.remove(&object);
        }
    }
}

/// Components are not entities here, so the field `component` holds the object too.
fn publish(stage: &mut Stage<'_>, event: &str, source: Component, other: Entity) {
    stage.publish_from(event, source, || [source.entity, source.entity, other].map(Value::Entity).into());
}
