//! Decides what of a saved class the present code can take. It changes no world, so a damaged save does no harm.

use std::collections::HashMap;

use super::loss::{Loss, Lost};
use super::records::{SavedCall, SavedClass, SavedVariable, SavedWaits, Seconds, Waiting};
use super::route::route;
use super::values::{Fitter, Misfit, Type};
use crate::layout::PointKind;
use crate::{CallState, ClassInfo, Entity, Fallible, Fault, Value, VariableKind};

#[derive(Default)]
pub(crate) struct ClassPlan<'a> {
    /// A variable's place, and its value for each saved instance. `Unit` leaves the default.
    pub variables: Vec<(usize, Vec<Value>)>,
    pub waits: Vec<WaitsPlan<'a>>,
}

pub(crate) struct WaitsPlan<'a> {
    /// Each has the ids of its values, which every invocation fills with its own.
    pub calls: Vec<CallState<'a>>,
    /// The places of the variables that mark the delays and loops around the wait as busy.
    pub flags: Vec<usize>,
    pub kind: String,
    pub node: String,
    pub waiting: Vec<Waiting>,
}

pub(crate) struct Planner<'a, 'saved> {
    info: &'a ClassInfo,
    name: &'saved str,
    entities: &'saved [Entity],
    unused: &'saved [String],
    fitter: Fitter<'saved>,
    /// In a reload the futures of async nodes are still there.
    keeps_tasks: bool,
    losses: &'saved mut Vec<Loss>,
}

