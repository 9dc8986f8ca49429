//! The physics system's nodes.

pub mod character;
pub mod collider;
pub mod controller;
pub mod force_field;
pub mod joint;
pub mod motion;
pub mod rigid_body;
pub mod scene;
