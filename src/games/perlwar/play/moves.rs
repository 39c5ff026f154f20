//! A war with every turn since its beginning. The terminal, the mail and the tools all keep one.

use std::fmt::{self, Display, Formatter};
use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::setup::Setup;
use crate::games::perlwar::rules::Checkpoint;
use crate::games::perlwar::words::YOU;
use crate::games::perlwar::{GAME, Happening, Move, NotAMove, Perl, Phase, Player, War, roms};
use crate::machine::game::{History, Rules};
use crate::machine::storage::{LARGEST_FILE_MB, Record, check_size};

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
