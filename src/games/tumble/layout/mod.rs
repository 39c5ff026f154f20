//! Place and route: finding a real board for a program or a puzzle.

mod ball;
mod circuit;
mod explorer;
mod of_program;
mod of_puzzle;
mod router;
mod slots;
#[cfg(test)]
mod tests;
mod tracer;

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::{AtomicBool, Ordering};

use super::{Board, Breach, Colour, Peg, Program, Puzzle};
use of_puzzle::Goal;

/// An amount of work. Searches count work rather than time, so that they give the same result on every machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Effort(u64);

impl Effort {
    /// The units of work in a second. One unit is about what it takes to follow a ball through one bit.
    const PER_SECOND: u64 = 600_000_000;

    /// Roughly the work that two cores do in this many seconds.
    pub const fn seconds(seconds: u32) -> Self {
        Self(seconds as u64 * Self::PER_SECOND)
    }
}

/// A minute's work.
impl Default for Effort {
    fn default() -> Self {
        Self::seconds(60)
    }
}

/// How a search for a board ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LayoutResult {
    /// This board has been run, and does what was asked.
    Found(Box<Layout>),
    /// It is proven that there is none.
    Impossible(Obstacle),
    /// None was found, but there may be one: the effort was spent, the search was cancelled, or for a program only
    /// unusual trains of gears were left to try.
    GaveUp,
}

/// How a search for the board with the fewest parts ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fewest {
    /// The best board that was found, if any was.
    pub result: LayoutResult,
    /// It is proven that no board has fewer parts than this, the set-up's included.
    pub at_least: usize,
}

impl Fewest {
    /// Whether there is a board, and it is proven that none has fewer parts.
    pub fn is_proven(&self) -> bool {
        matches!(&self.result, LayoutResult::Found(layout) if layout.board.inventory().total() <= self.at_least)
    }
}

/// Why there is no board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Obstacle {
    /// The program needs more parts than the box holds, or the given board has more than the puzzle allows.
    #[error(transparent)]
    Parts(Breach),
    /// The given board has a train whose gear bits point different ways.
    #[error("the gear bits in the train at {0} point different ways")]
    MixedTrain(Peg),
    /// No placement of the program's instructions, each as one part, can be wired. Another program may fit.
    #[error("every placement of its instructions was tried, and none can be wired with the parts in the box")]
    NoRoom,
    /// No board with the parts allowed, and with the given ones if any, passes every case.
    #[error("every way to place the parts was tried, and none passes all the cases")]
    NoSolution,
}

/// A board that does what was asked.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Layout {
    /// The board, with its bits as a run begins.
    pub board: Board,
    /// Where each address is: those of the program, or for a puzzle those of the board.
    pub cells: Vec<Placement>,
    /// Whether the board follows the program however its bits are set at first. If not, there was room only for the
    /// jumps that are taken from the program's own memory. It is false for a puzzle.
    pub for_any_memory: bool,
    /// The colour whose entry there was no room to route, so that its balls may fall freely. None is released in a
    /// run from the program's own lever. It is `None` for a puzzle.
    pub unrouted: Option<Colour>,
}

/// Where one bit of memory is on the board.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Placement {
    /// Its bit or gear bits, in reading order. There are none if no ball ever turns it.
    pub pegs: Vec<Peg>,
    /// Whether it points left for 1 and right for 0.
    pub mirrored: bool,
}

/// A search for a board. Its answer does not depend on the machine or on the number of threads.
///
/// ```
/// use baudcade::games::tumble::{LayoutResult, LayoutSearch, Puzzle};
///
/// let puzzle = Puzzle::sequence("brrbbb")?;
/// let LayoutResult::Found(layout) = LayoutSearch::new().puzzle(&puzzle) else { panic!("it fits easily") };
/// assert!(layout.board.judge(&puzzle).solved());
/// # Ok::<(), baudcade::games::tumble::PuzzleError>(())
/// ```
#[derive(Clone, Copy, Default)]
pub struct LayoutSearch<'a> {
    effort: Effort,
    cancel: Option<&'a AtomicBool>,
    progress: Option<&'a dyn Fn(f64)>,
}

