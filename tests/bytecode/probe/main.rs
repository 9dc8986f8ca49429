//! A game on the VM that obeys one JSON command a line, and answers each with a line.

use std::{fs, io};

use generated::GameHost;
use generated::runtime::json::{self, Expect, Json, Map, json};
use generated::runtime::vm::{self, Loader};
use generated::runtime::{Component, Entity, Fallible, Fault, Host, Pose, ToText, Value, VariableKind, World};

#[derive(Default)]
struct Scene {
    entities: u64,
    errors: Vec<Json>,
}

impl Host for Scene {
    fn spawn_entity(&mut self) -> Entity {
        self.entities += 1;
        Entity::from_bits(self.entities)
    }

    fn despawn_entity(&mut self, _: Entity) {}

    fn is_alive(&self, _: Entity) -> bool {
        true
    }

    fn pose(&self, _: Entity) -> Option<Pose> {
        Some(Pose::default())
    }

    fn set_pose(&mut self, _: Entity, _: Pose) -> Fallible<()> {
        Ok(())
    }

    fn report(&mut self, _: Entity, fault: Fault) {
        self.errors.push(Json::String(fault.to_string()));
    }

    fn call_function(&mut self, name: &str, args: &[Value]) -> Fallible<Value> {
        Ok(Value::String(format!("{name} {args:?}")))
    }
}

impl GameHost for Scene {
    fn sign_read(&mut self, sign: Component, prefix: &str) -> Fallible<String> {
        Ok(format!("{prefix}{}", sign.entity.to_bits()))
    }
}

fn text(value: &Value) -> String {
    match value {
        Value::Bool(value) => value.to_text(),
        Value::Int(value) => value.to_text(),
        Value::Float(value) => value.to_text(),
        Value::String(value) => value.clone(),
        other => format!("{other:?}"),
    }
}

/// The errors since the last answer, and the first instance's variables.
fn state(world: &mut World<Scene>) -> Fallible<Json> {
    let mut variables = Map::new();
    for variable in world.classes()[0].variables.iter().filter(|variable| variable.kind == VariableKind::Declared) {
        let value = world.variable(Entity::from_bits(1), &variable.name)?;
        variables.insert(variable.name.clone(), text(&value).into());
    }
    let errors = std::mem::take(&mut world.host_mut().errors);
    Ok(json!({ "variables": variables, "errors": errors }))
}

fn spawn_first_class(world: &mut World<Scene>) -> Fallible<()> {
    let (class, entity) = (world.classes()[0].name.clone(), world.host_mut().spawn_entity());
    world.spawn(&class, entity)
}

/// Loads a file into a world of its own, and plays it from start to end.
fn play(command: &Json, library: &vm::Library<Scene>) -> Fallible<Json> {
    let mut world = World::new(Scene::default());
    world.keep_ended_instances();
    world.register(vm::load(command.field("play")?.text()?, library)?);
    world.set_budget(command.field("budget")?.natural()? as u64);
    let frames = command.field("frames")?.natural()?;
    if frames == 0 {
        return Ok(json!({}));
    }
    spawn_first_class(&mut world)?;
    (0..frames).for_each(|_| world.frame(1.0));
    world.end();
    state(&mut world)
}

/// Writes files, polls the loader, and runs one frame of the world that lasts.
fn reload(command: &Json, world: &mut World<Scene>, loader: &mut Loader<Scene>) -> Fallible<Json> {
    for (file, content) in command.field("write")?.members()? {
        let path = std::path::Path::new("live").join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content.text()?).unwrap();
    }
    let (mut loaded, mut faults) = (Vec::new(), Vec::new());
    for _ in 0..command.field("polls")?.natural()? {
        let reload = loader.poll(world);
        loaded.extend(reload.loaded.into_iter().map(Json::String));
        faults.extend(reload.faults.iter().map(|fault| Json::String(fault.to_string())));
    }
    if world.instances().next().is_none() {
        spawn_first_class(world)?;
    }
    world.frame(1.0);
    Ok(json!({ "loaded": loaded, "faults": faults, "state": state(world)? }))
}

fn main() -> Fallible<()> {
    let library = generated::library();
    let mut world = World::new(Scene::default());
    let mut loader = Loader::new(generated::library(), "live");
    for line in io::stdin().lines() {
        let command = json::parse(&line.unwrap())?;
        let answer = match command.get("play") {
            Some(_) => play(&command, &library),
            None => reload(&command, &mut world, &mut loader),
        };
        println!("{}", answer.unwrap_or_else(|fault| json!({ "refused": fault.message() })));
    }
    Ok(())
}
