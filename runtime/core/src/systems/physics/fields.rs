//! `ForceFieldComponent`.

use std::collections::HashSet;

use rapier3d::prelude::Vector;

use super::{Falloff, FieldKind, ForceField, Physics, STEP, publish};
use crate::systems::Stage;
use crate::{Component, Entity};

impl ForceField {
    /// The force on a body at `offset` from the field's object, if it is inside.
    fn force_at(&self, offset: Vector, velocity: Vector) -> Option<Vector> {
        let nearness = 1.0 - offset.length() / self.radius;
        let share = match self.falloff {
            _ if !(self.enabled && self.radius > 0.0 && nearness >= 0.0) => return None,
            Falloff::Linear => nearness,
            Falloff::Constant => 1.0,
            Falloff::Quadratic => nearness * nearness,
        };
        let direction = match self.kind {
            FieldKind::Directional => Vector::from(self.direction).normalize_or_zero(),
            FieldKind::Radial => -offset.normalize_or_zero(),
            FieldKind::Vortex => Vector::new(offset.z, 0.0, -offset.x).normalize_or_zero(),
            FieldKind::Drag => -velocity,
        };
        Some(direction * self.strength * share)
    }
}

impl Physics {
    /// Runs one object's fields for one step.
    pub(super) fn apply_fields(&mut self, place: usize, stage: &mut Stage<'_>) {
        let bodies = &mut self.solver.world.bodies;
        for index in 0..self.objects[place].fields.len() {
            let Some((&entity, owner)) = self.objects.get_index(place) else { return };
            let Some(centre) = bodies.get(owner.handle).map(|body| body.translation()) else { return };
            let mut inside = Vec::new();
            for (&other, object) in self.objects.iter().filter(|&(&other, _)| other != entity) {
                let Some(body) = bodies.get(object.handle).filter(|body| body.is_dynamic()) else { continue };
                let Some(force) = owner.fields[index].data.force_at(body.translation() - centre, body.linvel()) else {
                    continue;
                };
                if force != Vector::ZERO {
                    bodies[object.handle].apply_impulse(force * STEP as f32, true);
                }
                inside.push(other);
            }
            let before = &mut self.objects[place].fields[index].inside;
            if *before != inside {
                let source = Component::new(entity, index as u32);
                for other in without(before, &inside) {
                    publish(stage, "physics::ForceFieldComponent.body_exited", source, other);
                }
                for other in without(&inside, before) {
                    publish(stage, "physics::ForceFieldComponent.body_entered", source, other);
                }
                *before = inside;
            }
        }
    }
}

fn without(all: &[Entity], some: &[Entity]) -> impl Iterator<Item = Entity> {
    let some: HashSet<_> = some.iter().collect();
    all.iter().filter(move |entity| !some.contains(entity)).copied()
}
