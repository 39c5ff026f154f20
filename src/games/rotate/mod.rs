//! Rotate, by Robert Newman: put sixteen letters in order by turning squares of four.

mod board;

pub use board::{Board, BoardError, IllegalMove, Letter, Move};
