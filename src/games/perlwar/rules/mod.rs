//! The Array, the moves that change it and what each of them does, free of input and output.

mod checkpoint;
mod choosing;
mod happening;
pub mod instruction;
mod moves;
mod parameters;
mod ruleset;
mod running;
#[cfg(test)]
mod tests;
mod war;

pub use checkpoint::Checkpoint;
pub use happening::{Effect, Event, Happening};
pub use moves::{Move, NotAMove, Outcome};
pub use parameters::{Parameters, Player, SetupError, composed, is_same_name};
pub use ruleset::{Ruleset, UnknownRules};
pub use war::{IllegalMove, Phase, Snippet, War};

use crate::services::perl::{Call, Crash, LONGEST_TEXT, Limits, Perl, Returned, Unavailable};
