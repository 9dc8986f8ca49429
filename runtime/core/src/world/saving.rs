//! Saves and restores a whole world.

use std::collections::{BTreeMap, HashMap};

use super::{World, push_run};
use crate::definition::retain_marked;
use crate::events::{Channel, Event};
use crate::instances::Preset;
use crate::json::Json;
use crate::save::{Format, Loss, Lost, Planner, Save, SavedClass, SavedEvent, map_entities};
use crate::timers::{Schedule, Timers};
use crate::{Entity, Fallible, Fault, Host, MAX_DISPATCH_DEPTH, Value};

/// A count in a save must be below this, so that it can go on counting.
const MAX_COUNT: u64 = 1 << 62;

/// An instance's class and serial, by its entity.
type Index = HashMap<Entity, (usize, u64)>;

impl<H: Host> World<H> {
    /// All that decides what happens next, but for the game's own scene. Call it between frames.
    pub fn save(&self) -> Fallible<Save> {
        let cx = &self.cx;
        let mut aliases = vec![Vec::new(); cx.classes.len()];
        for (name, &class) in cx.class_by_name.iter().filter(|&(name, &class)| *name != cx.classes[class].name) {
            aliases[class].push(name.clone());
        }
        let classes =
            self.populations.iter().zip(&cx.classes).zip(aliases).filter(|((it, _), _)| !it.entities.is_empty());
        let mut classes: Vec<_> = classes
            .map(|((population, info), mut aliases)| {
                aliases.sort_unstable();
                SavedClass { aliases, ..population.save(info, &cx.events) }
            })
            .collect();
        classes.sort_by(|a, b| a.name.cmp(&b.name));
        let events = cx.events.queue.iter().map(|event| SavedEvent {
            name: cx.events.name_of(event.kind).to_owned(),
            to: match event.channel {
                Channel::Entity(entity) => entity.into(),
                Channel::Component(component) => component.into(),
                Channel::Class(class) => cx.classes[class].name.as_str().into(),
                Channel::Global => Value::Unit,
            },
            fields: event.fields.clone(),
        });
        let ((last_timer, timers), (last_scheduled, scheduled)) = (cx.timers.save(), cx.schedule.save());
        Ok(Save {
            format: Format,
            time: cx.time,
            frame: cx.frame,
            random: cx.random_state,
            spawned: self.next_serial,
            started: self.first_unstarted,
            waits_begun: self.waits_begun,
            classes,
            ending: self.ending.clone(),
            spawns: cx.spawns.iter().map(|&(entity, class)| (entity, cx.classes[class].name.clone())).collect(),
            destroys: cx.destroys.clone(),
            presets: cx.presets.iter().map(|it| (it.entity, it.variable.clone(), it.value.clone())).collect(),
            events: events.collect(),
            last_timer,
            timers,
            last_scheduled,
            scheduled,
            level: cfg_select! {
                feature = "levels" => cx.levels.save(),
                _ => Json::Null,
            },
            systems: self.save_systems()?,
            attachments: BTreeMap::new(),
        })
    }

    fn save_systems(&self) -> Fallible<Json> {
        cfg_select! {
            feature = "systems" => self.cx.systems.save(),
            _ => Ok(Json::Null),
        }
    }

    /// Replaces all that the world holds with a save, and gives whatever the present classes could not take.
    ///
    /// The instances that the world had are dropped without `end_play`. If the save is damaged, nothing changes.
    pub fn restore(&mut self, save: Save) -> Fallible<Vec<Loss>> {
        self.restore_mapped(save, |entity| entity)
    }

    /// `restore`, for a scene whose entities have other numbers now. `map` is asked about each mention of an entity.
    /// An instance whose entity it maps to `Entity::NONE` is dropped.
    pub fn restore_mapped(&mut self, mut save: Save, mut map: impl FnMut(Entity) -> Entity) -> Fallible<Vec<Loss>> {
        let damaged = |fault: Fault| fault.within("the save is damaged");
        let mut losses = Vec::new();
        check(&save).map_err(damaged)?;
        #[cfg(feature = "levels")]
        let level = self.cx.levels.read_save(&save.level, &mut map).map_err(damaged)?;
        map_save(&mut save, &mut |entity| if entity.is_none() { entity } else { map(entity) }, &mut losses);
        let mut classes = self.match_classes(std::mem::take(&mut save.classes), &mut losses);
        let index = index_instances(&classes)?;
        let mut plans = Vec::new();
        for (class, saved) in &mut classes {
            let plan = Planner::plan(saved, &self.cx.classes[*class], false, &mut losses);
            plans.push(plan.map_err(|fault| damaged(fault.within(&saved.name)))?);
        }
        #[cfg(feature = "systems")]
        losses.extend(self.cx.systems.restore(save.systems.take(), &mut map).map_err(damaged)?);

        // Nothing can fail from here on.
        #[cfg(feature = "levels")]
        self.cx.levels.restore(level);
        let types_changed =
            classes.iter().any(|(class, saved)| saved.types != self.cx.classes[*class].layout.data_types);
        self.populations.iter_mut().for_each(|population| population.clear());
        for ((class, saved), plan) in classes.into_iter().zip(plans) {
            let slot_of = |entity| match index.get(&entity)? {
                (owner, serial) if *owner == class => saved.order.binary_search(serial).ok(),
                _ => None,
            };
            let population = &mut self.populations[class];
            population.entities = saved.entities;
            population.install(plan, &self.cx.classes[class], &mut self.cx.events, slot_of, &mut losses);
            population.serials = saved.order;
        }
        self.cx.by_entity = index;
        self.rebuild_runs();
        self.restore_queues(&mut save, types_changed, &mut losses);
        (self.next_serial, self.first_unstarted, self.waits_begun) = (save.spawned, save.started, save.waits_begun);
        (self.cx.time, self.cx.frame, self.cx.random_state) = (save.time, save.frame, save.random);
        self.cx.watched.values.clear();
        (0..self.populations.len()).for_each(|class| self.watch_afresh(class));
        self.remains.iter_mut().for_each(HashMap::clear);
        Ok(losses)
    }

