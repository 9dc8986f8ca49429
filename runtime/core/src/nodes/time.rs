//! The host's clock, and arithmetic on timestamps: whole seconds since 1970 began, in UTC.

use std::time::Duration;

use pulsar_macros::blueprint;

use crate::{Boundary, Context};

/// The time now, in whole seconds since 1970.
#[blueprint(type: NodeTypes::pure, category: "DateTime", effects: "clock")]
#[inline]
pub fn unix_timestamp(cx: &mut Context) -> i64 {
    cx.wall_clock().as_secs().into_wire()
}

/// The time now, in whole milliseconds since 1970.
#[blueprint(type: NodeTypes::pure, category: "DateTime", effects: "clock")]
#[inline]
pub fn unix_timestamp_ms(cx: &mut Context) -> i64 {
    now(cx).into_wire()
}

/// The same as `unix_timestamp_ms`.
#[blueprint(type: NodeTypes::pure, category: "Timer", effects: "clock")]
#[inline]
pub fn now(cx: &mut Context) -> u128 {
    cx.wall_clock().as_millis()
}

/// The same as `unix_timestamp_ms`, so two calls in one millisecond give one id.
#[blueprint(type: NodeTypes::pure, category: "Crypto", effects: "clock")]
#[inline]
pub fn generate_timestamp_id(cx: &mut Context) -> i64 {
    unix_timestamp_ms(cx)
}

/// Whether the timestamp, in seconds, is earlier than this second.
#[blueprint(type: NodeTypes::pure, category: "DateTime", effects: "clock")]
#[inline]
pub fn is_past(cx: &mut Context, timestamp: i64) -> bool {
    timestamp < unix_timestamp(cx)
}

/// Whether the timestamp, in seconds, is later than this second.
#[blueprint(type: NodeTypes::pure, category: "DateTime", effects: "clock")]
#[inline]
pub fn is_future(cx: &mut Context, timestamp: i64) -> bool {
    timestamp > unix_timestamp(cx)
}

/// The same duration in milliseconds.
#[blueprint(type: NodeTypes::pure, category: "DateTime")]
#[inline]
pub fn seconds_to_ms(seconds: i64) -> i64 {
    seconds.wrapping_mul(1000)
}

/// The whole seconds in a duration.
#[blueprint(type: NodeTypes::pure, category: "DateTime")]
#[inline]
pub fn ms_to_seconds(ms: i64) -> i64 {
    ms / 1000
}

/// The seconds in this many minutes.
#[blueprint(type: NodeTypes::pure, category: "DateTime")]
#[inline]
pub fn minutes_to_seconds(minutes: i64) -> i64 {
    minutes.wrapping_mul(60)
}

/// The seconds in this many hours.
#[blueprint(type: NodeTypes::pure, category: "DateTime")]
#[inline]
pub fn hours_to_seconds(hours: i64) -> i64 {
    hours.wrapping_mul(3600)
}

/// The seconds in this many days.
#[blueprint(type: NodeTypes::pure, category: "DateTime")]
#[inline]
pub fn days_to_seconds(days: i64) -> i64 {
    days.wrapping_mul(86_400)
}

/// The timestamp this many seconds later.
#[blueprint(type: NodeTypes::pure, category: "DateTime")]
#[inline]
pub fn add_seconds(timestamp: i64, seconds: i64) -> i64 {
    timestamp.wrapping_add(seconds)
}

/// The timestamp this many seconds earlier.
#[blueprint(type: NodeTypes::pure, category: "DateTime")]
#[inline]
pub fn subtract_seconds(timestamp: i64, seconds: i64) -> i64 {
    timestamp.wrapping_sub(seconds)
}

/// The seconds between two timestamps, whichever is the earlier.
#[blueprint(type: NodeTypes::pure, category: "DateTime")]
#[inline]
pub fn timestamp_difference(timestamp1: i64, timestamp2: i64) -> i64 {
    timestamp1.wrapping_sub(timestamp2).wrapping_abs()
}

/// Whether the timestamp is from `start` to `end`, both included.
#[blueprint(type: NodeTypes::pure, category: "DateTime")]
#[inline]
pub fn is_in_range(timestamp: i64, start: i64, end: i64) -> bool {
    (start..=end).contains(&timestamp)
}

/// Stops the whole game for this long, in real time. To hold up only one chain, use `delay`. On the web, where
/// nothing may block, it does nothing.
#[blueprint(type: NodeTypes::fn_, category: "Thread", effects: "thread")]
pub fn sleep_ms(ms: u64) {
    if !cfg!(all(target_family = "wasm", target_os = "unknown")) {
        std::thread::sleep(Duration::from_millis(ms));
    }
}
