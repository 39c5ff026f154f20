//! `perlwar tournament`.

use std::path::PathBuf;

use clap::{Args, value_parser};
use serde_json::{Value, json};

use super::super::play::setup::Setup;
use super::super::tournament::{Game, SIDES, Tally, Tournament};
use super::super::{GAME, roms};
use super::snippets::{Origin, Reader};
use super::{SetupOptions, guarded_perl, warn_of_faults};
use crate::machine::picture::Listing;
use crate::machine::storage::Source;
use crate::machine::text::{clipped, counted, cross_table, padded};
use crate::tools::contest::{self, distinct_names, sections};
use crate::tools::{PrintOptions, Report, ToolContext, ToolError};

const MOST_SNIPPETS: usize = 100;
const MOST_GAMES: usize = 100_000;
const LONGEST_NAME: usize = 24;
/// The most snippets for which the table of who beat whom is given.
const MOST_CROSSED: usize = 16;

#[derive(Args)]
pub struct Options {
    /// Files, folders of .pl files, built-in snippets, or - for standard input; "roms" means all the built-in ones
    #[arg(value_name = "SNIPPET|FOLDER")]
    words: Vec<PathBuf>,
    /// A snippet itself; give it once for each
    #[arg(short = 'e', value_name = "CODE", allow_hyphen_values = true)]
    codes: Vec<String>,
    /// Pit this snippet against each of the others, who do not meet
    #[arg(long, value_name = "SNIPPET")]
    gauntlet: Option<PathBuf>,
    /// The games in a match. Each placing is played from both sides
    #[arg(long, value_name = "N", default_value = "10", value_parser = value_parser!(u16).range(1..=10_000))]
    games: u16,
    /// Enter each snippet again in every later round, as a player could
    #[arg(long)]
    reenter: bool,
    /// Where the placings come from
    #[arg(long, value_name = "N", default_value_t)]
    seed: u64,
    /// List each game that was lost, with the command that plays it again
    #[arg(long)]
    losses: bool,
    #[command(flatten)]
    terms: SetupOptions,
    #[command(flatten)]
    print: PrintOptions,
}

struct Entrant {
    name: String,
    code: String,
    origin: Origin,
}

/// A tournament that has been played. In a gauntlet, the first entrant is the challenger.
struct Outcome<'a> {
    options: &'a Options,
    entrants: &'a [Entrant],
    tournament: Tournament<'a>,
    matches: Vec<Vec<Game>>,
}

impl Options {
    /// Every snippet that is named, with any challenger first.
    fn entrants(&self, tools: &dyn ToolContext) -> Result<Vec<Entrant>, ToolError> {
        let words = contest::entrants(&roms::library(), self.gauntlet.as_deref(), &self.words, tools)?;
        let origins: Vec<Origin> =
            words.into_iter().map(Origin::Word).chain(self.codes.iter().cloned().map(Origin::Code)).collect();
        if !(2..=MOST_SNIPPETS).contains(&origins.len()) {
            return Err(ToolError::usage(format!(
                "a tournament takes 2 to {MOST_SNIPPETS} snippets, not {}",
                origins.len()
            )));
        }
        let mut reader = Reader::new(tools);
        let snippets = origins.iter().map(|origin| reader.read(origin)).collect::<Result<Vec<_>, _>>()?;
        let names = distinct_names(snippets.iter().map(|snippet| snippet.name.as_str()));
        let entrant =
            |((name, snippet), origin): ((String, Source), Origin)| Entrant { name, code: snippet.text, origin };
        Ok(names.into_iter().zip(snippets).zip(origins).map(entrant).collect())
    }
}

