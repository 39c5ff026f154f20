//! The board, its moves and the puzzles made from them, free of input and output.

mod board;
pub mod puzzle;

pub use board::{Board, BoardError, IllegalMove, Letter, Move};
