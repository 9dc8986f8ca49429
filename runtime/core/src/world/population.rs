//! The instances of one class, in spawn order, and their suspended invocations.

use std::collections::{BTreeSet, HashMap};

use super::faults::Repeats;
use crate::definition::{Storage, retain_marked};
use crate::task::Task;
use crate::{ClassInfo, Entity, Host};

pub(super) struct Population<H: Host> {
    pub storage: Box<dyn Storage<H>>,
    pub entry_points: EntryPoints,
    /// By slot, as the instances in `storage` are.
    pub entities: Vec<Entity>,
    /// By slot. They count spawns across the world, so they ascend, and outlast the moves of slots.
    pub serials: Vec<u64>,
    /// The slots of instances that were despawned and still await `end_play`.
    pub stopped: BTreeSet<usize>,
    pub waits: Waits,
    pub repeats: Vec<Repeats>,
    /// The stack that the next invocation starts on. One that waits keeps it.
    pub scratch: usize,
    free_stacks: Vec<usize>,
    stack_count: usize,
}

#[derive(Clone, Copy)]
pub(super) struct EntryPoints {
    pub begin_play: Option<usize>,
    pub main: Option<usize>,
    pub end_play: Option<usize>,
    pub ticks: bool,
}

#[derive(Default)]
pub(super) struct Waits {
    /// Sorted by slot, unless `is_unsorted`.
    pub list: Vec<Suspended>,
    pub is_unsorted: bool,
    pub has_finished: bool,
    /// The part of `list` that this frame has yet to look at.
    pub unvisited: std::ops::Range<usize>,
    pub awaits_events: bool,
    /// The events handled in this frame, by slot and kind. Only waits up to the `order` here had begun by then.
    pub handled: HashMap<(usize, usize), u64>,
    /// The async nodes that are being waited for, by the `order` of their waits.
    pub tasks: HashMap<u64, Task>,
}

pub(super) struct Suspended {
    pub slot: usize,
    pub stack: usize,
    pub until: Until,
    /// Counts the waits begun across the world.
    pub order: u64,
    pub depth: u32,
    /// It is `begin_play`, so `main` follows it.
    pub then_main: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Until {
    Time(f64),
    Frame(u64),
    /// By its kind.
    Event(usize),
    Task,
    Finished,
}

impl Until {
    /// A wait for frames has no deadline of its own, and takes that of the frame that ends it.
    #[inline]
    pub fn deadline(self, now: f64, frame: u64) -> f64 {
        match self {
            Until::Time(deadline) => deadline,
            Until::Frame(last) if last <= frame => now,
            _ => f64::INFINITY,
        }
    }
}

impl Waits {
    pub fn push(&mut self, wait: Suspended) {
        self.is_unsorted |= self.list.last().is_some_and(|last| last.slot > wait.slot);
        self.list.push(wait);
    }

    pub fn until_event(&mut self, kind: usize) -> Until {
        self.awaits_events = true;
        Until::Event(kind)
    }

    pub fn until_task(&mut self, order: u64, task: Option<Task>) -> Until {
        self.tasks.extend(task.map(|task| (order, task)));
        Until::Task
    }

    #[inline]
    fn prepare(&mut self, now: f64) -> bool {
        if std::mem::take(&mut self.has_finished) {
            self.list.retain(|wait| wait.until != Until::Finished);
        }
        if std::mem::take(&mut self.is_unsorted) {
            self.list.sort_by_key(|wait| wait.slot);
        }
        if !self.handled.is_empty() {
            for wait in &mut self.list {
                let Until::Event(kind) = wait.until else { continue };
                if self.handled.get(&(wait.slot, kind)).is_some_and(|&last| wait.order <= last) {
                    wait.until = Until::Time(now);
                }
            }
            self.handled.clear();
        }
        self.unvisited = 0..self.list.len();
        !self.list.is_empty()
    }

