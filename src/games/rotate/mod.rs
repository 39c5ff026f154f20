//! Rotate, by Robert Newman: put sixteen letters in order by turning squares of four.

mod board;
mod cli;
mod game;
mod listing;
mod play;
mod puzzle;
mod solver;
mod standing;
mod view;
mod words;

pub use board::{Board, BoardError, IllegalMove, Letter, Move};
pub(crate) use game::PROGRAM;
use solver::solve_unless;
pub use solver::{Solution, solve, solve_with_special};
