//! Turing Tumble, the marble computer: as a machine with one instruction, and as parts on a board.

mod cli;
mod exhibit;
mod game;
mod layout;
mod lessons;
mod listing;
mod play;
mod progress;
mod puzzle_list;
mod roms;
mod rules;
mod solver;
mod view;
mod words;

pub(crate) use cli::COMMAND_LINE;
pub(crate) use game::GAME;
pub use layout::{Effort, Fewest, Layout, LayoutResult, LayoutSearch, Obstacle, Placement};
use rules::board::Ending;
pub use rules::{
    Balls, Board, BoardError, BoardVerdict, Breach, Case, Colour, Failure, FreeFall, ImportError, Inventory, Memory,
    Mismatch, NoSuchCell, Outcome, Output, OutputError, Part, PartKind, Parts, Peg, PegError, Program, ProgramError,
    ProgramFault, Puzzle, PuzzleError, SharedBoard, Side, TooManyInterceptors, Translation, UrlError, Verdict,
    WrongPeg,
};
pub use solver::{Answer, Progress, Solver};
