//! `dojo hill`. The hill's bots are the `.rob` files of its folder, and no file there is ever replaced or removed.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use clap::{Args, value_parser};
use serde_json::{Value, json};

use super::super::hill::{Hill, SIZES};
use super::super::tournament::{self, Format, MatchRules, NAME_WIDTHS, Score, Standing};
use super::super::{LONGEST_BOUT, Program, Ruleset, listing, roms};
use super::{LONGEST_MATCH, bots_in, compile_all, fetch_all, free_name, write_bot};
use crate::machine::storage::Source;
use crate::machine::text::{checksum, counted, padded};
use crate::tools::contest::{entrants, sections};
use crate::tools::{PrintOptions, Report, ToolContext, ToolError, Watch};

const FILE: &str = "hill.toml";
const LOCK: &str = ".lock";
const USUAL_SIZE: i64 = 10;

#[derive(Args)]
pub struct Options {
    /// Where the hill is kept. It is made if need be, and any new .rob file in it challenges too
    folder: PathBuf,
    /// The challengers: files, folders, built-in bots, or "roms" for all of those. With none, the hill is shown
    #[arg(value_name = "BOT")]
    bots: Vec<PathBuf>,
    /// The most bots on the hill [default for a new one: 10, or as many as its folder has]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(SIZES))]
    size: Option<u8>,
    /// The bouts in a match of a new hill [default: 7]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=i64::from(LONGEST_MATCH)))]
    bouts: Option<u16>,
    /// Where a new hill's starts come from [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Whom a new hill follows where they differ: the game's manual, or its original engine [default: manual]
    #[arg(long, value_name = "manual|original")]
    rules: Option<Ruleset>,
    /// The step at which a bout on a new hill is a tie [default: 80000]
    #[arg(long, value_name = "STEPS", value_parser = value_parser!(u32).range(..=i64::from(LONGEST_BOUT)))]
    limit: Option<u32>,
    #[command(flatten)]
    print: PrintOptions,
}

impl Options {
    /// These settings, with those that were given in their place.
    fn over(&self, settings: MatchRules) -> MatchRules {
        MatchRules {
            rules: self.rules.unwrap_or(settings.rules),
            bouts: self.bouts.unwrap_or(settings.bouts),
            limit: self.limit.unwrap_or(settings.limit),
            seed: self.seed.unwrap_or(settings.seed),
        }
    }
}

/// One command's work on a hill.
struct Update<'a> {
    folder: &'a Path,
    tools: &'a dyn ToolContext,
    hill: Hill,
    /// The bots in the folder.
    files: Vec<Source>,
    /// The members and the challengers, by checksum.
    programs: HashMap<String, Program>,
    challenges: Vec<Challenge>,
    news: Vec<String>,
    /// The names of the bots that this command has pushed off.
    dropped: Vec<String>,
}

/// A newcomer's matches, as it sees them.
struct Challenge {
    name: String,
    checksum: String,
    matches: Vec<(String, Score)>,
    /// Its rank just after those matches, if it got on.
    rank: Option<usize>,
    /// The bot that the hill then had no room for, which may be this one.
    last: Option<String>,
}

/// The folder's hill, or a new one with room for the bots that are there.
fn open(options: &Options, bots: usize, tools: &dyn ToolContext) -> Result<Hill, ToolError> {
    let path = options.folder.join(FILE);
    let mut hill = if tools.has_file(&path) {
        Hill::parse(&tools.read(&path)?).map_err(|fault| ToolError::failed(format!("{}: {fault}", path.display())))?
    } else {
        Hill::new((bots as i64).clamp(USUAL_SIZE, *SIZES.end()) as u8, options.over(MatchRules::default()))
    };
    if options.over(hill.settings()) != hill.settings() {
        let (terms, path) = (hill.settings().in_words(), path.display());
        return Err(ToolError::usage(format!("this hill has {terms} For other terms, remove {path} and begin again")));
    }
    hill.size = options.size.unwrap_or(hill.size);
    Ok(hill)
}

