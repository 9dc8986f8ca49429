//! Nodes that move bodies. Vectors are in the world's axes, and only a dynamic body heeds a force or an impulse.

use rapier3d::prelude::{RigidBody, Vector};

use super::rigid_body::RigidBodyComponent;
use crate::math::Vec3;
use crate::systems::node::{blueprint, change, read};
use crate::systems::physics::{Body, BodyType};
use crate::{Context, Fallible};

fn vector(value: Vec3) -> Vector {
    value.to_array().into()
}

fn act(cx: &mut Context, body: RigidBodyComponent, act: impl FnOnce(&mut RigidBody)) -> Fallible<()> {
    let pose = cx.host.pose(body.entity).unwrap_or_default();
    cx.systems.physics.act_on(body.entity, pose, act)
}

/// Pushes the body through the next frame, in newtons. Call it on every tick for a steady force.
#[blueprint(type: NodeTypes::fn_, category: "Physics", name: "native::physics::add_force")]
pub fn add_force(cx: &mut Context, _self: RigidBodyComponent, force: Vec3) -> Fallible<()> {
    cx.systems.physics.push(_self.entity, vector(force), Vector::ZERO)
}

/// `add_force`, at a point in the world, so that it also turns the body.
#[blueprint(type: NodeTypes::fn_, category: "Physics", name: "native::physics::add_force_at")]
pub fn add_force_at(cx: &mut Context, _self: RigidBodyComponent, force: Vec3, point: Vec3) -> Fallible<()> {
    let mut arm = Vector::ZERO;
    act(cx, _self, |body| arm = vector(point) - body.center_of_mass())?;
    cx.systems.physics.push(_self.entity, vector(force), arm.cross(vector(force)))
}

/// Turns the body through the next frame, in newton metres about each axis.
#[blueprint(type: NodeTypes::fn_, category: "Physics", name: "native::physics::add_torque")]
pub fn add_torque(cx: &mut Context, _self: RigidBodyComponent, torque: Vec3) -> Fallible<()> {
    cx.systems.physics.push(_self.entity, Vector::ZERO, vector(torque))
}

/// Changes the body's velocity at once, by the impulse over its mass.
#[blueprint(type: NodeTypes::fn_, category: "Physics", name: "native::physics::add_impulse")]
pub fn add_impulse(cx: &mut Context, _self: RigidBodyComponent, impulse: Vec3) -> Fallible<()> {
    act(cx, _self, |body| body.apply_impulse(vector(impulse), true))
}

/// `add_impulse`, at a point in the world, so that it also turns the body.
#[blueprint(type: NodeTypes::fn_, category: "Physics", name: "native::physics::add_impulse_at")]
pub fn add_impulse_at(cx: &mut Context, _self: RigidBodyComponent, impulse: Vec3, point: Vec3) -> Fallible<()> {
    act(cx, _self, |body| body.apply_impulse_at_point(vector(impulse), vector(point), true))
}

/// Changes the body's spin at once.
#[blueprint(type: NodeTypes::fn_, category: "Physics", name: "native::physics::add_angular_impulse")]
pub fn add_angular_impulse(cx: &mut Context, _self: RigidBodyComponent, impulse: Vec3) -> Fallible<()> {
    act(cx, _self, |body| body.apply_torque_impulse(vector(impulse), true))
}

/// The body's velocity, in metres a second.
#[blueprint(type: NodeTypes::pure, category: "Physics", name: "native::physics::velocity")]
pub fn velocity(cx: &mut Context, _self: RigidBodyComponent) -> Fallible<Vec3> {
    Ok(Vec3::from_array(read::<Body>(cx, _self)?.linear_velocity))
}

/// Sets the body's velocity, in metres a second.
#[blueprint(type: NodeTypes::fn_, category: "Physics", name: "native::physics::set_velocity")]
pub fn set_velocity(cx: &mut Context, _self: RigidBodyComponent, velocity: Vec3) -> Fallible<()> {
    change(cx, _self, |it: &mut Body| it.linear_velocity = velocity.to_array())
}

/// The body's spin about each axis, in radians a second.
#[blueprint(type: NodeTypes::pure, category: "Physics", name: "native::physics::angular_velocity")]
pub fn angular_velocity(cx: &mut Context, _self: RigidBodyComponent) -> Fallible<Vec3> {
    Ok(Vec3::from_array(read::<Body>(cx, _self)?.angular_velocity))
}

/// Sets the body's spin about each axis, in radians a second.
#[blueprint(type: NodeTypes::fn_, category: "Physics", name: "native::physics::set_angular_velocity")]
pub fn set_angular_velocity(cx: &mut Context, _self: RigidBodyComponent, velocity: Vec3) -> Fallible<()> {
    change(cx, _self, |it: &mut Body| it.angular_velocity = velocity.to_array())
}

/// The velocity of the part of the body that is at a point in the world.
#[blueprint(type: NodeTypes::pure, category: "Physics", name: "native::physics::velocity_at")]
pub fn velocity_at(cx: &mut Context, _self: RigidBodyComponent, point: Vec3) -> Fallible<Vec3> {
    Ok(Vec3::from_array(cx.systems.physics.body(_self.entity)?.velocity_at_point(vector(point)).into()))
}

/// The body's mass with that of its colliders, in kilograms.
#[blueprint(type: NodeTypes::pure, category: "Physics", name: "native::physics::total_mass")]
pub fn total_mass(cx: &mut Context, _self: RigidBodyComponent) -> Fallible<f32> {
    Ok(cx.systems.physics.body(_self.entity)?.mass())
}

/// Makes the body follow its Transform, or with `false` move by forces.
#[blueprint(type: NodeTypes::fn_, category: "Physics", name: "native::physics::set_kinematic")]
pub fn set_kinematic(cx: &mut Context, _self: RigidBodyComponent, kinematic: bool) -> Fallible<()> {
    let body_type = if kinematic { BodyType::Kinematic } else { BodyType::Dynamic };
    change(cx, _self, |it: &mut Body| it.body_type = body_type)
}

/// Whether the body has come to rest, and costs nothing until something wakes it.
#[blueprint(type: NodeTypes::pure, category: "Physics", name: "native::physics::is_sleeping")]
pub fn is_sleeping(cx: &mut Context, _self: RigidBodyComponent) -> Fallible<bool> {
    Ok(cx.systems.physics.body(_self.entity)?.is_sleeping())
}

/// Stops the body and puts it to sleep.
#[blueprint(type: NodeTypes::fn_, category: "Physics", name: "native::physics::sleep")]
pub fn sleep(cx: &mut Context, _self: RigidBodyComponent) -> Fallible<()> {
    act(cx, _self, RigidBody::sleep)
}

/// Wakes the body.
#[blueprint(type: NodeTypes::fn_, category: "Physics", name: "native::physics::wake")]
pub fn wake(cx: &mut Context, _self: RigidBodyComponent) -> Fallible<()> {
    act(cx, _self, |body| body.wake_up(true))
}
