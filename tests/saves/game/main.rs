//! A game that obeys one JSON command a line, and answers each with what was printed and logged meanwhile.

use generated::runtime::json::{self, Expect, Json, json};
use generated::runtime::{Entity, Fallible, Host, LogLevel, Pose, Save, World};
use generated::{Blueprints, GameHost};

/// The game's own scene, which the world has only while it is lent.
#[derive(Default)]
struct Scene {
    entities: u64,
    lines: Vec<String>,
}

#[derive(Default)]
struct Stage(Scene);

impl Host for Stage {
    fn spawn_entity(&mut self) -> Entity {
        self.0.entities += 1;
        Entity::from_bits(self.0.entities)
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

    fn print(&mut self, line: &str) {
        self.0.lines.push(line.to_owned());
    }

    fn log(&mut self, level: LogLevel, message: &str) {
        self.0.lines.push(format!("{}: {message}", level.name()));
    }
}

impl GameHost for Stage {}

fn obey(world: &mut World<Stage>, command: &Json) -> Fallible<Json> {
    if let Some(bytecode) = command.get("load") {
        Blueprints::load_bytecode(world, &[bytecode.text()?])?;
    } else if let Some(class) = command.get("spawn") {
        let entity = world.host_mut().spawn_entity();
        world.spawn(class.text()?, entity)?;
    } else if let Some(count) = command.get("frames") {
        (0..count.natural()?).for_each(|_| world.frame(1.0));
    } else if let Some(name) = command.get("alias") {
        world.alias(name.text()?, command.field("of")?.text()?)?;
    } else if let Some(text) = command.get("restore") {
        let shift = command.get("shift").map_or(Ok(0), Json::natural)? as u64;
        let losses =
            world.restore_mapped(Save::from_json(text.text()?)?, |it| Entity::from_bits(it.to_bits() + shift))?;
        return Ok(json!({ "losses": losses.iter().map(ToString::to_string).collect::<Vec<_>>() }));
    } else {
        return Ok(json!({ "save": world.save()?.to_json() }));
    }
    Ok(json!({}))
}

fn main() -> Fallible<()> {
    let (mut world, mut scene) = (World::new(Stage::default()), Scene::default());
    Blueprints::load(&mut world)?;
    world.seed_random(7);
    for line in std::io::stdin().lines().map_while(Result::ok) {
        let answer = world.lend(&mut scene, |stage| &mut stage.0, |world| obey(world, &json::parse(&line)?));
        let mut answer = answer.unwrap_or_else(|fault| json!({ "refused": fault.message() }));
        answer["lines"] = std::mem::take(&mut scene.lines).into();
        println!("{answer}");
    }
    Ok(())
}
