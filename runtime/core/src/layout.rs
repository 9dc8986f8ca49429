//! What a class tells the world so that its waits and values can be carried into other code.
//!
//! It is all in terms of the graph, so it is the same for the VM and for generated Rust, optimised or not.

use std::collections::HashMap;
use std::ops::Range;

use crate::{Dynamic, Fallible, Fault, Value};

/// Built in order: each `body` is followed by its points, values and flags, and each `data_type` by its variants.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Layout {
    pub(crate) bodies: Vec<Body>,
    /// Each point's body, and its place there, by its id.
    pub(crate) places: HashMap<String, Place>,
    /// The type of each value that is kept across waits, by its id.
    pub(crate) value_types: HashMap<String, String>,
    /// Values that the graph keeps, but that the optimiser found no use for.
    pub(crate) unused: Vec<String>,
    pub(crate) data_types: Vec<DataType>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Place {
    pub body: usize,
    pub point: usize,
}

/// A handler that can wait, or code of one that several wires merge into.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Body {
    pub name: String,
    pub points: Vec<Point>,
    /// Each value, with the points at which it has been set and will still be read.
    pub values: Vec<(String, Range<usize>)>,
    /// Each variable that marks a delay or a loop as busy, with the points inside that node.
    pub flags: Vec<(String, Range<usize>)>,
}

/// A place at which an invocation can be suspended.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Point {
    pub id: String,
    pub kind: PointKind,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum PointKind {
    Wait,
    /// The wait of an async node.
    Task,
    /// Inside the body of this name.
    Merge(String),
    /// Inside a dispatch. The next call may be of any handler, since one can have taken the place of another.
    Dispatch,
}

/// A struct or an enum. A struct has one variant.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct DataType {
    pub name: String,
    pub default_variant: usize,
    pub variants: Vec<Variant>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Variant {
    pub name: String,
    /// Each one's name and type.
    pub fields: Vec<(String, String)>,
}

impl Layout {
    pub fn body(&mut self, name: &str) {
        self.bodies.push(Body { name: name.to_owned(), ..Body::default() });
    }

    pub fn wait(&mut self, id: &str) {
        self.point(id, PointKind::Wait);
    }

    pub fn task(&mut self, id: &str) {
        self.point(id, PointKind::Task);
    }

    pub fn merge(&mut self, id: &str, body: &str) {
        self.point(id, PointKind::Merge(body.to_owned()));
    }

    pub fn dispatch(&mut self, id: &str) {
        self.point(id, PointKind::Dispatch);
    }

    pub fn value(&mut self, id: &str, type_name: &str, needed_at: Range<usize>) {
        self.value_types.insert(id.to_owned(), type_name.to_owned());
        if let Some(body) = self.bodies.last_mut() {
            body.values.push((id.to_owned(), needed_at));
        }
    }

    pub fn flag(&mut self, variable_id: &str, set_at: Range<usize>) {
        if let Some(body) = self.bodies.last_mut() {
            body.flags.push((variable_id.to_owned(), set_at));
        }
    }

    pub fn unused(&mut self, id: &str) {
        self.unused.push(id.to_owned());
    }

    pub fn data_type(&mut self, name: &str, default_variant: usize) {
        self.data_types.push(DataType { name: name.to_owned(), default_variant, variants: Vec::new() });
    }

    pub fn variant(&mut self, name: &str) {
        if let Some(data) = self.data_types.last_mut() {
            data.variants.push(Variant { name: name.to_owned(), fields: Vec::new() });
        }
    }

    pub fn field(&mut self, name: &str, type_name: &str) {
        if let Some(variant) = self.data_types.last_mut().and_then(|data| data.variants.last_mut()) {
            variant.fields.push((name.to_owned(), type_name.to_owned()));
        }
    }

    fn point(&mut self, id: &str, kind: PointKind) {
        let count = self.bodies.len();
        if let Some(body) = self.bodies.last_mut() {
            self.places.insert(id.to_owned(), Place { body: count - 1, point: body.points.len() });
            body.points.push(Point { id: id.to_owned(), kind });
        }
    }

    pub(crate) fn point_at(&self, place: Place) -> &Point {
        &self.bodies[place.body].points[place.point]
    }
}

/// One call of a handler within a suspended invocation.
#[derive(Debug, Default)]
pub struct CallState<'a> {
    /// Its place among the class's handlers. Only the world fills it in, for a restore.
    pub handler: usize,
    /// The merges that the call is inside, and then its wait or dispatch.
    pub points: Vec<&'a str>,
    pub(crate) values: Vec<(&'a str, Value)>,
}

impl<'a> CallState<'a> {
    /// Records a value, in place of any earlier one with that id.
    pub fn keep(&mut self, id: &'a str, value: Value) {
        match self.values.iter_mut().find(|(known, _)| *known == id) {
            Some((_, kept)) => *kept = value,
            None => self.values.push((id, value)),
        }
    }

    pub fn value(&self, id: &str) -> Option<&Value> {
        self.values.iter().find(|(known, _)| *known == id).map(|(_, value)| value)
    }

    /// Leaves `place` at its default if the save has no such value.
    pub fn load<T: Dynamic>(&self, id: &str, place: &mut T) -> Fallible<()> {
        self.value(id).map_or(Ok(()), |value| value.to().map(|loaded| *place = loaded))
    }

    /// A loop's index or its number of passes.
    pub fn counter(&self, id: &str) -> Fallible<i64> {
        self.value(id).ok_or_else(|| Fault::new(format!("the value `{id}` is missing")))?.to()
    }
}

/// Compiles the items inside only for a game that has the `save` feature.
#[cfg(feature = "save")]
#[macro_export]
macro_rules! saving {
    ($($items:tt)*) => { $($items)* };
}

/// Compiles the items inside only for a game that has the `save` feature.
#[cfg(not(feature = "save"))]
#[macro_export]
macro_rules! saving {
    ($($items:tt)*) => {};
}
