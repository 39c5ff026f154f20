//! The options of `play dojo`, and the `dojo` tools.

mod hill;
mod import;
mod tournament;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::{ArgMatches, Args, FromArgMatches, Subcommand, value_parser};
use serde_json::json;

use super::game::{Dojo, Settings};
use super::play::Play;
use super::play::setup::{self, Setup};
use super::{Bout, LONGEST_BOUT, Program, Ruleset, Start, USUAL_LIMIT, compile, listing, roms, words};
use crate::machine::game::{Launcher, Services};
use crate::machine::storage::Source;
use crate::machine::text::escape_controls;
use crate::tools::contest::{expand, files_of_kind, sections};
use crate::tools::{
    CommandLine, PlayCommand, PrintOptions, Report, ToolCommands, ToolContext, ToolError, fetch, give, list_roms,
};

pub const COMMAND_LINE: CommandLine = CommandLine {
    play: Some(PlayCommand { add_options: PlayOptions::augment_args, launcher }),
    tools: Some(ToolCommands { add_subcommands: Tool::augment_subcommands, examples: EXAMPLES, run: run_tool }),
};

const EXAMPLES: &str = "  baudcade dojo roms hunter > mine.rob
  baudcade dojo check mine.rob
  baudcade dojo bout mine.rob virus --seed 2
  baudcade dojo tournament roms --gauntlet mine.rob
  baudcade dojo hill myhill roms mine.rob";
const LONGEST_MATCH: u16 = 10_000;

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
    /// Challenge a standing hill, which keeps its results and drops its last bot when it is full
    Hill(hill::Options),
    /// Copy the bots in a saved web page to a folder
    Import(import::Options),
    /// List the built-in bots, or show the source of one
    Roms { name: Option<String> },
}

impl PlayOptions {
    fn check(&self) -> Result<(), ToolError> {
        let cell = |start: &Start| (start.row(), start.column());
        let is_shared = |(index, start)| self.start[..index].iter().any(|earlier| cell(earlier) == cell(start));
        Err(ToolError::usage(match self.bots.len() {
            count if count > Bout::MAX_TEAMS => "a bout takes at most 4 bots",
            count if self.start.len() > if count == 0 { Bout::MAX_TEAMS } else { count } => {
                "there are more starts than bots"
            }
            _ if self.start.iter().enumerate().any(is_shared) => "two bots cannot start in one cell",
            _ => return Ok(()),
        }))
    }
}

/// The `.rob` files of a folder that may not be there yet.
fn bots_in(folder: &Path, tools: &dyn ToolContext) -> Result<Vec<PathBuf>, ToolError> {
    Ok(files_of_kind(&roms::library(), folder, tools)?.unwrap_or_default())
}

/// A name for a bot's new file that none of these bots has, in any letter case: `mine`, or else `mine-2` and so on.
fn free_name<'a>(wanted: &str, taken: impl Iterator<Item = &'a Source>) -> String {
    let taken: HashSet<String> = taken.map(|bot| bot.name.to_lowercase()).collect();
    let mut names = [wanted.to_owned()].into_iter().chain((2..).map(|number| format!("{wanted}-{number}")));
    names.find(|name| !taken.contains(&name.to_lowercase())).unwrap_or_default()
}

fn write_bot(folder: &Path, bot: &Source, tools: &dyn ToolContext) -> Result<(), ToolError> {
    tools.write(&folder.join(format!("{}.{}", bot.name, roms::EXTENSION)), &bot.text)
}

/// Compiles every bot before it gives up on any, so that all the errors come at once.
fn compile_all(bots: &[(&Path, Source)], rules: Ruleset, tools: &dyn ToolContext) -> Result<Vec<Program>, ToolError> {
    let mut programs = Vec::new();
    let mut faulty = Vec::new();
    for (path, bot) in bots {
        let compiled = compile(&bot.text, rules);
        for found in &compiled.diagnostics {
            tools.warn(&format!("{}:{found}", path.display()));
        }
        match compiled.program {
            Some(program) => programs.push(program),
            None => faulty.push(format!("{} has {}", path.display(), words::summary(None, &compiled.diagnostics))),
        }
    }
    if faulty.is_empty() { Ok(programs) } else { Err(ToolError::failed(faulty.join(", "))) }
}

