//! The options of `play perlwar`, and the `perlwar` tools.

mod mail;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::{ArgMatches, Args, FromArgMatches, Subcommand};
use serde_json::json;

use super::game::PerlWar;
use super::play::moves::{RecordedWar, Setup, Turn};
use super::{Perl, Phase, listing, roms, words};
use crate::machine::game::{Launcher, Services};
use crate::machine::storage::Source;
use crate::machine::text::escape_controls;
use crate::tools::{
    CommandLine, PlayCommand, PrintOptions, Report, ToolCommands, ToolContext, ToolError, fetch, give, list_roms,
};

pub const COMMAND_LINE: CommandLine = CommandLine {
    play: Some(PlayCommand { add_options: PlayOptions::augment_args, launcher }),
    tools: Some(ToolCommands { add_subcommands: Tool::augment_subcommands, examples: EXAMPLES, run: run_tool }),
};

const EXAMPLES: &str = "  baudcade perlwar try borg
  baudcade perlwar run --size 20 --place 0:ann:crawler --place 9:bob:sniper
  baudcade perlwar new war --player ann --player bob
  baudcade perlwar submit war ann borg
  baudcade perlwar round war";

#[derive(Args)]
struct SetupOptions {
    /// The cells in the Array, up to 1000
    #[arg(long, value_name = "N", default_value_t = Setup::default().size)]
    size: usize,
    /// The most characters in a snippet, up to 1000
    #[arg(long, value_name = "N", default_value_t = Setup::default().max_length)]
    max_length: usize,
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
    /// The snippets that they enter: 1 the weaker, 2 any, 3 the stronger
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
    file: PathBuf,
}

#[derive(Subcommand)]
enum Tool {
    /// Play a game from snippets that are set in their cells
    Run {
        /// A snippet's cell, counted from 0, its owner, and its file or built-in name
        #[arg(long = "place", value_name = "CELL:PLAYER:FILE", required = true, value_parser = place)]
        places: Vec<Place>,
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
        file: PathBuf,
        /// The most characters in a snippet, up to 1000
        #[arg(long, value_name = "N", default_value_t = Setup::default().max_length)]
        max_length: usize,
    },
    #[command(flatten)]
    Mail(mail::Tool),
    /// Say which layers of protection are active on this machine
    Guards,
    /// List the built-in snippets, or show one
    Roms { name: Option<String> },
}

fn place(text: &str) -> Result<Place, &'static str> {
    let parts = text.split_once(':').and_then(|(cell, rest)| Some((cell.parse().ok()?, rest.split_once(':')?)));
    let place =
        |(cell, (player, file)): (usize, (&str, &str))| Place { cell, player: player.to_owned(), file: file.into() };
    parts.map(place).ok_or("give a cell, a player and a file, as in 3:ann:borg.pl")
}

impl SetupOptions {
    fn setup(&self, seed: u64) -> Setup {
        let Self { size, max_length, rounds, time_limit: time_limit_ms } = *self;
        Setup { size, max_length, rounds, time_limit_ms, seed: seed.cast_signed(), ..Setup::default() }
    }
}

impl Players {
    fn join(&self, setup: Setup) -> Result<Setup, ToolError> {
        Setup { people: self.people.clone(), strength: self.strength, ..setup }
            .with_computers(self.computers)
            .map_err(ToolError::Usage)
    }
}

fn read_code(word: &Path, tools: &dyn ToolContext) -> Result<String, ToolError> {
    let Source { text, .. } = fetch(&roms::library(), word, tools)?;
    let code = roms::code_in(&text);
    if code.trim().is_empty() {
        return Err(ToolError::failed(format!("{} is blank", word.display())));
    }
    if let Some(padding) = words::padding(code) {
        tools.warn(&format!("The length of {} includes {padding}.", word.display()));
    }
    Ok(code.to_owned())
}

/// Starts perl, and warns of each guard that is missing.
fn guarded_perl(tools: &dyn ToolContext) -> Result<Box<dyn Perl>, ToolError> {
    let mut perl = tools.perl();
    for warning in &words::missing_guards(&perl.guards().map_err(ToolError::failed)?) {
        tools.warn(warning);
    }
    Ok(perl)
}

