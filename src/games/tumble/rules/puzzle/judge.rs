//! Judging a program.

use super::super::program::{Colour, Program, Target};
use super::{Mismatch, Puzzle};
use crate::games::tumble::{PartKind, Peg};

/// The result of judging a program against a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// A result for each of the puzzle's cases, in order.
    pub cases: Vec<Result<(), Mismatch>>,
    /// The rules about parts that it breaks.
    pub breaches: Vec<Breach>,
}

impl Verdict {
    /// Whether it passes every case within the rules.
    pub fn solved(&self) -> bool {
        self.breaches.is_empty() && self.cases.iter().all(Result::is_ok)
    }
}

/// A use of parts that the puzzle does not allow.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Breach {
    /// There are too many of some part.
    #[error("too many {part}: {used} used, {allowed} allowed")]
    TooMany {
        /// The part's name, in the plural.
        part: &'static str,
        /// How many there are.
        used: usize,
        /// How many there may be.
        allowed: usize,
    },
    /// In some case a ball trips this lever.
    #[error("no ball may trip the {0} lever")]
    Lever(Colour),
    /// One of the bits of the register with this name has no instruction.
    #[error("a bit is missing for {0}")]
    MissingBit(String),
    /// A register's peg has no bit, or a gear bit that is geared to another named one.
    #[error("register {register} needs a bit of its own on {peg}")]
    MissingBitOn {
        /// The peg.
        peg: Peg,
        /// The register's name.
        register: String,
    },
    /// A part of the set-up is not in its place.
    #[error("the set-up's {kind} on {peg} must stay as it is")]
    Moved {
        /// Its peg.
        peg: Peg,
        /// What it is.
        kind: PartKind,
    },
}

impl Puzzle {
    /// Runs a program on every case, and counts its parts. A program has no pegs, so it is not held to a set-up.
    pub fn judge(&self, program: &Program) -> Verdict {
        let mut forbidden_lever = None;
        let cases = self.cases.iter().map(|case| {
            let mut run = case.begin(program);
            while let Some(fall) = run.drop_ball(program) {
                if let Target::Lever(lever) = fall.end
                    && !self.parts.allows_lever(lever)
                {
                    forbidden_lever = Some(lever);
                }
            }
            case.check(&run.outcome)
        });
        let cases = cases.collect();

        let counts = [
            ("bits", program.parts(), self.parts.instructions()),
            ("gear bits", program.gear_bits(), self.parts.gear_bits.into()),
            ("interceptors", program.interceptors(), self.parts.interceptors.into()),
        ];
        let excesses = counts.into_iter().filter(|(_, used, allowed)| used > allowed);
        let exists = |address| program.instructions().iter().any(|it| usize::from(it.address) == address);
        let incomplete = self.registers.iter().filter(|register| !register.addresses.clone().all(exists));
        let breaches = excesses
            .map(|(part, used, allowed)| Breach::TooMany { part, used, allowed })
            .chain(forbidden_lever.map(Breach::Lever))
            .chain(incomplete.map(|register| Breach::MissingBit(register.name.clone())));
        Verdict { cases, breaches: breaches.collect() }
    }
}
