//! What the router has to work with: the parts that are on the board already, and those that it may add.

use super::slots::{self, Slots, slot_of};
use crate::games::tumble::{Board, Inventory, Part, PartKind, Side};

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
}

impl Site {
    /// The site for a board whose parts are to be kept. They must be among those allowed, and those in the box.
    pub(in super::super) fn new(kept: Board, allowed: Inventory) -> Self {
        let holding = |wanted: Part| {
            let pegs = kept.parts().filter(|&(_, part)| part == wanted);
            pegs.fold(0, |slots: Slots, (peg, _)| slots | 1 << slot_of(peg))
        };
        let taken = kept.parts().filter(|(peg, _)| peg.takes_any_part());
        let free = taken.fold(slots::all(), |free, (peg, _)| free & !(1 << slot_of(peg)));
        let trains = kept.cells().into_iter().filter(|cell| cell.len() > 1);
        Self {
            trains: trains.map(|cell| cell.into_iter().map(slots::only).sum()).collect(),
            spare: allowed.without(kept.inventory()),
            free,
            passing: Side::BOTH.map(|side| free | holding(Part::Ramp(side)) | holding(Part::Crossover)),
            bits: Side::BOTH.map(|side| holding(Part::Bit(side))),
            gear_bits: Side::BOTH.map(|side| holding(Part::GearBit(side))),
            interceptors: holding(Part::Interceptor),
            kept,
            allowed,
        }
    }

    /// The free pegs, if a part of this kind is left to put on one.
    pub(super) fn free_for(&self, kind: PartKind) -> Slots {
        if self.spare[kind] > 0 { self.free } else { 0 }
    }

    /// Whether two gear bits can be coupled at all.
    pub(in super::super) fn allows_trains(&self) -> bool {
        self.allowed[PartKind::GearBit] > 1 && self.allowed[PartKind::Gear] > 0
    }
}
