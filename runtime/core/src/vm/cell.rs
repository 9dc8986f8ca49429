//! What a handle refers to. The game's types are kept as the Rust values that nodes take, so that passing one
//! converts nothing.

use std::any::Any;
use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};

use super::table::Table;
use crate::nodes::order::TotalOrder;
use crate::{Component, Dynamic, Entity, ToText, Value};

/// A value of any wire type, and the `T` of generic nodes. It does not know its type in full: its slot does.
#[derive(Clone, Default)]
pub enum Cell {
    /// Also what a move leaves behind.
    #[default]
    Unit,
    Bool(bool),
    Int(i64),
    Float(f64),
    /// `None` inside this many `Some`s. Any other `Some(x)` is just `x`, so that an Option allocates nothing.
    Absent(u8),
    Entity(Entity),
    Component(Component),
    /// `Vec2`, `Vec3`, `Vec4` or `Quat`, padded with zeros.
    Vector([f32; 4]),
    String(String),
    /// A list, a tuple, or a Result as `[failed, payload]`, which orders `Ok` first.
    List(Vec<Cell>),
    /// A map or a set.
    Table(Box<Table<Cell>>),
    Object(Box<dyn AnyObject>),
}

/// Marks a type that the VM holds as it is: each of the game's structs and enums, `DVec3` and `Mat4`.
pub trait Object: Dynamic + ToText + Clone + fmt::Debug + PartialEq + Default + Send + Sync + 'static {}

pub trait AnyObject: fmt::Debug + Send + Sync {
    fn boxed(&self) -> Box<dyn AnyObject>;
    fn as_any(&self) -> &dyn Any;
    fn as_any_mut(&mut self) -> &mut dyn Any;
    fn equals(&self, other: &dyn Any) -> bool;
    fn value(&self) -> Value;
    fn text(&self, out: &mut String);
}

impl<T: Object> AnyObject for T {
    fn boxed(&self) -> Box<dyn AnyObject> {
        Box::new(self.clone())
    }

    fn as_any(&self) -> &dyn Any {
        self
    }

    fn as_any_mut(&mut self) -> &mut dyn Any {
        self
    }

    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }

    fn value(&self) -> Value {
        self.to_value()
    }

    fn text(&self, out: &mut String) {
        self.write_text(out);
    }
}

impl Clone for Box<dyn AnyObject> {
    fn clone(&self) -> Self {
        self.boxed()
    }
}

impl Cell {
    #[inline]
    pub(super) fn from_option(option: Option<Cell>) -> Cell {
        match option {
            None => Cell::Absent(0),
            Some(Cell::Absent(depth)) => Cell::Absent(depth.saturating_add(1)),
            Some(present) => present,
        }
    }

    #[inline]
    pub(super) fn into_option(self) -> Option<Cell> {
        match self {
            Cell::Absent(depth) => depth.checked_sub(1).map(Cell::Absent),
            present => Some(present),
        }
    }

    /// A scalar as a register holds it.
    #[inline]
    pub(super) fn word(&self) -> i64 {
        match *self {
            Cell::Bool(value) => i64::from(value),
            Cell::Int(value) => value,
            Cell::Float(value) => value.to_bits() as i64,
            _ => 0,
        }
    }

    #[inline]
    pub(super) fn items(&self) -> &[Cell] {
        match self {
            Cell::List(items) => items,
            _ => &[],
        }
    }

    #[inline]
    pub(super) fn text(&self) -> &str {
        match self {
            Cell::String(text) => text,
            _ => "",
        }
    }

    /// The bytes of a string, or the elements of a collection.
    pub(super) fn size(&self) -> usize {
        match self {
            Cell::String(text) => text.len(),
            Cell::Table(table) => table.len(),
            other => other.items().len(),
        }
    }

    #[inline]
    pub(super) fn table(&self) -> Option<&Table<Cell>> {
        match self {
            Cell::Table(table) => Some(table),
            _ => None,
        }
    }

    /// A map's keys, or a set's elements, in order.
    pub(super) fn keys(&self) -> &[Cell] {
        self.table().map_or(&[], Table::keys)
    }

    /// A map's entries, in order.
    pub(super) fn entries(&self) -> impl Iterator<Item = (&Cell, &Cell)> {
        self.table().into_iter().flat_map(Table::iter)
    }

    /// The Rust value behind an object.
    pub(super) fn downcast<T: Any>(&self) -> Option<&T> {
        match self {
            Cell::Object(object) => object.as_any().downcast_ref(),
            _ => None,
        }
    }

