//! A game by mail, kept in a folder.
//!
//! Every command holds the folder's lock. A round counts once the saved game has been replaced, which is atomic. The
//! entries name their round, so that they lapse at that same moment, and the report is written only afterwards.

use std::any::Any;
use std::path::{Path, PathBuf};

use clap::Subcommand;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::super::play::moves::RecordedWar;
use super::super::words::{self, plain};
use super::super::{GAME, LONGEST_TEXT, Phase, Player, listing};
use super::snippets::OneSnippet;
use super::{Players, SetupOptions, guarded_perl, warn_of_faults};
use crate::machine::picture::Listing;
use crate::machine::storage::{OpenError, SavedGame, parse_toml};
use crate::machine::text::escape_controls;
use crate::tools::{PrintOptions, Report, ToolContext, ToolError};

const SAVED_GAME: &str = "game.sav";
const ENTRIES: &str = "entries.toml";
const LOCK: &str = ".lock";
const VERSION: u32 = 1;

#[derive(Subcommand)]
pub enum Tool {
    /// Begin a game by mail, in a folder
    New {
        folder: PathBuf,
        #[command(flatten)]
        players: Players,
        #[command(flatten)]
        terms: SetupOptions,
        /// Where all chance comes from. Whoever knows it can foresee the game [default: a new one each time]
        #[arg(long, value_name = "N")]
        seed: Option<u64>,
    },
    /// Submit a player's snippet for the next round, in place of any earlier one
    Submit {
        folder: PathBuf,
        player: String,
        #[command(flatten)]
        snippet: OneSnippet,
    },
    /// Play the next round, and write its report into the folder
    Round {
        folder: PathBuf,
        #[command(flatten)]
        print: PrintOptions,
    },
    /// Show where the game stands, or the report of a round
    Show {
        folder: PathBuf,
        #[arg(long, value_name = "N")]
        round: Option<usize>,
        #[command(flatten)]
        print: PrintOptions,
    },
}

/// The snippets that wait for a round, in order of submission.
#[derive(Serialize, Deserialize)]
struct Entries {
    version: u32,
    round: usize,
    #[serde(default)]
    entry: Vec<Entry>,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    player: String,
    code: String,
}

/// The file that holds the rounds before this one, once they have filled the saved game.
fn rounds_before(round: usize) -> String {
    format!("game-to-{}.sav", round - 1)
}

fn read_game(path: &Path, tools: &dyn ToolContext) -> Result<RecordedWar, ToolError> {
    let opened = SavedGame::parse(&tools.read(path)?).and_then(|saved| {
        if saved.game != GAME.name {
            return Err(OpenError::UnknownGame(saved.game));
        }
        RecordedWar::open(&saved.record).map_err(OpenError::Damaged)
    });
    opened.map_err(|fault| ToolError::failed(format!("{} {fault}", path.display())))
}

/// A game's folder, opened and locked.
struct Mailbox<'a> {
    folder: &'a Path,
    recorded: RecordedWar,
    entries: Entries,
    _lock: Box<dyn Any>,
}

impl<'a> Mailbox<'a> {
    fn open(folder: &'a Path, tools: &dyn ToolContext) -> Result<Self, ToolError> {
        let game = folder.join(SAVED_GAME);
        let waiting = folder.join(ENTRIES);
        if !tools.has_file(&game) {
            return Err(ToolError::failed(format!("{} holds no game; `perlwar new` begins one", folder.display())));
        }
        let _lock = tools.lock(&folder.join(LOCK))?;
        let recorded = read_game(&game, tools)?;
        let none = Entries { version: VERSION, round: recorded.war().round(), entry: Vec::new() };
        let text = tools.has_file(&waiting).then(|| tools.read(&waiting)).transpose()?;
        let damaged = |fault: String| ToolError::failed(format!("{}: {fault}", waiting.display()));
        let entries = match text.map(|text| parse_toml::<Entries>(&text)).transpose().map_err(damaged)? {
            Some(Entries { version, .. }) if version != VERSION => {
                return Err(damaged(format!(
                    "it has format version {version}, and this baudcade reads version {VERSION}"
                )));
            }
            Some(entries) if entries.round == none.round && recorded.war().phase() != Phase::Over => entries,
            _ => none,
        };
        Ok(Self { folder, recorded, entries, _lock })
    }

    fn player(&self, name: &str) -> Result<Player, ToolError> {
        let war = self.recorded.war();
        let people = &self.recorded.setup.people;
        match war.player(name).filter(|&player| self.recorded.setup.is_person(player)) {
            Some(player) if war.is_out(player) => Err(ToolError::failed(format!("{name} is out"))),
            Some(player) => Ok(player),
            None => Err(ToolError::failed(format!("{name} is not one of the people who play: {}", people.join(", ")))),
        }
    }

    fn require_unfinished(&self) -> Result<(), ToolError> {
        words::ending(self.recorded.war())
            .map_or(Ok(()), |ending| Err(ToolError::failed(format!("the game is over. {ending}"))))
    }

    fn submit(mut self, name: &str, code: String, tools: &dyn ToolContext) -> Result<Report, ToolError> {
        self.require_unfinished()?;
        let player = self.recorded.war().name(self.player(name)?).to_owned();
        let most = self.recorded.war().max_length();
        let length = code.chars().count();
        let round = self.entries.round;
        if length > LONGEST_TEXT {
            return Err(ToolError::failed(format!("the snippet has {}", words::length(&code, most))));
        }
        warn_of_faults("the snippet", &code, most, self.recorded.setup.limits(), &mut *tools.perl(), tools);
        let text =
            escape_controls(&format!("{player} has a snippet for round {round}: {}.", words::length(&code, most)));
        self.entries.entry.retain(|entry| entry.player != player);
        self.entries.entry.push(Entry { player: player.clone(), code });
        tools.write(&self.folder.join(ENTRIES), &toml::to_string(&self.entries).map_err(ToolError::failed)?)?;
        Ok(Report { text, json: json!({ "player": player, "round": round, "length": length }) })
    }

