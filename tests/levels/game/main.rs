//! A game that owns its scene, and has a level build it.

use generated::runtime::{Entity, Fallible, Host, Pose, World};
use generated::{Blueprints, GameHost};

#[derive(Default)]
struct Scene {
    poses: Vec<Option<Pose>>,
    names: Vec<(String, Entity)>,
}

impl GameHost for Scene {}

impl Host for Scene {
    fn spawn_entity(&mut self) -> Entity {
        self.poses.push(Some(Pose::default()));
        Entity::from_bits(self.poses.len() as u64)
    }

    fn despawn_entity(&mut self, entity: Entity) {
        self.poses[entity.to_bits() as usize - 1] = None;
    }

    fn is_alive(&self, entity: Entity) -> bool {
        self.pose(entity).is_some()
    }

    fn pose(&self, entity: Entity) -> Option<Pose> {
        *self.poses.get((entity.to_bits() as usize).checked_sub(1)?)?
    }

    fn set_pose(&mut self, entity: Entity, pose: Pose) -> Fallible<()> {
        self.poses[entity.to_bits() as usize - 1] = Some(pose);
        Ok(())
    }

    fn set_name(&mut self, entity: Entity, name: &str, _stable_id: &str) {
        self.names.push((name.to_owned(), entity));
    }

    fn add_component(&mut self, _entity: Entity, component: &str, data: &str) {
        println!("{component} {data}");
    }

    fn find_by_name(&self, wanted: &str) -> Entity {
        self.names.iter().find(|(name, _)| name == wanted).map_or(Entity::NONE, |&(_, entity)| entity)
    }
}

fn main() -> Fallible<()> {
    let mut world = World::new(Scene::default());
    Blueprints::load(&mut world)?;
    generated::levels::add(&mut world);
    println!("{}", world.load_level("maps/none.level").unwrap_err());
    world.load_level("maps\\the hall.level")?;
    world.frame(0.1);
    let door = world.host().find_by_name("Door");
    let start = world.host().pose(world.player()).unwrap_or_default().position;
    println!("{:?}, speed {}, player at {start:?}", world.level(), world.get::<f64>(door, "speed")?);
    Ok(())
}
