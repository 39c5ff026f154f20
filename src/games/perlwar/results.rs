//! The people's record against each level of computer player.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Phase;
use super::play::moves::RecordedWar;
use crate::machine::storage::Record;

/// The game's table in the file of progress.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Results {
    /// By the level's number, which TOML needs as text.
    levels: BTreeMap<String, Score>,
}

/// The games against one level.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Score {
    pub won: u32,
    pub lost: u32,
    pub tied: u32,
}

/// How a game against the computer ended for the people who played.
#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    Won,
    Lost,
    Tied,
}

impl Verdict {
    /// There is none until the game is over, or if it was not between people and computer players.
    pub fn of(recorded: &RecordedWar) -> Option<Self> {
        if recorded.war().phase() != Phase::Over || !recorded.setup.is_against_computer() {
            return None;
        }
        let winners = recorded.war().winners();
        Some(match winners.iter().filter(|&&winner| recorded.setup.is_person(winner)).count() {
            _ if winners.is_empty() => Self::Tied,
            0 => Self::Lost,
            people if people == winners.len() => Self::Won,
            _ => Self::Tied,
        })
    }
}

impl Results {
    pub fn from_saves(records: &[Record]) -> Self {
        let mut results = Self::default();
        for recorded in records.iter().filter_map(|record| RecordedWar::open_at_its_last_move(record).ok()) {
            if let Some(verdict) = Verdict::of(&recorded) {
                results.add(recorded.setup.strength, verdict);
            }
        }
        results
    }

    pub fn add(&mut self, level: u8, verdict: Verdict) {
        let score = self.levels.entry(level.to_string()).or_default();
        let count = match verdict {
            Verdict::Won => &mut score.won,
            Verdict::Lost => &mut score.lost,
            Verdict::Tied => &mut score.tied,
        };
        *count = count.saturating_add(1);
    }

    pub fn against(&self, level: u8) -> Score {
        self.levels.get(&level.to_string()).copied().unwrap_or_default()
    }
}

impl Score {
    /// Such as "won 2, lost 1".
    pub fn in_words(self) -> String {
        match self {
            _ if self == Self::default() => "not played yet".to_owned(),
            Self { won, lost, tied: 0 } => format!("won {won}, lost {lost}"),
            Self { won, lost, tied } => format!("won {won}, lost {lost}, tied {tied}"),
        }
    }

    /// Such as "won 2 of 3", for a narrow screen.
    pub fn in_brief(self) -> String {
        match self.won.saturating_add(self.lost).saturating_add(self.tied) {
            0 => "not played".to_owned(),
            games => format!("won {} of {games}", self.won),
        }
    }
}
