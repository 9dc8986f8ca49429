//! The Transform component, which the host keeps. A first parameter `_self` is the pin `self`.

use pulsar_macros::blueprint;

use crate::math::Vec3;
use crate::{Component, Context, Entity, Fallible, Pose};

/// The name tells the compiler which component a pin takes.
pub type Transform = Component;

#[inline]
fn change(cx: &mut Context, transform: Transform, edit: impl FnOnce(&mut Pose)) -> Fallible<()> {
    let mut pose = cx.pose(transform.entity)?;
    edit(&mut pose);
    cx.host.set_pose(transform.entity, pose)
}

/// A reference to the entity's Transform, whether or not it has one.
#[blueprint(type: NodeTypes::pure, category: "Transform", name: "native::Transform::of")]
#[inline]
pub fn of(entity: Entity) -> Transform {
    Component::first(entity)
}

/// Whether the object has a Transform.
#[blueprint(type: NodeTypes::pure, category: "Transform", name: "native::Transform::exists", effects: "world")]
#[inline]
pub fn exists(cx: &mut Context, _self: Transform) -> bool {
    cx.host.pose(_self.entity).is_some()
}

/// The entity that the Transform belongs to.
#[blueprint(type: NodeTypes::pure, category: "Transform", name: "native::Transform::entity")]
#[inline]
pub fn entity(_self: Transform) -> Entity {
    _self.entity
}

/// Where the object is. Fails if it has no Transform.
#[blueprint(type: NodeTypes::pure, category: "Transform", name: "native::Transform::position", effects: "world")]
#[inline]
pub fn position(cx: &mut Context, _self: Transform) -> Fallible<Vec3> {
    Ok(Vec3::from_array(cx.pose(_self.entity)?.position))
}

/// How the object is turned about each axis, in degrees. Fails if it has no Transform.
#[blueprint(
    type: NodeTypes::pure,
    category: "Transform",
    name: "native::Transform::rotation_degrees",
    effects: "world"
)]
#[inline]
pub fn rotation_degrees(cx: &mut Context, _self: Transform) -> Fallible<Vec3> {
    Ok(Vec3::from_array(cx.pose(_self.entity)?.rotation_degrees))
}

/// How the object is stretched along each axis. Fails if it has no Transform.
#[blueprint(type: NodeTypes::pure, category: "Transform", name: "native::Transform::scale", effects: "world")]
#[inline]
pub fn scale(cx: &mut Context, _self: Transform) -> Fallible<Vec3> {
    Ok(Vec3::from_array(cx.pose(_self.entity)?.scale))
}

/// Moves the object to a position. Fails if it has no Transform, or may not move.
#[blueprint(type: NodeTypes::fn_, category: "Transform", name: "native::Transform::set_position", effects: "world")]
#[inline]
pub fn set_position(cx: &mut Context, _self: Transform, position: Vec3) -> Fallible<()> {
    change(cx, _self, |pose| pose.position = position.to_array())
}

/// Moves the object by `delta`. Fails if it has no Transform, or may not move.
#[blueprint(type: NodeTypes::fn_, category: "Transform", name: "native::Transform::translate", effects: "world")]
#[inline]
pub fn translate(cx: &mut Context, _self: Transform, delta: Vec3) -> Fallible<()> {
    change(cx, _self, |pose| pose.position = (Vec3::from_array(pose.position) + delta).to_array())
}

/// Turns the object to these angles. Fails if it has no Transform, or may not move.
#[blueprint(
    type: NodeTypes::fn_,
    category: "Transform",
    name: "native::Transform::set_rotation_degrees",
    effects: "world"
)]
#[inline]
pub fn set_rotation_degrees(cx: &mut Context, _self: Transform, rotation: Vec3) -> Fallible<()> {
    change(cx, _self, |pose| pose.rotation_degrees = rotation.to_array())
}

/// Stretches the object to this scale. Fails if it has no Transform, or may not move.
#[blueprint(type: NodeTypes::fn_, category: "Transform", name: "native::Transform::set_scale", effects: "world")]
#[inline]
pub fn set_scale(cx: &mut Context, _self: Transform, scale: Vec3) -> Fallible<()> {
    change(cx, _self, |pose| pose.scale = scale.to_array())
}
