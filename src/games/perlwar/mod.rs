//! PerlWar: snippets of Perl fight for the cells of an Array.
//!
//! A [`War`] changes only by [`Move`]s. Each holds whatever was drawn by lot or came out of Perl, so replaying them
//! needs no random numbers and runs no code. [`Interpreter`](crate::perl::Interpreter) runs the snippets.

pub(crate) mod built_in_only;
mod cli;
mod exhibit;
mod game;
mod listing;
mod play;
mod results;
pub(crate) mod roms;
mod rules;
mod tournament;
mod view;
mod words;

pub use crate::services::perl::Crash;
pub(crate) use crate::services::perl::{Guard, LONGEST_TEXT, Limits, Perl, Unavailable};
pub(crate) use cli::COMMAND_LINE;
pub(crate) use game::GAME;
pub use rules::{
    Effect, Event, Happening, IllegalMove, Move, NotAMove, Outcome, Parameters, Phase, Player, Ruleset, SetupError,
    Snippet, UnknownRules, War,
};
