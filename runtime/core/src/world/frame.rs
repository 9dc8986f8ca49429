//! The steps of one frame, in order.

use std::collections::{BTreeMap, HashSet};

use super::{Instance, Run, World, push_run};
use crate::definition::Place;
use crate::events::{Channel, Event};
use crate::{Entity, Fallible, Flow, Host, Scope};

impl<H: Host> World<H> {
    /// Runs one frame of `delta_time` seconds. A negative or non-finite time counts as 0.
    pub fn frame(&mut self, delta_time: f64) {
        let delta_time = if delta_time.is_finite() { delta_time.max(0.0) } else { 0.0 };
        self.cx.profiler.begin_frame();
        #[cfg(feature = "levels")]
        self.change_level();
        // Taken first: what this frame publishes is for the next, and those who start now have missed these.
        let events = std::mem::take(&mut self.cx.events.queue);
        let first_deaf = self.first_unstarted;
        self.end_stopped();
        #[cfg(feature = "systems")]
        let from_systems = self.run_systems(delta_time);
        self.start_spawned();
        #[cfg(feature = "levels")]
        self.call_roles(delta_time);
        for event in &events {
            self.deliver(event, first_deaf);
        }
        #[cfg(feature = "systems")]
        self.deliver_from_systems(&from_systems);
        self.cx.time += delta_time;
        self.cx.frame += 1;
        self.run_scheduled_calls();
        self.resume_waits();
        self.tick(delta_time);
        self.cx.fire_timers();
        self.apply_spawns_and_destroys();
        #[cfg(feature = "levels")]
        self.spawn_player();
        self.report_repeats();
        self.cx.profiler.end_frame(self.cx.frame);
    }

    /// Starts to measure where each frame's time goes. Only classes that were built with `--profile` are told apart.
    pub fn start_profile(&mut self) -> Fallible<()> {
        self.cx.profiler.start()
    }

    /// Stops measuring, and gives the text of a file for `pulsar graph --profile`. It is `None` if no profile was started.
    pub fn finish_profile(&mut self) -> Option<String> {
        self.cx.profiler.finish(&self.cx.classes)
    }

    /// Runs `end_play` on every instance that has not had it, and removes them. Their entities stay.
    pub fn end(&mut self) {
        #[cfg(feature = "levels")]
        self.shut_down();
        self.cx.despawns = self.instances().collect();
        self.stop_despawned();
        self.end_stopped();
        self.report_repeats();
    }

    pub(super) fn end_stopped(&mut self) {
        let ended = std::mem::take(&mut self.ending);
        if ended.is_empty() {
            return;
        }
        let mut keep = BTreeMap::new();
        for &entity in &ended {
            let Some(instance) = self.find(entity) else { continue };
            if let Some(handler) = self.populations[instance.class].entry_points.end_play {
                self.invoke(instance, handler, &[]);
            }
            let count = self.populations[instance.class].entities.len();
            keep.entry(instance.class).or_insert_with(|| vec![true; count])[instance.slot] = false;
            self.forget(entity, instance);
        }
        let ended: HashSet<Entity> = ended.into_iter().collect();
        self.cx.timers.retain_owners(|owner| !ended.contains(&owner));
        self.compact(&keep);
    }

    fn forget(&mut self, entity: Entity, instance: Instance) {
        let values = self.remains.is_some().then(|| self.snapshot(instance));
        if let (Some(remains), Some(values)) = (&mut self.remains, values) {
            remains.insert(entity, (instance.class, values.into_iter().collect()));
        }
        self.cx.by_entity.remove(&entity);
        self.cx.watched.values.remove(&entity);
        self.cx.schedule.remove_owner(entity);
    }

    /// `keep` marks the slots that stay, for each class that loses some.
    fn compact(&mut self, keep: &BTreeMap<usize, Vec<bool>>) {
        let mut next_slots = vec![0; self.populations.len()];
        for Run { class, slots } in std::mem::take(&mut self.runs) {
            let count = keep.get(&class).map_or(slots.len(), |marks| marks[slots].iter().filter(|&&it| it).count());
            push_run(&mut self.runs, class, next_slots[class]..next_slots[class] + count);
            next_slots[class] += count;
        }
        for (&class, marks) in keep {
            self.populations[class].retain(marks);
        }
    }

    fn start_spawned(&mut self) {
        let first = std::mem::replace(&mut self.first_unstarted, self.next_serial);
        let newest_first = self.runs.iter().rev().flat_map(|run| {
            let class = run.class;
            run.slots.clone().rev().map(move |slot| Instance { class, slot })
        });
        let spawned: Vec<_> =
            newest_first.take_while(|it| self.populations[it.class].serials[it.slot] >= first).collect();
        for instance in spawned.into_iter().rev() {
            if self.is_running(instance) {
                self.begin_play(instance);
                #[cfg(feature = "levels")]
                self.init_if_game_instance(self.populations[instance.class].entities[instance.slot]);
            }
        }
    }

