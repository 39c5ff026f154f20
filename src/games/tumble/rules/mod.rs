//! Boards, programs and puzzles, and what the balls do on them, free of input and output.

pub mod board;
pub mod import;
pub mod program;
pub mod puzzle;
pub mod solution;

pub use board::{
    Board, BoardError, BoardVerdict, Failure, FreeFall, Inventory, NoSuchCell, Part, PartKind, Peg, PegError, Side,
    TooManyInterceptors, Translation, UrlError, WrongPeg,
};
pub use import::{ImportError, SharedBoard};
pub use program::{Balls, Colour, Memory, Outcome, Output, OutputError, Program, ProgramError, ProgramFault};
pub use puzzle::{Breach, Case, Mismatch, Parts, Puzzle, PuzzleError, Verdict};
