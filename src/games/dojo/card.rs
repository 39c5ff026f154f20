//! The fight card: all that a bout needs to be fought again, as a saved game stores it.

use serde::{Deserialize, Serialize};

use super::{Bout, Compiled, Diagnostic, Program, Ruleset, Severity, Start, compile};
use crate::machine::text::counted;
use crate::machine::{Shelf, Source};

pub const USUAL_LIMIT: u32 = 80_000;
pub const LONGEST_BOUT: u32 = 1_000_000;
pub const EXTENSION: &str = "rob";

pub fn shelf() -> Shelf {
    Shelf::new(EXTENSION, include!(concat!(env!("OUT_DIR"), "/bots.rs")))
}

/// A bot's errors, or its name and author, or else its first comment, which by custom says what it does.
pub fn note(text: &str, rules: Ruleset) -> String {
    let Compiled { program, diagnostics } = compile(text, rules);
    let Some(program) = program else { return summary(None, &diagnostics) };
    let credit = program.name().zip(program.author()).map(|(name, author)| format!("{name}, by {author}"));
    let comment = || text.lines().find_map(|line| line.trim().strip_prefix(';')).unwrap_or_default().trim().to_owned();
    credit.unwrap_or_else(comment)
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Card {
    pub rules: Ruleset,
    pub limit: u32,
    pub starts: Vec<Start>,
    pub bots: Vec<Source>,
    /// The names of those that were given by path. After a resume, a file with such a name is another bot.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub elsewhere: Vec<String>,
    /// The results of a tournament of these bots, if one has been played.
    pub table: Option<String>,
}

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

/// The starts that were asked for, and random ones in other cells for the rest of the bots.
pub fn complete_starts(given: &[Start], count: usize, seed: u64) -> Vec<Start> {
    let is_free =
        |start: &Start| given.iter().all(|taken| (taken.row(), taken.column()) != (start.row(), start.column()));
    given
        .iter()
        .copied()
        .chain(Start::scatter(count + given.len(), seed).into_iter().filter(is_free))
        .take(count)
        .collect()
}

impl Card {
    pub fn new(rules: Ruleset, limit: u32, starts: Vec<Start>, bots: Vec<Source>) -> Self {
        Self { rules, limit, starts, bots, elsewhere: Vec::new(), table: None }
    }

    pub fn bout(&self) -> Result<Bout, String> {
        if self.limit > LONGEST_BOUT {
            return Err(format!("a bout has at most {LONGEST_BOUT} steps"));
        }
        let program = |bot: &Source| {
            let compiled = compile(&bot.text, self.rules);
            let first = compiled.diagnostics.iter().find(|found| found.severity == Severity::Error);
            let first = first.map_or(String::new(), |found| format!(". Line {}: {}", found.line, explain(found)));
            compiled.program.ok_or_else(|| format!("{} has {}{first}", bot.name, summary(None, &compiled.diagnostics)))
        };
        let programs = self.bots.iter().map(program).collect::<Result<Vec<_>, _>>()?;
        Bout::new(&programs, &self.starts, self.rules, self.limit).map_err(|fault| fault.to_string())
    }
}
