//! Runs bytecode for `pulsar run` and `pulsar test`. It knows the nodes but no class, so a graph's edit leaves it alone.

use std::process::ExitCode;

// No host function is bound, so the VM hands each to `Host::call_function`.
use pulsar_runtime::Host as GameHost;
use pulsar_runtime::{Fault, headless, vm};

mod bindings;

fn main() -> ExitCode {
    let library = bindings::library();
    headless::run(Box::new(move |_class, file| {
        let text = std::fs::read_to_string(file).map_err(|error| Fault::new(format!("cannot read {file}: {error}")))?;
        vm::load(&text, &library)
    }))
}
