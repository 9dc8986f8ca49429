//! Printing and logging, through the host.

use pulsar_macros::blueprint;

use super::string::string_replace;
use crate::{Context, Fallible, LogLevel};

/// Prints the message after `[DEBUG] `.
#[blueprint(type: NodeTypes::fn_, category: "Debug", effects: "console")]
pub fn print_string(cx: &mut Context, message: &str) {
    cx.print(&format!("[DEBUG] {message}"));
}

/// Prints the float after `[DEBUG] Number: `.
#[blueprint(type: NodeTypes::fn_, category: "Debug", effects: "console")]
pub fn print_number(cx: &mut Context, value: f64) {
    cx.print(&format!("[DEBUG] Number: {value}"));
}

/// Prints the bool after `[DEBUG] Boolean: `.
#[blueprint(type: NodeTypes::fn_, category: "Debug", effects: "console")]
pub fn print_bool(cx: &mut Context, value: bool) {
    cx.print(&format!("[DEBUG] Boolean: {value}"));
}

/// Prints the message alone on a line.
#[blueprint(type: NodeTypes::fn_, category: "Debug", effects: "console")]
pub fn println(cx: &mut Context, message: &str) {
    cx.print(message);
}

/// Prints the format after `[DEBUG] `, with the values in place of `{0}`, `{1}` and `{2}`. They are put in one after
/// another, so a value may hold a later placeholder. A bare `{}` stays as it is. Fails if the line would pass 64 MiB.
#[blueprint(type: NodeTypes::fn_, category: "Debug", effects: "console")]
pub fn print_formatted(cx: &mut Context, format: &str, value0: &str, value1: &str, value2: &str) -> Fallible<()> {
    let text = string_replace(format, "{0}", value0)?;
    let text = string_replace(&text, "{1}", value1)?;
    print_string(cx, &string_replace(&text, "{2}", value2)?);
    Ok(())
}

/// Prints the message after `[CONDITIONAL] `, if the condition holds.
#[blueprint(type: NodeTypes::fn_, category: "Debug", effects: "console")]
pub fn conditional_print(cx: &mut Context, condition: bool, message: &str) {
    if condition {
        cx.print(&format!("[CONDITIONAL] {message}"));
    }
}

/// Logs the message as information.
#[blueprint(type: NodeTypes::fn_, category: "Debug", effects: "console")]
pub fn log_info(cx: &mut Context, message: &str) {
    cx.log(LogLevel::Info, message);
}

/// Logs the message as a warning.
#[blueprint(type: NodeTypes::fn_, category: "Debug", effects: "console")]
pub fn log_warn(cx: &mut Context, message: &str) {
    cx.log(LogLevel::Warn, message);
}

/// Logs the message as an error. The graph goes on.
#[blueprint(type: NodeTypes::fn_, category: "Debug", effects: "console")]
pub fn log_error(cx: &mut Context, message: &str) {
    cx.log(LogLevel::Error, message);
}

/// Logs the value and its length in bytes.
#[blueprint(type: NodeTypes::fn_, category: "Debug", effects: "console")]
pub fn debug_inspect_value(cx: &mut Context, value: &str) {
    let length = value.len();
    cx.log(LogLevel::Info, &format!("[INSPECT] Value: '{value}', Length: {length}, Type: String"));
}

/// Logs three lines: the given name, the running entity, and the game time in seconds.
#[blueprint(type: NodeTypes::fn_, category: "Debug", effects: "console", differs_in_engine: true)]
pub fn debug_stack_trace(cx: &mut Context, function_name: &str) {
    for line in [
        format!("Current function: {function_name}"),
        format!("Object: {}", cx.entity()),
        format!("Time: {}", cx.now()),
    ] {
        cx.log(LogLevel::Info, &format!("[STACK_TRACE] {line}"));
    }
}

/// Logs how much physical memory the game's process holds, as `[MEMORY] Resident: <n> KiB`, or `[MEMORY] Resident:
/// unknown` where the system does not tell.
#[cfg(feature = "memory")]
#[blueprint(
    type: NodeTypes::fn_,
    category: "Debug",
    effects: "process",
    capability: "process",
    differs_in_engine: true
)]
pub fn debug_memory_usage(cx: &mut Context) {
    let resident = memory_stats::memory_stats()
        .map_or_else(|| "unknown".to_owned(), |stats| format!("{} KiB", stats.physical_mem / 1024));
    cx.log(LogLevel::Info, &format!("[MEMORY] Resident: {resident}"));
}

/// Logs the message after `BREAKPOINT: ` and goes on, without waiting for a key. To step through a graph, record a
/// trace.
#[blueprint(type: NodeTypes::fn_, category: "Debug", effects: "console", differs_in_engine: true)]
pub fn breakpoint(cx: &mut Context, message: &str) {
    cx.log(LogLevel::Info, &format!("BREAKPOINT: {message}"));
}
