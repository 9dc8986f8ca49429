//! `CharacterComponent`'s properties and methods. Each fails for an object that lacks the component.

use crate::systems::node::{blueprint, change, has, read};
use crate::systems::physics::Character;
use crate::{Component, Context, Fallible};

/// The name tells the compiler which component a pin takes.
pub type CharacterComponent = Component;

/// Whether the object has this component.
#[blueprint(type: NodeTypes::pure, category: "Character", name: "native::CharacterComponent::exists")]
pub fn exists(cx: &mut Context, _self: CharacterComponent) -> Fallible<bool> {
    has::<Character>(cx, _self)
}

/// Whether the character steers its object.
#[blueprint(type: NodeTypes::pure, category: "Character", name: "native::CharacterComponent::get_enabled")]
pub fn get_enabled(cx: &mut Context, _self: CharacterComponent) -> Fallible<bool> {
    Ok(read::<Character>(cx, _self)?.enabled)
}

/// Sets whether the character steers its object.
#[blueprint(type: NodeTypes::fn_, category: "Character", name: "native::CharacterComponent::set_enabled")]
pub fn set_enabled(cx: &mut Context, _self: CharacterComponent, value: bool) -> Fallible<()> {
    change(cx, _self, |it: &mut Character| it.enabled = value)
}

/// The speed at full input, in metres a second.
#[blueprint(type: NodeTypes::pure, category: "Character", name: "native::CharacterComponent::get_walk_speed")]
pub fn get_walk_speed(cx: &mut Context, _self: CharacterComponent) -> Fallible<f32> {
    Ok(read::<Character>(cx, _self)?.walk_speed)
}

/// Sets the speed at full input, in metres a second.
#[blueprint(type: NodeTypes::fn_, category: "Character", name: "native::CharacterComponent::set_walk_speed")]
pub fn set_walk_speed(cx: &mut Context, _self: CharacterComponent, value: f32) -> Fallible<()> {
    change(cx, _self, |it: &mut Character| it.walk_speed = value)
}

/// The upward speed that a jump starts with.
#[blueprint(type: NodeTypes::pure, category: "Character", name: "native::CharacterComponent::get_jump_speed")]
pub fn get_jump_speed(cx: &mut Context, _self: CharacterComponent) -> Fallible<f32> {
    Ok(read::<Character>(cx, _self)?.jump_speed)
}

/// Sets the upward speed that a jump starts with.
#[blueprint(type: NodeTypes::fn_, category: "Character", name: "native::CharacterComponent::set_jump_speed")]
pub fn set_jump_speed(cx: &mut Context, _self: CharacterComponent, value: f32) -> Fallible<()> {
    change(cx, _self, |it: &mut Character| it.jump_speed = value)
}

/// The input to the right and forward.
#[blueprint(type: NodeTypes::pure, category: "Character", name: "native::CharacterComponent::get_move_input")]
pub fn get_move_input(cx: &mut Context, _self: CharacterComponent) -> Fallible<[f32; 2]> {
    Ok(read::<Character>(cx, _self)?.move_input)
}

/// Sets the input to the right and forward.
#[blueprint(type: NodeTypes::fn_, category: "Character", name: "native::CharacterComponent::set_move_input")]
pub fn set_move_input(cx: &mut Context, _self: CharacterComponent, value: [f32; 2]) -> Fallible<()> {
    change(cx, _self, |it: &mut Character| it.move_input = value)
}

/// The heading that input is measured from, in degrees to the left.
#[blueprint(type: NodeTypes::pure, category: "Character", name: "native::CharacterComponent::get_control_yaw")]
pub fn get_control_yaw(cx: &mut Context, _self: CharacterComponent) -> Fallible<f32> {
    Ok(read::<Character>(cx, _self)?.control_yaw)
}

/// Sets the heading that input is measured from, in degrees to the left.
#[blueprint(type: NodeTypes::fn_, category: "Character", name: "native::CharacterComponent::set_control_yaw")]
pub fn set_control_yaw(cx: &mut Context, _self: CharacterComponent, value: f32) -> Fallible<()> {
    change(cx, _self, |it: &mut Character| it.control_yaw = value)
}

/// How far the view looks up, in degrees.
#[blueprint(type: NodeTypes::pure, category: "Character", name: "native::CharacterComponent::get_control_pitch")]
pub fn get_control_pitch(cx: &mut Context, _self: CharacterComponent) -> Fallible<f32> {
    Ok(read::<Character>(cx, _self)?.control_pitch)
}

