//! Rotate, by Robert Newman: put sixteen letters in order by turning squares of four.

mod cli;
mod exhibit;
mod game;
mod listing;
mod play;
mod progress;
mod rules;
mod solver;
mod view;
mod words;

pub(crate) use cli::COMMAND_LINE;
pub(crate) use game::GAME;
pub use rules::{Board, BoardError, IllegalMove, Letter, Move};
use solver::solve_unless;
pub use solver::{Solution, solve, solve_with_special};
