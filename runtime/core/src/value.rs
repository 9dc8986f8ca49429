//! Values whose type is known only at run time: variables and event fields, as the game sees them.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};

use crate::{Component, Entity, Fallible, Fault};

/// Two values of one type compare as the Rust values that they stand for do.
#[derive(Clone, Debug, Default, PartialEq, PartialOrd)]
pub enum Value {
    #[default]
    Unit,
    Bool(bool),
    Int(i64),
    Float(f64),
    String(String),
    Entity(Entity),
    Component(Component),
    /// A list, a tuple, or the numbers of a maths value (`Mat4` by columns).
    List(Vec<Value>),
    /// Sorted.
    Set(Vec<Value>),
    /// Sorted by key.
    Map(Vec<(Value, Value)>),
    Option(Option<Box<Value>>),
    Result(Result<Box<Value>, Box<Value>>),
    /// A struct or an enum of the game's: the variant's place (0 for a struct), and its fields in declared order.
    Data(usize, Vec<Value>),
}

impl Eq for Value {}

// For keys of maps and sets. Floats, whose order is partial, are never keys.
#[allow(clippy::derive_ord_xor_partial_ord)]
impl Ord for Value {
    fn cmp(&self, other: &Self) -> Ordering {
        self.partial_cmp(other).unwrap_or(Ordering::Equal)
    }
}

impl Value {
    /// The fault for a value that is not what its receiver takes.
    #[cold]
    pub fn mismatch(&self, expected: &str) -> Fault {
        Fault::new(format!("expected {expected}, but got {self:?}"))
    }

    pub fn to<T: Dynamic>(&self) -> Fallible<T> {
        T::from_value(self)
    }
}

/// Converts a wire type to and from `Value`.
pub trait Dynamic: Sized {
    fn to_value(&self) -> Value;
    fn from_value(value: &Value) -> Fallible<Self>;
}

/// Reads one of an event's fields, a handler's arguments or a variant's fields.
pub fn argument<T: Dynamic>(values: &[Value], index: usize) -> Fallible<T> {
    match values.get(index) {
        Some(value) => T::from_value(value),
        None => Err(Fault::new(format!("value {} is missing", index + 1))),
    }
}

macro_rules! scalars {
    ($($variant:ident($type:ty) $expected:literal),*) => {$(
        impl Dynamic for $type {
            fn to_value(&self) -> Value {
                Value::$variant(self.clone())
            }

            fn from_value(value: &Value) -> Fallible<Self> {
                match value {
                    Value::$variant(inner) => Ok(inner.clone()),
                    other => Err(other.mismatch($expected)),
                }
            }
        }

        impl From<$type> for Value {
            fn from(inner: $type) -> Self {
                Value::$variant(inner)
            }
        }
    )*};
}

scalars!(
    Bool(bool) "a bool",
    Int(i64) "an int",
    Float(f64) "a float",
    String(String) "a string",
    Entity(Entity) "an entity",
    Component(Component) "a component"
);

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Value::String(text.to_owned())
    }
}

impl Dynamic for Value {
    fn to_value(&self) -> Value {
        self.clone()
    }

    fn from_value(value: &Value) -> Fallible<Self> {
        Ok(value.clone())
    }
}

impl Dynamic for () {
    fn to_value(&self) -> Value {
        Value::Unit
    }

    fn from_value(value: &Value) -> Fallible<Self> {
        match value {
            Value::Unit => Ok(()),
            other => Err(other.mismatch("no value")),
        }
    }
}

impl<T: Dynamic> Dynamic for Vec<T> {
    fn to_value(&self) -> Value {
        Value::List(self.iter().map(T::to_value).collect())
    }

    fn from_value(value: &Value) -> Fallible<Self> {
        match value {
            Value::List(items) => items.iter().map(T::from_value).collect(),
            other => Err(other.mismatch("a list")),
        }
    }
}

impl<T: Dynamic + Ord> Dynamic for BTreeSet<T> {
    fn to_value(&self) -> Value {
        Value::Set(self.iter().map(T::to_value).collect())
    }

    fn from_value(value: &Value) -> Fallible<Self> {
        match value {
            Value::Set(items) => items.iter().map(T::from_value).collect(),
            other => Err(other.mismatch("a set")),
        }
    }
}

impl<K: Dynamic + Ord, V: Dynamic> Dynamic for BTreeMap<K, V> {
    fn to_value(&self) -> Value {
        Value::Map(self.iter().map(|(key, value)| (key.to_value(), value.to_value())).collect())
    }

    fn from_value(value: &Value) -> Fallible<Self> {
        match value {
            Value::Map(entries) => {
                entries.iter().map(|(key, value)| Ok((K::from_value(key)?, V::from_value(value)?))).collect()
            }
            other => Err(other.mismatch("a map")),
        }
    }
}

impl<T: Dynamic> Dynamic for Option<T> {
    fn to_value(&self) -> Value {
        Value::Option(self.as_ref().map(|inner| Box::new(inner.to_value())))
    }

    fn from_value(value: &Value) -> Fallible<Self> {
        match value {
            Value::Option(inner) => inner.as_deref().map(T::from_value).transpose(),
            other => Err(other.mismatch("an Option")),
        }
    }
}

impl<T: Dynamic, E: Dynamic> Dynamic for Result<T, E> {
    fn to_value(&self) -> Value {
        Value::Result(match self {
            Ok(inner) => Ok(Box::new(inner.to_value())),
            Err(error) => Err(Box::new(error.to_value())),
        })
    }

    fn from_value(value: &Value) -> Fallible<Self> {
        match value {
            Value::Result(Ok(inner)) => T::from_value(inner).map(Ok),
            Value::Result(Err(error)) => E::from_value(error).map(Err),
            other => Err(other.mismatch("a Result")),
        }
    }
}

macro_rules! tuples {
    () => {};
    ($first_type:ident $first:ident $($type:ident $name:ident)*) => {
        impl<$first_type: Dynamic, $($type: Dynamic),*> Dynamic
            for ($first_type, $($type),*)
        {
            fn to_value(&self) -> Value {
                let ($first, $($name),*) = self;
                Value::List(vec![$first.to_value(), $($name.to_value()),*])
            }

            fn from_value(value: &Value) -> Fallible<Self> {
                if let Value::List(items) = value
                    && let [$first, $($name),*] = items.as_slice()
                {
                    return Ok(($first_type::from_value($first)?, $($type::from_value($name)?),*));
                }
                Err(value.mismatch(std::any::type_name::<Self>()))
            }
        }

        tuples!($($type $name)*);
    };
}

tuples!(A a B b C c D d E e F f G g H h I i J j K k L l);
