//! The world, as the game drives it. Both back ends run in it.

mod carrying;
mod faults;
mod frame;
mod invocation;
#[cfg(feature = "levels")]
mod levels;
mod population;
#[cfg(feature = "save")]
mod saving;
#[cfg(feature = "systems")]
mod systems;
#[cfg(test)]
mod tests;
mod watching;

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use crate::events::Channel;
use crate::save::{Lost, Planner};
use crate::{
    ClassInfo, Component, Context, Definition, Dynamic, Entity, Fallible, Fault, Host, Limits, LogLevel, Value,
    VariableKind,
};
use population::Population;

pub struct World<H: Host> {
    pub(crate) cx: Context<H>,
    /// One for each of `cx.classes`.
    populations: Vec<Population<H>>,
    /// Every instance, in spawn order.
    runs: Vec<Run>,
    next_serial: u64,
    /// Instances with a lower serial have had their turn to start.
    first_unstarted: u64,
    /// Despawned instances, in the order in which they will get `end_play`.
    ending: Vec<Entity>,
    waits_begun: u64,
    /// The instances that have ended, if they are kept.
    pub(crate) remains: Option<HashMap<Entity, Remains>>,
    traces_variables: bool,
    /// How many invocations have failed since the errors were last summed up.
    failures: usize,
}

/// An ended instance's class, and its last variables.
pub(crate) type Remains = (usize, HashMap<String, Value>);

/// Instances of one class that were spawned one after another.
#[derive(Clone)]
struct Run {
    class: usize,
    slots: Range<usize>,
}

#[derive(Clone, Copy)]
struct Instance {
    class: usize,
    slot: usize,
}

impl<H: Host> World<H> {
    pub fn new(host: H) -> Self {
        let mut cx = Context::new(host);
        // The standard library keys its hashers from the system. The clock serves on the web, where it cannot.
        cx.seed_random(RandomState::new().hash_one(cx.wall_clock()));
        Self {
            cx,
            populations: Vec::new(),
            runs: Vec::new(),
            next_serial: 0,
            first_unstarted: 0,
            ending: Vec::new(),
            waits_begun: 0,
            remains: None,
            traces_variables: false,
            failures: 0,
        }
    }

    pub fn host(&self) -> &H {
        &self.cx.host
    }

    pub fn host_mut(&mut self) -> &mut H {
        &mut self.cx.host
    }

    /// Runs `action` with something of the game's, such as its ECS world, moved into the host, and then moves it back,
    /// also after a panic. `place` picks the field of the host that holds an empty stand-in at other times.
    ///
    /// The host's methods then use the value as their own, with no lifetime, lock or `unsafe`.
    pub fn lend<T, R>(&mut self, value: &mut T, place: fn(&mut H) -> &mut T, action: impl FnOnce(&mut Self) -> R) -> R {
        std::mem::swap(value, place(&mut self.cx.host));
        let outcome = catch_unwind(AssertUnwindSafe(|| action(self)));
        std::mem::swap(value, place(&mut self.cx.host));
        outcome.unwrap_or_else(|panic| resume_unwind(panic))
    }

    /// Game time, in seconds.
    pub fn now(&self) -> f64 {
        self.cx.now()
    }

    /// Random nodes give the same values for the same seed. Until this is called, it comes from the system.
    pub fn seed_random(&mut self, seed: u64) {
        self.cx.seed_random(seed);
    }

    /// The loop passes and dispatches that one start or resume may take before it ends with an error.
    pub fn set_budget(&mut self, budget: u64) {
        self.cx.budget = budget;
    }

    pub fn set_limits(&mut self, limits: Limits) {
        self.cx.limits = limits;
    }

    /// Keeps variables readable after `end_play`. It is for tests: their memory is never given back.
    pub fn keep_ended_instances(&mut self) {
        self.remains.get_or_insert_with(HashMap::new);
    }

    /// Has `Host::trace_variables` called when an instance starts, and after each start or resume of its code.
    pub fn trace_variables(&mut self) {
        self.traces_variables = true;
    }

    /// Adds a class, or reloads the one of that name.
    ///
    /// In a reload, variables carry over where id and type are the same, and waits go on where their nodes still exist.
    /// Those that must be cancelled are logged. Timers, scheduled calls and queued events stay, and `begin_play` does not run again.
    pub fn register(&mut self, definition: Definition<H>) {
        let Definition { info, storage } = definition;
        let population = Population::new(&info, storage);
        let Ok(class) = self.cx.class_named(&info.name) else {
            self.cx.events.subscribe(self.populations.len(), &info);
            self.cx.class_by_name.insert(info.name.clone(), self.populations.len());
            self.cx.classes.push(info);
            self.populations.push(population);
            return self.start_watching(self.populations.len() - 1);
        };
        let old = std::mem::replace(&mut self.populations[class], population);
        self.inherit(class, &info, old);
        self.cx.events.unsubscribe(class);
        self.cx.events.subscribe(class, &info);
        self.cx.classes[class] = info;
        self.start_watching(class);
    }

