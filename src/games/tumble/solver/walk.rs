//! Walking a tree of choices, on several threads if it is large, with the result that one thread would give.
//!
//! They are plain scoped threads, because in a shared pool one call could hold up the cancelling of another.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::thread;

use crate::games::tumble::rules::program::Program;

/// A tree with fewer forks, a millisecond's work or so, is not worth sharing out.
const SMALL_TREE: usize = if cfg!(test) { 200 } else { 10_000 };
/// Subtrees differ greatly in size, so it takes many to keep the threads busy and the progress smooth.
const JOBS: usize = if cfg!(test) { 50 } else { 4_000 };

/// A node of the search tree: a fork with further choices, or a solution.
pub enum Step<Node> {
    Fork(Node),
    Solution(Program),
}

/// A search tree whose solutions are programs. [`Walk`] searches it, possibly from several threads at once.
pub trait Tree: Sync {
    type Node: Copy + Sync;

    /// The root, or `None` if it is already clear that there is no solution.
    fn root(&self) -> Option<Step<Self::Node>>;

    /// Visits the children of a fork, always in the same order.
    fn branch(&self, node: &Self::Node, visit: impl FnMut(Step<&Self::Node>) -> ControlFlow<()>) -> ControlFlow<()>;
}

/// The settings for one depth-first search of a [`Tree`].
pub struct Walk<'a> {
    /// The number of threads, or `None` for one on each core.
    pub threads: Option<usize>,
    /// How many solutions to find. The walk returns the first ones in the tree's order.
    pub wanted: usize,
    pub cancelled: &'a AtomicBool,
    /// Called with the fraction of the work done.
    pub progress: &'a (dyn Fn(f64) + Sync),
}

/// The solutions that a walk found, in the tree's order.
pub struct WalkResult {
    pub solutions: Vec<Program>,
    /// The walk was cancelled before it was certain of its result.
    pub cut_short: bool,
}

/// The results of the jobs, which end in any order.
struct JobResults {
    /// The solutions with their jobs' indices, in the tree's order.
    solutions: Vec<(usize, Program)>,
    finished: Vec<bool>,
    finished_count: usize,
}

impl Walk<'_> {
    pub fn over<T: Tree>(&self, tree: &T) -> WalkResult {
        let Some(root) = tree.root() else { return WalkResult { solutions: Vec::new(), cut_short: false } };
        let mut forks = 0;
        let result = self.search(tree, &root, || {
            forks += 1;
            forks > SMALL_TREE || self.cancelled.load(Relaxed)
        });
        let jobs = if result.cut_short { self.split(tree, root) } else { None };
        jobs.map_or(result, |jobs| self.share(tree, &jobs))
    }

    /// `None` once cancelled, for use with `?`.
    fn carry_on(&self) -> Option<()> {
        (!self.cancelled.load(Relaxed)).then_some(())
    }

    /// Walks a subtree on this thread.
    pub fn search<T: Tree>(&self, tree: &T, top: &Step<T::Node>, give_up: impl FnMut() -> bool) -> WalkResult {
        let mut descent = Descent { tree, give_up, wanted: self.wanted, solutions: Vec::new() };
        let stopped = descent.visit(match top {
            Step::Fork(node) => Step::Fork(node),
            Step::Solution(program) => Step::Solution(program.clone()),
        });
        WalkResult {
            cut_short: stopped.is_break() && descent.solutions.len() < self.wanted,
            solutions: descent.solutions,
        }
    }

    /// Expands the tree breadth first until there are enough nodes to share out as jobs, and returns them in order.
    /// `None` if cancelled.
    fn split<T: Tree>(&self, tree: &T, root: Step<T::Node>) -> Option<Vec<Step<T::Node>>> {
        let mut steps = vec![root];
        while steps.len() < JOBS && steps.iter().any(|step| matches!(step, Step::Fork(_))) {
            for step in std::mem::take(&mut steps) {
                self.carry_on()?;
                let Step::Fork(node) = step else {
                    steps.push(step);
                    continue;
                };
                let _ = tree.branch(&node, |child| {
                    steps.push(match child {
                        Step::Fork(node) => Step::Fork(*node),
                        Step::Solution(program) => Step::Solution(program),
                    });
                    ControlFlow::Continue(())
                });
            }
        }
        Some(steps)
    }

    fn share<T: Tree>(&self, tree: &T, jobs: &[Step<T::Node>]) -> WalkResult {
        let results =
            Mutex::new(JobResults { solutions: Vec::new(), finished: vec![false; jobs.len()], finished_count: 0 });
        // Once enough solutions are known, only the jobs before the last of them can change the result.
        let next = AtomicUsize::new(0);
        let needed = AtomicUsize::new(jobs.len());
        let needless = |job| job >= needed.load(Relaxed) || self.cancelled.load(Relaxed);
        let worker = || {
            for job in std::iter::repeat_with(|| next.fetch_add(1, Relaxed)).take_while(|&job| !needless(job)) {
                let result = self.search(tree, &jobs[job], || needless(job));
                let mut results = results.lock().unwrap_or_else(PoisonError::into_inner);
                let at = results.solutions.partition_point(|&(other, _)| other < job);
                results.solutions.splice(at..at, result.solutions.into_iter().map(|program| (job, program)));
                results.solutions.truncate(self.wanted);
                if let Some(&(last, _)) = results.solutions.get(self.wanted - 1) {
                    needed.fetch_min(last + 1, Relaxed);
                }
                if !result.cut_short {
                    results.finished[job] = true;
                    results.finished_count += 1;
                    (self.progress)(results.finished_count as f64 / jobs.len() as f64);
                }
            }
        };
        let threads = self.threads.unwrap_or_else(|| thread::available_parallelism().map_or(1, usize::from));
        thread::scope(|scope| {
            for _ in 1..threads {
                // If the system refuses a thread, the others do its share.
                let _ = thread::Builder::new().spawn_scoped(scope, worker);
            }
            worker();
        });
        let results = results.into_inner().unwrap_or_else(PoisonError::into_inner);
        WalkResult {
            cut_short: results.finished[..needed.into_inner()].contains(&false),
            solutions: results.solutions.into_iter().map(|(_, program)| program).collect(),
        }
    }
}

/// A depth-first search on one thread.
struct Descent<'a, T, F> {
    tree: &'a T,
    give_up: F,
    wanted: usize,
    solutions: Vec<Program>,
}

impl<T: Tree, F: FnMut() -> bool> Descent<'_, T, F> {
    fn visit(&mut self, step: Step<&T::Node>) -> ControlFlow<()> {
        match step {
            Step::Fork(_) if (self.give_up)() => ControlFlow::Break(()),
            Step::Fork(node) => self.tree.branch(node, |child| self.visit(child)),
            Step::Solution(program) => {
                self.solutions.push(program);
                if self.solutions.len() < self.wanted { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            }
        }
    }
}
