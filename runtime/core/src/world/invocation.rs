//! Starts and resumes one invocation, and deals with how it ends.

use super::population::{Suspended, Until};
use super::{Instance, World};
use crate::definition::Place;
use crate::{Fallible, Flow, Host, Phase, Value, Wait};

impl<H: Host> World<H> {
    /// Gives whether the invocation is now waiting.
    pub(super) fn invoke(&mut self, instance: Instance, handler: usize, args: &[Value]) -> bool {
        let population = &mut self.populations[instance.class];
        self.cx.class = instance.class;
        self.cx.begin(population.entities[instance.slot]);
        let place = Place { slot: instance.slot, stack: population.scratch };
        let outcome = population.storage.start(&mut self.cx, place, handler, args);
        self.settle(instance, outcome)
    }

    /// Follows code that began on the scratch stack. Gives whether it is now waiting.
    pub(super) fn settle(&mut self, instance: Instance, outcome: Fallible<Flow>) -> bool {
        let waits = matches!(outcome, Ok(Flow::Wait(_)));
        match outcome {
            Ok(Flow::Done) => {}
            Ok(Flow::Wait(wait)) => {
                let until = self.begin_wait(instance.class, wait);
                let population = &mut self.populations[instance.class];
                let (slot, stack) = (instance.slot, population.take_scratch());
                let (order, depth) = (self.waits_begun, self.cx.depth);
                population.waits.push(Suspended { slot, stack, until, order, depth, then_main: false });
            }
            Err(fault) => self.fail(instance, self.populations[instance.class].scratch, fault),
        }
        self.after_code(instance);
        waits
    }

    pub(super) fn begin_play(&mut self, instance: Instance) {
        self.report_variables(instance);
        let handler = self.populations[instance.class].entry_points.begin_play;
        if !handler.is_some_and(|handler| self.invoke(instance, handler, &[])) {
            self.run_main(instance);
        } else if let Some(wait) = self.populations[instance.class].waits.list.last_mut() {
            wait.then_main = true;
        }
    }

    fn run_main(&mut self, instance: Instance) {
        let population = &self.populations[instance.class];
        if let Some(handler) = population.entry_points.main.filter(|_| !population.is_stopped(instance.slot)) {
            self.invoke(instance, handler, &[]);
        }
    }

    /// Resumes one of the class's waits, if it is due.
    #[inline]
    pub(super) fn resume_if_due(&mut self, class: usize, index: usize) {
        let population = &mut self.populations[class];
        let Suspended { slot, stack, until, order, depth, then_main } = population.waits.list[index];
        if until.deadline(self.cx.time, self.cx.frame) > self.cx.time || population.is_stopped(slot) {
            return;
        }
        let instance = Instance { class, slot };
        if !population.waits.tasks.is_empty() {
            self.cx.task = population.waits.tasks.remove(&order);
        }
        self.cx.class = class;
        (self.cx.depth, self.cx.waited_calls) = (depth, depth + 1);
        if self.traces_variables {
            self.cx.host.trace_wait(order, Phase::Exit);
        }
        self.cx.begin(population.entities[slot]);
        match population.storage.resume(&mut self.cx, Place { slot, stack }) {
            Ok(Flow::Wait(wait)) => {
                let until = self.begin_wait(class, wait);
                let again = &mut self.populations[class].waits.list[index];
                (again.until, again.order, again.depth) = (until, self.waits_begun, self.cx.depth);
                return self.after_code(instance);
            }
            Ok(Flow::Done) => {}
            Err(fault) => self.fail(instance, stack, fault),
        }
        self.populations[class].finish_wait(index);
        self.after_code(instance);
        if then_main {
            self.run_main(instance);
        }
    }

    #[inline]
    fn begin_wait(&mut self, class: usize, wait: Wait) -> Until {
        self.waits_begun += 1;
        if self.traces_variables {
            self.cx.host.trace_wait(self.waits_begun, Phase::Enter);
        }
        match wait {
            Wait::Seconds(seconds) => Until::Time(self.cx.time + seconds.max(0.0)),
            Wait::Frames(count) => Until::Frame(self.cx.frame.saturating_add(count.max(1).unsigned_abs())),
            Wait::Event(name) => self.populations[class].waits.until_event(self.cx.events.kind_of(&name)),
            Wait::Task => self.populations[class].waits.until_task(self.waits_begun, self.cx.task.take()),
        }
    }

    #[inline]
    fn after_code(&mut self, instance: Instance) {
        self.cx.profiler.leave();
        (self.cx.depth, self.cx.waited_calls) = (0, 0);
        if !self.cx.despawns.is_empty() {
            self.stop_despawned();
        }
        self.show_variables(instance);
        self.report_variables(instance);
    }

    #[inline]
    pub(super) fn report_variables(&mut self, instance: Instance) {
        if self.traces_variables {
            let values = self.snapshot(instance);
            let entity = self.populations[instance.class].entities[instance.slot];
            self.cx.host.trace_variables(entity, &self.cx.classes[instance.class], values);
        }
    }

    pub(super) fn stop_despawned(&mut self) {
        for entity in std::mem::take(&mut self.cx.despawns) {
            let Some(instance) = self.find(entity) else { continue };
            if self.populations[instance.class].stopped.insert(instance.slot) {
                self.ending.push(entity);
            }
        }
    }
}
