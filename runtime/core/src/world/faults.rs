//! Hands run-time errors to the host, and counts them when there is a flood.

use super::{Instance, World};
use crate::{Entity, Fault, Host};

/// After this many errors in one frame, further ones are counted by node.
const REPORTS_PER_FRAME: usize = 100;

/// The errors of one node that were not reported one by one. The first stands for all.
pub(super) struct Repeats {
    entity: Entity,
    fault: Fault,
    count: u64,
}

impl<H: Host> World<H> {
    /// Ends the invocation on `stack` with an error.
    #[cold]
    pub(super) fn fail(&mut self, instance: Instance, stack: usize, fault: Fault) {
        let population = &mut self.populations[instance.class];
        population.storage.reset_stack(stack);
        let (entity, class) = (population.entities[instance.slot], &self.cx.classes[instance.class].name);
        self.failures += 1;
        if self.failures <= REPORTS_PER_FRAME {
            return self.cx.host.report(entity, fault.in_class(class));
        }
        match population.repeats.iter_mut().find(|repeats| repeats.fault.node() == fault.node()) {
            Some(repeats) => repeats.count += 1,
            None => population.repeats.push(Repeats { entity, fault: fault.in_class(class), count: 1 }),
        }
    }

    #[inline]
    pub(super) fn report_repeats(&mut self) {
        if std::mem::take(&mut self.failures) > REPORTS_PER_FRAME {
            for Repeats { entity, fault, count } in self.populations.iter_mut().flat_map(|it| it.repeats.drain(..)) {
                self.cx.host.report_repeats(entity, fault, count);
            }
        }
    }
}