impl Outcome<'_> {
    fn name(&self, entrant: usize) -> &str {
        &self.entrants[entrant].name
    }

    fn tally(&self, entrant: usize) -> Tally {
        Tally::of(entrant, self.matches.iter().flatten())
    }

    fn challenger(&self) -> Option<usize> {
        self.options.gauntlet.as_ref().map(|_| 0)
    }

    /// Each entrant but a challenger, best first, after its rank. Those who are level share one.
    fn ranking(&self) -> Vec<(usize, usize, Tally)> {
        let field = (0..self.entrants.len()).filter(|&entrant| Some(entrant) != self.challenger());
        let mut tallies: Vec<_> = field.map(|entrant| (entrant, self.tally(entrant))).collect();
        tallies.sort_by_key(|(_, tally)| tally.merit());
        let rank = |tally: Tally| 1 + tallies.partition_point(|(_, other)| other.merit() < tally.merit());
        tallies.iter().map(|&(entrant, tally)| (rank(tally), entrant, tally)).collect()
    }

    /// The `perlwar run` that plays a game again.
    fn command(&self, game: &Game) -> String {
        let place = |side: usize| {
            let Entrant { code, origin, .. } = &self.entrants[game.entrants[side]];
            let (option, snippet) =
                origin.lasting_word().map_or(("-e", code.into()), |word| ("--place", word.to_string_lossy()));
            let value = format!("{}:{}:{snippet}", game.cells[side], SIDES[side]);
            format!("{option} {}", shlex::try_quote(&value).unwrap_or_default())
        };
        let terms = self.options.terms.unusual_options();
        let reenter = if self.options.reenter { " --reenter" } else { "" };
        format!("baudcade perlwar run {} {} --seed {}{terms}{reenter}", place(0), place(1), game.seed)
    }

    fn losses(&self) -> Vec<String> {
        let loss = |game: &Game| {
            let winner = game.winner.filter(|&winner| Some(winner) != self.challenger())?;
            let side = usize::from(game.entrants[0] == winner);
            let (loser, held, against) = (game.entrants[side], game.census[side], game.census[1 - side]);
            let news = format!("{} lost to {}, {held} to {against}:", self.name(loser), self.name(winner));
            Some([news, format!("  {}", self.command(game))])
        };
        self.matches.iter().flatten().filter(|_| self.options.losses).filter_map(loss).flatten().collect()
    }

    fn padded_names(&self) -> Vec<String> {
        padded(self.entrants.iter().map(|entrant| &entrant.name), "SNIPPET".len()..=LONGEST_NAME)
    }

    /// The games that each snippet won against each other, with the columns in the order of the rows.
    fn cross_table(&self) -> Vec<String> {
        if self.challenger().is_some() || !(3..=MOST_CROSSED).contains(&self.entrants.len()) {
            return Vec::new();
        }
        let order: Vec<usize> = self.ranking().into_iter().map(|(_, entrant, _)| entrant).collect();
        let width = self.tournament.games.to_string().len().max(2) + 1;
        let wins = |entrant: usize, other: usize| {
            let pair = self.tournament.pairs.iter().position(|&pair| pair == [entrant.min(other), entrant.max(other)]);
            pair.map_or("-".to_owned(), |pair| Tally::of(entrant, &self.matches[pair]).won.to_string())
        };
        let legend = "The games that each row's snippet won against each column's:".to_owned();
        [vec![legend], cross_table(&self.padded_names(), &order, width, wins)].concat()
    }

    fn table(&self) -> Vec<String> {
        let Options { games, seed, reenter, .. } = *self.options;
        let names = self.padded_names();
        let row = |rank: String, entrant: usize, tally: Tally| {
            let Tally { won, lost, tied, cells } = tally;
            let mean = cells as f64 / tally.games() as f64;
            format!("{rank:>4}  {}  {won:>5}  {lost:>5}  {tied:>5}  {mean:>10.1}", names[entrant])
        };
        let width = names[0].chars().count();
        let entries = if reenter { "entered again in each round" } else { "placed once" };
        let mut lines = vec![
            format!("{}: {} a match, {entries}, seed {seed}.", self.format().to_uppercase(), counted(games, "game")),
            self.tournament.setup.terms(),
            format!("RANK  {:width$}    WON   LOST   TIED  MEAN CELLS", "SNIPPET"),
        ];
        lines.extend(self.challenger().map(|entrant| row(String::new(), entrant, self.tally(entrant))));
        lines.extend(self.ranking().into_iter().map(|(rank, entrant, tally)| row(rank.to_string(), entrant, tally)));
        lines
    }

    fn format(&self) -> &'static str {
        if self.challenger().is_some() { "gauntlet" } else { "round robin" }
    }

    fn json(&self) -> Value {
        let standing = |rank: Option<usize>, entrant: usize, tally: Tally| {
            let mut json = json!(tally);
            (json["rank"], json["snippet"]) = (rank.into(), self.name(entrant).into());
            json
        };
        let game = |game: &Game| {
            json!({
                "snippets": game.entrants.map(|entrant| self.name(entrant)),
                "cells": game.cells,
                "seed": game.seed,
                "census": game.census,
                "winner": game.winner.map(|winner| self.name(winner)),
                "command": self.command(game),
            })
        };
        let table = self.ranking().into_iter().map(|(rank, entrant, tally)| standing(Some(rank), entrant, tally));
        let rules = self.tournament.setup.rules;
        json!({
            "format": self.format(),
            "rules": rules.edition(),
            "mambo": rules.fall(),
            "seed": self.options.seed,
            "table": table.collect::<Vec<_>>(),
            "challenger": self.challenger().map(|entrant| standing(None, entrant, self.tally(entrant))),
            "games": self.matches.iter().flatten().map(game).collect::<Vec<_>>(),
        })
    }
}

pub fn run(options: &Options, tools: &dyn ToolContext) -> Result<Report, ToolError> {
    let setup = Setup { people: SIDES.map(str::to_owned).into(), ..options.terms.setup(options.seed)? };
    let war = setup.war().map_err(ToolError::Usage)?;
    let entrants = options.entrants(tools)?;
    let firsts = 0..if options.gauntlet.is_some() { 1 } else { entrants.len() };
    let pairs: Vec<_> =
        firsts.flat_map(|first| (first + 1..entrants.len()).map(move |second| [first, second])).collect();
    let total = pairs.len() * usize::from(options.games);
    if setup.size < SIDES.len() {
        return Err(ToolError::usage("a tournament needs an Array of at least 2 cells"));
    } else if total > MOST_GAMES {
        return Err(ToolError::usage(format!("a tournament has at most {MOST_GAMES} games in all, not {total}")));
    }

    let mut perls = vec![guarded_perl(tools)?];
    for Entrant { name, code, .. } in &entrants {
        warn_of_faults(&clipped(name, LONGEST_NAME), code, war.max_length(), setup.limits(), &mut *perls[0], tools);
    }
    perls.resize_with(rayon::current_num_threads().min(total), || tools.perl());
    let codes = entrants.iter().map(|entrant| entrant.code.as_str()).collect();
    let tournament = Tournament { setup, codes, pairs, games: options.games.into(), reenters: options.reenter };
    let matches = {
        let watch = tools.watch(None);
        let report = |done| (watch.report)(&format!("{done} of {total} games"), done as f64 / total as f64);
        tournament.play(&mut perls, &watch.cancelled, report).map_err(ToolError::Failed)?
    };

    let outcome = Outcome { options, entrants: &entrants, tournament, matches };
    // The table goes last, where it stays in view.
    let text = sections(&[&outcome.losses(), &outcome.cross_table(), &outcome.table()]);
    tools.print(&options.print, &|_| Listing::of_text(GAME.title, &text))?;
    Ok(Report { text, json: if tools.wants_json() { outcome.json() } else { Value::Null } })
}