fn play_to_the_end(recorded: &mut RecordedWar, tools: &dyn ToolContext) -> Result<(), ToolError> {
    let mut perl = guarded_perl(tools)?;
    let watch = tools.watch(None);
    while recorded.war().phase() != Phase::Over {
        let round = recorded.war().round();
        (watch.report)(&format!("Round {round}"), (round - 1) as f64 / recorded.setup.rounds as f64);
        recorded.play_round(&[], &mut *perl, &watch.cancelled).map_err(ToolError::Failed)?;
    }
    Ok(())
}

fn launcher(matches: &ArgMatches, tools: &dyn ToolContext, services: &Services) -> Result<Launcher, ToolError> {
    let PlayOptions { files, players, terms } = PlayOptions::from_arg_matches(matches)?;
    let mut library = roms::library();
    library.connect(&services.folder);
    for file in &files {
        give(&mut library, file, tools)?;
    }
    let setup = players.join(terms.setup(0))?;
    let is_asked = setup.people.is_empty() && setup.computers.is_empty();
    if is_asked { setup.clone().with_computers(1) } else { Ok(setup.clone()) }
        .and_then(|setup| setup.war())
        .map_err(ToolError::Usage)?;
    Ok(Arc::new(move |seed| Box::new(PerlWar::new(setup.clone(), library.clone(), seed))))
}

fn set_up(places: &[Place], mut setup: Setup, tools: &dyn ToolContext) -> Result<RecordedWar, ToolError> {
    for place in places {
        if !setup.people.iter().any(|known| known.to_lowercase() == place.player.to_lowercase()) {
            setup.people.push(place.player.clone());
        }
    }
    let mut recorded = RecordedWar::new(setup).map_err(ToolError::Usage)?;
    let war = recorded.war();
    let placing = |Place { cell, player, file }: &Place| {
        let player = war.player(player).ok_or_else(|| ToolError::usage(format!("no player is called {player}")))?;
        Ok(war.placing(*cell, player, &read_code(file, tools)?))
    };
    let moves = places.iter().map(placing).collect::<Result<_, ToolError>>()?;
    recorded.history.play(Turn(moves)).map_err(ToolError::Usage)?;
    Ok(recorded)
}

fn try_out(file: &Path, max_length: usize, tools: &dyn ToolContext) -> Result<Report, ToolError> {
    let code = read_code(file, tools)?;
    let mut scratch =
        RecordedWar::scratch(&Setup { max_length, ..Setup::default() }, &code).map_err(ToolError::Usage)?;
    play_to_the_end(&mut scratch, tools)?;
    let lines = scratch.scratch_report();
    let mut json = scratch.json();
    json["length"] = code.chars().count().into();
    json["log"] = lines.iter().map(listing::flat).collect();
    Ok(Report { text: format!("{}.\n{}", words::length(&code, max_length), listing::text(&lines)), json })
}

fn run_tool(matches: &ArgMatches, tools: &dyn ToolContext) -> Result<Report, ToolError> {
    match Tool::from_arg_matches(matches)? {
        Tool::Run { places, verbose, seed, terms, print } => {
            let mut recorded = set_up(&places, terms.setup(seed), tools)?;
            play_to_the_end(&mut recorded, tools)?;
            tools.print(&print, &|figure| recorded.listing(figure))?;
            let log = |round| format!("ROUND {round}\n{}\n", listing::text(&recorded.log(round)));
            let logs: String = (1..=recorded.rounds_played()).filter(|_| verbose).map(log).collect();
            Ok(Report { text: logs + &listing::text(&RecordedWar::standing(recorded.war())), json: recorded.json() })
        }
        Tool::Try { file, max_length } => try_out(&file, max_length, tools),
        Tool::Mail(tool) => mail::run(&tool, tools),
        Tool::Guards => {
            let guards = tools.perl().guards().map_err(ToolError::failed)?;
            let entries: Vec<_> = guards
                .iter()
                .map(|guard| json!({ "name": guard.name, "active": guard.warning.is_none(), "warning": guard.warning }))
                .collect();
            Ok(Report {
                text: words::guards(&guards).iter().map(|line| escape_controls(line) + "\n").collect(),
                json: json!({ "guards": entries }),
            })
        }
        Tool::Roms { name } => list_roms(&roms::library(), name.as_deref(), |name, text| {
            roms::note(&Source { name: name.to_owned(), text: text.to_owned() })
        }),
    }
}
