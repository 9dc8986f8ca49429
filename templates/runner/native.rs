//! Runs the generated classes for `pulsar run` and `pulsar test`.

mod classes;

use std::collections::HashMap;
use std::process::ExitCode;

use pulsar_runtime::{Fault, headless};

fn main() -> ExitCode {
    let classes = classes::all().into_iter();
    let mut by_name: HashMap<_, _> = classes.map(|class| (class.info().name.clone(), class)).collect();
    headless::run(Box::new(move |class, _file| {
        by_name.remove(class).ok_or_else(|| Fault::new(format!("the generated crate has no class `{class}`")))
    }))
}
