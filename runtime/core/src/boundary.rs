//! Conversions between the Rust types that a node declares and the types that travel on wires.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::hash::{BuildHasher, Hash};
use std::rc::Rc;
use std::sync::Arc;

use crate::math::{DVec3, Mat4, Quat, Vec2, Vec3, Vec4};
use crate::{Component, Entity, Fallible, Fault};

/// A type that a node may take or return.
pub trait Boundary: Sized {
    /// The same value on a wire: ints are `i64`, floats `f64`, and maps and sets are sorted.
    type Wire;

    /// Fails only for an int that does not fit, or a list of the wrong length for an array.
    fn from_wire(wire: Self::Wire) -> Fallible<Self>;

    /// An int that `i64` cannot hold becomes `i64::MAX`, as it does in the engine.
    fn into_wire(self) -> Self::Wire;
}

macro_rules! unchanged {
    ($($type:ty),*) => {$(
        impl Boundary for $type {
            type Wire = Self;

            #[inline]
            fn from_wire(wire: Self) -> Fallible<Self> {
                Ok(wire)
            }

            #[inline]
            fn into_wire(self) -> Self {
                self
            }
        }
    )*};
}

unchanged!((), bool, i64, f64, String, Entity, Component);
unchanged!(Vec2, Vec3, Vec4, DVec3, Quat, Mat4);

#[cold]
fn out_of_range(value: i64, type_name: &str) -> Fault {
    Fault::new(format!("{value} is out of range for an input of type {type_name}"))
}

macro_rules! ints {
    ($($type:ty),*) => {$(
        impl Boundary for $type {
            type Wire = i64;

            #[inline]
            fn from_wire(wire: i64) -> Fallible<Self> {
                Self::try_from(wire).map_err(|_| out_of_range(wire, stringify!($type)))
            }

            #[inline]
            fn into_wire(self) -> i64 {
                i64::try_from(self).unwrap_or(i64::MAX)
            }
        }
    )*};
}

ints!(i8, i16, i32, i128, isize, u8, u16, u32, u64, u128, usize);

impl Boundary for f32 {
    type Wire = f64;

    #[inline]
    fn from_wire(wire: f64) -> Fallible<Self> {
        Ok(wire as f32)
    }

    #[inline]
    fn into_wire(self) -> f64 {
        f64::from(self)
    }
}

impl<T: Boundary> Boundary for Vec<T> {
    type Wire = Vec<T::Wire>;

    fn from_wire(wire: Self::Wire) -> Fallible<Self> {
        wire.into_iter().map(T::from_wire).collect()
    }

    fn into_wire(self) -> Self::Wire {
        self.into_iter().map(T::into_wire).collect()
    }
}

impl<T: Boundary, const N: usize> Boundary for [T; N] {
    type Wire = Vec<T::Wire>;

    fn from_wire(wire: Self::Wire) -> Fallible<Self> {
        Self::try_from(Vec::<T>::from_wire(wire)?)
            .map_err(|list| Fault::new(format!("expected a list of {N} elements, found {}", list.len())))
    }

    fn into_wire(self) -> Self::Wire {
        self.into_iter().map(T::into_wire).collect()
    }
}

impl<T: Boundary> Boundary for Option<T> {
    type Wire = Option<T::Wire>;

    fn from_wire(wire: Self::Wire) -> Fallible<Self> {
        wire.map(T::from_wire).transpose()
    }

    fn into_wire(self) -> Self::Wire {
        self.map(T::into_wire)
    }
}

impl<T: Boundary, E: Boundary> Boundary for Result<T, E> {
    type Wire = Result<T::Wire, E::Wire>;

    fn from_wire(wire: Self::Wire) -> Fallible<Self> {
        match wire {
            Ok(value) => T::from_wire(value).map(Ok),
            Err(error) => E::from_wire(error).map(Err),
        }
    }

    fn into_wire(self) -> Self::Wire {
        self.map(T::into_wire).map_err(E::into_wire)
    }
}

impl<K: Boundary<Wire: Ord> + Ord> Boundary for BTreeSet<K> {
    type Wire = BTreeSet<K::Wire>;

    fn from_wire(wire: Self::Wire) -> Fallible<Self> {
        wire.into_iter().map(K::from_wire).collect()
    }

    fn into_wire(self) -> Self::Wire {
        self.into_iter().map(K::into_wire).collect()
    }
}

impl<K: Boundary<Wire: Ord> + Eq + Hash, S: BuildHasher + Default> Boundary for HashSet<K, S> {
    type Wire = BTreeSet<K::Wire>;

