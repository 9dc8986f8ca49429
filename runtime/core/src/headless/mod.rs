//! The program behind `pulsar run` and `pulsar test`.
//!
//! It reads one JSON command from each line of its input, and writes a message for all that happens, then `done` or
//! `refused`. It knows nothing of scenarios: `pulsar` checks them, and compares the results.

mod debug;
mod encoding;
mod host;
mod saves;
#[cfg(feature = "systems")]
mod systems;

use std::process::ExitCode;
use std::sync::mpsc;

use crate::json::{self, Expect, Json};
use crate::{Component, Definition, Dynamic, Entity, Fallible, Fault, Host, Pose, Value, World};
use encoding::{Encoded, decode, decode_all, decode_entity, number};
pub use host::HeadlessHost;
use host::members;

/// Long chains of routines nest deeply in unoptimised code. Pages that are never touched cost nothing.
const STACK_BYTES: usize = 1 << 30;

/// Gives a class from its name and the path of its bytecode.
pub type Loader = Box<dyn FnMut(&str, &str) -> Fallible<Definition<HeadlessHost>> + Send>;

/// Serves commands until the input ends. It ends even in the middle of a command, since `pulsar` is then gone.
pub fn run(mut load: Loader) -> ExitCode {
    let (sender, commands) = mpsc::channel();
    std::thread::spawn(move || {
        let _ = std::io::stdin().lines().map_while(Result::ok).try_for_each(|line| sender.send(line));
        std::process::exit(0);
    });
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || serve(&mut load, commands));
    match thread.map(std::thread::JoinHandle::join) {
        Ok(Ok(())) => ExitCode::SUCCESS,
        Ok(Err(_)) => ExitCode::FAILURE,
        Err(error) => {
            eprintln!("cannot start a thread: {error}");
            ExitCode::FAILURE
        }
    }
}

fn serve(load: &mut Loader, commands: mpsc::Receiver<String>) {
    let mut world = World::new(HeadlessHost::default());
    world.keep_ended_instances();
    for line in commands {
        match json::parse(&line).and_then(|command| obey(&mut world, load, &command)) {
            Ok(value) => world.host().tell("done", members!(value: Encoded(&value))),
            Err(fault) => world.host().tell("refused", members!(text: fault.message())),
        }
    }
}

