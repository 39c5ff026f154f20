//! Laying out a puzzle: sharing the effort among circuits of different sizes, and among threads.

use std::collections::VecDeque;

use rayon::prelude::*;

use super::circuit::Circuit;
use super::explorer::{Class, Explorer, Subtree};
use super::router::{Plan, Request, Routing, Site, route};
use super::{Layout, LayoutResult, LayoutSearch, Obstacle, Placement, unless_set};
use crate::games::tumble::{Board, Inventory, Puzzle};

/// The subtrees searched in one round. The number is fixed and the results are read in order, so the answer does not
/// depend on the threads.
const ROUND: usize = 32;
/// The initial work, in the units of `Effort`, that goes only to the smallest remaining class.
const PATIENCE: u64 = 200_000_000;
/// The work spent on finding a board with fewer parts, once there is one.
const POLISH: u64 = 10_000_000;

/// The subtrees of one class that remain to be searched.
struct ClassQueue {
    class: Class,
    subtrees: VecDeque<Subtree>,
}

pub(super) fn lay_out(puzzle: &Puzzle, kept: &Board, search: LayoutSearch) -> LayoutResult {
    let allowed = Inventory::from(puzzle.parts());
    if let Some(breach) = kept.inventory().beyond(allowed).into_iter().next() {
        return LayoutResult::Impossible(Obstacle::Parts(breach));
    } else if let Some(&peg) = kept.mixed_trains().first() {
        return LayoutResult::Impossible(Obstacle::MixedTrain(peg));
    } else if let Some(found) = verified(kept.clone(), puzzle) {
        return found;
    }
    let site = Site::new(kept.clone(), allowed);
    let mut queues = queues(puzzle, &site);
    let mut work = 0;
    let mut patient_rounds = 0;
    let mut inconclusive = false;
    for round in 0.. {
        if search.watch(work).is_break() {
            return LayoutResult::GaveUp;
        } else if queues.is_empty() {
            break;
        }
        patient_rounds += u64::from(work < PATIENCE.min(search.effort.0 / 4));
        let queue = next_queue(&mut queues, round + 1 - patient_rounds);
        let class = queue.class;
        let cancel = search.cancel;
        let subtrees: Vec<Subtree> = queue.subtrees.drain(..queue.subtrees.len().min(ROUND)).collect();
        let results: Vec<_> = subtrees
            .into_par_iter()
            .map(|subtree| Explorer::run_slice(puzzle, &site, cancel, class, subtree))
            .collect();
        let mut finds = Vec::new();
        for result in results {
            work += result.work;
            inconclusive |= result.inconclusive;
            queue.subtrees.extend(result.remaining);
            if let Some(found) = result.found {
                finds.push(found);
            }
        }
        queues.retain(|queue| !queue.subtrees.is_empty());
        if let Some((circuit, plan)) = finds.into_iter().min_by_key(|(_, plan)| plan.cost) {
            let board = polished(&site, &circuit, *plan, search);
            let found = verified(board, puzzle);
            debug_assert!(found.is_some(), "the router has made a wrong board");
            return found.unwrap_or(LayoutResult::GaveUp);
        }
    }
    if inconclusive { LayoutResult::GaveUp } else { LayoutResult::Impossible(Obstacle::NoSolution) }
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

fn polished(site: &Site, circuit: &Circuit, plan: Plan, search: LayoutSearch) -> Board {
    let request = Request { ceiling: plan.cost, polish: POLISH, ..Request::within(POLISH) };
    match route(site, circuit, request, &|_| unless_set(search.cancel)).0 {
        Routing::Done(better) => better.board,
        Routing::NoRoom | Routing::Unfinished => plan.board,
    }
}

fn verified(board: Board, puzzle: &Puzzle) -> Option<LayoutResult> {
    let cells = board.cells().into_iter().map(|pegs| Placement { pegs, mirrored: false }).collect();
    board.judge(puzzle).solved().then(|| LayoutResult::Found(Box::new(Layout { board, cells, for_any_memory: false })))
}
