//! A scene with nothing but entities and Transforms, which tells `pulsar` of all that happens in it.

use std::collections::{HashMap, HashSet, VecDeque};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::debug::Invocations;
use super::encoding::{EncodedByName, EncodedList};
use crate::world::Remains;
use crate::{ClassInfo, Entity, Fallible, Fault, Host, LogLevel, Phase, Pose, Request, TraceRecord, Value};

/// 2026-01-01 00:00 UTC. Date nodes count game time from here, so that a run can be repeated.
const EPOCH: Duration = Duration::from_secs(1_767_225_600);

/// Starts each message, to tell it from what a game's node prints by itself.
const MESSAGE_MARK: char = '\u{1e}';

/// Starts the pin of a trace record that only says which exec output a node took.
const BRANCH_MARK: &str = "->";

macro_rules! members {
    ($($key:ident: $value:expr),*) => {
        &[$((stringify!($key), $crate::headless::encoding::to_text(&$value))),*]
    };
}

pub(super) use members;

#[derive(Default)]
pub struct HeadlessHost {
    /// By entity, from 1.
    objects: Vec<Object>,
    pub(super) names: HashMap<String, Entity>,
    stable_ids: HashMap<String, Entity>,
    pub(super) root: Option<PathBuf>,
    pub(super) scratch: Option<PathBuf>,
    /// What each host function gives, in turn. The last answer repeats.
    pub(super) stubs: HashMap<String, VecDeque<Fallible<Value>>>,
    /// The frame that is running, or ran last, from 1.
    pub(super) frame: i64,
    pub(super) has_quit: bool,
    /// How many more trace records may be sent.
    pub(super) trace_room: usize,
    /// Under coverage: each class, node and output that `pulsar` has been told of.
    pub(super) covered: Option<HashSet<String>>,
    traced_variables: HashMap<Entity, String>,
    pub(super) invocations: Invocations,
    pub(super) snapshots: HashMap<String, Snapshot>,
}

/// A saved world, with all that the host and the test's own bookkeeping held at that time.
#[derive(Clone)]
pub(super) struct Snapshot {
    pub text: String,
    pub scene: Scene,
    pub remains: Option<HashMap<Entity, Remains>>,
}

#[derive(Clone)]
pub(super) struct Scene {
    objects: Vec<Object>,
    names: HashMap<String, Entity>,
    stable_ids: HashMap<String, Entity>,
    stubs: HashMap<String, VecDeque<Fallible<Value>>>,
    has_quit: bool,
}

#[derive(Clone, Default)]
struct Object {
    is_despawned: bool,
    pose: Option<Pose>,
    children: Vec<Entity>,
}

