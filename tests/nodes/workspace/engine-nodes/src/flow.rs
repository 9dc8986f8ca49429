use crate::{NodeTypes, blueprint, exec_output};
use std::sync::atomic::{AtomicI64, Ordering};

static CALLS: AtomicI64 = AtomicI64::new(0);

#[blueprint(type: NodeTypes::pure)]
pub fn next_ticket() -> i64 {
    CALLS.fetch_add(1, Ordering::Relaxed) + 1
}

/// Its locals have the names that a rewrite would be most likely to use.
#[blueprint(type: NodeTypes::control_flow)]
pub fn repeat_times(mut fired: i64) -> i64 {
    let (fire_output, mut result) = (fired, 0);
    while fired > 0 {
        exec_output!("Pass");
        fired -= 1;
        result += fire_output;
    }
    exec_output!("Done");
    result
}

#[blueprint(type: NodeTypes::control_flow)]
pub fn each_number(words: &[&str]) -> Result<u8, String> {
    let mut total = 0;
    for word in words {
        if *word == "stop" {
            return Ok(total);
        }
        total += word.parse::<u8>().map_err(|_| format!("bad {word}"))?;
        exec_output!("Number");
    }
    Ok(total)
}

#[blueprint(type: NodeTypes::control_flow)]
pub fn forever() {
    loop {
        exec_output!("Again")
    }
}

#[blueprint(type: NodeTypes::control_flow)]
pub fn find_item<T>(items: Vec<T>, wanted: T)
where
    T: PartialEq, // Any wire type will do.
{
    for item in items {
        if item == wanted {
            exec_output!("Found");
            return;
        }
    }
    exec_output!("Missing");
}

#[blueprint(type: NodeTypes::fn_)]
pub fn explode(fuse: i64) {
    assert!(fuse > 0, "boom at {fuse}");
}
