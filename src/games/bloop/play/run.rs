//! One turn's run of the machine, step by step, for showing and for telling.

use std::time::Duration;

use crate::games::bloop::{Configuration, Head, Outcome, Position, Repertoire, Tape, Turn};

/// A run can take thousands of steps. The picture skips those after these.
const MOST_SHOWN: usize = 300;

/// A turn with every step that the machine takes in it.
pub struct Run {
    pub turn: Turn,
    pub before: Position,
    /// The repertoire with the new rule, before any purge.
    pub rules: Repertoire,
    pub outcome: Outcome,
    /// The start, and the tape and head after each step. A bug's last head is off the tape.
    pub stops: Vec<(Tape, Head)>,
}

impl Run {
    /// The run of a legal turn.
    pub fn new(before: &Position, turn: Turn) -> Option<Self> {
        let start = turn.placement.map_or(before.configuration(), |head| Configuration::new(before.tape(), head))?;
        let mut rules = before.rules().clone();
        rules.add(turn.rule).ok()?;
        let mut stops = vec![(start.tape(), start.head())];
        let mut now = Some(start);
        while let Some(stop) = now.and_then(|now| Some(now.apply(rules.get(now.pair())?))) {
            let goes_on = !stops.contains(&stop) && stops.len() < MOST_SHOWN;
            now = Configuration::new(stop.0, stop.1).filter(|_| goes_on);
            stops.push(stop);
        }
        Some(Self { turn, before: before.clone(), outcome: start.run(&rules), rules, stops })
    }

    pub fn steps(&self) -> usize {
        self.stops.len() - 1
    }

    /// The first steps are slow enough to follow, and a long run gathers speed.
    pub fn step_time(step: usize) -> Duration {
        Duration::from_millis((2400 / (step as u64 + 6)).max(if step < 60 { 40 } else { 10 }))
    }

    pub fn purges(&self) -> bool {
        self.rules.count() == Position::PURGE_AT
    }
}
