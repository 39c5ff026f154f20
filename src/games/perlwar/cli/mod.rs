//! The options of `play perlwar`, and the `perlwar` tools.

mod mail;
mod snippets;
mod tournament;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use clap::{ArgMatches, Args, FromArgMatches, Subcommand};
use serde_json::json;

use super::game::PerlWar;
use super::play::moves::RecordedWar;
use super::play::setup::Setup;
use super::rules::{composed, is_same_name};
use super::{Limits, Perl, Player, Ruleset, listing, roms, words};
use crate::machine::game::{Launcher, Services};
use crate::machine::storage::Source;
use crate::tools::contest::sections;
use crate::tools::{
    CommandLine, PlayCommand, PrintOptions, Report, ToolCommands, ToolContext, ToolError, give, list_roms,
};
use snippets::{OneSnippet, Origin, Reader};

pub const COMMAND_LINE: CommandLine = CommandLine {
    play: Some(PlayCommand { add_options: PlayOptions::augment_args, launcher }),
    tools: Some(ToolCommands { add_subcommands: Tool::augment_subcommands, examples: EXAMPLES, run: run_tool }),
};

const EXAMPLES: &str = "  baudcade perlwar try borg
  baudcade perlwar try --rules 0.03 -e '\":-1\"'
  baudcade perlwar tournament crawler hydra blight
  baudcade perlwar run --size 20 --place 0:ann:crawler --place 9:bob:sniper
  baudcade perlwar new war --player ann --player bob
  baudcade perlwar submit war ann borg
  baudcade perlwar round war";

#[derive(Args)]
struct RuleOptions {
    /// The author's draft, or his later release, in which a copy waits a round [default: draft]
    #[arg(long, value_name = "draft|0.03")]
    rules: Option<Ruleset>,
    /// Play the Mambo variant of 0.03, in which the greatest length falls by N after each round
    #[arg(long, value_name = "N")]
    mambo: Option<usize>,
    /// The most characters in a snippet, up to 1000
    #[arg(long, value_name = "N", default_value_t = Setup::default().max_length)]
    max_length: usize,
}

#[derive(Args)]
struct SetupOptions {
    /// The cells in the Array, up to 1000
    #[arg(long, value_name = "N", default_value_t = Setup::default().size)]
    size: usize,
    #[command(flatten)]
    rules: RuleOptions,
    /// The most rounds, up to 10000
    #[arg(long, value_name = "N", default_value_t = Setup::default().rounds)]
    rounds: usize,
    /// The processor time that one run of a snippet may take, from 10 to 10000
    #[arg(long, value_name = "MS", default_value_t = Setup::default().time_limit_ms)]
    time_limit: u32,
}

#[derive(Args)]
struct Players {
    /// A person who plays; give it once for each
    #[arg(long = "player", value_name = "NAME")]
    people: Vec<String>,
    /// How many computer players join in
    #[arg(long, value_name = "N", default_value_t)]
    computers: usize,
    /// The snippets that they enter: 1 the weaker, 2 any, 3 the stronger, 4 the strongest
    #[arg(long, value_name = "N", default_value_t = Setup::default().strength)]
    strength: u8,
}

#[derive(Args)]
struct PlayOptions {
    /// Snippets to choose from, beside the built-in ones and the .pl files in --dir
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    players: Players,
    #[command(flatten)]
    terms: SetupOptions,
}

#[derive(Clone)]
struct Place {
    cell: usize,
    player: String,
    origin: Origin,
}

#[derive(Subcommand)]
enum Tool {
    /// Play a game from snippets that are set in their cells
    #[command(override_usage = "baudcade perlwar run [OPTIONS] --place <CELL:PLAYER:FILE>...")]
    Run {
        /// A snippet's cell, counted from 0, its owner, and its file, its built-in name or - for standard input
        #[arg(long = "place", value_name = "CELL:PLAYER:FILE", required_unless_present = "codes")]
        #[arg(value_parser = |text: &str| place(text, |file| Origin::Word(file.into())))]
        places: Vec<Place>,
        /// The same, with the snippet itself in place of a file
        #[arg(short = 'e', value_name = "CELL:PLAYER:CODE")]
        #[arg(value_parser = |text: &str| place(text, |code| Origin::Code(code.into())))]
        codes: Vec<Place>,
        /// Enter each player's first snippet again in every later round
        #[arg(long)]
        reenter: bool,
        /// Say what every snippet did
        #[arg(long)]
        verbose: bool,
        /// Where rand and the order of hashes come from
        #[arg(long, value_name = "N", default_value_t)]
        seed: u64,
        #[command(flatten)]
        terms: SetupOptions,
        #[command(flatten)]
        print: PrintOptions,
    },
    /// Count a snippet's length, and run it on a scratch Array
    Try {
        #[command(flatten)]
        snippet: OneSnippet,
        #[command(flatten)]
        rules: RuleOptions,
    },
    /// Play matches between snippets from seeded placings, and rank them
    Tournament(tournament::Options),
    #[command(flatten)]
    Mail(mail::Tool),
    /// Say which layers of protection are active on this machine
    Guards,
    /// List the built-in snippets, or show one
    Roms { name: Option<String> },
}

