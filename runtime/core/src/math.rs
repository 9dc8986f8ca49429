//! The engine's maths values. They are plain data, so that holding one needs no crate; with the
//! `glam` feature, each converts to and from glam's type of the same name.

use std::fmt;
use std::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Rem, RemAssign, Sub, SubAssign};

use crate::{Boundary, Dynamic, Fallible, Value};

fn write_numbers(f: &mut fmt::Formatter<'_>, numbers: &[impl fmt::Display]) -> fmt::Result {
    for (index, number) in numbers.iter().enumerate() {
        write!(f, "{}{number}", if index == 0 { "(" } else { ", " })?;
    }
    f.write_str(")")
}

macro_rules! value {
    ($(#[$attribute:meta])* $name:ident: [$number:ty; $length:literal] { $($field:ident),* }) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct $name {
            $(pub $field: $number,)*
        }

        impl $name {
            /// The value with these components.
            #[inline]
            pub const fn new($($field: $number),*) -> Self {
                Self { $($field),* }
            }

            /// The value with these components, in order.
            #[inline]
            pub const fn from_array([$($field),*]: [$number; $length]) -> Self {
                Self { $($field),* }
            }

            /// The components, in order.
            #[inline]
            pub const fn to_array(self) -> [$number; $length] {
                [$(self.$field),*]
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write_numbers(f, &self.to_array())
            }
        }

        #[cfg(feature = "glam")]
        impl From<glam::$name> for $name {
            #[inline]
            fn from(value: glam::$name) -> Self {
                Self::from_array(value.to_array())
            }
        }

        #[cfg(feature = "glam")]
        impl From<$name> for glam::$name {
            #[inline]
            fn from(value: $name) -> Self {
                Self::from_array(value.to_array())
            }
        }
    };
}

/// An operator that works component by component, with another vector or with one number for every component.
macro_rules! operator {
    ($name:ident, $number:ty, $trait:ident $method:ident, $assign_trait:ident $assign:ident) => {
        impl $trait for $name {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                let (left, right) = (self.to_array(), other.to_array());
                Self::from_array(std::array::from_fn(|axis| left[axis].$method(right[axis])))
            }
        }

        impl $trait<$number> for $name {
            type Output = Self;

            #[inline]
            fn $method(self, number: $number) -> Self {
                self.$method(Self::from_array(std::array::from_fn(|_| number)))
            }
        }

        impl<Other> $assign_trait<Other> for $name
        where
            Self: $trait<Other, Output = Self>,
        {
            #[inline]
            fn $assign(&mut self, other: Other) {
                *self = (*self).$method(other);
            }
        }
    };
}

/// `f64`, once for each field of a vector.
macro_rules! wide {
    ($field:ident) => {
        f64
    };
}

macro_rules! vector {
    ($(#[$attribute:meta])* $name:ident: [$number:ty; $length:literal] { $($field:ident),* }) => {
        value! {
            $(#[$attribute])*
            #[derive(Default)]
            $name: [$number; $length] { $($field),* }
        }

        impl $name {
            /// Every component is 0. This is the default.
            pub const ZERO: Self = Self::from_array([0.0; $length]);
            /// Every component is 1.
            pub const ONE: Self = Self::from_array([1.0; $length]);
        }

        impl Neg for $name {
            type Output = Self;

            #[inline]
            fn neg(self) -> Self {
                Self::new($(-self.$field),*)
            }
        }

        /// Graphs hold a tuple's numbers in 64 bits.
        impl From<($(wide!($field),)*)> for $name {
            #[inline]
            fn from(($($field,)*): ($(wide!($field),)*)) -> Self {
                Self::new($($field as $number),*)
            }
        }

        impl From<$name> for ($(wide!($field),)*) {
            #[inline]
            fn from(vector: $name) -> Self {
                ($(vector.$field.into(),)*)
            }
        }

        operator!($name, $number, Add add, AddAssign add_assign);
        operator!($name, $number, Sub sub, SubAssign sub_assign);
        operator!($name, $number, Mul mul, MulAssign mul_assign);
        operator!($name, $number, Div div, DivAssign div_assign);
        operator!($name, $number, Rem rem, RemAssign rem_assign);
    };
}

vector! {
    /// A vector in two dimensions.
    Vec2: [f32; 2] { x, y }
}

vector! {
    /// A vector in three dimensions.
    Vec3: [f32; 3] { x, y, z }
}

vector! {
    /// A vector in four dimensions.
    Vec4: [f32; 4] { x, y, z, w }
}

vector! {
    /// A vector in three dimensions, with 64-bit components.
    DVec3: [f64; 3] { x, y, z }
}

value! {
    /// A rotation, as a quaternion.
    Quat: [f32; 4] { x, y, z, w }
}

impl Quat {
    /// No rotation. This is the default.
    pub const IDENTITY: Self = Self::new(0.0, 0.0, 0.0, 1.0);
}

impl Default for Quat {
    fn default() -> Self {
        Self::IDENTITY
    }
}

/// A 4 by 4 matrix.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mat4([f32; 16]);

impl Mat4 {
    /// The matrix that changes nothing. This is the default.
    pub const IDENTITY: Self = Self([1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0]);

    /// The matrix with these elements, column by column.
    #[inline]
    pub const fn from_array(elements: [f32; 16]) -> Self {
        Self(elements)
    }

    /// The elements, column by column.
    #[inline]
    pub const fn to_array(self) -> [f32; 16] {
        self.0
    }
}

impl Default for Mat4 {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl fmt::Display for Mat4 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_numbers(f, &self.0)
    }
}

#[cfg(feature = "glam")]
impl From<glam::Mat4> for Mat4 {
    #[inline]
    fn from(value: glam::Mat4) -> Self {
        Self(value.to_cols_array())
    }
}

#[cfg(feature = "glam")]
impl From<Mat4> for glam::Mat4 {
    #[inline]
    fn from(value: Mat4) -> Self {
        Self::from_cols_array(&value.0)
    }
}

macro_rules! dynamic {
    ($($name:ident),*) => {$(
        impl Dynamic for $name {
            fn to_value(&self) -> Value {
                self.to_array().into_wire().to_value()
            }

            fn from_value(value: &Value) -> Fallible<Self> {
                Boundary::from_wire(value.to::<Vec<f64>>()?).map(Self::from_array)
            }
        }
    )*};
}

dynamic!(Vec2, Vec3, Vec4, DVec3, Quat, Mat4);
