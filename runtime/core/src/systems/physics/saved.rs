//! Physics in a save: the components as JSON, and the solver's own state as bytes.
//!
//! The bytes make a restored game go on exactly as it would have. Only the Rapier that wrote them can read them, so
//! with any other the solver is built again from the components, which hold every pose and velocity.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use rapier3d::prelude::RigidBodyBuilder;
use serde::{Deserialize, Serialize};

use super::Physics;
use super::contacts::Owner;
use super::layers::Layers;
use super::object::Object;
use super::solver::Solver;
use crate::{Component, Entity, Fallible, Fault};

#[derive(Serialize, Deserialize)]
pub(crate) struct SavedPhysics {
    objects: Vec<(Entity, Object)>,
    gravity: [f32; 3],
    layers: Layers,
    unspent_time: f64,
    is_paused: bool,
    rapier_version: String,
    solver: String,
    checksum: u32,
}

impl Physics {
    pub(in crate::systems) fn save(&self) -> Fallible<SavedPhysics> {
        let unwritable = |error| Fault::new(format!("cannot save the physics solver: {error}"));
        let solver = BASE64_STANDARD.encode(postcard::to_extend(&self.solver, Vec::new()).map_err(unwritable)?);
        Ok(SavedPhysics {
            objects: self.objects.iter().map(|(&entity, object)| (entity, object.clone())).collect(),
            gravity: self.gravity(),
            layers: self.solver.layers.clone(),
            unspent_time: self.unspent_time,
            is_paused: self.is_paused,
            rapier_version: rapier3d::VERSION.to_owned(),
            checksum: crc32fast::hash(solver.as_bytes()),
            solver,
        })
    }
}

impl SavedPhysics {
    /// Whether the game will go on exactly as it would have.
    pub fn is_exact(&self) -> bool {
        self.rapier_version == rapier3d::VERSION
    }

    pub fn restore(self, map: &mut dyn FnMut(Entity) -> Entity) -> Fallible<Physics> {
        let is_exact = self.is_exact();
        let mut solver = if is_exact { self.read_solver(map)? } else { Solver::default() };
        (solver.world.gravity, solver.layers) = (self.gravity.into(), self.layers);
        let objects = self.objects.into_iter().filter_map(|(entity, mut object)| {
            let entity = map(entity);
            object.fields.iter_mut().flat_map(|field| &mut field.inside).for_each(|body| *body = map(*body));
            if !is_exact {
                solver.rebuild(&mut object, entity);
            }
            if entity.is_none() {
                solver.remove(&object);
                return None;
            }
            Some((entity, object))
        });
        Ok(Physics { objects: objects.collect(), solver, unspent_time: self.unspent_time, is_paused: self.is_paused })
    }

    fn read_solver(&self, map: &mut dyn FnMut(Entity) -> Entity) -> Fallible<Solver> {
        let bytes = BASE64_STANDARD.decode(&self.solver).ok();
        let sound = bytes.filter(|_| crc32fast::hash(self.solver.as_bytes()) == self.checksum);
        let solver = sound.and_then(|bytes| postcard::from_bytes::<Solver>(&bytes).ok());
        let mut solver = solver.ok_or_else(|| Fault::new("the state of the physics solver is damaged"))?;

        let mut repack = |packed| {
            let Component { entity, index } = Owner::unpack(packed);
            Owner::pack(Component::new(map(entity), index))
        };
        solver.departed.iter_mut().for_each(|(_, owner)| owner.packed = repack(owner.packed));
        // Rapier looks again at every collider that was borrowed mutably, so the others are left alone.
        let owners = solver.world.colliders.iter().map(|(handle, it)| (handle, it.user_data, repack(it.user_data)));
        for (handle, _, packed) in owners.filter(|(_, old, new)| old != new).collect::<Vec<_>>() {
            solver.world.colliders[handle].user_data = packed;
        }
        Ok(solver)
    }
}

impl Solver {
    fn rebuild(&mut self, object: &mut Object, entity: Entity) {
        object.handle = self.world.insert_body(RigidBodyBuilder::fixed());
        object.placed = None;
        object.joints.iter_mut().for_each(|part| part.handle = None);
        object.controller.iter_mut().for_each(|part| part.handle = None);
        self.shape_controller(object, entity);
        for index in 0..object.colliders.len() {
            object.colliders[index].handle = None;
            self.shape_collider(object, Component::new(entity, index as u32));
        }
    }
}
