//! Takes the instances of one class out of their code and puts them into other code, for a save or a hot reload.

use std::collections::HashMap;

use super::population::{Population, Suspended, Until};
use crate::events::Events;
use crate::save::{ClassPlan, Loss, Lost, SavedCall, SavedClass, SavedVariable, SavedWaits, Waiting};
use crate::task::Task;
use crate::{CallState, ClassInfo, Entity, Fault, Host, Value, VariableKind};

impl<H: Host> Population<H> {
    pub(super) fn save(&self, info: &ClassInfo, events: &Events) -> SavedClass {
        // The flags of busy delays and loops are left out, since they follow from the waits.
        let lasting = info.variables.iter().enumerate().filter(|(_, it)| it.kind != VariableKind::Active);
        let variables = lasting.map(|(index, it)| SavedVariable {
            id: it.id.clone(),
            name: it.name.clone(),
            type_name: it.type_name.clone(),
            values: (0..self.entities.len()).map(|slot| self.storage.get(slot, index)).collect(),
        });
        SavedClass {
            name: info.name.clone(),
            aliases: Vec::new(),
            types: info.layout.data_types.clone(),
            unused: info.layout.unused.clone(),
            entities: self.entities.clone(),
            order: self.serials.clone(),
            variables: variables.collect(),
            waits: self.save_waits(info, events),
        }
    }

    fn save_waits(&self, info: &ClassInfo, events: &Events) -> Vec<SavedWaits> {
        let mut groups: Vec<SavedWaits> = Vec::new();
        let mut by_place = HashMap::new();
        let mut place = Vec::new();
        for wait in &self.waits.list {
            let (kind, until) = match wait.until {
                Until::Time(deadline) => ("time", Value::Float(deadline)),
                Until::Frame(frame) => ("frame", Value::Int(frame.try_into().unwrap_or(i64::MAX))),
                Until::Event(kind) => ("event", events.name_of(kind).into()),
                Until::Task => ("task", saved_result(self.waits.tasks.get(&wait.order))),
                Until::Finished => continue,
            };
            let calls = self.storage.save_stack(wait.stack);
            place.clear();
            place.extend(calls.iter().flat_map(|call| call.points.iter().copied()).chain([kind]));
            let group = by_place.get(&place).copied().unwrap_or_else(|| {
                let mut calls: Vec<_> = calls.iter().map(|call| describe(call, info)).collect();
                calls.extend(calls.is_empty().then(|| describe(&CallState::default(), info)));
                groups.push(SavedWaits { calls, kind: kind.to_owned(), waiting: Vec::new() });
                *by_place.entry(place.clone()).or_insert(groups.len() - 1)
            });
            let values = calls.into_iter().flat_map(|call| call.values).map(|(_, value)| value).collect();
            let (entity, order, then_main) = (self.entities[wait.slot], wait.order, wait.then_main);
            groups[group].waiting.push(Waiting { entity, until, order, then_main, values });
        }
        groups
    }

    /// Fills a population that has its entities and nothing else. `slot_of` finds one of them.
    pub(super) fn install(
        &mut self,
        ClassPlan { variables, waits }: ClassPlan<'_>,
        info: &ClassInfo,
        events: &mut Events,
        slot_of: impl Fn(Entity) -> Option<usize>,
        losses: &mut Vec<Loss>,
    ) {
        let mut lose = |what, entity, fault: Fault| {
            losses.push(Loss { class: info.name.clone(), what, entities: vec![entity], reason: fault.to_string() });
        };
        (0..self.entities.len()).for_each(|_| self.storage.push());
        for (variable, values) in variables {
            for (slot, value) in values.into_iter().enumerate().filter(|(_, value)| *value != Value::Unit) {
                if let Err(fault) = self.storage.set(slot, variable, &value) {
                    lose(Lost::Variable(info.variables[variable].name.clone()), self.entities[slot], fault);
                }
            }
        }
        let mut in_flight = std::mem::take(&mut self.waits.tasks);
        for mut plan in waits {
            for Waiting { entity, until, order, then_main, values } in plan.waiting {
                let Some(slot) = slot_of(entity) else { continue };
                let places = plan.calls.iter_mut().flat_map(|call| &mut call.values);
                places.zip(values).for_each(|((_, place), value)| *place = value);
                let restored = self.storage.restore_stack(self.scratch, &plan.calls).and_then(|()| {
                    plan.flags.iter().try_for_each(|&flag| self.storage.set(slot, flag, &Value::Bool(true)))
                });
                if let Err(fault) = restored {
                    self.storage.reset_stack(self.scratch);
                    lose(Lost::Wait(plan.node.clone()), entity, fault);
                    continue;
                }
                let until = match until {
                    Value::Float(deadline) => Until::Time(deadline),
                    Value::Int(frame) => Until::Frame(frame.unsigned_abs()),
                    Value::String(event) => self.waits.until_event(events.kind_of(&event)),
                    result => {
                        self.waits.until_task(order, in_flight.remove(&order).or_else(|| restored_result(result)))
                    }
                };
                let (stack, depth) = (self.take_scratch(), plan.calls.len() as u32 - 1);
                self.waits.push(Suspended { slot, stack, until, order, depth, then_main });
            }
        }
    }
}

fn saved_result(task: Option<&Task>) -> Value {
    match task {
        Some(Task::Done(Ok(value))) => Value::Result(Ok(Box::new(value.clone()))),
        Some(Task::Done(Err(fault))) => Value::Result(Err(Box::new(fault.message().into()))),
        _ => Value::Unit,
    }
}

fn restored_result(saved: Value) -> Option<Task> {
    let Value::Result(result) = saved else { return None };
    Some(Task::Done(
        result.map(|value| *value).map_err(|message| Fault::new(message.to::<String>().unwrap_or_default())),
    ))
}

/// A class without a layout gives empty names, which no code will find again.
fn describe(call: &CallState<'_>, ClassInfo { layout, .. }: &ClassInfo) -> SavedCall {
    let start = call.points.first().and_then(|&point| layout.places.get(point));
    let mut through: Vec<_> = call.points.iter().map(|&point| point.to_owned()).collect();
    let typed = |id: &str| (id.to_owned(), layout.value_types.get(id).cloned().unwrap_or_default());
    SavedCall {
        handler: start.map(|place| layout.bodies[place.body].name.clone()).unwrap_or_default(),
        node: through.pop().unwrap_or_default(),
        through,
        values: call.values.iter().map(|(id, _)| typed(id)).collect(),
    }
}
