//! Bugs and Loops: players take turns to add rules to a small Turing machine.

mod notation;
mod opponent;
mod position;
mod turing;

pub use notation::NotationError;
pub use opponent::{Strength, Turn, choose_placement, choose_turn};
pub use position::{IllegalTurn, Position};
pub use turing::{Colour, Configuration, Head, Motion, Outcome, Pair, Repertoire, Rule, Tape};
