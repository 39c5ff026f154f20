//! Sharing the search among circuits of different sizes, and among threads.

use std::collections::VecDeque;

use rayon::prelude::*;

use super::super::circuit::Circuit;
use super::super::of_puzzle::Goal;
use super::super::router::{Plan, Request, Routing, Site, route};
use super::super::{LayoutSearch, unless_cancelled};
use super::{Class, Explorer, MOST_ROUTING_WORK, Subtree};
use crate::games::tumble::{Board, Puzzle};

/// The subtrees searched in one round. The number is fixed and the results are read in order, so the answer does not
/// depend on the threads.
const ROUND: usize = 32;
/// The initial work, in the units of `Effort`, that goes only to the smallest remaining class.
const SMALLEST_ONLY_WORK: u64 = 200_000_000;
/// The work spent on finding a board with fewer parts, once there is one.
const POLISH: u64 = 10_000_000;
/// The most circuits that wait to be routed again.
const MOST_RETRIES: usize = 10_000;

/// A circuit on which the router ran out of work.
struct Retry {
    circuit: Circuit,
    geared: bool,
    /// The work that was too little.
    work: u64,
}

/// The subtrees of one class that remain to be searched.
struct ClassQueue {
    class: Class,
    subtrees: VecDeque<Subtree>,
}

/// The search over all of a puzzle's circuits, which goes on a round at a time.
pub(in super::super) struct Exploration<'a> {
    puzzle: &'a Puzzle,
    site: Site,
    goal: Goal,
    search: LayoutSearch<'a>,
    queues: Vec<ClassQueue>,
    retries: VecDeque<Retry>,
    retry_work: u64,
    /// The rounds since the smallest class ceased to get them all.
    turn: u64,
    inconclusive: bool,
    pub work: u64,
}

impl<'a> Exploration<'a> {
    pub(in super::super) fn new(puzzle: &'a Puzzle, kept: &Board, goal: Goal, search: LayoutSearch<'a>) -> Self {
        let site = Site::for_puzzle(puzzle, kept);
        let queues = if site.is_sound() { queues(puzzle, &site) } else { Vec::new() };
        let inconclusive = !site.is_sound() || site.has_guesses;
        Self {
            puzzle,
            site,
            goal,
            search,
            queues,
            retries: VecDeque::new(),
            retry_work: 0,
            turn: 0,
            inconclusive,
            work: 0,
        }
    }

    pub(in super::super) fn is_over(&self) -> bool {
        self.queues.is_empty() && self.retries.is_empty()
    }

    /// Whether every circuit so far that gave no board has been shown not to fit.
    pub(in super::super) fn is_conclusive(&self) -> bool {
        !self.inconclusive
    }

    /// Searches a little further, and returns any board that it finds with fewer parts than `to_beat`.
    pub(in super::super) fn round(&mut self, to_beat: Option<usize>) -> Option<Board> {
        let kept = self.site.kept.inventory().total();
        let ceiling = to_beat.map_or(u16::MAX, |parts| parts.saturating_sub(kept) as u16);
        // After the first `SMALLEST_ONLY_WORK`, routing again gets up to a quarter of the work.
        let is_due = self.queues.is_empty() || self.work >= SMALLEST_ONLY_WORK + 4 * self.retry_work;
        let (circuit, plan) = match self.retries.pop_front_if(|_| is_due) {
            Some(retry) => self.route_again(retry, ceiling)?,
            None => self.explore(ceiling)?,
        };
        Some(self.polished(&circuit, *plan))
    }

    /// Gives a circuit twice the work that was too little.
    fn route_again(&mut self, Retry { circuit, geared, work }: Retry, ceiling: u16) -> Option<(Circuit, Box<Plan>)> {
        let request = Request { ceiling, ..Request::within(2 * work) };
        let (routing, spent) = route(&self.site, &circuit, request, &|_| unless_cancelled(self.search.cancel));
        // The router uses one core, but `Effort` is measured for two.
        self.work += 2 * spent;
        self.retry_work += 2 * spent;
        match routing {
            Routing::Done(plan) if plan.board.judge(self.puzzle).solved() => return Some((circuit, plan)),
            Routing::Done(_) => self.inconclusive = true,
            Routing::NoRoom => self.inconclusive |= geared,
            Routing::Unfinished => self.retries.push_back(Retry { circuit, geared, work: 2 * work }),
        }
        None
    }

    /// Searches some subtrees of one class.
    fn explore(&mut self, ceiling: u16) -> Option<(Circuit, Box<Plan>)> {
        let Self { puzzle, ref site, goal, .. } = *self;
        let cancel = self.search.cancel;
        self.turn += u64::from(self.work >= SMALLEST_ONLY_WORK.min(self.search.effort.0 / 4));
        let queue = next_queue(&mut self.queues, self.turn);
        let class = queue.class;
        let subtrees: Vec<Subtree> = queue.subtrees.drain(..queue.subtrees.len().min(ROUND)).collect();
        let results: Vec<_> = subtrees
            .into_par_iter()
            .map(|subtree| Explorer::new(puzzle, site, cancel, class, subtree).run_slice(goal, ceiling))
            .collect();
        let mut finds = Vec::new();
        for result in results {
            self.work += result.work;
            self.inconclusive |= result.inconclusive;
            queue.subtrees.extend(result.remaining);
            finds.extend(result.found);
            let retry = |circuit| Retry { circuit, geared: class.geared, work: MOST_ROUTING_WORK };
            self.retries.extend(result.unrouted.into_iter().map(retry));
        }
        self.inconclusive |= self.retries.len() > MOST_RETRIES;
        self.retries.truncate(MOST_RETRIES);
        self.queues.retain(|queue| !queue.subtrees.is_empty());
        finds.into_iter().min_by_key(|(_, plan)| plan.cost)
    }

    fn polished(&self, circuit: &Circuit, plan: Plan) -> Board {
        let request = Request { ceiling: plan.cost, polish: POLISH, ..Request::within(POLISH) };
        match route(&self.site, circuit, request, &|_| unless_cancelled(self.search.cancel)).0 {
            Routing::Done(better) if better.board.judge(self.puzzle).solved() => better.board,
            _ => plan.board,
        }
    }
}

/// A queue for each class, smallest first. A geared class includes the plain one, but that is far quicker to search on
/// its own.
fn queues(puzzle: &Puzzle, site: &Site) -> Vec<ClassQueue> {
    let sizes = puzzle.named_bits()..=puzzle.parts().instructions();
    let classes = sizes.flat_map(|size| [false, true].map(|geared| Class { size, geared }));
    let classes = classes.filter(|class| !class.geared || site.allows_trains());
    classes.map(|class| ClassQueue { class, subtrees: VecDeque::from([Subtree::default()]) }).collect()
}

/// Picks the queue to search next. Turn 0 goes to the smallest class. Later turns alternate between plain and geared
/// classes, and within each kind the smallest gets half of the turns, the next a quarter, and so on.
fn next_queue(queues: &mut [ClassQueue], turn: u64) -> &mut ClassQueue {
    if turn == 0 {
        return &mut queues[0];
    }
    let geared = turn.is_multiple_of(2);
    let rank = turn.div_ceil(2).trailing_zeros() as usize;
    let has_both = queues.iter().any(|queue| queue.class.geared != queues[0].class.geared);
    let candidates = (0..queues.len()).filter(|&index| !has_both || queues[index].class.geared == geared);
    &mut queues[candidates.take(rank + 1).last().unwrap_or(0)]
}
