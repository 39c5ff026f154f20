//! Running a puzzle's cases on a circuit that is not finished.

use super::super::circuit::Wire;
use super::Explorer;
use crate::games::tumble::{Balls, Case, Colour, PartKind};

/// A jump: where balls of a colour enter, or where a gate sends them for a value.
#[derive(Clone, Copy)]
pub(super) enum Jump {
    Entry(Colour),
    Exit(u8, u8),
}

/// A ball on its way, in the middle of a case.
#[derive(Clone, Copy)]
pub(super) struct Ball {
    case: usize,
    colour: Colour,
    waiting: Balls,
    arrived: u16,
    memory: u32,
}

/// The result of running the cases on a circuit: a failure, a pass, or a ball that needs an open jump decided.
pub(super) enum RunStatus {
    Failed,
    Passed,
    Needs(Ball, Jump),
}

impl Explorer<'_> {
    /// Runs the cases as far as the circuit goes.
    pub(super) fn begin(&mut self) -> RunStatus {
        match self.first_ball(0) {
            Ok(ball) => self.roll(ball, Jump::Entry(ball.colour)),
            Err(status) => status,
        }
    }

    /// The first ball of the next case, from `first` on, that releases one. Cases that release none are checked on the
    /// way.
    fn first_ball(&self, first: usize) -> Result<Ball, RunStatus> {
        for (number, case) in self.cases.iter().enumerate().skip(first) {
            let memory = case.before.bits() as u32;
            let mut ball = Ball { case: number, colour: case.start, waiting: case.balls, arrived: 0, memory };
            if ball.release(case.start) {
                return Ok(ball);
            } else if !ball.ends_well(case, None) {
                return Err(RunStatus::Failed);
            }
        }
        Err(RunStatus::Passed)
    }

    /// Follows a ball from `jump`, and the balls and cases after it, as far as the circuit goes.
    pub(super) fn roll(&mut self, mut ball: Ball, mut jump: Jump) -> RunStatus {
        loop {
            self.result.work += 1;
            let wire = *self.wire(jump);
            if let Some(gate) = wire.as_gate() {
                let cell = self.circuit.gates()[gate].cell;
                ball.memory ^= 1 << cell;
                jump = Jump::Exit(gate as u8, (ball.memory >> cell & 1) as u8);
                continue;
            }
            if wire == Wire::OPEN {
                return RunStatus::Needs(ball, jump);
            }
            let case = &self.cases[ball.case];
            let lever = wire.as_lever();
            if let Some(lever) = lever {
                if !case.wanted.allows_ball(ball.arrived.into(), ball.colour) {
                    return RunStatus::Failed;
                }
                ball.arrived += 1;
                if ball.release(lever) {
                    // Fail early: a ball of the wrong colour must end in the tray unless an interceptor can catch it.
                    let may_be_caught = self.site.allowed[PartKind::Interceptor] > 0
                        && case.wanted.output.is_none_or(|output| output.len() == usize::from(ball.arrived))
                        && case.wanted.allows_ending(Some(lever));
                    if !case.wanted.allows_ball(ball.arrived.into(), lever) && !may_be_caught {
                        return RunStatus::Failed;
                    }
                    jump = Jump::Entry(lever);
                    continue;
                }
            }
            if !ball.ends_well(case, lever.is_none().then_some(ball.colour)) {
                return RunStatus::Failed;
            }
            ball = match self.first_ball(ball.case + 1) {
                Ok(ball) => ball,
                Err(status) => return status,
            };
            jump = Jump::Entry(ball.colour);
        }
    }
}

impl Ball {
    /// Turns this into the next ball of `colour`. Returns false if none is waiting.
    fn release(&mut self, colour: Colour) -> bool {
        let Some(left) = self.waiting[colour].checked_sub(1) else { return false };
        self.colour = colour;
        self.waiting[colour] = left;
        true
    }

    fn ends_well(&self, case: &Case, caught: Option<Colour>) -> bool {
        case.wanted.output.as_ref().is_none_or(|output| output.len() == usize::from(self.arrived))
            && case.wanted.allows_ending(caught)
            && case.wanted.allows_bits(self.memory.into())
    }
}
