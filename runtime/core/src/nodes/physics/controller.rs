//! `CharacterControllerComponent`'s properties. Each fails for an object that lacks the component.

use crate::systems::node::{blueprint, change, has, read};
use crate::systems::physics::Controller;
use crate::{Component, Context, Fallible};

/// The name tells the compiler which component a pin takes.
pub type CharacterControllerComponent = Component;

/// Whether the object has this component.
#[blueprint(type: NodeTypes::pure, category: "Physics", name: "native::CharacterControllerComponent::exists")]
pub fn exists(cx: &mut Context, _self: CharacterControllerComponent) -> Fallible<bool> {
    has::<Controller>(cx, _self)
}

/// Whether the controller moves its object and blocks others.
#[blueprint(type: NodeTypes::pure, category: "Physics", name: "native::CharacterControllerComponent::get_enabled")]
pub fn get_enabled(cx: &mut Context, _self: CharacterControllerComponent) -> Fallible<bool> {
    Ok(read::<Controller>(cx, _self)?.enabled)
}

/// Sets whether the controller moves its object and blocks others.
#[blueprint(type: NodeTypes::fn_, category: "Physics", name: "native::CharacterControllerComponent::set_enabled")]
pub fn set_enabled(cx: &mut Context, _self: CharacterControllerComponent, value: bool) -> Fallible<()> {
    change(cx, _self, |it: &mut Controller| it.enabled = value)
}

/// The velocity that the controller tries to move at, in the world's axes.
#[blueprint(
    type: NodeTypes::pure,
    category: "Physics",
    name: "native::CharacterControllerComponent::get_desired_velocity"
)]
pub fn get_desired_velocity(cx: &mut Context, _self: CharacterControllerComponent) -> Fallible<[f32; 3]> {
    Ok(read::<Controller>(cx, _self)?.desired_velocity)
}

/// Sets the velocity that the controller tries to move at, in the world's axes.
#[blueprint(
    type: NodeTypes::fn_,
    category: "Physics",
    name: "native::CharacterControllerComponent::set_desired_velocity"
)]
pub fn set_desired_velocity(cx: &mut Context, _self: CharacterControllerComponent, value: [f32; 3]) -> Fallible<()> {
    change(cx, _self, |it: &mut Controller| it.desired_velocity = value)
}

/// The speed of the jump or the fall, where up is positive.
#[blueprint(
    type: NodeTypes::pure,
    category: "Physics",
    name: "native::CharacterControllerComponent::get_vertical_velocity"
)]
pub fn get_vertical_velocity(cx: &mut Context, _self: CharacterControllerComponent) -> Fallible<f32> {
    Ok(read::<Controller>(cx, _self)?.vertical_velocity)
}

/// Sets the speed of the jump or the fall, where up is positive.
#[blueprint(
    type: NodeTypes::fn_,
    category: "Physics",
    name: "native::CharacterControllerComponent::set_vertical_velocity"
)]
pub fn set_vertical_velocity(cx: &mut Context, _self: CharacterControllerComponent, value: f32) -> Fallible<()> {
    change(cx, _self, |it: &mut Controller| it.vertical_velocity = value)
}

/// Whether the controller stands on something.
#[blueprint(type: NodeTypes::pure, category: "Physics", name: "native::CharacterControllerComponent::get_grounded")]
pub fn get_grounded(cx: &mut Context, _self: CharacterControllerComponent) -> Fallible<bool> {
    Ok(read::<Controller>(cx, _self)?.grounded)
}

/// Sets whether the controller stands on something.
#[blueprint(type: NodeTypes::fn_, category: "Physics", name: "native::CharacterControllerComponent::set_grounded")]
pub fn set_grounded(cx: &mut Context, _self: CharacterControllerComponent, value: bool) -> Fallible<()> {
    change(cx, _self, |it: &mut Controller| it.grounded = value)
}

/// How strongly gravity pulls the controller, where 1 is normal.
#[blueprint(
    type: NodeTypes::pure,
    category: "Physics",
    name: "native::CharacterControllerComponent::get_gravity_scale"
)]
pub fn get_gravity_scale(cx: &mut Context, _self: CharacterControllerComponent) -> Fallible<f32> {
    Ok(read::<Controller>(cx, _self)?.gravity_scale)
}

/// Sets how strongly gravity pulls the controller, where 1 is normal.
#[blueprint(type: NodeTypes::fn_, category: "Physics", name: "native::CharacterControllerComponent::set_gravity_scale")]
pub fn set_gravity_scale(cx: &mut Context, _self: CharacterControllerComponent, value: f32) -> Fallible<()> {
    change(cx, _self, |it: &mut Controller| it.gravity_scale = value)
}

/// The capsule's radius.
#[blueprint(type: NodeTypes::pure, category: "Physics", name: "native::CharacterControllerComponent::get_radius")]
pub fn get_radius(cx: &mut Context, _self: CharacterControllerComponent) -> Fallible<f32> {
    Ok(read::<Controller>(cx, _self)?.radius)
}

/// Sets the capsule's radius.
#[blueprint(type: NodeTypes::fn_, category: "Physics", name: "native::CharacterControllerComponent::set_radius")]
pub fn set_radius(cx: &mut Context, _self: CharacterControllerComponent, value: f32) -> Fallible<()> {
    change(cx, _self, |it: &mut Controller| it.radius = value)
}

/// The capsule's height, with its caps.
#[blueprint(type: NodeTypes::pure, category: "Physics", name: "native::CharacterControllerComponent::get_height")]
pub fn get_height(cx: &mut Context, _self: CharacterControllerComponent) -> Fallible<f32> {
    Ok(read::<Controller>(cx, _self)?.height)
}

