//! Where each physics component lives in its object, and what a change to it does in the solver.

use super::object::{Field, Part};
use super::{Body, Character, Collider, Controller, ForceField, Joint};
use crate::systems::{Properties, Systems};
use crate::{Component, Entity};

impl Properties for Body {
    const NAME: &str = "RigidBodyComponent";

    fn attach(self, systems: &mut Systems, entity: Entity) {
        let (object, solver) = systems.physics.object_for(entity);
        if object.body.is_none() {
            object.body = Some(self);
            solver.shape_body(object);
        }
    }

    fn find(systems: &Systems, at: Component) -> Option<Self> {
        systems.physics.objects.get(&at.entity)?.body.clone().filter(|_| at.index == 0)
    }

    fn store(self, systems: &mut Systems, at: Component) {
        let (object, solver) = systems.physics.object_for(at.entity);
        if object.body.as_ref() != Some(&self) {
            object.body = Some(self);
            solver.shape_body(object);
        }
    }
}

impl Properties for Collider {
    const NAME: &str = "ColliderComponent";

    fn attach(self, systems: &mut Systems, entity: Entity) {
        let (object, solver) = systems.physics.object_for(entity);
        let index = object.colliders.len();
        object.colliders.push(Part::new(self));
        solver.shape_collider(object, Component::new(entity, index as u32));
    }

    fn find(systems: &Systems, at: Component) -> Option<Self> {
        Some(systems.physics.objects.get(&at.entity)?.colliders.get(at.index as usize)?.data.clone())
    }

    fn store(self, systems: &mut Systems, at: Component) {
        let (object, solver) = systems.physics.object_for(at.entity);
        if let Some(part) = object.colliders.get_mut(at.index as usize).filter(|part| part.data != self) {
            part.data = self;
            solver.shape_collider(object, at);
        }
    }
}

impl Properties for Controller {
    const NAME: &str = "CharacterControllerComponent";

    fn attach(self, systems: &mut Systems, entity: Entity) {
        let (object, solver) = systems.physics.object_for(entity);
        if object.controller.is_none() {
            object.controller = Some(Part::new(self));
            solver.shape_controller(object, entity);
        }
    }

    fn find(systems: &Systems, at: Component) -> Option<Self> {
        let part = systems.physics.objects.get(&at.entity)?.controller.as_ref()?;
        (at.index == 0).then(|| part.data.clone())
    }

    fn store(self, systems: &mut Systems, at: Component) {
        let (object, solver) = systems.physics.object_for(at.entity);
        let Some(Part { data, .. }) = &mut object.controller else { return };
        let old = std::mem::replace(data, self);
        if (old.enabled, old.radius, old.height) != (data.enabled, data.radius, data.height) {
            solver.shape_controller(object, at.entity);
        }
    }
}

impl Properties for Character {
    const NAME: &str = "CharacterComponent";

    fn attach(self, systems: &mut Systems, entity: Entity) {
        systems.physics.object_for(entity).0.character.get_or_insert(self);
    }

    fn find(systems: &Systems, at: Component) -> Option<Self> {
        systems.physics.objects.get(&at.entity)?.character.clone().filter(|_| at.index == 0)
    }

    fn store(self, systems: &mut Systems, at: Component) {
        systems.physics.object_for(at.entity).0.character = Some(self);
    }
}

impl Properties for Joint {
    const NAME: &str = "JointComponent";

    fn attach(self, systems: &mut Systems, entity: Entity) {
        systems.physics.object_for(entity).0.joints.push(Part::new(self));
    }

    fn find(systems: &Systems, at: Component) -> Option<Self> {
        Some(systems.physics.objects.get(&at.entity)?.joints.get(at.index as usize)?.data.clone())
    }

    fn store(self, systems: &mut Systems, at: Component) {
        let (object, solver) = systems.physics.object_for(at.entity);
        if let Some(part) = object.joints.get_mut(at.index as usize) {
            solver.change_joint(part, self);
        }
    }
}

impl Properties for ForceField {
    const NAME: &str = "ForceFieldComponent";

    fn attach(self, systems: &mut Systems, entity: Entity) {
        systems.physics.object_for(entity).0.fields.push(Field { data: self, inside: Vec::new() });
    }

    fn find(systems: &Systems, at: Component) -> Option<Self> {
        Some(systems.physics.objects.get(&at.entity)?.fields.get(at.index as usize)?.data.clone())
    }

    fn store(self, systems: &mut Systems, at: Component) {
        if let Some(field) = systems.physics.object_for(at.entity).0.fields.get_mut(at.index as usize) {
            field.data = self;
        }
    }
}
