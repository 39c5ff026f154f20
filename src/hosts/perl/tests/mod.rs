//! Tests with the real perl. They aim only at files, sockets and processes that they made themselves.

mod language;
#[cfg(target_os = "linux")]
mod layers;
mod limits;
#[cfg(target_os = "linux")]
mod processes;

use super::SystemPerl;
use crate::services::perl::{Call, Crash, Limits, Perl, Returned};

fn call(code: &str) -> Call<'_> {
    let (list, variables) = (vec!["me", "next", ""], vec![("W", 60), ("r", 2)]);
    Call { code, list, variables, rand_seed: 1, hash_seed: 0, limits: Limits::default() }
}

impl SystemPerl {
    fn outcome(&mut self, call: &Call) -> Result<Returned, Crash> {
        self.run(call).expect("perl is installed")
    }

    fn value(&mut self, code: &str) -> Result<String, Crash> {
        self.outcome(&call(code)).map(|returned| returned.value)
    }
}
