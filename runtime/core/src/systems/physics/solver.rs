//! Rapier's world, kept in step with the components.

use rapier3d::prelude::{
    self as rapier, ActiveCollisionTypes, ActiveEvents, ColliderBuilder, ColliderHandle, LockedAxes, PhysicsWorld,
    RigidBodyActivation, RigidBodyBuilder, RigidBodyHandle, RigidBodyType, Rotation, SharedShape, Vector,
};
use serde::{Deserialize, Serialize};

use super::contacts::Owner;
use super::layers::{DEFAULT_LAYER, Layers};
use super::object::{Motion, Object};
use super::range::{point, size};
use super::{Axis, Collider, Controller, STEP, Shape};
use crate::{Component, Entity};

/// The index that stands for a controller's capsule, which is no `ColliderComponent`.
pub(super) const CAPSULE: u32 = u32::MAX;

#[derive(Serialize, Deserialize)]
pub(super) struct Solver {
    pub world: PhysicsWorld,
    /// What a joint to the world holds on to.
    pub ground: RigidBodyHandle,
    pub layers: Layers,
    /// The colliders removed since the last step, which will name them as it ends their contacts.
    pub departed: Vec<(ColliderHandle, Owner)>,
}

impl Default for Solver {
    fn default() -> Self {
        let mut world = PhysicsWorld::new();
        world.integration_parameters.dt = STEP as f32;
        let ground = world.insert_body(RigidBodyBuilder::fixed());
        Self { world, ground, layers: Layers::default(), departed: Vec::new() }
    }
}

/// A collider, apart from its body.
struct Form {
    shape: SharedShape,
    offset: rapier::Pose,
    is_trigger: bool,
}

impl Solver {
    pub fn shape_body(&mut self, object: &Object) {
        let Some(body) = self.world.bodies.get_mut(object.handle) else { return };
        let body_type = match object.motion() {
            Motion::Fixed => RigidBodyType::Fixed,
            Motion::Dynamic => RigidBodyType::Dynamic,
            Motion::Kinematic | Motion::Controlled => RigidBodyType::KinematicPositionBased,
        };
        body.set_body_type(body_type, true);
        let Some(data) = &object.body else { return };
        let locks = [
            (data.lock_position_x, LockedAxes::TRANSLATION_LOCKED_X),
            (data.lock_position_y, LockedAxes::TRANSLATION_LOCKED_Y),
            (data.lock_position_z, LockedAxes::TRANSLATION_LOCKED_Z),
            (data.lock_rotation_x, LockedAxes::ROTATION_LOCKED_X),
            (data.lock_rotation_y, LockedAxes::ROTATION_LOCKED_Y),
            (data.lock_rotation_z, LockedAxes::ROTATION_LOCKED_Z),
        ];
        body.set_locked_axes(locks.into_iter().filter_map(|(is_set, axis)| is_set.then_some(axis)).collect(), true);
        body.set_additional_mass(data.mass.max(0.0), true);
        body.set_gravity_scale(data.gravity_scale, true);
        body.set_linear_damping(data.linear_damping.max(0.0));
        body.set_angular_damping(data.angular_damping.max(0.0));
        body.enable_ccd(data.continuous_collision);
        body.set_linvel(point(data.linear_velocity), true);
        body.set_angvel(point(data.angular_velocity), true);
        let limits = if data.can_sleep { RigidBodyActivation::active() } else { RigidBodyActivation::cannot_sleep() };
        body.activation_mut().normalized_linear_threshold = limits.normalized_linear_threshold;
        body.activation_mut().angular_threshold = limits.angular_threshold;
        body.wake_up(true);
        self.weigh(object.handle);
    }

    pub fn shape_collider(&mut self, object: &mut Object, at: Component) {
        let Some(part) = object.colliders.get_mut(at.index as usize) else { return };
        part.handle = self.reshape(part.handle, form_of(&part.data), &part.data.layer, object.handle, at);
    }

    pub fn shape_controller(&mut self, object: &mut Object, entity: Entity) {
        self.shape_body(object);
        let Some(part) = &mut object.controller else { return };
        let shape = SharedShape::new(capsule_of(&part.data));
        let form = part.data.enabled.then_some(Form { shape, offset: rapier::Pose::IDENTITY, is_trigger: false });
        part.handle = self.reshape(part.handle, form, DEFAULT_LAYER, object.handle, Component::new(entity, CAPSULE));
    }

