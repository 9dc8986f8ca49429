//! Nodes on the physics scene as a whole.
//!
//! A query sees neither triggers nor the running object. A `layer` that is not empty limits it to that layer.

use crate::math::Vec3;
use crate::systems::node::blueprint;
use crate::systems::physics::{Filter, Hit, Probe};
use crate::{Context, Entity, Fallible};

fn cast(
    cx: &Context,
    probe: Option<Probe>,
    [origin, direction]: [Vec3; 2],
    max_distance: f32,
    layer: &str,
) -> (bool, Entity, Vec3, Vec3, f32) {
    let (ray, filter) = ((origin.to_array(), direction.to_array()), Filter { layer, ignored: cx.entity() });
    let hit = cx.systems.physics.cast(&cx.host, probe, ray, max_distance, filter);
    hit.map_or_default(|Hit { entity, point, normal, distance }| {
        (true, entity, Vec3::from_array(point), Vec3::from_array(normal), distance)
    })
}

fn overlap(cx: &Context, probe: Probe, center: Vec3, layer: &str) -> Vec<Entity> {
    cx.systems.physics.overlap(&cx.host, probe, center.to_array(), Filter { layer, ignored: cx.entity() })
}

/// The first other object that a ray meets within a distance. It passes through triggers. An empty `layer` is every
/// layer.
#[blueprint(
    type: NodeTypes::pure,
    category: "Physics",
    name: "native::physics::raycast",
    outputs: "hit, entity, point, normal, distance"
)]
pub fn raycast(
    cx: &mut Context,
    origin: Vec3,
    direction: Vec3,
    max_distance: f32,
    layer: &str,
) -> Fallible<(bool, Entity, Vec3, Vec3, f32)> {
    Ok(cast(cx, None, [origin, direction], max_distance, layer))
}

/// `raycast`, for a sphere that moves along the ray. `distance` is how far its centre gets.
#[blueprint(
    type: NodeTypes::pure,
    category: "Physics",
    name: "native::physics::sphere_cast",
    outputs: "hit, entity, point, normal, distance"
)]
pub fn sphere_cast(
    cx: &mut Context,
    origin: Vec3,
    direction: Vec3,
    max_distance: f32,
    radius: f32,
    layer: &str,
) -> Fallible<(bool, Entity, Vec3, Vec3, f32)> {
    Ok(cast(cx, Some(Probe::Sphere { radius }), [origin, direction], max_distance, layer))
}

/// `sphere_cast`, for a box that lies along the world's axes.
#[blueprint(
    type: NodeTypes::pure,
    category: "Physics",
    name: "native::physics::box_cast",
    outputs: "hit, entity, point, normal, distance"
)]
pub fn box_cast(
    cx: &mut Context,
    origin: Vec3,
    direction: Vec3,
    max_distance: f32,
    half_extents: Vec3,
    layer: &str,
) -> Fallible<(bool, Entity, Vec3, Vec3, f32)> {
    let probe = Probe::Box { half_extents: half_extents.to_array() };
    Ok(cast(cx, Some(probe), [origin, direction], max_distance, layer))
}

/// The other objects that a sphere touches, less triggers. An empty `layer` is every layer.
#[blueprint(type: NodeTypes::pure, category: "Physics", name: "native::physics::overlap_sphere")]
pub fn overlap_sphere(cx: &mut Context, center: Vec3, radius: f32, layer: &str) -> Fallible<Vec<Entity>> {
    Ok(overlap(cx, Probe::Sphere { radius }, center, layer))
}

/// `overlap_sphere`, for a box that lies along the world's axes.
#[blueprint(type: NodeTypes::pure, category: "Physics", name: "native::physics::overlap_box")]
pub fn overlap_box(cx: &mut Context, center: Vec3, half_extents: Vec3, layer: &str) -> Fallible<Vec<Entity>> {
    Ok(overlap(cx, Probe::Box { half_extents: half_extents.to_array() }, center, layer))
}

/// The world's gravity, in metres a second squared.
#[blueprint(type: NodeTypes::pure, category: "Physics", name: "native::physics::gravity")]
pub fn gravity(cx: &mut Context) -> Fallible<Vec3> {
    Ok(Vec3::from_array(cx.systems.physics.gravity()))
}

/// Sets the world's gravity, and wakes every body.
#[blueprint(type: NodeTypes::fn_, category: "Physics", name: "native::physics::set_gravity")]
pub fn set_gravity(cx: &mut Context, gravity: Vec3) -> Fallible<()> {
    cx.systems.physics.set_gravity(gravity.to_array());
    Ok(())
}

/// Says whether the colliders of two layers meet, as all do at first. A controller is in `Default`. Fails once rules
/// have named more than 31 layers.
#[blueprint(type: NodeTypes::fn_, category: "Physics", name: "native::physics::set_layers_collide")]
pub fn set_layers_collide(cx: &mut Context, first: &str, second: &str, collide: bool) -> Fallible<()> {
    cx.systems.physics.set_layers_collide(first, second, collide)
}
