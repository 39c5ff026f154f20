//! The Array, the moves that change it and what each of them does, free of input and output.

mod choosing;
mod happening;
pub mod instruction;
mod moves;
mod parameters;
mod running;
#[cfg(test)]
mod tests;
mod war;

pub use happening::{Effect, Event, Happening};
pub use moves::{Move, NotAMove, Outcome};
pub use parameters::{Parameters, Player, SetupError};
pub use war::{IllegalMove, Phase, Snippet, War};

use crate::services::perl::{Call, Crash, LONGEST_TEXT, Limits, Perl, Returned, Unavailable};
