//! Sets of the 51 pegs that balls pass, each in a machine word.

use super::circuit::members;
use crate::games::tumble::rules::board::Below;
use crate::games::tumble::{Board, Colour, Part, Peg, Puzzle, Side};

/// A bit set of the pegs that balls pass. They occupy every second place of the grid, so a peg's bit is half its index.
pub(super) type Slots = u64;

const COUNT: usize = Slots::BITS as usize;
/// The difference in bit number between a peg and the peg below it, on the left and on the right.
const STEP: [usize; 2] = [5, 6];

const fn peg_of(slot: usize) -> Option<Peg> {
    Peg::at_index(2 * slot + 1)
}

pub(super) const fn slot_of(peg: Peg) -> usize {
    peg.index() / 2
}

/// Tables of the board's shape, computed at compile time.
struct Geometry {
    all: Slots,
    pegs: [Option<Peg>; COUNT],
    rows: [Slots; Peg::SPAN as usize],
    /// By side: the pegs with another peg below them.
    above_peg: [Slots; 2],
    /// By colour and side: the pegs with that lever below them.
    above_lever: [[Slots; 2]; 2],
    /// Each peg, with all that a ball can reach from it.
    cones: [Slots; COUNT],
}

static GEOMETRY: Geometry = {
    let mut geometry = Geometry {
        all: 0,
        pegs: [None; COUNT],
        rows: [0; Peg::SPAN as usize],
        above_peg: [0; 2],
        above_lever: [[0; 2]; 2],
        cones: [0; COUNT],
    };
    let mut slot = COUNT;
    while slot > 0 {
        slot -= 1;
        let Some(peg) = peg_of(slot) else { continue };
        geometry.all |= 1 << slot;
        geometry.pegs[slot] = Some(peg);
        geometry.rows[peg.y() as usize] |= 1 << slot;
        geometry.cones[slot] = 1 << slot;
        let mut side = 0;
        while side < 2 {
            match peg.below(Side::BOTH[side]) {
                Below::Peg(next) => {
                    geometry.above_peg[side] |= 1 << slot;
                    geometry.cones[slot] |= geometry.cones[slot_of(next)];
                }
                Below::Lever(colour) => geometry.above_lever[colour as usize][side] |= 1 << slot,
                Below::Wall => {}
            }
            side += 1;
        }
    }
    geometry
};

pub(super) fn all() -> Slots {
    GEOMETRY.all
}

pub(super) fn row(y: u8) -> Slots {
    GEOMETRY.rows[usize::from(y)]
}

/// The pegs that have one of `slots` below them on `side`.
pub(super) fn above(slots: Slots, side: Side) -> Slots {
    slots >> STEP[side as usize] & GEOMETRY.above_peg[side as usize]
}

pub(super) fn above_lever(colour: Colour, side: Side) -> Slots {
    GEOMETRY.above_lever[colour as usize][side as usize]
}

/// The pegs that lie below one of `slots` on `side`.
pub(super) fn below(slots: Slots, side: Side) -> Slots {
    (slots & GEOMETRY.above_peg[side as usize]) << STEP[side as usize]
}

/// These pegs, and all that a ball can reach from them.
pub(super) fn cone(mut slots: Slots) -> Slots {
    let mut cone = 0;
    while slots != 0 {
        cone |= GEOMETRY.cones[slots.trailing_zeros() as usize];
        slots &= !cone;
    }
    cone
}

pub(super) fn only(peg: Peg) -> Slots {
    1 << slot_of(peg)
}

pub(super) fn of(pegs: impl IntoIterator<Item = Peg>) -> Slots {
    pegs.into_iter().fold(0, |slots, peg| slots | only(peg))
}

/// The pegs at which a ball would meet a part that is `wanted`.
pub(super) fn holding(board: &Board, wanted: impl Fn(Part) -> bool) -> Slots {
    of(board.parts().filter(|&(peg, part)| peg.takes_any_part() && wanted(part)).map(|(peg, _)| peg))
}

/// The bits and gear bits of a board that may start either way, because their cells have a part of the set-up.
pub(super) fn turnable(puzzle: &Puzzle, board: &Board) -> Slots {
    let cells = board.cells().into_iter().filter(|cell| cell.iter().any(|&peg| puzzle.setup().get(peg).is_some()));
    of(cells.flatten())
}

/// The first of some pegs in reading order.
pub(super) fn first(slots: Slots) -> Option<Peg> {
    *GEOMETRY.pegs.get(slots.trailing_zeros() as usize)?
}

pub(super) fn pegs(slots: Slots) -> impl Iterator<Item = Peg> {
    members(slots).filter_map(|slot| GEOMETRY.pegs[slot])
}
