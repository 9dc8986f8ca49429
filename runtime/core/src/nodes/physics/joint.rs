//! `JointComponent`'s properties. Each fails for an object that lacks the component.

use crate::systems::node::{blueprint, change, has, read};
use crate::systems::physics::Joint;
use crate::{Component, Context, Fallible};

/// The name tells the compiler which component a pin takes.
pub type JointComponent = Component;

/// Whether the object has this component.
#[blueprint(type: NodeTypes::pure, category: "Physics", name: "native::JointComponent::exists")]
pub fn exists(cx: &mut Context, _self: JointComponent) -> Fallible<bool> {
    has::<Joint>(cx, _self)
}

/// Whether the joint holds. Breaking clears it.
#[blueprint(type: NodeTypes::pure, category: "Physics", name: "native::JointComponent::get_enabled")]
pub fn get_enabled(cx: &mut Context, _self: JointComponent) -> Fallible<bool> {
    Ok(read::<Joint>(cx, _self)?.enabled)
}

/// Sets whether the joint holds. Breaking clears it.
#[blueprint(type: NodeTypes::fn_, category: "Physics", name: "native::JointComponent::set_enabled")]
pub fn set_enabled(cx: &mut Context, _self: JointComponent, value: bool) -> Fallible<()> {
    change(cx, _self, |it: &mut Joint| it.enabled = value)
}

/// The force that breaks the joint. At 0 nothing does.
#[blueprint(type: NodeTypes::pure, category: "Physics", name: "native::JointComponent::get_break_force")]
pub fn get_break_force(cx: &mut Context, _self: JointComponent) -> Fallible<f32> {
    Ok(read::<Joint>(cx, _self)?.break_force)
}

/// Sets the force that breaks the joint. At 0 nothing does.
#[blueprint(type: NodeTypes::fn_, category: "Physics", name: "native::JointComponent::set_break_force")]
pub fn set_break_force(cx: &mut Context, _self: JointComponent, value: f32) -> Fallible<()> {
    change(cx, _self, |it: &mut Joint| it.break_force = value)
}

/// The name of the object at the joint's other end. Empty is the world.
#[blueprint(type: NodeTypes::pure, category: "Physics", name: "native::JointComponent::get_connected_object")]
pub fn get_connected_object(cx: &mut Context, _self: JointComponent) -> Fallible<String> {
    Ok(read::<Joint>(cx, _self)?.connected_object)
}

/// Sets the name of the object at the joint's other end. Empty is the world.
#[blueprint(type: NodeTypes::fn_, category: "Physics", name: "native::JointComponent::set_connected_object")]
pub fn set_connected_object(cx: &mut Context, _self: JointComponent, value: &str) -> Fallible<()> {
    change(cx, _self, |it: &mut Joint| it.connected_object = value.to_owned())
}

/// Whether a hinge's or a slider's limits apply.
#[blueprint(type: NodeTypes::pure, category: "Physics", name: "native::JointComponent::get_limits_enabled")]
pub fn get_limits_enabled(cx: &mut Context, _self: JointComponent) -> Fallible<bool> {
    Ok(read::<Joint>(cx, _self)?.limits_enabled)
}

/// Sets whether a hinge's or a slider's limits apply.
#[blueprint(type: NodeTypes::fn_, category: "Physics", name: "native::JointComponent::set_limits_enabled")]
pub fn set_limits_enabled(cx: &mut Context, _self: JointComponent, value: bool) -> Fallible<()> {
    change(cx, _self, |it: &mut Joint| it.limits_enabled = value)
}

/// The lower limit, in degrees for a hinge and metres for a slider.
#[blueprint(type: NodeTypes::pure, category: "Physics", name: "native::JointComponent::get_limit_min")]
pub fn get_limit_min(cx: &mut Context, _self: JointComponent) -> Fallible<f32> {
    Ok(read::<Joint>(cx, _self)?.limit_min)
}

/// Sets the lower limit, in degrees for a hinge and metres for a slider.
#[blueprint(type: NodeTypes::fn_, category: "Physics", name: "native::JointComponent::set_limit_min")]
pub fn set_limit_min(cx: &mut Context, _self: JointComponent, value: f32) -> Fallible<()> {
    change(cx, _self, |it: &mut Joint| it.limit_min = value)
}

/// The upper limit, in degrees for a hinge and metres for a slider.
#[blueprint(type: NodeTypes::pure, category: "Physics", name: "native::JointComponent::get_limit_max")]
pub fn get_limit_max(cx: &mut Context, _self: JointComponent) -> Fallible<f32> {
    Ok(read::<Joint>(cx, _self)?.limit_max)
}

/// Sets the upper limit, in degrees for a hinge and metres for a slider.
#[blueprint(type: NodeTypes::fn_, category: "Physics", name: "native::JointComponent::set_limit_max")]
pub fn set_limit_max(cx: &mut Context, _self: JointComponent, value: f32) -> Fallible<()> {
    change(cx, _self, |it: &mut Joint| it.limit_max = value)
}

/// A spring's force for each metre that it is stretched.
#[blueprint(type: NodeTypes::pure, category: "Physics", name: "native::JointComponent::get_stiffness")]
pub fn get_stiffness(cx: &mut Context, _self: JointComponent) -> Fallible<f32> {
    Ok(read::<Joint>(cx, _self)?.stiffness)
}

/// Sets a spring's force for each metre that it is stretched.
#[blueprint(type: NodeTypes::fn_, category: "Physics", name: "native::JointComponent::set_stiffness")]
pub fn set_stiffness(cx: &mut Context, _self: JointComponent, value: f32) -> Fallible<()> {
    change(cx, _self, |it: &mut Joint| it.stiffness = value)
}

/// How quickly a spring comes to rest.
#[blueprint(type: NodeTypes::pure, category: "Physics", name: "native::JointComponent::get_damping")]
pub fn get_damping(cx: &mut Context, _self: JointComponent) -> Fallible<f32> {
    Ok(read::<Joint>(cx, _self)?.damping)
}

/// Sets how quickly a spring comes to rest.
#[blueprint(type: NodeTypes::fn_, category: "Physics", name: "native::JointComponent::set_damping")]
pub fn set_damping(cx: &mut Context, _self: JointComponent, value: f32) -> Fallible<()> {
    change(cx, _self, |it: &mut Joint| it.damping = value)
}

/// The length at which a spring is slack.
#[blueprint(type: NodeTypes::pure, category: "Physics", name: "native::JointComponent::get_rest_length")]
pub fn get_rest_length(cx: &mut Context, _self: JointComponent) -> Fallible<f32> {
    Ok(read::<Joint>(cx, _self)?.rest_length)
}

/// Sets the length at which a spring is slack.
#[blueprint(type: NodeTypes::fn_, category: "Physics", name: "native::JointComponent::set_rest_length")]
pub fn set_rest_length(cx: &mut Context, _self: JointComponent, value: f32) -> Fallible<()> {
    change(cx, _self, |it: &mut Joint| it.rest_length = value)
}
