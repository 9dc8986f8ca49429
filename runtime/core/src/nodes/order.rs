//! The order that sorting uses. It is total, so a NaN cannot upset a sort.

use std::cmp::Ordering;

/// A type whose lists can be sorted.
pub trait TotalOrder {
    /// Where `self` goes relative to `other`.
    fn total_order(&self, other: &Self) -> Ordering;
}

macro_rules! ordered {
    ($($type:ty),*) => {$(
        impl TotalOrder for $type {
            #[inline]
            fn total_order(&self, other: &Self) -> Ordering {
                self.cmp(other)
            }
        }
    )*};
}

ordered!(bool, i64, String);

impl TotalOrder for f64 {
    /// Every NaN goes last: the sign of a computed NaN depends on the processor.
    #[inline]
    fn total_order(&self, other: &Self) -> Ordering {
        match (self.is_nan(), other.is_nan()) {
            (false, false) => self.total_cmp(other),
            (left, right) => left.cmp(&right),
        }
    }
}
