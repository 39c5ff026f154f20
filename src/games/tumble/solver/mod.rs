//! Finds the smallest programs, by trying each number of parts in turn.

mod blind;
mod draft;
mod flow;
mod growth;
mod lazy;
#[cfg(test)]
mod tests;
mod walk;

use std::sync::atomic::AtomicBool;

use blind::Blind;
use draft::Budget;
use lazy::{Lazy, PreparedCases};
use walk::{Tree, Walk, WalkResult};

use crate::games::tumble::rules::program::{Colour, Program};
use crate::games::tumble::rules::puzzle::{Parts, Puzzle, PuzzleError};

const MAX_THREADS: usize = 256;
/// From this many parts on, a search with gears takes longer than one without that has `SCOUTING_LEAD` parts more.
const SLOW_WITH_GEARS: usize = 6;
const SCOUTING_LEAD: usize = 2;

/// The result of a search.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answer {
    /// There is a solution.
    #[non_exhaustive]
    Solved {
        /// One or more solutions, all of one size. No two differ only in numbering, in the mirroring of their own
        /// bits or, for a puzzle, in their choice of interceptor or in jumps that no ball takes.
        programs: Vec<Program>,
        /// It is proven that none is smaller. Only a cancelled search can leave that open.
        minimal: bool,
        /// It is proven that there are no others of this size.
        complete: bool,
    },
    /// It is proven that no program within the parts is a solution.
    Impossible,
    /// The search was cancelled before it had a solution.
    #[non_exhaustive]
    Cancelled {
        /// It is proven that no solution has fewer parts than this.
        at_least: usize,
    },
}

impl Answer {
    /// The first solution, if there is one.
    pub fn program(&self) -> Option<&Program> {
        match self {
            Self::Solved { programs, .. } => programs.first(),
            _ => None,
        }
    }
}

/// How far a search has come.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// The number of parts being tried.
    pub parts: usize,
    /// Whether they may be coupled by gears.
    pub gears: bool,
    /// Roughly how much of that is done, from 0 to 1.
    pub fraction: f64,
}

/// The settings of a search. Unless it is cancelled, its answer does not depend on the number of threads.
///
/// ```
/// use baudcade::games::tumble::{Puzzle, Solver};
///
/// let puzzle = Puzzle::sequence("b rr bbb rrrr bbbbb")?;
/// assert_eq!(Solver::new().solve(&puzzle).program().map(|program| program.parts()), Some(6));
/// # Ok::<(), baudcade::games::tumble::PuzzleError>(())
/// ```
#[derive(Clone, Copy, Default)]
#[must_use]
pub struct Solver<'a> {
    threads: Option<usize>,
    listed: Option<usize>,
    cancelled: Option<&'a AtomicBool>,
    progress: Option<&'a (dyn Fn(Progress) + Sync)>,
}

impl<'a> Solver<'a> {
    /// The most solutions that can be listed.
    pub const MAX_LISTED: usize = 100_000;

    /// Looks for one solution, on all cores, until it is done.
    pub fn new() -> Self {
        Self::default()
    }