/// Sets the capsule's height, with its caps.
#[blueprint(type: NodeTypes::fn_, category: "Physics", name: "native::CharacterControllerComponent::set_height")]
pub fn set_height(cx: &mut Context, _self: CharacterControllerComponent, value: f32) -> Fallible<()> {
    change(cx, _self, |it: &mut Controller| it.height = value)
}

/// The gap that the capsule keeps from what it touches.
#[blueprint(type: NodeTypes::pure, category: "Physics", name: "native::CharacterControllerComponent::get_skin_width")]
pub fn get_skin_width(cx: &mut Context, _self: CharacterControllerComponent) -> Fallible<f32> {
    Ok(read::<Controller>(cx, _self)?.skin_width)
}

/// Sets the gap that the capsule keeps from what it touches.
#[blueprint(type: NodeTypes::fn_, category: "Physics", name: "native::CharacterControllerComponent::set_skin_width")]
pub fn set_skin_width(cx: &mut Context, _self: CharacterControllerComponent, value: f32) -> Fallible<()> {
    change(cx, _self, |it: &mut Controller| it.skin_width = value)
}

/// The highest step that the controller climbs.
#[blueprint(type: NodeTypes::pure, category: "Physics", name: "native::CharacterControllerComponent::get_step_height")]
pub fn get_step_height(cx: &mut Context, _self: CharacterControllerComponent) -> Fallible<f32> {
    Ok(read::<Controller>(cx, _self)?.step_height)
}

/// Sets the highest step that the controller climbs.
#[blueprint(type: NodeTypes::fn_, category: "Physics", name: "native::CharacterControllerComponent::set_step_height")]
pub fn set_step_height(cx: &mut Context, _self: CharacterControllerComponent, value: f32) -> Fallible<()> {
    change(cx, _self, |it: &mut Controller| it.step_height = value)
}

/// The steepest slope that the controller climbs.
#[blueprint(
    type: NodeTypes::pure,
    category: "Physics",
    name: "native::CharacterControllerComponent::get_slope_limit_degrees"
)]
pub fn get_slope_limit_degrees(cx: &mut Context, _self: CharacterControllerComponent) -> Fallible<f32> {
    Ok(read::<Controller>(cx, _self)?.slope_limit_degrees)
}

/// Sets the steepest slope that the controller climbs.
#[blueprint(
    type: NodeTypes::fn_,
    category: "Physics",
    name: "native::CharacterControllerComponent::set_slope_limit_degrees"
)]
pub fn set_slope_limit_degrees(cx: &mut Context, _self: CharacterControllerComponent, value: f32) -> Fallible<()> {
    change(cx, _self, |it: &mut Controller| it.slope_limit_degrees = value)
}

/// The deepest drop that the controller follows without falling.
#[blueprint(
    type: NodeTypes::pure,
    category: "Physics",
    name: "native::CharacterControllerComponent::get_snap_to_ground"
)]
pub fn get_snap_to_ground(cx: &mut Context, _self: CharacterControllerComponent) -> Fallible<f32> {
    Ok(read::<Controller>(cx, _self)?.snap_to_ground)
}

/// Sets the deepest drop that the controller follows without falling.
#[blueprint(
    type: NodeTypes::fn_,
    category: "Physics",
    name: "native::CharacterControllerComponent::set_snap_to_ground"
)]
pub fn set_snap_to_ground(cx: &mut Context, _self: CharacterControllerComponent, value: f32) -> Fallible<()> {
    change(cx, _self, |it: &mut Controller| it.snap_to_ground = value)
}

/// Whether the controller pushes the bodies that it walks into.
#[blueprint(
    type: NodeTypes::pure,
    category: "Physics",
    name: "native::CharacterControllerComponent::get_push_dynamic_bodies"
)]
pub fn get_push_dynamic_bodies(cx: &mut Context, _self: CharacterControllerComponent) -> Fallible<bool> {
    Ok(read::<Controller>(cx, _self)?.push_dynamic_bodies)
}

/// Sets whether the controller pushes the bodies that it walks into.
#[blueprint(
    type: NodeTypes::fn_,
    category: "Physics",
    name: "native::CharacterControllerComponent::set_push_dynamic_bodies"
)]
pub fn set_push_dynamic_bodies(cx: &mut Context, _self: CharacterControllerComponent, value: bool) -> Fallible<()> {
    change(cx, _self, |it: &mut Controller| it.push_dynamic_bodies = value)
}

/// The mass that the controller pushes with.
#[blueprint(type: NodeTypes::pure, category: "Physics", name: "native::CharacterControllerComponent::get_mass")]
pub fn get_mass(cx: &mut Context, _self: CharacterControllerComponent) -> Fallible<f32> {
    Ok(read::<Controller>(cx, _self)?.mass)
}

/// Sets the mass that the controller pushes with.
#[blueprint(type: NodeTypes::fn_, category: "Physics", name: "native::CharacterControllerComponent::set_mass")]
pub fn set_mass(cx: &mut Context, _self: CharacterControllerComponent, value: f32) -> Fallible<()> {
    change(cx, _self, |it: &mut Controller| it.mass = value)
}

/// The greatest force that the controller pushes with.
#[blueprint(type: NodeTypes::pure, category: "Physics", name: "native::CharacterControllerComponent::get_push_force")]
pub fn get_push_force(cx: &mut Context, _self: CharacterControllerComponent) -> Fallible<f32> {
    Ok(read::<Controller>(cx, _self)?.push_force)
}

/// Sets the greatest force that the controller pushes with.
#[blueprint(type: NodeTypes::fn_, category: "Physics", name: "native::CharacterControllerComponent::set_push_force")]
pub fn set_push_force(cx: &mut Context, _self: CharacterControllerComponent, value: f32) -> Fallible<()> {
    change(cx, _self, |it: &mut Controller| it.push_force = value)
}
