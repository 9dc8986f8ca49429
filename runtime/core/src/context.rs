//! The world's services, as running code and nodes see them.

use std::collections::HashMap;
use std::time::Duration;

use crate::events::{Channel, Events};
use crate::hashing::QuickMap;
use crate::instances::{Preset, Watched};
use crate::profiler::Profiler;
use crate::task::Task;
use crate::timers::{Schedule, Timers};
use crate::{
    ClassInfo, DEFAULT_BUDGET, Entity, Fallible, Fault, Host, Limits, LogLevel, MAX_DISPATCH_DEPTH, Phase, Pose,
    TraceRecord, Value,
};

/// The host comes last, so that `&mut Context<Game>` coerces to `&mut Context`.
pub struct Context<H: ?Sized = dyn Host> {
    /// The running instance, and its class's place in `classes`.
    pub(crate) entity: Entity,
    pub(crate) class: usize,
    /// How many dispatches are nested around the running handler.
    pub(crate) depth: u32,
    /// How many of the nested calls, counted from the outermost, have waited.
    pub(crate) waited_calls: u32,
    budget_left: u64,
    /// The last `grant` gave fewer passes than were asked for.
    fell_short: bool,
    pub(crate) budget: u64,
    pub(crate) limits: Limits,
    /// Each instance's class and serial.
    pub(crate) by_entity: HashMap<Entity, (usize, u64)>,
    pub(crate) watched: Watched,
    pub(crate) presets: Vec<Preset>,
    pub(crate) time: f64,
    pub(crate) frame: u64,
    pub(crate) random_state: u64,
    pub(crate) classes: Vec<ClassInfo>,
    pub(crate) class_by_name: QuickMap<String, usize>,
    pub(crate) events: Events,
    pub(crate) timers: Timers,
    pub(crate) schedule: Schedule,
    /// Entities and their classes, to become instances at the end of the frame.
    pub(crate) spawns: Vec<(Entity, usize)>,
    pub(crate) destroys: Vec<Entity>,
    /// Despawned, and not yet seen by the world.
    pub(crate) despawns: Vec<Entity>,
    pub(crate) has_despawned: bool,
    #[cfg(feature = "levels")]
    pub(crate) levels: crate::levels::Levels,
    pub(crate) profiler: Profiler,
    #[cfg(feature = "systems")]
    pub(crate) systems: crate::systems::Systems,
    /// The async node that has just been started, or whose wait has just ended.
    pub(crate) task: Option<Task>,
    /// Frames wait for async nodes to finish, so that a run does not depend on real time.
    pub(crate) awaits_tasks: bool,
    pub host: H,
}

impl<H: Host> Context<H> {
    /// A context with no world around it, as a node's unit test needs.
    pub fn new(host: H) -> Self {
        Self {
            entity: Entity::NONE,
            class: 0,
            depth: 0,
            waited_calls: 0,
            budget_left: DEFAULT_BUDGET,
            fell_short: false,
            budget: DEFAULT_BUDGET,
            limits: Limits::default(),
            by_entity: HashMap::new(),
            watched: Watched::default(),
            presets: Vec::new(),
            time: 0.0,
            frame: 0,
            random_state: 0,
            classes: Vec::new(),
            class_by_name: QuickMap::default(),
            events: Events::default(),
            timers: Timers::default(),
            schedule: Schedule::default(),
            spawns: Vec::new(),
            destroys: Vec::new(),
            despawns: Vec::new(),
            has_despawned: false,
            #[cfg(feature = "levels")]
            levels: Default::default(),
            profiler: Profiler::default(),
            #[cfg(feature = "systems")]
            systems: Default::default(),
            task: None,
            awaits_tasks: false,
            host,
        }
    }
}

impl<H: Host + ?Sized> Context<H> {
    #[inline]
    pub(crate) fn begin(&mut self, entity: Entity) {
        self.entity = entity;
        self.budget_left = self.budget;
    }

    /// The running instance's entity.
    #[inline]
    pub fn entity(&self) -> Entity {
        self.entity
    }

    /// Game time, in seconds.
    #[inline]
    pub fn now(&self) -> f64 {
        self.time
    }

    /// How many times game time has advanced.
    pub fn frame(&self) -> u64 {
        self.frame
    }

    /// The time since 1970.
    pub fn wall_clock(&self) -> Duration {
        self.host.wall_clock(self.time)
    }

    /// Takes one unit of the budget.
    #[inline]
    pub fn spend(&mut self) -> Fallible<()> {
        if self.budget_left == 0 {
            return Err(over_budget(self.budget));
        }
        self.budget_left -= 1;
        Ok(())
    }

    /// Pays at once for a loop whose body spends nothing, and gives how many of its passes may run.
    /// `check_budget` follows the loop.
    #[inline]
    pub fn grant(&mut self, passes: i64) -> i64 {
        let wanted = passes.max(0) as u64;
        let granted = self.budget_left.min(wanted);
        self.budget_left -= granted;
        self.fell_short = granted < wanted;
        granted as i64
    }

    /// `grant`, for a loop over a collection. It gives the items whose passes may run.
    #[inline]
    pub fn granted<Items: IntoIterator<IntoIter: ExactSizeIterator>>(
        &mut self,
        items: Items,
    ) -> std::iter::Take<Items::IntoIter> {
        let items = items.into_iter();
        let passes = self.grant(items.len() as i64);
        items.take(passes as usize)
    }

    /// Fails if the last `grant` fell short.
    #[inline]
    pub fn check_budget(&mut self) -> Fallible<()> {
        if self.fell_short { Err(over_budget(self.budget)) } else { Ok(()) }
    }

