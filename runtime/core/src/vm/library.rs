//! The functions and types that bytecode may name. `pulsar` generates a game's library from its nodes' signatures.

use std::collections::HashMap;

use super::call::Call;
use super::cell::{Cell, Object};
use super::wire::Wire;
use crate::{Context, Fallible, Host, Value};

pub(super) type Type = crate::types::Type<&'static DataBinding>;

/// Runs what is wired to one of a callback template's exec outputs.
pub type Fire<'a> = &'a mut dyn FnMut(usize) -> Fallible<()>;

/// Unused arguments hold any value.
pub(super) type ScalarFunction = fn(i64, i64, i64, i64) -> i64;
pub(super) type NodeFunction = fn(&mut Call<'_>, &mut Context) -> Fallible<()>;
pub(super) type CallbackFunction = fn(&mut Call<'_>, Fire<'_>) -> Fallible<()>;
pub(super) type HostFunction<H> = fn(&mut Call<'_>, &mut H) -> Fallible<()>;

#[derive(Clone, Copy)]
pub(super) enum Function {
    Scalar(ScalarFunction),
    Node(NodeFunction),
    /// With the number of its exec outputs.
    Callback(CallbackFunction, usize),
    /// Its place among the library's host functions.
    Host(usize),
}

/// A node. Its signature is a tuple of its inputs' wire types and then its result's, with generics spelt `$T`.
#[derive(Clone, Copy)]
pub struct Binding {
    pub(super) name: &'static str,
    pub(super) signature: &'static str,
    pub(super) function: Function,
}

impl Binding {
    /// A function of up to four scalars that cannot fail, which is called straight on the registers.
    pub const fn scalar(name: &'static str, signature: &'static str, function: ScalarFunction) -> Self {
        Self { name, signature, function: Function::Scalar(function) }
    }

    pub const fn node(name: &'static str, signature: &'static str, function: NodeFunction) -> Self {
        Self { name, signature, function: Function::Node(function) }
    }

    pub const fn callback(
        name: &'static str,
        signature: &'static str,
        outputs: usize,
        function: CallbackFunction,
    ) -> Self {
        Self { name, signature, function: Function::Callback(function, outputs) }
    }
}

/// A typed method of the game's host.
pub struct HostBinding<H> {
    pub name: &'static str,
    pub signature: &'static str,
    pub function: HostFunction<H>,
}

/// A struct or an enum of the game's.
pub struct DataBinding {
    pub(super) name: &'static str,
    /// Its variants and fields, as bytecode spells them.
    pub(super) layout: &'static str,
    /// A constant, as bytecode spells one.
    pub(super) default: &'static str,
    pub(super) from_value: fn(&Value) -> Fallible<Cell>,
}

impl DataBinding {
    pub const fn of<T: Object>(name: &'static str, layout: &'static str, default: &'static str) -> Self {
        Self { name, layout, default, from_value: |value| T::from_value(value).map(Wire::into_cell) }
    }
}

/// All of a library that does not depend on the host's type.
pub(super) struct Symbols {
    /// A generic node whose bounds `Cell` does not meet has one binding for each type that does.
    pub functions: HashMap<&'static str, Vec<Binding>>,
    pub data: &'static [DataBinding],
    /// The names of the pins of each of the game's nodes and host functions, as bytecode spells them.
    pub pins: HashMap<&'static str, &'static str>,
}

impl Symbols {
    pub fn parse_type(&self, text: &str) -> Fallible<Type> {
        Type::parse(text, &|name| self.data.iter().find(|data| data.name == name))
    }
}

/// The nodes, types and host functions that the game was built with.
pub struct Library<H> {
    pub(super) symbols: Symbols,
    pub(super) host_functions: Vec<HostFunction<H>>,
}

impl<H: Host> Library<H> {
    pub fn new(standard: &[Binding], game: &[Binding], data: &'static [DataBinding], host: &[HostBinding<H>]) -> Self {
        let methods = host.iter().enumerate().map(|(index, method)| Binding {
            name: method.name,
            signature: method.signature,
            function: Function::Host(index),
        });
        let mut functions = HashMap::<_, Vec<_>>::new();
        for binding in standard.iter().chain(game).copied().chain(methods) {
            functions.entry(binding.name).or_default().push(binding);
        }
        let host_functions = host.iter().map(|method| method.function).collect();
        Self { symbols: Symbols { functions, data, pins: HashMap::new() }, host_functions }
    }

    #[must_use]
    pub fn with_pins(mut self, pins: &[(&'static str, &'static str)]) -> Self {
        self.symbols.pins.extend(pins.iter().copied());
        self
    }
}
