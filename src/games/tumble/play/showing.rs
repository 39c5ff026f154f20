//! The marbles running a solution by themselves, once it is right.
//!
//! This is only a picture. It says nothing, leaves the player's own run and case alone, and ends at any key or click.

use super::Play;
use super::trial::Trial;

/// The beats of stillness before each case.
const REST: u8 = 6;
/// Once this many balls have fallen, no further case is begun.
const ENOUGH_BALLS: usize = 12;

/// How far the showing has got. When it is over, its last run stays in view.
pub(super) struct Showing {
    pub case: usize,
    /// None until the first ball is let go.
    pub trial: Option<Trial>,
    rest: u8,
    balls_fallen: usize,
    pub is_over: bool,
}

impl Play {
    pub(super) fn start_showing(&mut self) {
        self.showing = Some(Showing { case: self.case, trial: None, rest: REST, balls_fallen: 0, is_over: false });
    }

    /// Takes the showing on by one beat.
    pub(super) fn advance_showing(&mut self) {
        let Some(mut showing) = self.showing.take() else { return };
        match &mut showing.trial {
            Some(trial) if !trial.is_over() => {
                showing.balls_fallen += usize::from(trial.advance().is_some());
                let is_last = showing.balls_fallen >= ENOUGH_BALLS || showing.case + 1 == self.judgement.cases.len();
                showing.is_over = trial.is_over() && is_last;
            }
            _ if showing.rest > 0 => showing.rest -= 1,
            Some(_) if showing.case + 1 == self.judgement.cases.len() => showing.is_over = true,
            _ => {
                showing.case += usize::from(showing.trial.is_some());
                let (solution, run) = self.set_up(showing.case);
                showing.trial = Some(Trial::new(solution, run));
                showing.rest = REST;
            }
        }
        self.showing = Some(showing);
    }
}
