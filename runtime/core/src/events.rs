//! The queue of published events, and who listens to each.

use std::collections::{HashMap, HashSet};

use crate::{ClassInfo, Component, Entity, Fallible, Fault, Scope, Value};

/// The engine's events, which a game may publish whether or not a class listens.
#[rustfmt::skip]
const BUILT_IN_EVENTS: [&str; 22] = [
    "BeginPlay", "EndPlay", "Hit", "BeginOverlap", "EndOverlap", "TimerFired", "Damage", "EntitySpawned",
    "EntityDestroyed", "LevelLoaded", "GameBegan", "GameEnded", "KeyDown", "KeyUp", "MouseButtonDown", "MouseButtonUp",
    "MouseMoved", "MouseWheel", "PointerClaimedDown", "PointerClaimedUp", "RoleSpawned", "PossessionChanged",
];

#[derive(Clone, Copy)]
pub(crate) enum Channel {
    Entity(Entity),
    Global,
    Class(usize),
    Component(Component),
}

impl Channel {
    pub fn entity(event: &str, target: Entity) -> Fallible<Self> {
        if target.is_none() {
            return Err(Fault::new(format!("cannot send `{event}` to the none entity")));
        }
        Ok(Self::Entity(target))
    }
}

pub(crate) struct Event {
    /// Its place in `Events::kinds`.
    pub kind: usize,
    pub channel: Channel,
    pub fields: Vec<Value>,
}

#[derive(Clone, Copy)]
pub(crate) struct Listener {
    pub class: usize,
    pub subscription: usize,
    pub handler: usize,
    pub scope: Scope,
}

#[derive(Default)]
pub(crate) struct Events {
    by_name: HashMap<String, usize>,
    /// The listeners to each kind of event, sorted by class, then subscription.
    kinds: Vec<Vec<Listener>>,
    names: Vec<String>,
    /// The events that classes declare. Some may have no listener.
    declared: HashSet<String>,
    pub queue: Vec<Event>,
}

impl Events {
    /// An event that no class subscribes to is dropped here.
    pub fn push(&mut self, name: &str, channel: Channel, fields: Vec<Value>) {
        if let Some(kind) = self.kind_named(name) {
            self.queue.push(Event { kind, channel, fields });
        }
    }

    pub fn kind_named(&self, name: &str) -> Option<usize> {
        self.by_name.get(name).copied()
    }

    /// `kind_named`, which adds the name if it is new.
    pub fn kind_of(&mut self, name: &str) -> usize {
        self.kind_named(name).unwrap_or_else(|| {
            self.kinds.push(Vec::new());
            self.names.push(name.to_owned());
            *self.by_name.entry(name.to_owned()).or_insert(self.kinds.len() - 1)
        })
    }

    pub fn name_of(&self, kind: usize) -> &str {
        &self.names[kind]
    }

    /// Fails for a name that is not the engine's, and that no class declares or listens to.
    pub fn check_name(&self, name: &str) -> Fallible<()> {
        // The events of input, physics and assets have `::` in their names, and no class declares them.
        if name.contains("::")
            || self.by_name.contains_key(name)
            || self.declared.contains(name)
            || BUILT_IN_EVENTS.contains(&name)
        {
            return Ok(());
        }
        let hint = self.near_name(name).map(|meant| format!("; did you mean `{meant}`?")).unwrap_or_default();
        Err(Fault::new(format!("no class declares or listens to an event `{name}`{hint}")))
    }

    /// `check_name` for a component's event. Nothing declares those, so only a near miss shows a misspelling.
    pub fn check_component_name(&self, name: &str) -> Fallible<()> {
        if self.by_name.contains_key(name) || self.near_name(name).is_none() { Ok(()) } else { self.check_name(name) }
    }

    /// A known name that is one slip of the keyboard away, or that has the class's name before it.
    fn near_name(&self, name: &str) -> Option<&str> {
        let known = self.by_name.keys().chain(&self.declared).map(String::as_str).chain(BUILT_IN_EVENTS);
        let is_qualified = |known: &str| known.rsplit_once('.').is_some_and(|(_, short)| short == name);
        known.filter(|known| is_one_slip(known.as_bytes(), name.as_bytes()) || is_qualified(known)).min()
    }

    pub fn subscribe(&mut self, class: usize, info: &ClassInfo) {
        self.declared.extend(info.events.iter().cloned());
        for (index, subscription) in info.subscriptions.iter().enumerate() {
            let kind = self.kind_of(&subscription.event);
            let listeners = &mut self.kinds[kind];
            let listener =
                Listener { class, subscription: index, handler: subscription.handler, scope: subscription.scope };
            listeners.insert(listeners.partition_point(|other| other.class <= class), listener);
        }
    }

    pub fn unsubscribe(&mut self, class: usize) {
        for kind in &mut self.kinds {
            kind.retain(|listener| listener.class != class);
        }
    }

    #[cfg(any(feature = "input", feature = "physics"))]
    pub fn has_listener(&self, kind: usize, scope: Scope) -> bool {
        self.kinds[kind].iter().any(|listener| listener.scope == scope)
    }

    /// The listeners to one kind of event that belong to one class.
    pub fn listeners(&self, kind: usize, class: usize) -> &[Listener] {
        let all = &self.kinds[kind];
        &all[all.partition_point(|other| other.class < class)..all.partition_point(|other| other.class <= class)]
    }
}

/// Whether two names differ only by letter case and one added, dropped, changed or swapped letter.
fn is_one_slip(a: &[u8], b: &[u8]) -> bool {
    let same = |(x, y): &(&u8, &u8)| x.eq_ignore_ascii_case(y);
    let start = a.iter().zip(b).take_while(same).count();
    let (a, b) = (&a[start..], &b[start..]);
    let end = a.iter().rev().zip(b.iter().rev()).take_while(same).count();
    match (&a[..a.len() - end], &b[..b.len() - end]) {
        ([first, second], swapped) => swapped == [*second, *first],
        (a, b) => a.len() <= 1 && b.len() <= 1,
    }
}
