//! Judging a board.

use super::{Board, FreeFall, Peg};
use crate::games::tumble::{Breach, Case, Mismatch, Puzzle};

/// The result of judging a board against a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BoardVerdict {
    /// A result for each of the puzzle's cases, in order.
    pub cases: Vec<Result<(), Failure>>,
    /// The rules about parts and levers that it breaks.
    pub breaches: Vec<Breach>,
    /// The trains that cannot be built, as [`Board::mixed_trains`] gives them.
    pub mixed_trains: Vec<Peg>,
}

/// How a board fails a case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Failure {
    /// The run ends with the wrong result.
    Mismatch(Mismatch),
    /// A ball falls freely.
    FreeFall(FreeFall),
}

impl BoardVerdict {
    /// Whether it passes every case within the rules.
    pub fn solved(&self) -> bool {
        self.breaches.is_empty() && self.mixed_trains.is_empty() && self.cases.iter().all(Result::is_ok)
    }
}

impl Board {
    /// A copy of this board with the puzzle's bits set as `case` requires. Bits that the board lacks are ignored.
    pub(crate) fn set_for(&self, case: &Case) -> Self {
        let mut board = self.clone();
        for (address, cell) in self.cells().iter().enumerate() {
            if case.before.get(address).is_some_and(|value| value != self.points_right(cell[0])) {
                board.turn(cell[0]);
            }
        }
        board
    }

    /// Runs the board on every case, and counts its parts. The puzzle's bits are the board's first cells.
    pub fn judge(&self, puzzle: &Puzzle) -> BoardVerdict {
        let mut forbidden_lever = None;
        let cases = puzzle.cases().iter().map(|case| {
            let outcome = self.set_for(case).run_watching(case.balls, case.start, |lever| {
                if !puzzle.parts().allows_lever(lever) {
                    forbidden_lever = Some(lever);
                }
            });
            case.check(&outcome.map_err(Failure::FreeFall)?).map_err(Failure::Mismatch)
        });
        let cases = cases.collect();

        let cells = self.cells().len();
        let incomplete = puzzle.registers().iter().filter(|register| register.addresses.end > cells);
        let mut breaches = self.inventory().beyond(puzzle.parts().into());
        if let Some(lever) = forbidden_lever {
            breaches.push(Breach::Lever(lever));
        }
        breaches.extend(incomplete.map(|register| Breach::MissingBit(register.name.clone())));
        BoardVerdict { cases, breaches, mixed_trains: self.mixed_trains() }
    }
}
