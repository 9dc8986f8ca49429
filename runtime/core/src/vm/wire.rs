//! Conversions between registers and the Rust types that travel on wires.

use std::any::Any;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;
use std::mem::take;

use super::cell::{Cell, Object};
use crate::boundary::for_each_tuple;
use crate::math::{DVec3, Mat4, Quat, Vec2, Vec3, Vec4};
use crate::{Boundary, Component, Entity, Fallible};

/// A type that fits a 64-bit register.
pub trait Scalar {
    fn from_word(word: i64) -> Self;
    fn into_word(self) -> i64;
}

macro_rules! scalar {
    ($type:ty, |$word:ident| $from:expr, |$value:ident| $into:expr) => {
        impl Scalar for $type {
            #[inline]
            fn from_word($word: i64) -> Self {
                $from
            }

            #[inline]
            fn into_word(self) -> i64 {
                let $value = self;
                $into
            }
        }
    };
}

scalar!(bool, |word| word != 0, |value| i64::from(value));
scalar!(i64, |word| word, |value| value);
scalar!(f64, |word| f64::from_bits(word as u64), |value| value.to_bits() as i64);
scalar!(f32, |word| f64::from_word(word) as f32, |value| f64::from(value).into_word());

/// A wire type. Loading has checked every slot's type, so conversions do not fail: an empty cell gives a default.
pub trait Wire: Clone + Debug + Send + Sync + 'static {
    fn from_cell(cell: Cell) -> Self;
    fn into_cell(self) -> Cell;

    fn from_ref(cell: &Cell) -> Self {
        Self::from_cell(cell.clone())
    }
}

macro_rules! variants {
    ($($variant:ident($type:ty)),*) => {$(
        impl Wire for $type {
            #[inline]
            fn from_cell(cell: Cell) -> Self {
                match cell {
                    Cell::$variant(value) => value,
                    _ => Self::default(),
                }
            }

            #[inline]
            fn into_cell(self) -> Cell {
                Cell::$variant(self)
            }

            #[inline]
            fn from_ref(cell: &Cell) -> Self {
                match cell {
                    Cell::$variant(value) => value.to_owned(),
                    _ => Self::default(),
                }
            }
        }
    )*};
}

variants!(Bool(bool), Int(i64), Float(f64), String(String), Entity(Entity), Component(Component));

macro_rules! vectors {
    ($($type:ty),*) => {$(
        impl Wire for $type {
            #[inline]
            fn from_cell(cell: Cell) -> Self {
                Self::from_ref(&cell)
            }

            #[inline]
            fn into_cell(self) -> Cell {
                let numbers = self.to_array();
                Cell::Vector(std::array::from_fn(|index| numbers.get(index).copied().unwrap_or(0.0)))
            }

            #[inline]
            fn from_ref(cell: &Cell) -> Self {
                match cell {
                    Cell::Vector(numbers) => Self::from_array(std::array::from_fn(|index| numbers[index])),
                    _ => Self::default(),
                }
            }
        }
    )*};
}

vectors!(Vec2, Vec3, Vec4, Quat);

impl Object for DVec3 {}
impl Object for Mat4 {}

impl<T: Object> Wire for T {
    fn from_cell(mut cell: Cell) -> Self {
        cell.downcast_mut().map(take).unwrap_or_default()
    }

    fn into_cell(self) -> Cell {
        Cell::Object(Box::new(self))
    }

    fn from_ref(cell: &Cell) -> Self {
        cell.downcast().cloned().unwrap_or_default()
    }
}

impl Wire for Cell {
    #[inline]
    fn from_cell(cell: Cell) -> Self {
        cell
    }

    #[inline]
    fn into_cell(self) -> Cell {
        self
    }
}

impl Boundary for Cell {
    type Wire = Self;

    fn from_wire(wire: Self) -> Fallible<Self> {
        Ok(wire)
    }

    fn into_wire(self) -> Self {
        self
    }
}

impl Wire for () {
    fn from_cell(_: Cell) {}

    fn into_cell(self) -> Cell {
        Cell::Unit
    }
}

fn into_items(cell: Cell) -> Vec<Cell> {
    match cell {
        Cell::List(items) => items,
        _ => Vec::new(),
    }
}

/// Takes the value if it is a `Wanted`. This is how a generic node's list passes in constant time.
fn take_if_same<Wanted: Any + Default>(value: &mut dyn Any) -> Option<Wanted> {
    value.downcast_mut().map(take)
}

impl<T: Wire> Wire for Vec<T> {
    fn from_cell(cell: Cell) -> Self {
        let mut items = into_items(cell);
        take_if_same(&mut items).unwrap_or_else(|| items.into_iter().map(T::from_cell).collect())
    }

    fn into_cell(mut self) -> Cell {
        Cell::List(take_if_same(&mut self).unwrap_or_else(|| self.into_iter().map(T::into_cell).collect()))
    }

    fn from_ref(cell: &Cell) -> Self {
        cell.items().iter().map(T::from_ref).collect()
    }
}

impl<T: Wire> Wire for Option<T> {
    fn from_cell(cell: Cell) -> Self {
        cell.into_option().map(T::from_cell)
    }

    fn into_cell(self) -> Cell {
        Cell::from_option(self.map(T::into_cell))
    }
}

impl<T: Wire, E: Wire> Wire for Result<T, E> {
    fn from_cell(cell: Cell) -> Self {
        match <(bool, Cell)>::from_cell(cell) {
            (false, value) => Ok(T::from_cell(value)),
            (true, error) => Err(E::from_cell(error)),
        }
    }

    fn into_cell(self) -> Cell {
        (self.is_err(), self.map_or_else(E::into_cell, T::into_cell)).into_cell()
    }
}

macro_rules! tuple {
    ($($part:ident $index:tt),*) => {
        impl<$($part: Wire),*> Wire for ($($part,)*) {
            fn from_cell(cell: Cell) -> Self {
                let mut items = into_items(cell).into_iter();
                ($($part::from_cell(items.next().unwrap_or_default()),)*)
            }

            fn into_cell(self) -> Cell {
                Cell::List(vec![$(self.$index.into_cell()),*])
            }

            fn from_ref(cell: &Cell) -> Self {
                ($($part::from_ref(cell.items().get($index).unwrap_or(&Cell::Unit)),)*)
            }
        }
    };
}

for_each_tuple!(tuple);

impl<K: Wire + Ord> Wire for BTreeSet<K> {
    fn from_cell(cell: Cell) -> Self {
        Self::from_ref(&cell)
    }

    fn into_cell(self) -> Cell {
        Cell::Table(Box::new(self.into_iter().map(|element| (element.into_cell(), Cell::Unit)).collect()))
    }

    fn from_ref(cell: &Cell) -> Self {
        cell.keys().iter().map(K::from_ref).collect()
    }
}

impl<K: Wire + Ord, V: Wire> Wire for BTreeMap<K, V> {
    fn from_cell(cell: Cell) -> Self {
        Self::from_ref(&cell)
    }

    fn into_cell(self) -> Cell {
        Cell::Table(Box::new(self.into_iter().map(|(key, value)| (key.into_cell(), value.into_cell())).collect()))
    }

    fn from_ref(cell: &Cell) -> Self {
        cell.entries().map(|(key, value)| (K::from_ref(key), V::from_ref(value))).collect()
    }
}
