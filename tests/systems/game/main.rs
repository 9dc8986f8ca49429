//! A game that owns its scene, feeds the keys, and takes the sound from memory.

use generated::runtime::systems::ComponentData;
use generated::runtime::systems::physics::{Collider, STEP};
use generated::runtime::{Entity, Fallible, Host, Pose, World};
use generated::{Blueprints, GameHost};

struct Scene(Vec<Option<Pose>>);

impl GameHost for Scene {}

impl Host for Scene {
    fn spawn_entity(&mut self) -> Entity {
        self.0.push(Some(Pose::default()));
        Entity::from_bits(self.0.len() as u64)
    }

    fn despawn_entity(&mut self, entity: Entity) {
        self.0[entity.to_bits() as usize - 1] = None;
    }

    fn is_alive(&self, entity: Entity) -> bool {
        self.pose(entity).is_some()
    }

    fn pose(&self, entity: Entity) -> Option<Pose> {
        *self.0.get((entity.to_bits() as usize).checked_sub(1)?)?
    }

    fn set_pose(&mut self, entity: Entity, pose: Pose) -> Fallible<()> {
        self.0[entity.to_bits() as usize - 1] = Some(pose);
        Ok(())
    }
}

fn main() -> Fallible<()> {
    let positions = [[0.0, -0.5, 0.0], [0.0, 1.0, 0.0], [0.0, 1.0, -3.0]];
    let mut world = World::new(Scene(positions.map(|position| Some(Pose { position, ..Pose::default() })).into()));
    Blueprints::load(&mut world)?;
    let [floor, player, gem] = [1, 2, 3].map(Entity::from_bits);
    let slab = Collider { half_extents: [50.0, 0.5, 50.0], ..Collider::default() };
    world.attach(floor, [ComponentData::ColliderComponent(slab)]);
    world.spawn("Player", player)?;
    world.spawn("Gem", gem)?;

    #[cfg(feature = "devices")]
    let mut gamepads = generated::runtime::systems::input::Gamepads::new()?;
    #[cfg(feature = "devices")]
    world.audio().open_device()?;

    world.input().set_button("Keyboard.KeyW", true)?;
    let mut peak = 0.0_f32;
    for _ in 0..61 {
        #[cfg(feature = "devices")]
        gamepads.poll(world.input())?;
        world.frame(STEP);
        peak = world.audio().samples().iter().fold(peak, |peak, sample| peak.max(*sample));
    }
    let [_, y, z] = world.host().pose(player).unwrap_or_default().position;
    println!("y {y:.2}, z {z:.2}, gem {}, peak {peak:.1}", world.host().is_alive(gem));
    Ok(())
}
