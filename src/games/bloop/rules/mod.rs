//! The Turing machine and the game's rules, free of input and output.

mod notation;
mod position;
mod turing;

pub use notation::NotationError;
pub use position::{IllegalTurn, Position};
pub use turing::{Colour, Configuration, Head, Motion, Outcome, Pair, Repertoire, Rule, Tape};