impl<'a: 'saved, 'saved> Planner<'a, 'saved> {
    /// Takes the variables and the waits out of `saved`. Fails if it is damaged.
    pub fn plan(
        saved: &'saved mut SavedClass,
        info: &'a ClassInfo,
        keeps_tasks: bool,
        losses: &'saved mut Vec<Loss>,
    ) -> Fallible<ClassPlan<'a>> {
        let SavedClass { name, types, unused, entities, variables, waits, .. } = saved;
        let fitter = Fitter::new(types, &info.layout.data_types)?;
        let mut planner = Self { info, name, entities, unused, fitter, keeps_tasks, losses };
        let places = info.variables.iter().enumerate().filter(|(_, it)| it.kind != VariableKind::Active);
        let places: HashMap<_, _> = places.map(|(place, it)| (it.id.as_str(), place)).collect();
        let mut plan = ClassPlan { variables: Vec::new(), waits: Vec::new() };
        for variable in variables.drain(..) {
            plan.variables.extend(planner.variable(places.get(variable.id.as_str()).copied(), variable)?);
        }
        for waits in waits.drain(..) {
            plan.waits.extend(planner.waits(waits)?);
        }
        for field in std::mem::take(&mut planner.fitter.dropped_fields) {
            planner.lose(Lost::Field(field), planner.entities.to_vec(), "it is gone, or has another type".to_owned());
        }
        Ok(plan)
    }

    fn lose(&mut self, what: Lost, entities: Vec<Entity>, reason: String) {
        match self.losses.last_mut() {
            Some(last) if last.class == self.name && last.what == what && last.reason == reason => {
                last.entities.extend(entities);
            }
            _ if entities.is_empty() => {}
            _ => self.losses.push(Loss { class: self.name.to_owned(), what, entities, reason }),
        }
    }

    fn variable(&mut self, place: Option<usize>, saved: SavedVariable) -> Fallible<Option<(usize, Vec<Value>)>> {
        let SavedVariable { name, type_name, mut values, .. } = saved;
        if values.len() != self.entities.len() {
            return Err(Fault::new(format!("`{name}` does not have one value for each instance")));
        }
        let present_type = place.map(|place| &self.info.variables[place].type_name);
        if present_type != Some(&type_name) {
            let reason = present_type.map_or("the variable is gone".to_owned(), |now| {
                format!("its type has changed from {type_name} to {now}")
            });
            self.lose(Lost::Variable(name), self.entities.to_vec(), reason);
            return Ok(None);
        }
        let of = self.fitter.saved_type(&type_name)?;
        for (value, &entity) in values.iter_mut().zip(self.entities) {
            match self.fitter.fit(value, &of) {
                Ok(()) => {}
                Err(Misfit::Damaged) => return Err(Fault::new(format!("a value of `{name}` is not of type {of}"))),
                Err(Misfit::Changed(reason)) => {
                    *value = Value::Unit;
                    self.lose(Lost::Variable(name.clone()), vec![entity], reason);
                }
            }
        }
        Ok(place.map(|place| (place, values)))
    }

    /// If an outer call no longer fits, the calls inside it go on without it.
    fn waits(&mut self, SavedWaits { calls, kind, waiting }: SavedWaits) -> Fallible<Option<WaitsPlan<'a>>> {
        let node = calls.last().ok_or_else(|| Fault::new("a wait has no call"))?.node.clone();
        let entities = || waiting.iter().map(|it| it.entity).collect();
        let mut plan = WaitsPlan { calls: Vec::new(), flags: Vec::new(), kind, node, waiting: Vec::new() };
        let mut expected = if plan.kind == "task" { PointKind::Task } else { PointKind::Wait };
        // For each saved value, last first: its type, or nothing if the present code does not take it.
        let mut types = Vec::new();
        for call in calls.iter().rev() {
            match self.call(call, &expected, &mut plan.flags) {
                Ok(state) => {
                    for (id, type_name) in call.values.iter().rev() {
                        types.push(state.value(id).map(|_| self.fitter.saved_type(type_name)).transpose()?);
                    }
                    plan.calls.push(state);
                }
                Err(reason) if plan.calls.is_empty() => {
                    self.lose(Lost::Wait(plan.node), entities(), reason);
                    return Ok(None);
                }
                Err(reason) => {
                    self.lose(Lost::Caller(call.node.clone()), entities(), reason);
                    break;
                }
            }
            expected = PointKind::Dispatch;
        }
        let count = calls.iter().map(|call| call.values.len()).sum();
        types.resize(count, None);
        types.reverse();
        plan.calls.reverse();
        plan.waiting.reserve(waiting.len());
        for mut waiting in waiting {
            match self.invocation(&mut waiting, &plan.kind, &types) {
                Ok(()) => plan.waiting.push(waiting),
                Err(Misfit::Changed(reason)) => self.lose(Lost::Wait(plan.node.clone()), vec![waiting.entity], reason),
                Err(Misfit::Damaged) => {
                    return Err(Fault::new(format!("the wait at node {} holds a value of the wrong type", plan.node)));
                }
            }
        }
        Ok(Some(plan))
    }

    fn call(&self, call: &SavedCall, expected: &PointKind, flags: &mut Vec<usize>) -> Result<CallState<'a>, String> {
        let ClassInfo { layout, variables, .. } = self.info;
        let places = route(layout, call, expected)?;
        let handler = self.info.entry_point(&call.handler).ok_or_else(|| format!("`{}` is gone", call.handler))?;
        let points = places.iter().map(|&place| layout.point_at(place).id.as_str()).collect();
        let mut state = CallState { handler, points, values: Vec::new() };
        for (id, type_name) in &call.values {
            if let Some((id, _)) = layout.value_types.get_key_value(id).filter(|(_, now)| *now == type_name) {
                state.values.push((id, Value::Unit));
            }
        }
        let needed = places.iter().flat_map(|place| inside(&layout.bodies[place.body].values, place.point));
        if let Some(id) = needed.into_iter().find(|id| state.value(id).is_none() && !self.unused.contains(id)) {
            return Err(format!("what follows now reads `{id}`, which the wait did not hold with that type"));
        }
        let busy = places.iter().flat_map(|place| inside(&layout.bodies[place.body].flags, place.point));
        flags.extend(busy.filter_map(|id| variables.iter().position(|variable| variable.id == *id)));
        Ok(state)
    }

    /// Leaves only the values that the present code takes.
    fn invocation(&mut self, waiting: &mut Waiting, kind: &str, types: &[Option<Type>]) -> Result<(), Misfit> {
        match (kind, &waiting.until) {
            _ if waiting.values.len() != types.len() => return Err(Misfit::Damaged),
            ("time", until) => waiting.until = Value::Float(Seconds::of(until).ok_or(Misfit::Damaged)?.0),
            ("frame", Value::Int(0..)) | ("event", Value::String(_)) | ("task", Value::Result(_)) => {}
            ("task", Value::Unit) if self.keeps_tasks => {}
            ("task", Value::Unit) => return Err(Misfit::Changed("its async node was still in flight".to_owned())),
            _ => return Err(Misfit::Damaged),
        }
        for (value, of) in waiting.values.iter_mut().zip(types) {
            of.iter().try_for_each(|of| self.fitter.fit(value, of))?;
        }
        let mut types = types.iter();
        waiting.values.retain(|_| types.next().is_some_and(Option::is_some));
        Ok(())
    }
}

/// The ids whose range holds the point.
fn inside(ranges: &[(String, std::ops::Range<usize>)], point: usize) -> impl Iterator<Item = &String> {
    ranges.iter().filter(move |(_, range)| range.contains(&point)).map(|(id, _)| id)
}
