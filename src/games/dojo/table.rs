//! A tournament's results, in words.

use super::tournament::{Format, Match, Results, Settings, Standing};
use crate::machine::text::{clipped, counted};

const LONGEST_NAME: usize = 28;

pub struct Tournament {
    pub format: Format,
    pub settings: Settings,
    pub names: Vec<String>,
    pub results: Results,
}

impl Tournament {
    pub fn kind(&self) -> &'static str {
        match self.format {
            Format::RoundRobin => "round robin",
            Format::Knockout => "knockout",
            Format::Gauntlet => "gauntlet",
        }
    }

    /// Each name, padded to the longest.
    fn padded_names(&self) -> Vec<String> {
        let width = self.names.iter().map(|name| name.chars().count()).max().unwrap_or(0).clamp(3, LONGEST_NAME);
        self.names.iter().map(|name| format!("{:width$}", clipped(name, width))).collect()
    }

    pub fn table(&self) -> Vec<String> {
        let (Settings { rules, bouts, limit, seed }, names) = (self.settings, self.padded_names());
        let terms = format!("{} a match to {limit} steps, {rules} rules, seed {seed}.", counted(bouts, "bout"));
        let row = |rank: &str, standing: &Standing| {
            let Standing { entrant, matches, bouts, .. } = *standing;
            format!("{rank:>4}  {}  {:>6}  {matches:>11}  {bouts:>14}", names[entrant], matches.points())
        };
        let width = names[0].chars().count();
        let heading = format!("RANK  {:width$}  POINTS  {:>11}  {:>14}", "BOT", "MATCHES", "BOUTS");
        let rule_off = "─".repeat(heading.len());
        let mut lines = vec![
            format!("{}: {terms}", self.kind().to_uppercase()),
            "Scores are wins-losses-ties.".to_owned(),
            heading,
        ];
        lines.extend(self.results.challenger.iter().flat_map(|challenger| [rule_off.clone(), row("", challenger)]));
        lines.push(rule_off);
        lines.extend(self.results.table.iter().map(|standing| row(&standing.rank.to_string(), standing)));
        lines
    }

    pub fn matches(&self) -> Vec<String> {
        let names = self.padded_names();
        let row = |played: &Match| {
            let [first, second] = played.entrants.map(|entrant| &names[entrant]);
            let is_drawn = played.round.is_some() && played.victor().is_none();
            let remark =
                if is_drawn { format!("{} goes on", names[played.advancing()].trim_end()) } else { String::new() };
            format!("{first}  vs  {second}  {:>8}  {remark}", played.score()).trim_end().to_owned()
        };
        let mut lines = Vec::new();
        for round in self.results.matches.chunk_by(|one, next| one.round == next.round) {
            lines.extend(round[0].round.map(|number| format!("ROUND {number}")));
            let byes = self.results.byes.iter().filter(|bye| Some(bye.round) == round[0].round);
            lines.extend(byes.map(|bye| format!("{}  bye", names[bye.entrant])));
            lines.extend(round.iter().map(row));
        }
        lines
    }
}
