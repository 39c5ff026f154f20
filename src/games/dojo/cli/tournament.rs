//! `dojo tournament`.

use std::path::{Path, PathBuf};

use clap::{Args, value_parser};
use serde_json::{Value, json};

use super::super::tournament::{self, BoutRecord, Format, Match, MatchRules, Standing, Tournament};
use super::super::{Ruleset, USUAL_LIMIT, listing, roms};
use super::{LONGEST_MATCH, RuleOptions, compile_all, fetch_all};
use crate::tools::contest::{distinct_names, entrants, sections};
use crate::tools::{PrintOptions, Report, ToolContext, ToolError};

const MOST_BOTS: usize = 500;
const MOST_BOUTS: usize = 1_000_000;

#[derive(Args)]
pub struct Options {
    /// Files, folders of .rob files, or built-in bots; "roms" means all of those
    #[arg(value_name = "BOT|FOLDER", required = true)]
    bots: Vec<PathBuf>,
    /// Pit this bot against each of the others, and list its losses
    #[arg(long, value_name = "BOT")]
    gauntlet: Option<PathBuf>,
    /// The loser of each match is out. The first bots named get the byes
    #[arg(long, conflicts_with = "gauntlet")]
    knockout: bool,
    /// The bouts in a match
    #[arg(long, value_name = "N", default_value_t = MatchRules::default().bouts)]
    #[arg(value_parser = value_parser!(u16).range(1..=i64::from(LONGEST_MATCH)))]
    bouts: u16,
    /// Where the starts come from
    #[arg(long, value_name = "N", default_value_t)]
    seed: u64,
    /// List every bot's losses, each with the command that opens it in the arena
    #[arg(long)]
    losses: bool,
    #[command(flatten)]
    terms: RuleOptions,
    #[command(flatten)]
    print: PrintOptions,
}

/// A path as one word to a shell, and not as an option.
fn shell_word(path: &Path) -> String {
    let text = if path.to_string_lossy().starts_with('-') { Path::new(".").join(path) } else { path.to_owned() };
    let text = text.to_string_lossy();
    shlex::try_quote(&text).map_or_else(|_| text.to_string(), String::from)
}

struct Outcome<'a> {
    tournament: Tournament,
    paths: &'a [PathBuf],
}

impl Outcome<'_> {
    fn command(&self, bout: &BoutRecord) -> String {
        let ([first, second], [here, there]) =
            (bout.order.map(|entrant| shell_word(&self.paths[entrant])), bout.starts);
        let MatchRules { rules, limit, .. } = self.tournament.settings;
        let rules = if rules == Ruleset::default() { String::new() } else { format!(" --rules {rules}") };
        let limit = if limit == USUAL_LIMIT { String::new() } else { format!(" --limit {limit}") };
        format!("baudcade play dojo {first} {second} --start {here} --start {there}{rules}{limit}")
    }

    fn losses(&self, counts: impl Fn(usize) -> bool) -> Vec<String> {
        let names = &self.tournament.names;
        let loss = |bout: &BoutRecord| {
            let winner = bout.winner?;
            let loser = bout.order.into_iter().find(|&entrant| entrant != winner && counts(entrant))?;
            let news = format!("{} lost to {} at step {}:", names[loser], names[winner], bout.steps);
            Some([news, format!("  {}", self.command(bout))])
        };
        self.tournament.results.matches.iter().flat_map(|played| &played.bouts).filter_map(loss).flatten().collect()
    }

    fn json(&self) -> Value {
        let Tournament { settings, names, results, .. } = &self.tournament;
        let name = |entrant: usize| names[entrant].as_str();
        let standing = |standing: &Standing| {
            let Standing { rank, entrant, matches, bouts, .. } = *standing;
            let (rank, points) = ((rank > 0).then_some(rank), matches.points());
            json!({ "rank": rank, "bot": name(entrant), "points": points, "matches": matches, "bouts": bouts })
        };
        let bout = |bout: &BoutRecord| {
            let (winner, command) = (bout.winner.map(name), self.command(bout));
            json!({ "winner": winner, "steps": bout.steps, "command": command })
        };
        let played = |played: &Match| {
            json!({
                "round": played.round,
                "bots": played.entrants.map(name),
                "score": played.score().to_string(),
                "victor": played.victor().map(name),
                "bouts": played.bouts.iter().map(bout).collect::<Vec<_>>(),
            })
        };
        json!({
            "format": self.tournament.kind(),
            "rules": settings.rules,
            "limit": settings.limit,
            "seed": settings.seed,
            "table": results.table.iter().map(standing).collect::<Vec<_>>(),
            "challenger": results.challenger.as_ref().map(standing),
            "matches": results.matches.iter().map(played).collect::<Vec<_>>(),
            "byes": results.byes.iter().map(|bye| name(bye.entrant)).collect::<Vec<_>>(),
        })
    }
}

/// Refuses a tournament that is too small or too large.
fn check_size(format: Format, bots: usize, bouts_in_match: u16) -> Result<(), ToolError> {
    if bots < 2 {
        return Err(ToolError::usage("a tournament needs at least 2 bots"));
    }
    if bots > MOST_BOTS {
        return Err(ToolError::usage(format!("a tournament takes at most {MOST_BOTS} bots, not {bots}")));
    }
    let bouts = format.matches(bots) * usize::from(bouts_in_match);
    if bouts > MOST_BOUTS {
        return Err(ToolError::usage(format!("a tournament has at most {MOST_BOUTS} bouts in all, not {bouts}")));
    }
    Ok(())
}

pub fn run(options: &Options, tools: &dyn ToolContext) -> Result<Report, ToolError> {
    let format = match options.gauntlet {
        Some(_) => Format::Gauntlet,
        None if options.knockout => Format::Knockout,
        None => Format::RoundRobin,
    };
    let paths = entrants(&roms::library(), options.gauntlet.as_deref(), &options.bots, tools)?;
    check_size(format, paths.len(), options.bouts)?;
    let bots = fetch_all(&paths, tools)?;
    let RuleOptions { rules, limit } = options.terms;
    let programs = compile_all(&bots, rules, tools)?;
    let settings = MatchRules { rules, bouts: options.bouts, limit, seed: options.seed };
    let results = {
        let watch = tools.watch(None);
        let progress = |done, all| (watch.report)(&format!("{done} of {all} bouts"), done as f64 / all as f64);
        tournament::play_watched(format, &programs, settings, progress, &watch.cancelled).map_err(ToolError::failed)?
    };

    let names = distinct_names(bots.iter().map(|(_, bot)| bot.name.as_str()));
    let outcome = Outcome { tournament: Tournament { format, settings, names, results }, paths: &paths };
    let lists_all = options.losses || paths.len() == 2 && format != Format::Gauntlet;
    let losses = outcome.losses(|loser| lists_all || format == Format::Gauntlet && loser == 0);
    let table = outcome.tournament.table();
    let matches = outcome.tournament.matches();
    tools.print(&options.print, &|_| {
        let grid = outcome.tournament.cross_table();
        listing::of_tables(&[&table, &grid, &matches, &losses])
    })?;
    // The table goes last, where it stays in view.
    let matches = if format == Format::Knockout { matches } else { Vec::new() };
    let text = sections(&[&losses, &matches, &table]);
    Ok(Report { text, json: if tools.wants_json() { outcome.json() } else { Value::Null } })
}
