//! A game by mail, kept in a folder.
//!
//! Every command holds the folder's lock. A round counts once the saved game has been replaced, which is atomic and
//! comes last; the entries name their round, so that they lapse at that same moment.

use std::any::Any;
use std::path::{Path, PathBuf};

use clap::Subcommand;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::super::campaign::Campaign;
use super::super::words::{self, plain};
use super::super::{LONGEST_TEXT, PROGRAM, Phase, Player, report};
use super::{Players, Terms, guarded_perl, read_code};
use crate::machine::text::harmless;
use crate::machine::{Desk, Fault, Listing, PrintOptions, Report, saved};

const GAME: &str = "game.sav";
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
        terms: Terms,
        /// Where all chance comes from. Whoever knows it can foresee the game [default: a new one each time]
        #[arg(long, value_name = "N")]
        seed: Option<u64>,
    },
    /// Submit a player's snippet for the next round, in place of any earlier one
    Submit { folder: PathBuf, player: String, file: PathBuf },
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

struct Mailbox<'a> {
    folder: &'a Path,
    campaign: Campaign,
    entries: Entries,
    _lock: Box<dyn Any>,
}

impl<'a> Mailbox<'a> {
    fn open(folder: &'a Path, desk: &dyn Desk) -> Result<Self, Fault> {
        let (game, waiting) = (folder.join(GAME), folder.join(ENTRIES));
        if !desk.has_file(&game) {
            return Err(Fault::failed(format!("{} holds no game; `perlwar new` begins one", folder.display())));
        }
        let _lock = desk.lock(&folder.join(LOCK))?;
        let opened = saved::read(&desk.read(&game)?, &[&PROGRAM])
            .and_then(|(_, record)| Campaign::open(&record).map_err(saved::OpenError::Damaged));
        let campaign = opened.map_err(|fault| Fault::failed(format!("{} {fault}", game.display())))?;
        let none = Entries { version: VERSION, round: campaign.war().round(), entry: Vec::new() };
        let text = desk.has_file(&waiting).then(|| desk.read(&waiting)).transpose()?;
        let damaged = |fault: String| Fault::failed(format!("{}: {fault}", waiting.display()));
        let entries = match text.map(|text| saved::parse_toml::<Entries>(&text)).transpose().map_err(damaged)? {
            Some(Entries { version, .. }) if version != VERSION => {
                return Err(damaged(format!(
                    "it has format version {version}, and this baudcade reads version {VERSION}"
                )));
            }
            Some(entries) if entries.round == none.round && campaign.war().phase() != Phase::Over => entries,
            _ => none,
        };
        Ok(Self { folder, campaign, entries, _lock })
    }

    fn player(&self, name: &str) -> Result<Player, Fault> {
        let (war, people) = (self.campaign.war(), &self.campaign.setup.people);
        match war.player(name).filter(|player| player.0 < people.len()) {
            Some(player) if war.is_out(player) => Err(Fault::failed(format!("{name} is out"))),
            Some(player) => Ok(player),
            None => Err(Fault::failed(format!("{name} is not one of the people who play: {}", people.join(", ")))),
        }
    }

    fn require_unfinished(&self) -> Result<(), Fault> {
        words::ending(self.campaign.war())
            .map_or(Ok(()), |ending| Err(Fault::failed(format!("the game is over. {ending}"))))
    }

    fn submit(mut self, name: &str, code: String, desk: &dyn Desk) -> Result<Report, Fault> {
        self.require_unfinished()?;
        let (player, most) = (self.campaign.war().name(self.player(name)?).to_owned(), self.campaign.setup.max_length);
        let (length, round) = (code.chars().count(), self.entries.round);
        if length > LONGEST_TEXT {
            return Err(Fault::failed(format!("the snippet has {}", words::length(&code, most))));
        } else if length > most {
            desk.warn("Warning: the snippet is too long, and will crash when it is run.");
        }
        let text = harmless(&format!("{player} has a snippet for round {round}: {}.", words::length(&code, most)));
        self.entries.entry.retain(|entry| entry.player != player);
        self.entries.entry.push(Entry { player: player.clone(), code });
        desk.write(&self.folder.join(ENTRIES), &toml::to_string(&self.entries).map_err(Fault::failed)?)?;
        Ok(Report { text, json: json!({ "player": player, "round": round, "length": length }) })
    }

