//! Nodes that poll input and change mappings. A key is named as in an input map: `Keyboard.KeyW`, `Mouse.XY`.

pub mod player_input;

use crate::math::{Vec2, Vec3};
use crate::systems::node::blueprint;
use crate::{Context, Entity, Fallible};

fn read_pair(cx: &Context, key: &str) -> Fallible<Vec2> {
    let [x, y, _] = cx.systems.input.state.keys.now.read(key)?;
    Ok(Vec2::new(x as f32, y as f32))
}

/// Whether a key, a mouse button or a gamepad button is down, or an axis is half way out.
#[blueprint(type: NodeTypes::pure, category: "Input", name: "native::input::is_key_down", names: "key: key")]
pub fn is_key_down(cx: &mut Context, key: &str) -> Fallible<bool> {
    cx.systems.input.state.keys.now.is_down(key)
}

/// Whether the key went down in this frame.
#[blueprint(type: NodeTypes::pure, category: "Input", name: "native::input::was_key_pressed", names: "key: key")]
pub fn was_key_pressed(cx: &mut Context, key: &str) -> Fallible<bool> {
    let keys = &cx.systems.input.state.keys;
    Ok(keys.now.is_down(key)? && !keys.before.is_down(key)?)
}

/// Whether the key came up in this frame.
#[blueprint(type: NodeTypes::pure, category: "Input", name: "native::input::was_key_released", names: "key: key")]
pub fn was_key_released(cx: &mut Context, key: &str) -> Fallible<bool> {
    let keys = &cx.systems.input.state.keys;
    Ok(keys.before.is_down(key)? && !keys.now.is_down(key)?)
}

/// The value of an axis, such as `Gamepad.LeftTrigger`, or 0 or 1 for a button.
#[blueprint(type: NodeTypes::pure, category: "Input", name: "native::input::axis", names: "key: key")]
pub fn axis(cx: &mut Context, key: &str) -> Fallible<f64> {
    Ok(cx.systems.input.state.keys.now.read(key)?[0])
}

/// The value of a key with two axes, such as `Gamepad.LeftStick`. Right and up are positive.
#[blueprint(type: NodeTypes::pure, category: "Input", name: "native::input::axes", names: "key: key")]
pub fn axes(cx: &mut Context, key: &str) -> Fallible<Vec2> {
    read_pair(cx, key)
}

/// How far the mouse moved in this frame, in pixels to the right and up.
#[blueprint(type: NodeTypes::pure, category: "Input", name: "native::input::mouse_delta")]
pub fn mouse_delta(cx: &mut Context) -> Fallible<Vec2> {
    read_pair(cx, "Mouse.XY")
}

/// How many notches the wheel turned up in this frame.
#[blueprint(type: NodeTypes::pure, category: "Input", name: "native::input::mouse_wheel")]
pub fn mouse_wheel(cx: &mut Context) -> Fallible<f64> {
    Ok(cx.systems.input.state.keys.now.read("Mouse.Wheel")?[0])
}

/// Where the game last said that the pointer is.
#[blueprint(type: NodeTypes::pure, category: "Input", name: "native::input::mouse_position")]
pub fn mouse_position(cx: &mut Context) -> Fallible<Vec2> {
    Ok(Vec2::from_array(cx.systems.input.state.keys.cursor))
}

/// Whether the action of this name is triggered, under any mapping in use.
#[blueprint(
    type: NodeTypes::pure,
    category: "Input",
    name: "native::input::is_action_triggered",
    names: "action: action"
)]
pub fn is_action_triggered(cx: &mut Context, action: &str) -> Fallible<bool> {
    Ok(cx.systems.input.action(action)?.0)
}

/// The action's value, under the mapping in use that drives it furthest. Axes that it lacks are 0.
#[blueprint(type: NodeTypes::pure, category: "Input", name: "native::input::action_value", names: "action: action")]
pub fn action_value(cx: &mut Context, action: &str) -> Fallible<Vec3> {
    Ok(Vec3::from_array(cx.systems.input.action(action)?.1.map(|axis| axis as f32)))
}

/// Puts an input map, by path or id, on an object. With the none entity its events are global. `priority` is added to
/// its own.
#[blueprint(type: NodeTypes::fn_, category: "Input", name: "native::input::add_mapping", names: "mapping: mapping")]
pub fn add_mapping(cx: &mut Context, mapping: &str, priority: i64, entity: Entity) -> Fallible<()> {
    cx.systems.input.add_mapping(mapping, priority, entity)
}

/// Takes an input map off an object, or with the none entity off the game. Its actions end in the next frame.
#[blueprint(type: NodeTypes::fn_, category: "Input", name: "native::input::remove_mapping", names: "mapping: mapping")]
pub fn remove_mapping(cx: &mut Context, mapping: &str, entity: Entity) -> Fallible<()> {
    cx.systems.input.remove_mapping(mapping, entity)
}

/// Turns an input map off or on again. It keeps its priority and its place.
#[blueprint(
    type: NodeTypes::fn_,
    category: "Input",
    name: "native::input::set_mapping_enabled",
    names: "mapping: mapping"
)]
pub fn set_mapping_enabled(cx: &mut Context, mapping: &str, entity: Entity, enabled: bool) -> Fallible<()> {
    cx.systems.input.set_mapping_enabled(mapping, entity, enabled)
}