    fn play_round(mut self, print: &PrintOptions, tools: &dyn ToolContext) -> Result<Report, ToolError> {
        self.require_unfinished()?;
        let round = self.entries.round;
        let waiting = std::mem::take(&mut self.entries.entry);
        let entries = waiting
            .iter()
            .map(|entry| Ok((self.player(&entry.player)?, entry.code.as_str())))
            .collect::<Result<Vec<_>, ToolError>>()?;
        let before = GAME.saved(self.recorded.record(), false);
        self.recorded
            .play_round(&entries, &mut *guarded_perl(tools)?, &tools.watch(None).cancelled)
            .map_err(ToolError::Failed)?;
        if let Some(sequel) = self.recorded.sequel() {
            tools.write(&self.folder.join(rounds_before(round)), &before.text())?;
            self.recorded = sequel;
        }
        tools.write(&self.folder.join(SAVED_GAME), &self.recorded.file_text())?;
        let publish = || {
            let report = self.report(round, tools)?;
            tools.write(&self.folder.join(format!("round-{round}.txt")), &report.text)?;
            print_report(round, report, print, tools)
        };
        publish().map_err(|fault| {
            ToolError::failed(format!(
                "round {round} has been played, but {fault}; `show --round {round}` gives its report"
            ))
        })
    }

    /// The earlier record that holds a round, unless the saved game itself does.
    fn earlier_record(&self, round: usize, tools: &dyn ToolContext) -> Result<Option<RecordedWar>, ToolError> {
        let mut earlier = None;
        let mut first = self.recorded.first_round();
        while round < first {
            let path = self.folder.join(rounds_before(first));
            let recorded = read_game(&path, tools)?;
            if recorded.war().round() != first || recorded.first_round() >= first {
                return Err(ToolError::failed(format!("{} does not end with round {}", path.display(), first - 1)));
            }
            first = earlier.insert(recorded).first_round();
        }
        Ok(earlier)
    }

    fn report(&self, round: usize, tools: &dyn ToolContext) -> Result<Report, ToolError> {
        let played = self.recorded.rounds_played();
        if !(1..=played).contains(&round) {
            return Err(ToolError::failed(format!(
                "there is no report of round {round}, since {played} of them have been played"
            )));
        }
        let text = listing::text(&self.earlier_record(round, tools)?.as_ref().unwrap_or(&self.recorded).report(round));
        let mut json = self.recorded.json();
        json["round"] = round.into();
        json["report"] = text.as_str().into();
        Ok(Report { text, json })
    }

    /// It says who has submitted, but not what.
    fn standing(&self, print: &PrintOptions, tools: &dyn ToolContext) -> Result<Report, ToolError> {
        let recorded = &self.recorded;
        let names: Vec<&str> = self.entries.entry.iter().map(|entry| entry.player.as_str()).collect();
        let submitted = if names.is_empty() { "nobody".to_owned() } else { names.join(", ") };
        let next = (recorded.war().phase() != Phase::Over)
            .then(|| format!("Round {} is next. Submitted: {submitted}.", self.entries.round));
        let lines: Vec<_> = [recorded.setup.terms()]
            .into_iter()
            .chain(next)
            .map(plain)
            .chain(RecordedWar::standing(recorded.war()))
            .collect();
        tools.print(print, &|figure| recorded.listing(figure))?;
        let mut json = recorded.json();
        json["submitted"] = names.into();
        Ok(Report { text: listing::text(&lines), json })
    }
}

fn print_report(
    round: usize,
    report: Report,
    print: &PrintOptions,
    tools: &dyn ToolContext,
) -> Result<Report, ToolError> {
    tools.print(print, &|_| Listing::of_text(&format!("{}, round {round}", GAME.title), &report.text))?;
    Ok(report)
}

pub fn run(tool: &Tool, tools: &dyn ToolContext) -> Result<Report, ToolError> {
    match tool {
        Tool::New { folder, players, terms, seed } => {
            let setup = players.join(terms.setup(seed.unwrap_or_else(|| tools.fresh_seed().0))?)?;
            if setup.people.is_empty() {
                return Err(ToolError::usage("name each person who plays, with --player NAME"));
            }
            let recorded = RecordedWar::new(setup).map_err(ToolError::Usage)?;
            // The folder holds the seed and the players' secret entries.
            tools.make_private_folder(folder)?;
            let _lock = tools.lock(&folder.join(LOCK))?;
            if let Some(old) =
                [SAVED_GAME, ENTRIES].map(|name| folder.join(name)).iter().find(|path| tools.has_file(path))
            {
                return Err(ToolError::failed(format!("{} is there already; choose another folder", old.display())));
            }
            tools.write(&folder.join(SAVED_GAME), &recorded.file_text())?;
            Ok(Report {
                text: escape_controls(&format!("A game is begun in {}: {}", folder.display(), recorded.setup.terms())),
                json: recorded.json(),
            })
        }
        Tool::Submit { folder, player, snippet } => {
            let code = snippet.read(tools)?;
            Mailbox::open(folder, tools)?.submit(player, code, tools)
        }
        Tool::Round { folder, print } => Mailbox::open(folder, tools)?.play_round(print, tools),
        Tool::Show { folder, round: Some(round), print } => {
            print_report(*round, Mailbox::open(folder, tools)?.report(*round, tools)?, print, tools)
        }
        Tool::Show { folder, round: None, print } => Mailbox::open(folder, tools)?.standing(print, tools),
    }
}
