//! Shortest solutions, by iterative deepening over pattern tables.

mod bounds;
mod flood;
mod node;
mod search;
mod step;
mod table;
#[cfg(test)]
mod tests;
mod tier;
mod workers;

use std::num::NonZero;
use std::sync::atomic::AtomicBool;
use std::thread;

use super::{Board, Move};
use node::Node;
use search::Outcome;
use workers::Workers;

/// Up to this length, the search with the special move has no budget, so its result is always proven.
const ALWAYS_PROVEN: usize = 17;
/// The table look-ups that the search with the special move may spend on each greater length: a second or two.
const SPECIAL_BUDGET: u64 = 150_000_000;

/// A way to put a board in order.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The moves, first to last.
    pub moves: Vec<Move>,
    /// Whether it is proven that no solution is shorter.
    pub optimal: bool,
}

/// A shortest solution by regular moves.
///
/// The first board that needs more than 17 moves builds about 30 MB of tables, which stay in memory. Random boards
/// take a fraction of a second; the very deepest, such as the solved board on its side, take many seconds.
pub fn solve(board: Board) -> Solution {
    solve_unless(board, false, &AtomicBool::new(false)).expect("nothing cancels it")
}

/// A solution with at most one special move, never longer than that of [`solve`].
///
/// It is a proven shortest one for every board that can be solved in 17 moves, and for nearly all others. For the
/// rest it is the best found in a fixed amount of work for each length, on top of the work of [`solve`]. A board gets
/// the same answer on every machine.
pub fn solve_with_special(board: Board) -> Solution {
    solve_unless(board, true, &AtomicBool::new(false)).expect("nothing cancels it")
}

/// [`solve`] or [`solve_with_special`], but gives up soon after `cancelled` is set.
pub(super) fn solve_unless(board: Board, special: bool, cancelled: &AtomicBool) -> Option<Solution> {
    let threads = thread::available_parallelism().map_or(1, NonZero::get);
    deepen(board, special.then_some(SPECIAL_BUDGET), Workers { threads, cancelled })
}

/// Tries each length in turn, with the special move if there is a budget for it.
fn deepen(board: Board, special_budget: Option<u64>, workers: Workers) -> Option<Solution> {
    let mut optimal = true;
    // Every move is an odd permutation, so the lengths of a board's solutions all have its parity.
    let mut length = parity(board);
    loop {
        let budget = special_budget.filter(|_| length > ALWAYS_PROVEN).unwrap_or(u64::MAX);
        let mut outcome = tier::search(Node::root(board, special_budget.is_some()), length, budget, workers)?;
        let gave_up = matches!(outcome, Outcome::Unknown);
        if gave_up {
            // The answer must not pass the length of the regular solution.
            outcome = tier::search(Node::root(board, false), length, u64::MAX, workers)?;
        }
        if let Outcome::Found(path) = outcome {
            return Some(Solution { moves: step::moves(board, &path), optimal });
        }
        optimal &= !gave_up;
        length += 2;
    }
}

fn parity(Board(letters): Board) -> usize {
    (0..16).map(|place| letters[..place].iter().filter(|&&earlier| earlier > letters[place]).count()).sum::<usize>() % 2
}
