//! Moves named by place instead of by letter.

use std::ops::Range;

use crate::games::rotate::{Board, Letter, Move};

/// Where the swaps are in [`steps`]. They come first so that a search swaps as early as it can,
/// since the bounds are tighter once the swap is spent.
pub const SWAPS: Range<usize> = 0..12;
/// Where the turns are in [`steps`].
pub const TURNS: Range<usize> = 12..21;

/// A turn or a swap at a fixed place.
#[derive(Clone, Copy)]
pub struct Step {
    /// The letter at `from[i]` goes to `to[i]`. A swap lists its two places twice.
    pub from: [u8; 4],
    pub to: [u8; 4],
    /// A bit for each step that shares no place with this one.
    pub commutes_with: u32,
}

impl Step {
    /// Where the letter at `place` goes.
    pub fn carries(&self, place: usize) -> usize {
        self.from.iter().position(|&from| usize::from(from) == place).map_or(place, |index| self.to[index].into())
    }
}

/// Every swap, then every turn.
pub fn steps() -> [Step; TURNS.end] {
    let swaps = (0..16).filter(|left| left % 4 < 3).map(|left| [left, left + 1, left, left + 1]);
    let cycles: Vec<_> = swaps.chain(Board::CORNERS.map(Board::ring)).map(|cycle| cycle.map(|at| at as u8)).collect();
    std::array::from_fn(|step| {
        let from @ [a, b, c, d] = cycles[step];
        let apart = (0..cycles.len()).filter(|&other| cycles[other].iter().all(|place| !from.contains(place)));
        Step { from, to: [b, c, d, a], commutes_with: apart.map(|other| 1 << other).sum() }
    })
}

/// The keys that play `path`, a list of indices into [`steps`], from `board`.
pub fn moves(mut board: Board, path: &[usize]) -> Vec<Move> {
    let steps = steps();
    let play = |&step: &usize| {
        let letter = Letter(board.0[usize::from(steps[step].from[0])]);
        let keys = if SWAPS.contains(&step) { Move::Swap(letter) } else { Move::Turn(letter) };
        board = board.after(keys).expect("every step is legal");
        keys
    };
    path.iter().map(play).collect()
}
