//! The moves of a game, with the position after each, behind backing up, replay and saving.

use std::fmt::Display;
use std::str::FromStr;

use serde::Serialize;

use super::Record;
use super::text::clipped;

/// A position in some game, and how a move changes it.
pub trait Rules: Clone {
    /// A move as it is written in a saved game.
    type Move: Clone + PartialEq + Display + FromStr<Err: Display>;

    fn after(&self, step: &Self::Move) -> Result<Self, String>;
}

pub struct History<P: Rules> {
    /// One more than there are moves.
    positions: Vec<P>,
    moves: Vec<P::Move>,
    /// How many of the moves stand. The rest were taken back, and can be replayed.
    played: usize,
}

impl<P: Rules> History<P> {
    pub fn new(start: P) -> Self {
        Self { positions: vec![start], moves: Vec::new(), played: 0 }
    }

    /// Checks every move of a saved game, and leaves it where it stood.
    pub fn open(start: P, record: &Record) -> Result<Self, String> {
        let mut history = Self::new(start);
        for (number, text) in (1..).zip(&record.history.moves) {
            // An editor may have left blanks at the ends of a move's lines.
            let text = text.trim_start().lines().map(str::trim_end).collect::<Vec<_>>().join("\n");
            let step = text.parse().map_err(|fault: <P::Move as FromStr>::Err| fault.to_string());
            step.and_then(|step| history.play(step)).map_err(|fault| {
                format!("move {number}, {:?}: {fault}", clipped(text.lines().next().unwrap_or(""), 40))
            })?;
        }
        if record.history.played > history.played {
            return Err(format!("it claims {} moves but lists {}", record.history.played, history.played));
        }
        history.played = record.history.played;
        Ok(history)
    }

    pub fn record(&self, setup: &impl Serialize) -> Record {
        self.record_with(setup, None)
    }

    /// The record as it would be if a move that is under way were played now.
    pub fn record_with(&self, setup: &impl Serialize, pending: Option<P::Move>) -> Record {
        let kept = if pending.is_some() { &self.moves[..self.played] } else { &self.moves };
        let moves = kept.iter().chain(&pending).map(ToString::to_string).collect();
        Record::new(setup, moves, self.played + usize::from(pending.is_some()))
    }

    pub fn start(&self) -> &P {
        &self.positions[0]
    }

    pub fn position(&self) -> &P {
        &self.positions[self.played]
    }

    /// The moves that stand, each with the positions before and after it.
    pub fn past(&self) -> impl DoubleEndedIterator<Item = (&P, &P::Move, &P)> {
        (0..self.played).map(|index| (&self.positions[index], &self.moves[index], &self.positions[index + 1]))
    }

    /// The move that was played here before.
    pub fn next(&self) -> Option<&P::Move> {
        self.moves.get(self.played)
    }

    /// Plays a new move, which ends any replay. An illegal one changes nothing.
    pub fn play(&mut self, step: P::Move) -> Result<(), String> {
        let position = self.position().after(&step)?;
        self.moves.truncate(self.played);
        self.positions.truncate(self.played + 1);
        self.moves.push(step);
        self.positions.push(position);
        self.played += 1;
        Ok(())
    }

    /// Plays [`History::next`] again, if there is one.
    pub fn forward(&mut self) {
        self.played = self.moves.len().min(self.played + 1);
    }

    /// Takes back the last move, and returns it.
    pub fn back(&mut self) -> Option<&P::Move> {
        self.played = self.played.checked_sub(1)?;
        self.next()
    }
}
