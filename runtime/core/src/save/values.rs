//! Checks saved values against their types, and fits them to structs and enums whose declarations have changed.

use std::collections::BTreeSet;
use std::rc::Rc;

use crate::layout::DataType;
use crate::math::{DVec3, Mat4, Quat, Vec2, Vec3, Vec4};
use crate::types::Kind;
use crate::{Component, Dynamic, Entity, Fallible, Value};

/// A struct or an enum is known by its place in the list that the type was read against.
pub(super) type Type = crate::types::Type<usize>;

pub(super) enum Misfit {
    /// The value is not of the type that the save itself gives.
    Damaged,
    /// Why the present code has no place for it.
    Changed(String),
}

/// The parsed fields of each variant of each type.
type Fields = Vec<Vec<Vec<Type>>>;

/// A default that holds itself through this many types has no end.
const MAX_DEFAULT_DEPTH: usize = 64;

pub(super) struct Fitter<'a> {
    old: &'a [DataType],
    old_fields: Rc<Fields>,
    new: &'a [DataType],
    /// Each as `Type.field`.
    pub dropped_fields: BTreeSet<String>,
}

fn parse(text: &str, types: &[DataType]) -> Fallible<Type> {
    Type::parse(text, &|name| types.iter().position(|data| data.name == name))
}

impl<'a> Fitter<'a> {
    pub fn new(old: &'a [DataType], new: &'a [DataType]) -> Fallible<Self> {
        let fields = |fields: &[(String, String)]| fields.iter().map(|(_, text)| parse(text, old)).collect();
        let variants = |data: &DataType| data.variants.iter().map(|variant| fields(&variant.fields)).collect();
        let old_fields = Rc::new(old.iter().map(variants).collect::<Fallible<Fields>>()?);
        Ok(Self { old, old_fields, new, dropped_fields: BTreeSet::new() })
    }

    /// Reads a type as the save spells it.
    pub fn saved_type(&self, text: &str) -> Fallible<Type> {
        parse(text, self.old)
    }

    pub fn fit(&mut self, value: &mut Value, of: &Type) -> Result<(), Misfit> {
        let args = &of.args;
        match (of.kind, &mut *value) {
            (Kind::Bool, Value::Bool(_)) | (Kind::Int, Value::Int(_)) | (Kind::Float, Value::Float(_)) => Ok(()),
            (Kind::String, Value::String(_)) | (Kind::Entity, Value::Entity(_)) => Ok(()),
            (Kind::Component, Value::Component(_)) | (Kind::Option, Value::Option(None)) => Ok(()),
            (Kind::Float, _) => fit_float(value),
            (Kind::List, Value::List(items)) | (Kind::Set, Value::Set(items)) => {
                items.iter_mut().try_for_each(|item| self.fit(item, &args[0]))
            }
            (Kind::Map, Value::Map(entries)) => entries
                .iter_mut()
                .try_for_each(|(key, value)| self.fit(key, &args[0]).and_then(|()| self.fit(value, &args[1]))),
            (Kind::Tuple, Value::Unit) if args.is_empty() => Ok(()),
            (Kind::Tuple, Value::List(items)) => self.fit_each(items, args),
            (Kind::Option, Value::Option(Some(inner))) | (Kind::Result, Value::Result(Ok(inner))) => {
                self.fit(inner, &args[0])
            }
            (Kind::Result, Value::Result(Err(error))) => self.fit(error, &args[1]),
            (Kind::Data, Value::Data(variant, fields)) => {
                self.fit_data(of.data.ok_or(Misfit::Damaged)?, variant, fields)
            }
            (kind, Value::List(numbers)) if number_count(kind) == Some(numbers.len()) => {
                numbers.iter_mut().try_for_each(fit_float)
            }
            _ => Err(Misfit::Damaged),
        }
    }

    fn fit_each(&mut self, items: &mut [Value], types: &[Type]) -> Result<(), Misfit> {
        if items.len() != types.len() {
            return Err(Misfit::Damaged);
        }
        items.iter_mut().zip(types).try_for_each(|(item, of)| self.fit(item, of))
    }

    /// Variants and fields are matched by name, so their order may change.
    fn fit_data(&mut self, data: usize, variant: &mut usize, fields: &mut Vec<Value>) -> Result<(), Misfit> {
        let (name, types) = (&self.old[data].name, Rc::clone(&self.old_fields));
        let (old, types) =
            self.old[data].variants.get(*variant).zip(types[data].get(*variant)).ok_or(Misfit::Damaged)?;
        if fields.len() != types.len() {
            return Err(Misfit::Damaged);
        }
        let gone = || Misfit::Changed(format!("the type `{name}` no longer has the variant `{}`", old.name));
        let variants = &self.new.iter().find(|new| new.name == *name).ok_or_else(gone)?.variants;
        *variant = variants.iter().position(|new| new.name == old.name).ok_or_else(gone)?;
        let wanted = &variants[*variant].fields;
        if *wanted == old.fields {
            return self.fit_each(fields, types);
        }
        let dropped = old.fields.iter().filter(|field| !wanted.contains(field));
        self.dropped_fields.extend(dropped.map(|(field, _)| format!("{name}.{field}")));
        let mut saved = std::mem::take(fields);
        for field in wanted {
            fields.push(match old.fields.iter().position(|old| old == field) {
                Some(index) => {
                    self.fit(&mut saved[index], &types[index]).map(|()| std::mem::take(&mut saved[index]))?
                }
                None => self
                    .default_of_field(&field.1, 0)
                    .ok_or_else(|| Misfit::Changed(format!("the new field `{name}.{}` has no default", field.0)))?,
            });
        }
        Ok(())
    }

