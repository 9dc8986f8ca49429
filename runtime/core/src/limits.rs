//! The limits that stop a runaway graph before it exhausts the game's time or memory.

use crate::{Fallible, Fault};

/// How deep dispatches may nest.
pub const MAX_DISPATCH_DEPTH: u32 = 256;

/// The loop passes and dispatches that one start or resume may take, unless the game sets another budget.
pub const DEFAULT_BUDGET: u64 = 10_000_000;

/// The longest text that a graph may build.
pub const MAX_TEXT_BYTES: usize = 64 << 20;

/// The largest list, map or set that a graph may build.
pub const MAX_ITEMS: usize = 4_000_000;

/// How much graphs may add to a world. What the game itself spawns and publishes counts, but is never refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    pub instances: usize,
    /// The events that are queued for the next frame.
    pub events: usize,
    pub timers: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { instances: 200_000, events: 200_000, timers: 200_000 }
    }
}

/// Comes before a node that builds a text from this many bytes.
#[inline]
pub fn limit_text(bytes: usize) -> Fallible<()> {
    if bytes > MAX_TEXT_BYTES { Err(text_too_long()) } else { Ok(()) }
}

/// Comes before a node that builds a collection from this many elements.
#[inline]
pub fn limit_items(count: usize) -> Fallible<()> {
    if count > MAX_ITEMS { Err(too_many_items()) } else { Ok(()) }
}

#[cold]
fn text_too_long() -> Fault {
    Fault::new(format!("the resulting string would be longer than {} MiB", MAX_TEXT_BYTES >> 20))
}

#[cold]
fn too_many_items() -> Fault {
    Fault::new(format!("the resulting collection would have more than {MAX_ITEMS} elements"))
}
