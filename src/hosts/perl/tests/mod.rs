//! Tests with the real perl. They aim only at files, sockets and processes that they made themselves.

mod language;
#[cfg(target_os = "linux")]
mod layers;
mod limits;
#[cfg(target_os = "linux")]
mod processes;

use std::process::Command;

use super::SystemPerl;
use crate::services::perl::{Call, Crash, Limits, Perl, Returned, Unavailable};

fn call(code: &str) -> Call<'_> {
    Call { list: vec!["me", "next", ""], numbers: vec![("W", 60), ("r", 2)], rand_seed: 1, ..Call::new(code) }
}

/// An interpreter whose `perl` is a shell script, in a folder that lasts as long as the second value.
fn perl_from_script(script: &str) -> (SystemPerl, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let text = format!("#!/bin/sh\nexport PATH='{}'\n{script}\n", std::env::var("PATH").unwrap());
    // A shell writes it, since a file that another test's fork still held open could not be run.
    let mut shell = Command::new("sh");
    shell.args(["-c", r#"printf %s "$0" >perl && chmod +x perl"#, &text]).current_dir(&folder);
    assert!(shell.status().unwrap().success());
    let mut perl = SystemPerl::new();
    perl.search_path = folder.path().into();
    (perl, folder)
}

impl SystemPerl {
    fn outcome(&mut self, call: &Call) -> Result<Returned, Crash> {
        self.run(call).expect("perl is installed")
    }

    fn value(&mut self, code: &str) -> Result<String, Crash> {
        self.outcome(&call(code)).map(|returned| returned.value)
    }
}
