//! The bytecode VM: it verifies a class's `bytecode.json`, decodes it once, and runs it in a `World`.
//!
//! `program` reads a file through `header` (the slots), `decode` (each instruction's checks) and `assemble` (the choice
//! of operations). The world calls `class`, which calls `run` (the loop); a node sees the registers through `call`.

mod assemble;
mod call;
mod cell;
mod class;
mod code;
mod convert;
mod decode;
mod header;
mod library;
mod loader;
mod operators;
mod program;
mod run;
mod types;
mod wire;

pub use call::Call;
pub use cell::{Cell, Object};
pub use library::{Binding, DataBinding, Fire, HostBinding, Library};
pub use loader::{Loader, Reload};
pub use wire::{Scalar, Wire};

use crate::json::Json;
use crate::{Definition, Fallible, Fault, Host};

/// Verifies and decodes the text of a `bytecode.json`. Registering the result under a name that the world already
/// knows replaces that class's code.
pub fn load<H: Host>(text: &str, library: &Library<H>) -> Fallible<Definition<H>> {
    let file = Json::parse(text).map_err(|fault| within("the file is not JSON", &fault))?;
    let (info, program) = program::read_program(&file, &library.symbols)?;
    Ok(Definition::new(info, class::LoadedClass { program, host_functions: library.host_functions.clone() }))
}

/// Says where in a file a fault is.
fn within(place: impl std::fmt::Display, fault: &Fault) -> Fault {
    Fault::new(format!("{place}: {}", fault.message()))
}
