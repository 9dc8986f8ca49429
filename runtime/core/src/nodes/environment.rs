//! The environment variables that graphs see: the process's own, under those that graphs have set.
//!
//! The process's environment is never written, since that can crash another thread that is reading it.

use std::collections::BTreeMap;
use std::env;
use std::ffi::OsString;
use std::sync::{Mutex, MutexGuard, PoisonError};

type Variables = BTreeMap<OsString, OsString>;

static SET_BY_GRAPHS: Mutex<Variables> = Mutex::new(BTreeMap::new());

pub(super) fn set_by_graphs() -> MutexGuard<'static, Variables> {
    SET_BY_GRAPHS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Windows ignores the letter case of a variable's name.
fn canonical(key: impl Into<OsString>) -> OsString {
    if cfg!(windows) { key.into().to_ascii_uppercase() } else { key.into() }
}

pub(super) fn set(key: &str, value: &str) {
    set_by_graphs().insert(canonical(key), value.into());
}

/// A variable's value as `get_env` sees it. Nothing if it is not set, or is not text.
pub fn var(key: &str) -> Option<String> {
    set_by_graphs().get(&canonical(key)).cloned().or_else(|| env::var_os(key))?.into_string().ok()
}

pub(super) fn all() -> Variables {
    env::vars_os().map(|(key, value)| (canonical(key), value)).chain(set_by_graphs().clone()).collect()
}