impl HeadlessHost {
    /// Writes one message. Each member's value is JSON text, as `members!` gives it.
    pub(super) fn tell(&self, kind: &str, members: &[(&str, String)]) {
        let mut line = format!(r#"{MESSAGE_MARK}{{"kind":"{kind}","frame":{}"#, self.frame);
        for (key, value) in members {
            line.extend([",\"", key, "\":", value]);
        }
        println!("{line}}}");
    }

    pub(super) fn scene(&self) -> Scene {
        Scene {
            objects: self.objects.clone(),
            names: self.names.clone(),
            stable_ids: self.stable_ids.clone(),
            stubs: self.stubs.clone(),
            has_quit: self.has_quit,
        }
    }

    pub(super) fn set_scene(&mut self, scene: Scene) {
        Scene {
            objects: self.objects,
            names: self.names,
            stable_ids: self.stable_ids,
            stubs: self.stubs,
            has_quit: self.has_quit,
        } = scene;
        self.tell("unnamed", &[]);
        self.names.iter().for_each(|(name, &entity)| self.tell_name(entity, name));
    }

    fn tell_name(&self, entity: Entity, name: &str) {
        self.tell("named", members!(name: name, number: entity.to_bits()));
    }

    /// The next answer of the stub for a host function or an async node, if there is one.
    fn answer(&mut self, name: &str, args: &[Value]) -> Option<Fallible<Value>> {
        let answers = self.stubs.get_mut(name)?;
        let answer = if answers.len() == 1 { answers.front().cloned() } else { answers.pop_front() };
        self.tell("called", members!(name: name, args: EncodedList(args)));
        answer
    }

    /// The Transform that an entity has, or had when it was despawned.
    pub(super) fn last_pose(&self, entity: Entity) -> Option<Pose> {
        self.objects.get(index_of(entity))?.pose
    }

    fn living(&mut self, entity: Entity) -> Option<&mut Object> {
        self.objects.get_mut(index_of(entity)).filter(|object| !object.is_despawned)
    }

    fn tell_trace(&mut self, kind: &str, members: &[(&str, String)]) {
        // A large record takes the room of many, or a text that keeps growing would fill the disk.
        let size = 1 + members.iter().map(|(_, value)| value.len()).sum::<usize>() / TRACE_RECORD_BYTES;
        if size <= self.trace_room {
            self.tell(kind, members);
        }
        self.trace_room = self.trace_room.saturating_sub(size);
        if self.trace_room == 0 {
            self.tell("truncated", &[]);
        }
    }
}

const TRACE_RECORD_BYTES: usize = 512;

/// Whether each system is on, and how the names of its nodes begin.
const SYSTEMS: [(&str, bool, &[&str]); 3] = [
    ("input", cfg!(feature = "input"), &["input::", "PlayerInputComponent::"]),
    (
        "physics",
        cfg!(feature = "physics"),
        &[
            "physics::",
            "RigidBodyComponent::",
            "ColliderComponent::",
            "CharacterComponent::",
            "CharacterControllerComponent::",
            "JointComponent::",
            "ForceFieldComponent::",
        ],
    ),
    (
        "audio",
        cfg!(feature = "audio"),
        &["audio::", "AudioSourceComponent::", "AmbientSoundComponent::", "SoundEffectComponent::"],
    ),
];

fn no_stub(name: &str) -> Fault {
    let native = name.trim_start_matches("native::");
    let system =
        SYSTEMS.iter().find(|(_, is_on, starts)| !is_on && starts.iter().any(|start| native.starts_with(start)));
    let hint = system.map(|(system, ..)| format!("; give it one, or add `{system}` to `systems` in the config"));
    Fault::new(format!("the host function `{name}` has no stub{}", hint.unwrap_or_default()))
}

fn index_of(entity: Entity) -> usize {
    (entity.to_bits() as usize).wrapping_sub(1)
}

impl Host for HeadlessHost {
    fn spawn_entity(&mut self) -> Entity {
        self.objects.push(Object::default());
        Entity::from_bits(self.objects.len() as u64)
    }

    fn despawn_entity(&mut self, entity: Entity) {
        if let Some(object) = self.living(entity) {
            object.is_despawned = true;
        }
    }

    fn is_alive(&self, entity: Entity) -> bool {
        self.objects.get(index_of(entity)).is_some_and(|object| !object.is_despawned)
    }

    fn pose(&self, entity: Entity) -> Option<Pose> {
        self.last_pose(entity).filter(|_| self.is_alive(entity))
    }

    fn set_pose(&mut self, entity: Entity, pose: Pose) -> Fallible<()> {
        let object = self.living(entity).ok_or_else(|| Fault::new(format!("{entity} is not alive")))?;
        object.pose = Some(pose);
        Ok(())
    }

    fn set_parent(&mut self, child: Entity, parent: Entity) {
        if let Some(object) = self.living(parent) {
            object.children.push(child);
        }
    }

    fn children(&self, parent: Entity) -> Vec<Entity> {
        self.objects.get(index_of(parent)).map(|object| object.children.clone()).unwrap_or_default()
    }

    /// Of two objects with one name the first keeps it, unless it is the other's id too, as a role's is.
    fn set_name(&mut self, entity: Entity, name: &str, stable_id: &str) {
        self.stable_ids.insert(stable_id.to_owned(), entity);
        if name == stable_id || self.find_by_name(name).is_none() {
            self.names.insert(name.to_owned(), entity);
            self.tell_name(entity, name);
        }
    }

