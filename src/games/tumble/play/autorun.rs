//! The autorun: once a solution is right, the marbles run it by themselves.
//!
//! This is only a picture. It says nothing, leaves the player's own run and case alone, and ends at any key or click.

use super::Play;
use super::trial::Trial;

/// The beats that pass before each case.
const REST: u8 = 6;
/// Once this many balls have fallen, no further case is begun.
const ENOUGH_BALLS: usize = 12;

/// How far the autorun has got. When it is over, its last run stays in view.
pub(super) struct Autorun {
    pub case: usize,
    /// None until the first ball is let go.
    pub trial: Option<Trial>,
    rest: u8,
    balls_fallen: usize,
    pub is_over: bool,
}

impl Play {
    pub(super) fn start_autorun(&mut self) {
        self.autorun = Some(Autorun { case: self.case, trial: None, rest: REST, balls_fallen: 0, is_over: false });
    }

    /// Takes the autorun on by one beat.
    pub(super) fn advance_autorun(&mut self) {
        let Some(mut autorun) = self.autorun.take() else { return };
        match &mut autorun.trial {
            Some(trial) if !trial.is_over() => {
                autorun.balls_fallen += usize::from(trial.advance().is_some());
                let is_last = autorun.balls_fallen >= ENOUGH_BALLS || autorun.case + 1 == self.judgement.cases.len();
                autorun.is_over = trial.is_over() && is_last;
            }
            _ if autorun.rest > 0 => autorun.rest -= 1,
            Some(_) if autorun.case + 1 == self.judgement.cases.len() => autorun.is_over = true,
            _ => {
                autorun.case += usize::from(autorun.trial.is_some());
                let (solution, run) = self.set_up(autorun.case);
                autorun.trial = Some(Trial::new(solution, run));
                autorun.rest = REST;
            }
        }
        self.autorun = Some(autorun);
    }
}
