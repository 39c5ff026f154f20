//! A lower bound on the parts that a sketch still needs: the empty pegs on the ways that balls are known to go.

use super::super::slots::{self, Slots};
use super::{Problem, Sketch};
use crate::games::tumble::{Case, Colour, Peg, Side};

/// By side, the pegs from which a ball that leaves on that side trips one of the levers that will do.
pub(super) type Levers = [Slots; 2];

pub(super) fn levers(will_do: impl Fn(Colour) -> bool) -> Levers {
    let mut pegs = [0; 2];
    for lever in Colour::BOTH.into_iter().filter(|&lever| will_do(lever)) {
        pegs = Side::BOTH.map(|side| pegs[side as usize] | slots::above_lever(lever, side));
    }
    pegs
}

/// The ways from an entry to a lever that the cases' outputs call for. Each ball trips the lever of the next.
pub(super) fn called_for(cases: &[Case]) -> Vec<(Slots, Levers)> {
    let mut ways = Vec::new();
    for output in cases.iter().filter_map(|case| case.wanted.output) {
        ways.extend(output.iter().enumerate().map(|(index, colour)| (colour, output.get(index + 1))));
    }
    ways.sort();
    ways.dedup();
    let is_implied = |colour| ways.iter().any(|way| way.0 == colour && way.1.is_some());
    let needed = ways.iter().filter(|(colour, lever)| lever.is_some() || !is_implied(*colour));
    let way = |&(colour, lever): &(Colour, Option<Colour>)| {
        (slots::only(Peg::entry(colour)), levers(|other| lever.is_none_or(|lever| lever == other)))
    };
    needed.map(way).collect()
}

/// Why a sketch is not worth going on with.
pub(super) enum Shortfall {
    /// It would need more parts.
    Parts,
    /// No parts could open a way that is needed.
    Blocked,
}

/// Checks that the falling ball can get to `goal`, if it must, and that each way that the cases call for can be opened,
/// with at most `spare` new parts for any one of them.
pub(super) fn check(problem: &Problem, sketch: &Sketch, goal: Option<Levers>, spare: usize) -> Result<(), Shortfall> {
    let empty = slots::all() & !(problem.taken | sketch.added);
    let either_way = sketch.crossovers | sketch.unmet | sketch.geared;
    let [left, right] = sketch.ramps.map(|ramps| ramps | either_way);
    if let Some(goal) = goal {
        let passing = [left | sketch.bits & sketch.right, right | sketch.bits & !sketch.right];
        flood(sketch.at, goal, passing, empty, spare)?;
    }
    let passing = [left | sketch.bits, right | sketch.bits];
    problem.ways.iter().try_for_each(|&(entry, goal)| flood(entry, goal, passing, empty, spare))
}

/// Spreads from `start` through the pegs that can pass a ball to each side, and then through one more empty peg at a
/// time, until it comes to the goal.
#[inline]
fn flood(start: Slots, goal: Levers, passing: [Slots; 2], empty: Slots, spare: usize) -> Result<(), Shortfall> {
    let (mut front, mut seen, mut filled) = (start, start, 0);
    for _ in 0..=spare {
        while front != 0 {
            let [left, right] = passing.map(|passing| front & (passing | filled));
            if left & goal[0] | right & goal[1] != 0 {
                return Ok(());
            }
            front = (slots::below(left, Side::Left) | slots::below(right, Side::Right)) & !seen;
            seen |= front;
        }
        front = seen & empty & !filled;
        if front == 0 {
            return Err(Shortfall::Blocked);
        }
        filled |= front;
    }
    Err(Shortfall::Parts)
}
