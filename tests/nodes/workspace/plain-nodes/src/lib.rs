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

/// Finishes on another thread, as real I/O does.
#[blueprint]
pub async fn find_path(from: &str, steps: u8) -> Fallible<Vec<String>> {
    let mut has_waited = false;
    std::future::poll_fn(|task| {
        if std::mem::replace(&mut has_waited, true) {
            return std::task::Poll::Ready(());
        }
        let waker = task.waker().clone();
        std::thread::spawn(move || {
            std::thread::sleep(std::time::Duration::from_millis(20));
            waker.wake();
        });
        std::task::Poll::Pending
    })
    .await;
    if from.is_empty() {
        return Err(pulsar_runtime::Fault::new("there is nowhere to start"));
    }
    Ok((0..steps).map(|step| format!("{from} {step}")).collect())
}

#[blueprint]
pub async fn never_ends() {
    struct Loud;

    impl Drop for Loud {
        fn drop(&mut self) {
            println!("dropped");
        }
    }

    let _loud = Loud;
    std::future::pending::<()>().await;
}
