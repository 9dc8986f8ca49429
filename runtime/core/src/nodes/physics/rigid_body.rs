//! `RigidBodyComponent`'s properties. Each fails for an object that lacks the component.

use crate::systems::node::{blueprint, change, has, read};
use crate::systems::physics::Body;
use crate::{Component, Context, Fallible};

/// The name tells the compiler which component a pin takes.
pub type RigidBodyComponent = Component;

/// Whether the object has this component.
#[blueprint(type: NodeTypes::pure, category: "Physics", name: "native::RigidBodyComponent::exists")]
pub fn exists(cx: &mut Context, _self: RigidBodyComponent) -> Fallible<bool> {
    has::<Body>(cx, _self)
}

/// Whether the body moves. Without it, its colliders stay where they are.
#[blueprint(type: NodeTypes::pure, category: "Physics", name: "native::RigidBodyComponent::get_enabled")]
pub fn get_enabled(cx: &mut Context, _self: RigidBodyComponent) -> Fallible<bool> {
    Ok(read::<Body>(cx, _self)?.enabled)
}

/// Sets whether the body moves. Without it, its colliders stay where they are.
#[blueprint(type: NodeTypes::fn_, category: "Physics", name: "native::RigidBodyComponent::set_enabled")]
pub fn set_enabled(cx: &mut Context, _self: RigidBodyComponent, value: bool) -> Fallible<()> {
    change(cx, _self, |it: &mut Body| it.enabled = value)
}

/// The mass that is added to the colliders', in kilograms.
#[blueprint(type: NodeTypes::pure, category: "Physics", name: "native::RigidBodyComponent::get_mass")]
pub fn get_mass(cx: &mut Context, _self: RigidBodyComponent) -> Fallible<f32> {
    Ok(read::<Body>(cx, _self)?.mass)
}

/// Sets the mass that is added to the colliders', in kilograms.
#[blueprint(type: NodeTypes::fn_, category: "Physics", name: "native::RigidBodyComponent::set_mass")]
pub fn set_mass(cx: &mut Context, _self: RigidBodyComponent, value: f32) -> Fallible<()> {
    change(cx, _self, |it: &mut Body| it.mass = value)
}

/// How strongly gravity pulls the body, where 1 is normal.
#[blueprint(type: NodeTypes::pure, category: "Physics", name: "native::RigidBodyComponent::get_gravity_scale")]
pub fn get_gravity_scale(cx: &mut Context, _self: RigidBodyComponent) -> Fallible<f32> {
    Ok(read::<Body>(cx, _self)?.gravity_scale)
}

/// Sets how strongly gravity pulls the body, where 1 is normal.
#[blueprint(type: NodeTypes::fn_, category: "Physics", name: "native::RigidBodyComponent::set_gravity_scale")]
pub fn set_gravity_scale(cx: &mut Context, _self: RigidBodyComponent, value: f32) -> Fallible<()> {
    change(cx, _self, |it: &mut Body| it.gravity_scale = value)
}

/// How quickly the body loses speed.
#[blueprint(type: NodeTypes::pure, category: "Physics", name: "native::RigidBodyComponent::get_linear_damping")]
pub fn get_linear_damping(cx: &mut Context, _self: RigidBodyComponent) -> Fallible<f32> {
    Ok(read::<Body>(cx, _self)?.linear_damping)
}

/// Sets how quickly the body loses speed.
#[blueprint(type: NodeTypes::fn_, category: "Physics", name: "native::RigidBodyComponent::set_linear_damping")]
pub fn set_linear_damping(cx: &mut Context, _self: RigidBodyComponent, value: f32) -> Fallible<()> {
    change(cx, _self, |it: &mut Body| it.linear_damping = value)
}

/// How quickly the body loses spin.
#[blueprint(type: NodeTypes::pure, category: "Physics", name: "native::RigidBodyComponent::get_angular_damping")]
pub fn get_angular_damping(cx: &mut Context, _self: RigidBodyComponent) -> Fallible<f32> {
    Ok(read::<Body>(cx, _self)?.angular_damping)
}

