//! The queue of published events, and who listens to each.

use std::collections::HashMap;

use crate::{ClassInfo, Component, Entity, Scope, Value};

#[derive(Clone, Copy)]
pub(crate) enum Channel {
    Entity(Entity),
    Global,
    Class(usize),
    Component(Component),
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

    pub fn subscribe(&mut self, class: usize, info: &ClassInfo) {
        for (index, subscription) in info.subscriptions.iter().enumerate() {
            let kind = *self.by_name.entry(subscription.event.clone()).or_insert_with(|| {
                self.kinds.push(Vec::new());
                self.kinds.len() - 1
            });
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

    /// The listeners to one kind of event that belong to one class.
    pub fn listeners(&self, kind: usize, class: usize) -> &[Listener] {
        let all = &self.kinds[kind];
        &all[all.partition_point(|other| other.class < class)..all.partition_point(|other| other.class <= class)]
    }
}
