//! Snippets as files, and the computer players that draw on the built-in ones.

use super::{Player, War};
use crate::machine::game::Choice;
use crate::machine::storage::{FileLibrary, Source};

pub const EXTENSION: &str = "pl";
/// The computer players are named after the animals on the covers of books about Perl.
pub const COMPUTERS: [&str; 7] = ["Camel", "Llama", "Vicuna", "Gecko", "Ram", "Panther", "Owl"];
/// The levels of the computer players.
pub const STRENGTHS: std::ops::RangeInclusive<u8> = 1..=4;

/// What each rom does. A comment in the snippet would count towards its length. Each note fits a list of two columns.
const NOTES: [(&str, &str); 14] = [
    ("sitter", "Does nothing, and stays"),
    ("berserker", "Erases a cell at random"),
    ("poisoner", "Poisons the next snippet"),
    ("spore", "Copies to a random cell"),
    ("borg", "Claims each cell in turn"),
    ("crawler", "Copies to the next cell"),
    ("pirate", "Takes any cell at random"),
    ("sniper", "Erases the nearest rival"),
    ("plough", "Erases ahead, moves in"),
    ("locust", "Fills gaps, then claims"),
    ("hydra", "Erases or fills as a pack"),
    ("blight", "Infects rivals in a chain"),
    ("usurper", "0.03: claims, or spreads"),
    ("mole", "0.03: erases in disguise"),
];

/// How many built-in snippets are listed before the user's own.
const LISTED_FIRST: usize = 11;

/// What the computer players enter under the draft, weakest first. Only level 4 has the last.
const DRAFT_RANKING: [&str; 12] = [
    "sitter",
    "berserker",
    "poisoner",
    "spore",
    "borg",
    "crawler",
    "pirate",
    "sniper",
    "plough",
    "locust",
    "hydra",
    "blight",
];
/// The same under 0.03, where spreading is slow, so that erasing a rival early counts for more.
const RELEASED_RANKING: [&str; 14] = [
    "sitter",
    "berserker",
    "poisoner",
    "crawler",
    "plough",
    "spore",
    "borg",
    "locust",
    "pirate",
    "hydra",
    "blight",
    "usurper",
    "sniper",
    "mole",
];

/// Under Mambo, a computer player prefers a snippet that will stay short enough for so many more rounds.
const FORESIGHT_ROUNDS: usize = 5;

pub fn library() -> FileLibrary {
    FileLibrary::new(EXTENSION, include!(concat!(env!("OUT_DIR"), "/snippets.rs")))
}

/// A file's last line end is not part of its snippet.
pub fn code_in(text: &str) -> &str {
    text.strip_suffix('\n').unwrap_or(text)
}

/// The code of a rom; empty if there is none of that name.
pub fn code_of(name: &str) -> &'static str {
    library().roms.iter().find(|(other, _)| *other == name).map_or("", |(_, text)| code_in(text))
}

/// The name of the rom that has this code, if one has.
pub fn name_of(code: &str) -> Option<&'static str> {
    library().roms.iter().find(|(_, text)| code_in(text) == code).map(|&(name, _)| name)
}

/// What a rom does, or else the code itself.
pub fn note(source: &Source) -> String {
    let is_rom = library().read(&source.name).is_ok_and(|rom| rom.text == source.text);
    let note = NOTES.iter().find(|(name, _)| is_rom && source.name.ends_with(name));
    note.map_or(code_in(&source.text), |(_, note)| note).to_owned()
}

/// Each snippet that can be chosen, with its note or the reason why it cannot be read.
pub fn choices(library: &FileLibrary) -> Vec<Choice> {
    let all = library.read_all_with_own_after(LISTED_FIRST).into_iter();
    let choices =
        all.map(|(name, source)| Choice::new(name, source.map_or_else(|fault| fault, |source| note(&source))));
    choices.filter(|choice| !choice.note.trim().is_empty()).collect()
}

/// A computer player's entry, from its level's roms that are short enough. Level 1 draws on the weaker half of them,
/// 2 on all and 3 on the stronger half, and 4 takes the strongest.
pub fn choose(war: &War, player: Player, strength: u8, seed: u64) -> Option<&'static str> {
    let ranking = if war.rules().is_draft() { &DRAFT_RANKING[..] } else { &RELEASED_RANKING };
    let ranking = if strength == *STRENGTHS.end() { ranking } else { &ranking[..ranking.len() - 1] };
    let last_round = war.parameters().rounds;
    let fitting = |round: usize| {
        // The sniper never spreads, so it is of use only if it lasts to the end.
        let fits = |name: &&&str| {
            code_of(name).chars().count() <= war.max_length_in(if **name == "sniper" { last_round } else { round })
        };
        ranking.iter().filter(fits).map(|name| code_of(name)).collect::<Vec<_>>()
    };
    let horizon = (war.round() + FORESIGHT_ROUNDS).min(last_round);
    let codes = (war.round()..=horizon).rev().map(fitting).find(|codes| !codes.is_empty())?;
    let pool = match strength {
        1 => &codes[..codes.len().div_ceil(2)],
        2 => &codes,
        3 => &codes[codes.len() / 2..],
        _ => &codes[codes.len() - 1..],
    };
    let mut dice = fastrand::Rng::with_seed(seed ^ (war.round() as u64) << 32 ^ (player.0 as u64) << 48);
    dice.u64(..);
    Some(pool[dice.u32(..pool.len() as u32) as usize])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::perlwar::{Parameters, Ruleset};

    #[test]
    fn every_rom_has_its_note() {
        assert_eq!(library().names(), NOTES.map(|(name, _)| name));
        assert!(DRAFT_RANKING.iter().chain(&RELEASED_RANKING).all(|name| !code_of(name).is_empty()));
    }

    #[test]
    fn the_top_level_enters_the_strongest_snippet_that_will_last() {
        let entry = |rules, max_length| {
            let war = War::with_rules(rules, Parameters { size: 60, max_length, rounds: 10 }, &["A"]).unwrap();
            choose(&war, Player(0), 4, 0).and_then(name_of)
        };
        assert_eq!(entry(Ruleset::Draft, 60), Some("blight"));
        assert_eq!(entry(Ruleset::Released, 60), Some("mole"));
        assert_eq!(entry(Ruleset::Mambo(1), 53), Some("sniper"));
        assert_eq!(entry(Ruleset::Mambo(2), 60), Some("usurper"));
        assert_eq!(entry(Ruleset::Mambo(4), 60), Some("hydra"));
        assert_eq!(entry(Ruleset::Mambo(9), 5), Some("crawler"));
        assert_eq!(entry(Ruleset::Draft, 3), None);
    }
}
