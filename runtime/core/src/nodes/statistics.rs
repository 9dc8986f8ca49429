//! Averages, spreads and shares.

use pulsar_macros::blueprint;

use super::order::TotalOrder;

/// The average of two floats.
#[blueprint(type: NodeTypes::pure, category: "Math")]
#[inline]
pub fn mean(a: f64, b: f64) -> f64 {
    (a + b) / 2.0
}

/// The middle one of three floats. NaN counts as the greatest, and -0 as less than 0.
#[blueprint(type: NodeTypes::pure, category: "Math")]
#[inline]
pub fn median(a: f64, b: f64, c: f64) -> f64 {
    let mut values = [a, b, c];
    values.sort_unstable_by(TotalOrder::total_order);
    values[1]
}

/// The population variance of two floats.
#[blueprint(type: NodeTypes::pure, category: "Math")]
#[inline]
pub fn variance(a: f64, b: f64) -> f64 {
    let centre = mean(a, b);
    mean((a - centre) * (a - centre), (b - centre) * (b - centre))
}

/// The population standard deviation of two floats.
#[blueprint(type: NodeTypes::pure, category: "Math")]
#[inline]
pub fn std_dev(a: f64, b: f64) -> f64 {
    variance(a, b).sqrt()
}

/// How far apart two floats are.
#[blueprint(type: NodeTypes::pure, category: "Math")]
#[inline]
pub fn range(a: f64, b: f64) -> f64 {
    (a - b).abs()
}

/// Where the value lies between `min` and `max`, from 0 to 1. Gives 0 if they are equal.
#[blueprint(type: NodeTypes::pure, category: "Math")]
#[inline]
pub fn normalize(value: f64, min: f64, max: f64) -> f64 {
    if min == max { 0.0 } else { ((value - min) / (max - min)).clamp(0.0, 1.0) }
}

/// The reverse of `normalize`: 0 or less gives `min`, and 1 or more gives `max`.
#[blueprint(type: NodeTypes::pure, category: "Math")]
#[inline]
pub fn denormalize(normalized: f64, min: f64, max: f64) -> f64 {
    min + normalized.clamp(0.0, 1.0) * (max - min)
}

/// The value as a percentage of the total. Gives 0 if the total is 0.
#[blueprint(type: NodeTypes::pure, category: "Math")]
#[inline]
pub fn percentage(value: f64, total: f64) -> f64 {
    ratio(value, total) * 100.0
}

/// That percentage of the total.
#[blueprint(type: NodeTypes::pure, category: "Math")]
#[inline]
pub fn from_percentage(percentage: f64, total: f64) -> f64 {
    percentage / 100.0 * total
}

/// The float `a` over `b`. Gives 0 if `b` is 0.
#[blueprint(type: NodeTypes::pure, category: "Math")]
#[inline]
pub fn ratio(a: f64, b: f64) -> f64 {
    if b == 0.0 { 0.0 } else { a / b }
}

/// The part's share of the whole, from 0 to 1. Gives 0 if the whole is 0.
#[blueprint(type: NodeTypes::pure, category: "Math")]
#[inline]
pub fn proportion(part: f64, whole: f64) -> f64 {
    ratio(part, whole).clamp(0.0, 1.0)
}