fn place(text: &str, origin: fn(&str) -> Origin) -> Result<Place, &'static str> {
    let parts = text.split_once(':').and_then(|(cell, rest)| Some((cell.parse().ok()?, rest.split_once(':')?)));
    let (cell, (player, snippet)) = parts.ok_or("give a cell, a player and a snippet, as in 3:ann:borg.pl")?;
    Ok(Place { cell, player: composed(player), origin: origin(snippet) })
}

impl RuleOptions {
    fn setup(&self) -> Result<Setup, ToolError> {
        let rules = match (self.rules, self.mambo) {
            (Some(Ruleset::Draft), Some(_)) => {
                return Err(ToolError::usage("Mambo is a variant of 0.03, not of the draft"));
            }
            (_, Some(0)) => Ruleset::Released,
            (_, Some(fall)) => Ruleset::Mambo(fall),
            (rules, None) => rules.unwrap_or_default(),
        };
        Ok(Setup { rules, max_length: self.max_length, ..Setup::default() })
    }
}

impl SetupOptions {
    fn setup(&self, seed: u64) -> Result<Setup, ToolError> {
        let Self { size, rounds, time_limit: time_limit_ms, .. } = *self;
        Ok(Setup { size, rounds, time_limit_ms, seed: seed.cast_signed(), ..self.rules.setup()? })
    }

    /// The options that differ from their defaults, each after a blank.
    fn unusual_options(&self) -> String {
        let options = |setup: &Setup| {
            [
                format!(" --rules {}", setup.rules.edition()),
                format!(" --mambo {}", setup.rules.fall()),
                format!(" --size {}", setup.size),
                format!(" --max-length {}", setup.max_length),
                format!(" --rounds {}", setup.rounds),
                format!(" --time-limit {}", setup.time_limit_ms),
            ]
        };
        let usual = options(&Setup::default());
        self.setup(0).iter().flat_map(options).filter(|option| !usual.contains(option)).collect()
    }
}

impl Players {
    fn join(&self, setup: Setup) -> Result<Setup, ToolError> {
        Setup { people: self.people.iter().map(|name| composed(name)).collect(), strength: self.strength, ..setup }
            .with_computers(self.computers)
            .map_err(ToolError::Usage)
    }
}

/// Starts perl, and warns of each guard that is missing.
fn guarded_perl(tools: &dyn ToolContext) -> Result<Box<dyn Perl>, ToolError> {
    let mut perl = tools.perl();
    for warning in &words::missing_guards(&perl.guards().map_err(ToolError::failed)?) {
        tools.warn(warning);
    }
    Ok(perl)
}

/// Warns of a snippet that is bound to crash, without running it.
fn warn_of_faults(
    name: &str,
    code: &str,
    max_length: usize,
    limits: Limits,
    perl: &mut dyn Perl,
    tools: &dyn ToolContext,
) {
    if code.chars().count() > max_length {
        return tools.warn(&format!("Warning: {name} is too long, and will crash when it is run."));
    }
    match perl.compile(code, limits) {
        Ok(None) => {}
        Ok(Some(crash)) => {
            tools.warn(&format!("Warning: {name} does not compile, and will crash when it is run: {crash}"))
        }
        Err(fault) => tools.warn(&format!("Warning: {name} could not be checked, since {fault}.")),
    }
}

fn play_to_the_end(
    recorded: &mut RecordedWar,
    entries: &[(Player, &str)],
    tools: &dyn ToolContext,
) -> Result<(), ToolError> {
    let mut perl = guarded_perl(tools)?;
    let (watch, rounds) = (tools.watch(None), recorded.setup.rounds);
    let report = |round: usize| (watch.report)(&format!("Round {round}"), (round - 1) as f64 / rounds as f64);
    recorded.play_out(entries, &mut *perl, &watch.cancelled, report).map_err(ToolError::Failed)
}

