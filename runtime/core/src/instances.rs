//! What running code can learn of other instances: their classes, their traits and their variables.
//!
//! An instance's variables lie in its class's storage, which is lent to whatever code of that class is running. So the
//! variables that some class watches are copied here whenever their instance's code stops, and are read from the copy.

use std::collections::{BTreeSet, HashMap};

use crate::{ClassInfo, Context, Dynamic, Entity, Fallible, Fault, Host, Value, VariableKind};

#[derive(Default)]
pub(crate) struct Watched {
    /// The names of the variables that any class watches, by the name of their own class.
    pub wanted: HashMap<String, BTreeSet<String>>,
    /// For each class: the places of those variables, with their defaults.
    pub by_class: Vec<Vec<(usize, Value)>>,
    /// Their values, in that order.
    pub values: HashMap<Entity, Vec<Value>>,
}

/// A value for a variable of an instance that has been spawned in this frame.
pub(crate) struct Preset {
    pub entity: Entity,
    pub variable: String,
    pub value: Value,
}

impl<H: Host + ?Sized> Context<H> {
    /// An entity has its class from the moment that it is spawned.
    fn class_index(&self, entity: Entity) -> Option<usize> {
        let placed = self.by_entity.get(&entity).map(|&(class, _)| class);
        placed.or_else(|| self.spawns.iter().rev().find(|spawn| spawn.0 == entity).map(|spawn| spawn.1))
    }

    /// The class of the instance on an entity that is alive.
    pub fn class_of(&self, entity: Entity) -> Option<&ClassInfo> {
        self.class_index(entity).filter(|_| self.is_alive(entity)).map(|class| &self.classes[class])
    }

    /// The living instances of the classes that pass the test, in the order in which they were spawned.
    pub fn find_instances(&self, test: impl Fn(&ClassInfo) -> bool) -> Vec<Entity> {
        let passes: Vec<bool> = self.classes.iter().map(test).collect();
        let placed = self.by_entity.iter().filter(|(_, (class, _))| passes[*class]);
        let mut placed: Vec<_> = placed.map(|(&entity, &(_, serial))| (serial, entity)).collect();
        placed.sort_unstable();
        let pending = self.spawns.iter().filter(|spawn| passes[spawn.1]).map(|spawn| spawn.0);
        placed.into_iter().map(|(_, entity)| entity).chain(pending).filter(|&entity| self.is_alive(entity)).collect()
    }
}

/// A variable of another instance, which the running class must watch.
pub fn variable<T: Dynamic>(cx: &mut Context, entity: Entity, class: &str, name: &str) -> Fallible<T> {
    let found = cx.class_index(entity).filter(|&index| cx.classes[index].name == class);
    let index = found.ok_or_else(|| Fault::new(format!("{entity} is not an instance of {class}")))?;
    let (watched, variables) = (&cx.watched.by_class[index], &cx.classes[index].variables);
    let position = watched.iter().position(|(place, _)| variables[*place].name == name);
    let position = position.ok_or_else(|| Fault::new(format!("{class} has no variable `{name}`")))?;
    let value = cx.watched.values.get(&entity).map(|values| &values[position]).or_else(|| {
        let mut presets = cx.presets.iter().rev();
        presets.find(|preset| preset.entity == entity && preset.variable == name).map(|preset| &preset.value)
    });
    T::from_value(value.unwrap_or(&watched[position].1))
}

/// Gives a variable of an instance that has just been spawned the value that it is to start with.
pub fn preset<T: Dynamic>(cx: &mut Context, entity: Entity, name: &str, value: T) -> Fallible<()> {
    let class = cx.class_index(entity).ok_or_else(|| Fault::new(format!("{entity} has no instance")))?;
    let info = &cx.classes[class];
    if !info.variables.iter().any(|variable| variable.kind == VariableKind::Declared && variable.name == name) {
        return Err(Fault::new(format!("{} has no variable `{name}`", info.name)));
    }
    cx.presets.push(Preset { entity, variable: name.to_owned(), value: value.to_value() });
    Ok(())
}

#[cfg(feature = "vm")]
pub(crate) type DynamicFunction = fn(&mut Context, &[Value]) -> Fallible<Value>;

/// `variable` and `preset` as bytecode calls them, by name and with values of any type.
#[cfg(feature = "vm")]
pub(crate) fn function_named(name: &str) -> Option<DynamicFunction> {
    use crate::argument;

    match name {
        "class::variable" => Some(|cx, args| {
            variable(cx, argument(args, 0)?, &argument::<String>(args, 1)?, &argument::<String>(args, 2)?)
        }),
        "class::preset" => Some(|cx, args| {
            preset::<Value>(cx, argument(args, 0)?, &argument::<String>(args, 1)?, argument(args, 2)?)?;
            Ok(().to_value())
        }),
        _ => None,
    }
}