    /// Uses this many threads, kept within 1 to 256. A short search starts none.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads.clamp(1, MAX_THREADS)), ..self }
    }

    /// Lists the smallest solutions up to this number, kept within 1 to [`Self::MAX_LISTED`].
    pub fn list(self, most: usize) -> Self {
        Self { listed: Some(most.clamp(1, Self::MAX_LISTED)), ..self }
    }

    /// Stops as soon as this flag is raised.
    pub fn cancel_on(self, cancelled: &'a AtomicBool) -> Self {
        Self { cancelled: Some(cancelled), ..self }
    }

    /// Reports as each number of parts is begun, and thousands of times during a long one, from any of the threads but
    /// never from two at once.
    pub fn on_progress(self, progress: &'a (dyn Fn(Progress) + Sync)) -> Self {
        Self { progress: Some(progress), ..self }
    }

    /// Finds a smallest program for a puzzle. Unless a list is asked for, it has gear bits only if they save a part.
    ///
    /// Whether the program fits on a board, with the ramps, crossovers and gears allowed, is not considered.
    pub fn solve(&self, puzzle: &Puzzle) -> Answer {
        let allowed = puzzle.parts();
        let prepared = PreparedCases::new(puzzle);
        if !puzzle.cases().iter().all(|case| case.is_possible(allowed)) {
            return Answer::Impossible;
        }
        let budget = budget(allowed, puzzle.named_bits(), puzzle.cases()[0].start);
        if puzzle.named_bits() > growth::FEW_BITS && self.listed.is_none() {
            if let Some(report) = self.progress {
                report(Progress { parts: puzzle.named_bits(), gears: false, fraction: 0.0 });
            }
            if let Some(program) = growth::grow(puzzle, budget, self.cancelled.unwrap_or(&AtomicBool::new(false))) {
                return Answer::Solved { programs: vec![program], minimal: true, complete: false };
            }
        }
        self.deepen(budget, prepared.can_look_ahead(), |budget| Lazy::new(&prepared, budget))
    }

    /// Finds a smallest program that passes a test, by trying them all, which is practical up to about six parts.
    ///
    /// The test may set and read addresses below `named_bits`, each of which gets an instruction. It must not depend
    /// on how the other bits and the instructions are numbered, since only one numbering is tried, nor on those bits'
    /// values. Every program begins with the lever `start`, and with all bits 0.
    pub fn solve_by_test(
        &self,
        parts: Parts,
        named_bits: usize,
        start: Colour,
        test: impl Fn(&Program) -> bool + Sync,
    ) -> Result<Answer, PuzzleError> {
        let budget = budget(parts.checked(named_bits)?, named_bits, start);
        Ok(self.deepen(budget, false, |budget| Blind { budget, test: &test }))
    }

    /// Tries ever more parts, first without gears and then with them.
    ///
    /// With `scout`, the quicker search without gears runs ahead, so that a cancelled search may have an answer.
    fn deepen<T: Tree>(&self, most: Budget, scout: bool, tree: impl Fn(Budget) -> T) -> Answer {
        let has_gears = most.gear_bits >= 2;
        let mut plain_sizes = (most.named_bits..=most.parts).peekable();
        let mut plain = Vec::<Program>::new();
        for parts in most.named_bits..=most.parts {
            let lead = if scout && parts >= SLOW_WITH_GEARS { SCOUTING_LEAD } else { 0 };
            while has_gears
                && plain.is_empty()
                && let Some(size) = plain_sizes.next_if(|&size| size <= parts + lead)
            {
                let budget = Budget { parts: size, gear_bits: 0, ..most };
                plain = self.walk(&tree(budget), budget, 1).solutions;
            }
            let plain_is_minimal = plain.first().is_some_and(|program| program.parts() == parts);
            if plain_is_minimal && self.listed.is_none() {
                return Answer::Solved { programs: plain, minimal: true, complete: false };
            }

            // One more than is asked for shows whether a list is complete.
            let budget = Budget { parts, ..most };
            let wanted = self.listed.map_or(1, |listed| listed + 1);
            let WalkResult { solutions: mut programs, cut_short } = self.walk(&tree(budget), budget, wanted);
            if !programs.is_empty() {
                let complete = !cut_short && programs.len() < wanted;
                programs.truncate(self.listed.unwrap_or(1));
                return Answer::Solved { programs, minimal: true, complete };
            } else if cut_short && plain.is_empty() {
                return Answer::Cancelled { at_least: parts };
            } else if cut_short {
                return Answer::Solved { programs: plain, minimal: plain_is_minimal, complete: false };
            }
        }
        Answer::Impossible
    }

    fn walk(&self, tree: &impl Tree, budget: Budget, wanted: usize) -> WalkResult {
        let parts = budget.parts;
        let gears = budget.gear_bits >= 2;
        let never = AtomicBool::new(false);
        let progress = |fraction| {
            if let Some(report) = self.progress {
                report(Progress { parts, gears, fraction });
            }
        };
        progress(0.0);
        Walk { threads: self.threads, wanted, cancelled: self.cancelled.unwrap_or(&never), progress: &progress }
            .over(tree)
    }
}

fn budget(allowed: Parts, named_bits: usize, start: Colour) -> Budget {
    let Parts { gear_bits, interceptors, only_lever, .. } = allowed;
    Budget { parts: allowed.instructions(), gear_bits, interceptors, only_lever, named_bits, start }
}