fn obey(world: &mut World<HeadlessHost>, load: &mut Loader, command: &Json) -> Fallible<Value> {
    let text = |key| command.field(key)?.text();
    let entity = || decode_entity(command.field("entity")?);
    let value = || decode(command.field("value")?);
    let fields = || decode_all(command.field("fields")?);
    match text("do")? {
        "configure" => configure(world, command)?,
        "load" => world.register(load(text("class")?, text("file")?)?),
        "alias" => world.alias(text("name")?, text("class")?)?,
        "spawn" => {
            let host = world.host_mut();
            let entity = host.spawn_entity();
            host.set_pose(entity, Pose::default())?;
            host.names.insert(text("name")?.to_owned(), entity);
            world.spawn(text("class")?, entity)?;
            return Ok(entity.into());
        }
        "add_level" => world.add_level(text("path")?, text("text")?.to_owned()),
        "load_level" => {
            if let Some(class) = command.get("gameInstance") {
                world.set_game_instance(class.text()?);
            }
            world.load_level(text("path")?)?;
        }
        "instances" => {
            let classes = world.instances().filter_map(|it| Some((it, world.class_of(it)?.name.clone())));
            return Ok(classes.collect::<Vec<_>>().to_value());
        }
        "frames" => return frames(world, command),
        // `pulsar` has checked each event's name against the whole project, of which this world may hold only a part.
        "broadcast" => world.cx.broadcast(text("event")?, fields()?)?,
        "send" => world.cx.send(text("event")?, entity()?, fields()?)?,
        "send_to_class" => world.cx.send_to_class(text("event")?, text("class")?, fields()?)?,
        "component_event" => world.publish_component_event(text("event")?, value()?.to::<Component>()?, fields()?),
        "call" => world.call(entity()?, text("name")?, &fields()?)?,
        "despawn" => world.despawn(entity()?),
        "end" => world.end(),
        "start_profile" => world.start_profile()?,
        "finish_profile" => return Ok(Value::String(world.finish_profile().unwrap_or_default())),
        "get" => return world.variable(entity()?, text("name")?),
        "set" => world.set_variable(entity()?, text("name")?, &value()?)?,
        "is_alive" => return Ok(Value::Bool(world.host().is_alive(entity()?))),
        "get_pose" => {
            let mut pose = last_pose(world, entity()?)?;
            return Ok(part_of(&mut pose, text("name")?)?.map(f64::from).to_vec().to_value());
        }
        "set_pose" => {
            let mut pose = last_pose(world, entity()?)?;
            let (x, y, z): (f64, f64, f64) = value()?.to()?;
            *part_of(&mut pose, text("name")?)? = [x as f32, y as f32, z as f32];
            world.host_mut().set_pose(entity()?, pose)?;
        }
        "allow_trace" => world.host_mut().trace_room = command.field("traceLimit")?.natural()?,
        "list_pending" => return debug::list_pending(world),
        "save" => saves::save(world, text("name")?)?,
        "restore" => return saves::restore(world, text("name")?),
        "stub" => {
            let answers = command.field("answers")?.items()?.iter().map(answer).collect::<Fallible<_>>()?;
            world.host_mut().stubs.insert(text("name")?.to_owned(), answers);
            #[cfg(feature = "systems")]
            world.stub_system_node(text("name")?);
        }
        #[cfg(feature = "systems")]
        other => return systems::obey(world, other, command),
        #[cfg(not(feature = "systems"))]
        other => return Err(Fault::new(format!("there is no command `{other}`"))),
    }
    Ok(Value::Unit)
}

fn configure(world: &mut World<HeadlessHost>, command: &Json) -> Fallible<()> {
    world.seed_random(number(command.field("seed")?)?);
    if let Some(budget) = command.get("budget") {
        world.set_budget(budget.natural()? as u64);
    }
    world.cx.awaits_tasks = command.get("realTime").is_none_or(|real_time| real_time == false);
    let host = world.host_mut();
    host.root = Some(command.field("root")?.text()?.into());
    host.scratch = command.get("scratch").map(Json::text).transpose()?.map(Into::into);
    host.covered = command.get("coverage").is_some_and(|wanted| wanted == true).then(Default::default);
    host.trace_room = command.field("traceLimit")?.natural()?;
    if host.trace_room > 0 {
        world.trace_variables();
    }
    Ok(())
}

/// Gives whether a graph has asked the game to quit.
fn frames(world: &mut World<HeadlessHost>, command: &Json) -> Fallible<Value> {
    let (delta_time, heeds_quit) = (command.field("dt")?.number()?, command.field("heedQuit")?.boolean()?);
    for _ in 0..command.field("count")?.natural()? {
        if heeds_quit && world.host().has_quit {
            break;
        }
        world.host_mut().frame += 1;
        world.frame(delta_time);
    }
    Ok(Value::Bool(world.host().has_quit))
}

fn answer(json: &Json) -> Fallible<Fallible<Value>> {
    Ok(match json.get("fails") {
        Some(message) => Err(Fault::new(message.text()?)),
        None => Ok(decode(json.field("returns")?)?),
    })
}

fn last_pose(world: &World<HeadlessHost>, entity: Entity) -> Fallible<Pose> {
    world.host().last_pose(entity).ok_or_else(|| Fault::new(format!("{entity} has no Transform")))
}

fn part_of<'a>(pose: &'a mut Pose, name: &str) -> Fallible<&'a mut [f32; 3]> {
    match name {
        "position" => Ok(&mut pose.position),
        "rotation_degrees" => Ok(&mut pose.rotation_degrees),
        "scale" => Ok(&mut pose.scale),
        other => Err(Fault::new(format!("a Transform has no `{other}`"))),
    }
}
