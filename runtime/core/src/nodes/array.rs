//! Lists. A node that changes a list gives the changed list; its input is a value like any other.

use pulsar_macros::blueprint;

use super::order::TotalOrder;

/// A list with no elements.
#[blueprint(type: NodeTypes::pure, category: "Array")]
#[inline]
pub fn array_new<T>() -> Vec<T> {
    Vec::new()
}

/// The list with the item added at its end.
#[blueprint(type: NodeTypes::fn_, category: "Array")]
#[inline]
pub fn array_push<T>(mut array: Vec<T>, item: T) -> Vec<T> {
    array.push(item);
    array
}

/// The list less its last element, and that element if there was one.
#[blueprint(type: NodeTypes::fn_, category: "Array", outputs: "array: Vec<T>, popped: Option<T>")]
#[inline]
pub fn array_pop<T>(mut array: Vec<T>) -> (Vec<T>, Option<T>) {
    let popped = array.pop();
    (array, popped)
}

/// The list with the element at `index`, from 0, replaced. An index outside the list changes nothing.
#[blueprint(type: NodeTypes::fn_, category: "Array")]
#[inline]
pub fn array_set<T>(mut array: Vec<T>, index: i64, value: T) -> Vec<T> {
    if let Some(element) = usize::try_from(index).ok().and_then(|index| array.get_mut(index)) {
        *element = value;
    }
    array
}

/// The list less the element at `index`, from 0. An index outside the list changes nothing.
#[blueprint(type: NodeTypes::fn_, category: "Array")]
#[inline]
pub fn array_remove<T>(mut array: Vec<T>, index: i64) -> Vec<T> {
    if usize::try_from(index).is_ok_and(|index| index < array.len()) {
        array.remove(index as usize);
    }
    array
}

/// The list with all its elements removed.
#[blueprint(type: NodeTypes::fn_, category: "Array")]
#[inline]
pub fn array_clear<T>(_array: &[T]) -> Vec<T> {
    Vec::new()
}

/// The element at `index`, from 0, if the list has one there.
#[blueprint(type: NodeTypes::pure, category: "Array")]
#[inline]
pub fn array_get<T: Clone>(array: &[T], index: i64) -> Option<T> {
    array.get(usize::try_from(index).ok()?).cloned()
}

/// The element at the start, if there is one.
#[blueprint(type: NodeTypes::pure, category: "Array")]
#[inline]
pub fn array_first<T: Clone>(array: &[T]) -> Option<T> {
    array.first().cloned()
}

/// The element at the end, if there is one.
#[blueprint(type: NodeTypes::pure, category: "Array")]
#[inline]
pub fn array_last<T: Clone>(array: &[T]) -> Option<T> {
    array.last().cloned()
}

/// How many elements the list has.
#[blueprint(type: NodeTypes::pure, category: "Array")]
#[inline]
pub fn array_length<T>(array: &[T]) -> i64 {
    array.len() as i64
}

/// Whether the list has no elements.
#[blueprint(type: NodeTypes::pure, category: "Array")]
#[inline]
pub fn array_is_empty<T>(array: &[T]) -> bool {
    array.is_empty()
}

/// Whether the item is in the list.
#[blueprint(type: NodeTypes::pure, category: "Array")]
#[inline]
pub fn array_contains<T: PartialEq>(array: &[T], item: T) -> bool {
    array.contains(&item)
}

/// The elements from `start` up to, but without, `end`. A range that is not wholly inside the list gives an empty
/// list.
#[blueprint(type: NodeTypes::pure, category: "Array")]
pub fn array_slice<T: Clone>(array: &[T], start: i64, end: i64) -> Vec<T> {
    match (usize::try_from(start), usize::try_from(end)) {
        (Ok(start), Ok(end)) => array.get(start..end).unwrap_or_default().to_vec(),
        _ => Vec::new(),
    }
}

/// The list back to front.
#[blueprint(type: NodeTypes::fn_, category: "Array")]
#[inline]
pub fn array_reverse<T>(mut array: Vec<T>) -> Vec<T> {
    array.reverse();
    array
}

/// A list of bools, ints, floats or strings, from least to greatest. Strings go by their UTF-8 bytes, and NaN goes
/// last.
#[blueprint(type: NodeTypes::fn_, category: "Array")]
pub fn array_sort<T: TotalOrder>(mut array: Vec<T>) -> Vec<T> {
    array.sort_by(T::total_order);
    array
}

/// The list `a` followed by the list `b`.
#[blueprint(type: NodeTypes::fn_, category: "Array")]
#[inline]
pub fn array_concat<T>(mut a: Vec<T>, b: Vec<T>) -> Vec<T> {
    a.extend(b);
    a
}
