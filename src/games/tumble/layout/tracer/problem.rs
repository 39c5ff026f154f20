//! What stays the same throughout a search: the cases, the parts that are on the board, and those that may be added.

use super::super::slots::{self, Slots};
use super::ways::{self, Levers};
use crate::games::tumble::{Board, Case, Inventory, Part, PartKind, Puzzle};

/// A puzzle and the board that its answer must keep, as sets of pegs.
pub(super) struct Problem<'a> {
    pub puzzle: &'a Puzzle,
    pub kept: &'a Board,
    /// The shortest first, since they show a fault after the fewest choices.
    pub cases: Vec<Case>,
    /// Each entry with the levers to which some ball must get from it.
    pub ways: Vec<(Slots, Levers)>,
    pub spare: Inventory,
    /// The pegs of the kept parts that balls can come to.
    pub taken: Slots,
    /// The number of kept parts, and of the gears among them.
    pub parts: usize,
    pub gears: usize,
    pub plain_bits: Slots,
    /// The kept bits and gear bits that may start either way, because they belong to the set-up.
    pub turnable: Slots,
    /// The kept cells.
    pub cells: Vec<Slots>,
    /// The named interceptors, by their numbers.
    pub catchers: Vec<Slots>,
    /// The named bits without pegs, which go by reading order, as a set of addresses.
    pub ordered: u32,
    pub allows_trains: bool,
}

impl<'a> Problem<'a> {
    pub(super) fn new(puzzle: &'a Puzzle, kept: &'a Board) -> Self {
        let allowed = Inventory::from(puzzle.parts());
        let mut cases = puzzle.cases().to_vec();
        cases.sort_by_key(Case::length);
        let unplaced = puzzle.pegs().iter().enumerate().filter(|(_, peg)| peg.is_none());
        Self {
            puzzle,
            kept,
            ways: ways::called_for(&cases),
            cases,
            spare: allowed.without(kept.inventory()),
            taken: slots::holding(kept, |_| true),
            parts: kept.inventory().total(),
            gears: kept.inventory()[PartKind::Gear],
            plain_bits: slots::holding(kept, |part| matches!(part, Part::Bit(_))),
            turnable: slots::turnable(puzzle, kept),
            cells: kept.cells().into_iter().map(slots::of).collect(),
            catchers: puzzle.catchers().iter().map(|&peg| slots::only(peg)).collect(),
            ordered: unplaced.map(|(address, _)| 1 << address).sum(),
            allows_trains: allowed.allows_trains(),
        }
    }

    /// The kept cell that has this peg, or else the peg alone.
    pub(super) fn cell_with(&self, peg: Slots) -> Slots {
        self.cells.iter().copied().find(|cell| cell & peg != 0).unwrap_or(peg)
    }
}
