//! The standard nodes. The compiler reads each one's pins and help from this source.
//!
//! Nodes that the compiler implements, or that cannot run, are only declared, in `declared/`, which is not compiled.

pub mod address;
pub mod array;
#[cfg(feature = "audio")]
pub mod audio;
pub mod bits;
mod child;
pub mod classes;
pub mod collections;
pub mod conversion;
#[cfg(feature = "chrono")]
pub mod date;
pub mod debug;
pub mod encoding;
pub mod environment;
#[cfg(feature = "files")]
pub mod file;
#[cfg(feature = "files")]
mod file_root;
pub mod geometry;
pub mod http;
#[cfg(feature = "input")]
pub mod input;
#[cfg(feature = "json")]
pub mod json;
pub mod literal;
pub mod logic;
pub mod math;
pub mod native;
pub mod order;
pub mod path;
#[cfg(feature = "physics")]
pub mod physics;
pub mod process;
pub mod random;
#[cfg(feature = "http")]
mod request;
pub mod statistics;
pub mod string;
pub mod system;
pub mod testing;
pub mod time;
pub mod url;
pub mod waiting;
