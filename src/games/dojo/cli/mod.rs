//! The options of `play dojo`, and the `dojo` tools.

mod tournament;

use std::path::{Path, PathBuf};
use std::rc::Rc;

use clap::{ArgMatches, Args, FromArgMatches, Subcommand, value_parser};
use serde_json::json;

use super::card::{self, Card, LONGEST_BOUT, USUAL_LIMIT};
use super::game::{Dojo, Terms};
use super::play::{Arena, words};
use super::{Bout, Program, Ruleset, Start, compile, listing};
use crate::machine::text::harmless;
use crate::machine::{CommandLine, Desk, Fault, Launcher, Outside, PrintOptions, Report, Source};

pub const COMMAND_LINE: CommandLine = CommandLine {
    play_options: PlayOptions::augment_args,
    launcher,
    tools: Tool::augment_subcommands,
    examples: EXAMPLES,
    run_tool,
};

const EXAMPLES: &str = "  baudcade dojo roms hunter > mine.rob
  baudcade dojo check mine.rob
  baudcade dojo bout mine.rob virus --seed 2
  baudcade dojo tournament roms --gauntlet mine.rob";

#[derive(Args)]
struct RuleOptions {
    /// Whom to follow where they differ: the game's manual, or its original engine
    #[arg(long, value_name = "manual|original", default_value_t)]
    rules: Ruleset,
    /// The step at which a bout is a tie
    #[arg(long, value_name = "STEPS", default_value_t = USUAL_LIMIT)]
    #[arg(value_parser = value_parser!(u32).range(..=i64::from(LONGEST_BOUT)))]
    limit: u32,
}

#[derive(Args)]
struct PlayOptions {
    /// Up to four files or built-in bots, oldest first
    #[arg(value_name = "BOT")]
    bots: Vec<PathBuf>,
    /// Where the next bot starts, counted from 0 [default: at random]
    #[arg(long, value_name = "ROW,COL,N|E|S|W")]
    start: Vec<Start>,
    #[command(flatten)]
    terms: RuleOptions,
}

#[derive(Subcommand)]
enum Tool {
    /// Compile bots, and list all their errors
    Check {
        /// Files, folders of .rob files, or built-in bots
        #[arg(value_name = "BOT", required = true)]
        bots: Vec<PathBuf>,
        /// Whom to follow where they differ: the game's manual, or its original engine
        #[arg(long, value_name = "manual|original", default_value_t)]
        rules: Ruleset,
        #[command(flatten)]
        print: PrintOptions,
    },
    /// Fight one bout, and show its last board
    #[command(mut_arg("bots", |bots| bots.required(true)))]
    Bout {
        #[command(flatten)]
        bout: PlayOptions,
        /// Where the random starts come from
        #[arg(long, value_name = "N", default_value_t)]
        seed: u64,
        #[command(flatten)]
        print: PrintOptions,
    },
    /// Fight matches between many bots, and rank them
    Tournament(tournament::Options),
    /// List the built-in bots, or show the source of one
    Roms { name: Option<String> },
}

impl PlayOptions {
    fn check(&self) -> Result<(), Fault> {
        let cell = |start: &Start| (start.row(), start.column());
        let is_shared = |(index, start)| self.start[..index].iter().any(|earlier| cell(earlier) == cell(start));
        Err(Fault::usage(match self.bots.len() {
            count if count > Bout::MAX_TEAMS => "a bout takes at most 4 bots",
            count if self.start.len() > if count == 0 { Bout::MAX_TEAMS } else { count } => {
                "there are more starts than bots"
            }
            _ if self.start.iter().enumerate().any(is_shared) => "two bots cannot start in one cell",
            _ => return Ok(()),
        }))
    }
}

/// Each folder gives way to the bots in it.
fn expand(words: &[PathBuf], desk: &dyn Desk) -> Result<Vec<PathBuf>, Fault> {
    let mut paths = Vec::new();
    for word in words {
        let Some(mut files) = desk.files_in(word)? else {
            paths.push(word.clone());
            continue;
        };
        files.retain(|file| file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(card::EXTENSION)));
        if files.is_empty() {
            return Err(Fault::failed(format!("{} has no .rob files in it", word.display())));
        }
        paths.extend(files);
    }
    Ok(paths)
}

