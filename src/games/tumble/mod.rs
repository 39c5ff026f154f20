//! Turing Tumble, the marble computer: as a machine with one instruction, and as parts on a board.

mod benches;
mod board;
mod cli;
mod game;
mod layout;
mod play;
mod program;
mod puzzle;
mod sheet;
mod solver;
mod view;
mod work;

use board::Ending;
pub use board::{
    Board, BoardError, BoardVerdict, Failure, FreeFall, Inventory, NoSuchCell, Part, PartKind, Peg, PegError, Side,
    TooManyInterceptors, Translation, UrlError, WrongPeg,
};
pub(crate) use game::PROGRAM;
pub use layout::{Effort, Layout, LayoutResult, LayoutSearch, Obstacle, Placement};
pub use program::{Balls, Colour, Memory, Outcome, Output, OutputError, Program, ProgramError, ProgramFault};
pub use puzzle::{Breach, Case, Mismatch, Parts, Puzzle, PuzzleError, Verdict};
pub use solver::{Answer, Progress, Solver};
