//! All that a generated class names without a path.

pub use std::collections::{BTreeMap, BTreeSet};

pub use crate::limits::{limit_items, limit_text};
pub use crate::math::{DVec3, Mat4, Quat, Vec2, Vec3, Vec4};
pub use crate::{
    Actor, At, Boundary, ClassInfo, Component, Context, Dynamic, Entity, Fallible, Fault, Flow, Phase, Scope, ToText,
    Value, VariableKind, Wait, argument, guard, instances, nodes, saving, task_result,
};

/// `guard`, for code that can also fail.
#[inline]
pub fn try_guard<T>(code: impl FnOnce() -> Fallible<T>) -> Fallible<T> {
    guard(code)?
}

/// The position of the output that a flow node fired, or -1.
#[inline]
pub fn position(fired: Option<usize>) -> i64 {
    fired.map_or(-1, |output| output as i64)
}

/// The locals of the newest call of a handler, which pushed them as it began.
#[inline]
pub fn current<Locals>(calls: &mut [Locals]) -> &mut Locals {
    calls.last_mut().expect("a handler's locals outlive its frames")
}

/// The element at an index, if the list has one there.
#[inline]
pub fn element<T>(list: &[T], index: i64) -> Option<&T> {
    list.get(usize::try_from(index).ok()?)
}

/// `element`, to be changed where it lies.
#[inline]
pub fn element_mut<T>(list: &mut [T], index: i64) -> Option<&mut T> {
    list.get_mut(usize::try_from(index).ok()?)
}
