//! All that a bout needs to be fought again, as a saved game stores it.

use serde::{Deserialize, Serialize};

use crate::games::dojo::words::{explain, summary};
use crate::games::dojo::{Bout, LONGEST_BOUT, Ruleset, Severity, Start, compile};
use crate::machine::storage::Source;

/// The `[setup]` table of a saved game.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Setup {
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

impl Setup {
    pub fn new(rules: Ruleset, limit: u32, starts: Vec<Start>, bots: Vec<Source>) -> Self {
        Self { rules, limit, starts, bots, elsewhere: Vec::new(), table: None }
    }

    pub fn names(&self) -> Vec<String> {
        self.bots.iter().map(|bot| bot.name.clone()).collect()
    }

    /// The bout before its first step, or the first error in its bots.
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
