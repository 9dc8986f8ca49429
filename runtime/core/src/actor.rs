//! What a class gives the world, whether it is generated Rust or bytecode.

use crate::{CallState, Component, Context, Fallible, Fault, Host, Layout, Value};

/// What the world knows of a class. Handlers, variables and subscriptions are named by their place in it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ClassInfo {
    pub name: String,
    /// Those that the class declares, then the state of its flow nodes.
    pub variables: Vec<VariableInfo>,
    pub handlers: Vec<HandlerInfo>,
    pub subscriptions: Vec<Subscription>,
    /// The events that the class declares, as `<Class>.<name>`.
    pub events: Vec<String>,
    /// The ids and names of its traits, and of all that those extend.
    pub traits: Vec<String>,
    /// The variables that it reads from other instances, each after the name of its class.
    pub watches: Vec<(String, String)>,
    pub layout: Layout,
}

#[derive(Clone, Debug, PartialEq)]
pub struct VariableInfo {
    pub id: String,
    pub name: String,
    /// As the compiler spells it: `Vec<i64>`.
    pub type_name: String,
    pub kind: VariableKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VariableKind {
    Declared,
    /// The state of a flow node.
    Hidden,
    /// A flag that is set only during a wait or loop. It is not saved, since it follows from the waits.
    Active,
}

#[derive(Clone, Debug, PartialEq)]
pub struct HandlerInfo {
    /// `begin_play`, `tick`, `on_<uid>`.
    pub name: String,
    /// A custom event's name, by which it can also be called.
    pub event_name: Option<String>,
    /// How many arguments it takes.
    pub arity: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Subscription {
    pub event: String,
    pub scope: Scope,
    pub handler: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scope {
    /// The editor's `self`.
    Own,
    Global,
    Class,
    Component,
}

impl ClassInfo {
    pub fn new(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    #[must_use]
    pub fn variable(mut self, id: &str, name: &str, type_name: &str, kind: VariableKind) -> Self {
        self.variables.push(VariableInfo {
            id: id.to_owned(),
            name: name.to_owned(),
            type_name: type_name.to_owned(),
            kind,
        });
        self
    }

    #[must_use]
    pub fn handler(mut self, name: &str, event_name: Option<&str>, arity: usize) -> Self {
        self.handlers.push(HandlerInfo { name: name.to_owned(), event_name: event_name.map(str::to_owned), arity });
        self
    }

    #[must_use]
    pub fn subscription(mut self, event: &str, scope: Scope, handler: usize) -> Self {
        self.subscriptions.push(Subscription { event: event.to_owned(), scope, handler });
        self
    }

    #[must_use]
    pub fn event(mut self, name: &str) -> Self {
        self.events.push(name.to_owned());
        self
    }

    #[must_use]
    pub fn implements(mut self, id_or_name: &str) -> Self {
        self.traits.push(id_or_name.to_owned());
        self
    }

    #[must_use]
    pub fn watches(mut self, class: &str, variable: &str) -> Self {
        self.watches.push((class.to_owned(), variable.to_owned()));
        self
    }

    pub fn has_trait(&self, id_or_name: &str) -> bool {
        self.traits.iter().any(|known| known == id_or_name)
    }

    pub(crate) fn entry_point(&self, name: &str) -> Option<usize> {
        self.handlers.iter().position(|handler| handler.name == name)
    }

    /// By an entry point's name, or else a custom event's.
    pub(crate) fn callable(&self, name: &str) -> Option<usize> {
        let is_event = |handler: &HandlerInfo| handler.event_name.as_deref() == Some(name);
        self.entry_point(name).or_else(|| self.handlers.iter().position(is_event))
    }
}

/// How a start or a resume ended, if not with a fault.
#[derive(Clone, Debug, PartialEq)]
pub enum Flow {
    /// The invocation is over, and its stack is ready for another.
    Done,
    /// The stack says where to go on from. The world keeps it, and hands it to `resume` when the wait is over.
    Wait(Wait),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Wait {
    /// Of game time. Negative or NaN counts as 0.
    Seconds(f64),
    /// At least 1.
    Frames(i64),
    /// Until this instance has handled the event.
    Event(String),
    /// Until the async node that has just been started has finished.
    Task,
}

/// A generated class: the struct is one instance.
///
/// After a fault the world drops the stack, so code that fails first clears the flags of the loops that it is inside.
pub trait Actor<H: Host + ?Sized = dyn Host>: Default + Send + Sync + 'static {
    /// The frames of one invocation, such as `Vec<Frame>`; `()` for a class that never waits.
    type Stack: Default + Send + Sync + 'static;

    fn info() -> ClassInfo;

    /// Begins an invocation, on an empty stack.
    fn start(&mut self, cx: &mut Context<H>, stack: &mut Self::Stack, handler: usize, args: &[Value])
    -> Fallible<Flow>;

    fn resume(&mut self, _cx: &mut Context<H>, _stack: &mut Self::Stack) -> Fallible<Flow> {
        Ok(Flow::Done)
    }

    /// `start` for the `tick` handler, if there is one. It is inlined into the loop over the class's instances.
    fn tick(&mut self, _cx: &mut Context<H>, _stack: &mut Self::Stack, _delta_time: f64) -> Fallible<Flow> {
        Ok(Flow::Done)
    }

    fn get(&self, _variable: usize) -> Value {
        Value::Unit
    }

    fn set(&mut self, _variable: usize, _value: &Value) -> Fallible<()> {
        Ok(())
    }

    /// Whose events a subscription with the `Component` scope hears now.
    fn component(&self, _cx: &Context<H>, _subscription: usize) -> Component {
        Component::NONE
    }

    /// Describes the class's waits and types, so that they can be saved.
    fn layout(_layout: &mut Layout) {}

    /// The calls of a suspended invocation, outermost first.
    fn save_stack(_stack: &Self::Stack) -> Vec<CallState<'static>> {
        Vec::new()
    }

    /// Fills an empty stack. The calls' points are a way through this class's layout.
    fn restore_stack(_stack: &mut Self::Stack, _calls: &[CallState<'_>]) -> Fallible<()> {
        Err(Fault::new("the class cannot restore its waits"))
    }
}

/// Writes `Actor::get` and `set` for these fields of `self.vars`, which are in the order of the class's `ClassInfo`.
/// The class's source then holds no numbers that a new variable would shift.
#[macro_export]
macro_rules! variables {
    ($($field:ident,)*) => {
        fn get(&self, variable: usize) -> $crate::Value {
            #[allow(non_camel_case_types, clippy::enum_variant_names)]
            enum Place { $($field),* }
            $(if variable == Place::$field as usize {
                return $crate::Dynamic::to_value(&self.vars.$field);
            })*
            $crate::Value::Unit
        }

        fn set(&mut self, variable: usize, value: &$crate::Value) -> $crate::Fallible<()> {
            #[allow(non_camel_case_types, clippy::enum_variant_names)]
            enum Place { $($field),* }
            $(if variable == Place::$field as usize {
                self.vars.$field = value.to()?;
                return Ok(());
            })*
            Err($crate::Fault::new("there is no such variable"))
        }
    };
}

/// A class whose code is a value, as loaded bytecode is. Its methods mean what those of `Actor` do.
pub trait Class<H: Host + ?Sized = dyn Host>: Send + Sync + 'static {
    type Instance: Send + Sync + 'static;
    type Stack: Default + Send + Sync + 'static;

    fn create(&self) -> Self::Instance;

    fn start(
        &mut self,
        instance: &mut Self::Instance,
        cx: &mut Context<H>,
        stack: &mut Self::Stack,
        handler: usize,
        args: &[Value],
    ) -> Fallible<Flow>;

    fn resume(&mut self, instance: &mut Self::Instance, cx: &mut Context<H>, stack: &mut Self::Stack)
    -> Fallible<Flow>;

    fn tick(
        &mut self,
        instance: &mut Self::Instance,
        cx: &mut Context<H>,
        stack: &mut Self::Stack,
        delta_time: f64,
    ) -> Fallible<Flow>;

    fn get(&self, instance: &Self::Instance, variable: usize) -> Value;

    fn set(&mut self, instance: &mut Self::Instance, variable: usize, value: &Value) -> Fallible<()>;

    fn component(&mut self, instance: &mut Self::Instance, cx: &mut Context<H>, subscription: usize) -> Component;

    fn save_stack(&self, stack: &Self::Stack) -> Vec<CallState<'_>>;

    fn restore_stack(&self, stack: &mut Self::Stack, calls: &[CallState<'_>]) -> Fallible<()>;
}
