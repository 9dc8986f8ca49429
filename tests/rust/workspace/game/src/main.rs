//! Plays each class named on the command line for a few frames, and prints all that it does.

mod functions;

use generated::Blueprints;
use generated::runtime::{Entity, Fallible, Fault, Host, Pose, World};

const FRAMES: usize = 12;
const DELTA_TIME: f64 = 0.25;
const BUDGET: u64 = 200_000;

#[derive(Default)]
pub struct Game {
    alive: Vec<bool>,
}

impl Host for Game {
    fn spawn_entity(&mut self) -> Entity {
        self.alive.push(true);
        Entity::from_bits(self.alive.len() as u64)
    }

    fn despawn_entity(&mut self, entity: Entity) {
        self.alive[entity.to_bits() as usize - 1] = false;
    }

    fn is_alive(&self, entity: Entity) -> bool {
        self.alive[entity.to_bits() as usize - 1]
    }

    fn pose(&self, _entity: Entity) -> Option<Pose> {
        Some(Pose::default())
    }

    fn set_pose(&mut self, _entity: Entity, _pose: Pose) -> Fallible<()> {
        Ok(())
    }

    fn report(&mut self, _entity: Entity, fault: Fault) {
        println!("fault in {} at {}", fault.class().unwrap_or("?"), fault.node().unwrap_or("?"));
    }
}

fn main() -> Fallible<()> {
    let mut world = World::new(Game::default());
    world.set_budget(BUDGET);
    let mut blueprints = Blueprints::load(&mut world)?;
    for class in std::env::args().skip(1) {
        println!("=====");
        let entity = world.host_mut().spawn_entity();
        world.spawn(&class, entity)?;
        for _ in 0..FRAMES {
            assert!(blueprints.reload(&mut world).is_empty());
            world.frame(DELTA_TIME);
        }
        if let Ok(result) = world.get::<i64>(entity, "result") {
            println!("result = {result}");
        }
        world.despawn(entity);
    }
    Ok(())
}
