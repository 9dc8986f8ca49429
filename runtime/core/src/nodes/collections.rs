//! Maps and sets of strings. Both are kept sorted by UTF-8 bytes.

use std::collections::{BTreeMap, BTreeSet};

use pulsar_macros::blueprint;

/// A map from strings to strings, with no entries.
#[blueprint(type: NodeTypes::pure, category: "Collections")]
#[inline]
pub fn hashmap_new() -> BTreeMap<String, String> {
    BTreeMap::new()
}

/// The map with the key set to the value, in place of any that it had.
#[blueprint(type: NodeTypes::pure, category: "Collections")]
#[inline]
pub fn hashmap_insert(mut map: BTreeMap<String, String>, key: String, value: String) -> BTreeMap<String, String> {
    map.insert(key, value);
    map
}

/// The key's value, if the map has the key.
#[blueprint(type: NodeTypes::pure, category: "Collections")]
#[inline]
pub fn hashmap_get(map: &BTreeMap<String, String>, key: &str) -> Option<String> {
    map.get(key).cloned()
}

/// The map less the key, and the key's value if it had one.
#[blueprint(
    type: NodeTypes::pure,
    category: "Collections",
    outputs: "map: BTreeMap<String, String>, removed: Option<String>"
)]
#[inline]
pub fn hashmap_remove(mut map: BTreeMap<String, String>, key: &str) -> (BTreeMap<String, String>, Option<String>) {
    let removed = map.remove(key);
    (map, removed)
}

/// Whether the map has the key.
#[blueprint(type: NodeTypes::pure, category: "Collections")]
#[inline]
pub fn hashmap_contains_key(map: &BTreeMap<String, String>, key: &str) -> bool {
    map.contains_key(key)
}

/// The keys, sorted.
#[blueprint(type: NodeTypes::pure, category: "Collections", differs_in_engine: true)]
#[inline]
pub fn hashmap_keys(map: &BTreeMap<String, String>) -> Vec<String> {
    map.keys().cloned().collect()
}

/// The values, in the order of their keys.
#[blueprint(type: NodeTypes::pure, category: "Collections", differs_in_engine: true)]
#[inline]
pub fn hashmap_values(map: &BTreeMap<String, String>) -> Vec<String> {
    map.values().cloned().collect()
}

/// How many entries the map has.
#[blueprint(type: NodeTypes::pure, category: "Collections")]
#[inline]
pub fn hashmap_len(map: &BTreeMap<String, String>) -> i64 {
    map.len() as i64
}

/// Whether the map has no entries.
#[blueprint(type: NodeTypes::pure, category: "Collections")]
#[inline]
pub fn hashmap_is_empty(map: &BTreeMap<String, String>) -> bool {
    map.is_empty()
}

/// The map with all its entries removed.
#[blueprint(type: NodeTypes::pure, category: "Collections")]
#[inline]
pub fn hashmap_clear(_map: &BTreeMap<String, String>) -> BTreeMap<String, String> {
    BTreeMap::new()
}

/// The entries of two maps together. Where both have a key, its value comes from `map2`.
#[blueprint(type: NodeTypes::pure, category: "Collections")]
#[inline]
pub fn hashmap_merge(mut map1: BTreeMap<String, String>, map2: BTreeMap<String, String>) -> BTreeMap<String, String> {
    map1.extend(map2);
    map1
}

/// Only the entries in whose value the pattern occurs.
#[blueprint(type: NodeTypes::pure, category: "Collections")]
#[inline]
pub fn hashmap_filter(mut map: BTreeMap<String, String>, pattern: &str) -> BTreeMap<String, String> {
    map.retain(|_, value| value.contains(pattern));
    map
}

/// A set of strings, with no members.
#[blueprint(type: NodeTypes::pure, category: "Collections")]
#[inline]
pub fn hashset_new() -> BTreeSet<String> {
    BTreeSet::new()
}

/// The set with the value as a member.
#[blueprint(type: NodeTypes::pure, category: "Collections")]
#[inline]
pub fn hashset_insert(mut set: BTreeSet<String>, value: String) -> BTreeSet<String> {
    set.insert(value);
    set
}

/// Whether the value is in the set.
#[blueprint(type: NodeTypes::pure, category: "Collections")]
#[inline]
pub fn hashset_contains(set: &BTreeSet<String>, value: &str) -> bool {
    set.contains(value)
}

/// The strings that are in at least one of the sets.
#[blueprint(type: NodeTypes::pure, category: "Collections")]
#[inline]
pub fn hashset_union(mut set1: BTreeSet<String>, set2: BTreeSet<String>) -> BTreeSet<String> {
    set1.extend(set2);
    set1
}

/// The strings that the sets have in common.
#[blueprint(type: NodeTypes::pure, category: "Collections")]
#[inline]
pub fn hashset_intersection(set1: &BTreeSet<String>, set2: &BTreeSet<String>) -> BTreeSet<String> {
    set1 & set2
}
