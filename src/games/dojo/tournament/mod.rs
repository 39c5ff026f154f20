//! Matches between programs, on all cores. Entrants are known by their index in the slice of programs.
//!
//! ```
//! use baudcade::games::dojo::tournament::{self, Format, MatchRules};
//! use baudcade::games::dojo::{Ruleset, compile};
//!
//! let sources = ["bank main\ntapout", "bank main\nmove", "bank main\nturn 1\ntapout"];
//! let programs = sources.map(|source| compile(source, Ruleset::Manual).program.unwrap());
//! let mut settings = MatchRules::default();
//! settings.bouts = 3;
//! let results = tournament::play(Format::RoundRobin, &programs, settings)?;
//! let best = results.table[0];
//! assert_eq!((best.entrant, best.bouts.to_string()), (1, "6-0-0".to_owned()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod results;
mod table;
#[cfg(test)]
mod tests;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;
pub(super) use results::rank;
pub use results::{BoutRecord, Bye, Match, Results, Score, Standing};
pub(super) use table::{NAME_WIDTHS, Tournament};

use super::{Bout, Program, Ruleset, Start, USUAL_LIMIT};

/// The steps between checks for cancellation, which take a few milliseconds.
const STEPS_BETWEEN_CHECKS: u32 = 20_000;

/// How a tournament pairs its entrants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Everyone meets everyone. Two entrants make a single match.
    RoundRobin,
    /// Single elimination. The earliest entrants get the byes, all in round 1. Each round pairs the first remaining
    /// entrant with the last, and so on. [`Match::advancing`] settles a draw.
    Knockout,
    /// Entrant 0 meets each of the others.
    Gauntlet,
}

impl Format {
    /// How many matches so many entrants play. There must be at least one entrant.
    pub(super) fn matches(self, entrants: usize) -> usize {
        if self == Self::RoundRobin { entrants * (entrants - 1) / 2 } else { entrants - 1 }
    }
}

/// The settings shared by every match of a tournament. The defaults are those of the command line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MatchRules {
    /// The rules that each bout is fought under.
    pub rules: Ruleset,
    /// The bouts in a match.
    pub bouts: u16,
    /// The step at which a bout is a tie.
    pub limit: u32,
    /// Where the starts come from.
    pub seed: u64,
}

impl Default for MatchRules {
    fn default() -> Self {
        Self { rules: Ruleset::default(), bouts: 7, limit: USUAL_LIMIT, seed: 0 }
    }
}

impl MatchRules {
    /// The starts, oldest first, of the bout with this index in any match.
    fn starts(&self, bout: u16) -> [Start; 2] {
        // Mixing the seed first keeps neighbouring seeds from sharing bouts.
        let seed = fastrand::Rng::with_seed(self.seed).u64(..).wrapping_add(bout.into());
        let starts = Start::scatter(2, fastrand::Rng::with_seed(seed).u64(..));
        [starts[0], starts[1]]
    }
}

/// Why a tournament has no results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TournamentError {
    /// There are only this many programs.
    #[error("a tournament needs at least 2 bots, not {0}")]
    TooFew(usize),
    /// [`MatchRules::bouts`] is 0.
    #[error("a match needs at least 1 bout")]
    NoBouts,
    /// The flag given to [`play_watched`] was raised.
    #[error("the tournament was cancelled")]
    Cancelled,
}

/// Plays a tournament on the current rayon pool, whose size has no bearing on the results.
pub fn play(format: Format, programs: &[Program], settings: MatchRules) -> Result<Results, TournamentError> {
    play_watched(format, programs, settings, |_, _| {}, &AtomicBool::new(false))
}

/// Like [`play`], but reports its progress, and stops soon after `cancel` is raised.
///
/// `progress` is called with the bouts done and the total: first with 0, then after each bout, never concurrently.
pub fn play_watched(
    format: Format,
    programs: &[Program],
    settings: MatchRules,
    progress: impl FnMut(usize, usize) + Send,
    cancel: &AtomicBool,
) -> Result<Results, TournamentError> {
    let count = programs.len();
    if count < 2 {
        return Err(TournamentError::TooFew(count));
    }
    if settings.bouts == 0 {
        return Err(TournamentError::NoBouts);
    }
    let total = format.matches(count) * usize::from(settings.bouts);
    let referee = Referee { programs, settings, cancel, total, progress: Mutex::new((0, progress)) };
    referee.count(0);
    let against_later = |first| (first + 1..count).map(move |second| [first, second]);
    let (matches, byes) = match format {
        Format::RoundRobin => (referee.round((0..count).flat_map(against_later).collect(), None)?, Vec::new()),
        Format::Gauntlet => (referee.round(against_later(0).collect(), None)?, Vec::new()),
        Format::Knockout => referee.knockout()?,
    };
    Ok(Results::new(format, count, matches, byes))
}

/// Plays a tournament's matches in parallel, and reports progress.
struct Referee<'a, P> {
    programs: &'a [Program],
    settings: MatchRules,
    cancel: &'a AtomicBool,
    total: usize,
    /// The number of bouts done, and the progress callback.
    progress: Mutex<(usize, P)>,
}

impl<P: FnMut(usize, usize) + Send> Referee<'_, P> {
    fn knockout(&self) -> Result<(Vec<Match>, Vec<Bye>), TournamentError> {
        let mut left: Vec<usize> = (0..self.programs.len()).collect();
        let mut matches = Vec::new();
        let mut byes = Vec::new();
        let mut round = 1;
        while left.len() > 1 {
            let playing = left.split_off(left.len().next_power_of_two() - left.len());
            byes.extend(left.iter().map(|&entrant| Bye { round, entrant }));
            let pairs = playing.iter().zip(playing.iter().rev()).take(playing.len() / 2);
            let played = self.round(pairs.map(|(&a, &b)| [a.min(b), a.max(b)]).collect(), Some(round))?;
            left.extend(played.iter().map(Match::advancing));
            matches.extend(played);
            round += 1;
        }
        Ok((matches, byes))
    }

    fn round(&self, pairs: Vec<[usize; 2]>, round: Option<usize>) -> Result<Vec<Match>, TournamentError> {
        let play_match = |entrants| {
            let bouts = (0..self.settings.bouts).into_par_iter().map(|index| self.bout(entrants, index));
            Ok(Match { round, entrants, bouts: bouts.collect::<Result<_, _>>()? })
        };
        pairs.into_par_iter().map(play_match).collect()
    }

    fn bout(&self, [first, second]: [usize; 2], index: u16) -> Result<BoutRecord, TournamentError> {
        // The older bot acts first in every step, so the entrants alternate in being the older.
        let order = if index.is_multiple_of(2) { [first, second] } else { [second, first] };
        let programs = order.map(|entrant| self.programs[entrant].clone());
        let starts = self.settings.starts(index);
        let mut bout = Bout::new(&programs, &starts, self.settings.rules, self.settings.limit)
            .expect("two programs in scattered cells make a bout");
        while !bout.is_over() {
            if self.cancel.load(Ordering::Relaxed) {
                return Err(TournamentError::Cancelled);
            }
            bout.run_to(bout.step().saturating_add(STEPS_BETWEEN_CHECKS));
        }
        self.count(1);
        let winner = bout.winner().map(|team| order[team]);
        let census = [bout.census()[0], bout.census()[1]];
        Ok(BoutRecord { order, starts, steps: bout.step(), winner, census })
    }

    fn count(&self, bouts: usize) {
        let (done, tell) = &mut *self.progress.lock().unwrap_or_else(PoisonError::into_inner);
        *done += bouts;
        tell(*done, self.total);
    }
}