    fn play_round(mut self, print: &PrintOptions, desk: &dyn Desk) -> Result<Report, Fault> {
        self.require_unfinished()?;
        let (round, waiting) = (self.entries.round, std::mem::take(&mut self.entries.entry));
        let entries = waiting
            .iter()
            .map(|entry| Ok((self.player(&entry.player)?, entry.code.as_str())))
            .collect::<Result<Vec<_>, Fault>>()?;
        self.campaign
            .play_round(&entries, &mut *guarded_perl(desk)?, &desk.watch(None).cancelled)
            .map_err(Fault::Failed)?;
        let report = self.report(round, print, desk)?;
        desk.write(&self.folder.join(format!("round-{round}.txt")), &report.text)?;
        desk.write(&self.folder.join(GAME), &self.campaign.record().file_text(&PROGRAM))?;
        Ok(report)
    }

    fn report(&self, round: usize, print: &PrintOptions, desk: &dyn Desk) -> Result<Report, Fault> {
        let played = self.campaign.rounds_played();
        if !(1..=played).contains(&round) {
            return Err(Fault::failed(format!(
                "there is no report of round {round}, since {played} of them have been played"
            )));
        }
        let (text, mut json) = (report::text(&self.campaign.report(round)), self.campaign.json());
        desk.print(print, &|_| Listing::of_text(&format!("{}, round {round}", PROGRAM.title), &text))?;
        (json["round"], json["report"]) = (round.into(), text.as_str().into());
        Ok(Report { text, json })
    }

    /// It says who has submitted, but not what.
    fn standing(&self, print: &PrintOptions, desk: &dyn Desk) -> Result<Report, Fault> {
        let (campaign, names) =
            (&self.campaign, self.entries.entry.iter().map(|entry| entry.player.as_str()).collect::<Vec<_>>());
        let submitted = if names.is_empty() { "nobody".to_owned() } else { names.join(", ") };
        let next = (campaign.war().phase() != Phase::Over)
            .then(|| format!("Round {} is next. Submitted: {submitted}.", self.entries.round));
        let lines: Vec<_> =
            [campaign.terms()].into_iter().chain(next).map(plain).chain(Campaign::standing(campaign.war())).collect();
        desk.print(print, &|figure| campaign.listing(figure))?;
        let mut json = campaign.json();
        json["submitted"] = names.into();
        Ok(Report { text: report::text(&lines), json })
    }
}

pub fn run(tool: &Tool, desk: &dyn Desk) -> Result<Report, Fault> {
    match tool {
        Tool::New { folder, players, terms, seed } => {
            let setup = players.join(terms.setup(seed.unwrap_or_else(|| desk.fresh_seed().0)))?;
            if setup.people.is_empty() {
                return Err(Fault::usage("name each person who plays, with --player NAME"));
            }
            let (campaign, _lock) = (Campaign::new(setup).map_err(Fault::Usage)?, desk.lock(&folder.join(LOCK))?);
            if let Some(old) = [GAME, ENTRIES].map(|name| folder.join(name)).iter().find(|path| desk.has_file(path)) {
                return Err(Fault::failed(format!("{} is there already; choose another folder", old.display())));
            }
            desk.write(&folder.join(GAME), &campaign.record().file_text(&PROGRAM))?;
            Ok(Report {
                text: harmless(&format!("A game is begun in {}: {}", folder.display(), campaign.terms())),
                json: campaign.json(),
            })
        }
        Tool::Submit { folder, player, file } => {
            let code = read_code(file, desk)?;
            Mailbox::open(folder, desk)?.submit(player, code, desk)
        }
        Tool::Round { folder, print } => Mailbox::open(folder, desk)?.play_round(print, desk),
        Tool::Show { folder, round: Some(round), print } => Mailbox::open(folder, desk)?.report(*round, print, desk),
        Tool::Show { folder, round: None, print } => Mailbox::open(folder, desk)?.standing(print, desk),
    }
}