impl Update<'_> {
    /// Follows the files that have been renamed, changed or removed, and any change of size.
    fn follow_files(&mut self) {
        let checksums: Vec<String> = self.files.iter().map(|file| checksum(&file.text)).collect();
        for index in (0..self.hill.members.len()).rev() {
            let member = &mut self.hill.members[index];
            let copies = self.files.iter().zip(&checksums).filter(|(_, sum)| **sum == member.checksum);
            match copies.min_by_key(|(file, _)| file.name != member.name) {
                Some((file, _)) => member.name = file.name.clone(),
                None => {
                    self.news.push(format!("{} leaves: its file has changed or gone.", self.hill.remove(index).name))
                }
            }
        }
        while let Some(last) = self.hill.drop_surplus() {
            self.news.push(format!("{} is pushed off.", last.name));
            self.dropped.push(last.name);
        }
    }

    fn challenge(&mut self, bot: &Source, watch: &Watch) -> Result<(), ToolError> {
        let sum = checksum(&bot.text);
        let file = self.files.iter().filter(|file| file.text == bot.text).min_by_key(|file| file.name != bot.name);
        let name = file.map_or_else(|| free_name(&bot.name, self.files.iter()), |file| file.name.clone());
        let has_file = file.is_some();
        let scores = self.fight(&name, &sum, watch)?;
        let matches = self.hill.members.iter().map(|member| member.name.clone()).zip(scores.iter().copied()).collect();
        let last = self.hill.admit(name.clone(), sum.clone(), &scores).map(|last| last.name);
        let rank = self.rank_of(&sum);
        if rank.is_some() && !has_file {
            let copy = Source { name: name.clone(), text: bot.text.clone() };
            write_bot(self.folder, &copy, self.tools)?;
            self.files.push(copy);
        } else if !has_file {
            self.hill.dropped.remove(&sum);
        }
        self.save()?;
        self.dropped.extend(last.clone());
        self.challenges.push(Challenge { name, checksum: sum, matches, rank, last });
        Ok(())
    }

    /// A newcomer's score against each member, which is what `tournament --gauntlet` gives.
    fn fight(&self, name: &str, sum: &str, watch: &Watch) -> Result<Vec<Score>, ToolError> {
        if self.hill.members.is_empty() {
            return Ok(Vec::new());
        }
        let sums = [sum].into_iter().chain(self.hill.members.iter().map(|member| member.checksum.as_str()));
        let programs: Vec<Program> = sums.map(|sum| self.programs[sum].clone()).collect();
        let progress = |done, all| (watch.report)(&format!("{name}: {done} of {all} bouts"), done as f64 / all as f64);
        let results =
            tournament::play_watched(Format::Gauntlet, &programs, self.hill.settings(), progress, &watch.cancelled);
        Ok(results.map_err(ToolError::failed)?.matches.iter().map(tournament::Match::score).collect())
    }

    fn rank_of(&self, sum: &str) -> Option<usize> {
        let place = self.hill.place_of(sum)?;
        self.hill.standings().iter().find(|standing| standing.entrant == place).map(|standing| standing.rank)
    }

    /// What came of a challenge. The rank is the one in the table, which later challengers may have changed.
    fn verdict(&self, Challenge { name, checksum, rank, last, .. }: &Challenge) -> String {
        if rank.is_none() {
            return format!("{name} comes last, and does not get on.");
        }
        let rank = self.rank_of(checksum).map_or(String::new(), |rank| format!(" at rank {rank}"));
        let last = last.as_ref().map_or(String::new(), |last| format!(", and {last} is pushed off"));
        format!("{name} enters{rank}{last}.")
    }

    fn save(&self) -> Result<(), ToolError> {
        self.tools.write(&self.folder.join(FILE), &self.hill.text())
    }

    /// The matches of a lone challenger. Those of many would bury the table.
    fn matches(&self) -> Vec<String> {
        let [Challenge { name, matches, .. }] = &self.challenges[..] else { return Vec::new() };
        let rivals = padded(matches.iter().map(|(rival, _)| rival), NAME_WIDTHS);
        rivals.iter().zip(matches).map(|(rival, (_, score))| format!("{name}  vs  {rival}  {score:>8}")).collect()
    }

    fn json(&self) -> Value {
        let standing = |Standing { rank, entrant, matches, bouts, .. }| {
            let (member, points) = (&self.hill.members[entrant], Score::points(matches));
            json!({ "rank": rank, "bot": member.name, "points": points, "matches": matches, "bouts": bouts, "age": member.age })
        };
        let challenge = |Challenge { name, matches, rank, .. }: &Challenge| {
            let played = |(rival, score): &(String, Score)| json!({ "bot": rival, "score": score.to_string() });
            json!({ "bot": name, "rank": rank, "matches": matches.iter().map(played).collect::<Vec<_>>() })
        };
        let MatchRules { rules, bouts, limit, seed } = self.hill.settings();
        json!({
            "size": self.hill.size,
            "rules": rules,
            "bouts": bouts,
            "limit": limit,
            "seed": seed,
            "table": self.hill.standings().into_iter().map(standing).collect::<Vec<_>>(),
            "challenges": self.challenges.iter().map(challenge).collect::<Vec<_>>(),
            "dropped": self.dropped,
        })
    }
}

