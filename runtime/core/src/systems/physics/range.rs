//! The numbers that Rapier is given. Beyond them its algorithms divide by zero or overflow, and some then panic.

use rapier3d::prelude::Vector;

pub(super) const SMALLEST_SIZE: f32 = 1e-4;

/// In metres. At this distance from the origin, 32 bits cannot tell centimetres apart.
pub(super) const FARTHEST: f32 = 1e6;

pub(super) fn size(metres: f32) -> f32 {
    metres.clamp(SMALLEST_SIZE, FARTHEST)
}

pub(super) fn point(point: impl Into<Vector>) -> Vector {
    point.into().max(Vector::splat(-FARTHEST)).min(Vector::splat(FARTHEST))
}