    fn default_of_field(&self, type_name: &str, depth: usize) -> Option<Value> {
        self.default_of(&parse(type_name, self.new).ok()?, depth)
    }

    fn default_of(&self, of: &Type, depth: usize) -> Option<Value> {
        Some(match of.kind {
            Kind::Bool => Value::Bool(false),
            Kind::Int => Value::Int(0),
            Kind::Float => Value::Float(0.0),
            Kind::String => Value::String(String::new()),
            Kind::Entity => Value::Entity(Entity::NONE),
            Kind::Component => Value::Component(Component::NONE),
            Kind::Vec2 => Vec2::default().to_value(),
            Kind::Vec3 => Vec3::default().to_value(),
            Kind::Vec4 => Vec4::default().to_value(),
            Kind::DVec3 => DVec3::default().to_value(),
            Kind::Quat => Quat::default().to_value(),
            Kind::Mat4 => Mat4::default().to_value(),
            Kind::List => Value::List(Vec::new()),
            Kind::Set => Value::Set(Vec::new()),
            Kind::Map => Value::Map(Vec::new()),
            Kind::Option => Value::Option(None),
            Kind::Result => Value::Result(Err(Box::new(self.default_of(&of.args[1], depth)?))),
            Kind::Tuple if of.args.is_empty() => Value::Unit,
            Kind::Tuple => Value::List(of.args.iter().map(|arg| self.default_of(arg, depth)).collect::<Option<_>>()?),
            Kind::Data if depth < MAX_DEFAULT_DEPTH => {
                let data = &self.new[of.data?];
                let fields = data.variants.get(data.default_variant)?.fields.iter();
                let defaults = fields.map(|(_, type_name)| self.default_of_field(type_name, depth + 1));
                Value::Data(data.default_variant, defaults.collect::<Option<_>>()?)
            }
            Kind::Data | Kind::Generic => return None,
        })
    }
}

/// Tools that rewrite JSON may turn `2.0` into `2`.
fn fit_float(value: &mut Value) -> Result<(), Misfit> {
    match *value {
        Value::Float(_) => {}
        Value::Int(whole) => *value = Value::Float(whole as f64),
        _ => return Err(Misfit::Damaged),
    }
    Ok(())
}

fn number_count(kind: Kind) -> Option<usize> {
    match kind {
        Kind::Vec2 => Some(2),
        Kind::Vec3 | Kind::DVec3 => Some(3),
        Kind::Vec4 | Kind::Quat => Some(4),
        Kind::Mat4 => Some(16),
        _ => None,
    }
}

/// Replaces every entity inside a value.
pub(crate) fn map_entities(value: &mut Value, map: &mut dyn FnMut(Entity) -> Entity) {
    match value {
        Value::Unit | Value::Bool(_) | Value::Int(_) | Value::Float(_) | Value::String(_) | Value::Option(None) => {}
        Value::Entity(entity) | Value::Component(Component { entity, .. }) => *entity = map(*entity),
        Value::List(items) | Value::Set(items) | Value::Data(_, items) => {
            items.iter_mut().for_each(|item| map_entities(item, map));
        }
        Value::Map(entries) => {
            entries.iter_mut().flat_map(|(key, value)| [key, value]).for_each(|part| map_entities(part, map));
        }
        Value::Option(Some(inner)) | Value::Result(Ok(inner) | Err(inner)) => map_entities(inner, map),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Layout;

    fn types(variants: &[(&str, &[(&str, &str)])]) -> Vec<DataType> {
        let mut layout = Layout::default();
        layout.data_type("Loot", 0);
        for (name, fields) in variants {
            layout.variant(name);
            fields.iter().for_each(|(name, type_name)| layout.field(name, type_name));
        }
        layout.data_types
    }

    #[test]
    fn variants_and_fields_are_matched_by_name() {
        let old = types(&[("Nothing", &[]), ("Gold", &[("count", "i64"), ("owner", "String"), ("shiny", "bool")])]);
        let new = types(&[("Gold", &[("owner", "String"), ("bonus", "Option<Loot>"), ("count", "i64")])]);
        let mut fitter = Fitter::new(&old, &new).unwrap();
        let of = fitter.saved_type("Vec<Loot>").unwrap();

        let mut gold = Value::List(vec![Value::Data(1, vec![7.into(), "me".into(), true.into()])]);
        assert!(fitter.fit(&mut gold, &of).is_ok());
        assert_eq!(gold, Value::List(vec![Value::Data(0, vec!["me".into(), Value::Option(None), 7.into()])]));
        assert_eq!(fitter.dropped_fields, BTreeSet::from(["Loot.shiny".to_owned()]));

        let mut fit = |variant| fitter.fit(&mut Value::List(vec![Value::Data(variant, vec![])]), &of);
        assert!(matches!(fit(0), Err(Misfit::Changed(reason)) if reason.contains("`Nothing`")));
        assert!(matches!((fit(1), fit(2)), (Err(Misfit::Damaged), Err(Misfit::Damaged))));
    }
}
