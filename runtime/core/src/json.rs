//! Reads parts of a parsed JSON document, with errors that say what was expected.

pub use serde_json::{Map, Value as Json, json};

use crate::{Fallible, Fault};

pub fn parse(text: &str) -> Fallible<Json> {
    serde_json::from_str(text).map_err(|error| Fault::new(error.to_string()))
}

/// The accessors of `Json`, for parts that must be there and be of one kind.
pub trait Expect {
    fn field(&self, key: &str) -> Fallible<&Json>;
    fn boolean(&self) -> Fallible<bool>;
    fn natural(&self) -> Fallible<usize>;
    fn number(&self) -> Fallible<f64>;
    fn text(&self) -> Fallible<&str>;
    fn items(&self) -> Fallible<&[Json]>;
    fn members(&self) -> Fallible<&Map<String, Json>>;
    /// The key and the value of an object that has no others.
    fn tagged(&self) -> Option<(&str, &Json)>;
    fn mismatch(&self, expected: &str) -> Fault;
}

impl Expect for Json {
    fn field(&self, key: &str) -> Fallible<&Json> {
        self.get(key).ok_or_else(|| Fault::new(format!("`{key}` is missing")))
    }

    fn boolean(&self) -> Fallible<bool> {
        self.as_bool().ok_or_else(|| self.mismatch("a boolean"))
    }

    fn natural(&self) -> Fallible<usize> {
        self.as_u64().and_then(|number| number.try_into().ok()).ok_or_else(|| self.mismatch("an index"))
    }

    fn number(&self) -> Fallible<f64> {
        self.as_f64().ok_or_else(|| self.mismatch("a number"))
    }

    fn text(&self) -> Fallible<&str> {
        self.as_str().ok_or_else(|| self.mismatch("a string"))
    }

    fn items(&self) -> Fallible<&[Json]> {
        self.as_array().map(Vec::as_slice).ok_or_else(|| self.mismatch("an array"))
    }

    fn members(&self) -> Fallible<&Map<String, Json>> {
        self.as_object().ok_or_else(|| self.mismatch("an object"))
    }

    fn tagged(&self) -> Option<(&str, &Json)> {
        let (key, value) = self.as_object().filter(|members| members.len() == 1)?.iter().next()?;
        Some((key, value))
    }

    fn mismatch(&self, expected: &str) -> Fault {
        Fault::new(match self {
            Json::Array(_) => format!("expected {expected}, but got an array"),
            Json::Object(_) => format!("expected {expected}, but got an object"),
            scalar => format!("expected {expected}, but got {scalar}"),
        })
    }
}