    fn from_wire(wire: Self::Wire) -> Fallible<Self> {
        wire.into_iter().map(K::from_wire).collect()
    }

    fn into_wire(self) -> Self::Wire {
        self.into_iter().map(K::into_wire).collect()
    }
}

impl<K: Boundary<Wire: Ord> + Ord, V: Boundary> Boundary for BTreeMap<K, V> {
    type Wire = BTreeMap<K::Wire, V::Wire>;

    fn from_wire(wire: Self::Wire) -> Fallible<Self> {
        wire.into_iter().map(<(K, V)>::from_wire).collect()
    }

    fn into_wire(self) -> Self::Wire {
        self.into_iter().map(<(K, V)>::into_wire).collect()
    }
}

impl<K, V, S> Boundary for HashMap<K, V, S>
where
    K: Boundary<Wire: Ord> + Eq + Hash,
    V: Boundary,
    S: BuildHasher + Default,
{
    type Wire = BTreeMap<K::Wire, V::Wire>;

    fn from_wire(wire: Self::Wire) -> Fallible<Self> {
        wire.into_iter().map(<(K, V)>::from_wire).collect()
    }

    fn into_wire(self) -> Self::Wire {
        self.into_iter().map(<(K, V)>::into_wire).collect()
    }
}

macro_rules! pointers {
    ($($pointer:ident),*) => {$(
        impl<T: Boundary + Clone> Boundary for $pointer<T> {
            type Wire = T::Wire;

            fn from_wire(wire: T::Wire) -> Fallible<Self> {
                T::from_wire(wire).map(Self::new)
            }

            fn into_wire(self) -> T::Wire {
                T::clone(&self).into_wire()
            }
        }
    )*};
}

pointers!(Box, Rc, Arc);

/// Calls a macro once for each size of tuple that Rust's own traits cover.
macro_rules! for_each_tuple {
    ($apply:ident) => {
        $apply!(A 0);
        $apply!(A 0, B 1);
        $apply!(A 0, B 1, C 2);
        $apply!(A 0, B 1, C 2, D 3);
        $apply!(A 0, B 1, C 2, D 3, E 4);
        $apply!(A 0, B 1, C 2, D 3, E 4, F 5);
        $apply!(A 0, B 1, C 2, D 3, E 4, F 5, G 6);
        $apply!(A 0, B 1, C 2, D 3, E 4, F 5, G 6, H 7);
        $apply!(A 0, B 1, C 2, D 3, E 4, F 5, G 6, H 7, I 8);
        $apply!(A 0, B 1, C 2, D 3, E 4, F 5, G 6, H 7, I 8, J 9);
        $apply!(A 0, B 1, C 2, D 3, E 4, F 5, G 6, H 7, I 8, J 9, K 10);
        $apply!(A 0, B 1, C 2, D 3, E 4, F 5, G 6, H 7, I 8, J 9, K 10, L 11);
    };
}

pub(crate) use for_each_tuple;

macro_rules! tuple {
    ($($part:ident $index:tt),*) => {
        impl<$($part: Boundary),*> Boundary for ($($part,)*) {
            type Wire = ($($part::Wire,)*);

            #[inline]
            fn from_wire(wire: Self::Wire) -> Fallible<Self> {
                Ok(($($part::from_wire(wire.$index)?,)*))
            }

            #[inline]
            fn into_wire(self) -> Self::Wire {
                ($(self.$index.into_wire(),)*)
            }
        }
    };
}

for_each_tuple!(tuple);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn narrowing_fails_at_any_depth() {
        assert_eq!(<Vec<(u8, f32)>>::from_wire(vec![(255, 0.5)]), Ok(vec![(255, 0.5)]));
        let fault = <Vec<Option<(u8, f32)>>>::from_wire(vec![None, Some((256, 0.5))]).unwrap_err();
        assert_eq!(fault.message(), "256 is out of range for an input of type u8");
    }

    #[test]
    fn an_array_takes_only_its_own_length() {
        assert_eq!(<[i8; 2]>::from_wire(vec![1, 2]), Ok([1, 2]));
        assert_eq!(<[i8; 2]>::from_wire(vec![1]).unwrap_err().message(), "expected a list of 2 elements, found 1");
    }

    #[test]
    fn results_become_wire_types() {
        let map = HashMap::from([(2u8, Box::new(u64::MAX)), (1, Box::new(7))]);
        assert_eq!(map.into_wire(), BTreeMap::from([(1, 7), (2, i64::MAX)]));
        assert_eq!(0.1f32.into_wire(), 0.100_000_001_490_116_12);
    }
}
