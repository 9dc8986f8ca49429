//! The game's scene: one lane, with the keep at x = 0.

use std::collections::BTreeMap;

use blueprints::GameHost;
use blueprints::runtime::{Component, Entity, Fallible, Fault, Host, Pose};

/// The game's own component. It walks its entity towards the keep.
#[derive(Default)]
struct Walker {
    speed: f32,
}

#[derive(Default)]
struct Object {
    pose: Pose,
    walker: Option<Walker>,
}

#[derive(Default)]
pub struct Scene {
    objects: BTreeMap<Entity, Object>,
    spawned: u64,
    /// The run-time errors so far.
    pub faults: usize,
}

impl Scene {
    pub fn spawn_at(&mut self, x: f32) -> Entity {
        let entity = self.spawn_entity();
        self.objects.entry(entity).or_default().pose.position[0] = x;
        entity
    }

    /// Moves every walker, and gives those that have just reached the keep.
    pub fn walk(&mut self, dt: f32) -> Vec<Entity> {
        let mut arrived = Vec::new();
        for (&entity, object) in &mut self.objects {
            let Some(walker) = &object.walker else { continue };
            object.pose.position[0] -= walker.speed * dt;
            if object.pose.position[0] <= 0.0 {
                object.walker = None;
                arrived.push(entity);
            }
        }
        arrived
    }

    fn object(&mut self, entity: Entity) -> Fallible<&mut Object> {
        self.objects.get_mut(&entity).ok_or_else(|| Fault::new(format!("{entity} is gone")))
    }
}

/// What the world needs of any game.
impl Host for Scene {
    fn spawn_entity(&mut self) -> Entity {
        self.spawned += 1;
        let entity = Entity::from_bits(self.spawned);
        self.objects.insert(entity, Object::default());
        entity
    }

    fn despawn_entity(&mut self, entity: Entity) {
        self.objects.remove(&entity);
    }

    fn is_alive(&self, entity: Entity) -> bool {
        self.objects.contains_key(&entity)
    }

    fn pose(&self, entity: Entity) -> Option<Pose> {
        self.objects.get(&entity).map(|object| object.pose)
    }

    fn set_pose(&mut self, entity: Entity, pose: Pose) -> Fallible<()> {
        self.object(entity)?.pose = pose;
        Ok(())
    }

    fn report(&mut self, _entity: Entity, fault: Fault) {
        self.faults += 1;
        eprintln!("error: {fault}");
    }
}

/// What this game's graphs need. `pulsar` writes the trait from their pins.
impl GameHost for Scene {
    fn lane_nearest_raider(&mut self, from: Entity, range: f64) -> Fallible<Entity> {
        let x = self.object(from)?.pose.position[0];
        let raiders = self.objects.iter().filter(|(_, object)| object.walker.is_some());
        let distances = raiders.map(|(&entity, object)| (entity, f64::from((object.pose.position[0] - x).abs())));
        let nearest = distances.filter(|&(_, distance)| distance <= range).min_by(|a, b| a.1.total_cmp(&b.1));
        Ok(nearest.map_or(Entity::NONE, |(entity, _)| entity))
    }

    fn walker_set_speed(&mut self, component: Component, value: f64) -> Fallible<()> {
        self.object(component.entity)?.walker.get_or_insert_default().speed = value as f32;
        Ok(())
    }

    fn walker_knock_back(&mut self, component: Component, distance: f64) -> Fallible<()> {
        self.object(component.entity)?.pose.position[0] += distance as f32;
        Ok(())
    }
}
