//! The bytecode VM: it verifies a class's `bytecode.json`, decodes it once, and runs it in a `World`.
//!
//! Each module uses only those that are listed before it. `load` and all that it needs come with the `vm` feature.

// Without the feature nothing reads the bindings, which the crates of a game's nodes still name.
#![cfg_attr(not(feature = "vm"), allow(dead_code))]

// Values, and how a node sees them.
mod table;

mod cell;
mod operand;
mod wire;

mod call;

mod library;

pub use call::Call;
pub use cell::{Cell, Object};
pub use library::{Binding, DataBinding, Fire, HostBinding, Library};
pub use wire::{Scalar, Wire};

cfg_select! {
    feature = "vm" => {
        // The decoded form of a class, and the loop that runs it.
        mod convert;
        mod divisor;
        mod code;
        mod stack;
        mod inline_ops;
        mod value_ops;
        mod run;

        // Reading a file: its slots, the choice of operations, each instruction's checks, and the whole.
        mod header;
        mod operators;
        mod table_nodes;
        mod assemble;
        mod decode;
        mod layout;
        mod program;

        // A loaded class as the world calls it, and the search for classes' files.
        mod class;
        mod loader;

        pub use class::load;
        pub use loader::{Loader, Reload};
    }
    _ => {}
}
