//! The puzzles that the player has solved, as they are kept in the file of progress.

use serde::{Deserialize, Serialize};

use super::play::Play;
use crate::machine::storage::{Record, Source};
use crate::machine::text::checksum;

/// How well a puzzle was solved.
#[derive(Clone, Copy, PartialEq)]
pub struct Score {
    /// All the parts on the board. A program has no such number.
    pub parts: Option<usize>,
    /// Whether a hint or an answer placed any of them.
    pub helped: bool,
}

impl Score {
    /// Lower is better: the player's own work comes before any that had help, and then fewer parts before more.
    pub fn rank(self) -> (bool, usize) {
        (self.helped, self.parts.unwrap_or(usize::MAX))
    }
}

/// The `[tumble]` table.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct SolvedPuzzles {
    solved: Vec<Entry>,
}

/// The best score for one puzzle. A puzzle is known by its text, so the name is only for whoever reads the file.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
struct Entry {
    puzzle: String,
    checksum: String,
    parts: Option<usize>,
    helped: bool,
}

impl SolvedPuzzles {
    /// Replays saved games to find what they solved, which is slow.
    pub fn from_saves(records: &[Record]) -> Self {
        let mut table = Self::default();
        for play in records.iter().filter_map(|record| Play::open(record).ok()) {
            if let Some((puzzle, score)) = play.source().zip(play.best_past_score()) {
                table.add(puzzle, score);
            }
        }
        table
    }

    pub fn count(&self) -> usize {
        self.solved.len()
    }

    pub fn best(&self, puzzle: &Source) -> Option<Score> {
        let checksum = checksum(&puzzle.text);
        let entry = self.solved.iter().find(|entry| entry.checksum == checksum)?;
        Some(Score { parts: entry.parts, helped: entry.helped })
    }

    pub fn is_improved_by(&self, puzzle: &Source, score: Score) -> bool {
        self.best(puzzle).is_none_or(|best| score.rank() < best.rank())
    }

    /// Keeps the score if it is the best so far.
    pub fn add(&mut self, puzzle: &Source, score: Score) {
        if self.is_improved_by(puzzle, score) {
            let checksum = checksum(&puzzle.text);
            self.solved.retain(|entry| entry.checksum != checksum);
            self.solved.push(Entry { puzzle: puzzle.name.clone(), checksum, parts: score.parts, helped: score.helped });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn own_work_beats_help_and_fewer_parts_beat_more() {
        let puzzle = Source { name: "mine".to_owned(), text: "one".to_owned() };
        let mut table = SolvedPuzzles::default();
        let scores = [(Some(9), true), (None, false), (Some(12), false), (Some(13), false), (Some(8), true)];
        for (parts, helped) in scores {
            table.add(&puzzle, Score { parts, helped });
        }
        assert!(table.best(&puzzle) == Some(Score { parts: Some(12), helped: false }) && table.count() == 1);
        assert!(table.best(&Source { text: "two".to_owned(), ..puzzle }).is_none());
    }
}
