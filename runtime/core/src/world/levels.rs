//! Loading and ending levels, and calling the roles' methods in the engine's order.

use std::borrow::Cow;
use std::collections::HashSet;

use super::World;
use crate::levels::{Level, Object, Roles, Running, Stage};
use crate::{Entity, Fallible, Fault, Host, Pose, Scope, Value};

/// The id of the one player.
const PLAYER: Value = Value::Int(0);

impl<H: Host> World<H> {
    /// Makes a level that `pulsar` has resolved known by its path, for `load_level` and for graphs.
    pub fn add_level(&mut self, path: &str, text: impl Into<Cow<'static, str>>) {
        self.cx.levels.add(path, text.into());
    }

    /// Names the class of the game instance, which starts before the first level and outlives them all.
    pub fn set_game_instance(&mut self, class: &str) {
        self.cx.levels.game_instance_class = Some(class.to_owned());
    }

    /// Loads a level, whose instances start in the next `frame`. If one is running, that frame first ends it.
    /// After a failure the world is as it was.
    pub fn load_level(&mut self, path: &str) -> Fallible<()> {
        let (path, level) = self.checked_level(path)?;
        if self.cx.levels.running.is_some() {
            self.cx.levels.next = Some(path);
        } else {
            self.open_level(path, level);
        }
        Ok(())
    }

    /// The path of the running level.
    pub fn level(&self) -> Option<&str> {
        self.cx.levels.running.as_ref().map(|running| running.path.as_str())
    }

    /// The player's character. It is the none entity until a level's first frame has ended.
    pub fn player(&self) -> Entity {
        self.cx.levels.running.as_ref().map_or(Entity::NONE, |running| running.roles.character)
    }

    fn checked_level(&self, path: &str) -> Fallible<(String, Level)> {
        let path = self.cx.levels.find(path)?;
        let level = self.cx.levels.read(&path)?;
        if let Some(class) = level.classes().find(|class| self.cx.class_named(class).is_err()) {
            return Err(Fault::new(format!("the level `{path}` needs the class `{class}`, which is not loaded")));
        }
        Ok((path, level))
    }

    fn open_level(&mut self, path: String, level: Level) {
        #[cfg(feature = "physics")]
        {
            self.physics().set_gravity(level.gravity);
            self.physics().set_enabled(level.has_physics);
        }
        if self.cx.levels.game_instance.is_none() {
            let class = self.cx.levels.game_instance_class.clone();
            self.cx.levels.game_instance = self.spawn_role(class.as_deref(), "game", [0.0; 3]);
        }
        let roles = Roles {
            mode: self.spawn_role(level.game_mode.as_deref(), "game_mode", [0.0; 3]),
            state: self.spawn_role(level.game_state.as_deref(), "game_state", [0.0; 3]),
            controller: self.spawn_role(level.player_controller.as_deref(), "player_controller", [0.0; 3]),
            character: Entity::NONE,
        };
        let mut objects = Vec::with_capacity(level.objects.len());
        for object in &level.objects {
            let entity = self.spawn_named(object.class.as_deref(), &object.name, &object.id, object.pose);
            if let Some(parent) = object.parent {
                self.cx.host.set_parent(entity, objects[parent]);
            }
            objects.push(entity);
        }
        for (object, &entity) in level.objects.into_iter().zip(&objects) {
            self.furnish(entity, object, &objects);
        }
        self.cx.levels.running = Some(Running { path, stage: Stage::Loaded, objects, roles, player: level.player });
    }

    fn spawn_role(&mut self, class: Option<&str>, name: &str, position: [f32; 3]) -> Entity {
        class.map_or(Entity::NONE, |class| {
            self.spawn_named(Some(class), name, name, Pose { position, ..Pose::default() })
        })
    }

    fn spawn_named(&mut self, class: Option<&str>, name: &str, id: &str, pose: Pose) -> Entity {
        let entity = match class.and_then(|class| self.cx.class_named(class).ok()) {
            Some(class) => self.cx.host.spawn_class(&self.cx.classes[class]),
            None => self.cx.host.spawn_entity(),
        };
        self.cx.host.set_name(entity, name, id);
        let placed = self.cx.host.set_pose(entity, pose);
        self.report_failure(entity, placed);
        if let Some(class) = class {
            let spawned = self.spawn(class, entity);
            self.report_failure(entity, spawned);
        }
        entity
    }

    fn furnish(&mut self, entity: Entity, object: Object, objects: &[Entity]) {
        let references = object.references.into_iter().map(|(name, index)| (name, Value::Entity(objects[index])));
        for (name, value) in object.variables.into_iter().chain(references) {
            let set = self.set_variable(entity, &name, &value);
            self.report_failure(entity, set);
        }
        #[cfg(feature = "systems")]
        {
            if let Some(prefab) = object.prefab {
                self.detach(entity);
                self.attach(entity, prefab);
            }
            self.attach(entity, object.components);
        }
        for (name, data) in &object.for_host {
            self.cx.host.add_component(entity, name, data);
        }
    }

    fn report_failure(&mut self, entity: Entity, outcome: Fallible<()>) {
        if let Err(fault) = outcome {
            self.cx.host.report(entity, fault);
        }
    }

