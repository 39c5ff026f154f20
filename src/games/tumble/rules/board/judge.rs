//! Judging a board.

use super::{Board, FreeFall, Peg};
use crate::games::tumble::{Breach, Case, Mismatch, Outcome, Puzzle};

/// The result of judging a board against a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BoardVerdict {
    /// A result for each of the puzzle's cases, in order.
    pub cases: Vec<Result<(), Failure>>,
    /// The rules about parts and levers that it breaks.
    pub breaches: Vec<Breach>,
    /// The first gear bit of each train that cannot be built, because its gear bits point different ways.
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
    pub(crate) fn set_for(&self, puzzle: &Puzzle, case: &Case) -> Self {
        let mut board = self.clone();
        for (address, cell) in puzzle.cells_of(self).iter().enumerate() {
            if let Some((&peg, value)) = cell.first().zip(case.before.get(address))
                && value != self.points_right(peg)
            {
                board.turn(peg);
            }
        }
        board
    }

    /// The outcome of a run that left the board like this, with its bits and interceptors numbered as the puzzle does.
    pub(crate) fn outcome_for(&self, puzzle: &Puzzle, outcome: Outcome) -> Outcome {
        let renumbered = |(number, colour): (u8, _)| {
            let peg = self.interceptors().nth(number.into())?;
            Some((puzzle.interceptors_of(self).iter().position(|&other| other == peg)? as u8, colour))
        };
        let memory = self.memory_of(&puzzle.cells_of(self));
        Outcome { memory, intercepted: outcome.intercepted.and_then(renumbered), ..outcome }
    }

    /// Runs the board on every case, counts its parts, and checks that it keeps the set-up. Those of the puzzle's
    /// bits that have no pegs of their own are the board's first cells.
    pub fn judge(&self, puzzle: &Puzzle) -> BoardVerdict {
        let mut forbidden_lever = None;
        let cases = puzzle.cases().iter().map(|case| {
            let mut board = self.set_for(puzzle, case);
            let outcome = board.run_watching(case.balls, case.start, |lever| {
                if !puzzle.parts().allows_lever(lever) {
                    forbidden_lever = Some(lever);
                }
            });
            case.check(&board.outcome_for(puzzle, outcome.map_err(Failure::FreeFall)?)).map_err(Failure::Mismatch)
        });
        let cases = cases.collect();

        let mut breaches = self.inventory().beyond(puzzle.parts().into());
        breaches.extend(forbidden_lever.map(Breach::Lever));
        breaches.extend(puzzle.missing_from(self, &puzzle.cells_of(self)));
        BoardVerdict { cases, breaches, mixed_trains: self.mixed_trains() }
    }
}
