//! What the debugger needs to know beyond the nodes that run.

use std::collections::HashMap;

use super::HeadlessHost;
use crate::{Fallible, Phase, Value, World};

/// Numbers the invocations that run traced nodes, so that one keeps its number across its waits.
#[derive(Default)]
pub(super) struct Invocations {
    count: u64,
    running: Option<u64>,
    by_wait: HashMap<u64, u64>,
}

impl Invocations {
    pub fn running(&mut self) -> u64 {
        *self.running.get_or_insert_with(|| {
            self.count += 1;
            self.count
        })
    }

    pub fn pass_wait(&mut self, wait: u64, phase: Phase) {
        match phase {
            Phase::Enter => self.by_wait.extend(self.running.map(|invocation| (wait, invocation))),
            Phase::Exit => self.running = self.by_wait.remove(&wait),
        }
    }

    /// A graph's code has returned to the world.
    pub fn leave(&mut self) {
        self.running = None;
    }
}

/// The game time, the waits, the timers and the queued events, as src/run/debug/pending.ts reads them.
pub(super) fn list_pending(world: &mut World<HeadlessHost>) -> Fallible<Value> {
    let save = world.save()?;
    let (list, text) = (Value::List, |text: &str| Value::String(text.to_owned()));
    let mut waits = Vec::new();
    for group in save.classes.iter().flat_map(|class| &class.waits) {
        let node = group.calls.last().map_or("", |call| &call.node);
        for wait in &group.waiting {
            let invocation = world.host().invocations.by_wait.get(&wait.order).map_or(0, |&it| it as i64);
            let (entity, until) = (wait.entity.into(), wait.until.clone());
            waits.push(list(vec![entity, text(node), text(&group.kind), until, Value::Int(invocation)]));
        }
    }
    let timer = |owner, name: &str, deadline, interval: Option<f64>| {
        list(vec![Value::Entity(owner), text(name), Value::Float(deadline), interval.map_or(Value::Unit, Value::Float)])
    };
    let timers = save.timers.iter().map(|it| timer(it.owner, &it.id.to_string(), it.deadline.0, it.interval));
    let scheduled = save.scheduled.iter().map(|it| timer(it.owner, &it.function, it.deadline.0, it.interval));
    let events = save.events.iter().map(|it| list(vec![text(&it.name), it.to.clone(), list(it.fields.clone())]));
    Ok(list(vec![
        Value::Float(save.time),
        list(waits),
        list(timers.chain(scheduled).collect()),
        list(events.collect()),
    ]))
}
