//! Run-time errors.

use std::any::Any;
use std::borrow::Cow;
use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};

pub type Fallible<T> = Result<T, Fault>;

/// Ends one invocation. One pointer wide, so that a `Fallible` that succeeds costs next to nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    message: Cow<'static, str>,
    class: Option<String>,
    node: Option<String>,
}

impl Fault {
    #[cold]
    pub fn new(message: impl Into<String>) -> Self {
        Self(Box::new(Details { message: Cow::Owned(message.into()), class: None, node: None }))
    }

    /// For an error that a runaway graph can raise a great many times in each frame.
    #[cold]
    pub(crate) fn fixed(message: &'static str) -> Self {
        Self(Box::new(Details { message: Cow::Borrowed(message), class: None, node: None }))
    }

    /// Names the node that failed, unless one further in has been named already.
    #[cold]
    #[must_use]
    pub fn at(mut self, node: &str) -> Self {
        self.0.node.get_or_insert_with(|| node.to_owned());
        self
    }

    #[must_use]
    pub(crate) fn in_class(mut self, class: &str) -> Self {
        self.0.class = Some(class.to_owned());
        self
    }

    #[must_use]
    pub(crate) fn repeated(mut self, count: u64) -> Self {
        if count > 1 {
            self.0.message.to_mut().push_str(&format!(" ({count} times)"));
        }
        self
    }

    /// Says where in a file the fault is.
    #[cold]
    #[must_use]
    pub fn within(self, place: impl fmt::Display) -> Self {
        Self::new(format!("{place}: {}", self.message()))
    }

    pub fn message(&self) -> &str {
        &self.0.message
    }

    pub fn class(&self) -> Option<&str> {
        self.0.class.as_deref()
    }

    /// The node's id: `<call id>__<inner id>` inside a macro.
    pub fn node(&self) -> Option<&str> {
        self.0.node.as_deref()
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.class(), self.node()) {
            (Some(class), Some(node)) => write!(f, "{class}, node {node}: ")?,
            (Some(class), None) => write!(f, "{class}: ")?,
            (None, Some(node)) => write!(f, "node {node}: ")?,
            (None, None) => {}
        }
        f.write_str(self.message())
    }
}

impl std::error::Error for Fault {}

/// `node(..).at("n4")?` names the node if it fails.
pub trait At {
    #[must_use]
    fn at(self, node: &str) -> Self;
}

impl<T> At for Fallible<T> {
    #[inline]
    fn at(self, node: &str) -> Self {
        self.map_err(|fault| fault.at(node))
    }
}

/// Runs code of the game's, and turns a panic into a fault. Costs nothing unless it does panic.
#[inline]
pub fn guard<T>(code: impl FnOnce() -> T) -> Fallible<T> {
    catch_unwind(AssertUnwindSafe(code)).map_err(from_panic)
}

#[cold]
fn from_panic(payload: Box<dyn Any + Send>) -> Fault {
    let text = payload.downcast_ref::<&str>().copied();
    let owned = payload.downcast_ref::<String>().map(String::as_str);
    Fault::new(format!("panicked: {}", text.or(owned).unwrap_or("no message")))
}