    pub(super) fn deliver(&mut self, event: &Event, first_deaf: u64) {
        if let Channel::Entity(target) = event.channel {
            if let Some(instance) = self.find(target) {
                self.handle(event, instance, first_deaf);
            }
            return;
        }
        for index in 0..self.runs.len() {
            let Run { class, slots } = self.runs[index].clone();
            let is_addressed = !matches!(event.channel, Channel::Class(wanted) if wanted != class);
            if is_addressed && !self.cx.events.listeners(event.kind, class).is_empty() {
                slots.for_each(|slot| self.handle(event, Instance { class, slot }, first_deaf));
            }
        }
    }

    pub(super) fn handle(&mut self, event: &Event, instance: Instance, first_deaf: u64) {
        let Instance { class, slot } = instance;
        for index in 0..self.cx.events.listeners(event.kind, class).len() {
            let listener = self.cx.events.listeners(event.kind, class)[index];
            let population = &mut self.populations[class];
            if population.serials[slot] >= first_deaf || population.is_stopped(slot) {
                return;
            }
            let hears = match (event.channel, listener.scope) {
                (Channel::Component(source), Scope::Component) if !source.entity.is_none() => {
                    self.cx.begin(population.entities[slot]);
                    population.storage.component(&mut self.cx, slot, listener.subscription) == source
                }
                (Channel::Entity(_), Scope::Own) | (Channel::Global, Scope::Global) => true,
                (Channel::Class(_), Scope::Class) => true,
                _ => false,
            };
            if hears {
                if population.waits.awaits_events {
                    population.waits.handled.insert((slot, event.kind), self.waits_begun);
                    // A trait's method counts as the class's own event for it, which is the handler's first.
                    let own = self.cx.classes[class].subscriptions.iter().find(|it| it.handler == listener.handler);
                    if let Some(kind) = own.and_then(|own| self.cx.events.kind_named(&own.event)) {
                        population.waits.handled.insert((slot, kind), self.waits_begun);
                    }
                }
                self.invoke(instance, listener.handler, &event.fields);
            }
        }
    }

    fn run_scheduled_calls(&mut self) {
        let (now, frame, newest) = (self.cx.time, self.cx.frame, self.cx.schedule.last_handle());
        let due = self.cx.schedule.owners_due(now);
        let mut owners: Vec<_> = due.filter_map(|owner| Some((self.cx.by_entity.get(&owner)?.1, owner))).collect();
        owners.sort_unstable();
        for (_, owner) in owners {
            let Some(instance) = self.find(owner) else { continue };
            while self.is_running(instance) {
                let Some(function) = self.cx.schedule.take_due(owner, now, frame, newest) else { break };
                // A reload may have removed it.
                if let Some(handler) = self.cx.classes[instance.class].callable(&function) {
                    self.invoke(instance, handler, &[]);
                }
            }
        }
    }

    fn resume_waits(&mut self) {
        let (now, frame) = (self.cx.time, self.cx.frame);
        let mut any_waits = false;
        for population in &mut self.populations {
            any_waits |= population.prepare_waits(now);
        }
        if !any_waits {
            return;
        }
        for run in 0..self.runs.len() {
            let Run { class, slots } = self.runs[run].clone();
            while let Some(waits) = self.populations[class].waits.next_instance(slots.end, now, frame) {
                waits.for_each(|index| self.resume_if_due(class, index));
            }
        }
    }

    fn tick(&mut self, delta_time: f64) {
        for run in 0..self.runs.len() {
            let Run { class, mut slots } = self.runs[run].clone();
            while self.populations[class].entry_points.ticks && !slots.is_empty() {
                slots.start = self.tick_some(class, slots.start, slots.end, delta_time);
            }
        }
    }

    /// Ticks slots in one loop for as long as nothing needs the world's attention. Gives the slot to go on from.
    fn tick_some(&mut self, class: usize, first: usize, end: usize, delta_time: f64) -> usize {
        let one_by_one = self.traces_variables || self.is_watched(class);
        let population = &mut self.populations[class];
        let end = match population.stopped.range(first..end).next() {
            Some(&stopped) if stopped == first => return first + 1,
            _ if one_by_one => first + 1,
            stopped => stopped.copied().unwrap_or(end),
        };
        self.cx.class = class;
        let place = Place { slot: first, stack: population.scratch };
        let stop = population.storage.tick(&mut self.cx, place, &population.entities[first..end], delta_time);
        let (slot, outcome) = stop.unwrap_or((end - 1, Ok(Flow::Done)));
        self.settle(Instance { class, slot }, outcome);
        slot + 1
    }

    fn apply_spawns_and_destroys(&mut self) {
        for (entity, class) in std::mem::take(&mut self.cx.spawns) {
            if self.cx.is_alive(entity) && !self.cx.by_entity.contains_key(&entity) {
                self.add_instance(class, entity);
            }
        }
        self.apply_presets();
        for entity in std::mem::take(&mut self.cx.destroys) {
            self.cx.despawn(entity);
        }
        self.stop_despawned();
    }
}
