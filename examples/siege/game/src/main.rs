//! Plays one siege. The loop moves things and reports collisions; the Blueprint classes decide everything else.

mod scene;

use std::error::Error;
use std::time::Duration;

use blueprints::Blueprints;
use blueprints::runtime::{Entity, Fallible, Value, World};
use blueprints::siege_nodes::Outcome;
use scene::Scene;

const DT: f64 = 1.0 / 60.0;
const WAVES: i64 = 3;
const USAGE: &str = "usage: siege TOWERS [--real-time]";

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let towers: u8 = arguments.next().and_then(|count| count.parse().ok()).ok_or(USAGE)?;
    let is_real_time = arguments.any(|argument| argument == "--real-time");

    let mut world = World::new(Scene::default());
    let mut blueprints = Blueprints::load(&mut world)?;
    let director = place(&mut world, "Director", 0.0)?;
    let keep = place(&mut world, "Keep", 0.0)?;
    for tower in 0..towers {
        place(&mut world, "Tower", 4.0 + 3.0 * f32::from(tower))?;
    }
    // Instances start in their first frame, and only then can they be called.
    world.frame(DT);
    world.call(director, "siege_began", &[Value::Int(WAVES)])?;

    loop {
        for fault in blueprints.reload(&mut world) {
            eprintln!("not reloaded: {fault}");
        }
        for raider in world.host_mut().walk(DT as f32) {
            world.send("BeginOverlap", raider, vec![raider.into(), keep.into()])?;
        }
        world.frame(DT);

        let outcome: Outcome = world.get(director, "outcome")?;
        if outcome != Outcome::Undecided {
            let walls: f64 = world.get(keep, "walls")?;
            println!("{outcome:?} after {:.1} s, with walls at {walls}.", world.now());
            return Ok(());
        }
        if world.host().faults > 0 && !is_real_time {
            return Err("a graph failed".into());
        }
        if is_real_time {
            std::thread::sleep(Duration::from_secs_f64(DT));
        }
    }
}

fn place(world: &mut World<Scene>, class: &str, x: f32) -> Fallible<Entity> {
    let entity = world.host_mut().spawn_at(x);
    world.spawn(class, entity)?;
    Ok(entity)
}