/// Compiles every bot before it gives up on any, so that all the errors come at once.
fn compile_all(bots: &[(&Path, Source)], rules: Ruleset, desk: &dyn Desk) -> Result<Vec<Program>, Fault> {
    let (mut programs, mut faulty) = (Vec::new(), Vec::new());
    for (path, bot) in bots {
        let compiled = compile(&bot.text, rules);
        compiled.diagnostics.iter().for_each(|found| desk.warn(&format!("{}:{found}", path.display())));
        match compiled.program {
            Some(program) => programs.push(program),
            None => faulty.push(format!("{} has {}", path.display(), card::summary(None, &compiled.diagnostics))),
        }
    }
    if faulty.is_empty() { Ok(programs) } else { Err(Fault::failed(faulty.join(", "))) }
}

fn fetch_all<'a>(paths: &'a [PathBuf], desk: &dyn Desk) -> Result<Vec<(&'a Path, Source)>, Fault> {
    paths.iter().map(|path| Ok((path.as_path(), card::shelf().fetch(path, desk)?))).collect()
}

fn launcher(matches: &ArgMatches, desk: &Rc<dyn Desk>, outside: &Outside) -> Result<Launcher, Fault> {
    let options = PlayOptions::from_arg_matches(matches)?;
    options.check()?;
    let mut shelf = card::shelf();
    shelf.connect(outside);
    let (mut names, mut bots) = (Vec::new(), Vec::new());
    for path in &options.bots {
        let bot = shelf.give(path, desk)?;
        names.push(bot.name.clone());
        bots.push((path.as_path(), bot));
    }
    let RuleOptions { rules, limit } = options.terms;
    compile_all(&bots, rules, &**desk)?;
    let terms = Terms { bots: names, starts: options.start, rules, limit };
    Ok(Rc::new(move |seed| Box::new(Dojo::new(terms.clone(), shelf.clone(), seed))))
}

fn check(words: &[PathBuf], rules: Ruleset, print: &PrintOptions, desk: &dyn Desk) -> Result<Report, Fault> {
    let paths = expand(words, desk)?;
    let bots = fetch_all(&paths, desk)?;
    let (mut text, mut entries, mut all_compile) = (String::new(), Vec::new(), true);
    for (path, bot) in &bots {
        let (compiled, file) = (compile(&bot.text, rules), path.display().to_string());
        let summary = format!(" {}", card::summary(compiled.program.as_ref(), &compiled.diagnostics));
        let lines = compiled.diagnostics.iter().map(ToString::to_string).chain([summary]);
        text.extend(lines.map(|line| harmless(&format!("{file}:{line}")) + "\n"));
        all_compile &= compiled.program.is_some();
        entries.push(json!({ "file": file, "ok": compiled.program.is_some(), "diagnostics": compiled.diagnostics }));
    }
    let sources: Vec<Source> = bots.into_iter().map(|(_, bot)| bot).collect();
    desk.print(print, &|_| listing::of_bots(&sources, rules))?;
    let report = Report { text, json: json!({ "ok": all_compile, "bots": entries }) };
    if all_compile { Ok(report) } else { Err(Fault::Negative(report)) }
}

fn bout(options: &PlayOptions, seed: u64, print: &PrintOptions, desk: &dyn Desk) -> Result<Report, Fault> {
    options.check()?;
    let (bots, RuleOptions { rules, limit }) = (fetch_all(&options.bots, desk)?, &options.terms);
    compile_all(&bots, *rules, desk)?;
    let starts = card::complete_starts(&options.start, bots.len(), seed);
    let card = Card::new(*rules, *limit, starts, bots.into_iter().map(|(_, bot)| bot).collect());
    let arena = Arena::at(card, *limit).map_err(Fault::Failed)?;
    desk.print(print, &|figure| listing::of_arena(&arena, figure))?;
    let lines = arena.in_words(false).into_iter().chain([words::ending(arena.bout(), &arena.card)]);
    Ok(Report { text: lines.map(|line| harmless(&line) + "\n").collect(), json: arena.json() })
}

fn run_tool(matches: &ArgMatches, desk: &dyn Desk) -> Result<Report, Fault> {
    match Tool::from_arg_matches(matches)? {
        Tool::Check { bots, rules, print } => check(&bots, rules, &print, desk),
        Tool::Bout { bout: options, seed, print } => bout(&options, seed, &print, desk),
        Tool::Tournament(options) => tournament::run(&options, desk),
        Tool::Roms { name } => card::shelf().report(name.as_deref(), |_, text| card::note(text, Ruleset::default())),
    }
}
