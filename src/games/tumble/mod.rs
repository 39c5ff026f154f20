//! Turing Tumble, the marble computer: as a machine with one instruction, and as parts on a board.

mod board;
mod layout;
mod program;
mod puzzle;
mod solver;

pub use board::*;
pub use layout::*;
pub use program::{Balls, Colour, Memory, Outcome, Output, OutputError, Program, ProgramError, ProgramFault};
pub use puzzle::{Breach, Case, Mismatch, Parts, Puzzle, PuzzleError, Verdict};
pub use solver::{Answer, Progress, Solver};
