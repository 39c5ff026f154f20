//! Making a real board of a sketch that has passed: choosing its parts, and adding those that no ball meets.

use super::super::circuit::members;
use super::super::slots::{self, Slots};
use super::{Problem, Sketch, Slice};
use crate::games::tumble::{Board, Inventory, Part, PartKind, Peg, Side};

/// The work charged for looking at one board, in the units of `Effort`.
const BOARD_WORK: u64 = 1_000;
/// The most boards that are looked at for one sketch.
const MOST_BOARDS: u32 = 100_000;

/// What a board needs next.
enum Need {
    Nothing,
    /// The train on this peg must grow: to reach the rest of its cell, or to come earlier in reading order.
    Growth(Peg),
    /// A named bit that no ball meets must go on one of these pegs.
    IdleBit(Slots),
    /// No added part can make it right.
    Impossible,
}

/// The search for the gears, the linking gear bits and the idle bits of one sketch.
struct Finisher<'a> {
    problem: &'a Problem<'a>,
    sketch: Sketch,
    allowed: Inventory,
    budget: usize,
    boards: u32,
    slice: &'a mut Slice,
}

/// Looks for a board of at most `budget` parts that is as the sketch says, and notes the result in `slice`.
pub(super) fn finish(problem: &Problem, sketch: &Sketch, budget: usize, slice: &mut Slice) {
    let sketch = with_kinds(problem, *sketch);
    let mut board = problem.kept.clone();
    for peg in slots::pegs(sketch.added | sketch.bits) {
        let has = |pegs: Slots| pegs & slots::only(peg) != 0;
        let side = Side::of_bit(has(sketch.at_first));
        let part = match board.get(peg) {
            Some(Part::GearBit(_)) => Part::GearBit(side),
            _ if has(sketch.geared) => Part::GearBit(side),
            _ if has(sketch.bits) => Part::Bit(side),
            _ if has(sketch.interceptors) => Part::Interceptor,
            _ if has(sketch.crossovers) => Part::Crossover,
            _ => Part::Ramp(Side::of_bit(has(sketch.ramps[1]))),
        };
        board.set(peg, Some(part));
    }
    let mut finisher = Finisher { problem, sketch, allowed: problem.puzzle.parts().into(), budget, boards: 0, slice };
    let found = finisher.complete(board);
    finisher.slice.found = found;
}

/// Gives each new peg the plainest part that leaves enough for the others.
fn with_kinds(problem: &Problem, mut sketch: Sketch) -> Sketch {
    for peg in slots::pegs(sketch.added & !sketch.interceptors).map(slots::only) {
        let limited = |kind| {
            let mut next = sketch;
            next.limit(peg, kind);
            next.is_within_parts(problem).then_some(next)
        };
        sketch = [PartKind::Ramp, PartKind::Crossover, PartKind::Bit].into_iter().find_map(limited).unwrap_or(sketch);
    }
    sketch
}

