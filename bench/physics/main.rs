//! Drops a thousand boxes into a heap, in a world where each has a class that counts its collisions, and in Rapier
//! alone. Prints the nanoseconds that each took over each frame, the collisions heard, and how many boxes end in the
//! same place in both.

use std::time::Instant;

use generated::runtime::systems::ComponentData;
use generated::runtime::systems::physics::rapier3d::prelude::{ColliderBuilder, PhysicsWorld, RigidBodyBuilder};
use generated::runtime::systems::physics::{Collider, STEP};
use generated::runtime::{Entity, Fallible, Host, Pose, World};
use generated::{Blueprints, GameHost};

const BODIES: usize = 1000;
const FRAMES: usize = 300;
const FLOOR: [f32; 3] = [100.0, 0.5, 100.0];

#[derive(Default)]
struct Scene(Vec<Pose>);

impl GameHost for Scene {}

impl Host for Scene {
    fn spawn_entity(&mut self) -> Entity {
        self.0.push(Pose::default());
        Entity::from_bits(self.0.len() as u64)
    }

    fn despawn_entity(&mut self, _entity: Entity) {}

    fn is_alive(&self, entity: Entity) -> bool {
        self.pose(entity).is_some()
    }

    fn pose(&self, entity: Entity) -> Option<Pose> {
        self.0.get((entity.to_bits() as usize).wrapping_sub(1)).copied()
    }

    fn set_pose(&mut self, entity: Entity, pose: Pose) -> Fallible<()> {
        self.0[entity.to_bits() as usize - 1] = pose;
        Ok(())
    }
}

/// Each layer is shifted, so that the boxes tumble.
fn start_of(index: usize) -> [f32; 3] {
    let [x, z, y] = [index % 10, index / 10 % 10, index / 100].map(|place| place as f32);
    [x * 1.3 + y * 0.37, 2.0 + y * 1.6, z * 1.3 + y * 0.23]
}

fn main() -> Fallible<()> {
    let mut world = World::new(Scene::default());
    Blueprints::load(&mut world)?;
    let floor = world.host_mut().spawn_entity();
    world.attach(floor, [ComponentData::ColliderComponent(Collider { half_extents: FLOOR, ..Collider::default() })]);
    let mut alone = PhysicsWorld::new();
    alone.insert(RigidBodyBuilder::fixed(), ColliderBuilder::cuboid(FLOOR[0], FLOOR[1], FLOOR[2]));
    for position in (0..BODIES).map(start_of) {
        let entity = world.host_mut().spawn_entity();
        world.host_mut().set_pose(entity, Pose { position, ..Pose::default() })?;
        world.spawn("Crate", entity)?;
        let body = RigidBodyBuilder::dynamic().translation(position.into()).angular_damping(0.05);
        alone.insert(body, ColliderBuilder::cuboid(0.5, 0.5, 0.5));
    }

    // The two take turns, so that whatever else the machine does slows both alike.
    let times = (0..FRAMES).map(|_| {
        let start = Instant::now();
        world.frame(STEP);
        let middle = Instant::now();
        alone.step();
        format!("[{},{}]", (middle - start).as_nanos(), middle.elapsed().as_nanos())
    });
    let times = times.collect::<Vec<_>>().join(",");
    let collisions: i64 = world.instances().map(|entity| world.get::<i64>(entity, "hits")).sum::<Fallible<_>>()?;
    let same = alone
        .rigid_bodies()
        .zip(&world.host().0)
        .filter(|((_, body), pose)| body.translation().to_array() == pose.position);
    println!("{{\"times\":[{times}],\"collisions\":{collisions},\"same\":{}}}", same.count() - 1);
    Ok(())
}