    /// Comes before a dispatch, and spends its unit. The world keeps the depth across waits and resets it on a fault.
    #[inline]
    pub fn enter_dispatch(&mut self) -> Fallible<()> {
        if self.depth == MAX_DISPATCH_DEPTH {
            return Err(too_deep());
        }
        self.depth += 1;
        self.spend()
    }

    #[inline]
    pub fn leave_dispatch(&mut self) {
        self.depth = self.depth.saturating_sub(1);
    }

    /// `enter_dispatch`, for a handler that can wait.
    #[inline]
    pub(crate) fn enter_waiting_dispatch(&mut self) -> Fallible<()> {
        self.waited_calls = self.waited_calls.min(self.depth + 1);
        self.enter_dispatch()
    }

    /// Whether the running call of a handler has waited, by itself or inside something that it dispatched.
    #[inline]
    pub(crate) fn has_waited(&self) -> bool {
        self.waited_calls > self.depth
    }

    /// A new call takes the place of the one at the present depth.
    #[inline]
    pub(crate) fn replace_call(&mut self) {
        self.waited_calls = self.depth;
    }

    pub fn print(&mut self, line: &str) {
        self.host.print(line);
    }

    pub fn log(&mut self, level: LogLevel, message: &str) {
        self.host.log(level, message);
    }

    pub fn trace(&mut self, node: &str, phase: Phase, pins: &[(&str, Value)]) {
        let (entity, depth) = (self.entity, self.depth);
        self.host.trace(&TraceRecord { entity, class: &self.classes[self.class], node, phase, pins, depth });
    }

    pub fn seed_random(&mut self, seed: u64) {
        self.random_state = seed;
    }

    /// SplitMix64: the same on every platform, and not for secrets.
    pub fn random_u64(&mut self) -> u64 {
        self.random_state = self.random_state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut bits = self.random_state;
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ (bits >> 31)
    }

    /// From 0 up to, but not including, 1.
    pub fn random_f64(&mut self) -> f64 {
        (self.random_u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    pub fn is_alive(&self, entity: Entity) -> bool {
        !entity.is_none() && self.host.is_alive(entity)
    }

    pub fn pose(&self, entity: Entity) -> Fallible<Pose> {
        let missing = || Fault::new(format!("{entity} has no Transform"));
        self.host.pose(entity).ok_or_else(missing)
    }

    /// Gives the entity at once. Its instance is made at the end of the frame, and starts in the next.
    pub fn spawn(&mut self, class: &str, parent: Option<Entity>, position: [f32; 3]) -> Fallible<Entity> {
        if self.by_entity.len() + self.spawns.len() >= self.limits.instances {
            return Err(Fault::fixed("the world has reached its limit of instances"));
        }
        let class = self.class_named(class)?;
        if let Some(parent) = parent.filter(|&parent| !self.is_alive(parent)) {
            return Err(Fault::new(format!("the parent, {parent}, is not alive")));
        }
        let entity = self.host.spawn_class(&self.classes[class]);
        if let Some(parent) = parent {
            self.host.set_parent(entity, parent);
        }
        self.host.set_pose(entity, Pose { position, ..Pose::default() })?;
        #[cfg(feature = "systems")]
        self.systems.attach_prefab(entity, &self.classes[class].name);
        self.spawns.push((entity, class));
        Ok(entity)
    }

    /// Removes the entity and its children at once. Their instances stop, and get `end_play` at the start of the next frame.
    pub fn despawn(&mut self, entity: Entity) {
        let mut doomed = vec![entity];
        while let Some(entity) = doomed.pop() {
            if self.is_alive(entity) {
                doomed.extend(self.host.children(entity).into_iter().rev());
                self.host.despawn_entity(entity);
                self.despawns.push(entity);
                self.has_despawned = true;
            }
        }
    }

    /// Despawns the entity at the end of the frame.
    pub fn destroy(&mut self, entity: Entity) {
        self.destroys.push(entity);
    }

    pub fn send(&mut self, event: &str, target: Entity, fields: Vec<Value>) -> Fallible<()> {
        self.publish(event, Channel::entity(event, target)?, fields)
    }

    pub fn broadcast(&mut self, event: &str, fields: Vec<Value>) -> Fallible<()> {
        self.publish(event, Channel::Global, fields)
    }

    pub fn send_to_class(&mut self, event: &str, class: &str, fields: Vec<Value>) -> Fallible<()> {
        self.publish(event, Channel::Class(self.class_named(class)?), fields)
    }

    fn publish(&mut self, event: &str, channel: Channel, fields: Vec<Value>) -> Fallible<()> {
        #[cfg(feature = "input")]
        self.systems.input.hear(event, &fields)?;
        if self.events.queue.len() >= self.limits.events {
            return Err(Fault::fixed("the queue has reached its limit of events for one frame"));
        }
        let target = if let Channel::Entity(target) = channel { target } else { Entity::NONE };
        self.host.published(event, self.entity, target, &fields);
        self.events.push(event, channel, fields);
        Ok(())
    }

    pub(crate) fn class_named(&self, name: &str) -> Fallible<usize> {
        let unknown = || Fault::new(format!("there is no class `{name}`"));
        self.class_by_name.get(name).copied().ok_or_else(unknown)
    }
}

#[cold]
fn over_budget(budget: u64) -> Fault {
    Fault::new(format!("ran more than {budget} loop passes and dispatches without waiting"))
}

#[cold]
fn too_deep() -> Fault {
    Fault::new(format!("dispatches are nested more than {MAX_DISPATCH_DEPTH} deep"))
}
