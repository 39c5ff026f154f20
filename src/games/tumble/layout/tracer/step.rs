//! Rolling a sketch's ball on until there is a choice, and the sketches that each choice gives.

use super::super::ball::{Ball, Landing};
use super::super::circuit::members;
use super::super::slots::{self, Slots};
use super::ways::{self, Levers, Shortfall};
use super::{Problem, Sketch, Slice};
use crate::games::tumble::{Colour, PartKind, Side};

/// The work charged for passing a peg, and for making a sketch, in the units of `Effort`.
const PEG_WORK: u64 = 2;
const SKETCH_WORK: u64 = 60;

/// Why a sketch's ball has stopped.
pub(super) enum Halt {
    /// Every case has passed.
    Passed,
    /// A case has failed, or each way of going on is on the stack.
    Spent,
}

/// Works through the sketches of one stack.
pub(super) struct Stepper<'a> {
    pub problem: &'a Problem<'a>,
    pub budget: usize,
    pub stack: &'a mut Vec<Sketch>,
    /// The levers to which the ball that is at a choice may go, unless it may be caught.
    pub goal: Option<Levers>,
    pub slice: Slice,
}

impl Stepper<'_> {
    /// Follows the ball, and the balls and cases after it, as far as the sketch goes.
    pub(super) fn roll(&mut self, sketch: &mut Sketch) -> Halt {
        while let Some(mut ball) = sketch.ball {
            let case = &self.problem.cases[ball.case];
            let mut catcher = None;
            match self.fall(sketch) {
                Some(lever) if !self.problem.puzzle.parts().allows_lever(lever) => return Halt::Spent,
                Some(lever) => match ball.land(case, lever, self.problem.puzzle.parts().interceptors > 0) {
                    Landing::Wrong => return Halt::Spent,
                    Landing::Last => {}
                    Landing::Next => {
                        sketch.enter(ball);
                        continue;
                    }
                },
                None if sketch.interceptors & sketch.at != 0 => {
                    catcher = Some(self.problem.catchers.iter().take_while(|&&peg| peg != sketch.at).count());
                }
                None => {
                    self.branch(sketch, &ball);
                    return Halt::Spent;
                }
            }
            ball.memory = sketch.memory(ball.memory);
            if !ball.ends_well(case, catcher) || !sketch.begin_case(self.problem, ball.case + 1) {
                return Halt::Spent;
            }
        }
        Halt::Passed
    }

    /// Takes the ball down through the pegs whose parts agree on its way, and returns the lever if it gets to one.
    #[inline]
    fn fall(&mut self, sketch: &mut Sketch) -> Option<Colour> {
        loop {
            self.slice.work += PEG_WORK;
            let peg = sketch.at;
            let [left, right] = Side::BOTH.map(|side| sending(sketch, side) & peg != 0);
            if left == right {
                return None;
            }
            sketch.heading = Side::of_bit(right);
            sketch.right ^= sketch.cell(peg);
            sketch.at = slots::below(peg, sketch.heading);
            if sketch.at == 0 {
                return Colour::BOTH.into_iter().find(|&lever| slots::above_lever(lever, sketch.heading) & peg != 0);
            }
        }
    }

    /// Stacks a sketch for each thing that the ball's peg could do with it.
    fn branch(&mut self, sketch: &Sketch, ball: &Ball) {
        let (problem, peg) = (self.problem, sketch.at);
        let (case, parts) = (&problem.cases[ball.case], problem.puzzle.parts());
        let will_do = |lever| {
            parts.allows_lever(lever) && !matches!({ *ball }.land(case, lever, parts.interceptors > 0), Landing::Wrong)
        };
        self.goal = (parts.interceptors == 0 || !ball.may_be_caught(case)).then(|| ways::levers(will_do));
        if peg & sketch.added != 0 {
            Side::BOTH.into_iter().for_each(|side| self.narrow(sketch, side));
        } else if peg & sketch.unmet != 0 {
            self.meet_cell(sketch, ball);
        } else if peg & !problem.taken != 0 {
            self.fill(sketch, ball);
        }
    }

    /// Stacks a sketch, unless it is plain that it cannot be finished.
    fn offer(&mut self, mut sketch: Sketch) {
        self.slice.work += SKETCH_WORK;
        if !sketch.is_within_parts(self.problem) {
            return;
        }
        sketch.rule_out_spent_kinds(self.problem);
        let spare =
            self.budget.checked_sub(sketch.parts(self.problem)).filter(|&spare| spare >= sketch.unseated(self.problem));
        match spare.ok_or(Shortfall::Parts).and_then(|spare| ways::check(self.problem, &sketch, self.goal, spare)) {
            Ok(()) => self.stack.push(sketch),
            Err(Shortfall::Parts) => self.slice.over_budget = true,
            Err(Shortfall::Blocked) => {}
        }
    }

    /// Keeps only those parts for the ball's peg that send it to `side`.
    fn narrow(&mut self, sketch: &Sketch, side: Side) {
        let mut next = *sketch;
        let others = !sketch.at;
        next.ramps[side.opposite() as usize] &= others;
        if sketch.heading != side {
            next.crossovers &= others;
        }
        if (sketch.right & sketch.at != 0) != (side == Side::Left) {
            next.bits &= others;
        }
        self.offer(next);
    }

    /// The choices for an empty peg. The last to be stacked is the first to be tried.
    fn fill(&mut self, sketch: &Sketch, ball: &Ball) {
        let (problem, peg) = (self.problem, sketch.at);
        if sketch.parts(problem) >= self.budget {
            self.slice.over_budget = true;
            return;
        }
        if problem.spare[PartKind::GearBit] > 0 {
            self.join(sketch);
        }
        self.name(sketch, ball);
        let has = |kind| if problem.spare[kind] > 0 { peg } else { 0 };
        let bit = if self.may_be_own_bit(sketch) { has(PartKind::Bit) | has(PartKind::GearBit) } else { 0 };
        for side in [sketch.heading, sketch.heading.opposite()] {
            let mut next = *sketch;
            next.add(peg);
            next.ramps[side as usize] |= has(PartKind::Ramp);
            next.crossovers |= if side == sketch.heading { has(PartKind::Crossover) } else { 0 };
            next.bits |= bit;
            next.start(peg, side == Side::Left);
            self.offer(next);
        }
        if ball.may_be_caught(&problem.cases[ball.case])
            && ((sketch.interceptors & sketch.added).count_ones() as usize) < problem.spare[PartKind::Interceptor]
        {
            let mut next = *sketch;
            next.add(peg);
            next.interceptors |= peg;
            self.offer(next);
        }
    }

    /// The choices for a kept cell, when a ball first meets it.
    fn meet_cell(&mut self, sketch: &Sketch, ball: &Ball) {
        let (problem, peg) = (self.problem, sketch.at);
        if problem.plain_bits & peg == 0 {
            self.join(sketch);
        }
        self.name(sketch, ball);
        let mut next = *sketch;
        let Some(cell) = next.open_cell(problem, peg).filter(|_| self.may_be_own_bit(sketch)) else { return };
        let points_right = sketch.right & peg != 0;
        for right in [!points_right, points_right].into_iter().skip(usize::from(problem.turnable & peg == 0)) {
            next.start(cell, right);
            self.offer(next);
        }
    }

    /// Whether a bit on the ball's peg would come after the named ones. A train can move up in reading order as it
    /// grows, so where there may be trains the order is left to the end.
    fn may_be_own_bit(&self, sketch: &Sketch) -> bool {
        self.problem.allows_trains
            || members(sketch.seated & self.problem.ordered).all(|address| 1 << sketch.seats[address] < sketch.at)
    }

    /// Makes the ball's peg each named bit that has no cell yet, as far as reading order allows.
    fn name(&mut self, sketch: &Sketch, ball: &Ball) {
        let (problem, peg) = (self.problem, sketch.at);
        for address in members(problem.ordered & !sketch.seated) {
            let mut next = *sketch;
            if !problem.allows_trains {
                let is_in_order = |other: usize| (other < address) == (1 << sketch.seats[other] < peg);
                let own_bits_before = (peg - 1) & sketch.bits & !sketch.named;
                if !members(sketch.seated & problem.ordered).all(is_in_order) || own_bits_before & problem.taken != 0 {
                    continue;
                }
                next.bits &= !own_bits_before;
            }
            let Some(cell) = next.open_cell(problem, peg) else { return };
            next.seat(address, cell);
            next.point(cell, ball.memory >> address & 1 == 1);
            self.offer(next);
        }
    }

    /// Gears the ball's peg to each other that is, or could be, a gear bit.
    fn join(&mut self, sketch: &Sketch) {
        let mut others: Slots = if self.problem.allows_trains { sketch.bits & !self.problem.plain_bits } else { 0 };
        // A kept gear bit that is not the set-up's keeps its direction, unless each case sets it.
        if sketch.at & sketch.unmet & !self.problem.turnable != 0 {
            others &= sketch.named | if sketch.at_first & sketch.at != 0 { sketch.at_first } else { !sketch.at_first };
        }
        while others != 0 {
            let other = 1 << others.trailing_zeros();
            others &= !sketch.cell(other);
            let mut next = *sketch;
            self.slice.work += SKETCH_WORK;
            if next.join(self.problem, sketch.at, other).is_some() {
                self.offer(next);
            }
        }
    }
}

/// The pegs that may hold a part which would send the ball to `side`.
#[inline]
fn sending(sketch: &Sketch, side: Side) -> Slots {
    let pointing_away = if side == Side::Left { sketch.right } else { !sketch.right };
    sketch.ramps[side as usize]
        | sketch.bits & pointing_away
        | if sketch.heading == side { sketch.crossovers } else { 0 }
}