fn launcher(matches: &ArgMatches, tools: &dyn ToolContext, services: &Services) -> Result<Launcher, ToolError> {
    let PlayOptions { files, players, terms } = PlayOptions::from_arg_matches(matches)?;
    let mut library = roms::library();
    library.connect(&services.folder);
    for file in &files {
        give(&mut library, file, tools)?;
    }
    let setup = players.join(terms.setup(0)?)?;
    let is_asked = setup.people.is_empty() && setup.computers.is_empty();
    if is_asked { setup.clone().with_computers(1) } else { Ok(setup.clone()) }
        .and_then(|setup| setup.war())
        .map_err(ToolError::Usage)?;
    Ok(Arc::new(move |seed| Box::new(PerlWar::new(setup.clone(), library.clone(), seed))))
}

/// The places of `run`, whether given by `--place` or by `-e`. Their order is that of the players and their entries.
fn in_order_given(matches: &ArgMatches, places: Vec<Place>, codes: Vec<Place>) -> Vec<Place> {
    let indices = |id| matches.subcommand().and_then(|(_, run)| run.indices_of(id)).into_iter().flatten();
    let all: BTreeMap<usize, Place> = indices("places").zip(places).chain(indices("codes").zip(codes)).collect();
    all.into_values().collect()
}

/// Plays a game from its places, which also name its players.
fn play_from(
    places: &[Place],
    reenters: bool,
    mut setup: Setup,
    tools: &dyn ToolContext,
) -> Result<RecordedWar, ToolError> {
    let mut join = |name: &String| {
        Player(setup.people.iter().position(|known| is_same_name(known, name)).unwrap_or_else(|| {
            setup.people.push(name.clone());
            setup.people.len() - 1
        }))
    };
    let players: Vec<Player> = places.iter().map(|place| join(&place.player)).collect();
    setup.war().map_err(ToolError::Usage)?;
    let mut reader = Reader::new(tools);
    let snippets = places.iter().map(|place| reader.read(&place.origin)).collect::<Result<Vec<_>, _>>()?;
    let places: Vec<_> = (0..places.len()).map(|at| (places[at].cell, players[at], &*snippets[at].text)).collect();
    // A player's later snippets are passed over, since each has one entry in a round.
    let entries: Vec<_> = places.iter().filter(|_| reenters).map(|&(_, player, code)| (player, code)).collect();
    let mut recorded = RecordedWar::placed(setup, &places).map_err(ToolError::Usage)?;
    play_to_the_end(&mut recorded, &entries, tools)?;
    Ok(recorded)
}

fn try_out(code: &str, setup: &Setup, tools: &dyn ToolContext) -> Result<Report, ToolError> {
    let mut scratch = RecordedWar::scratch(setup, code).map_err(ToolError::Usage)?;
    play_to_the_end(&mut scratch, &[], tools)?;
    let lines = scratch.scratch_report(code);
    let mut json = scratch.json();
    json["length"] = code.chars().count().into();
    json["log"] = lines.iter().map(listing::flat).collect();
    Ok(Report { text: format!("{}.\n{}", words::length(code, setup.max_length), listing::text(&lines)), json })
}

fn run_tool(matches: &ArgMatches, tools: &dyn ToolContext) -> Result<Report, ToolError> {
    match Tool::from_arg_matches(matches)? {
        Tool::Run { places, codes, reenter, verbose, seed, terms, print } => {
            let places = in_order_given(matches, places, codes);
            let recorded = play_from(&places, reenter, terms.setup(seed)?, tools)?;
            tools.print(&print, &|figure| recorded.listing(figure))?;
            let log = |round| format!("ROUND {round}\n{}\n", listing::text(&recorded.log(round)));
            let logs: String = (1..=recorded.rounds_played()).filter(|_| verbose).map(log).collect();
            Ok(Report { text: logs + &listing::text(&RecordedWar::standing(recorded.war())), json: recorded.json() })
        }
        Tool::Try { snippet, rules } => try_out(&snippet.read(tools)?, &rules.setup()?, tools),
        Tool::Tournament(options) => tournament::run(&options, tools),
        Tool::Mail(tool) => mail::run(&tool, tools),
        Tool::Guards => {
            let guards = tools.perl().guards().map_err(ToolError::failed)?;
            let entries: Vec<_> = guards
                .iter()
                .map(|guard| json!({ "name": guard.name, "active": guard.warning.is_none(), "warning": guard.warning }))
                .collect();
            Ok(Report { text: sections(&[&words::guards(&guards)]), json: json!({ "guards": entries }) })
        }
        Tool::Roms { name } => list_roms(&roms::library(), name.as_deref(), |name, text| {
            roms::note(&Source { name: name.to_owned(), text: text.to_owned() })
        }),
    }
}