/// Sets how far the view looks up, in degrees.
#[blueprint(type: NodeTypes::fn_, category: "Character", name: "native::CharacterComponent::set_control_pitch")]
pub fn set_control_pitch(cx: &mut Context, _self: CharacterComponent, value: f32) -> Fallible<()> {
    change(cx, _self, |it: &mut Character| it.control_pitch = value)
}

/// How far the view is rolled, in degrees.
#[blueprint(type: NodeTypes::pure, category: "Character", name: "native::CharacterComponent::get_control_roll")]
pub fn get_control_roll(cx: &mut Context, _self: CharacterComponent) -> Fallible<f32> {
    Ok(read::<Character>(cx, _self)?.control_roll)
}

/// Sets how far the view is rolled, in degrees.
#[blueprint(type: NodeTypes::fn_, category: "Character", name: "native::CharacterComponent::set_control_roll")]
pub fn set_control_roll(cx: &mut Context, _self: CharacterComponent, value: f32) -> Fallible<()> {
    change(cx, _self, |it: &mut Character| it.control_roll = value)
}

/// Whether the object takes the control yaw.
#[blueprint(
    type: NodeTypes::pure,
    category: "Character",
    name: "native::CharacterComponent::get_use_controller_rotation_yaw"
)]
pub fn get_use_controller_rotation_yaw(cx: &mut Context, _self: CharacterComponent) -> Fallible<bool> {
    Ok(read::<Character>(cx, _self)?.use_controller_rotation_yaw)
}

/// Sets whether the object takes the control yaw.
#[blueprint(
    type: NodeTypes::fn_,
    category: "Character",
    name: "native::CharacterComponent::set_use_controller_rotation_yaw"
)]
pub fn set_use_controller_rotation_yaw(cx: &mut Context, _self: CharacterComponent, value: bool) -> Fallible<()> {
    change(cx, _self, |it: &mut Character| it.use_controller_rotation_yaw = value)
}

/// Whether the object takes the control pitch.
#[blueprint(
    type: NodeTypes::pure,
    category: "Character",
    name: "native::CharacterComponent::get_use_controller_rotation_pitch"
)]
pub fn get_use_controller_rotation_pitch(cx: &mut Context, _self: CharacterComponent) -> Fallible<bool> {
    Ok(read::<Character>(cx, _self)?.use_controller_rotation_pitch)
}

/// Sets whether the object takes the control pitch.
#[blueprint(
    type: NodeTypes::fn_,
    category: "Character",
    name: "native::CharacterComponent::set_use_controller_rotation_pitch"
)]
pub fn set_use_controller_rotation_pitch(cx: &mut Context, _self: CharacterComponent, value: bool) -> Fallible<()> {
    change(cx, _self, |it: &mut Character| it.use_controller_rotation_pitch = value)
}

/// Whether the object takes the control roll.
#[blueprint(
    type: NodeTypes::pure,
    category: "Character",
    name: "native::CharacterComponent::get_use_controller_rotation_roll"
)]
pub fn get_use_controller_rotation_roll(cx: &mut Context, _self: CharacterComponent) -> Fallible<bool> {
    Ok(read::<Character>(cx, _self)?.use_controller_rotation_roll)
}

/// Sets whether the object takes the control roll.
#[blueprint(
    type: NodeTypes::fn_,
    category: "Character",
    name: "native::CharacterComponent::set_use_controller_rotation_roll"
)]
pub fn set_use_controller_rotation_roll(cx: &mut Context, _self: CharacterComponent, value: bool) -> Fallible<()> {
    change(cx, _self, |it: &mut Character| it.use_controller_rotation_roll = value)
}

/// Whether the object turns to face the way that it walks.
#[blueprint(
    type: NodeTypes::pure,
    category: "Character",
    name: "native::CharacterComponent::get_orient_rotation_to_movement"
)]
pub fn get_orient_rotation_to_movement(cx: &mut Context, _self: CharacterComponent) -> Fallible<bool> {
    Ok(read::<Character>(cx, _self)?.orient_rotation_to_movement)
}

/// Sets whether the object turns to face the way that it walks.
#[blueprint(
    type: NodeTypes::fn_,
    category: "Character",
    name: "native::CharacterComponent::set_orient_rotation_to_movement"
)]
pub fn set_orient_rotation_to_movement(cx: &mut Context, _self: CharacterComponent, value: bool) -> Fallible<()> {
    change(cx, _self, |it: &mut Character| it.orient_rotation_to_movement = value)
}