impl Finisher<'_> {
    /// Tries every way to add what the board lacks. A bit that is alone is a plain one until the end.
    fn complete(&mut self, board: Board) -> Option<Board> {
        let (used, allowed) = (board.inventory(), self.allowed);
        let bits = |parts: Inventory| parts[PartKind::Bit] + parts[PartKind::GearBit];
        if bits(used) > bits(allowed) || [PartKind::Gear, PartKind::GearBit].iter().any(|&it| used[it] > allowed[it]) {
            return None;
        } else if used.total() > self.budget {
            self.slice.over_budget = true;
            return None;
        } else if self.boards == MOST_BOARDS {
            self.slice.inconclusive = true;
            return None;
        }
        self.boards += 1;
        self.slice.work += BOARD_WORK;
        let with = |board: &Board, peg, part| {
            let mut board = board.clone();
            board.set(peg, Some(part));
            board
        };
        match self.need(&board) {
            Need::Impossible => None,
            Need::Nothing => self.settle(board),
            Need::IdleBit(pegs) => {
                slots::pegs(pegs).find_map(|peg| self.complete(with(&board, peg, Part::Bit(Side::Left))))
            }
            Need::Growth(peg) if !self.problem.allows_trains || self.problem.plain_bits & slots::only(peg) != 0 => None,
            Need::Growth(peg) => {
                let gear_bit = Part::GearBit(Side::of_bit(board.points_right(peg)));
                let board = with(&board, peg, gear_bit);
                let mut places: Vec<Peg> = board.train(peg).into_iter().flat_map(Peg::neighbours).collect();
                places.retain(|&place| board.get(place).is_none());
                // A gear that a link cannot hold comes last.
                places.sort_by_key(|&place| (place.rival_in_url().is_some(), place));
                places.dedup();
                let moves = places.into_iter().flat_map(|place| [(place, Part::Gear), (place, gear_bit)]);
                moves
                    .filter(|&(place, part)| place.takes(part))
                    .find_map(|(place, part)| self.complete(with(&board, place, part)))
            }
        }
    }

    fn need(&mut self, board: &Board) -> Need {
        let sketch = &self.sketch;
        let mut cells: Vec<Slots> = board.cells().into_iter().map(slots::of).collect();
        let mut unfinished = None;
        for cell in cells.iter().map(|cell| cell & sketch.bits) {
            let Some(peg) = slots::first(cell) else { continue };
            let planned = sketch.cell(slots::only(peg));
            if cell & !planned != 0 {
                return Need::Impossible;
            }
            unfinished = unfinished.or((cell != planned).then_some(peg));
        }
        if let Some(peg) = unfinished {
            return Need::Growth(peg);
        }

        let pegged: Slots = members(sketch.seated & !self.problem.ordered).map(|it| 1 << sketch.seats[it]).sum();
        cells.retain(|cell| cell & pegged == 0);
        let before = |cell: Slots| (cell & cell.wrapping_neg()).wrapping_sub(1);
        let mut passed = 0;
        for (place, address) in members(self.problem.ordered).enumerate() {
            let cell = cells.get(place).copied().unwrap_or(0);
            let seat = (sketch.seated >> address & 1 == 1).then(|| 1 << sketch.seats[address]);
            if seat.map_or(cell != 0 && cell & sketch.bits == 0, |seat| cell & seat != 0) {
                passed = before(cell);
                continue;
            }
            // The order could also be mended by gearing a kept cell that no ball meets to another, or by moving a train
            // up to make room for an idle bit. Neither is tried.
            let room = self.budget - board.inventory().total();
            let has_other_ways = sketch.unmet & !self.problem.plain_bits != 0 || seat.is_none();
            if self.problem.allows_trains && has_other_ways {
                self.slice.inconclusive |= room > usize::from(seat.is_none());
                self.slice.over_budget = true;
            }
            return match seat.and_then(slots::first) {
                Some(peg) => Need::Growth(peg),
                None => Need::IdleBit(slots::all() & before(cell) & !passed & !slots::holding(board, |_| true)),
            };
        }
        Need::Nothing
    }

    /// Makes each train point one way, puts gear bits in place of the plain bits that are too many, and runs the board.
    fn settle(&mut self, mut board: Board) -> Option<Board> {
        for cell in board.cells() {
            let leader = cell.iter().find(|&&peg| self.sketch.bits & slots::only(peg) != 0).unwrap_or(&cell[0]);
            let part = board.get(*leader);
            cell.into_iter().for_each(|peg| board.set(peg, part));
        }
        let cells = board.cells();
        for peg in slots::pegs(slots::holding(&board, |part| matches!(part, Part::Bit(_))) & !self.problem.plain_bits) {
            let mut changed = board.clone();
            changed.set(peg, Some(Part::GearBit(Side::of_bit(board.points_right(peg)))));
            if board.inventory()[PartKind::Bit] > self.allowed[PartKind::Bit] && changed.cells() == cells {
                board = changed;
            }
        }
        self.slice.work += BOARD_WORK * self.problem.cases.len() as u64;
        let is_solved = board.judge(self.problem.puzzle).solved();
        self.slice.inconclusive |= !is_solved;
        is_solved.then_some(board)
    }
}
