//! The world's services, as running code and nodes see them.

use std::collections::HashMap;
use std::time::Duration;

use crate::events::{Channel, Events};
use crate::timers::{Schedule, Timers};
use crate::{ClassInfo, Entity, Fallible, Fault, Host, LogLevel, Phase, Pose, TraceRecord, Value};

pub const MAX_DISPATCH_DEPTH: u32 = 256;

/// The loop passes and dispatches that one start or resume may take in development.
pub const DEFAULT_BUDGET: u64 = 10_000_000;

const HAS_BUDGET: bool = cfg!(any(debug_assertions, feature = "budget"));

/// The host comes last, so that `&mut Context<Game>` coerces to `&mut Context`.
pub struct Context<H: ?Sized = dyn Host> {
    /// The running instance, and its class's place in `classes`.
    pub(crate) entity: Entity,
    pub(crate) class: usize,
    pub(crate) depth: u32,
    budget_left: u64,
    fell_short: bool,
    pub(crate) budget: u64,
    pub(crate) time: f64,
    pub(crate) frame: u64,
    random_state: u64,
    pub(crate) classes: Vec<ClassInfo>,
    pub(crate) class_by_name: HashMap<String, usize>,
    pub(crate) events: Events,
    pub(crate) timers: Timers,
    pub(crate) schedule: Schedule,
    /// Entities and their classes, to become instances at the end of the frame.
    pub(crate) spawns: Vec<(Entity, usize)>,
    pub(crate) destroys: Vec<Entity>,
    /// Despawned, and not yet seen by the world.
    pub(crate) despawns: Vec<Entity>,
    pub(crate) has_despawned: bool,
    pub host: H,
}

impl<H: Host> Context<H> {
    /// A context with no world around it, as a node's unit test needs.
    pub fn new(host: H) -> Self {
        Self {
            entity: Entity::NONE,
            class: 0,
            depth: 0,
            budget_left: DEFAULT_BUDGET,
            fell_short: false,
            budget: DEFAULT_BUDGET,
            time: 0.0,
            frame: 0,
            random_state: 0,
            classes: Vec::new(),
            class_by_name: HashMap::new(),
            events: Events::default(),
            timers: Timers::default(),
            schedule: Schedule::default(),
            spawns: Vec::new(),
            destroys: Vec::new(),
            despawns: Vec::new(),
            has_despawned: false,
            host,
        }
    }
}

impl<H: Host + ?Sized> Context<H> {
    #[inline]
    pub(crate) fn begin(&mut self, entity: Entity) {
        self.entity = entity;
        if HAS_BUDGET {
            self.budget_left = self.budget;
            self.fell_short = false;
        }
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

    /// Takes one unit of the development budget. Without debug assertions or the `budget` feature it does nothing.
    #[inline]
    pub fn spend(&mut self) -> Fallible<()> {
        if HAS_BUDGET {
            if self.budget_left == 0 {
                return Err(over_budget(self.budget));
            }
            self.budget_left -= 1;
        }
        Ok(())
    }

    /// Pays at once for a loop whose body spends nothing, and gives how many of its passes may run.
    /// `check_budget` follows the loop.
    #[inline]
    pub fn grant(&mut self, passes: i64) -> i64 {
        if !HAS_BUDGET || passes <= 0 {
            return passes;
        }
        let granted = self.budget_left.min(passes as u64);
        self.budget_left -= granted;
        self.fell_short = granted < passes as u64;
        granted as i64
    }

    /// Fails if the last `grant` fell short.
    #[inline]
    pub fn check_budget(&mut self) -> Fallible<()> {
        if HAS_BUDGET && std::mem::take(&mut self.fell_short) {
            return Err(over_budget(self.budget));
        }
        Ok(())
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

    pub fn print(&mut self, line: &str) {
        self.host.print(line);
    }

    pub fn log(&mut self, level: LogLevel, message: &str) {
        self.host.log(level, message);
    }

    pub fn trace(&mut self, node: &str, phase: Phase, pins: &[(&str, Value)]) {
        self.host.trace(&TraceRecord { entity: self.entity, class: &self.classes[self.class], node, phase, pins });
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
        let class = self.class_named(class)?;
        if let Some(parent) = parent.filter(|&parent| !self.is_alive(parent)) {
            return Err(Fault::new(format!("the parent, {parent}, is not alive")));
        }
        let entity = self.host.spawn_entity();
        if let Some(parent) = parent {
            self.host.set_parent(entity, parent);
        }
        self.host.set_pose(entity, Pose { position, ..Pose::default() })?;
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
        if target.is_none() {
            return Err(Fault::new(format!("cannot send `{event}` to the none entity")));
        }
        self.events.push(event, Channel::Entity(target), fields);
        Ok(())
    }

    pub fn broadcast(&mut self, event: &str, fields: Vec<Value>) {
        self.events.push(event, Channel::Global, fields);
    }

    pub fn send_to_class(&mut self, event: &str, class: &str, fields: Vec<Value>) -> Fallible<()> {
        let class = self.class_named(class)?;
        self.events.push(event, Channel::Class(class), fields);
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
