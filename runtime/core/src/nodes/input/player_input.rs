//! `PlayerInputComponent`'s properties. Each fails for an object that lacks the component.

use crate::systems::input::PlayerInput;
use crate::systems::node::{blueprint, change, has, read};
use crate::{Component, Context, Fallible};

/// The name tells the compiler which component a pin takes.
pub type PlayerInputComponent = Component;

/// Whether the object has this component.
#[blueprint(type: NodeTypes::pure, category: "Input", name: "native::PlayerInputComponent::exists")]
pub fn exists(cx: &mut Context, _self: PlayerInputComponent) -> Fallible<bool> {
    has::<PlayerInput>(cx, _self)
}

/// Whether the component's mapping runs.
#[blueprint(type: NodeTypes::pure, category: "Input", name: "native::PlayerInputComponent::get_enabled")]
pub fn get_enabled(cx: &mut Context, _self: PlayerInputComponent) -> Fallible<bool> {
    Ok(read::<PlayerInput>(cx, _self)?.enabled)
}

/// Sets whether the component's mapping runs.
#[blueprint(type: NodeTypes::fn_, category: "Input", name: "native::PlayerInputComponent::set_enabled")]
pub fn set_enabled(cx: &mut Context, _self: PlayerInputComponent, value: bool) -> Fallible<()> {
    change(cx, _self, |it: &mut PlayerInput| it.enabled = value)
}

/// What is added to the mapping's priority.
#[blueprint(type: NodeTypes::pure, category: "Input", name: "native::PlayerInputComponent::get_priority")]
pub fn get_priority(cx: &mut Context, _self: PlayerInputComponent) -> Fallible<i64> {
    Ok(read::<PlayerInput>(cx, _self)?.priority)
}

/// Sets what is added to the mapping's priority.
#[blueprint(type: NodeTypes::fn_, category: "Input", name: "native::PlayerInputComponent::set_priority")]
pub fn set_priority(cx: &mut Context, _self: PlayerInputComponent, value: i64) -> Fallible<()> {
    change(cx, _self, |it: &mut PlayerInput| it.priority = value)
}

/// The path or the id of the input map. Empty is none.
#[blueprint(type: NodeTypes::pure, category: "Input", name: "native::PlayerInputComponent::get_mapping")]
pub fn get_mapping(cx: &mut Context, _self: PlayerInputComponent) -> Fallible<String> {
    Ok(read::<PlayerInput>(cx, _self)?.mapping)
}

/// Sets the path or the id of the input map. Empty is none.
#[blueprint(
    type: NodeTypes::fn_,
    category: "Input",
    name: "native::PlayerInputComponent::set_mapping",
    names: "value: mapping"
)]
pub fn set_mapping(cx: &mut Context, _self: PlayerInputComponent, value: &str) -> Fallible<()> {
    if !value.is_empty() {
        cx.systems.input.check_mapping(value)?;
    }
    change(cx, _self, |it: &mut PlayerInput| it.mapping = value.to_owned())
}