    /// Gives a class's new code the instances of its old code.
    fn inherit(&mut self, class: usize, info: &ClassInfo, old: Population<H>) {
        let mut saved = old.save(&self.cx.classes[class], &self.cx.events);
        let mut losses = Vec::new();
        let plan = Planner::plan(&mut saved, info, true, &mut losses).unwrap_or_else(|fault| {
            self.cx.log(LogLevel::Error, &format!("{}: its instances start afresh: {fault}", info.name));
            Default::default()
        });
        let population = &mut self.populations[class];
        (population.entities, population.serials, population.stopped) = (old.entities, old.serials, old.stopped);
        population.waits.tasks = old.waits.tasks;
        let slot_of = |entity| saved.order.binary_search(&self.cx.by_entity.get(&entity)?.1).ok();
        population.install(plan, info, &mut self.cx.events, slot_of, &mut losses);
        for loss in losses.iter().filter(|loss| matches!(loss.what, Lost::Wait(_) | Lost::Caller(_))) {
            self.cx.log(LogLevel::Warn, &loss.to_string());
        }
    }

    /// Lets graphs and saves name a class by another word, such as its `class_id`.
    pub fn alias(&mut self, alias: &str, class: &str) -> Fallible<()> {
        let class = self.cx.class_named(class)?;
        self.cx.class_by_name.entry(alias.to_owned()).or_insert(class);
        Ok(())
    }

    pub fn classes(&self) -> &[ClassInfo] {
        &self.cx.classes
    }

    /// Puts an instance of the class on one of the host's entities. It starts in the next `frame`.
    pub fn spawn(&mut self, class: &str, entity: Entity) -> Fallible<()> {
        let class = self.cx.class_named(class)?;
        if !self.cx.is_alive(entity) {
            return Err(Fault::new(format!("{entity} is not alive")));
        }
        if let Some(other) = self.class_of(entity) {
            return Err(Fault::new(format!("{entity} already has an instance of {}", other.name)));
        }
        #[cfg(feature = "systems")]
        self.cx.systems.attach_prefab(entity, &self.cx.classes[class].name);
        self.add_instance(class, entity);
        Ok(())
    }

    /// Stops the entity's instance, which gets `end_play` in the next `frame`, and has the host remove the entity.
    /// Call it too for an entity that the game has removed from its scene by itself.
    pub fn despawn(&mut self, entity: Entity) {
        self.cx.despawn(entity);
        self.stop(entity);
    }

    /// Stops the entity's instance, as `despawn` does, but leaves the entity in the scene.
    pub fn stop(&mut self, entity: Entity) {
        self.cx.despawns.push(entity);
        self.stop_despawned();
    }

