//! The moves of a game, with the position after each. It is behind backing up, replay and saving.

use std::fmt::Display;
use std::str::FromStr;

use serde::Serialize;

use crate::machine::storage::Record;
use crate::machine::text::clipped;

/// A position in some game, and how a move changes it.
pub trait Rules: Clone {
    /// A move. Its text is what a saved game stores, so it must read back in every later release.
    type Move: Clone + PartialEq + Display + FromStr<Err: Display>;

    /// The position after a move, or why the move is illegal.
    fn after(&self, step: &Self::Move) -> Result<Self, String>;
}

/// One game from its start. A new history is a new game, and every change to one is a change to be saved.
pub struct History<P: Rules> {
    /// One more than there are moves.
    positions: Vec<P>,
    /// Those beyond [`Record::played`] were taken back, and can be replayed.
    moves: Vec<P::Move>,
    record: Record,
}

impl<P: Rules> History<P> {
    /// `setup` is saved with the moves. It must hold all that is needed to make `start` again.
    pub fn new(setup: &impl Serialize, start: P) -> Self {
        Self { positions: vec![start], moves: Vec::new(), record: Record::new(setup) }
    }

    /// Checks every move of a saved game, and leaves it where it stood.
    pub fn open(record: &Record, start: P) -> Result<Self, String> {
        let mut history = Self { positions: vec![start], moves: Vec::new(), record: record.clone() };
        for (index, text) in record.moves().iter().enumerate() {
            // An editor may have left blanks at the ends of a move's lines.
            let text = text.trim_start().lines().map(str::trim_end).collect::<Vec<_>>().join("\n");
            let blame = |fault: String| {
                format!("move {}, {:?}: {fault}", index + 1, clipped(text.lines().next().unwrap_or(""), 40))
            };
            let step = text.parse::<P::Move>().map_err(|fault| blame(fault.to_string()))?;
            let position = history.positions[index].after(&step).map_err(blame)?;
            history.positions.push(position);
            history.moves.push(step);
        }
        if record.played() > history.moves.len() {
            return Err(format!("it claims {} moves but lists {}", record.played(), history.moves.len()));
        }
        Ok(history)
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    /// Replaces the set-up, for a setting that can change in mid-game.
    pub fn set_setup(&mut self, setup: &impl Serialize) {
        self.record.set_setup(setup);
    }

    pub fn start(&self) -> &P {
        &self.positions[0]
    }

    pub fn position(&self) -> &P {
        &self.positions[self.record.played()]
    }

    /// The moves that stand, each with the positions before and after it.
    pub fn past(&self) -> impl DoubleEndedIterator<Item = (&P, &P::Move, &P)> {
        (0..self.record.played()).map(|index| (&self.positions[index], &self.moves[index], &self.positions[index + 1]))
    }

    /// The move that was played here before it was taken back.
    pub fn next(&self) -> Option<&P::Move> {
        self.moves.get(self.record.played())
    }

    /// Plays a new move, in place of any that were taken back. An illegal one changes nothing.
    pub fn play(&mut self, step: P::Move) -> Result<(), String> {
        let position = self.position().after(&step)?;
        self.moves.truncate(self.record.played());
        self.positions.truncate(self.record.played() + 1);
        self.record.push(step.to_string());
        self.moves.push(step);
        self.positions.push(position);
        Ok(())
    }

    /// Plays [`History::next`] again. Returns false if there is none.
    pub fn forward(&mut self) -> bool {
        let has_next = self.next().is_some();
        if has_next {
            self.record.set_played(self.record.played() + 1);
        }
        has_next
    }

    /// Takes back the last move, and returns it.
    pub fn back(&mut self) -> Option<&P::Move> {
        self.record.set_played(self.record.played().checked_sub(1)?);
        self.next()
    }
}