    fn find_by_name(&self, name: &str) -> Entity {
        self.names.get(name).copied().filter(|&entity| self.is_alive(entity)).unwrap_or_default()
    }

    fn find_by_stable_id(&self, stable_id: &str) -> Entity {
        let of_level = self.stable_ids.get(stable_id).copied().filter(|&entity| self.is_alive(entity));
        of_level.unwrap_or_else(|| self.find_by_name(stable_id))
    }

    fn game_instance(&self) -> Entity {
        self.find_by_name("game")
    }

    fn request(&mut self, request: Request<'_>) {
        let (name, args) = match request {
            Request::LoadLevel(level) => ("native::game::load_level", vec![level.into()]),
            Request::SetInputMode(mode) => ("native::game::set_input_mode", vec![mode.into()]),
            Request::SetViewTarget(entity) => ("native::world::set_view_target", vec![entity.into()]),
            Request::Quit => ("native::game::quit", Vec::new()),
        };
        self.has_quit |= request == Request::Quit;
        self.tell("called", members!(name: name, args: EncodedList(&args)));
    }

    fn print(&mut self, line: &str) {
        self.tell("print", members!(text: line));
    }

    fn log(&mut self, level: LogLevel, message: &str) {
        self.tell("log", members!(level: level.name(), text: message));
    }

    fn report(&mut self, entity: Entity, fault: Fault) {
        self.report_repeats(entity, fault, 1);
    }

    fn report_repeats(&mut self, entity: Entity, fault: Fault, count: u64) {
        let (class, node, text) = (fault.class(), fault.node(), fault.message());
        self.tell("error", members!(entity: entity, class: class, node: node, text: text, count: count));
    }

    fn wall_clock(&self, game_time: f64) -> Duration {
        EPOCH.saturating_add(Duration::try_from_secs_f64(game_time).unwrap_or(Duration::MAX))
    }

    fn file_root(&self) -> Option<&Path> {
        self.root.as_deref()
    }

    fn file_scratch(&self) -> Option<&Path> {
        self.scratch.as_deref()
    }

    fn call_function(&mut self, name: &str, args: &[Value]) -> Fallible<Value> {
        self.answer(name, args).unwrap_or_else(|| Err(no_stub(name)))
    }

    fn stub_task(&mut self, node: &str, args: &[Value]) -> Option<Fallible<Value>> {
        self.answer(node, args)
    }

    fn trace(&mut self, record: &TraceRecord<'_>) {
        let branch = record.pins.first().map(|(pin, _)| *pin).filter(|pin| pin.starts_with(BRANCH_MARK));
        if let Some(covered) = &mut self.covered {
            let (class, node, branch) = (&record.class.name, record.node, branch.unwrap_or_default());
            if covered.insert([class, node, branch].join("\0")) {
                self.tell("ran", members!(class: class, node: node, branch: branch));
            }
        }
        if self.trace_room > 0 && branch.is_none() {
            let kind = if record.phase == Phase::Enter { "enter" } else { "exit" };
            let TraceRecord { entity, class, node, pins, depth, .. } = *record;
            let (class, values, invocation) = (&class.name, EncodedByName(pins), self.invocations.running());
            self.tell_trace(
                kind,
                members!(entity: entity, class: class, node: node, values: values, invocation: invocation, depth: depth),
            );
        }
    }

    fn trace_wait(&mut self, wait: u64, phase: Phase) {
        self.invocations.pass_wait(wait, phase);
    }

    /// Sends them only if one has changed.
    fn trace_variables(&mut self, entity: Entity, class: &ClassInfo, values: Vec<(String, Value)>) {
        self.invocations.leave();
        if self.trace_room == 0 {
            return;
        }
        let members = members!(entity: entity, class: class.name, values: EncodedByName(&values));
        let [.., (_, values)] = members;
        if self.traced_variables.insert(entity, values.clone()).as_ref() != Some(values) {
            self.tell_trace("variables", members);
        }
    }
}