    /// The entities of the instances that have not ended, in spawn order.
    pub fn instances(&self) -> impl Iterator<Item = Entity> + '_ {
        self.runs.iter().flat_map(|run| self.populations[run.class].entities[run.slots.clone()].iter().copied())
    }

    pub fn class_of(&self, entity: Entity) -> Option<&ClassInfo> {
        self.cx.by_entity.get(&entity).map(|&(class, _)| &self.cx.classes[class])
    }

    /// Queues an event for the `self` scope of one instance. Events are handled in the next `frame`.
    /// Fails for an event that is not the engine's, and that no class declares or listens to.
    pub fn send(&mut self, event: &str, target: Entity, fields: Vec<Value>) -> Fallible<()> {
        self.publish(event, Channel::entity(event, target)?, fields)
    }

    /// Queues an event for the `global` scope. An unknown name goes to `Host::report`.
    pub fn broadcast(&mut self, event: &str, fields: Vec<Value>) {
        if let Err(fault) = self.publish(event, Channel::Global, fields) {
            self.cx.host.report(Entity::NONE, fault);
        }
    }

    /// Queues an event for the `class` scope of a class's instances. Fails as `send` does.
    pub fn send_to_class(&mut self, event: &str, class: &str, fields: Vec<Value>) -> Fallible<()> {
        self.publish(event, Channel::Class(self.cx.class_named(class)?), fields)
    }

    /// Queues a component's event, named `<Component>.<event>`, for the instances that listen to that component.
    /// A name that narrowly misses one that has a listener goes to `Host::report`.
    pub fn publish_component_event(&mut self, event: &str, component: Component, fields: Vec<Value>) {
        match self.cx.events.check_component_name(event) {
            Ok(()) => self.cx.events.push(event, Channel::Component(component), fields),
            Err(fault) => self.cx.host.report(component.entity, fault),
        }
    }

    fn publish(&mut self, event: &str, channel: Channel, fields: Vec<Value>) -> Fallible<()> {
        self.cx.events.check_name(event)?;
        self.cx.events.push(event, channel, fields);
        Ok(())
    }

    /// Runs an entry point or a custom event at once. A fault in its code goes to the host, as any other does.
    pub fn call(&mut self, entity: Entity, name: &str, args: &[Value]) -> Fallible<()> {
        let instance = self.find(entity).filter(|&instance| self.is_running(instance));
        let instance =
            instance.ok_or_else(|| Fault::new(format!("{entity} has not started, or has been despawned")))?;
        let info = &self.cx.classes[instance.class];
        let unknown = || Fault::new(format!("{} has no entry point or custom event `{name}`", info.name));
        let handler = info.callable(name).ok_or_else(unknown)?;
        let arity = info.handlers[handler].arity;
        if args.len() != arity {
            return Err(Fault::new(format!("`{name}` takes {arity} arguments, but got {}", args.len())));
        }
        self.invoke(instance, handler, args);
        self.report_repeats();
        Ok(())
    }

    /// Reads a variable as a Rust value: `world.get::<i64>(player, "score")`.
    pub fn get<T: Dynamic>(&self, entity: Entity, name: &str) -> Fallible<T> {
        self.variable(entity, name)?.to()
    }

    pub fn set<T: Dynamic>(&mut self, entity: Entity, name: &str, value: T) -> Fallible<()> {
        self.set_variable(entity, name, &value.to_value())
    }

    pub fn variable(&self, entity: Entity, name: &str) -> Fallible<Value> {
        if let Some((class, values)) = self.remains_of(entity) {
            return values.get(name).cloned().ok_or_else(|| self.no_variable(*class, name));
        }
        let (instance, variable) = self.find_variable(entity, name)?;
        Ok(self.populations[instance.class].storage.get(instance.slot, variable))
    }

    pub fn set_variable(&mut self, entity: Entity, name: &str, value: &Value) -> Fallible<()> {
        if self.remains_of(entity).is_some() {
            return Err(Fault::new(format!("the instance on {entity} has ended")));
        }
        let instance = self.write_variable(entity, name, value)?;
        self.report_variables(instance);
        Ok(())
    }

    fn write_variable(&mut self, entity: Entity, name: &str, value: &Value) -> Fallible<Instance> {
        let (instance, variable) = self.find_variable(entity, name)?;
        self.populations[instance.class].storage.set(instance.slot, variable, value)?;
        self.show_variables(instance);
        Ok(instance)
    }

    fn remains_of(&self, entity: Entity) -> Option<&Remains> {
        self.remains.as_ref()?.get(&entity).filter(|_| !self.cx.by_entity.contains_key(&entity))
    }

    fn find_variable(&self, entity: Entity, name: &str) -> Fallible<(Instance, usize)> {
        let instance = self.find(entity).ok_or_else(|| Fault::new(format!("{entity} has no instance")))?;
        let variables = &self.cx.classes[instance.class].variables;
        let found = variables.iter().position(|it| it.kind == VariableKind::Declared && it.name == name);
        Ok((instance, found.ok_or_else(|| self.no_variable(instance.class, name))?))
    }

    fn no_variable(&self, class: usize, name: &str) -> Fault {
        Fault::new(format!("{} has no variable `{name}`", self.cx.classes[class].name))
    }

    /// The variables that the class declares, by name.
    fn snapshot(&self, instance: Instance) -> Vec<(String, Value)> {
        let storage = &self.populations[instance.class].storage;
        let variables = self.cx.classes[instance.class].variables.iter().enumerate();
        let declared = variables.filter(|(_, it)| it.kind == VariableKind::Declared);
        declared.map(|(index, it)| (it.name.clone(), storage.get(instance.slot, index))).collect()
    }

    fn find(&self, entity: Entity) -> Option<Instance> {
        let &(class, serial) = self.cx.by_entity.get(&entity)?;
        let slot = self.populations[class].serials.binary_search(&serial).ok()?;
        Some(Instance { class, slot })
    }

    fn is_running(&self, instance: Instance) -> bool {
        let population = &self.populations[instance.class];
        population.serials[instance.slot] < self.first_unstarted && !population.is_stopped(instance.slot)
    }

    fn add_instance(&mut self, class: usize, entity: Entity) {
        let population = &mut self.populations[class];
        let slot = population.entities.len();
        population.storage.push();
        population.entities.push(entity);
        population.serials.push(self.next_serial);
        self.cx.by_entity.insert(entity, (class, self.next_serial));
        self.next_serial += 1;
        push_run(&mut self.runs, class, slot..slot + 1);
        self.show_variables(Instance { class, slot });
    }
}

fn push_run(runs: &mut Vec<Run>, class: usize, slots: Range<usize>) {
    match runs.last_mut() {
        _ if slots.is_empty() => {}
        Some(last) if last.class == class => last.slots.end = slots.end,
        _ => runs.push(Run { class, slots }),
    }
}