    pub(super) fn downcast_mut<T: Any>(&mut self) -> Option<&mut T> {
        match self {
            Cell::Object(object) => object.as_any_mut().downcast_mut(),
            _ => None,
        }
    }
}

/// For a generic node that prints a compound value. Without the type, a tuple looks like a list and `Some(x)` like `x`.
impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let inner: &dyn fmt::Debug = match self {
            Cell::Unit => &(),
            Cell::Absent(_) => &None::<()>,
            Cell::Bool(value) => value,
            Cell::Int(value) => value,
            Cell::Float(value) => value,
            Cell::Entity(value) => value,
            Cell::Component(value) => value,
            Cell::Vector(value) => value,
            Cell::String(value) => value,
            Cell::List(value) => value,
            Cell::Table(table) => return f.debug_map().entries(table.iter()).finish(),
            Cell::Object(value) => value,
        };
        inner.fmt(f)
    }
}

impl PartialEq for Cell {
    /// The commonest keys come first, so that a look-up in a table makes no call.
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Cell::Int(left), Cell::Int(right)) => left == right,
            (Cell::String(left), Cell::String(right)) => left == right,
            _ => compound_eq(self, other),
        }
    }
}

#[inline(never)]
fn compound_eq(left: &Cell, right: &Cell) -> bool {
    match (left, right) {
        (Cell::Object(left), Cell::Object(right)) => left.equals(right.as_any()),
        (Cell::List(left), Cell::List(right)) => left == right,
        (Cell::Table(left), Cell::Table(right)) => left == right,
        _ => left.partial_cmp(right) == Some(Ordering::Equal),
    }
}

/// Only the types that can be keys add anything to the hash.
impl Hash for Cell {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Cell::Int(value) => state.write_u64(*value as u64),
            Cell::String(text) => state.write(text.as_bytes()),
            Cell::Bool(value) => state.write_u64(u64::from(*value)),
            Cell::Entity(entity) => state.write_u64(entity.to_bits()),
            _ => Cell::hash_slice(self.items(), state),
        }
    }
}

/// Two values of one type compare as the Rust values that they stand for do.
#[allow(clippy::non_canonical_partial_ord_impl)]
impl PartialOrd for Cell {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        match (self, other) {
            (Cell::Unit, Cell::Unit) => Some(Ordering::Equal),
            (Cell::Bool(left), Cell::Bool(right)) => left.partial_cmp(right),
            (Cell::Int(left), Cell::Int(right)) => left.partial_cmp(right),
            (Cell::Float(left), Cell::Float(right)) => left.partial_cmp(right),
            (Cell::Absent(left), Cell::Absent(right)) => left.partial_cmp(right),
            (Cell::Absent(_), _) => Some(Ordering::Less),
            (_, Cell::Absent(_)) => Some(Ordering::Greater),
            (Cell::Entity(left), Cell::Entity(right)) => left.partial_cmp(right),
            (Cell::Component(left), Cell::Component(right)) => left.partial_cmp(right),
            (Cell::Vector(left), Cell::Vector(right)) => left.partial_cmp(right),
            (Cell::String(left), Cell::String(right)) => left.partial_cmp(right),
            (Cell::List(left), Cell::List(right)) => left.partial_cmp(right),
            (Cell::Table(left), Cell::Table(right)) => left.iter().partial_cmp(right.iter()),
            (Cell::Object(left), Cell::Object(right)) => left.value().partial_cmp(&right.value()),
            _ => None,
        }
    }
}

impl Eq for Cell {}

/// For keys and for sorting, where an order that is not total could panic.
impl Ord for Cell {
    fn cmp(&self, other: &Self) -> Ordering {
        fn floats(vector: &[f32; 4]) -> [Cell; 4] {
            vector.map(|number| Cell::Float(number.into()))
        }
        match (self, other) {
            (Cell::Float(left), Cell::Float(right)) => left.total_order(right),
            (Cell::Vector(left), Cell::Vector(right)) => floats(left).cmp(&floats(right)),
            (Cell::List(left), Cell::List(right)) => left.cmp(right),
            (Cell::Table(left), Cell::Table(right)) => left.iter().cmp(right.iter()),
            _ => self.partial_cmp(other).unwrap_or(Ordering::Equal),
        }
    }
}

impl TotalOrder for Cell {
    fn total_order(&self, other: &Self) -> Ordering {
        self.cmp(other)
    }
}
