//! A world as plain data, and the fitting of that data to classes whose code may have changed since.
//!
//! A hot reload takes one class through the same steps, so only `encoding` needs the `save` feature.

#![cfg_attr(not(feature = "save"), allow(dead_code, unused_imports))]

#[cfg(feature = "save")]
mod encoding;
mod loss;
mod plan;
mod records;
mod route;
mod values;

pub use loss::{Loss, Lost};
pub(crate) use plan::{ClassPlan, Planner};
#[cfg(feature = "save")]
pub use records::Save;
pub(crate) use records::*;
pub(crate) use values::map_entities;
