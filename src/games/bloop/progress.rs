//! The level that the player last chose, and their record against each.

use serde::{Deserialize, Serialize};

use super::Strength;
use super::play::Play;
use crate::machine::storage::Record;

/// The table of Bugs and Loops in the file of progress.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    level: Option<u8>,
    /// Games of one person against the program, by level from 1.
    won: [u32; 5],
    lost: [u32; 5],
}

impl Progress {
    pub fn from_saves(records: &[Record]) -> Self {
        let mut progress = Self::default();
        for play in records.iter().filter_map(|record| Play::open(record).ok()) {
            if play.players.program {
                progress.choose(play.players.strength);
            }
            if let Some(has_won) = play.has_beaten_program() {
                progress.count(play.players.strength, has_won);
            }
        }
        progress
    }

    pub fn level(&self) -> Option<Strength> {
        Strength::new(self.level?)
    }

    pub fn choose(&mut self, level: Strength) {
        self.level = Some(level.level());
    }

    /// The games won and the games lost.
    pub fn against(&self, level: Strength) -> (u32, u32) {
        let index = usize::from(level.level()) - 1;
        (self.won[index], self.lost[index])
    }

    pub fn count(&mut self, level: Strength, has_won: bool) {
        let counts = if has_won { &mut self.won } else { &mut self.lost };
        let count = &mut counts[usize::from(level.level()) - 1];
        *count = count.saturating_add(1);
    }
}
