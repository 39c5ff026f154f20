//! Bugs and Loops: players take turns to add rules to a small Turing machine.

mod cli;
mod exhibit;
mod game;
mod level;
mod listing;
mod play;
mod progress;
mod rules;
mod solver;
mod view;
mod words;

pub(crate) use cli::COMMAND_LINE;
pub(crate) use game::GAME;
pub use rules::{
    Colour, Configuration, Head, IllegalTurn, Motion, NotationError, Outcome, Pair, Position, Repertoire, Rule, Tape,
};
pub use solver::{Strength, Turn, choose_placement, choose_turn};
