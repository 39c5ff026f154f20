//! A weekend of random visitors at an exhibit's six lines, in emulated time: memory, descriptors and files.
//!
//! Only the tests can emulate time with real terminals' hosts. So this runs src/tests/weekend.rs in full.

use std::process::{Command, ExitCode};

fn main() -> ExitCode {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["test", "--quiet", "--lib", "tests::weekend::", "--", "--nocapture"]).env("BAUDCADE_HOURS", "48");
    if cargo.status().expect("cargo runs").success() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
