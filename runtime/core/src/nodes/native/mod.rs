//! The engine's natives: the nodes whose types start with `native::`.

pub mod dvec3;
pub mod mat4;
pub mod profile;
pub mod quat;
pub mod scalar;
pub mod timer;
pub mod transform;
pub mod vec2;
pub mod vec3;
pub mod vec4;
pub mod world;