    /// Pairs each saved class with the present one that has its name, or else one of its aliases.
    fn match_classes(&self, saved: Vec<SavedClass>, losses: &mut Vec<Loss>) -> Vec<(usize, SavedClass)> {
        let mut is_taken = vec![false; self.populations.len()];
        let mut matched = Vec::new();
        for saved in saved {
            let found = [&saved.name].into_iter().chain(&saved.aliases).find_map(|name| self.cx.class_named(name).ok());
            match found.filter(|&class| !std::mem::replace(&mut is_taken[class], true)) {
                Some(class) => matched.push((class, saved)),
                None => losses.push(lost_instances(&saved.name, saved.entities, "the class is gone")),
            }
        }
        matched
    }

    fn rebuild_runs(&mut self) {
        let mut instances = Vec::with_capacity(self.cx.by_entity.len());
        for (class, population) in self.populations.iter().enumerate() {
            instances.extend(population.serials.iter().enumerate().map(|(slot, &serial)| (serial, class, slot)));
        }
        instances.sort();
        self.runs.clear();
        instances.into_iter().for_each(|(_, class, slot)| push_run(&mut self.runs, class, slot..slot + 1));
    }

    /// Restores all that is waiting for its turn: ends, spawns, timers, scheduled calls and events.
    fn restore_queues(&mut self, save: &mut Save, types_changed: bool, losses: &mut Vec<Loss>) {
        self.ending.clear();
        self.cx.despawns = std::mem::take(&mut save.ending);
        self.stop_despawned();
        self.cx.destroys = std::mem::take(&mut save.destroys);
        let presets = save.presets.drain(..).map(|(entity, variable, value)| Preset { entity, variable, value });
        self.cx.presets = presets.collect();
        self.cx.spawns.clear();
        for (entity, name) in save.spawns.drain(..) {
            match self.cx.class_named(&name) {
                Ok(class) => self.cx.spawns.push((entity, class)),
                Err(_) => losses.push(lost_instances(&name, vec![entity], "the class is gone")),
            }
        }
        save.timers.retain(|timer| self.cx.by_entity.contains_key(&timer.owner));
        save.scheduled.retain(|call| {
            let Some(info) = self.class_of(call.owner) else { return false };
            let exists = info.callable(&call.function).is_some_and(|handler| info.handlers[handler].arity == 0);
            if !exists {
                let (class, what) = (info.name.clone(), Lost::Scheduled(call.function.clone()));
                let reason = "it is gone, or now has parameters".to_owned();
                losses.push(Loss { class, what, entities: vec![call.owner], reason });
            }
            exists
        });
        self.cx.timers = Timers::restore(save.last_timer, std::mem::take(&mut save.timers));
        self.cx.schedule = Schedule::restore(save.last_scheduled, std::mem::take(&mut save.scheduled));
        self.cx.events.queue.clear();
        for event in save.events.drain(..) {
            let (what, entities) = (Lost::Event(event.name.clone()), event.to.to().into_iter().collect());
            match self.queued(event, types_changed) {
                Ok(event) => self.cx.events.queue.push(event),
                Err(fault) => losses.push(Loss { class: String::new(), what, entities, reason: fault.to_string() }),
            }
        }
    }

