//! What a restore or a reload could not carry over.

use std::fmt;

use crate::Entity;

#[derive(Clone, Debug, PartialEq)]
pub struct Loss {
    /// The class's name in the save. Empty for an event or a system, which belong to none.
    pub class: String,
    pub what: Lost,
    /// The instances that it concerns.
    pub entities: Vec<Entity>,
    pub reason: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Lost {
    /// Whole instances, with their waits and timers.
    Instances,
    /// The value of the variable with this name, which has its default if it still exists.
    Variable(String),
    /// A field, as `Type.field`, of values that were otherwise carried over.
    Field(String),
    /// The wait at this node. What would have followed it does not run.
    Wait(String),
    /// What would have followed the dispatch at this node. The wait inside the dispatched event goes on.
    Caller(String),
    /// A scheduled call of this function.
    Scheduled(String),
    /// A queued event of this name.
    Event(String),
    /// The state of this system, or a part of it.
    System(String),
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.class.is_empty() {
            write!(f, "{}: ", self.class)?;
        }
        match &self.what {
            Lost::Instances => write!(f, "the class's instances were dropped"),
            Lost::Variable(name) => write!(f, "the value of `{name}` was dropped"),
            Lost::Field(name) => write!(f, "the field `{name}` was dropped"),
            Lost::Wait(node) => write!(f, "the wait at node {node} was cancelled"),
            Lost::Caller(node) => write!(f, "what follows the dispatch at node {node} was cancelled"),
            Lost::Scheduled(function) => write!(f, "a scheduled call of `{function}` was cancelled"),
            Lost::Event(name) => write!(f, "a queued `{name}` was dropped"),
            Lost::System(name) => write!(f, "some of the state of `{name}` was dropped"),
        }?;
        if self.entities.len() > 1 {
            write!(f, " ({} instances)", self.entities.len())?;
        }
        write!(f, ", since {}", self.reason)
    }
}
