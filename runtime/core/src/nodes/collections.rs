//! Maps and sets. Both are kept sorted, and strings go by their UTF-8 bytes.

use std::collections::{BTreeMap, BTreeSet};

use pulsar_macros::blueprint;

/// A map with no entries. Its keys and values are strings unless its wires need other types.
#[blueprint(type: NodeTypes::pure, category: "Collections")]
#[inline]
pub fn hashmap_new<K: Ord, V>() -> BTreeMap<K, V> {
    BTreeMap::new()
}

/// The map with the key set to the value, in place of any that it had.
#[blueprint(type: NodeTypes::pure, category: "Collections")]
#[inline]
pub fn hashmap_insert<K: Ord, V>(mut map: BTreeMap<K, V>, key: K, value: V) -> BTreeMap<K, V> {
    map.insert(key, value);
    map
}

/// The key's value, if the map has the key.
#[blueprint(type: NodeTypes::pure, category: "Collections")]
#[inline]
pub fn hashmap_get<K: Ord, V: Clone>(map: &BTreeMap<K, V>, key: &K) -> Option<V> {
    map.get(key).cloned()
}

/// The map less the key, and the key's value if it had one.
#[blueprint(
    type: NodeTypes::pure,
    category: "Collections",
    outputs: "map: BTreeMap<K, V>, removed: Option<V>"
)]
#[inline]
pub fn hashmap_remove<K: Ord, V>(mut map: BTreeMap<K, V>, key: &K) -> (BTreeMap<K, V>, Option<V>) {
    let removed = map.remove(key);
    (map, removed)
}

/// Whether the map has the key.
#[blueprint(type: NodeTypes::pure, category: "Collections")]
#[inline]
pub fn hashmap_contains_key<K: Ord, V>(map: &BTreeMap<K, V>, key: &K) -> bool {
    map.contains_key(key)
}

/// The keys, sorted.
#[blueprint(type: NodeTypes::pure, category: "Collections")]
#[inline]
pub fn hashmap_keys<K: Ord + Clone, V>(map: &BTreeMap<K, V>) -> Vec<K> {
    map.keys().cloned().collect()
}

/// The values, in the order of their keys.
#[blueprint(type: NodeTypes::pure, category: "Collections")]
#[inline]
pub fn hashmap_values<K: Ord, V: Clone>(map: &BTreeMap<K, V>) -> Vec<V> {
    map.values().cloned().collect()
}

/// How many entries the map has.
#[blueprint(type: NodeTypes::pure, category: "Collections")]
#[inline]
pub fn hashmap_len<K: Ord, V>(map: &BTreeMap<K, V>) -> i64 {
    map.len() as i64
}

/// Whether the map has no entries.
#[blueprint(type: NodeTypes::pure, category: "Collections")]
#[inline]
pub fn hashmap_is_empty<K: Ord, V>(map: &BTreeMap<K, V>) -> bool {
    map.is_empty()
}

/// The map with all its entries removed.
#[blueprint(type: NodeTypes::pure, category: "Collections")]
#[inline]
pub fn hashmap_clear<K: Ord, V>(_map: &BTreeMap<K, V>) -> BTreeMap<K, V> {
    BTreeMap::new()
}

/// The entries of two maps together. Where both have a key, its value comes from `map2`.
#[blueprint(type: NodeTypes::pure, category: "Collections")]
#[inline]
pub fn hashmap_merge<K: Ord, V>(mut map1: BTreeMap<K, V>, map2: BTreeMap<K, V>) -> BTreeMap<K, V> {
    map1.extend(map2);
    map1
}

/// Of a map of strings, only the entries in whose value the pattern occurs.
#[blueprint(type: NodeTypes::pure, category: "Collections")]
#[inline]
pub fn hashmap_filter(mut map: BTreeMap<String, String>, pattern: &str) -> BTreeMap<String, String> {
    map.retain(|_, value| value.contains(pattern));
    map
}

/// A set with no members. It holds strings unless its wires need another type.
#[blueprint(type: NodeTypes::pure, category: "Collections")]
#[inline]
pub fn hashset_new<T: Ord>() -> BTreeSet<T> {
    BTreeSet::new()
}

/// The set with the value as a member.
#[blueprint(type: NodeTypes::pure, category: "Collections")]
#[inline]
pub fn hashset_insert<T: Ord>(mut set: BTreeSet<T>, value: T) -> BTreeSet<T> {
    set.insert(value);
    set
}

/// The set without the value.
#[blueprint(type: NodeTypes::pure, category: "Collections")]
#[inline]
pub fn hashset_remove<T: Ord>(mut set: BTreeSet<T>, value: &T) -> BTreeSet<T> {
    set.remove(value);
    set
}

/// How many members the set has.
#[blueprint(type: NodeTypes::pure, category: "Collections")]
#[inline]
pub fn hashset_len<T: Ord>(set: &BTreeSet<T>) -> i64 {
    set.len() as i64
}

/// Whether the value is in the set.
#[blueprint(type: NodeTypes::pure, category: "Collections")]
#[inline]
pub fn hashset_contains<T: Ord>(set: &BTreeSet<T>, value: &T) -> bool {
    set.contains(value)
}

/// The values that are in at least one of the sets.
#[blueprint(type: NodeTypes::pure, category: "Collections")]
#[inline]
pub fn hashset_union<T: Ord>(mut set1: BTreeSet<T>, set2: BTreeSet<T>) -> BTreeSet<T> {
    set1.extend(set2);
    set1
}

/// The values that the sets have in common.
#[blueprint(type: NodeTypes::pure, category: "Collections")]
#[inline]
pub fn hashset_intersection<T: Ord + Clone>(set1: &BTreeSet<T>, set2: &BTreeSet<T>) -> BTreeSet<T> {
    set1 & set2
}