    fn queued(&mut self, SavedEvent { name, to, fields }: SavedEvent, types_changed: bool) -> Fallible<Event> {
        // An event's fields are saved without their types, so a struct among them cannot be fitted by name.
        if types_changed && fields.iter().any(holds_data) {
            return Err(Fault::new("it holds a struct or an enum, and some of those have changed"));
        }
        let channel = match to {
            Value::Entity(entity) => Channel::Entity(entity),
            Value::Component(component) => Channel::Component(component),
            Value::String(class) => Channel::Class(self.cx.class_named(&class)?),
            _ => Channel::Global,
        };
        let kind = self.cx.events.kind_named(&name).ok_or_else(|| Fault::new("no class listens to it any more"))?;
        Ok(Event { kind, channel, fields })
    }
}

fn lost_instances(class: &str, entities: Vec<Entity>, reason: &str) -> Loss {
    Loss { class: class.to_owned(), what: Lost::Instances, entities, reason: reason.to_owned() }
}

/// Checks what the world relies on and serde cannot know.
fn check(save: &Save) -> Fallible<()> {
    let ensure = |holds: bool, problem: &str| if holds { Ok(()) } else { Err(Fault::new(problem)) };
    ensure(save.time.is_finite() && save.time >= 0.0, "the time is not a number of seconds")?;
    let counts = [save.frame, save.spawned, save.waits_begun, save.last_timer as u64, save.last_scheduled as u64];
    ensure(counts.iter().all(|&count| count < MAX_COUNT) && save.started <= save.spawned, "a count is out of range")?;
    let intervals = save.timers.iter().map(|it| it.interval).chain(save.scheduled.iter().map(|it| it.interval));
    ensure(intervals.flatten().all(|interval| interval > 0.0), "a timer repeats with no time between")?;
    for SavedClass { entities, order, waits, .. } in &save.classes {
        let ascends = order.is_sorted_by(|a, b| a < b) && order.last().is_none_or(|&last| last < save.spawned);
        ensure(order.len() == entities.len() && ascends, "the order of instances is not sound")?;
        let nests = waits.iter().all(|it| it.calls.len() <= MAX_DISPATCH_DEPTH as usize + 1);
        ensure(nests, "dispatches are nested too deep")?;
    }
    Ok(())
}

fn map_save(save: &mut Save, map: &mut dyn FnMut(Entity) -> Entity, losses: &mut Vec<Loss>) {
    for class in &mut save.classes {
        let before = std::mem::take(&mut class.entities);
        class.entities = before.iter().map(|&entity| map(entity)).collect();
        if class.entities.contains(&Entity::NONE) {
            drop_unmapped(class, &before, losses);
        }
        class.variables.iter_mut().flat_map(|it| &mut it.values).for_each(|value| map_entities(value, map));
        for waiting in class.waits.iter_mut().flat_map(|it| &mut it.waiting) {
            waiting.entity = map(waiting.entity);
            waiting.values.iter_mut().chain([&mut waiting.until]).for_each(|value| map_entities(value, map));
        }
    }
    let owners =
        save.timers.iter_mut().map(|it| &mut it.owner).chain(save.scheduled.iter_mut().map(|it| &mut it.owner));
    let pending = save.ending.iter_mut().chain(&mut save.destroys).chain(save.spawns.iter_mut().map(|(it, _)| it));
    owners.chain(pending).for_each(|entity| *entity = map(*entity));
    for (entity, _, value) in &mut save.presets {
        *entity = map(*entity);
        map_entities(value, map);
    }
    let fields = save.events.iter_mut().flat_map(|event| event.fields.iter_mut().chain([&mut event.to]));
    fields.for_each(|value| map_entities(value, map));
}

fn drop_unmapped(class: &mut SavedClass, before: &[Entity], losses: &mut Vec<Loss>) {
    let keep: Vec<_> = class.entities.iter().map(|entity| !entity.is_none()).collect();
    let dropped = before.iter().zip(&keep).filter(|(_, stays)| !**stays).map(|(&entity, _)| entity).collect();
    losses.push(lost_instances(&class.name, dropped, "their entities were mapped to none"));
    retain_marked(&mut class.entities, &keep);
    retain_marked(&mut class.order, &keep);
    class.variables.iter_mut().for_each(|variable| retain_marked(&mut variable.values, &keep));
}

fn index_instances(classes: &[(usize, SavedClass)]) -> Fallible<Index> {
    let mut index = Index::with_capacity(classes.iter().map(|(_, saved)| saved.entities.len()).sum());
    for (class, saved) in classes {
        for (&entity, &serial) in saved.entities.iter().zip(&saved.order) {
            if index.insert(entity, (*class, serial)).is_some() {
                return Err(Fault::new(format!("two instances of the save are on {entity}")));
            }
        }
    }
    Ok(index)
}

fn holds_data(value: &Value) -> bool {
    match value {
        Value::Data(..) => true,
        Value::List(items) | Value::Set(items) => items.iter().any(holds_data),
        Value::Map(entries) => entries.iter().any(|(key, value)| holds_data(key) || holds_data(value)),
        Value::Option(Some(inner)) | Value::Result(Ok(inner) | Err(inner)) => holds_data(inner),
        _ => false,
    }
}
