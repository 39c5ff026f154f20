//! All that is settled before a game begins, as a saved game stores it.

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::moves::Turn;
use crate::games::perlwar::roms::{COMPUTERS, STRENGTHS};
use crate::games::perlwar::rules::{Checkpoint, is_same_name};
use crate::games::perlwar::{Limits, Parameters, Perl, Phase, Player, Ruleset, Unavailable, War, words};
use crate::machine::text::counted;

/// The most for cells times rounds. It keeps a game's record small enough to be written after every turn.
const MOST_RUNS: usize = 200_000;
const TIME_LIMITS_MS: RangeInclusive<u32> = 10..=10_000;

/// The `[setup]` table of a saved game.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Setup {
    pub people: Vec<String>,
    pub computers: Vec<String>,
    pub strength: u8,
    pub size: usize,
    pub max_length: usize,
    pub rounds: usize,
    pub time_limit_ms: u32,
    /// TOML has only signed numbers.
    pub seed: i64,
    #[serde(default, skip_serializing_if = "Ruleset::is_draft")]
    pub rules: Ruleset,
    /// Where this record takes the game up, if the earlier rounds filled another file.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub start: Option<Arc<Checkpoint>>,
}

impl Default for Setup {
    fn default() -> Self {
        let time_limit_ms = Limits::default().time.as_millis() as u32;
        Self {
            people: Vec::new(),
            computers: Vec::new(),
            strength: 2,
            size: 60,
            max_length: 60,
            rounds: 10,
            time_limit_ms,
            seed: 0,
            rules: Ruleset::Draft,
            start: None,
        }
    }
}

impl Setup {
    fn parameters(&self) -> Parameters {
        Parameters { size: self.size, max_length: self.max_length, rounds: self.rounds }
    }

    pub fn limits(&self) -> Limits {
        Limits { time: Duration::from_millis(self.time_limit_ms.into()), ..Limits::default() }
    }

    /// The same players and terms, for a game with other luck.
    pub fn for_next_game(&self) -> Self {
        Self { seed: self.seed.wrapping_add(1), start: None, ..self.clone() }
    }

    pub fn is_against_computer(&self) -> bool {
        !self.people.is_empty() && !self.computers.is_empty()
    }

    /// The people come before the computer players.
    pub fn is_person(&self, player: Player) -> bool {
        player.0 < self.people.len()
    }

    /// The numbers and the rules, as a sentence.
    pub fn terms(&self) -> String {
        format!(
            "{}, snippets of up to {}, {}{}.",
            counted(self.size, "cell"),
            counted(self.max_length, "character"),
            counted(self.rounds, "round"),
            if self.rules.is_draft() { String::new() } else { format!(", rules {}", words::rules(self.rules)) }
        )
    }

    /// Adds computer players, under names that no person has.
    pub fn with_computers(self, count: usize) -> Result<Self, String> {
        let is_free = |name: &&str| !self.people.iter().any(|person| is_same_name(person, name));
        let computers: Vec<String> = COMPUTERS.into_iter().filter(is_free).take(count).map(str::to_owned).collect();
        if computers.len() < count {
            Err(format!("there are only {} computer players", computers.len()))
        } else {
            Ok(Self { computers, ..self })
        }
    }

    /// The war before its first move, or what is wrong with the set-up.
    pub fn war(&self) -> Result<War, String> {
        let mut war = War::with_rules(self.rules, self.parameters(), &[&self.people[..], &self.computers].concat())
            .map_err(|fault| fault.to_string())?;
        if let Some(start) = &self.start {
            start.restore(&mut war).map_err(|fault| format!("in [setup.start], {fault}"))?;
        }
        if self.size * self.rounds > MOST_RUNS {
            Err(format!("cells times rounds must be at most {MOST_RUNS}"))
        } else if !TIME_LIMITS_MS.contains(&self.time_limit_ms) || !STRENGTHS.contains(&self.strength) {
            Err("the time limit must be from 10 to 10000 ms, and the strength from 1 to 4".to_owned())
        } else {
            Ok(war)
        }
    }

    /// Runs up to so many snippets, and never past the end of the round.
    pub fn run(
        &self,
        mut war: War,
        most: usize,
        perl: &mut dyn Perl,
        cancelled: &AtomicBool,
    ) -> Result<Turn, Unavailable> {
        let mut moves = Vec::new();
        while moves.len() < most && matches!(war.phase(), Phase::Running(_)) && !cancelled.load(Ordering::Relaxed) {
            let step = war.run_next(perl, self.seed.cast_unsigned(), self.limits())?;
            war.apply(&step).map_err(|fault| Unavailable::Broken(fault.to_string()))?;
            moves.push(step);
        }
        Ok(Turn(moves))
    }
}
