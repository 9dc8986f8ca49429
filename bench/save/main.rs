//! Times a save to JSON and a restore from it, beside serde on the same values in plain structs. Takes the share of
//! instances that are waiting, in percent, and prints the two times in milliseconds.

use std::hint::black_box;
use std::time::Instant;

use generated::runtime::math::Vec3;
use generated::runtime::{Entity, Fallible, Host, Pose, Save, World};
use generated::{Blueprints, GameHost};
use serde::{Deserialize, Serialize};

const INSTANCES: u64 = 100_000;

/// The two sides take turns, and each one's best round counts.
const ROUNDS: usize = 10;

struct Scene;

impl Host for Scene {
    fn spawn_entity(&mut self) -> Entity {
        Entity::NONE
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

impl GameHost for Scene {}

#[derive(Serialize, Deserialize)]
struct Unit {
    entity: u64,
    health: i64,
    speed: f64,
    alert: bool,
    name: String,
    target: u64,
    home: [f32; 3],
    items: Vec<i64>,
    resting: Option<Rest>,
}

#[derive(Serialize, Deserialize)]
struct Rest {
    until: f64,
    gain: i64,
}

/// Runs `work`, and lowers `best` to its time if that is shorter.
fn time(best: &mut f64, work: impl FnOnce()) {
    let start = Instant::now();
    work();
    *best = best.min(start.elapsed().as_secs_f64() * 1000.0);
}

fn main() -> Fallible<()> {
    let waiting: u64 = std::env::args().nth(1).and_then(|text| text.parse().ok()).expect("a percentage");
    let mut world = World::new(Scene);
    Blueprints::load(&mut world)?;
    (1..=INSTANCES).try_for_each(|bits| world.spawn("Unit", Entity::from_bits(bits)))?;
    world.frame(0.016);
    let mut units = Vec::new();
    for bits in 1..=INSTANCES {
        let (entity, number) = (Entity::from_bits(bits), bits as i64);
        let unit = Unit {
            entity: bits,
            health: number % 1000,
            speed: bits as f64 / 7.0,
            alert: bits % 2 == 0,
            name: format!("unit {bits}"),
            target: INSTANCES + 1 - bits,
            home: [bits as f32 / 3.0, 0.0, 1.5],
            items: vec![number, 2, 3],
            resting: (bits % 100 < waiting).then_some(Rest { until: 1.016, gain: number }),
        };
        world.set(entity, "health", unit.health)?;
        world.set(entity, "speed", unit.speed)?;
        world.set(entity, "alert", unit.alert)?;
        world.set(entity, "name", unit.name.clone())?;
        world.set(entity, "target", Entity::from_bits(unit.target))?;
        world.set(entity, "home", Vec3::from_array(unit.home))?;
        world.set(entity, "items", unit.items.clone())?;
        if unit.resting.is_some() {
            world.call(entity, "rest", &[number.into()])?;
        }
        units.push(unit);
    }

    let before = world.save()?;
    let (mut ours, mut plain) = (f64::INFINITY, f64::INFINITY);
    for _ in 0..ROUNDS {
        time(&mut ours, || {
            let text = black_box(world.save().expect("a save").to_json());
            world.restore(Save::from_json(text).expect("a sound save")).expect("a restore");
        });
        time(&mut plain, || {
            let text = black_box(serde_json::to_string(&units).expect("JSON"));
            units = serde_json::from_str(&text).expect("the same units");
        });
    }
    assert!(world.save()? == before, "the world has changed");
    println!("{ours} {plain}");
    Ok(())
}
