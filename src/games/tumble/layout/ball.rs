//! A ball's part in a case, which both searches for a puzzle's board follow in the same way.

use crate::games::tumble::{Balls, Case, Colour};

/// A ball on its way, in the middle of a case.
#[derive(Clone, Copy)]
pub(super) struct Ball {
    pub case: usize,
    pub colour: Colour,
    waiting: Balls,
    arrived: u16,
    /// The cells, with the named ones lowest.
    pub memory: u32,
}

/// What follows when a ball trips a lever.
pub(super) enum Landing {
    /// The case cannot come out right.
    Wrong,
    /// The next ball is released.
    Next,
    /// The run is over.
    Last,
}

impl Ball {
    /// The first ball of the next case, from `first` on, that releases one. If there is none, the error says whether
    /// the cases on the way have passed.
    pub(super) fn first_from(cases: &[Case], first: usize) -> Result<Self, bool> {
        for (number, case) in cases.iter().enumerate().skip(first) {
            let memory = case.before.bits() as u32;
            let mut ball = Self { case: number, colour: case.start, waiting: case.balls, arrived: 0, memory };
            if ball.release(case.start) {
                return Ok(ball);
            } else if !ball.ends_well(case, None) {
                return Err(false);
            }
        }
        Err(true)
    }

    /// Puts the ball in the tray, and makes this the next one if the lever has any.
    #[inline]
    pub(super) fn land(&mut self, case: &Case, lever: Colour, has_interceptors: bool) -> Landing {
        if !self.may_arrive(case) {
            return Landing::Wrong;
        }
        self.arrived += 1;
        if !self.release(lever) {
            Landing::Last
        } else if self.may_arrive(case) || has_interceptors && self.may_be_caught(case) {
            Landing::Next
        } else {
            Landing::Wrong
        }
    }

    fn may_arrive(&self, case: &Case) -> bool {
        case.wanted.allows_ball(self.arrived.into(), self.colour)
    }

    fn is_tray_full(&self, case: &Case) -> bool {
        case.wanted.output.as_ref().is_none_or(|output| output.len() == usize::from(self.arrived))
    }

    pub(super) fn may_be_caught(&self, case: &Case) -> bool {
        self.is_tray_full(case) && case.wanted.allows_ending(Some(self.colour))
    }

    /// Turns this into the next ball of `colour`. Returns false if none is waiting.
    fn release(&mut self, colour: Colour) -> bool {
        let Some(left) = self.waiting[colour].checked_sub(1) else { return false };
        self.colour = colour;
        self.waiting[colour] = left;
        true
    }

    /// Whether the case has passed, now that the ball is in the interceptor with this number, or has been the last.
    pub(super) fn ends_well(&self, case: &Case, catcher: Option<usize>) -> bool {
        self.is_tray_full(case)
            && case.wanted.allows_ending(catcher.map(|_| self.colour))
            && catcher.is_none_or(|number| case.wanted.allows_catcher(number))
            && case.wanted.allows_bits(self.memory.into())
    }
}
