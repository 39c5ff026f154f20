//! Laying out a puzzle: sharing the effort between the search over circuits and the search over pegs.
//!
//! The first is quick to find large boards. The second finds the smallest, and unlike the first it covers every shape of
//! train, so it takes over where the first ends without a proof.

use super::explorer::Exploration;
use super::tracer::{Traced, Tracer};
use super::{Fewest, Layout, LayoutResult, LayoutSearch, Obstacle, Placement};
use crate::games::tumble::{Board, Inventory, Puzzle};

/// The work that the search over pegs has to itself, where it takes part from the start.
const HEAD_START: u64 = 30_000_000;
/// How many times the other's work it gets, once there is a board to beat.
const SHARE_OF_PROOF: u64 = 3;

/// What is being searched for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Goal {
    AnyBoard,
    Fewest,
}

/// Adds to the `given` board. `best` is any answer that is known already.
pub(super) fn lay_out(
    puzzle: &Puzzle,
    given: &Board,
    goal: Goal,
    mut best: Option<Board>,
    search: LayoutSearch,
) -> Fewest {
    let kept = given.clone().with_setup(&puzzle.required_parts().unwrap_or_default());
    let size = |board: &Board| board.inventory().total();
    let impossible = |obstacle| Fewest { result: LayoutResult::Impossible(obstacle), at_least: 0 };
    if let Some(breach) = kept.inventory().beyond(Inventory::from(puzzle.parts())).into_iter().next() {
        return impossible(Obstacle::Parts(breach));
    } else if let Some(&peg) = kept.mixed_trains().first() {
        return impossible(Obstacle::MixedTrain(peg));
    } else if !puzzle.cases().iter().all(|case| case.is_possible(puzzle.parts())) {
        return impossible(Obstacle::NoSolution);
    } else if kept.judge(puzzle).solved() {
        return Fewest { at_least: size(&kept), result: found(kept, puzzle) };
    }

    let mut circuits = Exploration::new(puzzle, &kept, goal, search);
    let mut tracer = Tracer::new(puzzle, &kept);
    let traces_from_start = goal == Goal::Fewest || puzzle.has_places();
    let mut is_impossible = false;
    while !best.as_ref().is_some_and(|best| goal == Goal::AnyBoard || tracer.has_reached(size(best)))
        && search.watch(circuits.work + tracer.work).is_continue()
    {
        let share = if best.is_some() { SHARE_OF_PROOF } else { 1 };
        if circuits.is_over() && circuits.is_conclusive() && best.is_none() {
            is_impossible = true;
            break;
        } else if circuits.is_over() || traces_from_start && tracer.work < HEAD_START + share * circuits.work {
            match tracer.round() {
                Some(Traced::Found(board)) => best = Some(*board),
                Some(Traced::Exhausted) => {
                    is_impossible = tracer.is_conclusive();
                    break;
                }
                None => {}
            }
        } else {
            best = circuits.round(best.as_ref().map(size)).or(best);
        }
    }
    match best {
        Some(board) => Fewest { at_least: tracer.at_least().min(size(&board)), result: found(board, puzzle) },
        None if is_impossible => impossible(Obstacle::NoSolution),
        None => Fewest { result: LayoutResult::GaveUp, at_least: tracer.at_least() },
    }
}

/// The layout of a board that solves the puzzle. Each of the set-up's bits points as it did, unless it has to be turned.
pub(super) fn found(mut board: Board, puzzle: &Puzzle) -> LayoutResult {
    for (peg, part) in puzzle.setup().parts() {
        if board.get(peg) != Some(part) {
            board.turn(peg);
            if !board.judge(puzzle).solved() {
                board.turn(peg);
            }
        }
    }
    let cells = puzzle.cells_of(&board).into_iter().map(|pegs| Placement { pegs, mirrored: false }).collect();
    LayoutResult::Found(Box::new(Layout { board, cells, for_any_memory: false, unrouted: None }))
}
