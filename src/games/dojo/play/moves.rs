//! What history keeps of a bout: the steps at which it was stopped.

use std::fmt::{self, Display, Formatter};
use std::str::FromStr;

use crate::machine::game::Rules;

/// A step at which the bout was stopped. The bout itself is fought again from its set-up.
#[derive(Clone, Copy)]
pub struct Stop {
    pub step: u32,
    pub limit: u32,
}

#[derive(Clone, Copy, PartialEq)]
pub struct GoTo(pub u32);

impl Rules for Stop {
    type Move = GoTo;

    fn after(&self, &GoTo(step): &GoTo) -> Result<Self, String> {
        if step > self.limit {
            Err(format!("the bout ends at step {}", self.limit))
        } else {
            Ok(Self { step, ..*self })
        }
    }
}

impl Display for GoTo {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "to {}", self.0)
    }
}

impl FromStr for GoTo {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.strip_prefix("to ").and_then(|step| step.parse().ok()).map(Self).ok_or("a move is such as \"to 500\"")
    }
}
