//! One frame of physics: Transforms in, fixed steps, Transforms and events out.

use rapier3d::prelude::{self as rapier, RigidBodyHandle};

use super::object::{Motion, Object, Placement};
use super::{Physics, STEP, publish};
use crate::systems::Stage;
use crate::{Component, Entity, Fault, Host, Pose};

/// A frame that would take more steps drops the rest, so that a slow one does not make the next slower.
const MAX_STEPS: u32 = 5;

/// A frame time that is a step but for rounding, as 0.016666 is, counts as one.
const STEP_TOLERANCE: f64 = 1e-6;

/// The objects that need more of a frame than the solver's own step, by their place in `Physics::objects`.
#[derive(Default)]
struct Agenda {
    with_joints: Vec<usize>,
    with_fields: Vec<usize>,
    /// Kinematic bodies, and where their Transforms are.
    followers: Vec<(RigidBodyHandle, rapier::Pose)>,
}

impl Physics {
    pub(in crate::systems) fn frame(&mut self, stage: &mut Stage<'_>, delta_time: f64) {
        self.objects.retain(|&entity, object| {
            let is_alive = stage.host.is_alive(entity);
            if !is_alive {
                self.solver.remove(object);
            }
            is_alive
        });
        let delta_time = if self.is_paused { 0.0 } else { delta_time };
        let agenda = self.read_scene(stage.host, delta_time.min(f64::from(MAX_STEPS) * STEP) as f32);
        let steps = self.take_steps(delta_time);
        if steps == 0 {
            return;
        }
        agenda.with_joints.iter().for_each(|&place| self.connect_joints(place, stage));
        for steps_left in (1..=steps).rev() {
            for &(handle, target) in &agenda.followers {
                self.follow(handle, target, steps_left);
            }
            agenda.with_fields.iter().for_each(|&place| self.apply_fields(place, stage));
            self.solver.step(stage);
            agenda.with_joints.iter().for_each(|&place| self.break_joints(place, stage));
        }
        self.write_scene(stage, (f64::from(steps) * STEP) as f32);
    }

    fn take_steps(&mut self, delta_time: f64) -> u32 {
        self.unspent_time += delta_time;
        let steps = (((self.unspent_time + STEP_TOLERANCE) / STEP) as u32).min(MAX_STEPS);
        let rest = (self.unspent_time - f64::from(steps) * STEP).max(0.0);
        self.unspent_time = if steps == MAX_STEPS { 0.0 } else { rest };
        steps
    }

    fn read_scene(&mut self, host: &mut dyn Host, delta_time: f32) -> Agenda {
        let mut agenda = Agenda::default();
        for (place, (&entity, object)) in self.objects.iter_mut().enumerate() {
            let mut pose = host.pose(entity).unwrap_or_default();
            if let Some(character) = object.character.as_mut().filter(|character| character.enabled) {
                let controller = object.controller.as_mut().map(|part| &mut part.data);
                let rotation_degrees = character.steer(pose.rotation_degrees, controller, delta_time);
                if rotation_degrees != pose.rotation_degrees {
                    pose = move_object(host, entity, Pose { rotation_degrees, ..pose });
                }
            }

            let placement = Placement::of(pose);
            let follows = object.motion() == Motion::Kinematic && object.placed.is_some();
            if !placement.is_in_range() {
                host.report(entity, Fault::new(format!("the Transform of {entity} is out of range, and was put back")));
                let last = object.placed.unwrap_or(Placement::of(Pose::default()));
                move_object(
                    host,
                    entity,
                    Pose { position: last.position, rotation_degrees: last.rotation_degrees, ..pose },
                );
            } else if follows {
                object.placed = Some(placement);
                agenda.followers.push((object.handle, object.solver_pose(placement)));
            } else if object.placed.replace(placement) != Some(placement) {
                self.solver.teleport(object.handle, object.solver_pose(placement));
            }

            // As an impulse, a force does the same whether the frame has no step or several.
            if let Some([force, torque]) = object.push.take()
                && let Some(body) = self.solver.world.bodies.get_mut(object.handle)
            {
                body.apply_impulse(force * delta_time, true);
                body.apply_torque_impulse(torque * delta_time, true);
                object.note_velocity(body);
            }
            agenda.with_joints.extend((!object.joints.is_empty()).then_some(place));
            agenda.with_fields.extend((!object.fields.is_empty()).then_some(place));
        }
        agenda
    }

    /// A kinematic body moves evenly over the frame's steps, so that it carries what stands on it.
    fn follow(&mut self, handle: RigidBodyHandle, target: rapier::Pose, steps_left: u32) {
        let bodies = &mut self.solver.world.bodies;
        let Some(from) = bodies.get(handle).map(|body| *body.position()).filter(|&from| from != target) else { return };
        let next = if steps_left == 1 { target } else { from.lerp(&target, 1.0 / steps_left as f32) };
        bodies[handle].set_next_kinematic_position(next);
    }

    fn write_scene(&mut self, stage: &mut Stage<'_>, time: f32) {
        // Controllers go first, since they change the velocity of what they push.
        for (&entity, object) in &mut self.objects {
            let Some(part) = object.controller.as_mut().filter(|part| part.data.enabled) else { continue };
            let was_grounded = part.data.grounded;
            let end = self.solver.walk(&mut part.data, object.handle, time);
            if part.data.grounded != was_grounded {
                let event = match was_grounded {
                    true => "physics::CharacterControllerComponent.airborne",
                    false => "physics::CharacterControllerComponent.grounded",
                };
                publish(stage, event, Component::first(entity), Entity::NONE);
            }
            if let (Some(end), Some(placed)) = (end, object.placed) {
                object.show(stage.host, entity, Placement { position: end.translation.into(), ..placed });
            }
        }
        for (&entity, object) in self.objects.iter_mut().filter(|(_, object)| object.motion() == Motion::Dynamic) {
            let Some(body) = self.solver.world.bodies.get(object.handle) else { continue };
            let was_asleep = std::mem::replace(&mut object.is_asleep, body.is_sleeping());
            if was_asleep != object.is_asleep {
                let event =
                    if was_asleep { "physics::RigidBodyComponent.wake" } else { "physics::RigidBodyComponent.sleep" };
                publish(stage, event, Component::first(entity), Entity::NONE);
            }
            if !(was_asleep && object.is_asleep) {
                object.note_velocity(body);
                object.show(stage.host, entity, Placement::from_solver(body.position()));
            }
        }
    }
}

impl Object {
    pub fn note_velocity(&mut self, body: &rapier::RigidBody) {
        if let Some(data) =
            self.body.as_mut().filter(|_| body.is_dynamic() && (body.linvel() + body.angvel()).is_finite())
        {
            (data.linear_velocity, data.angular_velocity) = (body.linvel().into(), body.angvel().into());
        }
    }

    fn show(&mut self, host: &mut dyn Host, entity: Entity, placement: Placement) {
        if placement.is_in_range() && self.placed != Some(placement) {
            let Placement { position, rotation_degrees } = placement;
            let pose = Pose { position, rotation_degrees, ..host.pose(entity).unwrap_or_default() };
            self.placed = Some(Placement::of(move_object(host, entity, pose)));
        }
    }
}

/// Gives the Transform as the host has kept it. A host that rounds it would otherwise seem to move the object.
fn move_object(host: &mut dyn Host, entity: Entity, pose: Pose) -> Pose {
    if let Err(fault) = host.set_pose(entity, pose) {
        host.report(entity, fault);
    }
    host.pose(entity).unwrap_or_default()
}