/// Sets how quickly the body loses spin.
#[blueprint(type: NodeTypes::fn_, category: "Physics", name: "native::RigidBodyComponent::set_angular_damping")]
pub fn set_angular_damping(cx: &mut Context, _self: RigidBodyComponent, value: f32) -> Fallible<()> {
    change(cx, _self, |it: &mut Body| it.angular_damping = value)
}

/// Whether the body may fall asleep when it rests.
#[blueprint(type: NodeTypes::pure, category: "Physics", name: "native::RigidBodyComponent::get_can_sleep")]
pub fn get_can_sleep(cx: &mut Context, _self: RigidBodyComponent) -> Fallible<bool> {
    Ok(read::<Body>(cx, _self)?.can_sleep)
}

/// Sets whether the body may fall asleep when it rests.
#[blueprint(type: NodeTypes::fn_, category: "Physics", name: "native::RigidBodyComponent::set_can_sleep")]
pub fn set_can_sleep(cx: &mut Context, _self: RigidBodyComponent, value: bool) -> Fallible<()> {
    change(cx, _self, |it: &mut Body| it.can_sleep = value)
}

/// Whether the body is swept along its path, so that it cannot pass through what moves.
#[blueprint(type: NodeTypes::pure, category: "Physics", name: "native::RigidBodyComponent::get_continuous_collision")]
pub fn get_continuous_collision(cx: &mut Context, _self: RigidBodyComponent) -> Fallible<bool> {
    Ok(read::<Body>(cx, _self)?.continuous_collision)
}

/// Sets whether the body is swept along its path, so that it cannot pass through what moves.
#[blueprint(type: NodeTypes::fn_, category: "Physics", name: "native::RigidBodyComponent::set_continuous_collision")]
pub fn set_continuous_collision(cx: &mut Context, _self: RigidBodyComponent, value: bool) -> Fallible<()> {
    change(cx, _self, |it: &mut Body| it.continuous_collision = value)
}

/// Whether the body is held still along X.
#[blueprint(type: NodeTypes::pure, category: "Physics", name: "native::RigidBodyComponent::get_lock_position_x")]
pub fn get_lock_position_x(cx: &mut Context, _self: RigidBodyComponent) -> Fallible<bool> {
    Ok(read::<Body>(cx, _self)?.lock_position_x)
}

/// Sets whether the body is held still along X.
#[blueprint(type: NodeTypes::fn_, category: "Physics", name: "native::RigidBodyComponent::set_lock_position_x")]
pub fn set_lock_position_x(cx: &mut Context, _self: RigidBodyComponent, value: bool) -> Fallible<()> {
    change(cx, _self, |it: &mut Body| it.lock_position_x = value)
}

/// Whether the body is held still along Y.
#[blueprint(type: NodeTypes::pure, category: "Physics", name: "native::RigidBodyComponent::get_lock_position_y")]
pub fn get_lock_position_y(cx: &mut Context, _self: RigidBodyComponent) -> Fallible<bool> {
    Ok(read::<Body>(cx, _self)?.lock_position_y)
}

/// Sets whether the body is held still along Y.
#[blueprint(type: NodeTypes::fn_, category: "Physics", name: "native::RigidBodyComponent::set_lock_position_y")]
pub fn set_lock_position_y(cx: &mut Context, _self: RigidBodyComponent, value: bool) -> Fallible<()> {
    change(cx, _self, |it: &mut Body| it.lock_position_y = value)
}

/// Whether the body is held still along Z.
#[blueprint(type: NodeTypes::pure, category: "Physics", name: "native::RigidBodyComponent::get_lock_position_z")]
pub fn get_lock_position_z(cx: &mut Context, _self: RigidBodyComponent) -> Fallible<bool> {
    Ok(read::<Body>(cx, _self)?.lock_position_z)
}

/// Sets whether the body is held still along Z.
#[blueprint(type: NodeTypes::fn_, category: "Physics", name: "native::RigidBodyComponent::set_lock_position_z")]
pub fn set_lock_position_z(cx: &mut Context, _self: RigidBodyComponent, value: bool) -> Fallible<()> {
    change(cx, _self, |it: &mut Body| it.lock_position_z = value)
}

