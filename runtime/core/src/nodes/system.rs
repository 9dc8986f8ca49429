//! The machine that the game runs on, and its environment variables.

use std::env;
use std::process::Command;

use pulsar_macros::blueprint;

use super::child::{output, program, shell};
use super::environment;
use super::path::path_text;
use crate::{Fallible, Fault};

fn report(command: Command) -> Result<String, String> {
    output(command, None).map(|text| text.trim().to_owned())
}

/// An environment variable's value. Gives an empty string if it is not set, or is not text.
#[blueprint(type: NodeTypes::pure, category: "Env", effects: "env", capability: "env")]
pub fn get_env(key: &str) -> String {
    environment::var(key).unwrap_or_default()
}

/// Sets an environment variable for every graph and the commands that they run. Fails if the key is empty or holds `=`, or
/// if either input holds a NUL.
#[blueprint(type: NodeTypes::fn_, category: "Env", effects: "env", capability: "env")]
pub fn set_env(key: &str, value: &str) -> Fallible<()> {
    if key.is_empty() || key.contains(['=', '\0']) {
        return Err(Fault::new(format!("{key:?} cannot name an environment variable")));
    }
    if value.contains('\0') {
        return Err(Fault::new(format!("the value for {key:?} holds a NUL")));
    }
    environment::set(key, value);
    Ok(())
}

/// Every environment variable as a line `KEY=value`, sorted by key.
#[blueprint(type: NodeTypes::pure, category: "Env", effects: "env", capability: "env", differs_in_engine: true)]
pub fn list_env() -> String {
    environment::all()
        .iter()
        .map(|(key, value)| format!("{}={}", path_text(key), path_text(value)))
        .collect::<Vec<_>>()
        .join("\n")
}

/// The operating system that the game was built for: `linux`, `macos`, `windows` and so on.
#[blueprint(type: NodeTypes::pure, category: "System", effects: "env", capability: "env")]
pub fn system_os() -> String {
    env::consts::OS.to_owned()
}

/// The processor that the game was built for: `x86_64`, `aarch64` and so on.
#[blueprint(type: NodeTypes::pure, category: "System", effects: "env", capability: "env")]
pub fn system_arch() -> String {
    env::consts::ARCH.to_owned()
}

/// The family of the operating system: `unix` or `windows`.
#[blueprint(type: NodeTypes::pure, category: "System", effects: "env", capability: "env")]
pub fn system_family() -> String {
    env::consts::FAMILY.to_owned()
}

/// The machine's name, from the `hostname` program.
#[blueprint(type: NodeTypes::fn_, category: "System", effects: "process", capability: "process")]
pub fn system_hostname() -> Result<String, String> {
    report(program("hostname"))
}

/// The user's name, from the variable `USER` or `USERNAME`.
#[blueprint(type: NodeTypes::pure, category: "System", effects: "env", capability: "env")]
pub fn system_username() -> Option<String> {
    environment::var("USER").or_else(|| environment::var("USERNAME"))
}

/// The user's home folder, from the variable `HOME` or `USERPROFILE`.
#[blueprint(type: NodeTypes::pure, category: "System", effects: "env", capability: "env")]
pub fn system_home_dir() -> Option<String> {
    environment::var("HOME").or_else(|| environment::var("USERPROFILE"))
}

/// The system's folder for temporary files.
#[blueprint(type: NodeTypes::pure, category: "System", effects: "env", capability: "env")]
pub fn system_temp_dir() -> String {
    path_text(env::temp_dir())
}

/// Where the game's executable is.
#[blueprint(type: NodeTypes::fn_, category: "System", effects: "env", capability: "env")]
pub fn system_exe_path() -> Result<String, String> {
    env::current_exe().map(path_text).map_err(|error| format!("cannot find the executable: {error}"))
}

/// How many threads the game can run at once, and at least 1.
#[blueprint(type: NodeTypes::pure, category: "System", effects: "env", capability: "env")]
pub fn system_cpu_count() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// The system's own report on its memory, for a person to read: from `free -h`, `vm_stat` on macOS, or `systeminfo` on
/// Windows.
#[blueprint(type: NodeTypes::fn_, category: "System", effects: "process", capability: "process")]
pub fn system_memory() -> Result<String, String> {
    report(shell(match env::consts::OS {
        "macos" => "vm_stat",
        "windows" => "systeminfo | findstr Memory",
        _ => "free -h",
    }))
}

/// The system's own report on how long it has run, for a person to read: from `uptime`, or `systeminfo` on Windows.
#[blueprint(type: NodeTypes::fn_, category: "System", effects: "process", capability: "process")]
pub fn system_uptime() -> Result<String, String> {
    report(shell(if cfg!(windows) { "systeminfo | findstr /C:\"Boot Time\"" } else { "uptime" }))
}

/// The game's command line, starting with its own name.
#[blueprint(type: NodeTypes::pure, category: "System", effects: "env", capability: "env")]
pub fn system_args() -> Vec<String> {
    env::args_os().map(path_text).collect()
}
