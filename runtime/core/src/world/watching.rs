//! Keeps the copies of watched variables up to date, and gives new instances their preset values.

use super::{Instance, World};
use crate::instances::Preset;
use crate::{Host, VariableKind};

impl<H: Host> World<H> {
    /// Follows the registration of a class, which may watch others and may be watched by those that came before it.
    pub(super) fn start_watching(&mut self, class: usize) {
        let cx = &mut self.cx;
        cx.watched.by_class.resize_with(cx.classes.len(), Vec::new);
        let mut affected = vec![class];
        for (owner, variable) in &cx.classes[class].watches {
            if cx.watched.wanted.entry(owner.clone()).or_default().insert(variable.clone()) {
                affected.extend(cx.class_by_name.get(owner));
            }
        }
        for class in affected {
            self.watch_afresh(class);
        }
    }

    pub(super) fn watch_afresh(&mut self, class: usize) {
        let info = &self.cx.classes[class];
        let Some(wanted) = self.cx.watched.wanted.get(&info.name) else { return };
        let population = &mut self.populations[class];
        let count = population.entities.len();
        // The defaults are read from an instance that is made for the purpose, and dropped again.
        population.storage.push();
        let variables = info.variables.iter().enumerate();
        let watched = variables.filter(|(_, it)| it.kind == VariableKind::Declared && wanted.contains(&it.name));
        self.cx.watched.by_class[class] =
            watched.map(|(place, _)| (place, population.storage.get(count, place))).collect();
        population.storage.retain(&vec![true; count]);
        for slot in 0..count {
            self.show_variables(Instance { class, slot });
        }
    }

    #[inline]
    pub(super) fn is_watched(&self, class: usize) -> bool {
        !self.cx.watched.by_class[class].is_empty()
    }

    /// Copies an instance's watched variables. It must follow whatever may have changed them.
    #[inline]
    pub(super) fn show_variables(&mut self, instance: Instance) {
        if self.is_watched(instance.class) {
            self.copy_watched(instance);
        }
    }

    #[inline(never)]
    fn copy_watched(&mut self, Instance { class, slot }: Instance) {
        let population = &self.populations[class];
        let values = self.cx.watched.values.entry(population.entities[slot]).or_default();
        values.clear();
        values.extend(self.cx.watched.by_class[class].iter().map(|(place, _)| population.storage.get(slot, *place)));
    }

    /// Follows the frame's spawns. An instance that was despawned before it was made needs no values.
    pub(super) fn apply_presets(&mut self) {
        for Preset { entity, variable, value } in std::mem::take(&mut self.cx.presets) {
            if self.find(entity).is_some()
                && let Err(fault) = self.write_variable(entity, &variable, &value)
            {
                self.cx.host.report(entity, fault);
            }
        }
    }
}
