//! PerlWar: snippets of Perl fight for the cells of an Array.
//!
//! A [`War`] changes only by [`Move`]s. Each holds whatever was drawn by lot or came out of Perl, so replaying them
//! needs no random numbers and runs no code.

mod campaign;
mod choosing;
mod cli;
mod game;
mod happening;
mod instruction;
mod moves;
mod parameters;
mod play;
mod report;
pub(crate) mod roms;
mod running;
#[cfg(test)]
mod tests;
mod view;
mod war;
mod words;

pub use crate::machine::perl::Crash;
pub(crate) use crate::machine::perl::{Call, Guard, LONGEST_TEXT, Limits, Perl, Returned, Unavailable};
pub(crate) use game::PROGRAM;
pub use happening::{Effect, Event, Happening};
pub use moves::{Move, NotAMove, Outcome};
pub use parameters::{Parameters, Player, SetupError};
pub use war::{IllegalMove, Phase, Snippet, War};
