//! Rotate, by Robert Newman: put sixteen letters in order by turning squares of four.

mod board;
mod solver;

pub use board::{Board, BoardError, IllegalMove, Letter, Move};
pub use solver::{Solution, solve, solve_with_special};
