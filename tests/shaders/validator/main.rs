//! Validates each WGSL file that it is given with naga, and prints a report for each one that fails.

use naga::valid::{Capabilities, ValidationFlags, Validator};
use std::process::ExitCode;

fn validate(path: &str) -> Result<(), String> {
    let text = std::fs::read_to_string(path).map_err(|error| format!("{path}: {error}"))?;
    let module = naga::front::wgsl::parse_str(&text).map_err(|error| error.emit_to_string_with_path(&text, path))?;
    let mut validator = Validator::new(ValidationFlags::all(), Capabilities::default());
    validator.validate(&module).map_err(|error| error.emit_to_string_with_path(&text, path))?;
    Ok(())
}

fn main() -> ExitCode {
    let mut status = ExitCode::SUCCESS;
    for path in std::env::args().skip(1) {
        if let Err(report) = validate(&path) {
            println!("{report}");
            status = ExitCode::FAILURE;
        }
    }
    status
}
