//! A tournament's results, in words.

use std::ops::RangeInclusive;

use super::{Format, Match, MatchRules, Results, Standing};
use crate::machine::text::{clipped, counted, cross_table, padded};

/// The least and the most columns for a bot's name.
pub const NAME_WIDTHS: RangeInclusive<usize> = "BOT".len()..=28;
/// The most bots in a cross-table. With a column for each, it then just fits the narrower printer.
const MOST_CROSSED: usize = 55;

impl MatchRules {
    pub(crate) fn in_words(self) -> String {
        let Self { rules, bouts, limit, seed } = self;
        format!("{} a match to {limit} steps, {rules} rules, seed {seed}.", counted(bouts, "bout"))
    }
}

impl Standing {
    /// The heading of rows whose names are padded as this one is.
    pub(crate) fn heading(name: &str) -> String {
        format!("RANK  {:width$}  POINTS  {:>11}  {:>14}", "BOT", "MATCHES", "BOUTS", width = name.chars().count())
    }

    pub(crate) fn row(&self, rank: &str, name: &str) -> String {
        format!("{rank:>4}  {name}  {:>6}  {:>11}  {:>14}", self.matches.points(), self.matches, self.bouts)
    }
}

/// A tournament that has been played, with the names that its tables show.
pub struct Tournament {
    pub format: Format,
    pub settings: MatchRules,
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

    pub fn table(&self) -> Vec<String> {
        let names = padded(&self.names, NAME_WIDTHS);
        let row = |rank: &str, standing: &Standing| standing.row(rank, &names[standing.entrant]);
        let heading = Standing::heading(&names[0]);
        let rule_off = "─".repeat(heading.len());
        let ranking = match (self.format, self.results.table.first()) {
            (Format::Knockout, Some(best)) => {
                format!(" Rank is by the round reached: {} wins.", self.names[best.entrant])
            }
            _ => String::new(),
        };
        let mut lines = vec![
            format!("{}: {}", self.kind().to_uppercase(), self.settings.in_words()),
            format!("Scores are wins-losses-ties.{ranking}"),
            heading,
        ];
        lines.extend(self.results.challenger.iter().flat_map(|challenger| [rule_off.clone(), row("", challenger)]));
        lines.push(rule_off);
        lines.extend(self.results.table.iter().map(|standing| row(&standing.rank.to_string(), standing)));
        lines
    }

    /// The table, who beat whom, and each match, with a blank line between them.
    pub fn full_report(&self) -> String {
        let parts = [self.table(), self.cross_table(), self.matches()];
        parts.iter().filter(|part| !part.is_empty()).map(|part| part.join("\n")).collect::<Vec<_>>().join("\n\n")
    }

    /// The table for a narrow screen.
    pub fn brief_table(&self) -> Vec<String> {
        let row = |&Standing { rank, entrant, bouts, .. }: &Standing| {
            format!("{rank} {:12}{bouts:>11}", clipped(&self.names[entrant], 12))
        };
        [format!("{:>25}", "Bouts won-lost-tied")].into_iter().chain(self.results.table.iter().map(row)).collect()
    }

    /// Who beat whom in a round robin, with the columns in the order of the rows.
    pub fn cross_table(&self) -> Vec<String> {
        let count = self.names.len();
        if self.format != Format::RoundRobin || !(3..=MOST_CROSSED).contains(&count) {
            return Vec::new();
        }
        let mut signs = vec![vec![' '; count]; count];
        for played in &self.results.matches {
            let [first, second] = played.entrants;
            let sign = |entrant| played.victor().map_or('=', |victor| if victor == entrant { '+' } else { '-' });
            (signs[first][second], signs[second][first]) = (sign(first), sign(second));
        }
        let order: Vec<usize> = self.results.table.iter().map(|standing| standing.entrant).collect();
        let names = padded(&self.names, NAME_WIDTHS);
        let table = cross_table(&names, &order, (MOST_CROSSED / count).min(3), |row, column| signs[row][column].into());
        let legend = "Each row's bot won (+), lost (-) or drew (=) its match with each column's.".to_owned();
        [vec![legend], table].concat()
    }

    pub fn matches(&self) -> Vec<String> {
        let names = padded(&self.names, NAME_WIDTHS);
        let row = |played: &Match| {
            let [first, second] = played.entrants.map(|entrant| &names[entrant]);
            let is_drawn = played.round.is_some() && played.victor().is_none();
            let remark =
                if is_drawn { format!("{} goes on", names[played.advancing()].trim_end()) } else { String::new() };
            format!("{first}  vs  {second}  {:>8}  {remark}", played.score()).trim_end().to_owned()
        };
        let mut lines = Vec::new();
        for round in self.results.matches.chunk_by(|one, next| one.round == next.round) {
            if let Some(number) = round[0].round {
                lines.push(format!("ROUND {number}"));
            }
            let byes = self.results.byes.iter().filter(|bye| Some(bye.round) == round[0].round);
            lines.extend(byes.map(|bye| format!("{}  bye", names[bye.entrant])));
            lines.extend(round.iter().map(row));
        }
        lines
    }
}
