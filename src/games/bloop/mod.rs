//! Bugs and Loops: players take turns to add rules to a small Turing machine.

mod cli;
mod game;
mod listing;
mod moves;
mod notation;
mod opening;
mod opponent;
mod play;
mod position;
mod run;
mod turing;
mod view;
mod words;

pub(crate) use game::PROGRAM;
pub use notation::NotationError;
pub use opponent::{Strength, Turn, choose_placement, choose_turn};
pub use position::{IllegalTurn, Position};
pub use turing::{Colour, Configuration, Head, Motion, Outcome, Pair, Repertoire, Rule, Tape};
