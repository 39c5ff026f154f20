//! Running a puzzle's cases on a circuit that is not finished.

use super::super::ball::{Ball, Landing};
use super::super::circuit::Wire;
use super::Explorer;
use crate::games::tumble::{Colour, PartKind};

/// A jump: where balls of a colour enter, or where a gate sends them for a value.
#[derive(Clone, Copy)]
pub(super) enum Jump {
    Entry(Colour),
    Exit(u8, u8),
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

    fn first_ball(&self, first: usize) -> Result<Ball, RunStatus> {
        Ball::first_from(self.puzzle.cases(), first)
            .map_err(|passed| if passed { RunStatus::Passed } else { RunStatus::Failed })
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
            let case = &self.puzzle.cases()[ball.case];
            match wire.as_lever().map(|lever| ball.land(case, lever, self.site.allowed[PartKind::Interceptor] > 0)) {
                Some(Landing::Wrong) => return RunStatus::Failed,
                Some(Landing::Next) => {
                    jump = Jump::Entry(ball.colour);
                    continue;
                }
                Some(Landing::Last) | None => {}
            }
            if !ball.ends_well(case, wire.as_interceptor()) {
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
