//! How far the player has got with a puzzle.

use super::Bench;

/// Judging is not free, and every saved game is asked. A solution is seldom further back than this.
const MOST_CHANGES_JUDGED: usize = 100;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    Begun,
    Helped,
    Solved,
}

impl Standing {
    pub fn note(self) -> &'static str {
        match self {
            Self::Begun => "begun",
            Self::Helped => "solved with help",
            Self::Solved => "solved",
        }
    }
}

impl Bench {
    /// A solution counts even if it has been taken apart since.
    pub fn standing(&self) -> Standing {
        let Some(puzzle) = &self.puzzle else { return Standing::Begun };
        let mut positions = self.history.past().rev().take(MOST_CHANGES_JUDGED).map(|(.., after)| after);
        match positions.find(|position| position.work.solves(puzzle)) {
            None => Standing::Begun,
            Some(position) if position.helps > 0 => Standing::Helped,
            Some(_) => Standing::Solved,
        }
    }
}
