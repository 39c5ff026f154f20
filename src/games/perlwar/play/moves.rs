//! A game from its beginning: what was settled then, and every turn since. Play, mail and scripts all keep one.

use std::fmt::{self, Display, Formatter};
use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::games::perlwar::roms::{self, COMPUTERS, STRENGTHS};
use crate::games::perlwar::rules::{Checkpoint, is_same_name};
use crate::games::perlwar::words::YOU;
use crate::games::perlwar::{
    GAME, Happening, Limits, Move, NotAMove, Parameters, Perl, Phase, Player, Ruleset, Unavailable, War,
};
use crate::machine::game::{History, Rules};
use crate::machine::storage::{LARGEST_FILE_MB, Record, check_size};

/// Cells times rounds. It keeps a game's record small enough to be written after every turn.
pub const MOST_RUNS: usize = 200_000;
pub const TIME_LIMITS_MS: std::ops::RangeInclusive<u32> = 10..=10_000;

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

/// The moves that one command made.
#[derive(Clone, Default, PartialEq)]
pub struct Turn(pub Vec<Move>);

/// The war after a turn.
#[derive(Clone)]
pub struct Position {
    pub war: War,
    /// What the turn before it did.
    pub happenings: Arc<[Happening]>,
}

/// A war with its set-up and its whole history.
pub struct RecordedWar {
    pub setup: Setup,
    pub history: History<Position>,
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
    pub fn parameters(&self) -> Parameters {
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

impl Rules for Position {
    type Move = Turn;

    fn after(&self, turn: &Turn) -> Result<Self, String> {
        let mut war = self.war.clone();
        let happenings =
            turn.0.iter().map(|step| war.apply(step)).collect::<Result<_, _>>().map_err(|fault| fault.to_string())?;
        Ok(Self { war, happenings })
    }
}

impl Display for Turn {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str(&self.0.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n"))
    }
}

impl FromStr for Turn {
    type Err = NotAMove;

    fn from_str(text: &str) -> Result<Self, NotAMove> {
        text.split('\n').map(str::parse).collect::<Result<_, _>>().map(Self)
    }
}

impl RecordedWar {
    pub fn new(setup: Setup) -> Result<Self, String> {
        Ok(Self { history: History::new(&setup, Position { war: setup.war()?, happenings: Arc::new([]) }), setup })
    }

    pub fn open(record: &Record) -> Result<Self, String> {
        let Self { setup, history } = Self::new(record.setup()?)?;
        Ok(Self { history: History::open(record, history.start().clone())?, setup })
    }

    /// Opens a saved game with any moves that were taken back played again.
    pub fn open_at_its_last_move(record: &Record) -> Result<Self, String> {
        let mut recorded = Self::open(record)?;
        while recorded.history.forward() {}
        Ok(recorded)
    }

    pub fn record(&self) -> &Record {
        self.history.record()
    }

    pub fn war(&self) -> &War {
        &self.history.position().war
    }

    /// The first round that this record holds.
    pub fn first_round(&self) -> usize {
        self.history.start().war.round()
    }

    pub fn file_text(&self) -> String {
        GAME.saved(self.record(), self.war().phase() == Phase::Over).text()
    }

    /// If the last turn has made the record too large for a file, a new record that begins with that turn's round.
    pub fn sequel(&self) -> Option<Self> {
        // Measuring the moves is far quicker than writing the file. The rest is room for TOML's escapes and the set-up.
        let bytes: usize = self.record().moves().iter().map(|turn| turn.len()).sum();
        if (bytes as u64) < (LARGEST_FILE_MB << 20) / 4 || check_size(&self.file_text()).is_ok() {
            return None;
        }
        let round = self.history.past().next_back()?.0.war.round();
        let mut turns = self.history.past().skip_while(|(before, ..)| before.war.round() < round).peekable();
        let start = Checkpoint::of(&turns.peek().filter(|_| round > self.first_round())?.0.war);
        let mut sequel = Self::new(Setup { start: Some(Arc::new(start)), ..self.setup.clone() }).ok()?;
        turns.try_for_each(|(_, turn, _)| sequel.history.play(turn.clone())).ok()?;
        Some(sequel)
    }

    /// Every move that stands, with what it did.
    pub fn past(&self) -> impl DoubleEndedIterator<Item = (&Move, &Happening)> {
        self.history.past().flat_map(|(_, turn, after)| turn.0.iter().zip(after.happenings.iter()))
    }

    /// The turn that enters these snippets in order. If it `closes` the entries, the computer players enter theirs too.
    pub fn entering(&self, entries: &[(Player, &str)], closes: bool) -> Result<Turn, String> {
        let mut war = self.war().clone();
        let mut moves = Vec::new();
        let seed = self.setup.seed.cast_unsigned();
        let computers = war.players().skip(self.setup.people.len()).filter(|_| closes);
        let chosen =
            computers.filter_map(|player| Some((player, roms::choose(self.war(), player, self.setup.strength, seed)?)));
        for (player, code) in entries.iter().copied().chain(chosen) {
            if war.may_enter(player) {
                let step = war.entry(player, code, seed);
                war.apply(&step).map_err(|fault| fault.to_string())?;
                moves.push(step);
            }
        }
        if closes && war.phase() == Phase::Entries {
            moves.push(Move::Begin);
        }
        Ok(Turn(moves))
    }

    /// Plays the rest of the round, unless it is cancelled first.
    pub fn play_round(
        &mut self,
        entries: &[(Player, &str)],
        perl: &mut dyn Perl,
        cancelled: &AtomicBool,
    ) -> Result<(), String> {
        if self.war().phase() == Phase::Entries {
            self.history.play(self.entering(entries, true)?)?;
        }
        let turn =
            self.setup.run(self.war().clone(), usize::MAX, perl, cancelled).map_err(|fault| fault.to_string())?;
        if cancelled.load(Ordering::Relaxed) {
            return Err("the round was interrupted".to_owned());
        }
        if turn.0.is_empty() { Ok(()) } else { self.history.play(turn) }
    }

    /// A game whose snippets are set in their cells beforehand.
    pub fn placed(setup: Setup, places: &[(usize, Player, &str)]) -> Result<Self, String> {
        let mut recorded = Self::new(setup)?;
        let moves = places.iter().map(|&(cell, player, code)| recorded.war().placing(cell, player, code));
        recorded.history.play(Turn(moves.collect())).map(|()| recorded)
    }

    /// Plays every round, with these entries in each but the first. `report` is told of each round as it begins.
    pub fn play_out(
        &mut self,
        entries: &[(Player, &str)],
        perl: &mut dyn Perl,
        cancelled: &AtomicBool,
        report: impl Fn(usize),
    ) -> Result<(), String> {
        while self.war().phase() != Phase::Over {
            let round = self.war().round();
            report(round);
            self.play_round(if round > 1 { entries } else { &[] }, perl, cancelled)?;
        }
        Ok(())
    }

    /// A small game in which to try a snippet, against two that do nothing.
    pub fn scratch(setup: &Setup, code: &str) -> Result<Self, String> {
        let people = [YOU, "Dummy"].map(str::to_owned).into();
        let setup = Setup { people, computers: Vec::new(), size: 8, rounds: 3, start: None, ..setup.clone() };
        Self::placed(setup, &[(0, Player(0), code), (3, Player(1), "\"dummy\""), (5, Player(1), "\"dummy\"")])
    }
}