/// How fast the object turns to face that way, in degrees a second.
#[blueprint(type: NodeTypes::pure, category: "Character", name: "native::CharacterComponent::get_rotation_rate")]
pub fn get_rotation_rate(cx: &mut Context, _self: CharacterComponent) -> Fallible<f32> {
    Ok(read::<Character>(cx, _self)?.rotation_rate)
}

/// Sets how fast the object turns to face that way, in degrees a second.
#[blueprint(type: NodeTypes::fn_, category: "Character", name: "native::CharacterComponent::set_rotation_rate")]
pub fn set_rotation_rate(cx: &mut Context, _self: CharacterComponent, value: f32) -> Fallible<()> {
    change(cx, _self, |it: &mut Character| it.rotation_rate = value)
}

/// How far one unit of `add_look` turns.
#[blueprint(
    type: NodeTypes::pure,
    category: "Character",
    name: "native::CharacterComponent::get_look_degrees_per_unit"
)]
pub fn get_look_degrees_per_unit(cx: &mut Context, _self: CharacterComponent) -> Fallible<f32> {
    Ok(read::<Character>(cx, _self)?.look_degrees_per_unit)
}

/// Sets how far one unit of `add_look` turns.
#[blueprint(type: NodeTypes::fn_, category: "Character", name: "native::CharacterComponent::set_look_degrees_per_unit")]
pub fn set_look_degrees_per_unit(cx: &mut Context, _self: CharacterComponent, value: f32) -> Fallible<()> {
    change(cx, _self, |it: &mut Character| it.look_degrees_per_unit = value)
}

/// Walks right by `x` and forward by `y`, each from -1 to 1, until this is called again.
#[blueprint(type: NodeTypes::fn_, category: "Character", name: "native::CharacterComponent::set_move")]
pub fn set_move(cx: &mut Context, _self: CharacterComponent, x: f32, y: f32) -> Fallible<()> {
    change(cx, _self, |it: &mut Character| it.move_input = [x, y].map(|axis| axis.clamp(-1.0, 1.0)))
}

/// Walks along a direction in the world's axes, for the next frame only. `y` is not used.
#[blueprint(type: NodeTypes::fn_, category: "Character", name: "native::CharacterComponent::add_movement_input")]
pub fn add_movement_input(
    cx: &mut Context,
    _self: CharacterComponent,
    x: f32,
    y: f32,
    z: f32,
    scale: f32,
) -> Fallible<()> {
    change(cx, _self, |it: &mut Character| {
        for (sum, axis) in it.world_input.iter_mut().zip([x, y, z]) {
            *sum = (*sum + axis * scale).clamp(f32::MIN, f32::MAX);
        }
    })
}

/// Jumps as soon as the character is on the ground.
#[blueprint(type: NodeTypes::fn_, category: "Character", name: "native::CharacterComponent::request_jump")]
pub fn request_jump(cx: &mut Context, _self: CharacterComponent) -> Fallible<()> {
    change(cx, _self, |it: &mut Character| it.jump = true)
}

/// Turns the heading to the left.
#[blueprint(type: NodeTypes::fn_, category: "Character", name: "native::CharacterComponent::add_control_yaw")]
pub fn add_control_yaw(cx: &mut Context, _self: CharacterComponent, degrees: f32) -> Fallible<()> {
    change(cx, _self, |it: &mut Character| it.add_yaw(degrees))
}

/// Tilts the view up, within its limits.
#[blueprint(type: NodeTypes::fn_, category: "Character", name: "native::CharacterComponent::add_control_pitch")]
pub fn add_control_pitch(cx: &mut Context, _self: CharacterComponent, degrees: f32) -> Fallible<()> {
    change(cx, _self, |it: &mut Character| it.add_pitch(degrees))
}

/// Turns right by `x` and looks up by `y`, each times `look_degrees_per_unit`.
#[blueprint(type: NodeTypes::fn_, category: "Character", name: "native::CharacterComponent::add_look")]
pub fn add_look(cx: &mut Context, _self: CharacterComponent, x: f32, y: f32) -> Fallible<()> {
    change(cx, _self, |it: &mut Character| {
        let [right, up] = [x, y].map(|axis| (axis * it.look_degrees_per_unit).clamp(f32::MIN, f32::MAX));
        it.add_yaw(-right);
        it.add_pitch(up);
    })
}
