//! Times frames of one class on the VM. Takes its name, the numbers of instances, of rounds and of frames in a round,
//! and a frame's length. Prints the nanoseconds of a frame in the best round, and the sum of the instances' `result`.

use std::error::Error;
use std::time::Instant;

use generated::runtime::{Component, Entity, Fallible, Host, Pose, World};
use generated::{Blueprints, GameHost};

/// The `Health` of each entity, by its bits.
struct Scene {
    health: Vec<i64>,
}

impl Host for Scene {
    fn spawn_entity(&mut self) -> Entity {
        self.health.push(0);
        Entity::from_bits(self.health.len() as u64 - 1)
    }

    fn despawn_entity(&mut self, _: Entity) {}

    fn is_alive(&self, _: Entity) -> bool {
        true
    }

    fn pose(&self, _: Entity) -> Option<Pose> {
        None
    }

    fn set_pose(&mut self, _: Entity, _: Pose) -> Fallible<()> {
        Ok(())
    }
}

impl GameHost for Scene {
    fn health_get_points(&mut self, component: Component) -> Fallible<i64> {
        Ok(self.health[component.entity.to_bits() as usize])
    }

    fn health_heal(&mut self, component: Component, amount: i64) -> Fallible<()> {
        let points = &mut self.health[component.entity.to_bits() as usize];
        *points = (*points + amount) % 101;
        Ok(())
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<String> = std::env::args().collect();
    let (instances, rounds, frames): (u32, u32, u32) = (args[2].parse()?, args[3].parse()?, args[4].parse()?);
    let delta_time = args[5].parse()?;

    let mut world = World::new(Scene { health: vec![0] });
    Blueprints::load(&mut world)?;
    for _ in 0..instances {
        let entity = world.host_mut().spawn_entity();
        world.spawn(&args[1], entity)?;
    }

    let mut best = f64::INFINITY;
    for _ in 0..rounds {
        let start = Instant::now();
        (0..frames).for_each(|_| world.frame(delta_time));
        best = best.min(start.elapsed().as_secs_f64() * 1e9 / f64::from(frames));
    }
    let checksum = world.instances().map(|entity| world.get::<i64>(entity, "result")).sum::<Fallible<i64>>()?;
    println!("{best} {checksum}");
    Ok(())
}
