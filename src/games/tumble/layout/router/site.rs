//! What the router has to work with: the parts that are on the board already, and those that it may add.

use super::super::slots::{self, Slots};
use crate::games::tumble::{Board, Inventory, Part, PartKind, Puzzle, Side};

/// The board that a layout starts from, as sets of pegs, and the parts that may be added to it.
pub(in super::super) struct Site {
    pub(in super::super) kept: Board,
    pub(in super::super) allowed: Inventory,
    pub(super) spare: Inventory,
    pub(super) free: Slots,
    /// For each side, the pegs that can pass a ball on to that side.
    pub(super) passing: [Slots; 2],
    /// By the way they point: the kept bits, and the kept gear bits.
    pub(super) bits: [Slots; 2],
    pub(super) gear_bits: [Slots; 2],
    pub(super) interceptors: Slots,
    /// The gear bits of each kept train that has several.
    pub(super) trains: Vec<Slots>,
    /// The kept bits and gear bits that may start either way.
    pub(super) turnable: Slots,
    /// For each named bit, the kept cell that it must be, or none.
    pub(in super::super) pegged: Vec<Slots>,
    /// The peg of each named interceptor.
    pub(super) catchers: Vec<Slots>,
    /// Whether some boards are left out, so that a failure is no proof.
    pub(in super::super) has_guesses: bool,
}

impl Site {
    /// The site for a board whose parts are to be kept. They must be among those allowed, and those in the box.
    pub(in super::super) fn new(kept: Board, allowed: Inventory, turnable: Slots) -> Self {
        let holding = |wanted: Part| slots::holding(&kept, |part| part == wanted);
        let pointing = |part: Part| holding(part) | holding(part.turned()) & turnable;
        let free = slots::all() & !slots::holding(&kept, |_| true);
        Self {
            trains: kept.cells().into_iter().filter(|cell| cell.len() > 1).map(slots::of).collect(),
            spare: allowed.without(kept.inventory()),
            free,
            passing: Side::BOTH.map(|side| free | holding(Part::Ramp(side)) | holding(Part::Crossover)),
            bits: Side::BOTH.map(|side| pointing(Part::Bit(side))),
            gear_bits: Side::BOTH.map(|side| pointing(Part::GearBit(side))),
            interceptors: holding(Part::Interceptor),
            turnable,
            pegged: Vec::new(),
            catchers: Vec::new(),
            has_guesses: false,
            kept,
            allowed,
        }
    }

    /// The site for a board that holds a puzzle's required parts. The registers' empty pegs get plain bits while these last.
    pub(in super::super) fn for_puzzle(puzzle: &Puzzle, board: &Board) -> Self {
        let allowed = Inventory::from(puzzle.parts());
        let mut kept = board.clone();
        let turnable = slots::turnable(puzzle, board);
        // The router starts a named cell at 0, and the gear bits that no ball meets must agree with it.
        for peg in slots::pegs(turnable) {
            if kept.points_right(peg) {
                kept.turn(peg);
            }
        }
        for &peg in puzzle.pegs().iter().flatten().filter(|&&peg| board.get(peg).is_none()) {
            let has_bit = kept.inventory()[PartKind::Bit] < allowed[PartKind::Bit];
            kept.set(peg, Some(if has_bit { Part::Bit(Side::Left) } else { Part::GearBit(Side::Left) }));
        }
        let cells = puzzle.pegs().iter().zip(puzzle.cells_of(&kept));
        let pegged: Vec<Slots> = cells.map(|(peg, cell)| peg.map_or(0, |_| slots::of(cell))).collect();
        let has_pegs = puzzle.pegs().iter().any(Option::is_some);
        Self {
            has_guesses: has_pegs && (allowed[PartKind::GearBit] > 0 || pegged.contains(&0)),
            pegged,
            catchers: puzzle.catchers().iter().map(|&peg| slots::only(peg)).collect(),
            ..Self::new(kept, allowed, turnable)
        }
    }

    /// Whether the kept parts can be built from those allowed.
    pub(in super::super) fn is_sound(&self) -> bool {
        self.kept.inventory().beyond(self.allowed).is_empty() && self.kept.mixed_trains().is_empty()
    }

    /// Whether any named bit has a peg, in which case reading order is not kept to.
    pub(in super::super) fn has_pegs(&self) -> bool {
        self.pegged.iter().any(|&cell| cell != 0)
    }

    /// The free pegs, if a part of this kind is left to put on one.
    pub(super) fn free_for(&self, kind: PartKind) -> Slots {
        if self.spare[kind] > 0 { self.free } else { 0 }
    }

    /// Whether two gear bits can be coupled at all.
    pub(in super::super) fn allows_trains(&self) -> bool {
        self.allowed.allows_trains()
    }
}
