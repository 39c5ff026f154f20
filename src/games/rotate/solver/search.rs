//! The search for a solution of one given length.
//!
//! It goes breadth first until there is enough to share among threads, then depth first, a batch of nodes at a time.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use super::bounds::Bounds;
use super::node::Node;
use super::step::{Step, TURNS};
use super::workers::Workers;

/// How many nodes of the frontier a thread takes at a time.
const JOB: usize = 8;
/// How many nodes are expanded together: enough to overlap their look-ups, few enough to stay in the cache.
const BATCH: usize = 128;

/// The frontier size at which the breadth-first stage ends. Sorting a large frontier pays off only in a long search.
fn frontier_size(length: usize) -> usize {
    if length <= 22 { 1024 } else { 16384 }
}

/// The result of searching one length.
pub enum Outcome {
    /// These steps solve the board.
    Found(Vec<usize>),
    /// No shortest solution has this length.
    Impossible,
    /// The budget ran out first.
    Unknown,
}

/// The steps, bounds and threads that a search uses.
pub struct Search<'a, const LETTERS: usize> {
    pub steps: [Step; TURNS.end],
    pub regular: &'a Bounds<LETTERS>,
    /// The bounds while the swap is unspent, if it is allowed at all.
    pub special: Option<&'a Bounds<LETTERS>>,
    pub workers: Workers<'a>,
}

/// The end of a solution: its steps, last first, and the index of the node that they start from.
#[derive(Clone)]
struct Tail {
    steps: Vec<usize>,
    start: usize,
}

impl Tail {
    /// Prepends the step that led to its start, which is one of `nodes`, and moves the start to that node's parent.
    fn back_through(mut self, nodes: &[Node]) -> Self {
        let node = &nodes[self.start];
        self.steps.push(node.step.into());
        Self { start: node.parent as usize, ..self }
    }
}

impl<const LETTERS: usize> Search<'_, LETTERS> {
    /// Looks for a solution of exactly `length` moves, within `budget` look-ups. `None` if cancelled.
    pub fn run(&self, root: Node, length: usize, budget: u64) -> Option<Outcome> {
        let mut layers = vec![vec![root]];
        let mut moves = length;
        while moves > 0 && layers[length - moves].len() < frontier_size(length) {
            self.workers.carry_on()?;
            moves -= 1;
            layers.push(self.children(&layers[layers.len() - 1], moves, &mut 0));
        }
        let frontier = &mut layers[length - moves];
        // The last length searched costs the most by far, and ends at the first solution: try the likeliest first.
        let bounds = |node: &Node| self.special.filter(|_| node.may_swap).unwrap_or(self.regular);
        frontier.sort_by_cached_key(|node| self.workers.carry_on().map(|()| bounds(node).estimate_distance(node)));

        let reports: Vec<_> = frontier.chunks(JOB).map(|_| OnceLock::new()).collect();
        let first_success = AtomicUsize::new(usize::MAX);
        let spent = AtomicU64::new(0);
        let jobs = frontier.chunks(JOB).enumerate();
        let jobs = jobs.take_while(|&(job, _)| job < first_success.load(Relaxed) && spent.load(Relaxed) <= budget);
        self.workers.share(jobs, |(job, nodes)| {
            let wanted =
                |work| work <= budget && job < first_success.load(Relaxed) && self.workers.carry_on().is_some();
            let mut work = 0;
            let tail = self.descend(nodes, moves, &mut work, &wanted);
            if tail.is_some() {
                first_success.fetch_min(job, Relaxed);
            }
            spent.fetch_add(work, Relaxed);
            reports[job].get_or_init(|| (work, tail));
        })?;

        // Reading the reports in order gives what one thread would have found, however the jobs overlapped.
        let mut spent = 0;
        for (job, (work, tail)) in reports.into_iter().map_while(OnceLock::into_inner).enumerate() {
            spent += work;
            if spent > budget {
                return Some(Outcome::Unknown);
            }
            if let Some(mut tail) = tail {
                tail.start += job * JOB;
                let tail = layers[1..].iter().rev().fold(tail, |tail, layer| tail.back_through(layer));
                return Some(Outcome::Found(tail.steps.into_iter().rev().collect()));
            }
        }
        Some(Outcome::Impossible)
    }

    /// Searches depth first for a solution of exactly `moves` from one of `nodes`. Gives up once `wanted(work)` is
    /// false.
    fn descend(&self, nodes: &[Node], moves: usize, work: &mut u64, wanted: &impl Fn(u64) -> bool) -> Option<Tail> {
        if moves == 0 {
            return nodes.iter().position(Node::is_solved).map(|start| Tail { steps: Vec::new(), start });
        }
        let children = self.children(nodes, moves - 1, work);
        for (index, batch) in children.chunks(BATCH).enumerate() {
            if !wanted(*work) {
                break;
            }
            if let Some(mut tail) = self.descend(batch, moves - 1, work, wanted) {
                tail.start += index * BATCH;
                return Some(tail.back_through(&children));
            }
        }
        None
    }

    /// The nodes one step on from `parents` that might be solved in `moves` more.
    fn children(&self, parents: &[Node], moves: usize, work: &mut u64) -> Vec<Node> {
        let mut all = Vec::with_capacity(parents.len() * TURNS.len());
        for (index, parent) in (0..).zip(parents) {
            parent.expand(index, &self.steps, &mut all);
        }
        let mut kept = Vec::new();
        for (may_swap, bounds) in [(false, Some(self.regular)), (true, self.special)] {
            let Some(bounds) = bounds else { continue };
            let mut candidates = Vec::with_capacity(all.len());
            candidates.extend((0..all.len() as u32).filter(|&node| all[node as usize].may_swap == may_swap));
            *work += bounds.prune(&all, &mut candidates, moves);
            kept.extend(candidates.iter().map(|&node| all[node as usize]));
        }
        kept
    }
}
