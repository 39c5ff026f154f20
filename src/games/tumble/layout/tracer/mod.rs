//! The search for the board with the fewest parts, which follows the balls over the pegs themselves.
//!
//! A peg gets a part only when a ball first comes to it, and even then only the side on which that ball leaves is
//! chosen. Whether the part is a ramp, a crossover or a bit stays open until a later ball tells them apart, so all the
//! boards that have behaved alike so far are one [`Sketch`]. Each number of parts is exhausted before the next is tried.

mod finish;
mod problem;
mod sketch;
mod step;
#[cfg(test)]
mod tests;
mod ways;

use rayon::prelude::*;

use crate::games::tumble::{Board, Inventory, Puzzle};
use finish::finish;
use problem::Problem;
use sketch::Sketch;
use step::{Halt, Stepper};

/// The stacks that are searched in one round. The number is fixed and the results are read in order, so the answer
/// does not depend on the threads.
const STACKS: usize = 32;
/// The work done on a stack in one round, in the units of `Effort`.
const SLICE_WORK: u64 = 1_000_000;

/// How the search has ended.
pub(super) enum Traced {
    Found(Box<Board>),
    /// There is no board with any number of parts, unless the search has been inconclusive.
    Exhausted,
}

/// What came of one stack's share of a round.
#[derive(Default)]
struct Slice {
    work: u64,
    found: Option<Board>,
    /// Whether anything was dropped only for having too many parts in all.
    over_budget: bool,
    /// Whether a sketch passed that was neither built nor shown to be impossible.
    inconclusive: bool,
}

/// A search by iterative deepening that goes on a round at a time.
pub(super) struct Tracer<'a> {
    problem: Problem<'a>,
    /// The number of parts that is being tried.
    budget: usize,
    stacks: Vec<Vec<Sketch>>,
    over_budget: bool,
    /// The first budget at which the search was inconclusive.
    first_doubt: Option<usize>,
    pub work: u64,
}

impl<'a> Tracer<'a> {
    /// `kept` must hold the puzzle's required parts, and be within its parts.
    pub(super) fn new(puzzle: &'a Puzzle, kept: &'a Board) -> Self {
        let budget = kept.inventory().total();
        Self {
            problem: Problem::new(puzzle, kept),
            budget,
            stacks: Vec::new(),
            over_budget: false,
            first_doubt: None,
            work: 0,
        }
    }

    /// The number of parts that every board is proven to need.
    pub(super) fn at_least(&self) -> usize {
        self.first_doubt.unwrap_or(self.budget)
    }

    /// Whether every board that this search could still find has at least so many parts.
    pub(super) fn has_reached(&self, parts: usize) -> bool {
        self.budget >= parts
    }

    pub(super) fn is_conclusive(&self) -> bool {
        self.first_doubt.is_none()
    }

    /// Searches for a few milliseconds.
    pub(super) fn round(&mut self) -> Option<Traced> {
        if self.stacks.is_empty() {
            self.stacks.push(Vec::from_iter(Sketch::first(&self.problem)));
        }
        let (problem, budget) = (&self.problem, self.budget);
        let slices: Vec<Slice> = self.stacks.par_iter_mut().map(|stack| search(problem, budget, stack)).collect();
        let mut found = None;
        for slice in slices {
            self.work += slice.work;
            self.over_budget |= slice.over_budget;
            self.first_doubt = self.first_doubt.or(slice.inconclusive.then_some(budget));
            found = found.or(slice.found);
        }
        if let Some(board) = found {
            return Some(Traced::Found(Box::new(board)));
        }
        share_out(&mut self.stacks);
        if self.stacks.is_empty() {
            if !std::mem::take(&mut self.over_budget) || budget >= Inventory::from(problem.puzzle.parts()).total() {
                return Some(Traced::Exhausted);
            }
            self.budget += 1;
        }
        None
    }
}

/// Replaces the stacks that are done by the oldest sketches of the others, which have the most left to search.
fn share_out(stacks: &mut Vec<Vec<Sketch>>) {
    stacks.retain(|stack| !stack.is_empty());
    while stacks.len() < STACKS
        && let Some(fullest) = stacks.iter_mut().filter(|stack| stack.len() > 1).max_by_key(|stack| stack.len())
    {
        let oldest = fullest.remove(0);
        stacks.push(vec![oldest]);
    }
}

/// Searches a stack depth first, until it is empty, a board is found or the slice is used up.
fn search(problem: &Problem, budget: usize, stack: &mut Vec<Sketch>) -> Slice {
    let mut stepper = Stepper { problem, budget, stack, goal: None, slice: Slice::default() };
    while stepper.slice.work < SLICE_WORK
        && stepper.slice.found.is_none()
        && let Some(mut sketch) = stepper.stack.pop()
    {
        if let Halt::Passed = stepper.roll(&mut sketch) {
            finish(problem, &sketch, budget, &mut stepper.slice);
        }
    }
    stepper.slice
}
