//! The puzzles that the player has begun, so that coming back to one finds it as it was left.

use std::collections::HashSet;

use super::{Change, Play, Setup};
use crate::machine::game::Context;
use crate::machine::storage::{Record, Source};

/// What there is to come back to.
pub enum Earlier {
    /// The latest game of this very puzzle.
    Game(Box<Play>),
    /// The change that brings over what was built for another version of its file.
    Work(Box<Change>),
    Nothing,
}

/// The games that are not being played now. A saved one is replayed only when its puzzle is chosen.
#[derive(Default)]
pub struct Begun {
    /// The games that have been left since the start, oldest first.
    left: Vec<Play>,
    /// The saved games that have a move, each with its puzzle, oldest first.
    saved: Vec<(Source, Record)>,
}

/// The games that may hold work on one puzzle.
pub struct Candidates {
    /// Saved games of the same text, oldest first.
    same: Vec<Record>,
    /// Games of the same name, oldest first.
    namesakes: Vec<Record>,
}

impl Begun {
    /// `records` are the saved games, oldest first.
    pub fn new(records: Vec<Record>) -> Self {
        let mut begun = Self::default();
        for record in records.into_iter().filter(|record| record.played() > 0) {
            if let Ok(Setup { puzzle: Some(puzzle) }) = record.setup() {
                begun.saved.push((puzzle, record));
            }
        }
        begun
    }

    pub fn put_aside(&mut self, play: Play) {
        if let Some(puzzle) = play.source().filter(|_| play.is_begun()) {
            self.take_left(puzzle);
            self.saved.retain(|(known, _)| known.text != puzzle.text);
            self.left.push(play);
        }
    }

    /// The game of this puzzle that was left since the start, which needs no replaying.
    pub fn take_left(&mut self, puzzle: &Source) -> Option<Play> {
        let index = self.left.iter().position(|play| play.source().is_some_and(|known| known.text == puzzle.text))?;
        Some(self.left.remove(index))
    }

    /// Returns None if the puzzle has not been begun under its text or its name.
    pub fn take_candidates(&mut self, puzzle: &Source) -> Option<Candidates> {
        let same: Vec<Record> =
            self.saved.extract_if(.., |(known, _)| known.text == puzzle.text).map(|(_, record)| record).collect();
        let namesakes: Vec<Record> =
            self.games().filter(|(known, _)| known.name == puzzle.name).map(|(_, record)| record.clone()).collect();
        (!same.is_empty() || !namesakes.is_empty()).then_some(Candidates { same, namesakes })
    }

    pub fn names(&self) -> HashSet<String> {
        self.games().map(|(puzzle, _)| puzzle.name.clone()).collect()
    }

    /// Every game with its puzzle, oldest first.
    fn games(&self) -> impl Iterator<Item = (&Source, &Record)> {
        let left = self.left.iter().filter_map(|play| Some((play.source()?, play.record())));
        self.saved.iter().map(|(puzzle, record)| (puzzle, record)).chain(left)
    }
}

impl Play {
    /// Makes the change of [`Earlier::Work`].
    pub fn carry_over(&mut self, change: Change, cx: &mut Context) -> Result<(), String> {
        let had_help = matches!(change, Change::Help(_));
        self.change(change, cx)?;
        if had_help {
            self.go_to_loose_end();
        }
        Ok(())
    }
}

impl Candidates {
    /// Replays the latest that is not damaged, which may be slow. The game goes on in the file that it came from.
    pub fn open(self) -> Earlier {
        let latest = |records: &[Record]| records.iter().rev().find_map(|record| Play::open(record).ok());
        if let Some(play) = latest(&self.same) {
            return Earlier::Game(Box::new(play));
        }
        let Some(play) = latest(&self.namesakes) else { return Earlier::Nothing };
        let change = Box::new(Change::Replace(play.solution().clone()));
        Earlier::Work(if play.history.position().helps > 0 { Box::new(Change::Help(change)) } else { change })
    }
}
