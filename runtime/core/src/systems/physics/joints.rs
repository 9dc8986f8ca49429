//! `JointComponent`: connecting, changing and breaking.

use rapier3d::prelude::{
    self as rapier, GenericJoint, ImpulseJointHandle, JointAxesMask, JointAxis, RigidBodyHandle, Rotation,
    SpringJointBuilder, Vector,
};

use super::object::Part;
use super::range::point;
use super::solver::Solver;
use super::{Joint, JointKind, Physics, publish};
use crate::systems::Stage;
use crate::{Component, Entity, Fault};

impl Physics {
    /// Joints wait until now, since the object that one names may be made after it.
    pub(super) fn connect_joints(&mut self, place: usize, stage: &mut Stage<'_>) {
        for index in 0..self.objects[place].joints.len() {
            let Some((&entity, object)) = self.objects.get_index(place) else { return };
            let Part { data: data @ Joint { enabled: true, .. }, handle: None } = &object.joints[index] else {
                continue;
            };
            let other = match data.connected_object.as_str() {
                "" => Some(self.solver.ground),
                name => self.objects.get(&stage.host.find_by_name(name)).map(|other| other.handle),
            };
            let other = other.filter(|&other| other != object.handle);
            let handle = other.and_then(|other| self.solver.connect(data, other, object.handle));
            if handle.is_none() {
                let name = &data.connected_object;
                let message = format!("a joint of {entity} names `{name}`, which is no other object with physics");
                stage.host.report(entity, Fault::new(message));
            }
            let part = &mut self.objects[place].joints[index];
            (part.handle, part.data.enabled) = (handle, handle.is_some());
        }
    }

    pub(super) fn break_joints(&mut self, place: usize, stage: &mut Stage<'_>) {
        let Some((&entity, object)) = self.objects.get_index_mut(place) else { return };
        let world = &mut self.solver.world;
        // A joint keeps the impulse of the solver's last substep.
        let substep = world.integration_parameters.dt / world.integration_parameters.num_solver_iterations as f32;
        for (index, Part { data, handle }) in object.joints.iter_mut().enumerate() {
            let Some(live) = *handle else { continue };
            // A joint goes with the object that it held, without an event.
            if let Some(joint) = world.impulse_joints.get(live) {
                let force = force_of(joint) / substep;
                if data.break_force <= 0.0 || force <= data.break_force {
                    continue;
                }
                world.remove_impulse_joint(live);
                let other = if data.connected_object.is_empty() {
                    Entity::NONE
                } else {
                    stage.host.find_by_name(&data.connected_object)
                };
                publish(stage, "physics::JointComponent.joint_broken", Component::new(entity, index as u32), other);
            }
            (*handle, data.enabled) = (None, false);
        }
    }
}

/// The linear impulse of a joint's locked axes, its limits and its spring.
fn force_of(joint: &rapier::ImpulseJoint) -> f32 {
    let along = |axis: usize| joint.impulses[axis] + joint.data.limits[axis].impulse + joint.data.motors[axis].impulse;
    Vector::new(along(0), along(1), along(2)).length()
}

impl Solver {
    /// The objects keep the rotation between them that they have now.
    fn connect(&mut self, data: &Joint, other: RigidBodyHandle, own: RigidBodyHandle) -> Option<ImpulseJointHandle> {
        let between = self.world.bodies.get(other)?.rotation().inverse() * *self.world.bodies.get(own)?.rotation();
        Some(self.world.insert_impulse_joint(other, own, joint_of(data, between)))
    }

    pub fn change_joint(&mut self, part: &mut Part<Joint, ImpulseJointHandle>, data: Joint) {
        let old = std::mem::replace(&mut part.data, data);
        let Some(handle) = part.handle.filter(|_| old != part.data) else { return };
        if !part.data.enabled || part.data.connected_object != old.connected_object {
            self.world.remove_impulse_joint(handle);
            part.handle = None;
        } else if let Some(joint) = self.world.impulse_joints.get_mut(handle, true) {
            let between = joint.data.local_frame1.rotation * joint.data.local_frame2.rotation.inverse();
            joint.data = joint_of(&part.data, between);
        }
    }
}

fn joint_of(data: &Joint, between: Rotation) -> GenericJoint {
    let mut joint = match data.kind {
        JointKind::Fixed => GenericJoint::new(JointAxesMask::LOCKED_FIXED_AXES),
        JointKind::Hinge => GenericJoint::new(JointAxesMask::LOCKED_REVOLUTE_AXES),
        JointKind::Slider => GenericJoint::new(JointAxesMask::LOCKED_PRISMATIC_AXES),
        JointKind::BallSocket => GenericJoint::new(JointAxesMask::LOCKED_SPHERICAL_AXES),
        JointKind::Spring => {
            SpringJointBuilder::new(data.rest_length.max(0.0), data.stiffness.max(0.0), data.damping.max(0.0)).into()
        }
    };
    let along_axis = Rotation::from_rotation_arc(Vector::X, Vector::from(data.axis).normalize_or(Vector::X));
    joint.set_local_frame1(rapier::Pose::from_parts(point(data.connected_anchor), between * along_axis));
    joint.set_local_frame2(rapier::Pose::from_parts(point(data.anchor), along_axis));
    joint.set_contacts_enabled(data.collide_connected);
    let limits = [data.limit_min.min(data.limit_max), data.limit_max.max(data.limit_min)];
    match data.kind {
        JointKind::Hinge if data.limits_enabled => *joint.set_limits(JointAxis::AngX, limits.map(f32::to_radians)),
        JointKind::Slider if data.limits_enabled => *joint.set_limits(JointAxis::LinX, limits),
        _ => joint,
    }
}
