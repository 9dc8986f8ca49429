//! The engine's natives on entities, the game and its log.

use pulsar_macros::blueprint;

use crate::{Context, Entity, Fallible, Fault, LogLevel, Request, Value};

/// Whether the entity is in the scene. The none entity never is.
#[blueprint(type: NodeTypes::pure, category: "Entity", name: "native::entity::is_alive", effects: "world")]
#[inline]
pub fn is_alive(cx: &mut Context, entity: Entity) -> bool {
    cx.is_alive(entity)
}

/// The entity that stands for no object.
#[blueprint(type: NodeTypes::pure, category: "Entity", name: "native::entity::none")]
#[inline]
pub fn none() -> Entity {
    Entity::NONE
}

/// Makes an entity that has no class.
#[blueprint(type: NodeTypes::fn_, category: "Entity", name: "native::entity::spawn", effects: "world")]
#[inline]
pub fn spawn_entity(cx: &mut Context) -> Entity {
    cx.host.spawn_entity()
}

/// Removes the entity from the scene at once. Its instance gets `end_play` as the next frame starts. An entity that is
/// already gone is ignored.
#[blueprint(type: NodeTypes::fn_, category: "Entity", name: "native::entity::despawn", effects: "world")]
#[inline]
pub fn despawn(cx: &mut Context, entity: Entity) {
    cx.despawn(entity);
}

/// The object with this name, or the none entity.
#[blueprint(type: NodeTypes::pure, category: "World", name: "native::world::find_by_name", effects: "world")]
#[inline]
pub fn find_by_name(cx: &mut Context, name: &str) -> Entity {
    cx.host.find_by_name(name)
}

/// The object with this stable id, or the none entity.
#[blueprint(type: NodeTypes::pure, category: "World", name: "native::world::find_by_stable_id", effects: "world")]
#[inline]
pub fn find_by_stable_id(cx: &mut Context, stable_id: &str) -> Entity {
    cx.host.find_by_stable_id(stable_id)
}

/// Makes an instance of a class at a position. Its entity is ready at once, and it gets `begin_play` in the next
/// frame. Fails for an unknown class.
#[blueprint(type: NodeTypes::fn_, category: "World", name: "native::world::spawn", effects: "world", names: "class")]
#[inline]
pub fn spawn(cx: &mut Context, class: &str, x: f32, y: f32, z: f32) -> Fallible<Entity> {
    cx.spawn(class, None, [x, y, z])
}

/// `native::world::spawn`, under a parent. Fails too if the parent is not alive.
#[blueprint(
    type: NodeTypes::fn_,
    category: "World",
    name: "native::world::spawn_child",
    effects: "world",
    names: "class"
)]
#[inline]
pub fn spawn_child(cx: &mut Context, parent: Entity, class: &str, x: f32, y: f32, z: f32) -> Fallible<Entity> {
    cx.spawn(class, Some(parent), [x, y, z])
}

/// Removes the entity from the scene as this frame ends. Its instance gets `end_play`.
#[blueprint(type: NodeTypes::fn_, category: "World", name: "native::world::destroy", effects: "world")]
#[inline]
pub fn destroy(cx: &mut Context, entity: Entity) {
    cx.destroy(entity);
}

/// Asks the game to show the scene from this entity.
#[blueprint(type: NodeTypes::fn_, category: "World", name: "native::world::set_view_target", effects: "world")]
#[inline]
pub fn set_view_target(cx: &mut Context, entity: Entity) {
    #[cfg(feature = "audio")]
    cx.systems.audio.set_listener(crate::systems::audio::Listener::Object(entity));
    cx.host.request(Request::SetViewTarget(entity));
}

/// Sends `Damage` to the target, with this object as its instigator. Fails for the none entity.
#[blueprint(type: NodeTypes::fn_, category: "Game", name: "native::game::apply_damage", effects: "world")]
pub fn apply_damage(cx: &mut Context, target: Entity, amount: f64) -> Fallible<()> {
    let fields = vec![Value::Entity(target), Value::Float(amount), Value::Entity(cx.entity())];
    cx.send("Damage", target, fields)
}

/// Changes the level as the next frame starts. In a world that has loaded no level, it asks the game to load one.
#[blueprint(type: NodeTypes::fn_, category: "Game", name: "native::game::load_level", effects: "world")]
#[inline]
pub fn load_level(cx: &mut Context, level: &str) {
    #[cfg(feature = "levels")]
    if cx.levels.running.is_some() {
        match cx.levels.find(level) {
            Ok(path) => cx.levels.next = Some(path),
            Err(fault) => cx.host.report(cx.entity, fault),
        }
        return;
    }
    cx.host.request(Request::LoadLevel(level));
}

/// Asks the game to send input to `Game` or to `UI`. Fails for any other mode.
#[blueprint(type: NodeTypes::fn_, category: "Game", name: "native::game::set_input_mode", effects: "world")]
pub fn set_input_mode(cx: &mut Context, mode: &str) -> Fallible<()> {
    let known = ["Game", "UI"].into_iter().find(|known| known.eq_ignore_ascii_case(mode.trim()));
    let mode = known.ok_or_else(|| Fault::new(format!("{mode:?} is not an input mode: use Game or UI")))?;
    cx.host.request(Request::SetInputMode(mode));
    Ok(())
}

/// Asks the game to end. The running chain goes on.
#[blueprint(type: NodeTypes::fn_, category: "Game", name: "native::game::quit", effects: "world")]
#[inline]
pub fn quit(cx: &mut Context) {
    cx.host.request(Request::Quit);
}

/// The object that stands for the whole game, or the none entity if the game has none.
#[blueprint(type: NodeTypes::pure, category: "Game", name: "native::game::instance", effects: "world")]
#[inline]
pub fn instance(cx: &mut Context) -> Entity {
    #[cfg(feature = "levels")]
    if !cx.levels.game_instance.is_none() {
        return cx.levels.game_instance;
    }
    cx.host.game_instance()
}

/// Logs the message as information.
#[blueprint(type: NodeTypes::fn_, category: "Debug", name: "native::log::info", effects: "console")]
pub fn info(cx: &mut Context, message: &str) {
    cx.log(LogLevel::Info, message);
}

/// Logs the message as a warning.
#[blueprint(type: NodeTypes::fn_, category: "Debug", name: "native::log::warn", effects: "console")]
pub fn warn(cx: &mut Context, message: &str) {
    cx.log(LogLevel::Warn, message);
}

/// Logs the message as an error. The graph goes on.
#[blueprint(type: NodeTypes::fn_, category: "Debug", name: "native::log::error", effects: "console")]
pub fn error(cx: &mut Context, message: &str) {
    cx.log(LogLevel::Error, message);
}
