//! A crate that names no macro crate and no runtime.

use std::collections::HashMap;

struct Gold(i32);

#[blueprint(type: NodeTypes::pure)]
fn purse(coins: i32) -> Gold {
    Gold(coins)
}

#[blueprint(type: NodeTypes::pure)]
fn in_silver(gold: Gold) -> f64 {
    f64::from(gold.0) * 2.5
}

#[blueprint(type: NodeTypes::pure)]
fn tally(words: Vec<String>) -> HashMap<String, u32> {
    let mut counts = HashMap::new();
    for word in words {
        *counts.entry(word).or_default() += 1;
    }
    counts
}

#[blueprint(type: NodeTypes::pure)]
fn doubled<T: Copy + std::ops::Add<Output = T>>(value: T) -> T {
    value + value
}

#[cfg_attr(feature = "editor", blueprint(type: NodeTypes::pure))]
#[deprecated(note = "use `native::Vec3::y`")]
fn height(of: Vec3) -> f32 {
    of.y
}

#[blueprint(type: NodeTypes::control_flow)]
fn announce(cx: &mut Context, score: i64) -> Fallible<()> {
    if score < 0 {
        return Err(pulsar_runtime::Fault::new("negative score"));
    }
    cx.print(&format!("score {score}"));
    match score {
        10.. => exec_output!("High"),
        _ => exec_output!("Low"),
    }
    Ok(())
}
