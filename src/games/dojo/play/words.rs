//! What happens in a bout, in words.

use std::collections::BTreeMap;

use super::super::card::Card;
use super::super::view::letter;
use super::super::{Bout, Event, Happening, SourceLine};
use crate::machine::text::counted;

pub fn source_line(at: SourceLine) -> String {
    format!("{}{}", letter(at.team), at.line)
}

pub fn happening(happening: &Happening) -> String {
    let &Happening { step, bot, team, row, column, event } = happening;
    let what = match event {
        Event::Born { parent } => format!("was built by bot {parent}"),
        Event::TappedOut { cause, at: Some(at) } => format!("tapped out on line {} ({cause})", source_line(at)),
        Event::TappedOut { cause, at: None } => format!("tapped out ({cause})"),
        Event::Infected { by, bank } => format!("got {}'s code in bank {bank}", letter(by)),
        Event::Deactivated { by } => format!("was deactivated by bot {by}"),
        Event::Activated { by } => format!("was activated by bot {by}"),
        Event::Reached(at) => format!("reached line {}", source_line(at)),
    };
    format!("Step {step}: bot {bot} of {} at {row},{column} {what}.", letter(team))
}

pub fn ending(bout: &Bout, card: &Card) -> String {
    let steps = counted(bout.step(), "step");
    match bout.winner() {
        Some(team) => format!("{} ({}) wins after {steps}.", letter(team), card.bots[team].name),
        None if card.bots.len() == 1 => format!("The bout ends after {steps}."),
        None => format!("Tied after {steps}."),
    }
}

/// The events of a stretch of steps, counted by team and kind. Paper could never keep up with each of them.
#[derive(Default)]
pub struct Tally {
    after: u32,
    counts: BTreeMap<usize, BTreeMap<(u8, String), usize>>,
}

impl Tally {
    pub fn after(step: u32) -> Self {
        Self { after: step, counts: BTreeMap::new() }
    }

    pub fn add(&mut self, happening: &Happening) {
        let kind = match happening.event {
            Event::Born { .. } => (0, "built".to_owned()),
            Event::Infected { by, .. } => (1, format!("infections by {}", letter(by))),
            Event::Deactivated { .. } => (2, "deactivations".to_owned()),
            Event::TappedOut { cause, .. } => (3, format!("tapped out ({cause})")),
            Event::Activated { .. } | Event::Reached(_) => return,
        };
        *self.counts.entry(happening.team).or_default().entry(kind).or_default() += 1;
    }

    pub fn lines(&self, step: u32) -> Vec<String> {
        let team = |(&team, counts): (&usize, &BTreeMap<(u8, String), usize>)| {
            let counts: Vec<String> = counts.iter().map(|((_, kind), count)| format!("{kind} {count}")).collect();
            format!("{} in steps {} to {step}: {}.", letter(team), self.after + 1, counts.join(", "))
        };
        self.counts.iter().map(team).collect()
    }
}
