//! The attributes that mark Blueprint nodes. `pulsar` reads them from the source, so here they change nothing:
//! they exist so that the same source is also plain Rust.

#[cfg(feature = "systems")]
mod system_node;

use proc_macro::TokenStream;

/// Makes a free function a node.
#[proc_macro_attribute]
pub fn blueprint(_arguments: TokenStream, item: TokenStream) -> TokenStream {
    item
}

/// `blueprint` for the nodes of the runtime's own systems, which it starts with the lines that they all share.
#[cfg(feature = "systems")]
#[proc_macro_attribute]
pub fn system_blueprint(arguments: TokenStream, item: TokenStream) -> TokenStream {
    system_node::with_prologue(arguments, item)
}

/// Names a crate, or items of one, that a node's body uses.
#[proc_macro_attribute]
pub fn bp_import(_arguments: TokenStream, item: TokenStream) -> TokenStream {
    item
}

/// Marks a type alias as a type constructor for the editor.
#[proc_macro_attribute]
pub fn blueprint_type(_arguments: TokenStream, item: TokenStream) -> TokenStream {
    item
}

/// Marks where the chain wired to an exec output runs. As plain Rust it is `()`.
#[proc_macro]
pub fn exec_output(label: TokenStream) -> TokenStream {
    // With the label in it, clippy does not take two outputs for the same code.
    format!("{{ let _: &str = {label}; }}").parse().expect("the label is made of valid tokens")
}
