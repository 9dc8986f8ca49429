//! `ColliderComponent`'s properties. Each fails for an object that lacks the component.

use crate::systems::node::{blueprint, change, has, read};
use crate::systems::physics::Collider;
use crate::{Component, Context, Fallible};

/// The name tells the compiler which component a pin takes.
pub type ColliderComponent = Component;

/// Whether the object has this component.
#[blueprint(type: NodeTypes::pure, category: "Physics", name: "native::ColliderComponent::exists")]
pub fn exists(cx: &mut Context, _self: ColliderComponent) -> Fallible<bool> {
    has::<Collider>(cx, _self)
}

/// Whether the collider is in the scene.
#[blueprint(type: NodeTypes::pure, category: "Physics", name: "native::ColliderComponent::get_enabled")]
pub fn get_enabled(cx: &mut Context, _self: ColliderComponent) -> Fallible<bool> {
    Ok(read::<Collider>(cx, _self)?.enabled)
}

/// Sets whether the collider is in the scene.
#[blueprint(type: NodeTypes::fn_, category: "Physics", name: "native::ColliderComponent::set_enabled")]
pub fn set_enabled(cx: &mut Context, _self: ColliderComponent, value: bool) -> Fallible<()> {
    change(cx, _self, |it: &mut Collider| it.enabled = value)
}

/// Whether things pass through the collider and set it off.
#[blueprint(type: NodeTypes::pure, category: "Physics", name: "native::ColliderComponent::get_is_trigger")]
pub fn get_is_trigger(cx: &mut Context, _self: ColliderComponent) -> Fallible<bool> {
    Ok(read::<Collider>(cx, _self)?.is_trigger)
}

/// Sets whether things pass through the collider and set it off.
#[blueprint(type: NodeTypes::fn_, category: "Physics", name: "native::ColliderComponent::set_is_trigger")]
pub fn set_is_trigger(cx: &mut Context, _self: ColliderComponent, value: bool) -> Fallible<()> {
    change(cx, _self, |it: &mut Collider| it.is_trigger = value)
}

/// The collider's offset from its object.
#[blueprint(type: NodeTypes::pure, category: "Physics", name: "native::ColliderComponent::get_center")]
pub fn get_center(cx: &mut Context, _self: ColliderComponent) -> Fallible<[f32; 3]> {
    Ok(read::<Collider>(cx, _self)?.center)
}

/// Sets the collider's offset from its object.
#[blueprint(type: NodeTypes::fn_, category: "Physics", name: "native::ColliderComponent::set_center")]
pub fn set_center(cx: &mut Context, _self: ColliderComponent, value: [f32; 3]) -> Fallible<()> {
    change(cx, _self, |it: &mut Collider| it.center = value)
}

/// Half of a box's size along each axis.
#[blueprint(type: NodeTypes::pure, category: "Physics", name: "native::ColliderComponent::get_half_extents")]
pub fn get_half_extents(cx: &mut Context, _self: ColliderComponent) -> Fallible<[f32; 3]> {
    Ok(read::<Collider>(cx, _self)?.half_extents)
}

/// Sets half of a box's size along each axis.
#[blueprint(type: NodeTypes::fn_, category: "Physics", name: "native::ColliderComponent::set_half_extents")]
pub fn set_half_extents(cx: &mut Context, _self: ColliderComponent, value: [f32; 3]) -> Fallible<()> {
    change(cx, _self, |it: &mut Collider| it.half_extents = value)
}

/// The radius of a sphere, capsule, cylinder or cone.
#[blueprint(type: NodeTypes::pure, category: "Physics", name: "native::ColliderComponent::get_radius")]
pub fn get_radius(cx: &mut Context, _self: ColliderComponent) -> Fallible<f32> {
    Ok(read::<Collider>(cx, _self)?.radius)
}

/// Sets the radius of a sphere, capsule, cylinder or cone.
#[blueprint(type: NodeTypes::fn_, category: "Physics", name: "native::ColliderComponent::set_radius")]
pub fn set_radius(cx: &mut Context, _self: ColliderComponent, value: f32) -> Fallible<()> {
    change(cx, _self, |it: &mut Collider| it.radius = value)
}

/// The height of a cylinder, a cone, or a capsule less its caps.
#[blueprint(type: NodeTypes::pure, category: "Physics", name: "native::ColliderComponent::get_height")]
pub fn get_height(cx: &mut Context, _self: ColliderComponent) -> Fallible<f32> {
    Ok(read::<Collider>(cx, _self)?.height)
}

/// Sets the height of a cylinder, a cone, or a capsule less its caps.
#[blueprint(type: NodeTypes::fn_, category: "Physics", name: "native::ColliderComponent::set_height")]
pub fn set_height(cx: &mut Context, _self: ColliderComponent, value: f32) -> Fallible<()> {
    change(cx, _self, |it: &mut Collider| it.height = value)
}

/// The collider's layer.
#[blueprint(type: NodeTypes::pure, category: "Physics", name: "native::ColliderComponent::get_layer")]
pub fn get_layer(cx: &mut Context, _self: ColliderComponent) -> Fallible<String> {
    Ok(read::<Collider>(cx, _self)?.layer)
}

/// Sets the collider's layer.
#[blueprint(type: NodeTypes::fn_, category: "Physics", name: "native::ColliderComponent::set_layer")]
pub fn set_layer(cx: &mut Context, _self: ColliderComponent, value: &str) -> Fallible<()> {
    change(cx, _self, |it: &mut Collider| it.layer = value.to_owned())
}
