//! The options of `play perlwar`, and the `perlwar` tools.

mod mail;

use std::path::{Path, PathBuf};
use std::rc::Rc;

use clap::{ArgMatches, Args, FromArgMatches, Subcommand};
use serde_json::json;

use super::campaign::{Campaign, Setup, Turn};
use super::game::PerlWar;
use super::{Perl, Phase, report, roms, words};
use crate::machine::text::harmless;
use crate::machine::{CommandLine, Desk, Fault, Launcher, Outside, PrintOptions, Report, Source};

pub const COMMAND_LINE: CommandLine = CommandLine {
    play_options: PlayOptions::augment_args,
    launcher,
    tools: Tool::augment_subcommands,
    examples: EXAMPLES,
    run_tool,
};

const EXAMPLES: &str = "  baudcade perlwar try borg
  baudcade perlwar run --size 20 --place 0:ann:crawler --place 9:bob:sniper
  baudcade perlwar new war --player ann --player bob
  baudcade perlwar submit war ann borg
  baudcade perlwar round war";

#[derive(Args)]
struct Terms {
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
    terms: Terms,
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
        terms: Terms,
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

impl Terms {
    fn setup(&self, seed: u64) -> Setup {
        let Self { size, max_length, rounds, time_limit: time_limit_ms } = *self;
        Setup { size, max_length, rounds, time_limit_ms, seed: seed.cast_signed(), ..Setup::default() }
    }
}

impl Players {
    fn join(&self, setup: Setup) -> Result<Setup, Fault> {
        Setup { people: self.people.clone(), strength: self.strength, ..setup }
            .with_computers(self.computers)
            .map_err(Fault::Usage)
    }
}

fn read_code(word: &Path, desk: &dyn Desk) -> Result<String, Fault> {
    let Source { text, .. } = roms::shelf().fetch(word, desk)?;
    let code = roms::code_in(&text);
    if code.trim().is_empty() {
        return Err(Fault::failed(format!("{} is blank", word.display())));
    }
    let warn = |padding| desk.warn(&format!("The length of {} includes {padding}.", word.display()));
    words::padding(code).into_iter().for_each(warn);
    Ok(code.to_owned())
}

/// Starts perl, and warns of each guard that is missing.
fn guarded_perl(desk: &dyn Desk) -> Result<Box<dyn Perl>, Fault> {
    let mut perl = desk.perl();
    words::guards(&perl.guards().map_err(Fault::failed)?).iter().skip(1).for_each(|warning| desk.warn(warning));
    Ok(perl)
}

fn play_to_the_end(campaign: &mut Campaign, desk: &dyn Desk) -> Result<(), Fault> {
    let (mut perl, watch) = (guarded_perl(desk)?, desk.watch(None));
    while campaign.war().phase() != Phase::Over {
        let round = campaign.war().round();
        (watch.report)(&format!("Round {round}"), (round - 1) as f64 / campaign.setup.rounds as f64);
        campaign.play_round(&[], &mut *perl, &watch.cancelled).map_err(Fault::Failed)?;
    }
    Ok(())
}

fn launcher(matches: &ArgMatches, desk: &Rc<dyn Desk>, outside: &Outside) -> Result<Launcher, Fault> {
    let (PlayOptions { files, players, terms }, mut shelf) = (PlayOptions::from_arg_matches(matches)?, roms::shelf());
    shelf.connect(outside);
    files.iter().try_for_each(|file| shelf.give(file, desk).map(drop))?;
    let setup = players.join(terms.setup(0))?;
    let is_asked = setup.people.is_empty() && setup.computers.is_empty();
    if is_asked { setup.clone().with_computers(1) } else { Ok(setup.clone()) }
        .and_then(|setup| setup.war())
        .map_err(Fault::Usage)?;
    Ok(Rc::new(move |seed| Box::new(PerlWar::new(setup.clone(), shelf.clone(), seed))))
}

fn set_up(places: &[Place], mut setup: Setup, desk: &dyn Desk) -> Result<Campaign, Fault> {
    for place in places {
        if !setup.people.iter().any(|known| known.to_lowercase() == place.player.to_lowercase()) {
            setup.people.push(place.player.clone());
        }
    }
    let mut campaign = Campaign::new(setup).map_err(Fault::Usage)?;
    let war = campaign.war();
    let placing = |Place { cell, player, file }: &Place| {
        let player = war.player(player).ok_or_else(|| Fault::usage(format!("no player is called {player}")))?;
        Ok(war.placing(*cell, player, &read_code(file, desk)?))
    };
    let moves = places.iter().map(placing).collect::<Result<_, Fault>>()?;
    campaign.history.play(Turn(moves)).map_err(Fault::Usage)?;
    Ok(campaign)
}

fn try_out(file: &Path, max_length: usize, desk: &dyn Desk) -> Result<Report, Fault> {
    let code = read_code(file, desk)?;
    let mut scratch = Campaign::scratch(&Setup { max_length, ..Setup::default() }, &code).map_err(Fault::Usage)?;
    play_to_the_end(&mut scratch, desk)?;
    let (lines, mut json) = (scratch.scratch_report(), scratch.json());
    (json["length"], json["log"]) = (code.chars().count().into(), lines.iter().map(report::flat).collect());
    Ok(Report { text: format!("{}.\n{}", words::length(&code, max_length), report::text(&lines)), json })
}

fn run_tool(matches: &ArgMatches, desk: &dyn Desk) -> Result<Report, Fault> {
    match Tool::from_arg_matches(matches)? {
        Tool::Run { places, verbose, seed, terms, print } => {
            let mut campaign = set_up(&places, terms.setup(seed), desk)?;
            play_to_the_end(&mut campaign, desk)?;
            desk.print(&print, &|figure| campaign.listing(figure))?;
            let log = |round| format!("ROUND {round}\n{}\n", report::text(&campaign.log(round)));
            let logs: String = (1..=campaign.rounds_played()).filter(|_| verbose).map(log).collect();
            Ok(Report { text: logs + &report::text(&Campaign::standing(campaign.war())), json: campaign.json() })
        }
        Tool::Try { file, max_length } => try_out(&file, max_length, desk),
        Tool::Mail(tool) => mail::run(&tool, desk),
        Tool::Guards => {
            let guards = desk.perl().guards().map_err(Fault::failed)?;
            let entries: Vec<_> = guards
                .iter()
                .map(|guard| json!({ "name": guard.name, "active": guard.warning.is_none(), "warning": guard.warning }))
                .collect();
            Ok(Report {
                text: words::guards(&guards).iter().map(|line| harmless(line) + "\n").collect(),
                json: json!({ "guards": entries }),
            })
        }
        Tool::Roms { name } => roms::shelf()
            .report(name.as_deref(), |name, text| roms::note(&Source { name: name.to_owned(), text: text.to_owned() })),
    }
}