    /// The first step of a frame. If the next level cannot be loaded, the present one runs on.
    pub(super) fn change_level(&mut self) {
        let Some(next) = self.cx.levels.next.take() else { return };
        let (path, level) = match self.checked_level(&next) {
            Ok(checked) => checked,
            Err(fault) => return self.cx.host.report(Entity::NONE, fault),
        };
        self.end_game();
        let mut kept = vec![self.cx.levels.game_instance];
        let mut visited = 0;
        while let Some(&parent) = kept.get(visited).filter(|parent| !parent.is_none()) {
            kept.extend(self.cx.host.children(parent));
            visited += 1;
        }
        let kept: HashSet<Entity> = kept.into_iter().collect();
        let objects = self.cx.levels.running.take().map(|running| running.objects).unwrap_or_default();
        let doomed: Vec<_> = self.instances().chain(objects).filter(|entity| !kept.contains(entity)).collect();
        doomed.iter().for_each(|&entity| self.cx.despawn(entity));
        self.stop_despawned();
        self.end_stopped();
        // What the old level spawned as it ended does not outlive it.
        for (entity, _) in std::mem::take(&mut self.cx.spawns) {
            self.cx.despawn(entity);
        }
        #[cfg(feature = "systems")]
        doomed.into_iter().for_each(|entity| self.detach(entity));
        self.open_level(path, level);
    }

    /// Follows each `begin_play`, since the game instance is ready before any other instance starts.
    pub(super) fn init_if_game_instance(&mut self, entity: Entity) {
        if entity == self.cx.levels.game_instance {
            self.call_method(entity, "on_init", &[]);
        }
    }

    /// Follows the `begin_play` of a frame's new instances.
    pub(super) fn call_roles(&mut self, delta_time: f64) {
        let Some(running) = &mut self.cx.levels.running else { return };
        let Roles { mode, state, controller, character } = running.roles;
        match running.stage {
            Stage::Loaded => {
                let path = Value::String(running.path.clone());
                self.call_method(mode, "on_game_start", &[]);
                self.call_method(state, "on_init", &[]);
                self.call_method(mode, "on_player_joined", &[PLAYER]);
                self.call_method(state, "on_player_added", &[PLAYER]);
                self.call_method(self.cx.levels.game_instance, "on_level_loaded", &[path]);
            }
            Stage::Started => {
                running.stage = Stage::Playing;
                if character.is_none() {
                    return;
                }
                #[cfg(feature = "systems")]
                {
                    let components = std::mem::take(&mut running.player.components);
                    self.attach(character, components);
                }
                self.call_method(character, "on_spawned", &[]);
                self.call_method(controller, "on_possess", &[id_of(character)]);
                self.call_method(character, "on_possessed", &[id_of(controller)]);
            }
            Stage::Playing => self.call_method(controller, "on_input", &[Value::Float(delta_time)]),
        }
    }

    /// The last step of a level's first frame.
    pub(super) fn spawn_player(&mut self) {
        let Some(mut running) = self.cx.levels.running.take_if(|it| it.stage == Stage::Loaded) else { return };
        running.roles.character = self.spawn_role(running.player.class.as_deref(), "player", running.player.start);
        running.stage = Stage::Started;
        self.cx.levels.running = Some(running);
    }

    /// Comes before the `end_play` of a level's instances.
    pub(super) fn end_game(&mut self) {
        let Some(&Running { stage, roles, .. }) = self.cx.levels.running.as_ref() else { return };
        if stage == Stage::Playing && !roles.character.is_none() {
            self.call_method(roles.controller, "on_unpossess", &[]);
            self.call_method(roles.character, "on_unpossessed", &[]);
        }
        self.call_method(roles.mode, "on_game_end", &[]);
    }

    /// Comes before the `end_play` of every instance, when the world ends.
    pub(super) fn shut_down(&mut self) {
        self.end_game();
        let game_instance = std::mem::take(&mut self.cx.levels.game_instance);
        self.call_method(game_instance, "on_shutdown", &[]);
        (self.cx.levels.running, self.cx.levels.next) = (None, None);
    }

    /// Runs the instance's handler of `<Class>.<method>` at once, if it is running and has one.
    fn call_method(&mut self, entity: Entity, method: &str, args: &[Value]) {
        let Some(instance) = self.find(entity).filter(|&instance| self.is_running(instance)) else { return };
        let class = &self.cx.classes[instance.class];
        let is_method =
            |event: &str| event.strip_prefix(&class.name).and_then(|it| it.strip_prefix('.')) == Some(method);
        let heard = class.subscriptions.iter().filter(|it| it.scope == Scope::Own && is_method(&it.event));
        let handlers: Vec<_> = heard.map(|it| (it.handler, class.handlers[it.handler].arity)).collect();
        for (handler, arity) in handlers {
            if let Some(args) = args.get(..arity) {
                self.invoke(instance, handler, args);
            }
        }
    }
}

/// The roles' methods take entities as numbers.
fn id_of(entity: Entity) -> Value {
    Value::Int(entity.to_bits() as i64)
}
