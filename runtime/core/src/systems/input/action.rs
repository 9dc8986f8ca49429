//! One action of a mapping: from its keys to its value, its state and its phases.

use serde::{Deserialize, Serialize};

use super::keys::Readings;
use super::modifier::Modifier;
use super::trigger::{Memory, State, Trigger};
use super::{Axes, length};

#[derive(Deserialize)]
pub(super) struct Action {
    pub id: String,
    pub name: String,
    value_type: ValueType,
    actuation_threshold: f64,
    consume_input: bool,
    #[serde(flatten)]
    rules: Rules,
    entries: Vec<Entry>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum ValueType {
    Bool,
    Axis1d,
    Axis2d,
    Axis3d,
}

#[derive(Deserialize)]
struct Entry {
    key: String,
    #[serde(flatten)]
    rules: Rules,
}

#[derive(Deserialize)]
struct Rules {
    modifiers: Vec<Modifier>,
    triggers: Vec<Trigger>,
    /// The ids of the actions that must be triggered too.
    chords: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Phase {
    Started,
    Ongoing,
    Triggered,
    Completed,
    Canceled,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Progress {
    pub name: String,
    pub state: State,
    pub value: Axes,
    pub elapsed: f64,
    pub triggered_for: f64,
    /// One for each entry, and last the action's own.
    memories: Vec<RuleMemory>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct RuleMemory {
    modifiers: Vec<Axes>,
    triggers: Vec<Memory>,
}

/// What all actions of one frame share.
pub(super) struct Frame<'a> {
    pub readings: &'a Readings,
    /// The keys that earlier actions have used up.
    pub consumed: Vec<&'a str>,
    pub delta_time: f64,
}

impl Rules {
    fn modify(&self, value: Axes, memory: &mut RuleMemory, delta_time: f64) -> Axes {
        memory.modifiers.resize(self.modifiers.len(), [0.0; 3]);
        let steps = self.modifiers.iter().zip(&mut memory.modifiers);
        steps.fold(value, |value, (modifier, smoothed)| modifier.apply(value, smoothed, delta_time))
    }

    /// The highest state of the triggers, if there are any.
    fn state(&self, is_actuated: bool, memory: &mut RuleMemory, delta_time: f64) -> Option<State> {
        memory.triggers.resize_with(self.triggers.len(), Memory::default);
        let triggers = self.triggers.iter().zip(&mut memory.triggers);
        triggers.map(|(trigger, memory)| trigger.state(is_actuated, memory, delta_time)).max()
    }
}

impl Action {
    /// Moves the action on by a frame, and gives the phases to publish.
    pub fn advance<'a>(
        &'a self,
        progress: &mut Progress,
        frame: &mut Frame<'a>,
        is_triggered: impl Fn(&str) -> bool,
    ) -> &'static [Phase] {
        let delta_time = frame.delta_time;
        let is_open = |rules: &Rules| rules.chords.iter().all(|id| is_triggered(id));
        progress.name.clone_from(&self.name);
        progress.memories.resize_with(self.entries.len() + 1, RuleMemory::default);
        let (entry_memories, own_memory) = progress.memories.split_at_mut(self.entries.len());

        let (mut merged, mut highest, mut actuated_keys) = ([0.0_f64; 3], None, Vec::new());
        for (Entry { key, rules }, memory) in self.entries.iter().zip(entry_memories) {
            let is_heard = is_open(rules) && !frame.consumed.contains(&key.as_str());
            let raw = frame.readings.read(key).ok().filter(|_| is_heard).unwrap_or_default();
            let value = rules.modify(raw, memory, delta_time);
            highest = highest.max(rules.state(self.is_actuated(value), memory, delta_time));
            merged =
                std::array::from_fn(
                    |axis| if value[axis].abs() > merged[axis].abs() { value[axis] } else { merged[axis] },
                );
            actuated_keys.extend(self.is_actuated(value).then_some(key.as_str()));
        }

        progress.value = self.typed(self.rules.modify(merged, &mut own_memory[0], delta_time));
        let is_actuated = self.is_actuated(progress.value);
        let state = match highest.max(self.rules.state(is_actuated, &mut own_memory[0], delta_time)) {
            _ if !is_open(&self.rules) => State::None,
            Some(state) => state,
            None if is_actuated => State::Triggered,
            None => State::None,
        };
        if self.consume_input && state != State::None {
            frame.consumed.append(&mut actuated_keys);
        }
        progress.enter(state, delta_time)
    }

    fn is_actuated(&self, value: Axes) -> bool {
        length(value) > 0.0 && length(value) >= self.actuation_threshold
    }

    fn typed(&self, value: Axes) -> Axes {
        match self.value_type {
            ValueType::Bool => [f64::from(self.is_actuated(value)), 0.0, 0.0],
            ValueType::Axis1d => [value[0], 0.0, 0.0],
            ValueType::Axis2d => [value[0], value[1], 0.0],
            ValueType::Axis3d => value,
        }
    }
}

impl Progress {
    fn enter(&mut self, state: State, delta_time: f64) -> &'static [Phase] {
        let last = std::mem::replace(&mut self.state, state);
        let goes_on = last != State::None && state != State::None;
        let stays_triggered = last == State::Triggered && state == State::Triggered;
        self.elapsed = if goes_on { self.elapsed + delta_time } else { 0.0 };
        self.triggered_for = if stays_triggered { self.triggered_for + delta_time } else { 0.0 };
        phases(last, state)
    }

    /// Its mapping has gone. The times stay, for the last event.
    pub(super) fn interrupt(&mut self) -> &'static [Phase] {
        self.value = [0.0; 3];
        phases(std::mem::take(&mut self.state), State::None)
    }
}

fn phases(last: State, now: State) -> &'static [Phase] {
    match (last, now) {
        (State::None, State::None) => &[],
        (State::None, State::Ongoing) => &[Phase::Started, Phase::Ongoing],
        (State::None, State::Triggered) => &[Phase::Started, Phase::Triggered],
        (_, State::Ongoing) => &[Phase::Ongoing],
        (_, State::Triggered) => &[Phase::Triggered],
        (State::Ongoing, State::None) => &[Phase::Canceled],
        (State::Triggered, State::None) => &[Phase::Completed],
    }
}