/// Whether the body is kept from turning about X.
#[blueprint(type: NodeTypes::pure, category: "Physics", name: "native::RigidBodyComponent::get_lock_rotation_x")]
pub fn get_lock_rotation_x(cx: &mut Context, _self: RigidBodyComponent) -> Fallible<bool> {
    Ok(read::<Body>(cx, _self)?.lock_rotation_x)
}

/// Sets whether the body is kept from turning about X.
#[blueprint(type: NodeTypes::fn_, category: "Physics", name: "native::RigidBodyComponent::set_lock_rotation_x")]
pub fn set_lock_rotation_x(cx: &mut Context, _self: RigidBodyComponent, value: bool) -> Fallible<()> {
    change(cx, _self, |it: &mut Body| it.lock_rotation_x = value)
}

/// Whether the body is kept from turning about Y.
#[blueprint(type: NodeTypes::pure, category: "Physics", name: "native::RigidBodyComponent::get_lock_rotation_y")]
pub fn get_lock_rotation_y(cx: &mut Context, _self: RigidBodyComponent) -> Fallible<bool> {
    Ok(read::<Body>(cx, _self)?.lock_rotation_y)
}

/// Sets whether the body is kept from turning about Y.
#[blueprint(type: NodeTypes::fn_, category: "Physics", name: "native::RigidBodyComponent::set_lock_rotation_y")]
pub fn set_lock_rotation_y(cx: &mut Context, _self: RigidBodyComponent, value: bool) -> Fallible<()> {
    change(cx, _self, |it: &mut Body| it.lock_rotation_y = value)
}

/// Whether the body is kept from turning about Z.
#[blueprint(type: NodeTypes::pure, category: "Physics", name: "native::RigidBodyComponent::get_lock_rotation_z")]
pub fn get_lock_rotation_z(cx: &mut Context, _self: RigidBodyComponent) -> Fallible<bool> {
    Ok(read::<Body>(cx, _self)?.lock_rotation_z)
}

/// Sets whether the body is kept from turning about Z.
#[blueprint(type: NodeTypes::fn_, category: "Physics", name: "native::RigidBodyComponent::set_lock_rotation_z")]
pub fn set_lock_rotation_z(cx: &mut Context, _self: RigidBodyComponent, value: bool) -> Fallible<()> {
    change(cx, _self, |it: &mut Body| it.lock_rotation_z = value)
}

/// The velocity, in metres a second.
#[blueprint(type: NodeTypes::pure, category: "Physics", name: "native::RigidBodyComponent::get_linear_velocity")]
pub fn get_linear_velocity(cx: &mut Context, _self: RigidBodyComponent) -> Fallible<[f32; 3]> {
    Ok(read::<Body>(cx, _self)?.linear_velocity)
}

/// Sets the velocity, in metres a second.
#[blueprint(type: NodeTypes::fn_, category: "Physics", name: "native::RigidBodyComponent::set_linear_velocity")]
pub fn set_linear_velocity(cx: &mut Context, _self: RigidBodyComponent, value: [f32; 3]) -> Fallible<()> {
    change(cx, _self, |it: &mut Body| it.linear_velocity = value)
}

/// The spin about each axis, in radians a second.
#[blueprint(type: NodeTypes::pure, category: "Physics", name: "native::RigidBodyComponent::get_angular_velocity")]
pub fn get_angular_velocity(cx: &mut Context, _self: RigidBodyComponent) -> Fallible<[f32; 3]> {
    Ok(read::<Body>(cx, _self)?.angular_velocity)
}

/// Sets the spin about each axis, in radians a second.
#[blueprint(type: NodeTypes::fn_, category: "Physics", name: "native::RigidBodyComponent::set_angular_velocity")]
pub fn set_angular_velocity(cx: &mut Context, _self: RigidBodyComponent, value: [f32; 3]) -> Fallible<()> {
    change(cx, _self, |it: &mut Body| it.angular_velocity = value)
}
