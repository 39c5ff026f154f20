//! The search for a program that passes a test function. The test takes only finished programs, so it cannot prune.

use std::ops::ControlFlow;

use super::draft::{Budget, Draft};
use super::walk::{Step, Tree};
use crate::games::tumble::rules::program::Program;

/// The tree of all programs within a budget, whose solutions are those that pass `test`.
pub struct Blind<'a> {
    pub budget: Budget,
    pub test: &'a (dyn Fn(&Program) -> bool + Sync),
}

impl Tree for Blind<'_> {
    /// A draft with at least one open exit.
    type Node = Draft;

    fn root(&self) -> Option<Step<Draft>> {
        Some(Step::Fork(Draft::new(&self.budget)))
    }

    fn branch(&self, draft: &Draft, mut visit: impl FnMut(Step<&Draft>) -> ControlFlow<()>) -> ControlFlow<()> {
        let Some(exit) = draft.first_open_exit() else { return ControlFlow::Continue(()) };
        draft.each_choice(exit, &self.budget, |next| {
            let next = next.settled(exit);
            if next.first_open_exit().is_some() {
                return visit(Step::Fork(&next));
            }
            // Smaller programs were tested with an earlier budget.
            let program = (next.parts() == self.budget.parts).then(|| next.finish(&self.budget));
            program.filter(self.test).map_or(ControlFlow::Continue(()), |program| visit(Step::Solution(program)))
        })
    }
}
