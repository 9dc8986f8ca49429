//! The text that a value becomes when it is wired to a string pin.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use crate::boundary::for_each_tuple;
use crate::math::{DVec3, Mat4, Quat, Vec2, Vec3, Vec4};
use crate::{Component, Entity};

/// A wire type's conversion to a string. Strings inside other values are not quoted.
pub trait ToText {
    /// Appends the value's text.
    fn write_text(&self, out: &mut String);

    /// Appends the text of the type's default, which stands for an absent part.
    fn write_default(out: &mut String);

    /// The value's text.
    fn to_text(&self) -> String {
        let mut out = String::new();
        self.write_text(&mut out);
        out
    }
}

macro_rules! displayed {
    ($($type:ty),*) => {$(
        impl ToText for $type {
            fn write_text(&self, out: &mut String) {
                // Writing to a string cannot fail.
                let _ = write!(out, "{self}");
            }

            fn write_default(out: &mut String) {
                Self::default().write_text(out);
            }
        }
    )*};
}

displayed!(bool, f64, Entity, Component);
displayed!(Vec2, Vec3, Vec4, DVec3, Quat, Mat4);

impl ToText for i64 {
    #[inline]
    fn write_text(&self, out: &mut String) {
        out.push_str(self.format_into(&mut core::fmt::NumBuffer::new()));
    }

    fn write_default(out: &mut String) {
        out.push('0');
    }
}

impl ToText for str {
    fn write_text(&self, out: &mut String) {
        out.push_str(self);
    }

    fn write_default(_: &mut String) {}
}

impl ToText for String {
    fn write_text(&self, out: &mut String) {
        out.push_str(self);
    }

    fn write_default(_: &mut String) {}
}

impl ToText for () {
    fn write_text(&self, out: &mut String) {
        Self::write_default(out);
    }

    fn write_default(out: &mut String) {
        out.push_str("()");
    }
}

/// Appends `items` between a pair of brackets, separated by commas.
pub fn write_items<T>(
    out: &mut String,
    [open, close]: [char; 2],
    items: impl IntoIterator<Item = T>,
    mut write_item: impl FnMut(T, &mut String),
) {
    out.push(open);
    for (index, item) in items.into_iter().enumerate() {
        if index > 0 {
            out.push_str(", ");
        }
        write_item(item, out);
    }
    out.push(close);
}

impl<T: ToText> ToText for Vec<T> {
    fn write_text(&self, out: &mut String) {
        write_items(out, ['[', ']'], self, T::write_text);
    }

    fn write_default(out: &mut String) {
        out.push_str("[]");
    }
}

impl<T: ToText> ToText for BTreeSet<T> {
    fn write_text(&self, out: &mut String) {
        write_items(out, ['[', ']'], self, T::write_text);
    }

    fn write_default(out: &mut String) {
        out.push_str("[]");
    }
}

impl<K: ToText, V: ToText> ToText for BTreeMap<K, V> {
    fn write_text(&self, out: &mut String) {
        write_items(out, ['{', '}'], self, |(key, value), out| {
            key.write_text(out);
            out.push_str(": ");
            value.write_text(out);
        });
    }

    fn write_default(out: &mut String) {
        out.push_str("{}");
    }
}

fn write_part<T: ToText>(part: Option<&T>, out: &mut String) {
    out.push_str(", ");
    match part {
        Some(value) => value.write_text(out),
        None => T::write_default(out),
    }
}

/// Reads as the engine's tuple `(present, value)`.
impl<T: ToText> ToText for Option<T> {
    fn write_text(&self, out: &mut String) {
        out.push('(');
        self.is_some().write_text(out);
        write_part(self.as_ref(), out);
        out.push(')');
    }

    fn write_default(out: &mut String) {
        Self::None.write_text(out);
    }
}

fn write_result<T: ToText, E: ToText>(value: Option<&T>, error: Option<&E>, out: &mut String) {
    out.push('(');
    value.is_some().write_text(out);
    write_part(value, out);
    write_part(error, out);
    out.push(')');
}

/// Reads as the engine's tuple `(ok, value, error)`.
impl<T: ToText, E: ToText> ToText for Result<T, E> {
    fn write_text(&self, out: &mut String) {
        write_result(self.as_ref().ok(), self.as_ref().err(), out);
    }

    fn write_default(out: &mut String) {
        write_result::<T, E>(None, None, out);
    }
}

macro_rules! tuple {
    ($first:ident $zero:tt $(, $part:ident $index:tt)*) => {
        impl<$first: ToText, $($part: ToText),*> ToText for ($first, $($part),*) {
            fn write_text(&self, out: &mut String) {
                out.push('(');
                self.$zero.write_text(out);
                $(write_part(Some(&self.$index), out);)*
                out.push(')');
            }

            fn write_default(out: &mut String) {
                out.push('(');
                $first::write_default(out);
                $(write_part::<$part>(None, out);)*
                out.push(')');
            }
        }
    };
}

for_each_tuple!(tuple);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn floats_have_no_exponent_and_no_needless_point() {
        let floats = vec![7.0, -0.0, 1e-7, 1e21, f64::NAN, f64::NEG_INFINITY];
        assert_eq!(floats.to_text(), "[7, -0, 0.0000001, 1000000000000000000000, NaN, -inf]");
    }

    #[test]
    fn collections_nest_without_quotes() {
        let map = BTreeMap::from([("b".to_owned(), BTreeSet::from([2, 1])), ("a".to_owned(), BTreeSet::new())]);
        assert_eq!((map, true).to_text(), "({a: [], b: [1, 2]}, true)");
    }

    #[test]
    fn an_absent_part_reads_as_its_default() {
        assert_eq!(Some(5).to_text(), "(true, 5)");
        assert_eq!(None::<(i64, Result<Vec2, String>)>.to_text(), "(false, (0, (false, (0, 0), )))");
        assert_eq!(Err::<f64, _>("why".to_owned()).to_text(), "(false, 0, why)");
    }
}