impl<'a> LayoutSearch<'a> {
    /// A search that gives up after the default effort.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives up after this much work instead.
    pub fn effort(self, effort: Effort) -> Self {
        Self { effort, ..self }
    }

    /// Gives up soon after this flag is set.
    pub fn cancel_on(self, flag: &'a AtomicBool) -> Self {
        Self { cancel: Some(flag), ..self }
    }

    /// Reports the fraction of the effort that is spent, many times a second, on the thread that searches.
    pub fn on_progress(self, report: &'a dyn Fn(f64)) -> Self {
        Self { progress: Some(report), ..self }
    }

    /// Finds a board, within the box, that behaves as the program does for any number of balls.
    ///
    /// It prefers, in this order: one that does so from either lever, one that does so whatever its bits hold at first,
    /// few mirrored bits, addresses in reading order, and few parts.
    pub fn program(self, program: &Program) -> LayoutResult {
        self.program_from(program, &Colour::BOTH)
    }

    /// The same for runs that begin with one of these levers, or with the program's own.
    pub(crate) fn program_from(self, program: &Program, levers: &[Colour]) -> LayoutResult {
        of_program::lay_out(program, levers, self)
    }

    /// Lays out a program for a puzzle: from the levers that its cases press, and round whatever it puts on the board.
    pub(crate) fn program_for(self, program: &Program, puzzle: &Puzzle) -> LayoutResult {
        if puzzle.has_places() {
            return of_program::lay_out_in_place(program, puzzle, self);
        }
        self.program_from(program, &Vec::from_iter(puzzle.cases().iter().map(|case| case.start)))
    }

    /// Finds a board that solves the puzzle with the parts that it allows, and keeps its set-up. It prefers few bits
    /// and then few parts.
    pub fn puzzle(self, puzzle: &Puzzle) -> LayoutResult {
        self.complete(puzzle, &Board::EMPTY)
    }

    /// Does the same as [`Self::puzzle`] by adding to a board. Its parts stay as they are, used or not, except
    /// that the set-up's bits may be turned.
    pub fn complete(self, puzzle: &Puzzle, board: &Board) -> LayoutResult {
        of_puzzle::lay_out(puzzle, board, Goal::AnyBoard, None, self).result
    }

    /// Finds the board that solves the puzzle with the fewest parts of all kinds. If the effort is spent first, it gives
    /// the best that it has found.
    ///
    /// ```
    /// use baudcade::games::tumble::{LayoutSearch, Puzzle};
    ///
    /// let fewest = LayoutSearch::new().fewest(&Puzzle::sequence("brr")?);
    /// assert_eq!((fewest.at_least, fewest.is_proven()), (12, true));
    /// # Ok::<(), baudcade::games::tumble::PuzzleError>(())
    /// ```
    pub fn fewest(self, puzzle: &Puzzle) -> Fewest {
        self.fewest_beating(puzzle, None)
    }

    /// The same, with a board that is known to solve the puzzle.
    pub(crate) fn fewest_beating(self, puzzle: &Puzzle, known: Option<Board>) -> Fewest {
        let best = known.into_iter().chain(puzzle.own_board()).min_by_key(|board| board.inventory().total());
        of_puzzle::lay_out(puzzle, &Board::EMPTY, Goal::Fewest, best, self)
    }

    /// Reports the work done, and says whether to go on.
    fn watch(self, work: u64) -> ControlFlow<()> {
        if let Some(report) = self.progress {
            report((work as f64 / self.effort.0.max(1) as f64).min(1.0));
        }
        if work > self.effort.0 { Break(()) } else { unless_cancelled(self.cancel) }
    }
}

fn unless_cancelled(cancel: Option<&AtomicBool>) -> ControlFlow<()> {
    if cancel.is_some_and(|flag| flag.load(Ordering::Relaxed)) { Break(()) } else { Continue(()) }
}
