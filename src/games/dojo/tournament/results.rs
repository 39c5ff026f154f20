//! A tournament's results: its bouts, its matches and a ranked table.

use std::cmp::{Ordering, Reverse};
use std::fmt::{self, Display, Formatter};
use std::ops::AddAssign;

use serde::Serialize;

use super::Format;
use crate::games::dojo::Start;

/// Wins, losses and ties, displayed as `4-1-2`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Score {
    /// How many were won.
    pub wins: usize,
    /// How many were lost.
    pub losses: usize,
    /// How many neither side won.
    pub ties: usize,
}

impl Score {
    fn of(entrant: usize, winner: Option<usize>) -> Self {
        let won = winner == Some(entrant);
        let tied = winner.is_none();
        Self { wins: won.into(), losses: (!won && !tied).into(), ties: tied.into() }
    }

    /// The same as the other side sees it.
    pub(crate) fn reversed(self) -> Self {
        Self { wins: self.losses, losses: self.wins, ties: self.ties }
    }

    /// Two for a win and one for a tie.
    pub fn points(self) -> usize {
        2 * self.wins + self.ties
    }
}

impl AddAssign for Score {
    fn add_assign(&mut self, other: Self) {
        self.wins += other.wins;
        self.losses += other.losses;
        self.ties += other.ties;
    }
}

impl Display for Score {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.pad(&format!("{}-{}-{}", self.wins, self.losses, self.ties))
    }
}

/// All that is needed to fight a bout again, and how it ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BoutRecord {
    /// The entrants, oldest first. `starts` and `census` are in this order too.
    pub order: [usize; 2],
    /// Where each began.
    pub starts: [Start; 2],
    /// The step with which it ended.
    pub steps: u32,
    /// The winner's index as an entrant, not its team number in the bout. `None` for a tie.
    pub winner: Option<usize>,
    /// How many bots each had left.
    pub census: [usize; 2],
}

/// The bouts between two entrants.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Match {
    /// The round of a knockout, from 1.
    pub round: Option<usize>,
    /// The earlier entrant comes first.
    pub entrants: [usize; 2],
    /// The bouts in order.
    pub bouts: Vec<BoutRecord>,
}

impl Match {
    /// The score as the first entrant sees it.
    pub fn score(&self) -> Score {
        self.score_of(self.entrants[0])
    }

    /// The score as one of its two entrants sees it.
    pub fn score_of(&self, entrant: usize) -> Score {
        let mut score = Score::default();
        for bout in &self.bouts {
            score += Score::of(entrant, bout.winner);
        }
        score
    }

    /// The entrant that won more bouts.
    pub fn victor(&self) -> Option<usize> {
        let score = self.score();
        match score.wins.cmp(&score.losses) {
            Ordering::Greater => Some(self.entrants[0]),
            Ordering::Less => Some(self.entrants[1]),
            Ordering::Equal => None,
        }
    }

    /// Who goes on in a knockout: the victor, or else whoever had more bots left over all the bouts, or else the
    /// earlier entrant.
    pub fn advancing(&self) -> usize {
        let [first, second] = self.entrants;
        let survivors = |entrant| -> usize {
            self.bouts.iter().map(|bout| bout.census[usize::from(bout.order[1] == entrant)]).sum()
        };
        self.victor().unwrap_or_else(|| if survivors(second) > survivors(first) { second } else { first })
    }
}

/// A round of a knockout that an entrant came through without a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bye {
    /// The round, from 1.
    pub round: usize,
    /// Who had the bye.
    pub entrant: usize,
}

/// A line of the table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Standing {
    /// From 1. Entrants that nothing separates share a rank. A gauntlet's challenger has 0.
    pub rank: usize,
    /// Whose line it is.
    pub entrant: usize,
    /// How its matches went.
    pub matches: Score,
    /// How the bouts of all its matches went.
    pub bouts: Score,
    /// The last round of a knockout that the entrant came through, or 0.
    pub rounds_survived: usize,
}

impl Standing {
    /// Counts a match, given the score of its bouts as this entrant sees it.
    pub(crate) fn add_match(&mut self, bouts: Score) {
        let Score { wins, losses, .. } = bouts;
        self.matches +=
            Score { wins: (wins > losses).into(), losses: (wins < losses).into(), ties: (wins == losses).into() };
        self.bouts += bouts;
    }

    fn merit(&self) -> impl Ord + use<> {
        let margin = self.bouts.wins as i64 - self.bouts.losses as i64;
        (self.rounds_survived, self.matches.points(), margin, self.bouts.wins)
    }
}

/// Sorts a table, best first, and fills in its ranks. Equals keep their order.
pub(crate) fn rank(table: &mut [Standing]) {
    table.sort_by_key(|standing| Reverse(standing.merit()));
    for index in 0..table.len() {
        table[index].rank = 1 + table.partition_point(|other| other.merit() > table[index].merit());
    }
}

/// The results of a whole tournament.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Results {
    /// Every match, round by round.
    pub matches: Vec<Match>,
    /// The byes of a knockout.
    pub byes: Vec<Bye>,
    /// Best first: by rounds survived, then match points, then bouts won less bouts lost, then bouts won.
    /// In a gauntlet it omits the challenger, so the toughest opponent comes first.
    pub table: Vec<Standing>,
    /// The totals of a gauntlet's entrant 0, which has played too many matches to be ranked with the field.
    pub challenger: Option<Standing>,
}

impl Results {
    pub(super) fn new(format: Format, entrants: usize, matches: Vec<Match>, byes: Vec<Bye>) -> Self {
        let mut table: Vec<_> = (0..entrants).map(|entrant| Standing { entrant, ..Standing::default() }).collect();
        for bye in &byes {
            table[bye.entrant].rounds_survived = bye.round;
        }
        for played in &matches {
            for entrant in played.entrants {
                table[entrant].add_match(played.score_of(entrant));
            }
            if let Some(round) = played.round {
                table[played.advancing()].rounds_survived = round;
            }
        }
        let challenger = (format == Format::Gauntlet).then(|| table.remove(0));
        rank(&mut table);
        Self { matches, byes, table, challenger }
    }
}