fn fetch_all<'a>(paths: &'a [PathBuf], tools: &dyn ToolContext) -> Result<Vec<(&'a Path, Source)>, ToolError> {
    paths.iter().map(|path| Ok((path.as_path(), fetch(&roms::library(), path, tools)?))).collect()
}

fn launcher(matches: &ArgMatches, tools: &dyn ToolContext, services: &Services) -> Result<Launcher, ToolError> {
    let options = PlayOptions::from_arg_matches(matches)?;
    options.check()?;
    let mut library = roms::library();
    library.connect(&services.folder);
    let mut names = Vec::new();
    let mut bots = Vec::new();
    for path in &options.bots {
        let bot = give(&mut library, path, tools)?;
        names.push(bot.name.clone());
        bots.push((path.as_path(), bot));
    }
    let RuleOptions { rules, limit } = options.terms;
    compile_all(&bots, rules, tools)?;
    let settings = Settings { bots: names, starts: options.start, rules, limit };
    Ok(Arc::new(move |seed| Box::new(Dojo::new(settings.clone(), library.clone(), seed))))
}

fn check(
    words: &[PathBuf],
    rules: Ruleset,
    print: &PrintOptions,
    tools: &dyn ToolContext,
) -> Result<Report, ToolError> {
    let paths = words.iter().map(|word| expand(&roms::library(), word, tools));
    let paths = paths.collect::<Result<Vec<_>, _>>()?.concat();
    let bots = fetch_all(&paths, tools)?;
    let mut text = String::new();
    let mut entries = Vec::new();
    let mut all_compile = true;
    for (path, bot) in &bots {
        let compiled = compile(&bot.text, rules);
        let file = path.display().to_string();
        let summary = format!(" {}", words::summary(compiled.program.as_ref(), &compiled.diagnostics));
        let lines = compiled.diagnostics.iter().map(ToString::to_string).chain([summary]);
        text.extend(lines.map(|line| escape_controls(&format!("{file}:{line}")) + "\n"));
        all_compile &= compiled.program.is_some();
        entries.push(json!({ "file": file, "ok": compiled.program.is_some(), "diagnostics": compiled.diagnostics }));
    }
    let sources: Vec<Source> = bots.into_iter().map(|(_, bot)| bot).collect();
    tools.print(print, &|_| listing::of_bots(&sources, rules))?;
    let report = Report { text, json: json!({ "ok": all_compile, "bots": entries }) };
    if all_compile { Ok(report) } else { Err(ToolError::Negative(report)) }
}

fn bout(options: &PlayOptions, seed: u64, print: &PrintOptions, tools: &dyn ToolContext) -> Result<Report, ToolError> {
    options.check()?;
    let bots = fetch_all(&options.bots, tools)?;
    let RuleOptions { rules, limit } = options.terms;
    compile_all(&bots, rules, tools)?;
    let starts = setup::complete_starts(&options.start, bots.len(), seed);
    let setup = Setup::new(rules, limit, starts, bots.into_iter().map(|(_, bot)| bot).collect());
    let play = Play::at(setup, limit).map_err(ToolError::Failed)?;
    tools.print(print, &|figure| listing::of_play(&play, figure))?;
    let mut lines = play.in_words(usize::MAX, false);
    lines.extend(play.last_tap_out().into_iter().chain([play.outcome()]));
    Ok(Report { text: sections(&[&lines]), json: play.json() })
}

fn run_tool(matches: &ArgMatches, tools: &dyn ToolContext) -> Result<Report, ToolError> {
    match Tool::from_arg_matches(matches)? {
        Tool::Check { bots, rules, print } => check(&bots, rules, &print, tools),
        Tool::Bout { bout: options, seed, print } => bout(&options, seed, &print, tools),
        Tool::Tournament(options) => tournament::run(&options, tools),
        Tool::Hill(options) => hill::run(&options, tools),
        Tool::Import(options) => import::run(&options, tools),
        Tool::Roms { name } => {
            list_roms(&roms::library(), name.as_deref(), |_, text| roms::note(text, Ruleset::default()))
        }
    }
}
