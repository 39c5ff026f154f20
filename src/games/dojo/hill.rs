//! A standing hill, as in Core War: a round robin that keeps its results, so that only a newcomer has to fight.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::tournament::{MatchRules, NAME_WIDTHS, Score, Standing, rank};
use super::{LONGEST_BOUT, Ruleset};
use crate::machine::storage::parse_toml;
use crate::machine::text::padded;

const VERSION: u32 = 1;
pub const SIZES: RangeInclusive<i64> = 2..=100;

/// A hill, as its file stores it.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hill {
    version: u32,
    /// The most members that it holds.
    pub size: u8,
    rules: Ruleset,
    bouts: u16,
    limit: u32,
    /// In decimal, since TOML's integers stop at 63 bits.
    seed: String,
    /// The checksums of the bots that have been pushed off, so that their files do not challenge again.
    pub dropped: BTreeSet<String>,
    /// In order of arrival.
    #[serde(default, rename = "member")]
    pub members: Vec<Member>,
}

/// A bot on the hill.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Member {
    pub name: String,
    /// That of its source, by which it is known.
    pub checksum: String,
    /// The challenges that it has survived.
    pub age: u32,
    /// Its wins, losses and ties against each earlier member.
    scores: Vec<[u16; 3]>,
}

impl Hill {
    pub fn new(size: u8, settings: MatchRules) -> Self {
        let MatchRules { rules, bouts, limit, seed } = settings;
        let seed = seed.to_string();
        Self { version: VERSION, size, rules, bouts, limit, seed, dropped: BTreeSet::new(), members: Vec::new() }
    }

    pub fn parse(text: &str) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        let Versioned { version } = parse_toml(text)?;
        if version != VERSION {
            return Err(format!("it has format version {version}, and this baudcade reads version {VERSION}"));
        }
        let hill: Self = parse_toml(text)?;
        if !SIZES.contains(&hill.size.into()) || hill.members.len() > hill.size.into() {
            return Err(format!("a hill of size {} cannot have {} members", hill.size, hill.members.len()));
        }
        if hill.bouts == 0 || hill.limit > LONGEST_BOUT || hill.seed.parse::<u64>().is_err() {
            return Err("its bouts, limit or seed is out of range".to_owned());
        }
        for (index, member) in hill.members.iter().enumerate() {
            let is_whole =
                |score: &[u16; 3]| score.iter().copied().map(u32::from).sum::<u32>() == u32::from(hill.bouts);
            if member.scores.len() != index || !member.scores.iter().all(is_whole) {
                return Err(format!("{} needs the score of one whole match against each earlier member", member.name));
            }
            if hill.place_of(&member.checksum) != Some(index) || hill.dropped.contains(&member.checksum) {
                return Err(format!("{} is listed twice", member.name));
            }
        }
        Ok(hill)
    }

    pub fn text(&self) -> String {
        toml::to_string(self).expect("a hill has only values that TOML can hold")
    }

    pub fn settings(&self) -> MatchRules {
        MatchRules { rules: self.rules, bouts: self.bouts, limit: self.limit, seed: self.seed.parse().unwrap_or(0) }
    }

    /// The index of the member with this checksum.
    pub fn place_of(&self, checksum: &str) -> Option<usize> {
        self.members.iter().position(|member| member.checksum == checksum)
    }

    /// Adds a newcomer, given its score against each member. If that overfills the hill, the last is returned.
    pub fn admit(&mut self, name: String, checksum: String, scores: &[Score]) -> Option<Member> {
        self.members.iter_mut().for_each(|member| member.age = member.age.saturating_add(1));
        self.dropped.remove(&checksum);
        let scores = scores.iter().map(|score| [score.wins, score.losses, score.ties].map(|count| count as u16));
        self.members.push(Member { name, checksum, age: 0, scores: scores.collect() });
        self.drop_surplus()
    }

    /// Pushes the last member off a hill that has too many. Of equals, that is the newest.
    pub fn drop_surplus(&mut self) -> Option<Member> {
        let last = self.standings().last().filter(|_| self.members.len() > self.size.into())?.entrant;
        self.dropped.insert(self.members[last].checksum.clone());
        Some(self.remove(last))
    }

    /// Takes a member off, with all its results.
    pub fn remove(&mut self, index: usize) -> Member {
        for later in &mut self.members[index + 1..] {
            later.scores.remove(index);
        }
        self.members.remove(index)
    }

    /// The members, best first, by their matches against each other.
    pub fn standings(&self) -> Vec<Standing> {
        let mut table: Vec<_> =
            (0..self.members.len()).map(|entrant| Standing { entrant, ..Standing::default() }).collect();
        for (later, member) in self.members.iter().enumerate() {
            for (earlier, counts) in member.scores.iter().enumerate() {
                let [wins, losses, ties] = counts.map(usize::from);
                let score = Score { wins, losses, ties };
                table[later].add_match(score);
                table[earlier].add_match(score.reversed());
            }
        }
        rank(&mut table);
        table
    }

    pub fn table(&self) -> Vec<String> {
        let names = padded(self.members.iter().map(|member| &member.name), NAME_WIDTHS);
        let heading = Standing::heading(names.first().map_or("", String::as_str)) + "   AGE";
        let row = |standing: Standing| {
            let row = standing.row(&standing.rank.to_string(), &names[standing.entrant]);
            format!("{row}  {:>4}", self.members[standing.entrant].age)
        };
        let rule_off = "─".repeat(heading.len());
        let title = format!("HILL OF {}: {}", self.size, self.settings().in_words());
        let legend = "Scores are wins-losses-ties. Age is the challenges that a bot has survived.".to_owned();
        [title, legend, heading, rule_off].into_iter().chain(self.standings().into_iter().map(row)).collect()
    }
}
