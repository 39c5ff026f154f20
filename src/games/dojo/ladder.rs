//! The ladder: the built-in bots in order, and which of them the player's own bots have beaten.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::play::Play;
use super::play::setup::Setup;
use super::roms;
use crate::machine::storage::{Record, Source};

/// The game's table in the file of progress.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Ladder {
    /// The name of each built-in bot that has been beaten, with that of the first bot to beat it.
    beaten: BTreeMap<String, String>,
}

/// A bout of one of the player's own bots against one built-in bot. No other kind counts for the ladder.
#[derive(Clone, Copy)]
pub struct Challenge {
    /// The team of the player's bot.
    pub team: usize,
    /// Counted from 0.
    pub rung: usize,
}

pub fn rung_name(rung: usize) -> &'static str {
    roms::library().roms[rung].0
}

/// A bot's rung, if it is a built-in bot or an unchanged copy of one.
fn rung_of(bot: &Source) -> Option<usize> {
    roms::library().roms.iter().position(|(_, text)| text.lines().eq(bot.text.lines()))
}

impl Challenge {
    pub fn of(setup: &Setup) -> Option<Self> {
        let [first, second] = &setup.bots[..] else { return None };
        match (rung_of(first), rung_of(second)) {
            (None, Some(rung)) => Some(Self { team: 0, rung }),
            (Some(rung), None) => Some(Self { team: 1, rung }),
            _ => None,
        }
    }

    /// The challenge that this bout has just decided in the player's favour.
    pub fn won_in(play: &Play) -> Option<Self> {
        Self::of(&play.setup).filter(|challenge| play.bout().winner() == Some(challenge.team))
    }
}

impl Ladder {
    /// Fights again each saved challenge of a rung that is not yet marked.
    pub fn from_saves(records: &[Record]) -> Self {
        let mut ladder = Self::default();
        for record in records {
            let challenge = record.setup().ok().as_ref().and_then(Challenge::of);
            if challenge.is_some_and(|challenge| ladder.victor_over(challenge.rung).is_none())
                && let Ok(play) = Play::open(record)
                && let Some(Challenge { team, rung }) = Challenge::won_in(&play)
            {
                ladder.mark(rung, &play.setup.bots[team].name);
            }
        }
        ladder
    }

    pub fn mark(&mut self, rung: usize, victor: &str) {
        self.beaten.entry(rung_name(rung).to_owned()).or_insert_with(|| victor.to_owned());
    }

    /// The bot that first beat this rung.
    pub fn victor_over(&self, rung: usize) -> Option<&str> {
        self.beaten.get(rung_name(rung)).map(String::as_str)
    }

    /// The bot that first beat this one, if this is on the ladder.
    pub fn victor_over_bot(&self, bot: &Source) -> Option<&str> {
        self.victor_over(rung_of(bot).filter(|&rung| rung_name(rung) == bot.name)?)
    }

    /// Whether each rung has been beaten, lowest first.
    pub fn marks(&self) -> Vec<bool> {
        (0..roms::library().roms.len()).map(|rung| self.victor_over(rung).is_some()).collect()
    }

    /// The bout that comes after this one. The player's own bot, or else the leader, meets the rung above the highest
    /// here. Where there is no such rung, the player's bot meets the lowest that is unbeaten.
    pub fn next_after(&self, play: &Play) -> Option<Challenge> {
        let rungs: Vec<Option<usize>> = play.setup.bots.iter().map(rung_of).collect();
        let own = rungs.iter().position(Option::is_none);
        let marks = self.marks();
        let above = rungs.iter().flatten().max().map(|rung| rung + 1).filter(|&rung| rung < marks.len());
        let unbeaten = own.and(marks.iter().position(|is_beaten| !is_beaten));
        let leader = (0..rungs.len()).min_by_key(|&team| Reverse(play.bout().census()[team]));
        Some(Challenge { team: own.or(leader)?, rung: above.or(unbeaten)? })
    }
}