    /// A collider keeps its contacts through a change of size, but not when it becomes a trigger or stops being one.
    fn reshape(
        &mut self,
        old: Option<ColliderHandle>,
        form: Option<Form>,
        layer: &str,
        body: RigidBodyHandle,
        at: Component,
    ) -> Option<ColliderHandle> {
        let groups = self.layers.groups_of(layer);
        let handle = match (old.and_then(|handle| self.world.colliders.get_mut(handle)), form) {
            (Some(collider), Some(form)) if collider.is_sensor() == form.is_trigger => {
                collider.set_shape(form.shape);
                collider.set_position_wrt_parent(form.offset);
                collider.set_collision_groups(groups);
                old
            }
            (_, form) => {
                old.into_iter().for_each(|handle| self.remove_collider(handle));
                form.filter(|_| self.world.bodies.contains(body)).map(|form| {
                    let collider = builder_of(form).collision_groups(groups).user_data(Owner::pack(at));
                    self.world.insert_collider(collider, Some(body))
                })
            }
        };
        self.weigh(body);
        handle
    }

    /// Rapier would wait for its next step, and so lose an impulse given to a body that has only just been spawned.
    fn weigh(&mut self, handle: RigidBodyHandle) {
        if let Some(body) = self.world.bodies.get_mut(handle) {
            body.recompute_mass_properties_from_colliders(&self.world.colliders);
        }
    }

    fn remove_collider(&mut self, handle: ColliderHandle) {
        self.departed.extend(Owner::of(&self.world, handle).map(|owner| (handle, owner)));
        self.world.remove_collider(handle);
    }

    pub fn remove(&mut self, object: &Object) {
        let colliders = self.world.bodies.get(object.handle).map(|body| body.colliders().to_vec());
        colliders.into_iter().flatten().for_each(|handle| self.remove_collider(handle));
        self.world.remove_body(object.handle);
    }

    /// Moves a body at once, also for queries that come before the next step.
    pub fn teleport(&mut self, handle: RigidBodyHandle, pose: rapier::Pose) {
        let PhysicsWorld { bodies, colliders, broad_phase, integration_parameters, .. } = &mut self.world;
        let Some(body) = bodies.get_mut(handle) else { return };
        body.set_position(pose, true);
        for &handle in body.colliders() {
            let Some(collider) = colliders.get_mut(handle) else { continue };
            collider.set_position(collider.position_wrt_parent().map_or(pose, |offset| pose * offset));
            broad_phase.set_aabb(integration_parameters, handle, collider.compute_aabb());
        }
    }
}

fn builder_of(Form { shape, offset, is_trigger }: Form) -> ColliderBuilder {
    let builder = ColliderBuilder::new(shape).position(offset).active_events(ActiveEvents::COLLISION_EVENTS);
    if is_trigger {
        builder.sensor(true).active_collision_types(ActiveCollisionTypes::all() - ActiveCollisionTypes::FIXED_FIXED)
    } else {
        builder
    }
}

pub(super) fn capsule_of(controller: &Controller) -> rapier::Capsule {
    let radius = size(controller.radius);
    rapier::Capsule::new_y((size(controller.height) / 2.0 - radius).max(0.0), radius)
}

/// None for a collider that is disabled, or whose points make no shape.
fn form_of(data: &Collider) -> Option<Form> {
    let (radius, half_height) = (size(data.radius), size(data.height / 2.0));
    let along_axis = match data.axis {
        Axis::X => Rotation::from_rotation_arc(Vector::Y, Vector::X),
        Axis::Y => Rotation::IDENTITY,
        Axis::Z => Rotation::from_rotation_arc(Vector::Y, Vector::Z),
    };
    let vertices: Vec<Vector> = data.vertices.iter().map(|&vertex| point(vertex)).collect();
    let has_corners = data.triangles.iter().flatten().all(|&corner| (corner as usize) < vertices.len());
    let (shape, rotation) = match data.shape {
        _ if !data.enabled => return None,
        Shape::Box => {
            let [x, y, z] = data.half_extents.map(size);
            (SharedShape::cuboid(x, y, z), Rotation::IDENTITY)
        }
        Shape::Sphere => (SharedShape::ball(radius), Rotation::IDENTITY),
        Shape::Capsule => (SharedShape::capsule_y(half_height, radius), along_axis),
        Shape::Cylinder => (SharedShape::cylinder(half_height, radius), along_axis),
        Shape::Cone => (SharedShape::cone(half_height, radius), along_axis),
        Shape::ConvexHull if vertices.len() > 3 => (SharedShape::convex_hull(&vertices)?, Rotation::IDENTITY),
        Shape::TriangleMesh if has_corners => {
            (SharedShape::trimesh(vertices, data.triangles.clone()).ok()?, Rotation::IDENTITY)
        }
        Shape::ConvexHull | Shape::TriangleMesh => return None,
    };
    Some(Form { shape, offset: rapier::Pose::from_parts(point(data.center), rotation), is_trigger: data.is_trigger })
}
