//! An entity's physics components, which share one of Rapier's bodies.

use rapier3d::math::glamx::EulerRot;
use rapier3d::prelude::{self as rapier, ColliderHandle, ImpulseJointHandle, RigidBodyHandle, Rotation, Vector};
use serde::{Deserialize, Serialize};

use super::range::FARTHEST;
use super::{Body, BodyType, Character, Collider, Controller, ForceField, Joint};
use crate::{Entity, Pose};

/// A component, and what stands for it in the solver. One that is disabled has nothing there.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Part<Data, Handle> {
    pub data: Data,
    pub handle: Option<Handle>,
}

impl<Data, Handle> Part<Data, Handle> {
    pub fn new(data: Data) -> Self {
        Self { data, handle: None }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Field {
    pub data: ForceField,
    /// The bodies that were within its radius at the last step.
    pub inside: Vec<Entity>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Object {
    pub handle: RigidBodyHandle,
    /// The host's Transform as it was last seen. A script or the game has moved the object if it differs.
    pub placed: Option<Placement>,
    pub is_asleep: bool,
    /// The force and the torque for the next frame.
    pub push: Option<[Vector; 2]>,
    pub body: Option<Body>,
    pub colliders: Vec<Part<Collider, ColliderHandle>>,
    pub controller: Option<Part<Controller, ColliderHandle>>,
    pub character: Option<Character>,
    pub joints: Vec<Part<Joint, ImpulseJointHandle>>,
    pub fields: Vec<Field>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Motion {
    Fixed,
    Dynamic,
    Kinematic,
    Controlled,
}

impl Object {
    pub fn new(handle: RigidBodyHandle) -> Self {
        Self {
            handle,
            placed: None,
            is_asleep: false,
            push: None,
            body: None,
            colliders: Vec::new(),
            controller: None,
            character: None,
            joints: Vec::new(),
            fields: Vec::new(),
        }
    }

    pub fn motion(&self) -> Motion {
        match self.body.as_ref().filter(|body| body.enabled).map(|body| body.body_type) {
            _ if self.controller.as_ref().is_some_and(|part| part.data.enabled) => Motion::Controlled,
            Some(BodyType::Dynamic) => Motion::Dynamic,
            Some(BodyType::Kinematic) => Motion::Kinematic,
            Some(BodyType::Static) | None => Motion::Fixed,
        }
    }

    /// Where the solver should have the object. A controller stays upright.
    pub fn solver_pose(&self, Placement { position, rotation_degrees }: Placement) -> rapier::Pose {
        let [x, y, z] = rotation_degrees.map(f32::to_radians);
        let [x, z] = if self.motion() == Motion::Controlled { [0.0; 2] } else { [x, z] };
        rapier::Pose::from_parts(position.into(), Rotation::from_euler(EulerRot::YXZ, y, x, z))
    }
}

/// The part of a Transform that physics heeds.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Placement {
    pub position: [f32; 3],
    pub rotation_degrees: [f32; 3],
}

impl Placement {
    pub fn of(Pose { position, rotation_degrees, .. }: Pose) -> Self {
        Self { position, rotation_degrees }
    }

    pub fn from_solver(pose: &rapier::Pose) -> Self {
        let (y, x, z) = pose.rotation.to_euler(EulerRot::YXZ);
        // Adding 0 turns -0 into 0.
        Self { position: pose.translation.into(), rotation_degrees: [x, y, z].map(|angle| angle.to_degrees() + 0.0) }
    }

    pub fn is_in_range(&self) -> bool {
        self.position.iter().all(|metres| metres.abs() <= FARTHEST)
            && self.rotation_degrees.iter().all(|angle| angle.is_finite())
    }
}
