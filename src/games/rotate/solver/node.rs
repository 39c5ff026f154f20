//! A board on the way to a solution, and the steps worth trying from it.

use super::step::{SWAPS, Step, TURNS};
use crate::games::rotate::{Board, Letter};

const SWAP_BITS: u32 = (1 << SWAPS.end) - 1;
const STEP_BITS: u32 = (1 << TURNS.end) - 1;

/// A node of the search: a board, and how it was reached.
#[derive(Clone, Copy)]
pub struct Node {
    /// The letter at each place.
    pub letters: [u8; 16],
    /// The place of each letter: the inverse of `letters`.
    pub places: [u8; 16],
    pub may_swap: bool,
    /// The index of the node before this one, among those that were expanded together.
    pub parent: u32,
    /// The step that led here.
    pub step: u8,
    /// How many times in a row that step has been made.
    run: u8,
    /// A bit for each step that would only repeat a board reached in another order, or sooner.
    redundant: u32,
}

impl Node {
    pub fn root(board: Board, may_swap: bool) -> Self {
        let places = std::array::from_fn(|letter| board.place_of(Letter(letter as u8)) as u8);
        Self { letters: board.0, places, may_swap, parent: 0, step: 0, run: 0, redundant: 0 }
    }

    pub fn is_solved(&self) -> bool {
        self.letters == Board::SOLVED.0
    }

    /// Adds the nodes one step on to `children`.
    pub fn expand(&self, parent: u32, steps: &[Step], children: &mut Vec<Self>) {
        let legal = if self.may_swap { STEP_BITS } else { STEP_BITS & !SWAP_BITS };
        let mut untried = legal & !self.redundant;
        while untried != 0 {
            let index = untried.trailing_zeros() as u8;
            let bit = 1 << index;
            let step = &steps[usize::from(index)];
            untried ^= bit;

            let child = children.push_mut(*self);
            for (from, to) in step.from.into_iter().zip(step.to) {
                let letter = self.letters[usize::from(from % 16)];
                child.letters[usize::from(to % 16)] = letter;
                child.places[usize::from(letter % 16)] = to;
            }
            child.may_swap &= bit & SWAP_BITS == 0;
            child.parent = parent;
            child.step = index;
            child.run = if index == self.step { self.run + 1 } else { 1 };
            // Steps that commute are made in rising order only, and a fourth turn would undo three.
            child.redundant = step.commutes_with & (self.redundant | (bit - 1)) | if child.run == 3 { bit } else { 0 };
        }
    }
}
