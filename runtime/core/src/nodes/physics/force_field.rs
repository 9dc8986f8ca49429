//! `ForceFieldComponent`'s properties. Each fails for an object that lacks the component.

use crate::systems::node::{blueprint, change, has, read};
use crate::systems::physics::ForceField;
use crate::{Component, Context, Fallible};

/// The name tells the compiler which component a pin takes.
pub type ForceFieldComponent = Component;

/// Whether the object has this component.
#[blueprint(type: NodeTypes::pure, category: "Physics", name: "native::ForceFieldComponent::exists")]
pub fn exists(cx: &mut Context, _self: ForceFieldComponent) -> Fallible<bool> {
    has::<ForceField>(cx, _self)
}

/// Whether the field acts.
#[blueprint(type: NodeTypes::pure, category: "Physics", name: "native::ForceFieldComponent::get_enabled")]
pub fn get_enabled(cx: &mut Context, _self: ForceFieldComponent) -> Fallible<bool> {
    Ok(read::<ForceField>(cx, _self)?.enabled)
}

/// Sets whether the field acts.
#[blueprint(type: NodeTypes::fn_, category: "Physics", name: "native::ForceFieldComponent::set_enabled")]
pub fn set_enabled(cx: &mut Context, _self: ForceFieldComponent, value: bool) -> Fallible<()> {
    change(cx, _self, |it: &mut ForceField| it.enabled = value)
}

/// The force at the field's centre.
#[blueprint(type: NodeTypes::pure, category: "Physics", name: "native::ForceFieldComponent::get_strength")]
pub fn get_strength(cx: &mut Context, _self: ForceFieldComponent) -> Fallible<f32> {
    Ok(read::<ForceField>(cx, _self)?.strength)
}

/// Sets the force at the field's centre.
#[blueprint(type: NodeTypes::fn_, category: "Physics", name: "native::ForceFieldComponent::set_strength")]
pub fn set_strength(cx: &mut Context, _self: ForceFieldComponent, value: f32) -> Fallible<()> {
    change(cx, _self, |it: &mut ForceField| it.strength = value)
}

/// How far the field reaches.
#[blueprint(type: NodeTypes::pure, category: "Physics", name: "native::ForceFieldComponent::get_radius")]
pub fn get_radius(cx: &mut Context, _self: ForceFieldComponent) -> Fallible<f32> {
    Ok(read::<ForceField>(cx, _self)?.radius)
}

/// Sets how far the field reaches.
#[blueprint(type: NodeTypes::fn_, category: "Physics", name: "native::ForceFieldComponent::set_radius")]
pub fn set_radius(cx: &mut Context, _self: ForceFieldComponent, value: f32) -> Fallible<()> {
    change(cx, _self, |it: &mut ForceField| it.radius = value)
}

/// The way that a directional field pushes, in the world's axes.
#[blueprint(type: NodeTypes::pure, category: "Physics", name: "native::ForceFieldComponent::get_direction")]
pub fn get_direction(cx: &mut Context, _self: ForceFieldComponent) -> Fallible<[f32; 3]> {
    Ok(read::<ForceField>(cx, _self)?.direction)
}

/// Sets the way that a directional field pushes, in the world's axes.
#[blueprint(type: NodeTypes::fn_, category: "Physics", name: "native::ForceFieldComponent::set_direction")]
pub fn set_direction(cx: &mut Context, _self: ForceFieldComponent, value: [f32; 3]) -> Fallible<()> {
    change(cx, _self, |it: &mut ForceField| it.direction = value)
}
