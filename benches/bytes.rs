//! Bytes sent to a video terminal for a move, against what ncurses sends for the same screens.
//!
//! The comparison needs each frame exactly, which only the tests can see. So this runs src/tests/bytes.rs in full.

use std::process::{Command, ExitCode};

fn main() -> ExitCode {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["test", "--quiet", "--lib", "tests::bytes::", "--", "--nocapture"]).env("BAUDCADE_BYTES", "all");
    if cargo.status().expect("cargo runs").success() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