pub fn run(options: &Options, tools: &dyn ToolContext) -> Result<Report, ToolError> {
    let folder = options.folder.as_path();
    let named = entrants(&roms::library(), None, &options.bots, tools)?;
    let named = fetch_all(&named, tools)?;
    if tools.has_file(folder) {
        return Err(ToolError::usage(format!("{} is a file; the hill's folder comes first", folder.display())));
    }
    if named.is_empty() && bots_in(folder, tools)?.is_empty() {
        return Err(ToolError::failed(format!(
            "there is no hill in {}; name some bots to begin one",
            folder.display()
        )));
    }
    tools.make_private_folder(folder)?;
    let _lock = tools.lock(&folder.join(LOCK))?;
    let paths = bots_in(folder, tools)?;
    let mut bots = fetch_all(&paths, tools)?;
    let files: Vec<Source> = bots.iter().map(|(_, bot)| bot.clone()).collect();
    let hill = open(options, files.len(), tools)?;

    // The folder's bots go first, apart from those that have been pushed off or are named as challengers.
    let is_named = |bot: &Source| named.iter().any(|(_, named)| named == bot);
    bots.retain(|(_, bot)| !hill.dropped.contains(&checksum(&bot.text)) && !is_named(bot));
    let unnamed = bots.len();
    bots.extend(named);
    let programs = compile_all(&bots, hill.settings().rules, tools)?;
    let programs = bots.iter().map(|(_, bot)| checksum(&bot.text)).zip(programs).collect();
    let first_members: Vec<String> = hill.members.iter().map(|member| member.checksum.clone()).collect();
    let is_new = !tools.has_file(&folder.join(FILE));
    let name = folder.to_string_lossy();
    let mut news = Vec::from_iter(is_new.then(|| format!("A new hill begins in the folder {name}.")));
    if is_new && roms::library().is_rom_name(&name) {
        news.push(format!("If you meant the bot {name}, remove that folder, and give the hill's folder first."));
    }
    let (challenges, dropped) = Default::default();
    let mut update = Update { folder, tools, hill, files, programs, challenges, news, dropped };
    let before = update.hill.text();
    update.follow_files();
    if options.size.is_some() || update.hill.text() != before {
        update.save()?;
    }

    let watch = tools.watch(None);
    for (index, (_, bot)) in bots.iter().enumerate() {
        let sum = checksum(&bot.text);
        match update.hill.place_of(&sum) {
            // A file in the folder that has fought already is passed over without a word.
            _ if index < unnamed && (first_members.contains(&sum) || update.hill.dropped.contains(&sum)) => {}
            Some(place) => {
                let member = &update.hill.members[place].name;
                let alias = if *member == bot.name { String::new() } else { format!(", as {member}") };
                update.news.push(format!("{} is on the hill already{alias}.", bot.name));
            }
            None => update.challenge(bot, &watch)?,
        }
    }
    drop(watch);

    let verdicts: Vec<String> = update.challenges.iter().map(|challenge| update.verdict(challenge)).collect();
    update.news.extend(verdicts);
    let fought: usize = update.challenges.iter().map(|challenge| challenge.matches.len()).sum();
    if fought > 0 {
        update.news.push(format!("{} fought.", counted(fought, "new pair")));
    }
    let (matches, table) = (update.matches(), update.hill.table());
    tools.print(&options.print, &|_| listing::of_tables(&[&table, &update.news, &matches]))?;
    Ok(Report { text: sections(&[&matches, &update.news, &table]), json: update.json() })
}
