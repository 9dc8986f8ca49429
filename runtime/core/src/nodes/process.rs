//! Shell commands. They run with `sh -c`, or `cmd /C` on Windows, and the game waits for them.

use std::process::Stdio;
use std::thread;
use std::time::Duration;

use pulsar_macros::blueprint;

use super::child::{cannot_run, output, shell};
use crate::{Fallible, Fault};

/// The id of the game's process.
#[blueprint(type: NodeTypes::pure, category: "Process", effects: "process", capability: "process")]
pub fn process_id() -> u32 {
    std::process::id()
}

/// Runs a line in the shell (`sh`, or `cmd` on Windows) and waits for it. The value is its standard output if it
/// succeeds; if not, the error is its standard error.
#[blueprint(type: NodeTypes::fn_, category: "Process", effects: "process", capability: "process")]
pub fn shell_execute(command: &str) -> Result<String, String> {
    output(shell(command), None)
}

/// Starts a line in the shell, with its output discarded, and does not wait. The value is its process id.
#[blueprint(
    type: NodeTypes::fn_,
    category: "Process",
    effects: "process",
    capability: "process",
    differs_in_engine: true
)]
pub fn shell_execute_async(command: &str) -> Result<u32, String> {
    let mut child = shell(command).spawn().map_err(cannot_run)?;
    let id = child.id();
    // A process that nobody waits for stays in the system's table after it ends.
    thread::Builder::new().spawn(move || child.wait()).map_err(cannot_run)?;
    Ok(id)
}

/// `shell_execute` of `command2`, which reads what `command1` writes.
#[blueprint(type: NodeTypes::fn_, category: "Process", effects: "process", capability: "process")]
pub fn shell_pipe(command1: &str, command2: &str) -> Result<String, String> {
    let mut first = shell(command1).stdout(Stdio::piped()).spawn().map_err(cannot_run)?;
    let mut second = shell(command2);
    second.stdin(first.stdout.take().map_or_else(Stdio::null, Stdio::from));
    let result = output(second, None);
    first.wait().map_err(cannot_run)?;
    result
}

/// `shell_execute` with a limit of `timeout` seconds. After that the command is killed, with all that it started, and
/// the error is `Command timed out`.
#[blueprint(
    type: NodeTypes::fn_,
    category: "Process",
    effects: "process",
    capability: "process",
    differs_in_engine: true
)]
pub fn shell_timeout(command: &str, timeout: i64) -> Result<String, String> {
    output(shell(command), Some(Duration::from_secs(timeout.try_into().unwrap_or(0))))
}

/// Runs a line in the shell, with its output discarded, and waits for it. The value is its exit status, or -1 if a
/// signal ended it.
#[blueprint(
    type: NodeTypes::fn_,
    category: "Process",
    effects: "process",
    capability: "process",
    differs_in_engine: true
)]
pub fn shell_exit_code(command: &str) -> Result<i32, String> {
    Ok(shell(command).status().map_err(cannot_run)?.code().unwrap_or(-1))
}

/// The path of the program that this name finds on `PATH`.
#[cfg(feature = "which")]
#[blueprint(type: NodeTypes::fn_, category: "Process", effects: "process", capability: "process")]
pub fn shell_which(command: &str) -> Result<String, String> {
    which::which_in(command, super::environment::var("PATH"), std::env::current_dir().unwrap_or_default())
        .map(super::path::path_text)
        .map_err(|_| format!("Command '{command}' not found"))
}

/// Runs a line in the shell and gives its standard output. Fails, with its standard error, unless it succeeds.
#[blueprint(
    type: NodeTypes::fn_,
    category: "Shell",
    effects: "process",
    capability: "process",
    differs_in_engine: true
)]
pub fn run_command(command: &str) -> Fallible<String> {
    shell_execute(command).map_err(|error| Fault::new(format!("{command:?} failed: {}", error.trim_end())))
}

/// Runs a line in the shell, with its output discarded, and tells whether its exit status was 0.
#[blueprint(
    type: NodeTypes::pure,
    category: "Shell",
    effects: "process",
    capability: "process",
    differs_in_engine: true
)]
pub fn command_success(command: &str) -> bool {
    shell_exit_code(command) == Ok(0)
}
