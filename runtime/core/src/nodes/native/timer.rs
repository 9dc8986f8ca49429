//! The engine's timers, which publish an event, and its scheduled calls. Both count game time.

use pulsar_macros::blueprint;

use crate::{Context, Fallible};

/// Starts a timer that sends `TimerFired` to this object, and gives its id. A looping timer fires at most once a
/// frame. Fails if `seconds` is negative or not finite, or is 0 for a looping timer.
#[blueprint(type: NodeTypes::fn_, category: "Timer", name: "native::timer::set", effects: "world")]
#[inline]
pub fn set(cx: &mut Context, seconds: f64, looping: bool) -> Fallible<i64> {
    cx.set_timer(seconds, looping)
}

/// Stops a timer, and tells whether it was running.
#[blueprint(type: NodeTypes::fn_, category: "Timer", name: "native::timer::clear", effects: "world")]
#[inline]
pub fn clear_timer(cx: &mut Context, timer: i64) -> bool {
    cx.clear_timer(timer)
}

/// Calls an entry point of this instance once, after `seconds`, and gives a handle. Fails if there is no such entry
/// point without parameters, if `seconds` is negative or not finite, or if 1,024 calls are pending.
#[blueprint(
    type: NodeTypes::fn_,
    category: "Timer",
    name: "native::schedule::call",
    effects: "world",
    names: "function"
)]
#[inline]
pub fn call(cx: &mut Context, function: &str, seconds: f64) -> Fallible<i64> {
    cx.schedule_call(function, seconds)
}

/// `native::schedule::call`, again every `interval` seconds (at least 0.001). It runs up to 8 times to make up for a
/// long frame.
#[blueprint(
    type: NodeTypes::fn_,
    category: "Timer",
    name: "native::schedule::repeat",
    effects: "world",
    names: "function"
)]
#[inline]
pub fn repeat(cx: &mut Context, function: &str, interval: f64) -> Fallible<i64> {
    cx.schedule_repeat(function, interval)
}

/// `native::schedule::call`, in place of any pending call with the same key.
#[blueprint(
    type: NodeTypes::fn_,
    category: "Timer",
    name: "native::schedule::restart",
    effects: "world",
    names: "function"
)]
#[inline]
pub fn restart(cx: &mut Context, key: &str, function: &str, seconds: f64) -> Fallible<i64> {
    cx.schedule_restart(key, function, seconds)
}

/// Cancels the call with this handle, and tells whether it was pending.
#[blueprint(type: NodeTypes::fn_, category: "Timer", name: "native::schedule::clear", effects: "world")]
#[inline]
pub fn clear(cx: &mut Context, handle: i64) -> bool {
    cx.schedule_clear(handle)
}

/// Cancels the call with this key, and tells whether it was pending.
#[blueprint(type: NodeTypes::fn_, category: "Timer", name: "native::schedule::clear_key", effects: "world")]
#[inline]
pub fn clear_key(cx: &mut Context, key: &str) -> bool {
    cx.schedule_clear_key(key)
}

/// Whether the call with this handle is still to run.
#[blueprint(type: NodeTypes::pure, category: "Timer", name: "native::schedule::pending", effects: "world")]
#[inline]
pub fn pending(cx: &mut Context, handle: i64) -> bool {
    cx.schedule_remaining(handle).is_some()
}

/// The seconds until the call with this handle runs, or -1 if it is not pending.
#[blueprint(type: NodeTypes::pure, category: "Timer", name: "native::schedule::remaining", effects: "world")]
#[inline]
pub fn remaining(cx: &mut Context, handle: i64) -> f64 {
    cx.schedule_remaining(handle).unwrap_or(-1.0)
}
