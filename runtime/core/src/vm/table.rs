//! A map or a set as the VM holds it. Look-ups go by hash, and the sorted order is worked out only when it is needed.

use std::hash::Hash;
use std::sync::OnceLock;

use crate::hashing::QuickMap;

/// A set is a table whose values are all the default.
#[derive(Clone, Default)]
pub struct Table<T> {
    entries: QuickMap<T, T>,
    sorted_keys: OnceLock<Vec<T>>,
}

impl<T: Clone + Hash + Ord> Table<T> {
    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    #[inline]
    pub(super) fn get(&self, key: &T) -> Option<&T> {
        self.entries.get(key)
    }

    #[inline]
    pub(super) fn get_mut(&mut self, key: &T) -> Option<&mut T> {
        self.entries.get_mut(key)
    }

    /// Adds a key that the table lacks.
    #[cold]
    pub(super) fn add(&mut self, key: T, value: T) -> &mut T {
        self.sorted_keys.take();
        self.entries.entry(key).or_insert(value)
    }

    /// The key's value, which starts as a copy of `absent` if the table lacks the key.
    #[inline]
    pub(super) fn entry(&mut self, key: T, absent: &T) -> &mut T {
        self.entries.entry(key).or_insert_with(|| {
            self.sorted_keys.take();
            absent.clone()
        })
    }

    /// The key is cloned only if it is new.
    #[inline]
    pub(super) fn insert(&mut self, key: &T, value: T) {
        match self.get_mut(key) {
            Some(held) => *held = value,
            None => _ = self.add(key.clone(), value),
        }
    }

    pub(super) fn remove(&mut self, key: &T) -> Option<T> {
        let removed = self.entries.remove(key)?;
        self.sorted_keys.take();
        Some(removed)
    }

    pub(super) fn keys(&self) -> &[T] {
        self.sorted_keys.get_or_init(|| {
            let mut keys: Vec<T> = self.entries.keys().cloned().collect();
            keys.sort_unstable();
            keys
        })
    }

    /// In the order of the keys.
    pub(super) fn iter(&self) -> impl Iterator<Item = (&T, &T)> {
        self.keys().iter().map(|key| (key, &self.entries[key]))
    }
}

impl<T: Hash + Eq> PartialEq for Table<T> {
    fn eq(&self, other: &Self) -> bool {
        self.entries == other.entries
    }
}

impl<T: Hash + Eq> FromIterator<(T, T)> for Table<T> {
    fn from_iter<Entries: IntoIterator<Item = (T, T)>>(entries: Entries) -> Self {
        Self { entries: entries.into_iter().collect(), sorted_keys: OnceLock::new() }
    }
}
