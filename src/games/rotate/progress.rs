//! The player's best result at each level.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::play::Play;
use super::play::moves::{Phase, Position};
use crate::machine::storage::Record;

/// Rotate's table in the file of progress.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    /// The fewest moves, by level. A key in TOML is a string.
    best: BTreeMap<String, usize>,
}

/// The level and the moves of a puzzle that has been solved with nothing revealed.
pub fn result(position: &Position) -> Option<(usize, usize)> {
    (position.phase == Phase::Solved && position.revealed() == 0).then(|| (position.puzzle.level(), position.moves))
}

impl Progress {
    pub fn from_saves(records: &[Record]) -> Self {
        let mut progress = Self::default();
        for play in records.iter().filter_map(|record| Play::open(record).ok()) {
            for (level, moves) in play.history.past().filter_map(|(_, _, after)| result(after)) {
                progress.note(level, moves);
            }
        }
        progress
    }

    pub fn best(&self, level: usize) -> Option<usize> {
        self.best.get(&level.to_string()).copied()
    }

    /// The highest level that has been solved.
    pub fn highest_level(&self) -> Option<u8> {
        self.best.keys().filter_map(|level| super::rules::puzzle::parse_level(level).ok()).max()
    }

    pub fn note(&mut self, level: usize, moves: usize) {
        let best = self.best.entry(level.to_string()).or_insert(moves);
        *best = moves.min(*best);
    }
}
