//! Bugs and Loops: players take turns to add rules to a small Turing machine.

mod notation;
mod position;
mod turing;

pub use notation::NotationError;
pub use position::{IllegalTurn, Position};
pub use turing::{Colour, Configuration, Head, Motion, Outcome, Pair, Repertoire, Rule, Tape};
