//! What is wrong with a bot and what happens in a bout, in words.

use std::collections::BTreeMap;

use super::view::letter;
use super::{Diagnostic, Event, Happening, Program, Severity, SourceLine};
use crate::machine::text::counted;

/// A diagnostic without its place.
pub fn explain(diagnostic: &Diagnostic) -> String {
    let warning = if diagnostic.severity == Severity::Warning { "warning: " } else { "" };
    let suggestion = diagnostic.suggestion.as_ref().map_or(String::new(), |suggestion| format!("; {suggestion}"));
    format!("{warning}{}{suggestion}", diagnostic.message)
}

/// Such as "3 banks, 24 instructions" or "2 errors".
pub fn summary(program: Option<&Program>, diagnostics: &[Diagnostic]) -> String {
    let Some(program) = program else {
        return counted(diagnostics.iter().filter(|found| found.severity == Severity::Error).count(), "error");
    };
    let instructions: usize = program.banks().iter().map(|bank| bank.instructions().len()).sum();
    let warnings =
        if diagnostics.is_empty() { String::new() } else { format!(", {}", counted(diagnostics.len(), "warning")) };
    format!("{}, {}{warnings}", counted(program.banks().len(), "bank"), counted(instructions, "instruction"))
}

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

/// The events of a stretch of steps, counted by team and kind. Paper could never keep up with each of them.
#[derive(Default)]
pub struct Tally {
    /// The step before the stretch.
    pub after: u32,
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
