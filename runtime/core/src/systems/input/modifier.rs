//! What changes a key's value on its way to an action.

use serde::Deserialize;

use super::{Axes, length};

#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(super) enum Modifier {
    DeadZone { lower: f64, upper: f64, radial: bool },
    Scale { x: f64, y: f64, z: f64 },
    Negate { x: bool, y: bool, z: bool },
    Swizzle { order: Order },
    Smooth { speed: f64 },
    ResponseCurve { curve: Curve, exponent: f64 },
    Clamp { min: f64, max: f64 },
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Order {
    Yxz,
    Xzy,
    Zyx,
    Yzx,
    Zxy,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Curve {
    Exponential,
    Quadratic,
    Cubic,
    SmoothStep,
}

impl Modifier {
    /// `smoothed` is what this use of the modifier keeps from frame to frame.
    pub fn apply(&self, value: Axes, smoothed: &mut Axes, delta_time: f64) -> Axes {
        let [x, y, z] = value;
        let result = match *self {
            Self::DeadZone { lower, upper, radial } => {
                let rescale =
                    |size: f64| if size <= lower { 0.0 } else { ((size - lower) / (upper - lower).max(0.0)).min(1.0) };
                let size = length(value);
                if radial { value.map(|axis| axis / size * rescale(size)) } else { by_magnitude(value, rescale) }
            }
            Self::Scale { x: by_x, y: by_y, z: by_z } => [x * by_x, y * by_y, z * by_z],
            Self::Negate { x: flips_x, y: flips_y, z: flips_z } => {
                [(x, flips_x), (y, flips_y), (z, flips_z)].map(|(axis, flips)| if flips { -axis } else { axis })
            }
            Self::Swizzle { order: Order::Yxz } => [y, x, z],
            Self::Swizzle { order: Order::Xzy } => [x, z, y],
            Self::Swizzle { order: Order::Zyx } => [z, y, x],
            Self::Swizzle { order: Order::Yzx } => [y, z, x],
            Self::Swizzle { order: Order::Zxy } => [z, x, y],
            Self::Smooth { speed } => {
                let share = 1.0 - (-speed.max(0.0) * delta_time).exp();
                *smoothed = std::array::from_fn(|axis| smoothed[axis] + (value[axis] - smoothed[axis]) * share);
                *smoothed
            }
            Self::ResponseCurve { curve, exponent } => by_magnitude(value, |size| match curve {
                Curve::Exponential => size.powf(exponent),
                Curve::Quadratic => size * size,
                Curve::Cubic => size * size * size,
                Curve::SmoothStep => size.min(1.0).powi(2) * (3.0 - 2.0 * size.min(1.0)),
            }),
            Self::Clamp { min, max } => value.map(|axis| axis.max(min).min(max)),
        };
        // This also turns -0 into 0, which a graph would otherwise print with its sign.
        result.map(|axis| if axis.is_finite() && axis != 0.0 { axis } else { 0.0 })
    }
}

fn by_magnitude(value: Axes, change: impl Fn(f64) -> f64) -> Axes {
    value.map(|axis| if axis == 0.0 { 0.0 } else { change(axis.abs()).copysign(axis) })
}