    /// The waits of the next instance before the slot `end`, in the order in which they may resume.
    #[inline]
    pub fn next_instance(&mut self, end: usize, now: f64, frame: u64) -> Option<std::ops::Range<usize>> {
        let first = self.unvisited.start;
        let rest = &mut self.list[self.unvisited.clone()];
        let slot = rest.first().map(|wait| wait.slot).filter(|&slot| slot < end)?;
        let count = rest.iter().take_while(|wait| wait.slot == slot).count();
        if count > 1 {
            let deadline = |wait: &Suspended| wait.until.deadline(now, frame);
            rest[..count].sort_by(|a, b| deadline(a).total_cmp(&deadline(b)).then(a.order.cmp(&b.order)));
        }
        self.unvisited.start += count;
        Some(first..first + count)
    }
}

impl<H: Host> Population<H> {
    pub fn new(info: &ClassInfo, mut storage: Box<dyn Storage<H>>) -> Self {
        storage.reset_stack(0);
        Self {
            storage,
            entry_points: EntryPoints {
                begin_play: info.entry_point("begin_play"),
                main: info.entry_point("main"),
                end_play: info.entry_point("end_play"),
                ticks: info.entry_point("tick").is_some(),
            },
            entities: Vec::new(),
            serials: Vec::new(),
            stopped: BTreeSet::new(),
            waits: Waits::default(),
            repeats: Vec::new(),
            scratch: 0,
            free_stacks: Vec::new(),
            stack_count: 1,
        }
    }

    #[cfg(feature = "save")]
    pub fn clear(&mut self) {
        self.retain(&vec![false; self.entities.len()]);
    }

    /// Readies the waits for this frame's pass, and gives whether there are any.
    #[inline]
    pub fn prepare_waits(&mut self, now: f64) -> bool {
        if !self.waits.tasks.is_empty() {
            self.advance_tasks(now);
        }
        self.waits.prepare(now)
    }

    fn advance_tasks(&mut self, now: f64) {
        let Waits { list, tasks, .. } = &mut self.waits;
        for wait in list.iter_mut().filter(|wait| wait.until == Until::Task && !self.stopped.contains(&wait.slot)) {
            if tasks.get_mut(&wait.order).is_some_and(Task::advance) {
                wait.until = Until::Time(now);
            }
        }
    }

    #[inline]
    pub fn is_stopped(&self, slot: usize) -> bool {
        !self.stopped.is_empty() && self.stopped.contains(&slot)
    }

    /// Hands the scratch stack to an invocation that waits.
    pub fn take_scratch(&mut self) -> usize {
        let next = self.free_stacks.pop().unwrap_or_else(|| {
            self.storage.reset_stack(self.stack_count);
            self.stack_count += 1;
            self.stack_count - 1
        });
        std::mem::replace(&mut self.scratch, next)
    }

    pub fn finish_wait(&mut self, index: usize) {
        let wait = &mut self.waits.list[index];
        wait.until = Until::Finished;
        self.waits.has_finished = true;
        self.free_stacks.push(wait.stack);
    }

    /// Drops the instances that are not marked, and closes the gaps.
    pub fn retain(&mut self, keep: &[bool]) {
        self.storage.retain(keep);
        retain_marked(&mut self.entities, keep);
        retain_marked(&mut self.serials, keep);
        let removed: Vec<usize> = (0..keep.len()).filter(|&slot| !keep[slot]).collect();
        let moved = |slot: usize| slot - removed.partition_point(|&gone| gone < slot);
        self.stopped = self.stopped.iter().filter(|&&slot| keep[slot]).map(|&slot| moved(slot)).collect();
        self.waits.list.retain_mut(|wait| {
            let stays = keep[wait.slot];
            if !stays && wait.until != Until::Finished {
                self.storage.reset_stack(wait.stack);
                self.free_stacks.push(wait.stack);
                self.waits.tasks.remove(&wait.order);
            }
            wait.slot = moved(wait.slot);
            stays
        });
    }
}
