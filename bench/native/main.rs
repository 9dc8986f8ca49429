//! Times a frame of a generated class beside the same logic written directly. Takes a class's name and a number of
//! instances, and prints the two times in nanoseconds.

mod direct;
mod gameplay;
mod structs;

use std::hint::black_box;
use std::time::Instant;

use direct::Script;
use generated::runtime::{Component, Entity, Fallible, Host, Pose, World};
use generated::{Blueprints, GameHost};

const DELTA_TIME: f64 = 0.016;

/// The two sides take turns, and each one's best round counts: whatever else the machine does can only add time.
const ROUNDS: usize = 100;
const FRAMES_PER_ROUND: u32 = 20;

/// The `Health` of each entity, by its bits.
pub struct Scene {
    health: Vec<i64>,
    /// The hand-written side's events for the next frame: an entity and an amount.
    hurts: Vec<(usize, i64)>,
}

impl Scene {
    fn new() -> Self {
        Self { health: vec![0], hurts: Vec::new() }
    }

    fn heal(&mut self, entity: usize, amount: i64) {
        self.health[entity] = (self.health[entity] + amount) % 101;
    }

    fn points(&self, entity: usize) -> i64 {
        self.health[entity]
    }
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
        Ok(self.points(component.entity.to_bits() as usize))
    }

    fn health_heal(&mut self, component: Component, amount: i64) -> Fallible<()> {
        self.heal(component.entity.to_bits() as usize, amount);
        Ok(())
    }
}

#[inline(never)]
fn direct_frame<S: Script>(scripts: &mut [S], scene: &mut Scene, delta_time: f64) {
    S::before_ticks(scripts, scene);
    for (index, script) in scripts.iter_mut().enumerate() {
        script.tick(scene, index + 1, delta_time);
    }
}

fn nanoseconds(mut frame: impl FnMut()) -> f64 {
    let start = Instant::now();
    (0..FRAMES_PER_ROUND).for_each(|_| frame());
    start.elapsed().as_secs_f64() * 1e9 / f64::from(FRAMES_PER_ROUND)
}

fn compare<S: Script>(class: &str, instances: usize) -> Fallible<()> {
    let mut world = World::new(Scene::new());
    Blueprints::load(&mut world)?;
    let mut scene = Scene::new();
    let mut scripts = Vec::new();
    for _ in 0..instances {
        let entity = world.host_mut().spawn_entity();
        world.spawn(class, entity)?;
        scene.spawn_entity();
        scripts.push(S::default());
    }

    let (mut generated, mut direct) = (f64::INFINITY, f64::INFINITY);
    for _ in 0..ROUNDS {
        generated = generated.min(nanoseconds(|| world.frame(black_box(DELTA_TIME))));
        direct = direct.min(nanoseconds(|| direct_frame(black_box(&mut scripts), &mut scene, black_box(DELTA_TIME))));
    }
    let checksum = world.instances().map(|entity| world.get::<i64>(entity, "result")).sum::<Fallible<i64>>()?;
    assert_eq!(checksum, scripts.iter().map(S::result).sum::<i64>(), "the two versions of {class} disagree");
    println!("{generated} {direct}");
    Ok(())
}

fn main() -> Fallible<()> {
    let args: Vec<String> = std::env::args().collect();
    let compare = match args[1].as_str() {
        "Arithmetic" => compare::<direct::Arithmetic>,
        "StateMachine" => compare::<direct::StateMachine>,
        "ListBuilding" => compare::<direct::ListBuilding>,
        "ComponentCalls" => compare::<direct::ComponentCalls>,
        "Ticking" => compare::<direct::Ticking>,
        "CellCounts" => compare::<gameplay::CellCounts>,
        "NestedGrid" => compare::<gameplay::NestedGrid>,
        "JoinedKeys" => compare::<gameplay::JoinedKeys>,
        "Tallies" => compare::<gameplay::Tallies>,
        "Buckets" => compare::<gameplay::Buckets>,
        "JoinedText" => compare::<gameplay::JoinedText>,
        "Dispatches" => compare::<gameplay::Dispatches>,
        "EachScore" => compare::<gameplay::EachScore>,
        "FloatSpring" => compare::<gameplay::FloatSpring>,
        "Steering" => compare::<gameplay::Steering>,
        "Messages" => compare::<gameplay::Messages>,
        "Waits" => compare::<gameplay::Waits>,
        "Spawning" => compare::<gameplay::Spawning>,
        "HeroHealth" => compare::<structs::HeroHealth>,
        "HeroSlots" => compare::<structs::HeroSlots>,
        other => panic!("there is no workload {other}"),
    };
    compare(&args[1], args[2].parse().expect("a number of instances"))
}
